//! The solver's numbering of positions, for the rest of the crate.

use super::index::Index;
use crate::{Position, Rules};

/// Every unfinished position of a rule set with light to move, as a list that takes no memory for its items.
///
/// The order is that of a table's file, so it is the same in every release.
pub(crate) struct AllPositions(Index);

impl AllPositions {
    pub fn new(rules: Rules) -> Self {
        Self(Index::new(rules))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The position with this number. Panics unless that is below [`len`](Self::len).
    pub fn get(&self, number: usize) -> Position {
        self.0.position(number)
    }

    /// The number of an unfinished position of these rules without strays, or of its mirror image if dark is to move.
    #[inline]
    pub fn number_of(&self, position: Position) -> usize {
        debug_assert!(self.0.has(position));
        self.0.of(position)
    }
}
