//! Games as JSON: their state, and RoyalUr.net's format, which the calls that read a saved game accept as they do a
//! record.

use libc::c_char;

use crate::{
    boundary::{borrow, guard, put_text},
    error::UrStatus,
    game::UrGame,
};

/// All that both players can see, and the legal moves, as one JSON object. Unlike a record, it tells neither the seed
/// nor any roll to come, so a site may send it to a browser. The manual's page on formats has its keys.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_state_json(
    game: *const UrGame,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(game, "game")?.0.state_json(), buffer, capacity, length) })
}

/// The game in version 2 of RoyalUr.net's JSON. Dice that the format cannot describe are UR_UNSUPPORTED.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_to_json(
    game: *const UrGame,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(game, "game")?.0.to_json()?, buffer, capacity, length) })
}

/// What ur_game_to_json leaves out, such as `seed, dice faces`; empty if nothing.
///
/// # Safety
/// Unless NULL, `game` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_game_dropped_by_json(
    game: *const UrGame,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `game` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(game, "game")?.0.dropped_by_json().join(", "), buffer, capacity, length) })
}
