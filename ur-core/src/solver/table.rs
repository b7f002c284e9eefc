//! The solved game.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use super::{
    buffer::{Buffer, Bytes},
    format::{self, CERTAIN, HEADER_SIZE, Header, Stored},
    index::Index,
    method::Method,
    prefetch::look_up_many,
    schedule::Needs,
    solve,
};
use crate::{Error, ErrorKind, Evaluator, Job, Position, Result, Rules, Scale, Simd, machine::memory};

/// Every position's chance of winning under perfect play, for one rule set.
///
/// ```
/// use ur_core::{Job, Position, solver::Table};
///
/// let rules = "pieces=2".parse()?;
/// let table = Table::solve(rules, &Job::new())?;
/// let chance = table.win_chance(Position::start(rules))?;
/// assert_eq!(format!("{chance:.4}"), "0.5186");
/// # Ok::<(), ur_core::Error>(())
/// ```
pub struct Table {
    pub(super) header: Header,
    pub(super) index: Index,
    /// The whole of its file.
    pub(super) bytes: Bytes,
    pub(super) path: Option<PathBuf>,
}

impl Table {
    /// Solves the game. The table is the same on any number of threads and any processor.
    ///
    /// Progress is in positions. Fails at once if the memory that its [`Cost`](super::Cost) states is not free.
    pub fn solve(rules: Rules, job: &Job) -> Result<Self> {
        Self::solve_with(rules, Method::of(rules), Simd::current(), job)
    }

    pub(super) fn solve_with(rules: Rules, method: Method, simd: Simd, job: &Job) -> Result<Self> {
        let index = Index::new(rules);
        let positions = index.len() as u64;
        let (needs, what) = (Needs::of(&index), format!("solving {}", rules.short_form()));
        memory::require(needs.memory, &what)?;
        memory::require_addresses(needs.addresses, job.threads(), &what)?;
        let table = Self::build(index, |index, values| solve::solve(index, values, method, simd, job))?;
        job.report(positions, positions)?;
        Ok(table)
    }

    /// The table whose values `fill` writes. It returns the chance that the first mover wins.
    pub(super) fn build(index: Index, fill: impl FnOnce(&Index, &mut [Stored]) -> Result<f64>) -> Result<Self> {
        let mut buffer = Buffer::zeroed(HEADER_SIZE + size_of::<Stored>() * index.len())?;
        let (front, values) = buffer.as_mut_slice().split_at_mut(HEADER_SIZE);
        let first_mover_wins = fill(&index, values.as_chunks_mut().0)?;
        let checksum = crc32fast::hash(values);
        let header = Header { rules: index.shape.rules, values: index.len() as u64, first_mover_wins, checksum };
        front.copy_from_slice(&header.to_bytes());
        Ok(Self { header, index, bytes: Bytes::Made(buffer), path: None })
    }

    /// The file that it was opened from, as an absolute path.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The rules that it solves.
    pub fn rules(&self) -> Rules {
        self.header.rules
    }

    /// The number of positions with one side to move, counted as published tables do: all but those in which the
    /// other side has every piece home.
    pub fn positions(&self) -> u64 {
        self.index.published_count()
    }

    /// The chance that the side that starts wins, without the rounding of stored values.
    pub fn first_mover_wins(&self) -> f64 {
        self.header.first_mover_wins
    }

    /// The chance that the side to move wins, before it rolls. In a finished game that is 0 or 1.
    pub fn win_chance(&self, position: Position) -> Result<f64> {
        require_rules(self.rules(), position.rules())?;
        Ok(format::chance(self.stored(position.require_no_strays()?)))
    }

    /// The value of any position of these rules that has no strays.
    #[inline]
    pub(super) fn stored(&self, position: Position) -> Stored {
        if position.is_won() {
            let chance = if position.winner() == Some(position.side()) { CERTAIN } else { 0 };
            return chance.to_le_bytes();
        }
        self.values()[self.index.of(position)]
    }

    #[inline]
    pub(super) fn values(&self) -> &[Stored] {
        self.bytes.as_slice()[HEADER_SIZE..].as_chunks().0
    }
}

#[inline]
pub(super) fn require_rules(solved: Rules, wanted: Rules) -> Result<()> {
    if solved == wanted {
        return Ok(());
    }
    let message = format!("the table solves {}, not {}", solved.short_form(), wanted.short_form());
    Err(Error::new(ErrorKind::Unsupported, message).with_detail("rules", solved))
}

impl Evaluator for Table {
    fn scale(&self, rules: Rules) -> Result<Scale> {
        require_rules(self.rules(), rules).map(|()| Scale::WinChance)
    }

    fn evaluate(&self, positions: &[Position], values: &mut [f32]) -> Result<()> {
        if positions.len() != values.len() {
            return Err(Error::bad_argument("there must be as many values as positions"));
        }
        if positions.iter().all(|position| self.index.has(*position)) {
            let take = |at: usize, stored| values[at] = f32::from(u16::from_le_bytes(stored)) / f32::from(CERTAIN);
            look_up_many(self.values(), positions, |position| self.index.of(position), take);
        } else {
            for (position, value) in positions.iter().zip(values) {
                *value = self.win_chance(*position)? as f32;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("rules", &self.rules()).field("path", &self.path).finish_non_exhaustive()
    }
}
