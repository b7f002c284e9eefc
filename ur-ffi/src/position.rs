//! Checked positions.

use libc::c_char;
use ur_core::Position;

use crate::{
    board::UrBoard,
    boundary::{borrow, guard, out, put_items, put_text, text},
    dice::roll_of,
    error::UrStatus,
    moves::UrMove,
    rules::{UrRules, rules_of},
    squares::{side_number, side_of},
};

/// A position with its rules and side to move, as a number that means the same in every release.
/// It is never 0, needs no freeing, and equals another exactly when the positions are the same.
pub type UrPosition = u64;

/// Every piece in its hand, and light to move.
///
/// # Safety
/// Unless NULL, `position` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_position_start(rules: UrRules, position: *mut UrPosition) -> UrStatus {
    // SAFETY: unless NULL, `position` is writable.
    guard(|| unsafe { out(position, "position")?.put(Position::start(rules_of(rules)?).code()) })
}

/// Reads text such as `4xx2/8/4xx2 l 7 0 7 0`, and checks that each side has all its pieces, on its route.
///
/// # Safety
/// Unless NULL, `notation` ends in a NUL and `position` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_position_parse(
    rules: UrRules,
    notation: *const c_char,
    position: *mut UrPosition,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `notation` ends in a NUL and `position` is writable.
        let (position, notation) = unsafe { (out(position, "position")?, text(notation, "notation")?) };
        position.put(Position::parse(notation, rules_of(rules)?)?.code())
    })
}

/// Checks a board against the rules. With `allow_strays` not 0 a piece may stand off its route, where it never
/// moves; only games, `random` and the levels accept such a position.
///
/// # Safety
/// Unless NULL, `board` is readable and `position` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_position_from_board(
    rules: UrRules,
    board: *const UrBoard,
    allow_strays: i32,
    position: *mut UrPosition,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `board` is readable and `position` is writable.
        let (position, board) = unsafe { (out(position, "position")?, borrow(board, "board")?) };
        let check = if allow_strays == 0 { Position::from_board } else { Position::from_board_with_strays };
        position.put(check(&board.checked()?, rules_of(rules)?)?.code())
    })
}

/// The position as a board at ply 0, from which to read its pieces, counts and side to move.
///
/// # Safety
/// Unless NULL, `board` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_position_board(position: UrPosition, board: *mut UrBoard) -> UrStatus {
    // SAFETY: unless NULL, `board` is writable.
    guard(|| unsafe { out(board, "board")?.put(Position::from_code(position)?.board().into()) })
}

/// The rules of a position.
///
/// # Safety
/// Unless NULL, `rules` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_position_rules(position: UrPosition, rules: *mut UrRules) -> UrStatus {
    // SAFETY: unless NULL, `rules` is writable.
    guard(|| unsafe { out(rules, "rules")?.put(Position::from_code(position)?.rules().code()) })
}

/// The text of a position.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_position_format(
    position: UrPosition,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(&Position::from_code(position)?.to_string(), buffer, capacity, length) })
}

/// The side with every piece home, or UR_NONE.
///
/// # Safety
/// Unless NULL, `winner` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_position_winner(position: UrPosition, winner: *mut i32) -> UrStatus {
    // SAFETY: unless NULL, `winner` is writable.
    guard(|| unsafe { out(winner, "winner")?.put(side_number(Position::from_code(position)?.winner()).into()) })
}

/// The same pieces with `side` to move.
///
/// # Safety
/// Unless NULL, `changed` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_position_with_side(position: UrPosition, side: i32, changed: *mut UrPosition) -> UrStatus {
    // SAFETY: unless NULL, `changed` is writable.
    guard(|| unsafe { out(changed, "changed")?.put(Position::from_code(position)?.with_side(side_of(side)?).code()) })
}

/// The same situation with the colours, and rows 1 and 3, swapped.
///
/// # Safety
/// Unless NULL, `mirrored` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_position_mirrored(position: UrPosition, mirrored: *mut UrPosition) -> UrStatus {
    // SAFETY: unless NULL, `mirrored` is writable.
    guard(|| unsafe { out(mirrored, "mirrored")?.put(Position::from_code(position)?.mirrored().code()) })
}

/// The legal moves for a roll, hand first and then by rising step: at most UR_MOVES_MAX, and none once it is won.
/// It answers for any roll from 0 to 4, whatever its weight in UrRulesInfo.
///
/// # Safety
/// Unless NULL, `moves` has room for `capacity` items and `count` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_position_moves(
    position: UrPosition,
    roll: i32,
    moves: *mut UrMove,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `moves` has room for `capacity` items and `count` is writable.
    guard(|| unsafe {
        put_items(Position::from_code(position)?.moves(roll_of(roll)?).map(UrMove::from), moves, capacity, count)
    })
}

/// The position after a move with this roll, or the refusal of an illegal one.
///
/// # Safety
/// Unless NULL, `after` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_position_play(
    position: UrPosition,
    roll: i32,
    move_: UrMove,
    after: *mut UrPosition,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `after` is writable.
        let after = unsafe { out(after, "after") }?;
        let position = Position::from_code(position)?;
        after.put(position.play_unchecked(position.find_move(move_.name()?, roll_of(roll)?)?).code())
    })
}

/// The roll from 1 to 4 that is nearest to a move's length, for playing a move that comes without one. If the move is
/// illegal even with that roll, its refusal names the real obstacle.
///
/// # Safety
/// Unless NULL, `roll` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_position_nearest_roll(position: UrPosition, move_: UrMove, roll: *mut i32) -> UrStatus {
    // SAFETY: unless NULL, `roll` is writable.
    guard(|| unsafe {
        out(roll, "roll")?.put(Position::from_code(position)?.nearest_roll(move_.name()?).steps().into())
    })
}
