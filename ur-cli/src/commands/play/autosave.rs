//! Games that nobody has saved, in the user's state folder.

use std::{
    fs,
    path::{Path, PathBuf},
    process,
    time::SystemTime,
};

use etcetera::BaseStrategy;
use ur_core::{Error, Game, Record};

use super::setup::Setup;
use crate::failure::{Failure, Result};

/// Older games are removed from the state folder.
const AUTOSAVES_MAX: usize = 100;

/// A copy of the game in play. It is written after every move, since a process may be killed without notice.
#[derive(Default)]
pub struct Autosave {
    path: Option<PathBuf>,
    /// What was last written, so that it is not written again.
    record: Option<Record>,
    setup: Option<Setup>,
}

impl Autosave {
    /// Brings the copy up to date, and returns its path.
    pub fn update(&mut self, game: &Game, setup: &Setup) -> Result<PathBuf> {
        let path = match &self.path {
            Some(path) => path.clone(),
            None => self.path.insert(new_path()?).clone(),
        };
        let record = Some(game.to_record());
        if record != self.record || !path.exists() {
            game.save(&path)?;
            self.record = record;
        }
        // A game can be resumed without its setup, so a failure to write that is ignored.
        if self.setup.as_ref() != Some(setup) && setup.write_beside(&path).is_ok() {
            self.setup = Some(setup.clone());
        }
        Ok(path)
    }

    /// Removes the copy.
    pub fn discard(&mut self) {
        if let Some(path) = &self.path {
            remove(path);
        }
        *self = Self::default();
    }
}

/// The game that was autosaved last.
pub fn latest() -> Result<PathBuf> {
    let folder = folder()?;
    let none = || Failure::new(format_args!("there is no game in {}: name a file after --resume", folder.display()));
    oldest_first(&folder).pop().ok_or_else(none)
}

fn folder() -> Result<PathBuf> {
    match etcetera::choose_base_strategy() {
        Ok(platform) => Ok(folder_on(&platform)),
        Err(_) => Err(Failure::new("there is no home folder to keep games in")),
    }
}

/// Windows has no state folder. What `etcetera` calls its cache folder is `LOCALAPPDATA`, which serves as both.
fn folder_on(platform: &impl BaseStrategy) -> PathBuf {
    platform.state_dir().unwrap_or_else(|| platform.cache_dir()).join("royalur")
}

fn oldest_first(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let is_autosave = |name: &str| name.starts_with("game-") && name.ends_with(".ur");
    let mut games: Vec<_> =
        entries.flatten().filter(|entry| entry.file_name().to_str().is_some_and(is_autosave)).collect();
    games.sort_by_cached_key(|entry| entry.metadata().and_then(|metadata| metadata.modified()).ok());
    games.iter().map(fs::DirEntry::path).collect()
}

/// Makes room for one more game, and names its file.
fn new_path() -> Result<PathBuf> {
    let folder = folder()?;
    fs::create_dir_all(&folder).map_err(|cause| Error::io("create", &folder, cause))?;
    for old in oldest_first(&folder).iter().rev().skip(AUTOSAVES_MAX - 1) {
        remove(old);
    }
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let mut paths = (now..).map(|seconds| folder.join(format!("game-{seconds}-{}.ur", process::id())));
    Ok(paths.find(|path| !path.exists()).expect("an endless supply of names"))
}

fn remove(game: &Path) {
    fs::remove_file(game).ok();
    fs::remove_file(Setup::path_beside(game)).ok();
}

#[cfg(test)]
mod tests {
    use std::env;

    use super::*;

    /// The rule of Linux and macOS is tested through the program, in `tests/program/autosave.rs`.
    #[test]
    fn on_windows_the_folder_is_in_local_app_data() {
        if let Some(local) = env::var_os("LOCALAPPDATA") {
            let windows = etcetera::base_strategy::Windows::new().unwrap();
            return assert_eq!(folder_on(&windows), Path::new(&local).join("royalur"));
        }
        // Setting a variable is unsafe among threads, so the test runs again in a process that has it.
        let mut again = process::Command::new(env::current_exe().unwrap());
        again.arg("on_windows_the_folder_is_in_local_app_data").env("LOCALAPPDATA", "/local");
        let report = String::from_utf8(again.output().unwrap().stdout).unwrap();
        assert!(report.contains("1 passed"), "{report}");
    }
}
