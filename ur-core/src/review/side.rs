//! One side's totals.

use super::{Grade, TurnReview};
use crate::{Roll, Side};

/// What the dice gave one side, and what it made of that.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SideReview {
    /// The win chance that its own rolls gave it, in all.
    pub luck: f64,
    /// The win chance that its moves gave away, in all.
    pub regret: f64,
    /// Its turns with two or more moves to choose from.
    pub decisions: u32,
    /// The numbers of its turns that changed the win chance most, the largest change first.
    pub decisive_turns: Vec<u32>,
    /// How often it rolled 0, 1, 2, 3 and 4.
    pub rolls: [u32; Roll::ALL.len()],
    /// The pieces that it captured.
    pub captures: u32,
    /// What a choice at random would have given away, in all.
    pub(crate) regret_at_random: f64,
    grades: [u32; Grade::ALL.len()],
}

impl SideReview {
    /// The most decisive turns that a side has.
    pub const DECISIVE_MAX: usize = 3;

    pub(super) fn of(side: Side, turns: &[TurnReview]) -> Self {
        let mut own: Vec<_> = turns.iter().filter(|turn| turn.side() == side).collect();
        let swing = |turn: &TurnReview| (turn.luck - turn.regret).abs();
        own.sort_by(|a, b| swing(b).total_cmp(&swing(a)));
        let decisive = own.iter().take(Self::DECISIVE_MAX).filter(|turn| swing(turn) > 0.0);
        let grades = Grade::ALL.map(|grade| own.iter().filter(|turn| turn.grade() == Some(grade)).count() as u32);
        Self {
            luck: own.iter().fold(0.0, |sum, turn| sum + turn.luck),
            regret: own.iter().fold(0.0, |sum, turn| sum + turn.regret),
            decisions: grades.iter().sum(),
            decisive_turns: decisive.map(|turn| turn.number).collect(),
            rolls: Roll::ALL.map(|roll| own.iter().filter(|turn| turn.cast.roll == roll).count() as u32),
            captures: own.iter().filter(|turn| turn.played.is_some_and(|played| played.captures())).count() as u32,
            regret_at_random: own.iter().map(|turn| turn.regret_at_random()).sum(),
            grades,
        }
    }

    /// How many of its decisions had this grade.
    pub fn count(&self, grade: Grade) -> u32 {
        self.grades[grade as usize]
    }

    /// The mean regret of its decisions, if it had any.
    pub fn error_rate(&self) -> Option<f64> {
        self.per_decision(self.regret)
    }

    /// The share of its decisions, from 0 to 1, in which it played a best move.
    pub fn best_share(&self) -> Option<f64> {
        self.per_decision(self.count(Grade::Best).into())
    }

    /// 1 for perfect play and about 0 for moves at random, or less for worse ones; `None` if no choice mattered.
    ///
    /// It is 1 minus its regret over the mean regret of all its legal moves, both summed over its decisions.
    pub fn accuracy(&self) -> Option<f64> {
        accuracy(self.regret, self.regret_at_random)
    }

    fn per_decision(&self, total: f64) -> Option<f64> {
        (self.decisions > 0).then(|| total / f64::from(self.decisions))
    }
}

pub(crate) fn accuracy(regret: f64, regret_at_random: f64) -> Option<f64> {
    (regret_at_random > 0.0).then(|| 1.0 - regret / regret_at_random)
}
