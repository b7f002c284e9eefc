//! A player at work on many decisions.

use std::{cmp::Ordering, sync::Arc};

use crate::{Job, Move, Moves, Player, Result, Value, expectimax, player::strategy::Request, solver::Sweep};

/// The decisions to look up in a sweep at once.
const SWEEP_BATCH_SIZE: usize = 2048;

/// A player, with the sweep that stands in for its search if there is one. Its answers are the same either way.
pub(crate) struct BatchPlayer {
    player: Player,
    sweep: Option<Arc<Sweep>>,
}

impl BatchPlayer {
    /// A `sweep` must be of the depth of an `expectimax` player.
    pub fn new(player: &Player, sweep: Option<Arc<Sweep>>) -> Self {
        Self { player: player.clone(), sweep }
    }

    pub fn has_sweep(&self) -> bool {
        self.sweep.is_some()
    }

    /// What the player's own seed adds to its random words.
    #[inline]
    pub fn salt(&self) -> u64 {
        self.player.salt
    }

    /// How many decisions make a good share of work for one thread.
    pub fn batch_size(&self) -> usize {
        if self.has_sweep() { SWEEP_BATCH_SIZE } else { self.player.strategy.batch_size() }
    }

    /// Appends the move that it plays for each request, all of which have two or more.
    pub fn choose(&self, requests: &[Request], choices: &mut Vec<Move>, job: &Job) -> Result<()> {
        match &self.sweep {
            Some(sweep) => rank_by_sweep(sweep, requests, |_, ranking| choices.push(ranking[0].0)),
            None => self.player.strategy.choose_many(requests, choices, job),
        }
    }

    /// Passes `take` each request's index and its moves, best first, each with its value or else NaN.
    pub fn rank(&self, requests: &[Request], job: &Job, mut take: impl FnMut(usize, &[(Move, f32)])) -> Result<()> {
        if let Some(sweep) = &self.sweep {
            return rank_by_sweep(sweep, requests, take);
        }
        let mut analyses = Vec::with_capacity(requests.len());
        self.player.strategy.analyse_many(requests, &mut analyses, job)?;
        let mut ranking = Vec::with_capacity(Moves::MAX);
        for (index, analysis) in analyses.into_iter().enumerate() {
            ranking.clear();
            for ranked in analysis.moves {
                ranking.push((ranked.candidate, ranked.value.map_or(f64::NAN, Value::number) as f32));
            }
            take(index, &ranking);
        }
        Ok(())
    }
}

fn rank_by_sweep(sweep: &Sweep, requests: &[Request], mut take: impl FnMut(usize, &[(Move, f32)])) -> Result<()> {
    let decisions: Vec<_> = requests.iter().map(|request| (request.decision.position, request.decision.roll)).collect();
    let mut utilities = vec![[0.0; Moves::MAX]; decisions.len()];
    sweep.fill_utilities(&decisions, &mut utilities)?;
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
