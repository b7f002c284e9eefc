//! The user's file that a game in play is kept in. Another game may have been given the same one.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use same_file::Handle;
use ur_core::{Error, Record, files};

use crate::{
    failure::{Failure, Result},
    interrupt,
};

/// Another game holds the lock for one write. Whatever holds it for longer than all these tries is not a game.
const LOCK_TRIES: u32 = 100;
const LOCK_PAUSE: Duration = Duration::from_millis(5);

/// A file, and what it held when it was last read or written. It is replaced only while it still holds that.
#[derive(Clone)]
pub struct SaveFile {
    path: PathBuf,
    content: Vec<u8>,
}

impl SaveFile {
    /// A file to write. One that is missing, or a device, counts as empty.
    pub fn as_found(path: &Path) -> Result<Self> {
        if path.is_file() { Self::read(path) } else { Ok(Self { path: path.into(), content: Vec::new() }) }
    }

    /// Reads no more than one byte past a record's limit, which is enough to refuse it.
    pub fn read(path: &Path) -> Result<Self> {
        let mut content = Vec::new();
        let read = File::open(path).and_then(|file| file.take(Record::LIMIT as u64 + 1).read_to_end(&mut content));
        read.map_err(|cause| Error::io("read", path, cause))?;
        Ok(Self { path: path.into(), content })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn content(&self) -> &[u8] {
        &self.content
    }

    /// Whether nobody has changed or removed it.
    pub fn is_unchanged(&self) -> bool {
        files::is_stream(&self.path) || Self::read(&self.path).is_ok_and(|found| found.content == self.content)
    }

    /// Replaces the content, unless someone else has put something there.
    pub fn write(&mut self, text: &str) -> Result<()> {
        let replace = || files::replace(&self.path, |file| file.write_all(text.as_bytes()));
        if files::is_stream(&self.path) {
            // Opening a pipe waits for its reader.
            return Ok(interrupt::undeferred(replace)?);
        }
        let existed = self.path.exists();
        let _lock = lock(&self.path).map_err(|cause| Error::io("write", &self.path, cause))?;
        let found = Self::as_found(&self.path)?.content;
        if !found.is_empty() && found != self.content {
            let cause = "was changed by another game or program; save under a new name";
            return Err(Failure::new(format_args!("the file {} {cause}", self.path.display())));
        }
        if let Err(error) = replace() {
            if !existed {
                fs::remove_file(files::follow_links(&self.path)).ok();
            }
            return Err(error.into());
        }
        self.content = text.into();
        Ok(())
    }
}

/// Keeps other games from replacing the file, which is made if need be. `None` where it cannot be locked.
fn lock(path: &Path) -> io::Result<Option<Handle>> {
    // On Windows a lock would keep us from reading the file, too.
    for _ in (0..LOCK_TRIES).filter(|_| cfg!(unix)) {
        let file = Handle::from_file(File::options().append(true).create(true).open(path)?)?;
        match file.as_file().try_lock() {
            Ok(()) if Handle::from_path(path).is_ok_and(|current| current == file) => return Ok(Some(file)),
            Ok(()) | Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
            Err(TryLockError::Error(_)) => break,
        }
    }
    Ok(None)
}

#[cfg(all(test, unix))]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn of_two_writers_at_once_exactly_one_gets_the_file() {
        let home = tempfile::tempdir().unwrap();
        for round in 0..20 {
            let (path, barrier) = (home.path().join(round.to_string()), Barrier::new(2));
            let write = |text| {
                let mut file = SaveFile::as_found(&path).unwrap();
                barrier.wait();
                file.write(text).is_ok().then_some(text)
            };
            let written = thread::scope(|scope| {
                ["a", "b"].map(|text| scope.spawn(move || write(text))).map(|writer| writer.join().unwrap())
            });
            assert_eq!(Vec::from_iter(written.into_iter().flatten()), [fs::read_to_string(&path).unwrap()]);
        }
    }
}
