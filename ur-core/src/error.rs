//! The one error type: a kind to match on, a sentence to show, and typed details.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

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
            Self::BadRecord => ("bad_record", "the record does not agree with the game it describes"),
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
    /// The caller's own evaluator or policy failed.
    Evaluator,
}

impl ErrorKind {
    /// The name that programs match on in every language, such as `bad_position` or a refusal's.
    pub const fn code(self) -> &'static str {
        match self {
            Self::Refused(refusal) => refusal.code(),
            Self::BadArgument => "bad_argument",
            Self::BadPosition => "bad_position",
            Self::BadRules => "bad_rules",
            Self::BadPlayer => "bad_player",
            Self::BadFile => "bad_file",
            Self::Unsupported => "unsupported",
            Self::Io => "io",
            Self::TooLarge => "too_large",
            Self::OutOfMemory => "out_of_memory",
            Self::Cancelled => "cancelled",
            Self::Evaluator => "evaluator_failed",
        }
    }
}

/// A particular of a failure, for a program to act on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// Which of a kind's causes it is, as a fixed word.
    Why(&'static str),
    /// The number of a malformed position's [fault](crate::PositionFault).
    Code(u8),
    /// The line of a text, from 1.
    Line(usize),
    /// The ply of a game, from 0.
    Ply(u64),
    /// The place in a JSON game's `states`, from 0.
    State(usize),
    /// The item of a batch, from 0.
    Index(usize),
    /// The steps of the roll.
    Roll(u8),
    /// The memory that was needed.
    Bytes(u64),
    /// The file or folder.
    Path(PathBuf),
    /// Anything else by its name, such as `column`, `field` or `rules`.
    Text(&'static str, String),
}

impl Detail {
    /// The name by which C, Perl and Python know it, such as `line`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Why(_) => "why",
            Self::Code(_) => "code",
            Self::Line(_) => "line",
            Self::Ply(_) => "ply",
            Self::State(_) => "state",
            Self::Index(_) => "index",
            Self::Roll(_) => "roll",
            Self::Bytes(_) => "bytes",
            Self::Path(_) => "path",
            Self::Text(name, _) => name,
        }
    }

    /// Its value, if that is a number.
    pub fn number(&self) -> Option<u64> {
        match *self {
            Self::Code(number) | Self::Roll(number) => Some(number.into()),
            Self::Line(number) | Self::State(number) | Self::Index(number) => Some(number as u64),
            Self::Ply(number) | Self::Bytes(number) => Some(number),
            Self::Why(_) | Self::Path(_) | Self::Text(..) => None,
        }
    }
}

/// The value alone.
impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(number) | Self::Roll(number) => number.fmt(f),
            Self::Line(number) | Self::State(number) | Self::Index(number) => number.fmt(f),
            Self::Ply(number) | Self::Bytes(number) => number.fmt(f),
            Self::Why(word) => word.fmt(f),
            Self::Path(path) => path.display().fmt(f),
            Self::Text(_, text) => text.fmt(f),
        }
    }
}

/// A failure. It displays as one line: any places, the [reason](Self::reason), then any [advice](Self::advice).
#[derive(Debug)]
pub struct Error(Box<Parts>);

#[derive(Debug)]
struct Parts {
    kind: ErrorKind,
    /// From the innermost outwards.
    places: Vec<String>,
    reason: String,
    advice: Option<String>,
    /// Each with its text, which [`Error::details`] lends.
    details: Vec<(Detail, String)>,
    cause: Option<Cause>,
}

impl Error {
    /// An error without details.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let (places, details) = (Vec::new(), Vec::new());
        Self(Box::new(Parts { kind, places, reason: message.into(), advice: None, details, cause: None }))
    }

    pub(crate) fn bad_argument(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadArgument, message)
    }

    /// The failure to `action` ("read", "write") the file at `path`.
    pub fn io(action: &str, path: &Path, cause: io::Error) -> Self {
        let kind = if cause.kind() == io::ErrorKind::OutOfMemory { ErrorKind::OutOfMemory } else { ErrorKind::Io };
        Self::new(kind, format!("cannot {action} {}: {cause}", path.display()))
            .with(Detail::Path(path.into()))
            .with_cause(cause)
    }

    /// Adds a detail.
    #[must_use]
    pub fn with(mut self, detail: Detail) -> Self {
        let text = detail.to_string();
        self.0.details.push((detail, text));
        self
    }

    /// Adds a [`Detail::Text`].
    #[must_use]
    pub fn with_detail(self, name: &'static str, value: impl fmt::Display) -> Self {
        self.with(Detail::Text(name, value.to_string()))
    }

    /// Says what the user can do about it, in place of any earlier advice.
    #[must_use]
    pub fn with_advice(mut self, advice: impl Into<String>) -> Self {
        self.0.advice = Some(advice.into());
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
        self.0.places.push(place.to_string());
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message without its places and advice, for a caller that names the place in its own way.
    pub fn reason(&self) -> &str {
        &self.0.reason
    }

    /// What the user can do about it, if the error knows.
    pub fn advice(&self) -> Option<&str> {
        self.0.advice.as_deref()
    }

    /// The details, to match on.
    pub fn typed_details(&self) -> impl ExactSizeIterator<Item = &Detail> {
        self.0.details.iter().map(|(detail, _)| detail)
    }

    /// The details as names and texts, such as `from`, `to` and `roll` for an illegal move.
    pub fn details(&self) -> impl ExactSizeIterator<Item = (&'static str, &str)> {
        self.0.details.iter().map(|(detail, text)| (detail.name(), text.as_str()))
    }

    /// One detail's text by name.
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
        self.0.places.iter().rev().try_for_each(|place| write!(f, "{place}: "))?;
        f.write_str(self.reason())?;
        self.advice().map_or(Ok(()), |advice| write!(f, "; {advice}"))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_deref().map(|cause| cause as _)
    }
}

/// The one of `all` that has this code, however its words are joined.
pub(crate) fn by_code<T: Copy>(text: &str, what: &str, all: &[T], code: fn(T) -> &'static str) -> Result<T> {
    let wanted = text.trim().to_ascii_lowercase().replace(['-', ' '], "_");
    all.iter().copied().find(|&item| code(item) == wanted).ok_or_else(|| {
        let codes: Vec<_> = all.iter().copied().map(code).collect();
        Error::bad_argument(format!("{} is not a {what}; they are {}", quoted(text), codes.join(", ")))
    })
}

/// A user's text for a message: quoted, on one line, and cut if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let start: String = text.chars().take(SHOWN).flat_map(char::escape_debug).collect();
    let more = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("'{start}{more}'")
}

/// Fails if `what` is longer than `limit` bytes, a whole number of KB.
pub(crate) fn require_at_most(length: usize, limit: usize, what: &str) -> Result<()> {
    if length <= limit {
        return Ok(());
    }
    let size = if limit >= 1 << 20 { format!("{} MB", limit >> 20) } else { format!("{} KB", limit >> 10) };
    Err(Error::new(ErrorKind::TooLarge, format!("{what} may be at most {size}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_message_is_made_of_parts_that_can_be_asked_for() {
        let error = Error::bad_argument("no").at("line 3").with(Detail::Line(3)).at("a.ur").with_advice("say yes");
        assert_eq!(error.to_string(), "a.ur: line 3: no; say yes");
        assert_eq!((error.reason(), error.advice(), error.detail("line")), ("no", Some("say yes"), Some("3")));
        assert!(error.typed_details().eq([&Detail::Line(3)]));
    }
}
