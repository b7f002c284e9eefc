//! Opening and saving a table's file.

use std::{
    fs::{self, File},
    io,
    path::{self, Path},
};

use memmap2::Mmap;

use super::{
    buffer::Bytes,
    table::{Table, require_rules},
};
use crate::{Detail, Error, Job, Result, Rules, files};

const BYTES_WRITTEN_AT_ONCE: usize = 8 << 20;

impl Table {
    /// Maps a table file into memory, or imports an `.rgu` file.
    ///
    /// This checks the header and the length; [`verify`](Self::verify) checks the values. The file must not be
    /// changed in place while it is open. Replacing or deleting it is safe.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_watched(path, None, &Job::new())
    }

    /// Like [`open`](Self::open), but refuses a table for other rules.
    pub fn open_for(path: impl AsRef<Path>, rules: Rules) -> Result<Self> {
        Self::open_watched(path, Some(rules), &Job::new())
    }

    /// Either of those, with a job that can cancel the import of an `.rgu` file.
    pub fn open_watched(path: impl AsRef<Path>, wanted: Option<Rules>, job: &Job) -> Result<Self> {
        let path = path.as_ref();
        let bytes = map(path).map_err(|cause| Error::io("read", path, cause))?;
        let accept = |found| wanted.map_or(Ok(()), |wanted| require_rules(found, wanted));
        let table = Self::read(bytes, accept, job);
        let table = table.map_err(|error| error.at(path.display()).with(Detail::Path(path.into())))?;
        Ok(Self { path: Some(path::absolute(path).unwrap_or_else(|_| path.to_owned())), ..table })
    }

    /// Writes the table file. A failure leaves whatever was at `path`, and a damaged table is not copied.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_watched(path, &Job::new())
    }

    /// Like [`save`](Self::save), with a job that can cancel it.
    pub fn save_watched(&self, path: impl AsRef<Path>, job: &Job) -> Result<()> {
        if self.path.is_some() {
            self.verify_checksum(job)?;
        }
        files::replace(path.as_ref(), |file| {
            self.as_bytes().chunks(BYTES_WRITTEN_AT_ONCE).try_for_each(|part| {
                job.check().map_err(io::Error::other)?;
                file.write_all(part)
            })
        })
    }
}

fn map(path: &Path) -> io::Result<Bytes> {
    // Asked first, since opening a pipe waits for a writer.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = File::open(path)?;
    // SAFETY: a map is sound while nobody changes the file in place. This library replaces files only by renaming.
    // Nothing can hold other programs to that, so `Table::open` documents it.
    unsafe { Mmap::map(&file) }.map(Bytes::Mapped)
}
