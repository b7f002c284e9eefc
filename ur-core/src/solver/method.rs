//! The choices that decide the last bit of a table's values.

use crate::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// Never changes, so that seeded games of `perfect` stay the same where a solve is too short for speed to matter.
    Frozen,
    /// Visits tiles group by group, starts from a guess, and stops sooner.
    Fastest,
}

impl Method {
    pub fn of(rules: Rules) -> Self {
        if rules.pieces() <= 3 { Self::Frozen } else { Self::Fastest }
    }

    /// How often a tile and its mirror tile are backed up in turn at one visit, by the free pieces of the side that has
    /// fewer. Lost turns and moves among the entry squares go back and forth between the two tiles, and settling them
    /// there, in the cache, saves half of the rounds.
    pub fn exchanges(self, free: u8) -> usize {
        match (self, free) {
            (_, 0) => 1,
            (Self::Fastest, 1) => 2,
            _ => 3,
        }
    }

    /// The most that a pair's last round may change a value, and the most that all further rounds together would.
    ///
    /// A value runs from -1 to 1, so a win chance changes by half as much.
    pub fn tolerances(self) -> [f32; 2] {
        match self {
            Self::Frozen => [4e-6, 4e-6],
            Self::Fastest => [12e-6, 6e-6],
        }
    }
}
