//! Games that nobody has saved, in the user's state folder.

use std::{
    fs,
    path::{Path, PathBuf},
    process,
    time::SystemTime,
};

use etcetera::BaseStrategy;
use serde_json::Value;
use ur_core::{Error, files};

use crate::failure::{Failure, Result};

/// Older games of each kind are removed from the state folder.
const AUTOSAVES_MAX: usize = 100;

/// How the files of one game are named.
#[derive(Clone, Copy)]
pub struct Kind {
    /// Begins the name.
    noun: &'static str,
    ending: &'static str,
}

pub const UR: Kind = Kind { noun: "game", ending: ".ur" };
pub const SCHNAPSEN: Kind = Kind { noun: "match", ending: ".schnapsen" };

/// A copy of the game in play. It is written after every move, since a process may be killed without notice.
///
/// Beside its record is its setup: what a record does not tell, such as who played.
pub struct Autosave {
    kind: Kind,
    path: Option<PathBuf>,
    /// What was last written, so that it is not written again.
    record: String,
    setup: Value,
}

impl Autosave {
    pub fn new(kind: Kind) -> Self {
        Self { kind, path: None, record: String::new(), setup: Value::Null }
    }

    /// Brings the copy up to date, and returns its path.
    pub fn update(&mut self, record: String, setup: Value) -> Result<PathBuf> {
        let path = match &self.path {
            Some(path) => path.clone(),
            None => self.path.insert(new_path(self.kind)?).clone(),
        };
        if record != self.record || !path.exists() {
            files::replace(&path, |file| file.write_all(record.as_bytes()))?;
            self.record = record;
        }
        // A game can be resumed without its setup, so a failure to write that is ignored.
        if setup != self.setup && files::replace(&setup_path(&path), |file| writeln!(file, "{setup}")).is_ok() {
            self.setup = setup;
        }
        Ok(path)
    }

    /// Removes the copy.
    pub fn discard(&mut self) {
        if let Some(path) = &self.path {
            remove(path);
        }
        *self = Self::new(self.kind);
    }
}

/// Every game that is kept, oldest first.
pub fn all(kind: Kind) -> Vec<PathBuf> {
    folder().map(|folder| oldest_first(&folder, kind)).unwrap_or_default()
}

/// The game that was autosaved last. Without one, the error says to name a file `there`.
pub fn latest(kind: Kind, there: &str) -> Result<PathBuf> {
    let (folder, noun) = (folder()?, kind.noun);
    let none = || Failure::new(format_args!("there is no {noun} in {}: name a file after {there}", folder.display()));
    oldest_first(&folder, kind).pop().ok_or_else(none)
}

/// The setup beside this game, or null if none can be read.
pub fn setup_beside(game: &Path) -> Value {
    const BYTES_MAX: u64 = 1 << 20;
    let path = setup_path(game);
    let fits = fs::metadata(&path).is_ok_and(|found| found.is_file() && found.len() <= BYTES_MAX);
    fits.then(|| serde_json::from_slice(&fs::read(path).ok()?).ok()).flatten().unwrap_or_default()
}

fn setup_path(game: &Path) -> PathBuf {
    game.with_extension("setup")
}

/// The path of another file in the state folder, which is made if need be.
pub fn file_to_write(name: &str) -> Result<PathBuf> {
    made_folder().map(|folder| folder.join(name))
}

fn made_folder() -> Result<PathBuf> {
    let folder = folder()?;
    fs::create_dir_all(&folder).map_err(|cause| Error::io("create", &folder, cause))?;
    Ok(folder)
}

pub fn folder() -> Result<PathBuf> {
    match etcetera::choose_base_strategy() {
        Ok(platform) => Ok(folder_on(&platform)),
        Err(_) => Err(Failure::new("there is no home folder to keep games in")),
    }
}

/// Windows has no state folder. What `etcetera` calls its cache folder is `LOCALAPPDATA`, which serves as both.
fn folder_on(platform: &impl BaseStrategy) -> PathBuf {
    platform.state_dir().unwrap_or_else(|| platform.cache_dir()).join("royalur")
}

fn oldest_first(folder: &Path, kind: Kind) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let is_autosave = |name: &str| name.starts_with(&format!("{}-", kind.noun)) && name.ends_with(kind.ending);
    let mut games: Vec<_> =
        entries.flatten().filter(|entry| entry.file_name().to_str().is_some_and(is_autosave)).collect();
    games.sort_by_cached_key(|entry| entry.metadata().and_then(|metadata| metadata.modified()).ok());
    games.iter().map(fs::DirEntry::path).collect()
}

/// Makes room for one more game, and names its file.
fn new_path(kind: Kind) -> Result<PathBuf> {
    let folder = made_folder()?;
    for old in oldest_first(&folder, kind).iter().rev().skip(AUTOSAVES_MAX - 1) {
        remove(old);
    }
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let Kind { noun, ending } = kind;
    let mut paths = (now..).map(|seconds| folder.join(format!("{noun}-{seconds}-{}{ending}", process::id())));
    Ok(paths.find(|path| !path.exists()).expect("an endless supply of names"))
}

fn remove(game: &Path) {
    fs::remove_file(game).ok();
    fs::remove_file(setup_path(game)).ok();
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
