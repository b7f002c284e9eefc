//! Reading people's files, and writing files so that a failure damages nothing.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use super::draft::Draft;
use crate::{Error, ErrorKind, Result};

/// As many as Linux follows.
const LINKS_MAX: usize = 40;

/// Writes a draft and renames it, so that `path` is either whole or as it was.
///
/// A link is followed. An existing file keeps its permissions, and is refused if they forbid writing. A device or pipe
/// is written directly.
pub fn write_atomically(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let write = || {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return write_buffered(&File::create(path)?, fill);
        }
        let target = follow_links(path);
        let draft = Draft::beside(&target)?;
        if let Some(metadata) = existing {
            // Renaming asks only the folder's permission.
            File::options().append(true).open(path)?;
            draft.file().set_permissions(metadata.permissions())?;
        }
        write_buffered(draft.file(), fill)?;
        draft.replace(&target)
    };
    // `fill` may pass one of our own errors through `io::Error::other`, a cancellation for one.
    write().map_err(|cause| cause.downcast().unwrap_or_else(|cause| Error::io("write", path, cause)))
}

/// The file that writing to `path` would write, which need not exist yet.
pub fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(LINKS_MAX + 1).last().expect("the path itself")
}

fn write_buffered(file: &File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    fill(&mut writer)?;
    writer.flush()
}

/// Reads a file, but no more than one byte past `limit`, which is enough to refuse it.
pub(crate) fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::io("read", path, cause))?;
    Ok(bytes)
}

/// Fails if `what` is longer than `limit` bytes, a whole number of KB.
pub(crate) fn require_at_most(length: usize, limit: usize, what: &str) -> Result<()> {
    if length <= limit {
        return Ok(());
    }
    let size = if limit >= 1 << 20 { format!("{} MB", limit >> 20) } else { format!("{} KB", limit >> 10) };
    Err(Error::new(ErrorKind::TooLarge, format!("{what} may be at most {size}")))
}

/// The text of a file saved as UTF-8 or UTF-16, with or without a byte-order mark.
///
/// Anything else is taken for Windows-1252, the usual legacy encoding.
pub fn decode_text(bytes: &[u8]) -> String {
    use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
    let guess = match bytes {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    guess.decode(bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game é.txt");
        write_atomically(&path, |file| file.write_all(b"old")).unwrap();
        let failing = |file: &mut dyn Write| {
            file.write_all(b"half")?;
            Err(io::Error::other(Error::new(ErrorKind::Cancelled, "cancelled")))
        };
        assert_eq!(write_atomically(&path, failing).unwrap_err().kind(), ErrorKind::Cancelled);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn writing_through_a_link_keeps_the_link() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        std::os::unix::fs::symlink("file", &link).unwrap();
        for text in ["where there was no file", "over the first"] {
            write_atomically(&link, |out| out.write_all(text.as_bytes())).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
        }
    }
}
