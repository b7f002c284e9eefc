//! Moves and their text forms.

use libc::c_char;
use ur_core::{Move, MoveFault, MoveName, Moves};

use crate::{
    boundary::{Checked, guard, out, put_text, text},
    dice::roll_of,
    error::UrStatus,
    squares::{place_number, place_of},
};

/// The most moves that a roll can have.
pub const UR_MOVES_MAX: usize = 7;

const _: () = assert!(UR_MOVES_MAX == Moves::MAX);

/// A move. Calls that take one read only `from` and `to`, unless they say otherwise.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct UrMove {
    /// The place that the piece leaves: a square or UR_HAND.
    pub from: u8,
    /// The place that it reaches: a square or UR_HOME.
    pub to: u8,
    /// Who moves.
    pub side: u8,
    /// The roll that it uses.
    pub roll: u8,
    /// The step that it leaves on the mover's route; 0 is the hand.
    pub from_step: u8,
    /// The step that it reaches.
    pub to_step: u8,
    /// 1 if it captures.
    pub captures: u8,
    /// 1 if it ends on a rosette.
    pub rosette: u8,
}

impl From<MoveName> for UrMove {
    #[inline]
    fn from(name: MoveName) -> Self {
        Self { from: place_number(name.from()), to: place_number(name.to()), ..Self::default() }
    }
}

impl From<Move> for UrMove {
    #[inline]
    fn from(legal: Move) -> Self {
        Self {
            side: legal.side() as u8,
            roll: legal.roll().steps(),
            from_step: legal.from_step(),
            to_step: legal.to_step(),
            captures: legal.captures().into(),
            rosette: legal.lands_on_rosette().into(),
            ..legal.name().into()
        }
    }
}

impl UrMove {
    #[inline]
    pub(crate) fn name(self) -> Checked<MoveName> {
        let (from, to) = (place_of(self.from)?, place_of(self.to)?);
        Ok(MoveName::new(from, to).map_err(|fault| fault.refuse(&format!("{from}-{to}")))?)
    }
}

/// Reads wire form, such as `hand-b1`, in either case. It fills `from` and `to`, and zeroes the rest.
///
/// # Safety
/// Unless NULL, `wire` ends in a NUL and `move_` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_move_parse(wire: *const c_char, move_: *mut UrMove) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `wire` ends in a NUL and `move_` is writable.
        let (wire, move_) = unsafe { (text(wire, "wire")?, out(move_, "move")?) };
        move_.put(wire.parse::<MoveName>().map_err(|fault: MoveFault| fault.refuse(wire))?.into())
    })
}

/// Like ur_move_parse, but also takes display form and stray spaces, as people type moves.
///
/// # Safety
/// Unless NULL, `typed` ends in a NUL and `move_` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_move_parse_loose(typed: *const c_char, move_: *mut UrMove) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `typed` ends in a NUL and `move_` is writable.
        let (typed, move_) = unsafe { (text(typed, "typed")?, out(move_, "move")?) };
        move_.put(MoveName::from_loose_text(typed).map_err(|fault| fault.refuse(typed))?.into())
    })
}

/// The wire form: `a2-d2`.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_move_format(
    move_: UrMove,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(&move_.name()?.to_string(), buffer, capacity, length) })
}

/// The display form, `3: a2-d2x*`, for which it also reads `roll`, `captures` and `rosette`.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_move_format_display(
    move_: UrMove,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        let display = move_.name()?.display_form(roll_of(move_.roll)?, move_.captures != 0, move_.rosette != 0);
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(&display, buffer, capacity, length) }
    })
}

/// The display form of a turn lost with this roll: `0: -`.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_move_format_lost_turn(
    roll: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(&roll_of(roll)?.lost_turn_form(), buffer, capacity, length) })
}
