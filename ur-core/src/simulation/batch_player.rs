//! A player at work on many decisions.

use std::sync::Arc;

use crate::{
    Job, Move, Moves, Player, Result, Value,
    player::{
        method::{Method, Work},
        strategy::{Request, Strategy},
        swept::Swept,
    },
    solver::Sweep,
};

/// A player, with the sweep that stands in for its search if there is one. Its answers are the same either way.
pub(crate) struct BatchPlayer {
    player: Player,
    swept: Option<Swept>,
}

impl BatchPlayer {
    /// A `sweep` must be of the depth of an `expectimax` player.
    pub fn new(player: &Player, sweep: Option<Arc<Sweep>>) -> Self {
        Self { player: player.clone(), swept: sweep.map(Swept) }
    }

    /// The players of some work, each with a sweep if the method gives it one.
    pub fn all_for<const N: usize>(work: &Work<N>, method: Method, job: &Job) -> Result<[Self; N]> {
        let mut sweeps = work.sweeps(method, job)?;
        Ok(std::array::from_fn(|index| Self::new(work.demands[index].0, sweeps[index].take())))
    }

    pub fn has_sweep(&self) -> bool {
        self.swept.is_some()
    }

    /// What the player's own seed adds to its random words.
    #[inline]
    pub fn salt(&self) -> u64 {
        self.player.salt
    }

    /// Whether it chooses as `random` does.
    pub fn is_uniform(&self) -> bool {
        self.player.strategy.is_uniform()
    }

    /// How many decisions make a good share of work for one thread.
    pub fn batch_size(&self) -> usize {
        self.strategy().batch_size()
    }

    /// How many games these players should play together: no more than `most`, or than suits the slowest.
    ///
    /// But the caller's own model gets the batches that it likes, however slow its opponent is.
    pub fn games_together(players: &[Self], most: usize) -> usize {
        let models = players.iter().filter(|player| player.strategy().calls_out());
        let slowest = || players.iter().map(Self::batch_size).fold(most, usize::min);
        models.map(Self::batch_size).min().unwrap_or_else(slowest)
    }

    /// Appends the move that it plays for each request, all of which have two or more.
    pub fn choose(&self, requests: &[Request], choices: &mut Vec<Move>, job: &Job) -> Result<()> {
        self.strategy().choose_many(requests, choices, job)
    }

    fn strategy(&self) -> &dyn Strategy {
        self.swept.as_ref().map_or(&*self.player.strategy, |swept| swept)
    }

    /// Passes `take` each request's index and its moves, best first, each with its value or else NaN.
    pub fn rank(&self, requests: &[Request], job: &Job, mut take: impl FnMut(usize, &[(Move, f32)])) -> Result<()> {
        if let Some(swept) = &self.swept {
            return swept.rank(requests, take);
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
