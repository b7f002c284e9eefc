//! One position or roll of a list.

use std::cell::Cell;

use ur_core::{Board, Position, Result, Roll, Rules};

use crate::output;

/// A position, with its roll if it has one.
pub type Given = (Position, Option<Roll>);

pub const POSITION_FIELDS: usize = 6;

pub struct Parser {
    rules: Rules,
    /// Whether it takes what Game::RoyalUr's bot does: pieces that are off their route, and any roll.
    is_classic: bool,
    has_noted_roll: Cell<bool>,
}

impl Parser {
    pub fn new(rules: Rules) -> Self {
        Self { rules, is_classic: false, has_noted_roll: false.into() }
    }

    /// For the classic levels.
    pub fn classic(rules: Rules) -> Self {
        Self { is_classic: true, ..Self::new(rules) }
    }

    pub fn position(&self, text: &str) -> Result<Position> {
        if self.is_classic {
            Position::from_board_with_strays(&Board::parse(text)?, self.rules)
        } else {
            Position::parse(text, self.rules)
        }
    }

    /// Spreadsheets and pandas also write a roll as `2.0`, `2,00` or `2E+00`.
    pub fn roll(&self, text: &str) -> Result<Roll> {
        let number = text.replace(',', ".").parse::<f64>();
        let roll = Roll::ALL.into_iter().find(|roll| number == Ok(roll.steps().into()));
        let roll = roll.map_or_else(|| text.parse(), Ok)?;
        match self.rules.check_roll(roll) {
            Err(error) if self.is_classic => {
                if !self.has_noted_roll.replace(true) {
                    output::note(format_args!("A level answers for any roll, but {error}."));
                }
                Ok(roll)
            }
            checked => checked,
        }
    }
}

/// Whether a line is meant as a position, however badly, so that it must not pass for a title.
pub fn resembles_position(words: &[String]) -> bool {
    let digits = words.iter().filter(|word| word.len() == 1 && word.as_bytes()[0].is_ascii_digit()).count();
    let is_rows = |word: &String| {
        let has_only_squares = word.chars().all(|letter| matches!(letter, '0'..='9' | 'l' | 'd' | 'x' | '/'));
        word.contains('/') && (word.contains("xx") || has_only_squares && word.contains('x'))
    };
    digits >= 4 || words.iter().any(is_rows)
}
