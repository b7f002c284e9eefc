//! The figures of one turn.

use super::{Chances, Fortune, Grade};
use crate::{
    Cast, Move, Position, Side, Turn, classic,
    reasons::{Comparison, LEAST_EXPLAINED},
};

/// Chances this close differ only by the rounding of `f32`.
const TIE: f64 = 2e-7;

/// A legal move and what it was worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub candidate: Move,
    /// The win chance of the side that moves, after it.
    pub mover_chance: f64,
}

/// One roll, and the move that was made of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TurnReview {
    /// Its number in the game's record, from 1.
    pub number: u32,
    /// The position before it. Its side is the one that rolled.
    pub position: Position,
    /// What was rolled.
    pub cast: Cast,
    /// The move, or `None` for a lost turn.
    pub played: Option<Move>,
    /// Every legal move, best first. Among equal moves the played one comes first.
    pub candidates: Vec<Candidate>,
    /// Light's win chance before the roll.
    pub light_chance_before: f64,
    /// Light's win chance after the move.
    pub light_chance_after: f64,
    /// What the roll added to its side's win chance, had the best move followed.
    pub luck: f64,
    /// What the move gave away of its side's win chance; never negative.
    pub regret: f64,
}

impl TurnReview {
    pub(super) fn of(number: u32, turn: &Turn, chances: &Chances) -> Self {
        let &Turn { position, cast, played } = turn;
        let ply = u64::from(number);
        let side = position.side();
        let next = played.map_or(position.passed(), |played| position.play_unchecked(played));
        let after = chances.of(side, next, ply);
        let value = |candidate| {
            let chance = chances.of(side, position.play_unchecked(candidate), ply);
            let ties_with_played = (chance - after).abs() < TIE;
            Candidate { candidate, mover_chance: if ties_with_played { after } else { chance } }
        };
        let mut candidates: Vec<_> = position.moves(cast.roll).map(value).collect();
        let preference =
            |&Candidate { candidate, .. }: &Candidate| (Some(candidate) == played, classic::greed(candidate));
        candidates.sort_by(|a, b| b.mover_chance.total_cmp(&a.mover_chance).then(preference(b).cmp(&preference(a))));
        let best = candidates.first().map_or(after, |best| best.mover_chance);
        Self {
            number,
            position,
            cast,
            played,
            candidates,
            light_chance_before: chances.of(Side::Light, position, ply - 1),
            light_chance_after: chances.of(Side::Light, next, ply),
            luck: best - chances.of(side, position, ply - 1),
            regret: best - after,
        }
    }

    /// Who rolled.
    pub fn side(&self) -> Side {
        self.position.side()
    }

    /// The best move, which is the played one if none was better; `None` for a lost turn.
    pub fn best(&self) -> Option<Move> {
        self.candidates.first().map(|best| best.candidate)
    }

    /// The grade of the move, if there were two or more to choose from.
    pub fn grade(&self) -> Option<Grade> {
        (self.candidates.len() > 1).then(|| Grade::of_regret(self.regret))
    }

    /// How lucky the roll was.
    pub fn fortune(&self) -> Fortune {
        Fortune::of_luck(self.luck)
    }

    /// Why the best move was better, if the played one gave away half a point or more.
    pub fn comparison(&self) -> Option<Comparison> {
        if self.regret < LEAST_EXPLAINED {
            return None;
        }
        Some(Comparison::of_legal(self.position, self.best()?, self.played?))
    }

    /// The mean regret of all the legal moves.
    pub(super) fn regret_at_random(&self) -> f64 {
        let regrets = self.candidates.iter().map(|legal| self.candidates[0].mover_chance - legal.mover_chance);
        regrets.sum::<f64>() / self.candidates.len().max(1) as f64
    }

    /// Whether the move was doubtful or worse.
    pub fn is_mistake(&self) -> bool {
        self.grade() >= Some(Grade::Doubtful)
    }

    /// The best move, unless it was played.
    pub(super) fn missed(&self) -> Option<Move> {
        self.best().filter(|&best| Some(best) != self.played)
    }
}
