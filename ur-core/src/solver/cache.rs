//! The folder in which solved tables are kept.

use std::{
    env,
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
        Self::solve(rules, job)?.save_watched(&draft, job)?;
        fs::rename(&draft, &path).map_err(|cause| Error::io("write", &path, cause))?;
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
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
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
    // Where the file system has no locks, the work may be done twice, but renaming still keeps the table whole.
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
