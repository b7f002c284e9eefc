//! A table from the bytes of its file.

use super::{
    buffer::Bytes,
    format::{HEADER_SIZE, Header, Stored, bad_file},
    index::Index,
    rgu::{self, RguFile},
    table::Table,
};
use crate::{Job, Result, Rules};

impl Table {
    /// Takes the content of a table file, or imports that of an `.rgu` file, where there are no files to map.
    ///
    /// Since it is in memory already, its checksum is checked too.
    pub fn from_bytes(bytes: Vec<u8>, job: &Job) -> Result<Self> {
        let table = Self::read(Bytes::Given(bytes), |_| Ok(()), job)?;
        table.verify_checksum(job).map(|()| table)
    }

    /// The content of its file.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_slice()
    }

    pub(super) fn read(bytes: Bytes, accept: impl Fn(Rules) -> Result<()>, job: &Job) -> Result<Self> {
        if bytes.as_slice().starts_with(rgu::MAGIC) {
            let file = RguFile::parse(bytes.as_slice())?;
            return accept(file.rules).and_then(|()| file.import(job));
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
}
