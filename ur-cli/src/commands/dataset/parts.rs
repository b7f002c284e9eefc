//! The folder `NAME.partial`, where a run keeps its finished parts until it joins them into the file `NAME`.
//!
//! A part's file is a line of JSON, the encoded rows, and a checksum of both. So it is neither CSV nor Parquet, and
//! it need not be forced to the disk: one that a power cut has damaged is found out and made again.

use std::{
    collections::{BTreeMap, HashSet},
    ffi::OsStr,
    fs::{self, File, TryLockError},
    io::{self, BufWriter, Read, Write},
    ops::Range,
    path::{Path, PathBuf},
    process,
};

use serde::{Deserialize, Serialize};
use ur_core::{Error, ErrorKind, Result, files};

const PART_EXTENSION: &str = "part";
/// For the file that the parts are being joined into.
const DRAFT_EXTENSION: &str = "draft";
/// Python's `read_dataset` knows an unfinished dataset by this file.
const LOCK_NAME: &str = "lock";

/// A dataset's metadata as text. A part holds it as its run's [identity](super::identity).
pub type Metadata = BTreeMap<String, String>;

/// What a part holds.
#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub games: Range<u64>,
    pub games_with_rows: u64,
    pub rows: u64,
}

struct Part<'a> {
    metadata: Metadata,
    summary: Summary,
    content: &'a [u8],
}

/// The folder, locked against other runs. It is removed when it is dropped with no part in it.
pub struct PartFolder {
    path: PathBuf,
    /// `None` only while it is being dropped.
    lock: Option<File>,
}

impl PartFolder {
    /// Opens or makes the folder for the file `out`. With `restart`, a file that has the folder's name is replaced.
    pub fn open(out: &Path, restart: bool) -> Result<Self> {
        let mut path = files::follow_links(out).into_os_string();
        path.push(".partial");
        let path = PathBuf::from(path);
        if path.is_file() && !restart {
            let message = format!("{} is not a stopped run of this version; --restart replaces it", path.display());
            return Err(Error::new(ErrorKind::BadFile, message));
        }
        let lock = make_and_lock(&path).map_err(|cause| Error::io("write", &path, cause))?;
        Ok(Self { path, lock: Some(lock) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size of all the parts, intact or not.
    pub fn bytes(&self) -> Result<u64> {
        Ok(self.files_with(&[PART_EXTENSION])?.iter().flat_map(fs::metadata).map(|part| part.len()).sum())
    }

    /// The metadata of the run that left parts here, if any of them is intact.
    pub fn stopped_run(&self) -> Result<Option<Metadata>> {
        for path in self.files_with(&[PART_EXTENSION])? {
            if let Some(part) = read_if_intact(&path, &mut Vec::new())? {
                return Ok(Some(part.metadata));
            }
        }
        Ok(None)
    }

    /// The intact parts of this dataset that follow one another from `first_game`.
    pub fn consecutive_parts(&self, metadata: &Metadata, first_game: u64) -> Result<Vec<Summary>> {
        let (mut summaries, mut game) = (Vec::new(), first_game);
        let mut buffer = Vec::new();
        while let Some(part) = self.part_from(metadata, game, &mut buffer)? {
            game = part.summary.games.end;
            summaries.push(part.summary);
        }
        Ok(summaries)
    }

    /// Also removes any draft that a killed run left.
    pub fn remove_all_but(&self, wanted: &[Summary]) -> Result<()> {
        let wanted: HashSet<_> = wanted.iter().map(|summary| self.path_of(summary.games.start)).collect();
        for path in self.files_with(&[PART_EXTENSION, DRAFT_EXTENSION])?.iter().filter(|path| !wanted.contains(*path)) {
            fs::remove_file(path).map_err(|cause| Error::io("remove", path, cause))?;
        }
        Ok(())
    }

    /// Saves a part, whose content is the pieces end to end.
    pub fn write(&self, metadata: &Metadata, summary: &Summary, pieces: &[Vec<u8>]) -> Result<()> {
        let path = self.path_of(summary.games.start);
        write_part(&path, metadata, summary, pieces).map_err(|cause| {
            fs::remove_file(&path).ok();
            Error::io("write", &path, cause)
        })
    }

    /// The content of a part that was intact a while ago. Reading many is quicker with one `buffer` for all.
    pub fn read<'a>(&self, metadata: &Metadata, summary: &Summary, buffer: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        match self.part_from(metadata, summary.games.start, buffer)? {
            Some(part) if part.summary.games == summary.games => Ok(part.content),
            _ => {
                let path = self.path_of(summary.games.start);
                Err(Error::new(ErrorKind::BadFile, format!("{} was changed or removed during the run", path.display())))
            }
        }
    }

    /// Frees a part's room on the disk, if it can.
    pub fn discard(&self, summary: &Summary) {
        fs::remove_file(self.path_of(summary.games.start)).ok();
    }

    /// Where to join the parts. The name is this run's own, in case the file system has no locks.
    pub fn draft_path(&self) -> PathBuf {
        self.path.join(format!("{}.{DRAFT_EXTENSION}", process::id()))
    }

    fn path_of(&self, first_game: u64) -> PathBuf {
        self.path.join(format!("{first_game}.{PART_EXTENSION}"))
    }

    fn part_from<'a>(&self, metadata: &Metadata, first_game: u64, buffer: &'a mut Vec<u8>) -> Result<Option<Part<'a>>> {
        let part = read_if_intact(&self.path_of(first_game), buffer)?;
        Ok(part.filter(|part| part.metadata == *metadata && part.summary.games.start == first_game))
    }

    fn files_with(&self, extensions: &[&str]) -> Result<Vec<PathBuf>> {
        let list = || fs::read_dir(&self.path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
        let mut paths = list().map_err(|cause| Error::io("read", &self.path, cause))?;
        // Our files are named by numbers. Others are the user's.
        paths.retain(|path| path.file_stem().and_then(OsStr::to_str).is_some_and(|stem| stem.parse::<u64>().is_ok()));
        paths.retain(|path| extensions.iter().any(|&extension| path.extension() == Some(extension.as_ref())));
        Ok(paths)
    }
}

