//! What a player answers.

use std::fmt;

use crate::{Move, Moves, classic::Effort};

/// What a move is worth to the mover, on its player's scale. It displays as the shortest exact decimal.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[non_exhaustive]
pub enum Value {
    /// A classic level's value, in sixteenths of a step.
    Score(i64),
    /// Expectimax's gain in steps, or a value on the scale of the caller's own evaluator.
    Utility(f32),
    /// The chance of winning, from 0 to 1.
    WinChance(f32),
}

impl Value {
    /// The number alone.
    pub fn number(self) -> f64 {
        match self {
            Self::Score(score) => score as f64,
            Self::Utility(number) | Self::WinChance(number) => number.into(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score(score) => score.fmt(f),
            Self::Utility(number) | Self::WinChance(number) => number.fmt(f),
        }
    }
}

/// A move with its value, if its player gives values.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub candidate: Move,
    /// What it is worth to the mover.
    pub value: Option<Value>,
}

/// A player's view of every legal move.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first. The first is the one that the player would play.
    pub moves: Vec<RankedMove>,
    /// How much a classic level searched; `None` for other players.
    pub effort: Option<Effort>,
}

impl Analysis {
    /// Ranks `moves` by falling value (one for each, in their order), and equals by falling `preference`.
    pub(crate) fn ranking<P: Ord>(
        moves: Moves,
        values: impl IntoIterator<Item = Option<Value>>,
        preference: impl Fn(Move) -> P,
    ) -> Self {
        let mut moves: Vec<_> = moves.zip(values).map(|(candidate, value)| RankedMove { candidate, value }).collect();
        moves.sort_by(|a, b| {
            let by_value = b.value.partial_cmp(&a.value).unwrap_or(std::cmp::Ordering::Equal);
            by_value.then_with(|| preference(b.candidate).cmp(&preference(a.candidate)))
        });
        Self { moves, effort: None }
    }

    /// The move that the player would play; `None` if the turn is lost.
    pub fn best(&self) -> Option<Move> {
        self.moves.first().map(|ranked| ranked.candidate)
    }
}
