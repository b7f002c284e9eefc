//! Games between two random players, which need no batches.
//!
//! A whole match is 2.3 times as fast this way as in lockstep.

use rand_chacha::rand_core::Rng;

use crate::simulation::{GameSetup, GameState, Simulation, random_word};

/// Where a pair's games end, exactly as [`Simulation::play`] would have it.
#[inline]
pub(super) fn play(simulation: &Simulation, pair: &[GameSetup; 2]) -> [GameState; 2] {
    let mut generator = simulation.streams.numbered(pair[0].stream);
    let salts = pair.map(|setup| setup.seats.map(|player| simulation.players[player].salt()));
    let mut games = pair.map(|setup| GameState::new(setup.start));
    while !games.iter().all(|game| game.is_over()) {
        let draw = generator.next_u32();
        // The processor works on one game while the other waits for a result.
        for (index, game) in games.iter_mut().enumerate() {
            if !game.is_over() {
                let salt = salts[index][game.position.side() as usize];
                game.play_at_random(simulation.rolls.roll(draw), random_word(draw, pair[index].variant, salt));
            }
        }
    }
    games
}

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
