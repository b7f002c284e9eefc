//! The classic bot: the integer evaluation, search and ladder of Game::RoyalUr.

mod evaluate;
mod search;
mod walk;

pub use evaluate::{Weights, evaluate};
pub(crate) use search::search_moves;
pub use search::{Effort, Search, Thought, WIN, search};
pub use walk::walk;

use crate::{Board, Move, Roll, Route, Rules};

/// The top of the ladder.
pub const LEVELS: u8 = 4;

/// The nodes that a level may search unless it is told otherwise.
pub const DEFAULT_BUDGET: u64 = 1_000_000;

/// How a level searches, or `None` for level 1, which is [greedy]. A level above the top plays the top.
pub fn rung(level: u8, route: Route) -> Option<Search> {
    let weights = match route {
        Route::Short => Weights { exposed: 16, rosette: 16, entry: 8 },
        Route::Long => Weights { exposed: 16, rosette: 0, entry: 0 },
    };
    (level > 1).then(|| Search { depth: level.min(LEVELS), budget: DEFAULT_BUDGET, weights })
}

/// The index among [`Board::moves`] of the last capture, else of the last rosette landing, else of the last move.
pub fn greedy(board: &Board, roll: Roll, rules: Rules) -> Option<usize> {
    board.moves(roll, rules).enumerate().max_by_key(|(_, candidate)| greed(*candidate)).map(|(index, _)| index)
}

/// The greedy player takes the move for which this is largest.
#[inline]
pub(crate) fn greed(candidate: Move) -> (u8, u8) {
    (if candidate.captures() { 2 } else { candidate.lands_on_rosette().into() }, candidate.from_step())
}
