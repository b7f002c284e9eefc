//! Saving, so that no game is lost by accident.
//!
//! A game that is unsaved on a terminal is kept in the user's state folder. Where that fails, or the
//! moves came through a pipe, its record is printed on leaving.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use ur_core::{Game, Record};

use super::{kept::Spare, setup::Setup};
use crate::{
    failure::{Failure, Result},
    output::shell_word,
};

pub struct Keeper {
    /// Whether a person is typing, rather than a script.
    attended: bool,
    /// The file that follows every move.
    follower: Option<PathBuf>,
    /// The file that this game was last read from or written to, and what it holds.
    saved: Option<(PathBuf, Record)>,
    /// A file that the player has been warned would be replaced.
    warned: Option<PathBuf>,
    spare: Spare,
}

impl Keeper {
    pub fn new(game: &Game, resumed: Option<PathBuf>, follower: Option<PathBuf>, attended: bool) -> Result<Self> {
        let saved = resumed.map(|path| (path, game.to_record()));
        let mut keeper = Self { attended, follower, saved, warned: None, spare: Spare::default() };
        if let Some(path) = keeper.follower.clone() {
            require_not_json(&path)?;
            require_replaceable(&path, game)?;
            keeper.write(game, &path)?;
        }
        Ok(keeper)
    }

    fn write(&mut self, game: &Game, path: &Path) -> ur_core::Result<()> {
        game.save(path)?;
        self.saved = Some((path.to_owned(), game.to_record()));
        Ok(())
    }

    /// The file that holds the game as it stands.
    fn holder(&self, game: &Game) -> Option<&Path> {
        self.saved.as_ref().filter(|(_, record)| *record == game.to_record()).map(|(path, _)| path.as_path())
    }

    /// Brings the file of `--save` up to date, or else the spare copy. Only the first is worth a complaint.
    pub fn follow(&mut self, game: &Game, setup: &Setup) -> ur_core::Result<()> {
        let followed = match self.follower.clone() {
            Some(path) if self.holder(game) != Some(&path) => self.write(game, &path),
            _ => Ok(()),
        };
        if self.holder(game).is_some() || !has_moves(game) {
            self.spare.discard();
        } else if self.attended {
            self.spare.update(game, setup).ok();
        }
        followed
    }

    /// Saves on request, to the last file unless one is named, and says what happened.
    pub fn save(&mut self, game: &Game, named: Option<PathBuf>) -> Result<String> {
        let last = self.saved.as_ref().map(|(path, _)| path.clone());
        let path = named.or(last.clone()).ok_or_else(|| Failure::new("name a file, as in: save game.ur"))?;
        require_not_json(&path)?;
        let is_another = Some(&path) != last.as_ref() && path.is_file();
        if self.attended && is_another && self.warned.replace(path.clone()).as_ref() != Some(&path) {
            return Err(Failure::new(format_args!(
                "the file {} exists: save there again to replace it",
                path.display()
            )));
        }
        self.write(game, &path).map_err(|error| error.at("not saved"))?;
        self.spare.discard();
        Ok(format!("Saved to {}.", path.display()))
    }

    /// Makes sure that a game which is being left can be found again, and says how.
    pub fn put_away(&mut self, game: &Game, setup: &Setup) -> String {
        self.follow(game, setup).ok();
        let mut spare = std::mem::take(&mut self.spare);
        let path = match self.holder(game) {
            Some(path) => Some(path.to_owned()),
            None if !has_moves(game) => return String::new(),
            None => self.attended.then(|| spare.update(game, setup).ok()).flatten(),
        };
        let Some(path) = path.map(|path| shell_word(&path.to_string_lossy())) else {
            return format!("The game is not saved. Its record, which ur reads from a file:\n{}", game.to_record());
        };
        if game.is_over() {
            format!("The game is saved. To go over it:\n  ur review {path}\n")
        } else {
            format!("The game is saved. To continue it:\n  ur play --resume {path}{}\n", setup.options())
        }
    }

    /// Leaves every file to the game that is in it, and gives the one that `--save` named.
    pub fn forget_files(&mut self) -> Option<PathBuf> {
        (self.saved, self.warned) = (None, None);
        self.follower.take()
    }
}

/// Fails if writing `game` at `path` would lose an unfinished game, or something that is not a game at all.
fn require_replaceable(path: &Path, game: &Game) -> Result<()> {
    if !fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0) {
        return Ok(());
    }
    let complaint = match Game::load(path) {
        Err(_) => "exists and cannot be read as a game: remove it",
        Ok(other) if has_moves(&other) && !other.is_over() && other.to_record() != game.to_record() => {
            "holds an unfinished game: --resume it"
        }
        Ok(_) => return Ok(()),
    };
    Err(Failure::new(format_args!("{} {complaint}, or save elsewhere", path.display())))
}

/// A record written over such a file would lose whatever else is in it.
fn require_not_json(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    let read = path.is_file() && fs::File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok();
    match read && ur_core::files::decode_text(&start).trim_start().starts_with('{') {
        true => Err(Failure::new(format_args!("the file {} is JSON: save under a new name", path.display()))),
        false => Ok(()),
    }
}

fn has_moves(game: &Game) -> bool {
    game.turns().iter().any(|turn| turn.played.is_some())
}
