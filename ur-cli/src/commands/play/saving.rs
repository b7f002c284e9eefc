//! Saving, so that no game is lost by accident.
//!
//! A game on a terminal that is in no file of the user's is autosaved. Where that fails, or the moves came through a
//! pipe, its record is printed on leaving.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use ur_core::{Game, Record, files::decode_text};

use super::{autosave::Autosave, setup::Setup};
use crate::{
    failure::{Failure, Result},
    output::shell_word,
};

/// The files of the game in play. Each is written as a record, whatever its name, since JSON would lose the seed.
pub struct Saver {
    /// Whether a person is typing, rather than a script.
    interactive: bool,
    /// The file of `--save`, which is written after every move.
    save_file: Option<PathBuf>,
    /// The file that this game was last read from or written to, and what it holds.
    last_saved: Option<(PathBuf, Record)>,
    /// A file that the person has been warned would be replaced.
    warned_about: Option<PathBuf>,
    autosave: Autosave,
}

impl Saver {
    /// Writes the file of `--save` at once.
    pub fn new(game: &Game, resumed: Option<PathBuf>, save_file: Option<PathBuf>, interactive: bool) -> Result<Self> {
        let last_saved = resumed.map(|path| (path, game.to_record()));
        let mut saver = Self { interactive, save_file, last_saved, warned_about: None, autosave: Autosave::default() };
        if let Some(path) = saver.save_file.clone() {
            require_not_json(&path)?;
            require_replaceable(&path, game)?;
            saver.write(game, &path)?;
        }
        Ok(saver)
    }

    fn write(&mut self, game: &Game, path: &Path) -> ur_core::Result<()> {
        game.save(path)?;
        self.last_saved = Some((path.to_owned(), game.to_record()));
        Ok(())
    }

    /// The user's file that holds the game as it stands.
    fn up_to_date_file(&self, game: &Game) -> Option<&Path> {
        let (path, record) = self.last_saved.as_ref()?;
        (*record == game.to_record()).then_some(path)
    }

    /// Brings the file of `--save` up to date, or else the autosave. Only a failure of the first is returned.
    pub fn update(&mut self, game: &Game, setup: &Setup) -> ur_core::Result<()> {
        let written = match self.save_file.clone() {
            Some(path) if self.up_to_date_file(game) != Some(&path) => self.write(game, &path),
            _ => Ok(()),
        };
        if self.up_to_date_file(game).is_some() || !has_moves(game) {
            self.autosave.discard();
        } else if self.interactive {
            self.autosave.update(game, setup).ok();
        }
        written
    }

    /// Saves on request, to the last file unless one is named, and returns the file.
    pub fn save(&mut self, game: &Game, named: Option<PathBuf>) -> Result<PathBuf> {
        let last = self.last_saved.as_ref().map(|(path, _)| path.clone());
        let path = named.or(last.clone()).ok_or_else(|| Failure::new("name a file, as in: save game.ur"))?;
        require_not_json(&path)?;
        let replaces_another = Some(&path) != last.as_ref() && path.is_file();
        if self.interactive && replaces_another && self.warned_about.as_ref() != Some(&path) {
            let warning = format!("the file {} exists: save there again to replace it", path.display());
            self.warned_about = Some(path);
            return Err(Failure::new(warning));
        }
        self.write(game, &path).map_err(|error| error.at("not saved"))?;
        self.autosave.discard();
        Ok(path)
    }

    /// Makes sure that a game which is being left can be found again, and says how.
    pub fn leave(&mut self, game: &Game, setup: &Setup) -> String {
        self.update(game, setup).ok();
        // The next game gets an autosave of its own.
        let mut autosave = std::mem::take(&mut self.autosave);
        let path = match self.up_to_date_file(game) {
            Some(path) => Some(path.to_owned()),
            None if !has_moves(game) => return String::new(),
            None if self.interactive => autosave.update(game, setup).ok(),
            None => None,
        };
        let Some(path) = path else {
            return format!("The game is not saved. Its record, which ur reads from a file:\n{}", game.to_record());
        };
        let path = shell_word(path);
        if game.is_over() {
            format!("The game is saved. To go over it:\n  ur review {path}\n")
        } else {
            format!("The game is saved. To continue it:\n  ur play --resume {path}{}\n", setup.options())
        }
    }

    /// Keeps a new game from being written over the last one, and returns the file that `--save` named.
    pub fn forget_files(&mut self) -> Option<PathBuf> {
        self.last_saved = None;
        self.warned_about = None;
        self.save_file.take()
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

/// A record written over a JSON file would lose whatever else is in it.
fn require_not_json(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        // A file that cannot be read is left for the write to complain of.
        File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).ok();
    }
    if decode_text(&start).trim_start().starts_with('{') {
        return Err(Failure::new(format_args!("the file {} is JSON: save under a new name", path.display())));
    }
    Ok(())
}

/// Whether anyone has moved. Lost turns do not count.
pub fn has_moves(game: &Game) -> bool {
    game.turns().iter().any(|turn| turn.played.is_some())
}