impl Drop for PartFolder {
    fn drop(&mut self) {
        if self.files_with(&[PART_EXTENSION]).is_ok_and(|parts| parts.is_empty()) {
            // The lock's file goes while it is held, and is closed before its folder goes, as Windows needs.
            fs::remove_file(self.path.join(LOCK_NAME)).ok();
            self.lock = None;
            fs::remove_dir(&self.path).ok();
        }
    }
}

fn make_and_lock(folder: &Path) -> io::Result<File> {
    if folder.is_file() {
        // The first release grew a file of this name, beside a journal.
        fs::remove_file(folder)?;
        fs::remove_file(folder.with_extension("journal")).ok();
    }
    match fs::create_dir(folder) {
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => return Err(cause),
        _ => {}
    }
    let path = folder.join(LOCK_NAME);
    let lock = File::options().write(true).create(true).truncate(false).open(&path)?;
    // A file system without locks is no reason to refuse. If the file is gone, its holder has only just ended.
    if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
        return Err(io::Error::other("another run is writing the same dataset"));
    }
    Ok(lock)
}

fn write_part(path: &Path, metadata: &Metadata, summary: &Summary, pieces: &[Vec<u8>]) -> io::Result<()> {
    let first_line = (serde_json::to_string(&(metadata, summary))? + "\n").into_bytes();
    let (mut file, mut checksum) = (BufWriter::new(File::create(path)?), crc32fast::Hasher::new());
    for piece in [&first_line].into_iter().chain(pieces) {
        checksum.update(piece);
        file.write_all(piece)?;
    }
    file.write_all(&checksum.finalize().to_le_bytes())?;
    file.flush()
}

/// `None` for a part that is missing or damaged.
fn read_if_intact<'a>(path: &Path, buffer: &'a mut Vec<u8>) -> Result<Option<Part<'a>>> {
    buffer.clear();
    match File::open(path).and_then(|mut file| file.read_to_end(buffer)) {
        Ok(_) => Ok(parse(buffer)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::io("read", path, cause)),
    }
}

fn parse(bytes: &[u8]) -> Option<Part<'_>> {
    let (checked, checksum) = bytes.split_last_chunk()?;
    if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
        return None;
    }
    let line_end = checked.iter().position(|&byte| byte == b'\n')?;
    let (metadata, summary) = serde_json::from_slice(&checked[..line_end]).ok()?;
    Some(Part { metadata, summary, content: &checked[line_end + 1..] })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_with_any_bit_changed_is_not_intact() {
        let home = tempfile::tempdir().unwrap();
        let (path, metadata) = (home.path().join("0.part"), Metadata::from([("seed".into(), "7".into())]));
        write_part(&path, &metadata, &Summary { games: 0..60, games_with_rows: 60, rows: 2 }, &["1\n2\n".into()])
            .unwrap();
        let bytes = fs::read(path).unwrap();
        assert_eq!(parse(&bytes).unwrap().content, b"1\n2\n");
        for bit in 0..8 * bytes.len() {
            let mut changed = bytes.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(parse(&changed).is_none() && parse(&bytes[..bit / 8]).is_none(), "bit {bit}");
        }
    }
}
