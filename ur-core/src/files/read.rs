//! Reading a file of bounded size.

use std::{fs::File, io::Read, path::Path};

use crate::{Error, Result};

/// Reads a file, but no more than one byte past `limit`, which is enough to refuse it.
pub(crate) fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::io("read", path, cause))?;
    Ok(bytes)
}
