//! Moves, and the events that they cause.

use libc::c_char;
use schnapsen_core::{Attempt, Card, Event, Marriage, Move, MoveKind, Seat, Suit};

use super::{NONE, facts::card_of, nth, seat_number, state::UrSchnapsenResult};
use crate::{
    boundary::{Checked, choice, guard, put_text},
    error::UrStatus,
};

/// Ends the deal by claiming 66, truly or not. This and the next six are both moves and events.
pub const UR_SCHNAPSEN_CLAIM: u8 = 0;
/// Gives the lowest trump for the turn-up.
pub const UR_SCHNAPSEN_EXCHANGE: u8 = 1;
/// Closes the talon.
pub const UR_SCHNAPSEN_CLOSE: u8 = 2;
/// Has both seats draw, in Sixty-Six.
pub const UR_SCHNAPSEN_DRAW: u8 = 3;
/// Declares the king and queen of `suit`.
pub const UR_SCHNAPSEN_MARRIAGE: u8 = 4;
/// Plays `card` as the first of a trick.
pub const UR_SCHNAPSEN_LEAD: u8 = 5;
/// Plays `card` as the second of a trick.
pub const UR_SCHNAPSEN_FOLLOW: u8 = 6;
/// An event: `seat` took the trick.
pub const UR_SCHNAPSEN_TRICK: u8 = 7;
/// An event: the deal ended with `result`.
pub const UR_SCHNAPSEN_DEAL_END: u8 = 8;
/// An event: `seat` won the match, in `number` deals.
pub const UR_SCHNAPSEN_GAME_END: u8 = 9;
/// An event: `seat` dealt deal `number` and turned up `card`, so that `suit` is trump.
pub const UR_SCHNAPSEN_DEAL: u8 = 10;

/// A move. A call that takes one reads only the fields that its kind needs, and never `value`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSchnapsenMove {
    /// Who moves.
    pub seat: i8,
    /// From UR_SCHNAPSEN_CLAIM to UR_SCHNAPSEN_FOLLOW.
    pub kind: u8,
    /// The card of a lead or follow.
    pub card: u8,
    /// The suit of a marriage.
    pub suit: i8,
    /// What a marriage is worth: 20, or 40 in trumps.
    pub value: u8,
}

/// Something that both seats may know. No event names a drawn card.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSchnapsenEvent {
    /// The number of a new deal, or of the last; 0 for other kinds.
    pub number: u64,
    /// From UR_SCHNAPSEN_CLAIM to UR_SCHNAPSEN_DEAL.
    pub kind: u8,
    /// Who moved, won or dealt.
    pub seat: i8,
    /// The card that was played or turned up.
    pub card: u8,
    /// The suit of a marriage, or the new trump.
    pub suit: i8,
    /// What a marriage is worth.
    pub value: u8,
    /// How the deal ended.
    pub result: UrSchnapsenResult,
}

impl UrSchnapsenMove {
    pub(super) fn new(seat: Seat, mv: Move, trump: Suit) -> Self {
        Self {
            seat: seat as i8,
            kind: mv.kind() as u8,
            card: mv.card().map_or(0, Card::id),
            suit: mv.suit().map_or(NONE, |suit| suit as i8),
            value: mv.suit().map_or(0, |suit| Marriage::new(suit, trump).value),
        }
    }

    pub(super) fn attempt(self) -> Attempt {
        Attempt {
            seat: nth(&Seat::ALL, self.seat),
            kind: nth(&MoveKind::ALL, self.kind),
            card: Card::from_id(self.card.into()),
            suit: nth(&Suit::ALL, self.suit),
        }
    }

    fn checked(self) -> Checked<Move> {
        Ok(match choice(&MoveKind::ALL, self.kind, "a move's kind")? {
            MoveKind::Claim => Move::Claim,
            MoveKind::Exchange => Move::Exchange,
            MoveKind::Close => Move::Close,
            MoveKind::Draw => Move::Draw,
            MoveKind::Marriage => Move::Marriage(choice(&Suit::ALL, self.suit, "a suit")?),
            MoveKind::Lead => Move::Lead(card_of(self.card)?),
            MoveKind::Follow => Move::Follow(card_of(self.card)?),
        })
    }
}

impl From<&Event> for UrSchnapsenEvent {
    fn from(event: &Event) -> Self {
        let blank = Self { suit: NONE, result: None.into(), ..Self::default() };
        let by = |kind, seat: Seat| Self { kind, seat: seat as i8, ..blank };
        match *event {
            Event::Claim { seat } => by(UR_SCHNAPSEN_CLAIM, seat),
            Event::Exchange { seat } => by(UR_SCHNAPSEN_EXCHANGE, seat),
            Event::Close { seat } => by(UR_SCHNAPSEN_CLOSE, seat),
            Event::Draw { seat } => by(UR_SCHNAPSEN_DRAW, seat),
            Event::Marriage { seat, suit, value } => {
                Self { suit: suit as i8, value, ..by(UR_SCHNAPSEN_MARRIAGE, seat) }
            }
            Event::Lead { seat, card } => Self { card: card.id(), ..by(UR_SCHNAPSEN_LEAD, seat) },
            Event::Follow { seat, card } => Self { card: card.id(), ..by(UR_SCHNAPSEN_FOLLOW, seat) },
            Event::Trick { winner } => by(UR_SCHNAPSEN_TRICK, winner),
            Event::DealEnd(result) => Self {
                kind: UR_SCHNAPSEN_DEAL_END,
                seat: seat_number(result.winner),
                result: Some(result).into(),
                ..blank
            },
            Event::GameEnd(result) => Self { number: result.deals, ..by(UR_SCHNAPSEN_GAME_END, result.winner) },
            Event::Deal { number, dealer, trump, turn_up } => {
                Self { number, card: turn_up.id(), suit: trump as i8, ..by(UR_SCHNAPSEN_DEAL, dealer) }
            }
        }
    }
}

/// A move as text, such as `lead AS`, `marriage H` or `close`.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_move_format(
    mv: UrSchnapsenMove,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(&mv.checked()?.to_string(), buffer, capacity, length) })
}
