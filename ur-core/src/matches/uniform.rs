//! Games between two random players, without batches and without a branch that depends on the dice.
//!
//! A whole match is three times as fast this way as in lockstep.

use std::hint::select_unpredictable;

use rand_chacha::rand_core::Rng;

use crate::{
    player::random::uniform_index,
    simulation::{GameSetup, GameState, Simulation, random_word},
};

/// Where a pair's games end, exactly as [`Simulation::play`] would have it.
#[inline]
pub(super) fn play(simulation: &Simulation, pair: &[GameSetup; 2]) -> [GameState; 2] {
    let mut generator = simulation.streams.numbered(pair[0].stream);
    let salts = pair.map(|setup| setup.seats.map(|player| simulation.players[player].salt()));
    let mut games = pair.map(|setup| GameState::new(setup.start));
    let play_ply = |index: usize, game: &mut GameState, draw: u32| {
        let salt = salts[index][game.position.side() as usize];
        let word = random_word(draw, pair[index].variant, salt);
        game.play_picked(simulation.rolls.roll(draw), |origins| random_origin(origins, word));
    };
    // The processor works on one game while the other waits for a result.
    while !games[0].is_over() && !games[1].is_over() {
        let draw = generator.next_u32();
        play_ply(0, &mut games[0], draw);
        play_ply(1, &mut games[1], draw);
    }
    // At most one game is left, and it has the rest of the stream to itself.
    for (index, game) in games.iter_mut().enumerate() {
        while !game.is_over() {
            play_ply(index, game, generator.next_u32());
        }
    }
    games
}

/// The step that a random word picks from a set of origins; any step if the set is empty.
#[inline(always)]
fn random_origin(origins: u32, random_word: u64) -> u32 {
    let low = &SET_BITS[origins as usize % 512];
    let high = &SET_BITS[(origins >> 9) as usize % 512];
    let index = uniform_index(random_word, u32::from(low[COUNT] + high[COUNT])) as u8;
    // Both halves are read, and the index into the wrong one only has to stay in bounds.
    let if_low = low[usize::from(index % 8)];
    let if_high = 9 + high[usize::from(index.wrapping_sub(low[COUNT]) % 8)];
    select_unpredictable(index < low[COUNT], if_low, if_high).into()
}

/// Where an entry of [`SET_BITS`] has its count.
const COUNT: usize = 7;

/// For nine bits of origins, at most seven of them set: where the set bits are, then how many there are.
static SET_BITS: [[u8; 8]; 512] = {
    let mut table = [[0; 8]; 512];
    let mut bits = 0usize;
    while bits < 512 {
        let (mut rest, mut count) = (bits, 0);
        while rest != 0 && count < COUNT {
            table[bits][count] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            count += 1;
        }
        table[bits][COUNT] = count as u8;
        bits += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Job, Position, Rules, Seed,
        matches::pair,
        simulation::{BatchPlayer, Observer},
    };

    struct Nobody;

    impl Observer for Nobody {}

    #[test]
    fn it_plays_the_same_games_as_the_general_path() {
        let players = ["random", "random,seed=7"].map(|name| BatchPlayer::new(&name.parse().unwrap(), None));
        for rules in Rules::all() {
            let simulation = Simulation::new(rules, &Seed::new(rules.to_string()).unwrap(), &players);
            for number in 3..15 {
                let pair = pair::setups(Position::start(rules), number);
                let in_lockstep = simulation.play(&pair, &mut Nobody, &Job::new()).unwrap();
                assert_eq!(in_lockstep, play(&simulation, &pair), "{rules}");
            }
        }
    }
}
