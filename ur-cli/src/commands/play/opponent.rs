//! The side that the program plays.

use std::hash::Hasher;

use siphasher::sip::SipHasher13;
use ur_core::{Player, Seed, Side};

pub struct Opponent {
    pub side: Side,
    pub player: Player,
}

impl Opponent {
    /// Lets the game's seed fix the random choices of a player that has no seed of its own.
    pub fn seed_from_game(&self, seed: Option<&Seed>) {
        if self.player.spec().seed().is_none() {
            self.player.set_random_state(random_state(seed));
        }
    }
}

/// What a seed gives is promised, so neither the algorithm nor the bytes that it hashes may change.
fn random_state(seed: Option<&Seed>) -> u64 {
    let mut hasher = SipHasher13::new_with_keys(0, 0);
    hasher.write(&u64::from(seed.is_some()).to_le_bytes());
    if let Some(bytes) = seed.map(Seed::as_bytes) {
        hasher.write(&(bytes.len() as u64).to_le_bytes());
        hasher.write(bytes);
    }
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_released_state() {
        let state = |text| random_state(Some(&Seed::new(text).unwrap()));
        assert_eq!(random_state(None), 0xbd60_acb6_58c7_9e45);
        assert_eq!(state("1"), 0xc839_0511_9b89_4b8b);
        assert_eq!(state("a seed of more than eight bytes"), 0x959e_74e7_8d3c_4fb0);
    }
}
