//! What one draw from a generator decides: a ply's roll, and any random choice in that ply.

use crate::{Roll, Rules, player::random::scramble};

/// The roll for each value of a draw's lowest four bits, which are the faces of the dice.
#[derive(Clone, Copy)]
pub(crate) struct RollTable([Roll; 16]);

impl RollTable {
    pub fn new(rules: Rules) -> Self {
        Self(std::array::from_fn(|faces| rules.roll_of(rules.throw(faces as u8))))
    }

    #[inline(always)]
    pub fn roll(&self, draw: u32) -> Roll {
        self.0[draw as usize % 16]
    }
}

/// The random word for a player with this salt, at the ply of this draw.
///
/// Games that share their draws get different words by having different `variant`s.
#[inline(always)]
pub(crate) fn random_word(draw: u32, variant: u32, salt: u64) -> u64 {
    scramble((u64::from(variant) << 32 | u64::from(draw)) ^ salt)
}
