//! Rolls, throws and seeds.

use libc::c_char;
use ur_core::{Cast, Roll, Seed, Throw};

use crate::{
    boundary::{Checked, choice, guard, out, out_of_range, put_text, seed, text},
    error::UrStatus,
    rules::{UrRules, rules_of},
    squares::UR_NONE,
};

/// The most bytes in a seed, which has at least one.
pub const UR_SEED_MAX: usize = 65536;

const _: () = assert!(UR_SEED_MAX == Seed::LIMIT);

/// The highest roll.
pub const UR_ROLL_MAX: i32 = 4;

const _: () = assert!(UR_ROLL_MAX as usize == Roll::ALL.len() - 1);

/// A roll, with the faces that made it when they are known.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrCast {
    /// 0 to 4, or UR_NONE where a game has no roll.
    pub roll: i8,
    /// The number of dice, or 0 if the faces are unknown.
    pub dice: u8,
    /// Bit `i` is set when die `i` is marked.
    pub faces: u8,
}

impl From<Cast> for UrCast {
    fn from(Cast { roll, throw }: Cast) -> Self {
        Self { roll: roll.steps() as i8, dice: throw.map_or(0, Throw::dice), faces: throw.map_or(0, Throw::bits) }
    }
}

impl UrCast {
    pub(crate) fn or_none(cast: Option<Cast>) -> Self {
        cast.map_or(Self { roll: UR_NONE as i8, dice: 0, faces: 0 }, Self::from)
    }

    pub(crate) fn checked(self) -> Checked<Cast> {
        let throw = Throw::new(self.dice, self.faces).filter(|throw| throw.bits() == self.faces);
        if throw.is_none() && self.dice != 0 {
            return Err(out_of_range("faces", format_args!("{} with {} dice", self.faces, self.dice)));
        }
        Ok(Cast { roll: roll_of(self.roll)?, throw })
    }
}

pub(crate) fn roll_of(roll: impl Into<i64>) -> Checked<Roll> {
    choice(&Roll::ALL, roll, "roll")
}

/// A fresh seed from the system: 16 characters of text, so that it can be shown and typed back.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_seed_random(buffer: *mut c_char, capacity: usize, length: *mut usize) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(&String::from_utf8_lossy(Seed::random()?.as_bytes()), buffer, capacity, length) })
}

/// What the rules' dice are worth when die `i` is marked for each bit `i` of `faces`.
///
/// # Safety
/// Unless NULL, `cast` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dice_cast(rules: UrRules, faces: i32, cast: *mut UrCast) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `cast` is writable.
        let cast = unsafe { out(cast, "cast") }?;
        let rules = rules_of(rules)?;
        let bits = u8::try_from(faces)
            .ok()
            .filter(|bits| *bits < rules.throws())
            .ok_or_else(|| out_of_range("faces", faces))?;
        cast.put(Cast::of(rules.throw(bits), rules).into())
    })
}

/// Reads what the rules' dice show, such as `0110`: a digit for each die, with 1 for a marked one.
///
/// # Safety
/// Unless NULL, `faces` ends in a NUL and `cast` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dice_faces_parse(rules: UrRules, faces: *const c_char, cast: *mut UrCast) -> UrStatus {
    guard(|| {
        // SAFETY: `faces` is NULL or text with its NUL, and `cast` is NULL or has room for a cast.
        let (faces, cast) = unsafe { (text(faces, "faces")?, out(cast, "cast")?) };
        cast.put(Cast::parse(faces, rules_of(rules)?)?.into())
    })
}

/// The faces of a cast in that form; empty if they are unknown.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dice_faces_format(
    cast: UrCast,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        let faces = cast.checked()?.throw.map(|throw| throw.to_string()).unwrap_or_default();
        // SAFETY: `buffer` is NULL or has room for `capacity` bytes, and `length` is NULL or has room for a size.
        unsafe { put_text(&faces, buffer, capacity, length) }
    })
}

/// Throw `number`, counted from 0 through the whole game, of a seed of 1 to UR_SEED_MAX bytes.
///
/// # Safety
/// Unless NULL, `seed_bytes` holds `seed_length` bytes and `cast` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dice_throw(
    rules: UrRules,
    seed_bytes: *const u8,
    seed_length: usize,
    number: u64,
    cast: *mut UrCast,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `seed_bytes` holds `seed_length` bytes and `cast` is writable.
        let (cast, seed) = unsafe { (out(cast, "cast")?, seed(seed_bytes, seed_length)?) };
        let rules = rules_of(rules)?;
        cast.put(Cast::of(seed.throw(number, rules), rules).into())
    })
}

/// Who starts with this seed, and how many throws decide it.
///
/// # Safety
/// Unless NULL, `seed_bytes` holds `seed_length` bytes, and `first` and `throws` are writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dice_opening(
    rules: UrRules,
    seed_bytes: *const u8,
    seed_length: usize,
    first: *mut i32,
    throws: *mut u32,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `first` and `throws` are writable.
        let (first, throws) = unsafe { (out(first, "first")?, out(throws, "throws")?) };
        // SAFETY: unless NULL, `seed_bytes` holds `seed_length` bytes.
        let seed = unsafe { seed(seed_bytes, seed_length) }?;
        let (side, opening) = seed.opening(rules_of(rules)?);
        first.put(side as i32)?;
        throws.put(opening.len() as u32)
    })
}
