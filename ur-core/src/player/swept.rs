//! Expectimax that looks its values up in a sweep.

use std::{cmp::Ordering, sync::Arc};

use super::{
    Analysis, Player, RankedMove, Value,
    method::{self, Method, Work},
    strategy::{Request, Strategy},
};
use crate::{Decision, Job, Move, Moves, Result, expectimax, solver::Sweep};

/// Fewer decisions than this never make a sweep: they may well be endings, which are far quicker to search than most.
const DECISIONS_FOR_A_SWEEP: usize = 10_000;

/// It answers exactly as `expectimax:D` does, under the rules and at the depth of its sweep.
pub(crate) struct Swept(pub Arc<Sweep>);

impl Swept {
    /// The stand-in for a player that has these decisions to analyse, if it should have one.
    pub(super) fn for_analysis(player: &Player, decisions: &[Decision], job: &Job) -> Result<Option<Self>> {
        let (Some(_), Some(first)) = (method::depth_of(player), decisions.first()) else { return Ok(None) };
        let rules = first.position.rules();
        let is_served = |Decision { position, .. }: &Decision| position.rules() == rules && !position.has_strays();
        if !decisions.iter().all(is_served) {
            return Ok(None);
        }
        if decisions.len() < DECISIONS_FOR_A_SWEEP {
            return Ok(method::kept_sweep(player, rules).map(Self));
        }
        let work = Work { rules, demands: [(player, decisions.len() as f64)], is_shard: false };
        let [sweep] = work.sweeps(Method::Auto, &job.preparing(decisions.len() as u64))?;
        Ok(sweep.map(Self))
    }

    /// Passes `take` each request's index and its moves, best first, each with its utility.
    pub fn rank(&self, requests: &[Request], mut take: impl FnMut(usize, &[(Move, f32)])) -> Result<()> {
        let decisions: Vec<_> =
            requests.iter().map(|request| (request.decision.position, request.decision.roll)).collect();
        let mut utilities = vec![[0.0; Moves::MAX]; decisions.len()];
        self.0.fill_utilities(&decisions, &mut utilities)?;
        let mut ranking = Vec::with_capacity(Moves::MAX);
        for (index, ((position, roll), utilities)) in decisions.into_iter().zip(utilities).enumerate() {
            ranking.clear();
            ranking.extend(position.moves(roll).zip(utilities));
            ranking.sort_unstable_by(|(a, a_utility), (b, b_utility)| {
                let by_utility = b_utility.partial_cmp(a_utility).unwrap_or(Ordering::Equal);
                by_utility.then_with(|| expectimax::tie_order(*b).cmp(&expectimax::tie_order(*a)))
            });
            take(index, &ranking);
        }
        Ok(())
    }
}

impl Strategy for Swept {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, _: &Job) -> Result<()> {
        let ranked =
            |&(candidate, utility): &(Move, f32)| RankedMove { candidate, value: Some(Value::Utility(utility)) };
        self.rank(requests, |_, ranking| {
            analyses.push(Analysis { moves: ranking.iter().map(ranked).collect(), effort: None });
        })
    }

    fn choose_many(&self, requests: &[Request], choices: &mut Vec<Move>, _: &Job) -> Result<()> {
        self.rank(requests, |_, ranking| choices.push(ranking[0].0))
    }

    fn batch_size(&self) -> usize {
        2048
    }
}
