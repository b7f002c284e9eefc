//! The one error type: a kind to match on, a sentence to show, and named details.

use std::{fmt, io, path::Path};

/// The result of anything in this crate that can fail.
pub type Result<T> = std::result::Result<T, Error>;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why a game did not take a move or a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Refusal {
    /// The game is won, drawn or resigned.
    GameOver,
    /// The given rolls have run out.
    NoRoll,
    /// The text is not a move.
    BadMove,
    /// The hand or the origin is empty.
    NoPiece,
    /// An enemy stands on the origin.
    NotYourPiece,
    /// The roll does not reach the target exactly.
    WrongDistance,
    /// The mover's own piece stands on the target.
    OwnPiece,
    /// A protected enemy stands on the target.
    SafeRosette,
    /// The roll passes home.
    Overshoot,
    /// A record is malformed or contradicts the game.
    BadRecord,
}

impl Refusal {
    /// All ten, in the order in which they are checked.
    pub const ALL: [Self; 10] = [
        Self::GameOver,
        Self::NoRoll,
        Self::BadMove,
        Self::NoPiece,
        Self::NotYourPiece,
        Self::WrongDistance,
        Self::OwnPiece,
        Self::SafeRosette,
        Self::Overshoot,
        Self::BadRecord,
    ];

    /// The name that programs match on, such as `no_piece`.
    pub const fn code(self) -> &'static str {
        self.words().0
    }

    /// A lower-case sentence without a full stop.
    pub const fn message(self) -> &'static str {
        self.words().1
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::GameOver => ("game_over", "the game is already over"),
            Self::NoRoll => ("no_roll", "the given rolls have run out"),
            Self::BadMove => ("bad_move", "that is not a move"),
            Self::NoPiece => ("no_piece", "you have no piece there"),
            Self::NotYourPiece => ("not_your_piece", "that piece is your opponent's"),
            Self::WrongDistance => ("wrong_distance", "a piece moves exactly as far as the roll"),
            Self::OwnPiece => ("own_piece", "one of your own pieces is in the way"),
            Self::SafeRosette => ("safe_rosette", "a piece on a rosette cannot be captured"),
            Self::Overshoot => ("overshoot", "a piece needs the exact roll to go home"),
            Self::BadRecord => ("bad_record", "the record does not describe a game"),
        }
    }
}

/// What went wrong, for a program to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A game did not take a move or a record.
    Refused(Refusal),
    /// A value outside what the call accepts.
    BadArgument,
    /// A position that is malformed, or impossible under its rules.
    BadPosition,
    /// An unknown rule set, field or value.
    BadRules,
    /// An unknown player, or a bad option for one.
    BadPlayer,
    /// A file that is damaged, or of another kind.
    BadFile,
    /// A table, network or player that does not serve these rules or this request.
    Unsupported,
    /// The system refused to read or write.
    Io,
    /// Input beyond a documented limit.
    TooLarge,
    /// The job needs more memory than is free.
    OutOfMemory,
    /// The progress callback stopped the job.
    Cancelled,
    /// The caller's own evaluator failed.
    Evaluator,
}

/// A failure, with a one-line message that names the cause.
#[derive(Debug)]
pub struct Error(Box<Parts>);

#[derive(Debug)]
struct Parts {
    kind: ErrorKind,
    message: String,
    details: Vec<(&'static str, String)>,
    cause: Option<Cause>,
}

impl Error {
    /// An error without details.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Parts { kind, message: message.into(), details: Vec::new(), cause: None }))
    }

    pub(crate) fn bad_argument(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadArgument, message)
    }

    /// The failure to `action` ("read", "write") the file at `path`.
    pub fn io(action: &str, path: &Path, cause: io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {action} {}: {cause}", path.display()))
            .with_detail("path", path.display())
            .with_cause(cause)
    }

    /// Adds a named detail.
    #[must_use]
    pub fn with_detail(mut self, name: &'static str, value: impl fmt::Display) -> Self {
        self.0.details.push((name, value.to_string()));
        self
    }

    /// Keeps the underlying error as [`source`](std::error::Error::source).
    #[must_use]
    pub fn with_cause(mut self, cause: impl Into<Cause>) -> Self {
        self.0.cause = Some(cause.into());
        self
    }

    /// Puts the place of the failure, such as a file or a line, before the message.
    #[must_use]
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.message = format!("{place}: {}", self.0.message);
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The details as names and values, such as `from`, `to` and `roll` for an illegal move.
    pub fn details(&self) -> impl ExactSizeIterator<Item = (&'static str, &str)> {
        self.0.details.iter().map(|(name, value)| (*name, value.as_str()))
    }

    /// One detail by name.
    pub fn detail(&self, name: &str) -> Option<&str> {
        self.details().find(|detail| detail.0 == name).map(|detail| detail.1)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::new(ErrorKind::Refused(refusal), refusal.message())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_deref().map(|cause| cause as _)
    }
}

/// A user's text for a message: quoted, on one line, and cut if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let start: String = text.chars().take(SHOWN).flat_map(char::escape_debug).collect();
    let more = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("'{start}{more}'")
}
