//! The errors of a saved game.

use crate::{Detail, Error, ErrorKind, Refusal, Seed};

/// The `bad_record` refusal with the detail `why`.
pub(super) fn bad_record(why: &'static str, message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Refused(Refusal::BadRecord), message).with(Detail::Why(why))
}

pub(super) const ONE_GAME_A_FILE: &str = "keep each game in a file of its own";

/// Whether a saved game of either format could begin so.
pub(super) fn begins_a_game(line: &str) -> bool {
    let line = line.trim_start_matches('\u{feff}');
    line.starts_with("[rules ")
        || line.strip_prefix('{').is_some_and(|rest| rest.trim().is_empty() || rest.contains('"'))
}

/// The `bad_record` refusal of a text that holds more than one game, as yet without details.
pub(super) fn second_game(line: usize) -> Error {
    Error::new(ErrorKind::Refused(Refusal::BadRecord), format!("a second game begins on line {line}"))
        .with_advice(ONE_GAME_A_FILE)
}

/// What is wrong with a line of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fault is")]
pub enum RecordFault {
    #[error("the record is empty")]
    Empty,
    #[error("the record does not end in a newline")]
    NoNewline,
    #[error("a record begins with its rules, such as [rules finkel]")]
    Rules,
    #[error("[first light] or [first dark] must follow the rules")]
    First,
    #[error("the position is not one of these rules with the first side to move")]
    Position,
    #[error("an opening is an even number of throws, and follows a seed")]
    Opening,
    #[error("this is not a turn, such as 1. l 3: hand-b1")]
    Turn,
    #[error("the turn's number is out of sequence")]
    Number,
    #[error("it is the other side's turn")]
    Side,
    #[error("the faces disagree with the dice, the roll or the seed")]
    Faces,
    #[error("the roll disagrees with the seed")]
    Roll,
    #[error("the move is not two places, such as hand-b1, or - for a lost turn")]
    Move,
    #[error("a result is light or dark with home or resign, or draw ply_cap")]
    Result,
    #[error("nothing may follow the result")]
    AfterResult,
    #[error("a seed may be at most {} KB", Seed::LIMIT >> 10)]
    LongSeed,
}

impl RecordFault {
    /// The name that programs match on, such as `no_newline`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::NoNewline => "no_newline",
            Self::Rules => "rules",
            Self::First => "first",
            Self::Position => "position",
            Self::Opening => "opening",
            Self::Turn => "turn",
            Self::Number => "number",
            Self::Side => "side",
            Self::Faces => "faces",
            Self::Roll => "roll",
            Self::Move => "move",
            Self::Result => "result",
            Self::AfterResult => "after_result",
            Self::LongSeed => "long_seed",
        }
    }

    /// The `bad_record` refusal with the details `line` (0 for the text as a whole) and `why`.
    pub(super) fn on_line(self, line: usize) -> Error {
        self.on_line_because(line, self.to_string())
    }

    /// The same, with a closer reason than the fault's own.
    pub(super) fn on_line_because(self, line: usize, reason: String) -> Error {
        let error = Error::new(ErrorKind::Refused(Refusal::BadRecord), reason);
        self.detailing(if line == 0 { error } else { error.at(format_args!("line {line}")) }, line)
    }

    /// Gives an error this fault's details.
    pub(super) fn detailing(self, error: Error, line: usize) -> Error {
        error.with(Detail::Line(line)).with(Detail::Why(self.code())).with_cause(self)
    }
}
