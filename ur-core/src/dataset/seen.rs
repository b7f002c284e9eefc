//! Which positions have had their rows.

use std::collections::{HashMap, TryReserveError};

use crate::{Error, ErrorKind, Job, Position, Result, Roll, Rules, machine::memory, solver::AllPositions};

/// Up to this many games, a table of positions is smaller than a bit for every position.
const FEW_GAMES: u32 = 1000;
/// A table that grows moves all its positions, and cannot be cancelled meanwhile. So each holds only a share.
const TABLES: usize = 251;
/// Tables with more positions than this may take the last of the memory, so they must leave room for a batch.
const SMALL_TABLE: usize = 1000;
const BYTES_FOR_A_BATCH: u64 = 64 << 20;

pub(super) enum Seen {
    /// Duplicates are wanted.
    Nothing,
    /// The codes of positions, with their rolls.
    Few(Vec<HashMap<u64, u8>>),
    /// A bit for each position and side to move, so memory does not grow with the games.
    Many { positions: Box<AllPositions>, bits: Vec<u64> },
}

impl Seen {
    pub fn few() -> Self {
        Self::Few(vec![HashMap::new(); TABLES])
    }

    pub fn for_games(rules: Rules, games: u32) -> Result<Self> {
        if games <= FEW_GAMES {
            return Ok(Self::few());
        }
        let positions = Box::new(AllPositions::new(rules));
        let words = (2 * positions.len()).div_ceil(64);
        memory::require(8 * words as u64, "removing duplicates")?;
        Ok(Self::Many { positions, bits: vec![0; words] })
    }

    /// Makes room for these positions, so that noting them cannot fail.
    pub fn reserve(&mut self, positions: impl Iterator<Item = Position>, job: &Job) -> Result<()> {
        let Self::Few(tables) = self else { return Ok(()) };
        let mut counts = [0; TABLES];
        positions.for_each(|position| counts[table_of(position.code())] += 1);
        let mut grew = false;
        for (table, count) in tables.iter_mut().zip(counts) {
            grew |= table.len() + count > table.capacity() && table.len() > SMALL_TABLE;
            table.try_reserve(count).map_err(no_room)?;
            job.check()?;
        }
        if grew { memory::require(BYTES_FOR_A_BATCH, "the next batch of rows") } else { Ok(()) }
    }

    /// Notes a position for a set of rolls (bit `n` is roll `n`), and gives those of them that are new.
    ///
    /// In games a position always comes with the same rolls.
    #[inline]
    pub fn note(&mut self, position: Position, rolls: u8) -> u8 {
        match self {
            Self::Nothing => rolls,
            Self::Few(tables) => {
                let code = position.code();
                let seen = tables[table_of(code)].entry(code).or_default();
                let new = rolls & !*seen;
                *seen |= rolls;
                new
            }
            Self::Many { positions, bits } => {
                let number = 2 * positions.number_of(position) + position.side as usize;
                let (word, bit) = (&mut bits[number / 64], 1 << (number % 64));
                let is_new = *word & bit == 0;
                *word |= bit;
                if is_new { rolls } else { 0 }
            }
        }
    }
}

fn table_of(code: u64) -> usize {
    (code % TABLES as u64) as usize
}

fn no_room(cause: TryReserveError) -> Error {
    Error::new(ErrorKind::OutOfMemory, "there is not enough memory to remove duplicates").with_cause(cause)
}

/// The rolls whose bits are set.
#[inline]
pub(super) fn rolls_in(rolls: u8) -> impl Iterator<Item = Roll> {
    Roll::ALL.into_iter().filter(move |roll| rolls >> roll.steps() & 1 == 1)
}
