//! The games of a match, kept one by one.

use rand_chacha::rand_core::Rng;

use super::{REGRET_UNITS, Round, score::GameScore};
use crate::{Cast, Dice, Game, Position, Side, game::Streams};

/// One game of a match. It holds only the players' choices, from which [`game`](Self::game) replays the rest.
#[derive(Clone)]
pub struct PlayedGame {
    number: u64,
    start: Position,
    streams: Streams,
    plies: u64,
    winner: Option<Side>,
    score: GameScore,
    is_adjusted: bool,
    actions: Box<[u8]>,
}

impl PlayedGame {
    /// About what one takes, with its choices.
    pub(super) const BYTES: u64 = 320;

    pub(super) fn all_of(round: &Round, streams: Streams) -> impl Iterator<Item = Self> {
        round.setups.iter().enumerate().map(move |(index, setup)| Self {
            number: 2 * setup.stream + index as u64 % 2,
            start: setup.start,
            streams,
            plies: round.ends[index].ply,
            winner: round.ends[index].position.winner(),
            score: round.games[index],
            is_adjusted: round.is_adjusted,
            actions: round.choices[index].iter().map(|choice| choice.played.from_step()).collect(),
        })
    }

    /// Its place in the seed's sequence, from 0. Games `2n` and `2n + 1` are pair `n`.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The side of the match's first player.
    pub fn side(&self) -> Side {
        Side::ALL[self.number as usize % 2]
    }

    /// The side that won, unless it reached the ply cap.
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// Its moves and lost turns.
    pub fn plies(&self) -> u64 {
        self.plies
    }

    /// The win chance that the first player and the second gave away in all, if the match was adjusted.
    pub fn regret(&self) -> Option<[f64; 2]> {
        self.is_adjusted.then(|| self.score.regret.map(|units| units as f64 / REGRET_UNITS))
    }

    /// The whole game, with its throws as given rolls.
    pub fn game(&self) -> Game {
        let (rules, mut draws) = (self.start.rules(), self.streams.numbered(self.number / 2));
        let casts = (0..self.plies).map(|_| Cast::of(rules.throw(draws.next_u32() as u8 % 16), rules)).collect();
        let mut game = Game::from_position(self.start, Dice::Given(casts)).expect("the dice gave these rolls");
        let mut actions = self.actions.iter();
        while let Some(decision) = game.decision() {
            let mut moves = decision.moves();
            let action = if moves.len() > 1 { actions.next().copied() } else { None };
            let played = moves.find(|legal| action.is_none_or(|action| legal.from_step() == action));
            game.play(played.expect("it was played")).expect("it was legal");
        }
        game
    }
}

impl std::fmt::Debug for PlayedGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PlayedGame").field("number", &self.number).field("winner", &self.winner).finish_non_exhaustive()
    }
}
