//! A policy's values of moves, at the leaves of a search.

use super::{
    policy::{Asked, Checked},
    strategy::Strategy,
    worth::Worth,
};
use crate::{Decision, ErrorKind, Evaluator, Position, Result, Rules, Scale};

/// The positions whose rolls make one call of the policy.
const POSITIONS_AT_ONCE: usize = 1 << 13;

pub(super) struct PolicyLeaves(pub Asked);

impl PolicyLeaves {
    pub fn worth(&self, rules: Rules) -> Result<Worth> {
        Ok(self.0.worth(rules)?.expect("a policy that is searched has values"))
    }

    fn highest_scores(&self, decisions: &[Decision]) -> Result<Vec<f32>> {
        let highest = |(&decision, answer): (&Decision, Checked)| {
            let score = match answer {
                Checked::Scores(scores) => scores.into_iter().fold(f64::NEG_INFINITY, f64::max) as f32,
                Checked::Move(_) => f32::NAN,
            };
            let refusal = || self.0.fault(decision, ErrorKind::Evaluator, "a search needs a finite value".into());
            Some(score).filter(|score| score.is_finite()).ok_or_else(refusal)
        };
        decisions.iter().zip(self.0.ask(decisions)?).map(highest).collect()
    }
}

impl Evaluator for PolicyLeaves {
    fn scale(&self, rules: Rules) -> Result<Scale> {
        Ok(self.worth(rules)?.scale)
    }

    fn evaluate(&self, positions: &[Position], values: &mut [f32]) -> Result<()> {
        for (positions, values) in positions.chunks(POSITIONS_AT_ONCE).zip(values.chunks_mut(POSITIONS_AT_ONCE)) {
            let worth = self.worth(positions[0].rules())?;
            worth.before_the_roll(positions, values, |decisions| self.highest_scores(decisions))?;
        }
        Ok(())
    }
}
