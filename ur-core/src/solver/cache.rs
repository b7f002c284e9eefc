//! The folder in which solved tables are kept.

use std::{
    env,
    ffi::OsString,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use super::{Table, format::VERSION};
use crate::{Error, ErrorKind, Job, Result, Rules};

const ADVICE: &str = "set UR_CACHE_DIR to a folder that you can write to";
const LOCK_POLL: Duration = Duration::from_millis(25);

impl Table {
    /// Opens the cached table for these rules, solving the game first if the table is missing or cannot be opened.
    ///
    /// Of several threads or processes that ask at once, one solves and the others wait, with an unknown total as
    /// their progress.
    pub fn cached(rules: Rules, job: &Job) -> Result<Self> {
        Self::cached_in(&folder()?, rules, job)
    }

    /// Like [`cached`](Self::cached), with the cache in `folder`.
    pub fn cached_in(folder: &Path, rules: Rules, job: &Job) -> Result<Self> {
        let path = folder.join(file_name(rules));
        if let Ok(table) = Self::open_for(&path, rules) {
            return Ok(table);
        }
        let unwritable = |cause: io::Error| {
            let message = format!("cannot keep the solved table in {}: {cause}; {ADVICE}", folder.display());
            Error::new(ErrorKind::Io, message).with_detail("path", folder.display()).with_cause(cause)
        };
        let lock = open_lock(folder, &path).map_err(unwritable)?;
        wait_for(&lock, job)?;
        if let Ok(table) = Self::open_for(&path, rules) {
            return Ok(table);
        }
        let workshop = Workshop::new(&path).map_err(unwritable)?;
        let draft = workshop.0.join(file_name(rules));
        Self::solve(rules, job)?.save_watched(&draft, job).map_err(|error| match error.kind() {
            ErrorKind::Io => Error::new(ErrorKind::Io, format!("{error}; {ADVICE}")).with_cause(error),
            _ => error,
        })?;
        fs::rename(&draft, &path).map_err(unwritable)?;
        Self::open_for(&path, rules)
    }

    /// Where [`cached`](Self::cached) keeps the table: in `UR_CACHE_DIR`, or else in the user's cache folder.
    pub fn cache_path(rules: Rules) -> Result<PathBuf> {
        Ok(folder()?.join(file_name(rules)))
    }

    /// Whether [`cached`](Self::cached) would answer without solving.
    pub fn is_cached(rules: Rules) -> bool {
        Self::cache_path(rules).and_then(|path| Self::open_for(path, rules)).is_ok()
    }
}

fn folder() -> Result<PathBuf> {
    folder_given(|name| env::var_os(name))
}

fn folder_given(environment: impl Fn(&str) -> Option<OsString>) -> Result<PathBuf> {
    let variable = |name| environment(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let platform = || {
        if cfg!(windows) {
            variable("LOCALAPPDATA")
        } else if cfg!(target_os = "macos") {
            Some(variable("HOME")?.join("Library/Caches"))
        } else {
            variable("XDG_CACHE_HOME")
                .filter(|path| path.is_absolute())
                .or_else(|| Some(variable("HOME")?.join(".cache")))
        }
    };
    variable("UR_CACHE_DIR").or_else(|| Some(platform()?.join("royalur"))).ok_or_else(|| {
        Error::new(ErrorKind::Io, format!("there is no home folder to keep the solved table in; {ADVICE}"))
    })
}

/// The version is in the name so that releases with different formats can share the folder.
fn file_name(rules: Rules) -> String {
    format!("{}.v{VERSION}.table", rules.to_string().replace(' ', "-").replace('=', "_"))
}

/// The lock file stays for good: deleting it would let two processes lock two different files.
fn open_lock(folder: &Path, table: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let path = table.with_extension("lock");
    // Another user's lock file in a shared folder can still be locked.
    File::options().append(true).create(true).open(&path).or_else(|cause| File::open(&path).map_err(|_| cause))
}

/// Takes the lock, which the system releases however the process ends.
fn wait_for(lock: &File, job: &Job) -> Result<()> {
    // A file system without locks must not stop the solve. Renaming still keeps the table whole there.
    while let Err(TryLockError::WouldBlock) = lock.try_lock() {
        job.check()?;
        thread::sleep(LOCK_POLL);
    }
    Ok(())
}

/// A folder for the unfinished file of whoever holds a table's lock. What is found in it was left by a killed solve.
struct Workshop(PathBuf);

impl Workshop {
    fn new(table: &Path) -> io::Result<Self> {
        let path = table.with_extension("partial");
        fs::remove_dir_all(&path).ok();
        fs::create_dir(&path)?;
        Ok(Self(path))
    }
}

impl Drop for Workshop {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    fn folder_with(variables: &[(&str, &str)]) -> Result<PathBuf> {
        folder_given(|name| variables.iter().find(|variable| variable.0 == name).map(|variable| variable.1.into()))
    }

    #[test]
    fn the_folder_follows_the_environment() {
        let all = [("UR_CACHE_DIR", "tables"), ("XDG_CACHE_HOME", "/xdg"), ("HOME", "/me")];
        assert_eq!(folder_with(&all).unwrap(), Path::new("tables"));
        assert_eq!(folder_with(&all[1..]).unwrap(), Path::new("/xdg/royalur"));
        let unusable = [("UR_CACHE_DIR", ""), ("XDG_CACHE_HOME", "relative"), ("HOME", "/me")];
        assert_eq!(folder_with(&unusable).unwrap(), Path::new("/me/.cache/royalur"));
        assert!(folder_with(&[]).unwrap_err().to_string().ends_with(ADVICE));
    }

    #[test]
    fn every_rule_set_has_a_name_of_its_own() {
        let names: std::collections::HashSet<_> = Rules::all().map(file_name).collect();
        assert_eq!(names.len(), Rules::all().count());
    }
}
