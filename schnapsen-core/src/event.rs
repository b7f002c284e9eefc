//! What a move made happen.

use std::fmt;

use arrayvec::ArrayVec;

use crate::{Card, DealResult, GameResult, Seat, Suit};

/// The events of one move. At most: follow, trick, final claim, deal's end and what comes next.
pub type Events = ArrayVec<Event, 5>;

/// Something that both seats may know; no event names a drawn card. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)] // The fields explain themselves.
pub enum Event {
    /// The first card of a trick.
    Lead { seat: Seat, card: Card },
    /// The second card of a trick.
    Follow { seat: Seat, card: Card },
    /// A trick was taken.
    Trick { winner: Seat },
    /// Both seats drew, at this seat's wish.
    Draw { seat: Seat },
    /// The turn-up was exchanged.
    Exchange { seat: Seat },
    /// The talon was closed.
    Close { seat: Seat },
    /// A marriage was declared.
    Marriage { seat: Seat, suit: Suit, value: u8 },
    /// 66 was claimed.
    Claim { seat: Seat },
    /// The deal ended.
    DealEnd(DealResult),
    /// The match ended.
    GameEnd(GameResult),
    /// The next deal was dealt. The first has no event.
    Deal { number: u64, dealer: Seat, trump: Suit, turn_up: Card },
}

impl Event {
    /// The stable name, such as `deal_end`.
    pub const fn kind(&self) -> &'static str {
        match self {
            Self::Lead { .. } => "lead",
            Self::Follow { .. } => "follow",
            Self::Trick { .. } => "trick",
            Self::Draw { .. } => "draw",
            Self::Exchange { .. } => "exchange",
            Self::Close { .. } => "close",
            Self::Marriage { .. } => "marriage",
            Self::Claim { .. } => "claim",
            Self::DealEnd(_) => "deal_end",
            Self::GameEnd(_) => "game_end",
            Self::Deal { .. } => "deal",
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lead { seat, card } => write!(f, "{seat} leads {card}"),
            Self::Follow { seat, card } => write!(f, "{seat} follows with {card}"),
            Self::Trick { winner } => write!(f, "{winner} takes the trick"),
            Self::Draw { seat } => write!(f, "{seat} draws, then {}", seat.other()),
            Self::Exchange { seat } => write!(f, "{seat} exchanges the turn-up"),
            Self::Close { seat } => write!(f, "{seat} closes the talon"),
            Self::Marriage { seat, suit, value } => write!(f, "{seat} declares {value} in {}", suit.name()),
            Self::Claim { seat } => write!(f, "{seat} claims 66"),
            Self::DealEnd(result) => result.fmt(f),
            Self::GameEnd(result) => result.fmt(f),
            Self::Deal { number, dealer, turn_up, .. } => {
                write!(f, "deal {number}: {dealer} deals and turns up {turn_up}")
            }
        }
    }
}
