//! What fixes a pair of games: who sits where, and the random numbers.

use crate::{Player, Roll, Rules, Side, game::Streams, player::random::scramble};

/// Both games of pair `n` read stream `n`, one word a ply. Game 0 seats player 0 as light, game 1 as dark.
pub(super) struct Seating<'a> {
    pub rules: Rules,
    pub streams: Streams,
    pub players: [&'a Player; 2],
}

impl Seating<'_> {
    /// Which player has `side` in game 0 or 1 of a pair.
    #[inline(always)]
    pub fn player_index(game: usize, side: Side) -> usize {
        game ^ side as usize
    }

    /// The roll for each value of a word's lowest four bits.
    pub fn rolls(&self) -> [Roll; 16] {
        std::array::from_fn(|bits| self.rules.roll_of(self.rules.throw(bits as u8)))
    }

    /// The random word of a player at the ply that drew `word`. It differs between the two games, which the dice do not.
    #[inline(always)]
    pub fn random_word(&self, word: u32, game: usize, side: Side) -> u64 {
        scramble((u64::from(word) | (game as u64) << 32) ^ self.players[Self::player_index(game, side)].salt)
    }
}
