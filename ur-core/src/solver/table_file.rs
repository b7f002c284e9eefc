//! Opening and saving a table's file.

use std::{
    fs::{self, File},
    io,
    path::{self, Path},
};

use memmap2::Mmap;

use super::{
    buffer::Bytes,
    format::{HEADER_SIZE, Header, Stored, bad_file},
    index::Index,
    rgu::{self, RguFile},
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
        Self::open_checking(path.as_ref(), None)
    }

    /// Like [`open`](Self::open), but refuses a table for other rules.
    pub fn open_for(path: impl AsRef<Path>, rules: Rules) -> Result<Self> {
        Self::open_checking(path.as_ref(), Some(rules))
    }

    fn open_checking(path: &Path, wanted: Option<Rules>) -> Result<Self> {
        let bytes = map(path).map_err(|cause| Error::io("read", path, cause))?;
        let accept = |found| wanted.map_or(Ok(()), |wanted| require_rules(found, wanted));
        let table = Self::from_bytes(bytes, accept);
        let table = table.map_err(|error| error.at(path.display()).with(Detail::Path(path.into())))?;
        Ok(Self { path: Some(path::absolute(path).unwrap_or_else(|_| path.to_owned())), ..table })
    }

    fn from_bytes(bytes: Bytes, accept: impl Fn(Rules) -> Result<()>) -> Result<Self> {
        if bytes.as_slice().starts_with(rgu::MAGIC) {
            let file = RguFile::parse(bytes.as_slice())?;
            return accept(file.rules).and_then(|()| file.import());
        }
        let header = Header::read(bytes.as_slice())?;
        accept(header.rules)?;
        let (rules, index) = (header.rules, Index::new(header.rules));
        let (found, whole) = (bytes.as_slice().len(), HEADER_SIZE + size_of::<Stored>() * index.len());
        if found != whole || header.values != index.len() as u64 {
            let fault = if found < whole { "truncated" } else { "damaged" };
            return Err(bad_file(format!(
                "the table for {} is {fault}: it has {found} bytes, not {whole}",
                rules.short_form()
            )));
        }
        Ok(Self { header, index, bytes, path: None })
    }

    /// Writes the table file. A failure leaves whatever was at `path`, and a damaged table is not copied.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        if self.path.is_some() {
            self.verify_checksum(&Job::new())?;
        }
        self.save_watched(path.as_ref(), &Job::new())
    }

    pub(super) fn save_watched(&self, path: &Path, job: &Job) -> Result<()> {
        files::replace(path, |file| {
            self.bytes.as_slice().chunks(BYTES_WRITTEN_AT_ONCE).try_for_each(|part| {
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
