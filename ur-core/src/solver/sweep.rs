//! Expectimax for every position at once, a ply deeper with each pass.

use std::fmt;

use super::{
    Index,
    plies::{Plies, leaf},
};
use crate::{DEPTH_MAX, Error, ErrorKind, Job, Moves, Position, Result, Roll, Rules, Simd, machine::memory};

/// Decisions whose moves are looked up together.
const DECISIONS_AT_ONCE: usize = 128;

/// The expectimax utilities of every move of a rule set, at one depth, with the very bits that the search gives.
///
/// ```
/// use ur_core::{Job, Position, Roll, expectimax, solver::Sweep};
///
/// let (rules, job) = ("pieces=3".parse()?, Job::new());
/// let (start, roll) = (Position::start(rules), Roll::ALL[2]);
/// let sweep = Sweep::new(rules, 5, &job)?;
/// assert_eq!(sweep.utilities(start, roll)?[0], expectimax::utilities(start, roll, 5, &job)?[0]);
/// # Ok::<(), ur_core::Error>(())
/// ```
pub struct Sweep {
    depth: u8,
    /// Each position's value, searched one ply less deep than `depth`.
    values: Plies,
}

impl Sweep {
    /// Sweeps the game `depth - 1` times. Progress is in positions swept. Fails at once if the memory is not free.
    pub fn new(rules: Rules, depth: u8, job: &Job) -> Result<Self> {
        Self::with_simd(rules, depth, Simd::current(), job)
    }

    pub(super) fn with_simd(rules: Rules, depth: u8, simd: Simd, job: &Job) -> Result<Self> {
        if !(1..=DEPTH_MAX).contains(&depth) {
            return Err(Error::bad_argument(format!("a search depth is from 1 to {DEPTH_MAX}, not {depth}")));
        }
        memory::require(Self::memory_needed(rules), &format!("sweeping {}", rules.short_form()))?;
        Ok(Self { depth, values: Plies::new(Index::new(rules), depth - 1, simd, job)? })
    }

    /// The most bytes that [`new`](Self::new) holds at once, at any depth. Some six a position stay.
    pub fn memory_needed(rules: Rules) -> u64 {
        Plies::memory_needed(rules)
    }

    /// The rules that it serves.
    pub fn rules(&self) -> Rules {
        self.values.rules()
    }

    /// The depth of its utilities.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// The utility of each legal move, in move order; the rest of the array is unused.
    pub fn utilities(&self, position: Position, roll: Roll) -> Result<[f32; Moves::MAX]> {
        self.require_served(position)?;
        Ok(self.utilities_from(position, roll, |next| self.values.of(next)))
    }

    /// Writes the [`utilities`](Self::utilities) of many decisions, several times faster than one by one.
    pub fn fill_utilities(&self, decisions: &[(Position, Roll)], utilities: &mut [[f32; Moves::MAX]]) -> Result<()> {
        if decisions.len() != utilities.len() {
            return Err(Error::bad_argument("there must be as many arrays of utilities as decisions"));
        }
        let (mut successors, mut values) = (Vec::new(), Vec::new());
        for (decisions, utilities) in decisions.chunks(DECISIONS_AT_ONCE).zip(utilities.chunks_mut(DECISIONS_AT_ONCE)) {
            successors.clear();
            values.clear();
            for &(position, roll) in decisions {
                self.require_served(position)?;
                let all = position.moves(roll).map(|chosen| position.play_unchecked(chosen));
                successors.extend(all.filter(|next| !next.is_won()));
            }
            self.values.of_many(&successors, |value| values.push(value));
            let mut values = values.iter();
            for (&(position, roll), utilities) in decisions.iter().zip(utilities) {
                *utilities = self.utilities_from(position, roll, |_| *values.next().expect("a value for each move"));
            }
        }
        Ok(())
    }

    /// `value_of` is asked for each unfinished successor in turn.
    #[inline]
    fn utilities_from(
        &self,
        position: Position,
        roll: Roll,
        mut value_of: impl FnMut(Position) -> f32,
    ) -> [f32; Moves::MAX] {
        let mut values = [0.0; Moves::MAX];
        for (value, next) in values.iter_mut().zip(position.moves(roll).map(|chosen| position.play_unchecked(chosen))) {
            let sign = if next.side == position.side { 1.0 } else { -1.0 };
            *value = if next.is_won() { self.values.win } else { sign * value_of(next) };
        }
        let before = leaf(position);
        values.map(|value| value - before)
    }

    #[inline]
    fn require_served(&self, position: Position) -> Result<()> {
        if position.rules != self.rules() {
            let message = format!("the sweep is of {}, not {}", self.rules().short_form(), position.rules.short_form());
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        position.require_no_strays().map(drop)
    }
}

impl fmt::Debug for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sweep").field("rules", &self.rules()).field("depth", &self.depth).finish_non_exhaustive()
    }
}
