//! What a person can type, and the help that lists it.

use std::path::PathBuf;

use ur_core::{Cast, Rules, coach::primer, draw::TextStyle};

use super::consent::answer_in;
use crate::{failure::Result, paths::typed_path};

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
    /// Two of the answers to the tutor. The third is `Why`.
    Rethink,
    GoOn,
    Why,
    /// The grade at which to stop, `off`, or nothing to switch it.
    Tutor(String),
    /// The number of the turn to play on from.
    Turn(String),
    Page,
    Chances,
    Review,
    Moves,
    Route,
    Help,
    Quit,
}

/// What the person has just been asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Whether to start a solve.
    Solve,
    /// What to do about a mistake.
    Mistake,
}

impl Request {
    /// After a question, a letter is its answer: `n` is then no and not a new game, and `r` rethinks.
    pub fn parse(line: &str, question: Option<Question>) -> Self {
        match (Self::command(line), question) {
            (Self::Quit, _) => Self::Quit,
            (command, None) => command,
            (command, Some(Question::Solve)) => answer_in(line).map_or(command, Self::Answer),
            (command, Some(Question::Mistake)) => match line.trim().to_lowercase().as_str() {
                "" | "r" | "rethink" | "u" | "undo" => Self::Rethink,
                "g" | "go" | "go on" => Self::GoOn,
                _ => command,
            },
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
            ("page" | "p", "") => Self::Page,
            ("why" | "w", "") | ("show", "why") => Self::Why,
            ("tutor", grade) => Self::Tutor(grade.to_owned()),
            ("turn", number) => Self::Turn(number.to_owned()),
            ("moves" | "m", "") => Self::Moves,
            ("route", "") => Self::Route,
            ("help" | "rules" | "?", "") => Self::Help,
            ("quit" | "q" | "exit", "") => Self::Quit,
            _ => Self::MoveOrRoll(line.to_owned()),
        }
    }

    /// Whether it may start a solve, which writes to the standard error.
    pub fn may_solve(&self) -> bool {
        matches!(
            self,
            Self::Chances
                | Self::Review
                | Self::Page
                | Self::Why
                | Self::Tutor(_)
                | Self::Opponent(_)
                | Self::Answer(true)
        )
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

const COMMANDS: &str = "  2, a2-d2      play a move, by its number or its two places
  hint, h       rank your moves, and say why
  why, w        say how good your last move was
  tutor         be stopped at mistakes, or no longer; also: tutor doubtful
  undo, u       take back your last move, or a roll that you typed
  route         number the squares in the order that you travel them
  chances, c    show or hide the chance of winning
  review, r     tell luck from skill in the game so far
  page, p       write that review as a web page
  moves, m      list the turns so far
  turn N        play on from that turn, as another game
  save FILE     write the game; ur play --resume FILE continues it
  player NAME   change your opponent, as in: player skill:3
  resign, new   give up, or start another game
  quit, q       leave
";

pub fn help(rules: Rules, style: TextStyle) -> String {
    format!("{}\n{COMMANDS}", primer(rules, style))
}
