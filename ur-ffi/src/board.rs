//! The unchecked, editable board, and outcomes.

use libc::c_char;
use ur_core::{Board, BySide, DEPTH_MAX, Ending, Error, Outcome, PLY_CAP, Refusal, Side, classic};

use crate::{
    boundary::{Checked, borrow, borrow_mut, choice, guard, narrow, out, out_of_range, put_items, put_text, text},
    dice::roll_of,
    error::UrStatus,
    job::default_job,
    moves::UrMove,
    rules::{UrRules, rules_of},
    squares::{UR_SQUARES, optional_side_of, side_number, side_of},
};

/// A game that reaches this many moves and lost turns without a winner is a draw.
pub const UR_PLY_CAP: u64 = 15000;
/// The deepest search.
pub const UR_DEPTH_MAX: i32 = 32;
/// The game goes on.
pub const UR_ONGOING: i32 = 0;
/// The winner has every piece home.
pub const UR_BY_HOME: i32 = 1;
/// The game reached UR_PLY_CAP.
pub const UR_BY_PLY_CAP: i32 = 2;
/// The loser resigned.
pub const UR_BY_RESIGN: i32 = 3;

const _: () = assert!(UR_PLY_CAP == PLY_CAP && UR_DEPTH_MAX == DEPTH_MAX as i32);

const ENDINGS: [Option<Ending>; 4] = [None, Some(Ending::Home), Some(Ending::PlyCap), Some(Ending::Resign)];

/// Whether and how a game has ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrOutcome {
    /// UR_ONGOING, UR_BY_HOME, UR_BY_PLY_CAP or UR_BY_RESIGN.
    pub how: i8,
    /// A side, or UR_NONE.
    pub winner: i8,
}

impl From<Option<Outcome>> for UrOutcome {
    fn from(outcome: Option<Outcome>) -> Self {
        let how = ENDINGS.iter().position(|how| *how == outcome.map(|outcome| outcome.how)).expect("a listed ending");
        Self { how: how as i8, winner: side_number(outcome.and_then(|outcome| outcome.winner)) }
    }
}

impl UrOutcome {
    pub(crate) fn checked(self) -> Checked<Option<Outcome>> {
        let Some(how) = choice(&ENDINGS, self.how, "how")? else { return Ok(None) };
        Ok(Some(Outcome { how, winner: optional_side_of(self.winner.into())? }))
    }
}

/// Any arrangement of pieces, with no rules attached. Edit and copy it freely: a copy is how to undo.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrBoard {
    /// The moves and lost turns so far.
    pub ply: u64,
    /// For each square: 0 if it is empty, 1 for a light piece, 2 for a dark one.
    pub squares: [u8; UR_SQUARES],
    /// For each side, the pieces waiting to enter.
    pub hand: [u8; 2],
    /// For each side, the pieces that have finished.
    pub home: [u8; 2],
    /// The side to move.
    pub side: u8,
}

impl From<Board> for UrBoard {
    fn from(board: Board) -> Self {
        Self {
            ply: board.ply,
            squares: board.squares.map(|piece| piece.map_or(0, |side| side as u8 + 1)),
            hand: Side::ALL.map(|side| board.hand[side]),
            home: Side::ALL.map(|side| board.home[side]),
            side: board.side as u8,
        }
    }
}

impl UrBoard {
    pub(crate) fn checked(&self) -> Checked<Board> {
        let mut squares = [None; UR_SQUARES];
        for (square, content) in squares.iter_mut().zip(self.squares) {
            *square = choice(&[None, Some(Side::Light), Some(Side::Dark)], content, "a square's content")?;
        }
        let by_side = |counts: [u8; 2]| BySide::from_fn(|side| counts[side as usize]);
        Ok(Board {
            squares,
            hand: by_side(self.hand),
            home: by_side(self.home),
            side: side_of(self.side)?,
            ply: self.ply,
        })
    }
}

/// Reads position text, checking only its shape. The failure's detail `code` numbers the first fault.
///
/// # Safety
/// Unless NULL, `notation` ends in a NUL and `board` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_board_parse(notation: *const c_char, board: *mut UrBoard) -> UrStatus {
    // SAFETY: unless NULL, `notation` ends in a NUL and `board` is writable.
    guard(|| unsafe { out(board, "board")?.put(Board::parse(text(notation, "notation")?)?.into()) })
}

