//! The user's state folder, where games are kept that nobody has saved.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process,
    time::SystemTime,
};

use ur_core::{Error, Game, Record};

use super::setup::Setup;
use crate::failure::{Failure, Result};

/// Older games are removed from the state folder.
const GAMES_KEPT: usize = 100;

/// A copy of the game in play. It follows every move, since a process may be killed without notice.
#[derive(Default)]
pub struct Spare {
    path: Option<PathBuf>,
    record: Option<Record>,
    setup: Option<Setup>,
}

impl Spare {
    /// Brings the copy up to date, and gives its place.
    pub fn update(&mut self, game: &Game, setup: &Setup) -> Result<PathBuf> {
        let path = self.path.clone().map_or_else(new_file, Ok)?;
        self.path = Some(path.clone());
        let record = Some(game.to_record());
        if record != self.record || !path.exists() {
            game.save(&path)?;
            self.record = record;
        }
        // The game can be resumed without it.
        if self.setup.as_ref() != Some(setup) && setup.write_beside(&path).is_ok() {
            self.setup = Some(setup.clone());
        }
        Ok(path)
    }

    pub fn discard(&mut self) {
        std::mem::take(self).path.iter().for_each(|path| remove(path));
    }
}

/// The game that was last put in the state folder.
pub fn latest() -> Result<PathBuf> {
    let folder = folder()?;
    let none = || Failure::new(format_args!("there is no game in {}: name a file after --resume", folder.display()));
    kept_games(&folder).pop().ok_or_else(none)
}

fn remove(game: &Path) {
    fs::remove_file(game).ok();
    fs::remove_file(Setup::path_beside(game)).ok();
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
    kept_games(&folder).iter().rev().skip(GAMES_KEPT - 1).for_each(|old| remove(old));
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let mut names = (seconds..).map(|seconds| folder.join(format!("game-{seconds}-{}.ur", process::id())));
    Ok(names.find(|path| !path.exists()).expect("an endless supply of names"))
}
