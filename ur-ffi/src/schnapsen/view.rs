//! What one seat knows.

use libc::c_char;
use schnapsen_core::{Card, Move, View};

use super::{failure, moves::UrSchnapsenMove, padded, state::UrSchnapsenState};
use crate::{
    boundary::{borrow, free, guard, items, out, put_items, put_text, text},
    error::UrStatus,
};

/// The most cards in a hand.
pub const UR_SCHNAPSEN_HAND_MAX: usize = 6;
/// The most legal moves.
pub const UR_SCHNAPSEN_MOVES_MAX: usize = 12;

/// The public state and one hand, at one moment. It has no room for the other hand, the talon or the seed.
pub struct UrSchnapsenView(pub(super) View);

/// A seat's cards and moves, and what it knows of the other hand.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSchnapsenHand {
    /// Whose they are.
    pub seat: i8,
    /// How many of `cards` there are.
    pub card_count: u8,
    /// In the order in which they arrived.
    pub cards: [u8; UR_SCHNAPSEN_HAND_MAX],
    /// How many of `moves` there are; 0 out of turn.
    pub move_count: u8,
    /// The legal moves: claim, exchange, close, draw, marriages, then cards.
    pub moves: [UrSchnapsenMove; UR_SCHNAPSEN_MOVES_MAX],
    /// The card that may be given for the turn-up now.
    pub exchange: u8,
    /// How many cards the other seat holds.
    pub other_count: u8,
    /// How many of `shown` there are.
    pub shown_count: u8,
    /// The cards that the other seat has shown and still holds.
    pub shown: [u8; UR_SCHNAPSEN_HAND_MAX],
}

impl UrSchnapsenView {
    pub(super) fn own(&self, mv: Move) -> UrSchnapsenMove {
        UrSchnapsenMove::new(self.0.seat(), mv, self.0.table().trump())
    }

    fn hand(&self) -> UrSchnapsenHand {
        let (view, legal) = (&self.0, self.0.legal());
        UrSchnapsenHand {
            seat: view.seat() as i8,
            card_count: view.hand().len() as u8,
            cards: padded(view.hand().cards().iter().map(|card| card.id())),
            move_count: legal.len() as u8,
            moves: padded(legal.into_iter().map(|mv| self.own(mv))),
            exchange: view.options().can_exchange().map_or(0, Card::id),
            other_count: view.opponent_hand_size() as u8,
            shown_count: view.opponent_shown().count() as u8,
            shown: padded(view.opponent_shown().map(Card::id)),
        }
    }
}

/// Frees a view.
///
/// # Safety
/// `view` is NULL or a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_free(view: *mut UrSchnapsenView) {
    // SAFETY: the caller's promise above.
    unsafe { free(view) }
}

/// Saves a view in under 200 bytes, which hold nothing that its seat has not seen.
///
/// # Safety
/// `view` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_to_bytes(
    view: *const UrSchnapsenView,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe { put_items(borrow(view, "view")?.0.to_bytes(), bytes, capacity, count) })
}

/// Restores a view that `ur_schnapsen_view_to_bytes` saved. Other bytes give UR_BAD_ARGUMENT.
///
/// # Safety
/// Pointers are NULL or valid for the call. Any thread may call it.
/// The caller owns `*view` and frees it with `ur_schnapsen_view_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_from_bytes(
    bytes: *const u8,
    length: usize,
    view: *mut *mut UrSchnapsenView,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let made = View::from_bytes(items(bytes, length, "bytes")?);
        out(view, "view")?.put_new(UrSchnapsenView(made.map_err(|error| failure(error, UrStatus::UrBadArgument))?))
    })
}

/// What both seats can see.
///
/// # Safety
/// `view` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_state(
    view: *const UrSchnapsenView,
    state: *mut UrSchnapsenState,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe { out(state, "state")?.put((&borrow(view, "view")?.0).into()) })
}

/// The seat's cards and legal moves.
///
/// # Safety
/// `view` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_hand(view: *const UrSchnapsenView, hand: *mut UrSchnapsenHand) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe { out(hand, "hand")?.put(borrow(view, "view")?.hand()) })
}

/// The view as a few lines of text.
///
/// # Safety
/// `view` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_text(
    view: *const UrSchnapsenView,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe { put_text(&borrow(view, "view")?.0.to_string(), buffer, capacity, length) })
}

/// The view as a self-contained HTML fragment.
///
/// # Safety
/// `view` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_html(
    view: *const UrSchnapsenView,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe { put_text(&borrow(view, "view")?.0.to_html(), buffer, capacity, length) })
}

/// Reads the seat's move as a person types it: its text, or a bare card. It may yet be illegal.
///
/// # Safety
/// `view` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_parse_move(
    view: *const UrSchnapsenView,
    typed: *const c_char,
    mv: *mut UrSchnapsenMove,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let view = borrow(view, "view")?;
        let found = view.0.parse_move(text(typed, "typed")?).map_err(|error| failure(error, UrStatus::UrBadMove))?;
        out(mv, "mv")?.put(view.own(found))
    })
}
