//! The folder in which solved tables are kept.

use std::{
    env,
    error::Error as _,
    fs::{self, File, Metadata, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use super::{Table, format::VERSION};
use crate::{Detail, Error, ErrorKind, Job, Result, Rules, files};

const LOCK_POLL: Duration = Duration::from_millis(25);

impl Table {
    /// Opens the cached table for these rules, solving the game first if the table is missing or damaged.
    ///
    /// Of several threads or processes that ask at once, one solves and the others wait, with an unknown total as
    /// their progress.
    pub fn cached(rules: Rules, job: &Job) -> Result<Self> {
        Self::cached_in(&folder()?, rules, job)
    }

    /// Like [`cached`](Self::cached), with the cache in `folder`.
    pub fn cached_in(folder: &Path, rules: Rules, job: &Job) -> Result<Self> {
        let path = folder.join(file_name(rules));
        if let Some(table) = open_unless_unsolved(&path, rules)? {
            return Ok(table);
        }
        let lock = open_lock(folder, &path).map_err(|cause| {
            let message = format!("cannot keep the solved table in {}: {cause}", folder.display());
            with_advice(Error::new(ErrorKind::Io, message).with(Detail::Path(folder.into())).with_cause(cause))
        })?;
        let locked = wait_for(&lock, job)?;
        if let Some(table) = open_unless_unsolved(&path, rules)? {
            return Ok(table);
        }
        if locked {
            files::remove_drafts(&path);
            // The first release kept its draft in this folder.
            fs::remove_dir_all(path.with_extension("partial")).ok();
        }
        files::check_writable(&path).map_err(with_advice)?;
        Self::solve(rules, job)?.save_watched(&path, job).map_err(with_advice)?;
        Self::open_for(&path, rules)
    }

    /// Where [`cached`](Self::cached) keeps the table: in `UR_CACHE_DIR`, or else in the user's cache folder.
    pub fn cache_path(rules: Rules) -> Result<PathBuf> {
        Ok(folder()?.join(file_name(rules)))
    }

    /// Whether [`cached`](Self::cached) would do without solving. It may still lack the memory to open the table.
    pub fn is_cached(rules: Rules) -> bool {
        Self::cache_path(rules).is_ok_and(|path| !matches!(open_unless_unsolved(&path, rules), Ok(None)))
    }
}

/// The table at `path`, or `None` if a solve should put one there.
///
/// A solve is no cure for a process that is short of memory or descriptors, so that is an error.
fn open_unless_unsolved(path: &Path, rules: Rules) -> Result<Option<Table>> {
    let error = match Table::open_for(path, rules) {
        Ok(table) => return Ok(Some(table)),
        Err(error) => error,
    };
    let size = fs::metadata(path).ok().filter(Metadata::is_file).map(|file| file.len());
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>()).map(io::Error::kind);
    match (size, cause) {
        (Some(bytes), Some(io::ErrorKind::OutOfMemory)) => {
            let needed = bytes.div_ceil(1_000_000);
            let message = format!("opening this table needs {needed} MB of memory, more than this process may have");
            let error = Error::new(ErrorKind::OutOfMemory, message).at(path.display());
            Err(error.with(Detail::Bytes(bytes)).with(Detail::Path(path.into())))
        }
        (None, _) | (_, None | Some(io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied)) => Ok(None),
        _ => Err(error),
    }
}

fn folder() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    if let Some(folder) = variable("UR_CACHE_DIR") {
        return Ok(folder.into());
    }
    // A service that runs without these has not offered its account's home folder for a table of a gigabyte.
    let has_home = cfg!(windows) || variable("HOME").or_else(|| variable("XDG_CACHE_HOME")).is_some();
    match choose_native_strategy() {
        Ok(folders) if has_home => Ok(folders.cache_dir().join("royalur")),
        _ => Err(with_advice(Error::new(ErrorKind::Io, "there is no home folder to keep the solved table in"))),
    }
}

fn with_advice(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Io => error.with_advice("set UR_CACHE_DIR to a folder that you can write to"),
        _ => error,
    }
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
    File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(&path)
        .or_else(|cause| File::open(&path).map_err(|_| cause))
}

/// Takes the lock, which the system releases however the process ends, and says whether there is one.
fn wait_for(lock: &File, job: &Job) -> Result<bool> {
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(true),
            // A file system without locks must not stop the solve. Renaming still keeps the table whole there.
            Err(TryLockError::Error(_)) => return Ok(false),
            Err(TryLockError::WouldBlock) => job.check()?,
        }
        thread::sleep(LOCK_POLL);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_set_has_a_name_of_its_own() {
        let names: std::collections::HashSet<_> = Rules::all().map(file_name).collect();
        assert_eq!(names.len(), Rules::all().count());
    }
}
