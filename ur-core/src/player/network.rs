//! The player that searches with a network at its leaves.

use super::{
    Analysis, Value,
    lookahead::values_of_moves,
    spec::USUAL_DEPTH,
    strategy::{Request, Strategy},
    worth::Worth,
};
use crate::{DEPTH_MAX, Evaluator, Job, Moves, Result, Rules, Scale, classic, expectimax, neural::Network};

/// The leaves that plain `network` may evaluate for one move, which takes about a millisecond.
pub(super) const USUAL_BUDGET: u64 = 2000;

pub(super) struct NetworkSearch {
    /// `None` for the embedded network of whatever rules it is asked about.
    own: Option<Network>,
    depth: u8,
    /// With one, the search stops short of `depth` before it would have more leaves.
    budget: Option<u64>,
}

impl NetworkSearch {
    /// With neither a depth nor a budget it takes the usual ones, and reaches that depth only when few pieces are left.
    pub fn new(own: Option<Network>, depth: Option<u8>, budget: Option<u64>) -> Self {
        let (depth, budget) = match (depth, budget) {
            (Some(depth), budget) => (depth, budget),
            (None, Some(budget)) => (DEPTH_MAX, Some(budget)),
            (None, None) => (USUAL_DEPTH, Some(USUAL_BUDGET)),
        };
        Self { own, depth, budget }
    }

    fn network(&self, rules: Rules) -> Result<&Network> {
        self.own.as_ref().map_or_else(|| Network::embedded(rules), Ok)
    }

    fn values(&self, network: &Network, requests: &[Request], job: &Job) -> Result<Vec<[f32; Moves::MAX]>> {
        let network = &network.remembering();
        let Some(budget) = self.budget else { return values_of_moves(network, self.depth, requests, job) };
        let search = |Request { decision, .. }: &Request| {
            expectimax::move_values_within(network, decision.position, decision.roll, self.depth, budget as usize, job)
        };
        requests.iter().map(|request| Ok(search(request)?.0)).collect()
    }
}

impl Strategy for NetworkSearch {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()> {
        let Some(rules) = requests.first().map(|first| first.decision.position.rules()) else { return Ok(()) };
        let network = self.network(rules)?;
        let kind = if network.scale(rules)? == Scale::WinChance { Value::WinChance } else { Value::Utility };
        analyses.extend(requests.iter().zip(self.values(network, requests, job)?).map(|(request, values)| {
            Analysis::ranking(request.decision.moves(), values.map(|value| Some(kind(value))), classic::greed)
        }));
        Ok(())
    }

    fn batch_size(&self) -> usize {
        if self.depth > 2 { 4 } else { 64 }
    }

    fn worth(&self, rules: Rules) -> Result<Option<Worth>> {
        Ok(Some(Worth::on(self.network(rules)?.scale(rules)?)))
    }

    fn check_rules(&self, rules: Rules) -> Result<()> {
        self.network(rules)?.scale(rules).map(drop)
    }
}
