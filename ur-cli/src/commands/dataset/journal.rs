//! The record of a run so far: a line of JSON for its recipe, then one for each block that it has written.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Seek, Write},
    path::PathBuf,
};

use serde_json::{Value, json};
use ur_core::{Error, ErrorKind, Result};

use super::{pages::Chunk, recipe::Description};

/// The first line's key. A new layout takes a new one.
const RECIPE_KEY: &str = "ur dataset journal 1";

/// One block of the file.
pub struct Entry {
    /// The first game that comes after it.
    pub next_game: u64,
    pub rows: u64,
    pub games_with_rows: u64,
    pub size: u64,
    pub checksum: u32,
    pub chunks: Vec<Chunk>,
}

impl Entry {
    fn to_json(&self) -> Value {
        let chunk = |chunk: &Chunk| json!([chunk.dictionary_size, chunk.size, chunk.uncompressed_size, chunk.range]);
        let chunks: Vec<_> = self.chunks.iter().map(chunk).collect();
        json!([self.next_game, self.rows, self.games_with_rows, self.size, self.checksum, chunks])
    }

    fn from_json(line: &[u8]) -> Option<Self> {
        let (next_game, rows, games_with_rows, size, checksum, chunks): (_, _, _, _, _, Vec<_>) =
            serde_json::from_slice(line).ok()?;
        let chunk = |(dictionary_size, size, uncompressed_size, range)| Chunk {
            dictionary_size,
            size,
            uncompressed_size,
            range,
        };
        Some(Self { next_game, rows, games_with_rows, size, checksum, chunks: chunks.into_iter().map(chunk).collect() })
    }
}

/// A journal file, locked against other runs.
pub struct Journal {
    pub path: PathBuf,
    file: File,
    /// The recipe of the run that left it.
    pub recipe: Option<Description>,
    /// Where each of its whole lines ends.
    line_ends: Vec<u64>,
}

impl Journal {
    /// The journal, new if there was none, and its entries up to the first that is cut short.
    pub fn open(path: PathBuf, restart: bool) -> Result<(Self, Vec<Entry>)> {
        let failed = |cause| Error::io("write", &path, cause);
        let mut file = File::options().read(true).append(true).create(true).open(&path).map_err(failed)?;
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(failed(io::Error::other("another run is writing the same dataset")));
        }
        let mut bytes = Vec::new();
        if !restart {
            file.read_to_end(&mut bytes).map_err(failed)?;
        }
        let lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")).collect();
        let first = lines.first().and_then(|line| serde_json::from_slice::<Value>(line).ok());
        let recipe = first.and_then(|first| first[RECIPE_KEY].as_object().cloned());
        if recipe.is_none() && !lines.is_empty() {
            let message = format!("{} is not a journal of this version; --restart replaces it", path.display());
            return Err(Error::new(ErrorKind::BadFile, message));
        }
        let entries = lines.iter().skip(1).map_while(|line| Entry::from_json(line)).collect();
        let ends = lines.iter().scan(0, |end, line| Some(*end + line.len() as u64).inspect(|next| *end = *next));
        Ok((Self { path, file, recipe, line_ends: ends.collect() }, entries))
    }

    /// Keeps the first `count` entries of a stopped run, or with none starts afresh.
    pub fn keep(&mut self, count: usize, recipe: &Description) -> Result<()> {
        let length = if count == 0 { 0 } else { self.line_ends[count] };
        let cut = self.file.set_len(length).and_then(|()| self.file.seek(io::SeekFrom::End(0)));
        cut.map_err(|cause| Error::io("write", &self.path, cause))?;
        if count == 0 { self.write_line(&json!({ RECIPE_KEY: recipe })) } else { Ok(()) }
    }

    pub fn add(&mut self, entry: &Entry) -> Result<()> {
        self.write_line(&entry.to_json())
    }

    pub fn is_blank(&self) -> bool {
        self.file.metadata().is_ok_and(|metadata| metadata.len() == 0)
    }

    pub fn remove(&self) {
        fs::remove_file(&self.path).ok();
    }

    fn write_line(&mut self, line: &Value) -> Result<()> {
        self.file.write_all(format!("{line}\n").as_bytes()).map_err(|cause| Error::io("write", &self.path, cause))
    }
}

/// A value of a description, without quotes.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
