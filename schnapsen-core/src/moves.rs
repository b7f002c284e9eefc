//! Moves, checked and unchecked, and their text forms.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;

use crate::{Card, Error, Seat, Suit};

/// Legal moves, in order. At most: claim, exchange, close, three marriages and six leads.
pub type Moves = ArrayVec<Move, 12>;

/// A move. As text: `lead AS`, `follow TH`, `marriage H`, `claim`, `exchange`, `close`, `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Ends the deal by claiming 66, truly or not.
    Claim,
    /// Gives the lowest trump for the turn-up.
    Exchange,
    /// Closes the talon.
    Close,
    /// Has both seats draw (Sixty-Six only).
    Draw,
    /// Declares the king and queen of a suit.
    Marriage(Suit),
    /// Plays the first card of a trick.
    Lead(Card),
    /// Plays the second card of a trick.
    Follow(Card),
}

/// A [`Move`] without its card or suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum MoveKind {
    Claim,
    Exchange,
    Close,
    Draw,
    Marriage,
    Lead,
    Follow,
}

impl MoveKind {
    /// Every kind.
    pub const ALL: [Self; 7] =
        [Self::Claim, Self::Exchange, Self::Close, Self::Draw, Self::Marriage, Self::Lead, Self::Follow];

    /// The kind in lower case.
    pub const fn name(self) -> &'static str {
        ["claim", "exchange", "close", "draw", "marriage", "lead", "follow"][self as usize]
    }

    /// The kind with exactly this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

impl Move {
    /// What sort of move it is.
    pub const fn kind(self) -> MoveKind {
        match self {
            Self::Claim => MoveKind::Claim,
            Self::Exchange => MoveKind::Exchange,
            Self::Close => MoveKind::Close,
            Self::Draw => MoveKind::Draw,
            Self::Marriage(_) => MoveKind::Marriage,
            Self::Lead(_) => MoveKind::Lead,
            Self::Follow(_) => MoveKind::Follow,
        }
    }

    /// The card of a lead or follow.
    pub const fn card(self) -> Option<Card> {
        match self {
            Self::Lead(card) | Self::Follow(card) => Some(card),
            _ => None,
        }
    }

    /// The suit of a marriage.
    pub const fn suit(self) -> Option<Suit> {
        match self {
            Self::Marriage(suit) => Some(suit),
            _ => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.kind().name();
        match self {
            Self::Lead(card) | Self::Follow(card) => write!(f, "{kind} {card}"),
            Self::Marriage(suit) => write!(f, "{kind} {suit}"),
            _ => f.write_str(kind),
        }
    }
}

/// Reads the text form, in any case and with any spacing.
impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        const HINT: &str = "use lead CARD, follow CARD, marriage SUIT, claim, exchange, close or draw";
        let mut words = text.split_whitespace();
        let kind = words.next().and_then(|word| MoveKind::from_name(&word.to_ascii_lowercase()));
        match (kind, words.next(), words.next()) {
            (Some(MoveKind::Claim), None, _) => Ok(Self::Claim),
            (Some(MoveKind::Exchange), None, _) => Ok(Self::Exchange),
            (Some(MoveKind::Close), None, _) => Ok(Self::Close),
            (Some(MoveKind::Draw), None, _) => Ok(Self::Draw),
            (Some(MoveKind::Marriage), Some(suit), None) => suit.parse().map(Self::Marriage),
            (Some(MoveKind::Lead), Some(card), None) => card.parse().map(Self::Lead),
            (Some(MoveKind::Follow), Some(card), None) => card.parse().map(Self::Follow),
            _ => Err(Error::unreadable("move", text, HINT)),
        }
    }
}

/// A move as a loosely typed caller gave it, with `None` for each part that is missing or
/// malformed. The engine then picks the refusal, so that bindings need not know their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    /// Who moves.
    pub seat: Option<Seat>,
    /// What sort of move it is.
    pub kind: Option<MoveKind>,
    /// Read only for a lead or follow.
    pub card: Option<Card>,
    /// Read only for a marriage.
    pub suit: Option<Suit>,
}

impl Attempt {
    /// A well-formed attempt.
    pub const fn new(seat: Seat, mv: Move) -> Self {
        Self { seat: Some(seat), kind: Some(mv.kind()), card: mv.card(), suit: mv.suit() }
    }
}
