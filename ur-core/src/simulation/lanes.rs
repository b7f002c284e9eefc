//! The choices of `random`, for many games side by side in vector lanes.

use fearless_simd::{prelude::*, u64x8};

use crate::{
    Moves,
    board::lanes::{LANES, Words},
    machine::Instructions,
    player::random::SCRAMBLERS,
};

/// For each lane, what [`random_word`](super::random_word) mixes with a draw.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Salts([u64; LANES]);

impl Salts {
    /// From each lane's variant and its player's salt.
    pub fn new(lanes: [(u32, u64); LANES]) -> Self {
        Self(lanes.map(|(variant, salt)| u64::from(variant) << 32 ^ salt))
    }

    /// The upper half of each draw's random word.
    #[inline(always)]
    pub fn fractions<S: Instructions>(&self, draws: Words<S>) -> Words<S> {
        let ((low, high), (low_salts, high_salts)) = (draws.widen(), self.0.split_at(LANES / 2));
        let low = scramble(low ^ u64x8::from_slice(draws.simd, low_salts));
        let high = scramble(high ^ u64x8::from_slice(draws.simd, high_salts));
        (low >> 32).narrow(high >> 32)
    }
}

#[inline(always)]
fn scramble<S: Instructions>(words: u64x8<S>) -> u64x8<S> {
    let words = words * SCRAMBLERS[0];
    (words ^ words >> 32) * SCRAMBLERS[1]
}

/// The bit of the origin that `random` takes with these [`fractions`](Salts::fractions), or 0 where there is none.
#[inline(always)]
pub(crate) fn random_origin<S: Instructions>(mut origins: Words<S>, fractions: Words<S>) -> Words<S> {
    // This is `uniform_index`, by halves so that no product leaves its lane.
    let count = origins.count_ones();
    let index = ((fractions >> 16) * count + (((fractions & 0xFFFF) * count) >> 16)) >> 16;
    for skipped in 0..Moves::MAX as i32 - 1 {
        // True is minus one, and a number minus one lacks its lowest bit.
        origins &= origins + index.cast_signed().simd_gt(skipped).to_vector().cast_unsigned();
    }
    origins & !(origins - 1)
}
