//! The choice that a player is asked to make.

use crate::{Moves, Outcome, Position, Roll};

/// All that a player is told: never the game, so that it cannot read the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Decision {
    /// The position, with its rules.
    pub position: Position,
    /// The roll to play.
    pub roll: Roll,
    /// The plies so far, which matter only near the ply cap.
    pub ply: u64,
}

impl Decision {
    /// A decision far from the ply cap.
    #[inline]
    pub const fn new(position: Position, roll: Roll) -> Self {
        Self { position, roll, ply: 0 }
    }

    /// The same decision after so many plies.
    #[inline]
    #[must_use]
    pub const fn at_ply(self, ply: u64) -> Self {
        Self { ply, ..self }
    }

    /// The moves to choose from: none if the game is over.
    #[inline]
    pub fn moves(self) -> Moves {
        let is_over = Outcome::of(self.position, self.ply).is_some();
        // A roll of 0 has no moves.
        self.position.moves(if is_over { Roll::ALL[0] } else { self.roll })
    }
}
