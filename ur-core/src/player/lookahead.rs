//! Players that search by expectimax.

use std::sync::Arc;

use super::{
    Analysis, Value,
    policy_leaves::PolicyLeaves,
    strategy::{Request, Strategy, one_by_one},
    worth::Worth,
};
use crate::{Decision, Evaluator, Job, Moves, Result, Rules, Scale, expectimax};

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

    fn worth(&self, rules: Rules) -> Result<Option<Worth>> {
        Worth::gain_in_steps(rules).map(Some)
    }
}

/// Expectimax with any evaluator at its leaves.
pub(super) struct Lookahead {
    evaluator: Arc<dyn Evaluator>,
    depth: u8,
    /// The same evaluator, if it asks a policy.
    policy: Option<Arc<PolicyLeaves>>,
}

impl Lookahead {
    pub fn new(evaluator: Arc<dyn Evaluator>, depth: u8) -> Self {
        Self { evaluator, depth, policy: None }
    }

    pub fn over_policy(leaves: PolicyLeaves, depth: u8) -> Self {
        let leaves = Arc::new(leaves);
        Self { evaluator: leaves.clone(), depth, policy: Some(leaves) }
    }

    /// A policy's values mean the same at any depth.
    fn worth_under(&self, rules: Rules) -> Result<Worth> {
        self.policy.as_ref().map_or_else(|| self.evaluator.scale(rules).map(Worth::on), |leaves| leaves.worth(rules))
    }
}

impl Strategy for Lookahead {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()> {
        let Some(first) = requests.first() else { return Ok(()) };
        let worth = self.worth_under(first.decision.position.rules())?;
        let kind = match worth.scale {
            Scale::WinChance => Value::WinChance,
            Scale::ZeroSum { .. } => Value::Utility,
        };
        let values = values_of_moves(&*self.evaluator, self.depth, requests, job)?;
        analyses.extend(requests.iter().zip(values).map(|(request, values)| {
            let origin = worth.origin(request.decision.position);
            let values = values.map(|value| Some(kind(value - origin)));
            Analysis::ranking(request.decision.moves(), values, crate::classic::greed)
        }));
        Ok(())
    }

    /// A model in another language costs far more for each call than for each position.
    fn batch_size(&self) -> usize {
        (2048 >> (2 * self.depth).min(11)).max(2)
    }

    fn calls_out(&self) -> bool {
        true
    }

    fn worth(&self, rules: Rules) -> Result<Option<Worth>> {
        self.worth_under(rules).map(Some)
    }

    /// It asks the leaves, since a search gives moves different values even if the leaves have only one.
    fn values_all_alike(&self, decisions: &[Decision]) -> Result<bool> {
        if let Some(leaves) = &self.policy {
            return leaves.0.values_all_alike(decisions);
        }
        let after = |decision: &Decision| {
            let position = decision.position;
            decision.moves().map(move |candidate| position.play_unchecked(candidate))
        };
        let positions: Vec<_> = decisions.iter().flat_map(after).collect();
        let mut values = vec![0.0; positions.len()];
        expectimax::position_values(&*self.evaluator, &positions, 0, &mut values, &Job::new())?;
        Ok(values.iter().all(|value| *value == values[0]))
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
