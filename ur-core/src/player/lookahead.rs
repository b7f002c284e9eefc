//! Players that search by expectimax.

use std::sync::Arc;

use super::{
    Analysis, Value,
    strategy::{Request, Strategy, one_by_one},
};
use crate::{Evaluator, Job, Moves, Result, Rules, Scale, expectimax};

/// `expectimax:D`.
pub(super) struct Expectimax {
    pub depth: u8,
}

impl Strategy for Expectimax {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()> {
        one_by_one(requests, analyses, |Request { decision, .. }| {
            let utilities = expectimax::utilities(decision.position, decision.roll, self.depth, job)?;
            let values = utilities.map(|utility| Some(Value::Utility(utility)));
            Ok(Analysis::ranking(decision.moves(), values, expectimax::tie_order))
        })
    }

    fn batch_size(&self) -> usize {
        if self.depth > 5 { 2 } else { 64 }
    }
}

/// Expectimax with any evaluator at its leaves.
pub(super) struct Lookahead {
    pub evaluator: Arc<dyn Evaluator>,
    pub depth: u8,
}

impl Strategy for Lookahead {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()> {
        let Some(first) = requests.first() else { return Ok(()) };
        let kind = match self.evaluator.scale(first.decision.position.rules())? {
            Scale::WinChance => Value::WinChance,
            Scale::ZeroSum { .. } => Value::Utility,
        };
        let values = values_of_moves(&*self.evaluator, self.depth, requests, job)?;
        analyses.extend(requests.iter().zip(values).map(|(request, values)| {
            let values = values.map(|value| Some(kind(value)));
            Analysis::ranking(request.decision.moves(), values, crate::classic::greed)
        }));
        Ok(())
    }

    /// A model in another language costs far more for each call than for each position.
    fn batch_size(&self) -> usize {
        (2048 >> (2 * self.depth).min(11)).max(2)
    }

    fn check_rules(&self, rules: Rules) -> Result<()> {
        self.evaluator.scale(rules).map(drop)
    }
}

/// For each request, the mover's value of each move, with all the evaluations made together.
pub(crate) fn values_of_moves(
    evaluator: &dyn Evaluator,
    depth: u8,
    requests: &[Request],
    job: &Job,
) -> Result<Vec<[f32; Moves::MAX]>> {
    let Some(first) = requests.first() else { return Ok(Vec::new()) };
    let scale = evaluator.scale(first.decision.position.rules())?;
    let mut successors = Vec::with_capacity(3 * requests.len());
    for Request { decision, .. } in requests {
        successors.extend(decision.moves().map(|candidate| decision.position.play_unchecked(candidate)));
    }
    let mut values = vec![0.0; successors.len()];
    expectimax::position_values(evaluator, &successors, depth - 1, &mut values, job)?;
    let mut valued = successors.into_iter().zip(values);
    let of_request = |Request { decision, .. }: &Request| {
        let mut row = [0.0; Moves::MAX];
        for (slot, (successor, value)) in row[..decision.moves().len()].iter_mut().zip(&mut valued) {
            *slot = if successor.side() == decision.position.side() { value } else { scale.for_opponent(value) };
        }
        row
    };
    Ok(requests.iter().map(of_request).collect())
}
