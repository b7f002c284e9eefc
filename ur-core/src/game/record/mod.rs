//! Our own form of a saved game: a header, and a line for each turn.

mod diagnosis;
mod lenient;
mod parse;
mod replay;

use std::fmt;

pub(super) use lenient::{is_blank, read_leniently, without_comments};

use crate::{Cast, Game, MoveName, Outcome, Position, Rules, Seed, Side};

/// One line of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecordedTurn {
    /// Who rolled.
    pub side: Side,
    /// What was rolled.
    pub cast: Cast,
    /// The move, or `None` for a lost turn.
    pub played: Option<MoveName>,
}

/// A game as it is written down, not yet checked by [replaying](Record::replay) it.
///
/// Reading its text strictly, with `parse`, and writing it again gives the same bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The rules.
    pub rules: Rules,
    /// Whether the rules are written as fields even if they have a name.
    pub rules_spelled_out: bool,
    /// Who moved first.
    pub first: Side,
    /// Where the game began, if not at the start. `first` overrides its side.
    pub position: Option<Position>,
    /// The seed of the dice.
    pub seed: Option<Seed>,
    /// The throws spent on deciding who starts; 0 if that was given.
    pub opening: u32,
    /// The plies.
    pub turns: Vec<RecordedTurn>,
    /// How it ended.
    pub result: Option<Outcome>,
}

impl Record {
    /// The most bytes that a saved game may have.
    pub const LIMIT: usize = 16 << 20;

    /// The record of a game without a seed, before its first turn.
    pub fn new(rules: Rules, first: Side) -> Self {
        let rules_spelled_out = rules.name().is_none();
        Self {
            rules,
            rules_spelled_out,
            first,
            position: None,
            seed: None,
            opening: 0,
            turns: Vec::new(),
            result: None,
        }
    }

    pub(super) fn of(game: &Game) -> Self {
        let start = game.start();
        let is_usual_start = start == Position::start(game.rules()).with_side(start.side());
        let turns = game.turns().iter().map(|turn| RecordedTurn {
            side: turn.position.side(),
            cast: turn.cast,
            played: turn.played.map(Into::into),
        });
        Self {
            position: (!is_usual_start).then_some(start),
            seed: game.seed().cloned(),
            opening: game.opening().len() as u32,
            turns: turns.collect(),
            result: game.outcome(),
            ..Self::new(game.rules(), start.side())
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = if self.rules_spelled_out { self.rules.describe() } else { self.rules.to_string() };
        writeln!(f, "[rules {rules}]\n[first {}]", self.first)?;
        if let Some(position) = self.position {
            writeln!(f, "[position {position}]")?;
        }
        if let Some(seed) = &self.seed {
            writeln!(f, "[seed {}]", seed.to_hex())?;
        }
        if self.opening > 0 {
            writeln!(f, "[opening {}]", self.opening)?;
        }
        for (number, turn) in (1..).zip(&self.turns) {
            write!(f, "{number}. {} {}", turn.side.letter(), turn.cast.roll)?;
            if let Some(throw) = turn.cast.throw {
                write!(f, " {throw}")?;
            }
            match turn.played {
                Some(name) => writeln!(f, ": {name}")?,
                None => writeln!(f, ": -")?,
            }
        }
        if let Some(result) = self.result {
            writeln!(f, "[result {} {}]", result.winner.map_or("draw", Side::name), result.how.name())?;
        }
        Ok(())
    }
}
