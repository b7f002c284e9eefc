//! Schnapsen and Sixty-Six. The conventions that open `include/schnapsen.h` come from `cbindgen.toml` here.

pub mod facts;
pub mod game;
pub mod ladder;
pub mod moves;
pub mod player;
pub mod rules;
pub mod state;
pub mod view;

use schnapsen_core::{Error, Refusal, Rules, Seat, Seed, Variant};
use ur_core::Detail;

use crate::{
    boundary::{Checked, guard, items, out, out_of_range},
    error::{Failure, UrStatus},
    squares::UR_NONE,
};

/// The variant with 20 cards.
pub const UR_SCHNAPSEN_VARIANT_SCHNAPSEN: i32 = 0;
/// The variant with 24 cards.
pub const UR_SCHNAPSEN_VARIANT_SIXTYSIX: i32 = 1;
/// A flag: 66 reached with the final trick is no claim, as in Game::Schnapsen 0.01.
pub const UR_SCHNAPSEN_NO_FINAL_CLAIM: u32 = 1;
/// The length of a seed of the cards.
pub const UR_SCHNAPSEN_SEED_BYTES: usize = 32;
/// The size of a buffer that always holds a move, an event, a variant's field or a listed name, and its NUL.
pub const UR_SCHNAPSEN_TEXT_SIZE: usize = 128;
/// The most bytes of a saved view.
pub const UR_SCHNAPSEN_VIEW_BYTES_MAX: usize = 200;

/// UR_NONE as the structs hold it.
const NONE: i8 = UR_NONE as i8;

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal {
            Refusal::BadVariant => UrStatus::UrBadRules,
            Refusal::NoSeed | Refusal::BadDeal => UrStatus::UrBadArgument,
            Refusal::GameOver | Refusal::DealOver => UrStatus::UrGameOver,
            _ => UrStatus::UrBadMove,
        };
        Self::new(status, refusal.message()).with(Detail::Text("refusal", refusal.code().into()))
    }
}

/// The failure for an error of the core. `status` is what it means if the call's input could not be read.
fn failure(error: Error, status: UrStatus) -> Failure {
    match error {
        Error::Refused(refusal) => refusal.into(),
        Error::Record { line, .. } => Failure::new(status, error.to_string()).with(Detail::Line(line)),
        Error::Cancelled => Failure::new(UrStatus::UrCancelled, error.to_string()),
        Error::Thread(_) => Failure::new(UrStatus::UrIo, error.to_string()),
        _ => Failure::new(status, error.to_string()),
    }
}

fn nth<T: Copy>(choices: &[T], index: impl TryInto<usize>) -> Option<T> {
    choices.get(index.try_into().ok()?).copied()
}

fn seat_number(seat: Option<Seat>) -> i8 {
    seat.map_or(NONE, |seat| seat as i8)
}

/// The first `N` items, then zeros.
fn padded<T: Default, const N: usize>(list: impl IntoIterator<Item = T>) -> [T; N] {
    let mut list = list.into_iter();
    std::array::from_fn(|_| list.next().unwrap_or_default())
}

fn rules_of(variant: i32, flags: u32) -> Checked<Rules> {
    let variant = nth(&Variant::ALL, variant).ok_or(Refusal::BadVariant)?;
    if flags & !UR_SCHNAPSEN_NO_FINAL_CLAIM != 0 {
        return Err(out_of_range("flags", flags));
    }
    Ok(Rules::new(variant).with_final_claim(flags & UR_SCHNAPSEN_NO_FINAL_CLAIM == 0))
}

/// A copy of a seed of the cards.
///
/// # Safety
/// `bytes` is NULL, or points to `length` initialised bytes.
unsafe fn seed_of(bytes: *const u8, length: usize) -> Checked<Seed> {
    // One byte too many is enough to be refused.
    let length = length.min(UR_SCHNAPSEN_SEED_BYTES + 1);
    // SAFETY: unless NULL, `bytes` holds at least `length` bytes.
    let bytes = unsafe { items(bytes, length, "seed") }?;
    Ok(bytes.try_into()?)
}

/// A seed of any length up to the limit.
///
/// # Safety
/// `bytes` is NULL, or points to `length` initialised bytes that nothing changes during `'a`.
unsafe fn long_seed_of<'a>(bytes: *const u8, length: usize) -> Checked<&'a [u8]> {
    if length > ur_core::Seed::LIMIT {
        return Err(Failure::new(UrStatus::UrTooLarge, "a seed may be at most 64 KB"));
    }
    // SAFETY: unless NULL, `bytes` holds `length` bytes, which do not change.
    unsafe { items(bytes, length, "seed") }
}

/// Makes a seed of the cards from any bytes, up to 64 KB: their SHA-256.
///
/// # Safety
/// Unless NULL, `bytes` holds `length` bytes, and `seed` has room for UR_SCHNAPSEN_SEED_BYTES.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_seed_hash(bytes: *const u8, length: usize, seed: *mut u8) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `seed` has room for the bytes of a seed, and `bytes` holds `length` bytes.
        let (seed, bytes) = unsafe { (out(seed.cast(), "seed")?, long_seed_of(bytes, length)?) };
        seed.put(Seed::hash_of(bytes).0)
    })
}
