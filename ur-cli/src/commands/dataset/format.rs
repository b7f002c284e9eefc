//! The two formats: how a batch of rows becomes a part, and how parts are joined.

use std::{
    io::{self, Write},
    mem,
    path::Path,
};

use ur_core::dataset::{Column, Row};

use super::{csv, parquet, parts::Metadata};
use crate::failure::{Failure, Result};

/// Endings under which a CSV file would mislead.
const OTHER_FORMATS: [&str; 12] =
    ["gz", "bz2", "xz", "zst", "zip", "tsv", "json", "jsonl", "xls", "xlsx", "arrow", "feather"];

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

    /// A part, in pieces that a [`Joiner`] takes one by one or end to end.
    pub fn encode(self, columns: &[Column], rows: &[Row], threads: usize) -> Vec<Vec<u8>> {
        match self {
            Self::Csv => csv::encode(columns, rows, threads),
            Self::Parquet => vec![parquet::encode(columns, rows, threads).expect("rows fit their own schema")],
        }
    }

    pub fn joiner(self, columns: &[Column], metadata: &Metadata) -> Joiner {
        match self {
            Self::Csv => Joiner::Csv { heading: csv::heading(columns) },
            Self::Parquet => {
                Joiner::Parquet(Box::new(parquet::Joiner::new(columns, metadata).expect("a valid schema")))
            }
        }
    }
}

/// Makes one file of parts.
pub enum Joiner {
    /// The heading is empty once it has been written.
    Csv {
        heading: Vec<u8>,
    },
    Parquet(Box<parquet::Joiner>),
}

impl Joiner {
    pub fn append(&mut self, part: &[u8], out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Csv { heading } => {
                out.write_all(&mem::take(heading))?;
                out.write_all(part)
            }
            Self::Parquet(joiner) => out.write_all(&joiner.append(part)?),
        }
    }

    pub fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Csv { heading } => out.write_all(&mem::take(heading)),
            Self::Parquet(joiner) => out.write_all(&joiner.finish()?),
        }
    }
}
