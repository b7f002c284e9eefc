//! The two games of a pair, which share their dice and swap seats.

use crate::{Position, simulation::GameSetup};

/// The games of the pair with this number. Player 0 is light in the first, and dark in the second.
#[inline]
pub(super) fn setups(start: Position, pair: u64) -> [GameSetup; 2] {
    [
        GameSetup { start, stream: pair, variant: 0, seats: [0, 1] },
        GameSetup { start, stream: pair, variant: 1, seats: [1, 0] },
    ]
}
