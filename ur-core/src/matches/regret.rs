//! The win chance that players give away, by which a score is adjusted for luck.

use std::hint::select_unpredictable;

use super::score::GameScore;
use crate::{
    Evaluator, Job, Result,
    player::lookahead::values_of_moves,
    simulation::{Batch, Observer},
};

/// Adds the regret of each choice to its game's score.
pub(super) struct Regrets<'a> {
    pub win_chances: &'a dyn Evaluator,
    pub scores: &'a mut [GameScore],
}

impl Observer for Regrets<'_> {
    fn after_choices(&mut self, player: usize, batch: &Batch, job: &Job) -> Result<()> {
        for (index, chances) in values_of_moves(self.win_chances, 1, &batch.requests, job)?.into_iter().enumerate() {
            let (mut best, mut chosen) = (0.0, 0.0);
            for (candidate, chance) in batch.requests[index].decision.moves().zip(chances) {
                best = chance.max(best);
                chosen = select_unpredictable(candidate == batch.choices[index], chance, chosen);
            }
            self.scores[batch.games[index]].note_decision(player, best - chosen);
        }
        Ok(())
    }
}
