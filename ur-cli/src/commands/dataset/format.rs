//! A file is a head, a block for each batch of rows, and a tail.

use std::{
    path::Path,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use ur_core::dataset::{Column, Row, Schema};

use super::{csv, journal::Entry, pages, parquet, recipe::Description};
use crate::failure::{Failure, Result};

/// Endings under which a CSV file would mislead.
const OTHER_FORMATS: [&str; 12] =
    ["gz", "bz2", "xz", "zst", "zip", "tsv", "json", "jsonl", "xls", "xlsx", "arrow", "feather"];
/// The lines that a thread spells at once, few enough to stay in its cache.
const LINES_AT_ONCE: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Csv,
    Parquet,
}

impl Format {
    pub fn of_name(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "parquet" | "parq" | "pq" => Ok(Self::Parquet),
            ending if OTHER_FORMATS.contains(&ending) => {
                Err(Failure::new(format_args!("a dataset is written as .csv or .parquet, not as .{ending}")))
            }
            _ => Ok(Self::Csv),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Parquet => "parquet",
        }
    }
}

/// A batch's bytes, and what the tail must know of them.
pub struct Block {
    pub pieces: Vec<Vec<u8>>,
    pub chunks: Vec<pages::Chunk>,
}

pub struct Encoder<'a> {
    format: Format,
    columns: Vec<Column>,
    description: &'a Description,
}

impl<'a> Encoder<'a> {
    pub fn new(format: Format, schema: Schema, description: &'a Description) -> Self {
        Self { format, columns: schema.columns(), description }
    }

    pub fn head(&self) -> Vec<u8> {
        match self.format {
            Format::Csv => csv::heading(&self.columns),
            Format::Parquet => parquet::MAGIC.into(),
        }
    }

    pub fn encode(&self, rows: &[Row], threads: usize) -> Block {
        let (pieces, chunks) = match self.format {
            Format::Csv => {
                let parts: Vec<_> = rows.chunks(LINES_AT_ONCE).collect();
                (in_parallel(&parts, threads, |part| csv::lines(&self.columns, part)), Vec::new())
            }
            Format::Parquet => {
                in_parallel(&self.columns, threads, |&column| pages::encode(column, rows)).into_iter().unzip()
            }
        };
        Block { pieces, chunks }
    }

    pub fn tail(&self, entries: &[Entry]) -> std::io::Result<Vec<u8>> {
        match self.format {
            Format::Csv => Ok(Vec::new()),
            Format::Parquet => Ok(parquet::footer(&self.columns, self.description, entries)?),
        }
    }
}

/// The result of `work` for each item, in order.
fn in_parallel<T: Sync, R: Send>(items: &[T], threads: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let drain = || {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        taken.map_while(|index| Some((index, work(items.get(index)?)))).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        // A thread that cannot start only leaves more work for the others.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, drain).ok();
        let workers: Vec<_> = (1..threads.min(items.len())).filter_map(spawn).collect();
        let mut results = drain();
        results.extend(workers.into_iter().flat_map(|worker| worker.join().expect("encoding does not panic")));
        results
    });
    results.sort_unstable_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
