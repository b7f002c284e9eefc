//! Which positions have had their rows.

use std::collections::HashSet;

use crate::{Position, Result, Roll, Rules, machine::memory, solver::AllPositions};

/// Up to this many games, a set of positions is smaller than a bit for every position.
const FEW_GAMES: u32 = 1000;

pub(super) enum Seen {
    /// Duplicates are wanted.
    Nothing,
    /// Positions with their rolls.
    Few(HashSet<(Position, Roll)>),
    /// A bit for each position and side to move, so memory does not grow with the games.
    Many { positions: Box<AllPositions>, bits: Vec<u64> },
}

impl Seen {
    pub fn for_games(rules: Rules, games: u32) -> Result<Self> {
        if games <= FEW_GAMES {
            return Ok(Self::Few(HashSet::new()));
        }
        let positions = Box::new(AllPositions::new(rules));
        let words = (2 * positions.len()).div_ceil(64);
        memory::require(8 * words as u64, "removing duplicates")?;
        Ok(Self::Many { positions, bits: vec![0; words] })
    }

    /// Notes a position for a set of rolls (bit `n` is roll `n`), and gives those of them that are new.
    ///
    /// In games a position always comes with the same rolls.
    #[inline]
    pub fn note(&mut self, position: Position, rolls: u8) -> u8 {
        match self {
            Self::Nothing => rolls,
            Self::Few(seen) => {
                let new = rolls_in(rolls).filter(|&roll| seen.insert((position, roll)));
                new.fold(0, |rolls, roll| rolls | 1 << roll.steps())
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

/// The rolls whose bits are set.
#[inline]
pub(super) fn rolls_in(rolls: u8) -> impl Iterator<Item = Roll> {
    Roll::ALL.into_iter().filter(move |roll| rolls >> roll.steps() & 1 == 1)
}
