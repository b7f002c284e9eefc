//! Games between two random players, without a branch that depends on the dice.

use std::{hint::select_unpredictable, ops::Range};

use rand_chacha::rand_core::Rng;

use super::{Score, pair::Seating, score::GameScore};
use crate::{PLY_CAP, Position, Roll, player::random::uniform_index};

/// Gives the same score as playing the pairs in lockstep.
pub(super) fn play(seating: &Seating, pairs: Range<u64>) -> Score {
    let rolls = seating.rolls();
    let mut score = Score::default();
    for pair in pairs {
        let mut generator = seating.streams.numbered(pair);
        let mut positions = [Position::start(seating.rules); 2];
        // The processor works on one game while the other waits for a result.
        for _ in 0..PLY_CAP {
            let word = generator.next_u32();
            for (game, position) in positions.iter_mut().enumerate() {
                if !position.is_won() {
                    *position = random_ply(
                        *position,
                        rolls[word as usize % 16],
                        seating.random_word(word, game, position.side()),
                    );
                }
            }
            if positions.iter().all(|position| position.is_won()) {
                break;
            }
        }
        score.add_pair([0, 1].map(|game| GameScore::ended_at(positions[game], game)));
    }
    score
}

#[inline(always)]
fn random_ply(position: Position, roll: Roll, random_word: u64) -> Position {
    let origins = position.origins(roll);
    let (low, high) = (&SET_BITS[origins as usize % 512], &SET_BITS[(origins >> 9) as usize % 512]);
    let index = uniform_index(random_word, u32::from(low[COUNT] + high[COUNT])) as u8;
    let in_high = 9 + high[usize::from(index.wrapping_sub(low[COUNT]) % 8)];
    let from_step = select_unpredictable(index < low[COUNT], low[usize::from(index % 8)], in_high);
    select_unpredictable(origins == 0, position.passed(), position.advanced(from_step.into(), roll))
}

const COUNT: usize = 7;

/// For nine bits of origins, at most seven of them set: where the set bits are, then how many there are.
static SET_BITS: [[u8; 8]; 512] = {
    let mut table = [[0; 8]; 512];
    let mut bits = 0usize;
    while bits < 512 {
        let (mut rest, mut count) = (bits, 0);
        while rest != 0 && count < COUNT {
            table[bits][count] = rest.trailing_zeros() as u8;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        table[bits][COUNT] = count as u8;
        bits += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Job, Rules, Seed, matches::lockstep};

    #[test]
    fn it_plays_the_same_games_as_the_general_path() {
        let players = ["random".parse().unwrap(), "random,seed=7".parse().unwrap()];
        for rules in Rules::all() {
            let streams = Seed::new(rules.to_string()).unwrap().streams();
            let seating = Seating { rules, streams, players: players.each_ref() };
            assert_eq!(play(&seating, 3..15), lockstep::play(&seating, 3..15, None, &Job::new()).unwrap(), "{rules}");
        }
    }
}