/// The board as position text.
///
/// # Safety
/// Unless NULL, `board` is readable, `buffer` has room for `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_board_format(
    board: *const UrBoard,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `board` is readable, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(board, "board")?.checked()?.to_string(), buffer, capacity, length) })
}

/// Two bits a square, three for each home and one for the side to move. No hands, no ply.
///
/// # Safety
/// Unless NULL, `board` is readable and `key` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_board_key(board: *const UrBoard, key: *mut u64) -> UrStatus {
    // SAFETY: unless NULL, `board` is readable and `key` is writable.
    guard(|| unsafe { out(key, "key")?.put(borrow(board, "board")?.checked()?.key()) })
}

/// 1 if each side has exactly so many pieces in all, else 0.
///
/// # Safety
/// Unless NULL, `board` is readable and `holds` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_board_holds(board: *const UrBoard, pieces: i32, holds: *mut i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `board` is readable and `holds` is writable.
        let (holds, board) = unsafe { (out(holds, "holds")?, borrow(board, "board")?) };
        holds.put(board.checked()?.holds(narrow(pieces, "pieces")?).into())
    })
}

/// Whether a game that stood here would be over.
///
/// # Safety
/// Unless NULL, `board` is readable and `outcome` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_board_outcome(board: *const UrBoard, rules: UrRules, outcome: *mut UrOutcome) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `board` is readable and `outcome` is writable.
        let (outcome, board) = unsafe { (out(outcome, "outcome")?, borrow(board, "board")?) };
        outcome.put(board.checked()?.outcome(rules_of(rules)?).into())
    })
}

/// The moves for a roll, even if the game is over; the first UR_MOVES_MAX if there are too many pieces.
///
/// # Safety
/// Unless NULL, `board` is readable, `moves` has room for `capacity` items, and `count` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_board_moves(
    board: *const UrBoard,
    rules: UrRules,
    roll: i32,
    moves: *mut UrMove,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `board` is readable.
        let board = unsafe { borrow(board, "board") }?;
        let found = board.checked()?.moves(roll_of(roll)?, rules_of(rules)?);
        // SAFETY: unless NULL, `moves` has room for `capacity` items and `count` is writable.
        unsafe { put_items(found.map(UrMove::from), moves, capacity, count) }
    })
}

/// Moves a piece of the side to move, legally or not; UR_NO_PIECE, with no change, if it has none at the origin.
///
/// # Safety
/// Unless NULL, `board` is readable and writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_board_apply(board: *mut UrBoard, rules: UrRules, move_: UrMove) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `board` is readable and writable.
        let board = unsafe { borrow_mut(board, "board") }?;
        let mut changed = board.checked()?;
        if !changed.apply(move_.name()?, rules_of(rules)?) {
            return Err(Error::from(Refusal::NoPiece).into());
        }
        *board = changed.into();
        Ok(())
    })
}

/// Passes the turn and counts a ply.
///
/// # Safety
/// Unless NULL, `board` is readable and writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_board_lose_turn(board: *mut UrBoard) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `board` is readable and writable.
        let board = unsafe { borrow_mut(board, "board") }?;
        let mut changed = board.checked()?;
        changed.lose_turn();
        *board = changed.into();
        Ok(())
    })
}

/// The number of ways in which the next `depth` plies (0 to UR_DEPTH_MAX) can go. Time grows tenfold a ply.
///
/// # Safety
/// Unless NULL, `board` is readable and `count` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_board_walk(board: *const UrBoard, rules: UrRules, depth: i32, count: *mut u64) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `board` is readable and `count` is writable.
        let (count, board) = unsafe { (out(count, "count")?, borrow(board, "board")?) };
        if depth > UR_DEPTH_MAX {
            return Err(out_of_range("depth", depth));
        }
        count.put(classic::walk(&board.checked()?, narrow(depth, "depth")?, rules_of(rules)?, &default_job())?)
    })
}
