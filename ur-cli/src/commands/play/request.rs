//! What a person can type, and the help that lists it.

use std::path::PathBuf;

use ur_core::{Cast, Game, MoveName, Rules};

use super::consent::answer_in;
use crate::{
    failure::{Failure, Result},
    paths::typed_path,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Nothing,
    /// A move, its number or a roll: whatever the game is waiting for.
    MoveOrRoll(String),
    Hint,
    Undo,
    Save(Option<PathBuf>),
    Resign,
    New,
    Opponent(String),
    /// Yes or no, to a solve that was proposed.
    Answer(bool),
    Chances,
    Review,
    Moves,
    Route,
    Help,
    Quit,
}

impl Request {
    /// After a question, `n` is no and not a new game.
    pub fn parse(line: &str, after_question: bool) -> Self {
        match Self::command(line) {
            Self::Quit => Self::Quit,
            command => answer_in(line).filter(|_| after_question).map_or(command, Self::Answer),
        }
    }

    fn command(line: &str) -> Self {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Self::Nothing,
            ("hint" | "h", "") => Self::Hint,
            ("undo" | "u", "") => Self::Undo,
            ("save" | "s", "") => Self::Save(None),
            ("save" | "s", name) => Self::Save(Some(typed_path(name))),
            ("resign", "") => Self::Resign,
            ("new" | "n", "") => Self::New,
            ("player" | "opponent", name) => Self::Opponent(name.to_owned()),
            ("chances" | "chance" | "c", "") => Self::Chances,
            ("review" | "r", "") => Self::Review,
            ("moves" | "m", "") => Self::Moves,
            ("route", "") => Self::Route,
            ("help" | "rules" | "?", "") => Self::Help,
            ("quit" | "q" | "exit", "") => Self::Quit,
            _ => Self::MoveOrRoll(line.to_owned()),
        }
    }

    /// Whether it may start a solve, which writes to the standard error.
    pub fn may_solve(&self) -> bool {
        matches!(self, Self::Chances | Self::Review | Self::Opponent(_) | Self::Answer(true))
    }
}

/// A roll that these rules' dice can give, or their faces.
pub fn typed_roll(text: &str, rules: Rules) -> Result<Cast> {
    if let Ok(throw) = text.parse() {
        return Ok(Cast::of(throw, rules));
    }
    let roll = text.parse()?;
    Ok(rules.check_roll(roll).map_err(|error| error.at(format_args!("you cannot roll {roll}")))?.into())
}

/// The move that a number or two places stand for, legal or not.
pub fn typed_move(text: &str, game: &Game) -> Result<MoveName> {
    if let Ok(number) = text.trim().parse() {
        return numbered_move(number, game);
    }
    match MoveName::from_loose_text(text) {
        Ok(name) => Ok(name),
        Err(fault) if text.contains('-') => Err(fault.refuse(text).into()),
        Err(_) => {
            let start: String = text.chars().take(30).collect();
            Err(Failure::new(format_args!("'{start}' is not a move or a command: try a number, a2-d2 or help")))
        }
    }
}

fn numbered_move(number: usize, game: &Game) -> Result<MoveName> {
    if let Some(chosen) = number.checked_sub(1).and_then(|index| game.legal_moves().nth(index)) {
        return Ok(chosen.name());
    }
    let choices = match game.legal_moves().len() {
        1 => "the only one is 1".to_owned(),
        count => format!("choose 1 to {count}"),
    };
    Err(Failure::new(format_args!("there is no move {number}: {choices}")))
}

const COMMANDS: &str = "  2, a2-d2      play a move, by its number or its two places
  hint, h       rank your moves
  undo, u       take back your last move, or a roll that you typed
  route         number the squares in the order that you travel them
  chances, c    show or hide the chance of winning
  review, r     tell luck from skill in the game so far
  moves, m      list the turns so far
  save FILE     write the game; ur play --resume FILE continues it
  player NAME   change your opponent, as in: player level:2
  resign, new   give up, or start another game
  quit, q       leave
";

pub fn help(rules: Rules) -> String {
    let no_marks = if rules.zero_rolls() == 0 { "none loses the turn" } else { "none counts as four" };
    let again = if rules.captures_grant_rolls() { ", and you roll again" } else { "" };
    let safe = if rules.safe_rosettes() { ", and is safe there" } else { "" };
    format!(
        "Race your pieces from your hand, along the route, to home. The first side with
all of them home wins.

  - The roll is the number of marked dice; {no_marks}.
  - Move one piece exactly that far, but not onto your own or beyond home.
  - Landing on an enemy piece sends it back to its hand{again}.
  - A piece that lands on a rosette earns another roll{safe}.

{COMMANDS}"
    )
}
