//! The players' choices, and the win chance that each gave away, by which a score is adjusted for luck.

use std::hint::select_unpredictable;

use super::score::GameScore;
use crate::{
    Decision, Evaluator, Job, Move, Result,
    player::lookahead::values_of_moves,
    simulation::{Batch, Observer},
};

/// A choice between two or more moves. In a match that is not adjusted, each passes for the best.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    /// 0 for the first player.
    pub player: usize,
    pub decision: Decision,
    pub played: Move,
    /// The move that was played, unless another is better.
    pub best: Move,
    pub regret: f32,
}

/// Adds the regret of each choice to its game's score, and the choice to its game's list if there are lists.
pub(super) struct Witness<'a> {
    pub win_chances: Option<&'a dyn Evaluator>,
    pub scores: &'a mut [GameScore],
    pub choices: &'a mut [Vec<Choice>],
}

impl Observer for Witness<'_> {
    fn after_choices(&mut self, player: usize, batch: &Batch, job: &Job) -> Result<()> {
        let chances = self.win_chances.map(|source| values_of_moves(source, 1, &batch.requests, job)).transpose()?;
        for (index, &game) in batch.games.iter().enumerate() {
            let (decision, played) = (batch.requests[index].decision, batch.choices[index]);
            let valued = decision.moves().zip(chances.as_ref().map(|chances| chances[index]).unwrap_or_default());
            let (mut highest, mut chosen) = (0.0, 0.0);
            for (candidate, chance) in valued.clone() {
                highest = chance.max(highest);
                chosen = select_unpredictable(candidate == played, chance, chosen);
            }
            let regret = highest - chosen;
            if chances.is_some() {
                self.scores[game].note_decision(player.min(1), regret);
            }
            if let Some(choices) = self.choices.get_mut(game) {
                let better = valued.clone().find(|&(_, chance)| regret > 0.0 && chance == highest);
                choices.push(Choice {
                    player,
                    decision,
                    played,
                    best: better.map_or(played, |(best, _)| best),
                    regret,
                });
            }
        }
        Ok(())
    }
}
