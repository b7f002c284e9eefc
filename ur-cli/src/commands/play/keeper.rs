//! Saving, so that no game is lost by accident.
//!
//! A game that is left unsaved on a terminal goes to the user's state folder. Where that fails, or the
//! moves came through a pipe, its record is printed instead.

use std::{
    env, fs,
    io::Read,
    path::{Path, PathBuf},
    process,
    time::SystemTime,
};

use ur_core::{Error, Game, Record};

use super::setup::Setup;
use crate::failure::{Failure, Result};

/// Older games are removed from the state folder.
const GAMES_KEPT: usize = 100;

pub struct Keeper {
    /// Whether a person is typing, rather than a script.
    attended: bool,
    /// The file that follows every move.
    follower: Option<PathBuf>,
    /// The file that this game was last read from or written to, and what it holds.
    saved: Option<(PathBuf, Record)>,
    /// A file that the player has been warned would be replaced.
    warned: Option<PathBuf>,
}

impl Keeper {
    pub fn new(game: &Game, resumed: Option<PathBuf>, follower: Option<PathBuf>, attended: bool) -> Result<Self> {
        let saved = resumed.map(|path| (path, game.to_record()));
        let mut keeper = Self { attended, follower, saved, warned: None };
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

    /// Brings the file of `--save` up to date.
    pub fn follow(&mut self, game: &Game) -> ur_core::Result<()> {
        match self.follower.clone() {
            Some(path) if self.holder(game) != Some(&path) => self.write(game, &path),
            _ => Ok(()),
        }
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
        Ok(format!("Saved to {}.", path.display()))
    }

    /// Makes sure that a game which is being left can be found again, and says how.
    pub fn put_away(&mut self, game: &Game, setup: &Setup) -> String {
        if self.follow(game).is_err() || self.holder(game).is_none() {
            if !has_moves(game) {
                return String::new();
            }
            let kept = self.attended && self.keep(game, setup).is_ok();
            if !kept {
                return format!("The game is not saved. Its record, which ur reads from a file:\n{}", game.to_record());
            }
        }
        let path = quoted(&self.saved.take().map(|(path, _)| path).unwrap_or_default().to_string_lossy());
        if game.is_over() {
            format!("The game is saved. To go over it:\n  ur review {path}\n")
        } else {
            format!("The game is saved. To continue it:\n  ur play --resume {path}{}\n", setup.options())
        }
    }

    fn keep(&mut self, game: &Game, setup: &Setup) -> Result<()> {
        let path = new_file()?;
        self.write(game, &path)?;
        // The game can be resumed without it.
        setup.write_beside(&path).ok();
        Ok(())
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
    match read && ur_core::decode_text(&start).trim_start().starts_with('{') {
        true => Err(Failure::new(format_args!("the file {} is JSON: save under a new name", path.display()))),
        false => Ok(()),
    }
}

fn has_moves(game: &Game) -> bool {
    game.turns().iter().any(|turn| turn.played.is_some())
}

/// The word as it would be typed to a shell.
pub fn quoted(word: &str) -> String {
    let plain = word.chars().all(|c| c.is_alphanumeric() || "/._-:,=".contains(c));
    if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

fn folder() -> Result<PathBuf> {
    let named = env::var_os(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_STATE_HOME" }).map(PathBuf::from);
    let state = named.filter(|path| path.is_absolute()).or_else(|| Some(env::home_dir()?.join(".local/state")));
    state.map(|state| state.join("royalur")).ok_or_else(|| Failure::new("there is no home folder to keep games in"))
}

/// The games in the state folder, oldest first.
fn kept_games(folder: &Path) -> Vec<PathBuf> {
    let ours = |name: &str| name.starts_with("game-") && name.ends_with(".ur");
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut games: Vec<_> = entries.filter(|entry| entry.file_name().to_str().is_some_and(ours)).collect();
    games.sort_by_cached_key(|entry| entry.metadata().and_then(|metadata| metadata.modified()).ok());
    games.iter().map(fs::DirEntry::path).collect()
}

fn new_file() -> Result<PathBuf> {
    let folder = folder()?;
    fs::create_dir_all(&folder).map_err(|cause| Error::io("create", &folder, cause))?;
    for old in kept_games(&folder).iter().rev().skip(GAMES_KEPT - 1) {
        fs::remove_file(old).ok();
        fs::remove_file(Setup::path_beside(old)).ok();
    }
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let mut names = (seconds..).map(|seconds| folder.join(format!("game-{seconds}-{}.ur", process::id())));
    Ok(names.find(|path| !path.exists()).expect("an endless supply of names"))
}

/// The game that was last put in the state folder.
pub fn latest() -> Result<PathBuf> {
    let folder = folder()?;
    let none = || Failure::new(format_args!("there is no game in {}: name a file after --resume", folder.display()));
    kept_games(&folder).pop().ok_or_else(none)
}
