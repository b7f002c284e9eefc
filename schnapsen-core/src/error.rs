//! What can go wrong.

/// Why the rules refuse to build a match or to make a move. The state is left untouched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{}", self.message())]
#[non_exhaustive]
#[allow(missing_docs)] // `message` explains each.
pub enum Refusal {
    BadVariant,
    NoSeed,
    BadDeal,
    GameOver,
    DealOver,
    NotYourTurn,
    NotLegal,
    NotHeld,
    MustLead,
    MustFollow,
    NoMarriage,
    NoExchange,
    CannotClose,
    CannotClaim,
}

impl Refusal {
    /// Every refusal, in the order they are checked.
    pub const ALL: [Self; 14] = [
        Self::BadVariant,
        Self::NoSeed,
        Self::BadDeal,
        Self::GameOver,
        Self::DealOver,
        Self::NotYourTurn,
        Self::NotLegal,
        Self::NotHeld,
        Self::MustLead,
        Self::MustFollow,
        Self::NoMarriage,
        Self::NoExchange,
        Self::CannotClose,
        Self::CannotClaim,
    ];

    /// The stable name, such as `must_follow`.
    pub const fn code(self) -> &'static str {
        self.texts().0
    }

    /// The reason in words.
    pub const fn message(self) -> &'static str {
        self.texts().1
    }

    /// The refusal with this code.
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|refusal| refusal.code() == code)
    }

    const fn texts(self) -> (&'static str, &'static str) {
        match self {
            Self::BadVariant => ("bad_variant", "the variant must be schnapsen or sixtysix"),
            Self::NoSeed => ("no_seed", "the seed must be exactly 32 bytes"),
            Self::BadDeal => ("bad_deal", "the dealer must be p1 or p2, and a deal's number 1 or more"),
            Self::GameOver => ("game_over", "the match is over"),
            Self::DealOver => ("deal_over", "the deal is over"),
            Self::NotYourTurn => ("not_your_turn", "it is not that seat's turn"),
            Self::NotLegal => ("not_legal", "that kind of move cannot be made now"),
            Self::NotHeld => ("not_held", "that card is not in the hand"),
            Self::MustLead => ("must_lead", "the king or queen of the marriage must be led"),
            Self::MustFollow => ("must_follow", "follow suit, higher if possible, or else play a trump"),
            Self::NoMarriage => ("no_marriage", "no marriage can be declared in that suit now"),
            Self::NoExchange => ("no_exchange", "the turn-up cannot be exchanged now"),
            Self::CannotClose => ("cannot_close", "the talon is already closed or used up"),
            Self::CannotClaim => ("cannot_claim", "a claim needs a finished trick or a marriage"),
        }
    }
}

/// Any failure of this crate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rules said no.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// Text or a number is not what it should be.
    #[error("bad {what} {text:?}: {hint}")]
    Unreadable {
        /// What was expected, such as `card` or `player`.
        what: &'static str,
        /// The start of what was given.
        text: String,
        /// How to put it right.
        hint: &'static str,
    },
    /// A saved match cannot be restored.
    #[error("line {line}: {cause}")]
    Record {
        /// The line at fault, from 1.
        line: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// The system would not start a thread.
    #[error("cannot start a thread: {0}")]
    Thread(String),
    /// The progress callback asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn unreadable(what: &'static str, text: &str, hint: &'static str) -> Self {
        Self::Unreadable { what, text: text.chars().take(80).collect(), hint }
    }
}
