//! The leaf utility of the published dataset.

use crate::{
    Evaluator, Position, Result, Rules, Scale,
    board::army::{Army, sum_of_steps},
};

/// Values a position as the mover's steps minus the enemy's.
///
/// A piece in the hand counts 0, one on the board its step, and one at home the route's length plus 2.
/// A win counts as all of a side's pieces at home: 112 in finkel.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steps;

impl Steps {
    /// What a piece at home counts.
    #[inline(always)]
    const fn home(rules: Rules) -> u8 {
        rules.route().length() + 2
    }

    /// What a win counts.
    #[inline(always)]
    pub(super) const fn win(rules: Rules) -> u8 {
        Self::home(rules) * rules.pieces()
    }

    /// What one side's pieces count.
    #[inline(always)]
    pub(super) fn count(army: Army, rules: Rules) -> i32 {
        sum_of_steps(army.0) + i32::from(army.home()) * i32::from(Self::home(rules))
    }

    /// The mover's steps minus the enemy's.
    #[inline(always)]
    pub(crate) fn lead(position: Position) -> i32 {
        Self::count(position.mover, position.rules) - Self::count(position.opponent, position.rules)
    }
}

impl Evaluator for Steps {
    fn scale(&self, rules: Rules) -> Result<Scale> {
        Ok(Scale::ZeroSum { win: Self::win(rules).into() })
    }

    fn evaluate(&self, positions: &[Position], values: &mut [f32]) -> Result<()> {
        for (value, &position) in values.iter_mut().zip(positions) {
            *value = Self::lead(position) as f32;
        }
        Ok(())
    }
}
