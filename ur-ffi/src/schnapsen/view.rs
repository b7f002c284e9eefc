//! What one seat knows.

use libc::c_char;
use schnapsen_core::{Card, Move, View};

use super::{failure, moves::UrSchnapsenMove, padded, state::UrSchnapsenState};
use crate::{
    boundary::{borrow, free, guard, items, out, out_sized, put_items, put_text, text},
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

/// What each legal move is worth. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSchnapsenHint {
    /// Set this to `sizeof(UrSchnapsenHint)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// The game points that the seat can expect of this deal after each of `moves`, from -3 to 3.
    pub game_points: [f64; UR_SCHNAPSEN_MOVES_MAX],
    /// The legal moves, best first.
    pub moves: [UrSchnapsenMove; UR_SCHNAPSEN_MOVES_MAX],
    /// How many there are; 0 out of turn.
    pub move_count: u32,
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
/// Unless NULL, `view` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_free(view: *mut UrSchnapsenView) {
    // SAFETY: unless NULL, `view` is a live handle in its last use.
    unsafe { free(view) }
}

/// Saves a view in at most UR_SCHNAPSEN_VIEW_BYTES_MAX bytes, which hold nothing that its seat has not seen.
///
/// # Safety
/// Unless NULL, `view` is a live handle that no thread is changing, `bytes` has room for `capacity` bytes, and `count`
/// is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_to_bytes(
    view: *const UrSchnapsenView,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `view` is a live handle, `bytes` has room for `capacity` bytes, and `count` is writable.
    guard(|| unsafe { put_items(borrow(view, "view")?.0.to_bytes(), bytes, capacity, count) })
}

/// Restores a view that `ur_schnapsen_view_to_bytes` saved. Other bytes give UR_BAD_ARGUMENT.
///
/// # Safety
/// Unless NULL, `bytes` holds `length` bytes and `view` is writable.
/// The caller owns `*view` and frees it with `ur_schnapsen_view_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_from_bytes(
    bytes: *const u8,
    length: usize,
    view: *mut *mut UrSchnapsenView,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `bytes` holds `length` bytes and `view` is writable.
        let (bytes, view) = unsafe { (items(bytes, length, "bytes")?, out(view, "view")?) };
        let made = View::from_bytes(bytes);
        view.put_new(UrSchnapsenView(made.map_err(|error| failure(error, UrStatus::UrBadArgument))?))
    })
}

/// What both seats can see.
///
/// # Safety
/// Unless NULL, `view` is a live handle that no thread is changing, and `state` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_state(
    view: *const UrSchnapsenView,
    state: *mut UrSchnapsenState,
) -> UrStatus {
    // SAFETY: unless NULL, `view` is a live handle and `state` is writable.
    guard(|| unsafe { out(state, "state")?.put((&borrow(view, "view")?.0).into()) })
}

/// The seat's cards and legal moves.
///
/// # Safety
/// Unless NULL, `view` is a live handle that no thread is changing, and `hand` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_hand(view: *const UrSchnapsenView, hand: *mut UrSchnapsenHand) -> UrStatus {
    // SAFETY: unless NULL, `view` is a live handle and `hand` is writable.
    guard(|| unsafe { out(hand, "hand")?.put(borrow(view, "view")?.hand()) })
}

/// Rates the seat's moves, by their mean game points over sampled deals that fit the view.
///
/// # Safety
/// Unless NULL, `view` is a live handle that no thread is changing, and `hint` has its `size` set and is writable for so
/// many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_hint(view: *const UrSchnapsenView, hint: *mut UrSchnapsenHint) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `view` is a live handle, and `hint` begins with the number of bytes that may be written.
        let (view, hint) = unsafe { (borrow(view, "view")?, out_sized(hint, "hint")?) };
        let rated = view.0.hint();
        hint.put(UrSchnapsenHint {
            size: size_of::<UrSchnapsenHint>(),
            game_points: padded(rated.iter().map(|rated| rated.game_points)),
            moves: padded(rated.iter().map(|rated| view.own(rated.candidate))),
            move_count: rated.len() as u32,
        })
    })
}

/// The view as a few lines of text.
///
/// # Safety
/// Unless NULL, `view` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_text(
    view: *const UrSchnapsenView,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `view` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(view, "view")?.0.to_string(), buffer, capacity, length) })
}

/// The view as a self-contained HTML fragment.
///
/// # Safety
/// Unless NULL, `view` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_html(
    view: *const UrSchnapsenView,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `view` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(view, "view")?.0.to_html(), buffer, capacity, length) })
}

/// Reads the seat's move as a person types it: its text, or a bare card. It may yet be illegal.
///
/// # Safety
/// Unless NULL, `view` is a live handle that no thread is changing, `typed` ends in a NUL, and `mv` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_view_parse_move(
    view: *const UrSchnapsenView,
    typed: *const c_char,
    mv: *mut UrSchnapsenMove,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `view` is a live handle, `typed` ends in a NUL, and `mv` is writable.
        let (view, typed, mv) = unsafe { (borrow(view, "view")?, text(typed, "typed")?, out(mv, "mv")?) };
        let found = view.0.parse_move(typed).map_err(|error| failure(error, UrStatus::UrBadMove))?;
        mv.put(view.own(found))
    })
}
