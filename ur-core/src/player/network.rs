//! The player that searches with a network at its leaves.

use std::sync::Arc;

use super::{
    Analysis, Player, Value,
    lookahead::values_of_moves,
    name::Name,
    strategy::{Request, Strategy},
};
use crate::{DEPTH_MAX, Evaluator, Job, Moves, Result, Rules, Scale, classic, expectimax, network::Network};

/// The leaves that plain `network` may evaluate for one move, which takes about a millisecond.
const USUAL_BUDGET: u64 = 2000;
const BUDGET_MAX: u64 = 1_000_000_000;
/// Where a search with only a budget stops. It gets so far only when few pieces are left.
const USUAL_DEPTH: u8 = 8;

/// `network`, `network:D`, with the options `file` and `budget`.
pub(super) fn from_name(name: &mut Name) -> Result<Player> {
    let depth = name.number("depth", 1..=DEPTH_MAX)?;
    let budget = name.numeric_option("budget", 1..=BUDGET_MAX)?;
    let path = name.option("file");
    name.finish()?;
    let parts = [
        depth.map(|depth| format!(":{depth}")),
        budget.map(|budget| format!(",budget={budget}")),
        path.map(|path| format!(",file={path}")),
    ];
    let searcher = Searcher {
        own: path.map(Network::open).transpose()?,
        depth: depth.unwrap_or(if budget.is_some() { DEPTH_MAX } else { USUAL_DEPTH }),
        budget: budget.or(depth.is_none().then_some(USUAL_BUDGET)),
    };
    Ok(Player::new(format!("network{}", String::from_iter(parts.into_iter().flatten())), Arc::new(searcher)))
}

struct Searcher {
    /// `None` for the embedded network of whatever rules it is asked about.
    own: Option<Network>,
    depth: u8,
    /// With one, the search stops short of `depth` before it would have more leaves.
    budget: Option<u64>,
}

impl Searcher {
    fn network(&self, rules: Rules) -> Result<&Network> {
        self.own.as_ref().map_or_else(|| Network::embedded(rules), Ok)
    }

    fn values(&self, network: &Network, requests: &[Request], job: &Job) -> Result<Vec<[f32; Moves::MAX]>> {
        let Some(budget) = self.budget else { return values_of_moves(network, self.depth, requests, job) };
        let search = |Request { decision, .. }: &Request| {
            expectimax::move_values_within(network, decision.position, decision.roll, self.depth, budget as usize, job)
        };
        requests.iter().map(|request| Ok(search(request)?.0)).collect()
    }
}

impl Strategy for Searcher {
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

    fn check_rules(&self, rules: Rules) -> Result<()> {
        self.network(rules)?.scale(rules).map(drop)
    }
}
