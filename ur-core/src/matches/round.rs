//! Some pairs that are played together, on one thread.

use super::{Choice, Score, choices::Witness, score::GameScore};
use crate::{
    Evaluator, Job, Position, Result,
    simulation::{GameSetup, GameState, Simulation},
};

/// The two games of a pair, which share their dice and swap seats. Player 0 is light in the first.
#[inline]
pub(super) fn pair_setups(start: Position, pair: u64, opponent: usize) -> [GameSetup; 2] {
    [
        GameSetup { start, stream: pair, variant: 0, seats: [0, opponent] },
        GameSetup { start, stream: pair, variant: 1, seats: [opponent, 0] },
    ]
}

/// Each list has an item for each game.
pub(crate) struct Round {
    pub(super) setups: Vec<GameSetup>,
    pub(super) ends: Vec<GameState>,
    pub(super) games: Vec<GameScore>,
    /// Empty unless they were asked for.
    pub(super) choices: Vec<Vec<Choice>>,
    pub(super) is_adjusted: bool,
}

/// How one pair went for player 0.
pub(crate) struct PairScore {
    pub opponent: usize,
    pub number: u64,
    pub score: Score,
}

impl Round {
    pub(super) fn play(
        simulation: &Simulation,
        setups: Vec<GameSetup>,
        win_chances: Option<&dyn Evaluator>,
        notes_choices: bool,
        job: &Job,
    ) -> Result<Self> {
        let mut games = vec![GameScore::default(); setups.len()];
        let mut choices = vec![Vec::new(); if notes_choices { setups.len() } else { 0 }];
        let ends = if notes_choices || win_chances.is_some() {
            simulation.play(&setups, &mut Witness { win_chances, scores: &mut games, choices: &mut choices }, job)?
        } else {
            simulation.play_unjudged(&setups, &mut (), job)?
        };
        for ((game, setup), &end) in games.iter_mut().zip(&setups).zip(&ends) {
            *game = game.ended(setup, end);
        }
        Ok(Self { setups, ends, games, choices, is_adjusted: win_chances.is_some() })
    }

    #[inline]
    pub fn scores(&self) -> impl Iterator<Item = PairScore> {
        self.setups.iter().step_by(2).zip(self.games.as_chunks().0).map(|(setup, &pair)| PairScore {
            opponent: setup.seats[1],
            number: setup.stream,
            score: Score::of_pair(pair, self.is_adjusted),
        })
    }

    /// The choices that player 0 made in its games against this opponent.
    pub fn choices_against(&self, opponent: usize) -> impl Iterator<Item = &Choice> {
        let games = self.setups.iter().zip(&self.choices).filter(move |(setup, _)| setup.seats.contains(&opponent));
        games.flat_map(|(_, choices)| choices).filter(|choice| choice.player == 0)
    }
}
