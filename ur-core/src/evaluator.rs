//! What a search asks of whatever values positions.

use crate::{Position, Result, Rules};

/// What an evaluator's values mean.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Scale {
    /// One side's gain is the other's loss, and a won game is worth `win`.
    ZeroSum {
        /// The value of a move that wins.
        win: f32,
    },
    /// The chance of winning, from 0 to 1.
    WinChance,
}

impl Scale {
    /// The value of a move that wins.
    #[inline]
    pub const fn win(self) -> f32 {
        match self {
            Self::ZeroSum { win } => win,
            Self::WinChance => 1.0,
        }
    }

    /// What one side's `value` is worth to the other.
    #[inline]
    pub const fn for_opponent(self, value: f32) -> f32 {
        match self {
            Self::ZeroSum { .. } => -value,
            Self::WinChance => 1.0 - value,
        }
    }
}

/// Values positions, many at a time, to stand at the leaves of expectimax.
pub trait Evaluator: Send + Sync {
    /// What the values mean under these rules, or an error if it does not serve them.
    fn scale(&self, rules: Rules) -> Result<Scale>;

    /// Writes each position's value for its side to move, before that side rolls.
    ///
    /// The slices are equally long. The positions share their rules, none is won, and none has strays.
    /// A position and its [mirror image](Position::mirrored) must have the same value.
    fn evaluate(&self, positions: &[Position], values: &mut [f32]) -> Result<()>;
}

impl<E: Evaluator + ?Sized> Evaluator for &E {
    fn scale(&self, rules: Rules) -> Result<Scale> {
        (**self).scale(rules)
    }

    fn evaluate(&self, positions: &[Position], values: &mut [f32]) -> Result<()> {
        (**self).evaluate(positions, values)
    }
}
