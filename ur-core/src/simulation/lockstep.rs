//! The loop that plays many games a ply at a time, so that their choices can be made in batches.

use super::GameState;
use crate::{Decision, Job, Move, Result, Roll};

/// Supplies the rolls and the choices. A game is known by its index among those being played.
pub(crate) trait Driver {
    /// The roll for a game's next ply. At each ply the unfinished games ask in order.
    fn roll(&mut self, game: usize, state: GameState) -> Roll;

    /// Calls `play` once for each of the `waiting` games, in any order, with one of its two or more moves.
    ///
    /// It is called after each ply's rolls, even if they left no game with a choice.
    fn choose(&mut self, waiting: &[(usize, Decision)], job: &Job, play: impl FnMut(usize, Move)) -> Result<()>;
}

/// Plays every game to its end.
pub(crate) fn play(games: &mut [GameState], driver: &mut impl Driver, job: &Job) -> Result<()> {
    let mut unfinished: Vec<usize> = (0..games.len()).collect();
    let mut waiting = Vec::with_capacity(games.len());
    loop {
        unfinished.retain(|&game| !games[game].is_over());
        if unfinished.is_empty() {
            return Ok(());
        }
        job.check()?;
        waiting.clear();
        for &game in &unfinished {
            let state = &mut games[game];
            let roll = driver.roll(game, *state);
            if !state.play_if_no_choice(roll) {
                waiting.push((game, state.decision(roll)));
            }
        }
        driver.choose(&waiting, job, |game, chosen| games[game].play(chosen.roll(), chosen.from_step().into()))?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dice, Game, PLY_CAP, Position, Rules, Seed};

    /// Rolls as a seeded [`Game`] does, or always 0 in a game without a seed, and plays the last legal move.
    struct LastMove(Vec<Option<Seed>>);

    impl Driver for LastMove {
        fn roll(&mut self, game: usize, state: GameState) -> Roll {
            let rules = state.position.rules();
            self.0[game].as_ref().map_or(Roll::ALL[0], |seed| rules.roll_of(seed.throw(state.ply, rules)))
        }

        fn choose(&mut self, waiting: &[(usize, Decision)], _: &Job, mut play: impl FnMut(usize, Move)) -> Result<()> {
            for &(game, decision) in waiting {
                assert!(decision.moves().len() >= 2);
                play(game, decision.moves().last().unwrap());
            }
            Ok(())
        }
    }

    #[test]
    fn games_end_as_a_game_does() {
        let seeds: Vec<_> = Rules::all().map(|rules| Seed::new(rules.to_string()).ok()).collect();
        let mut games: Vec<_> = Rules::all().map(|rules| GameState::new(Position::start(rules))).collect();
        play(&mut games, &mut LastMove(seeds.clone()), &Job::new()).unwrap();
        for ((rules, seed), end) in Rules::all().zip(seeds).zip(games) {
            let mut game = Game::from_position(Position::start(rules), Dice::Seeded(seed.unwrap())).unwrap();
            while let Some(last) = game.legal_moves().last() {
                game.play(last).unwrap();
            }
            assert_eq!(end, GameState { position: game.position(), ply: game.ply() }, "{rules}");
        }
    }

    #[test]
    fn a_game_that_goes_nowhere_stops_at_the_ply_cap() {
        let position = Position::start(Rules::FINKEL);
        let mut games = [GameState::new(position)];
        play(&mut games, &mut LastMove(vec![None]), &Job::new()).unwrap();
        assert_eq!(games, [GameState { position, ply: PLY_CAP }]);
    }
}
