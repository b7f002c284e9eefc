//! Games between random players, side by side in vector lanes, with no branch that depends on the dice.

use std::array;

use fearless_simd::{dispatch, prelude::*};
use rand_chacha::{ChaCha8Rng, rand_core::Rng};

use super::{
    GameSetup, GameState, Observer, Simulation,
    lanes::{Salts, random_origin},
};
use crate::{
    PLY_CAP, Simd,
    board::lanes::{LANES, LaneRules, PositionRows, Row, Words},
    machine::Instructions,
};

/// The plies of a stretch. A generator makes so many draws at once.
const STRETCH: usize = 64;

/// Where the games end, exactly as in lockstep. The observer hears of no choices.
pub(super) fn play(
    simulation: &Simulation,
    setups: &[GameSetup],
    observer: &mut impl Observer,
    simd: Simd,
) -> Vec<GameState> {
    let Some(first) = setups.first() else { return Vec::new() };
    let (mut group, level) = (Group::new(LaneRules::new(first.start.rules())), simd.level());
    let mut games: Vec<_> = setups.iter().map(|setup| GameState::new(setup.start)).collect();
    for (number, (setups, games)) in setups.chunks(LANES).zip(games.chunks_mut(LANES)).enumerate() {
        group.begin(simulation, setups);
        while !games.iter().all(|game| game.is_over()) {
            group.draw();
            let plies = dispatch!(level, simd => group.play_stretch(simd));
            for (lane, game) in games.iter_mut().enumerate().filter(|(_, game)| !game.is_over()) {
                let state_after = |plies: u64| GameState {
                    position: group.history[plies as usize].get(lane, &group.rules),
                    ply: game.ply + plies,
                };
                let plies = u64::from(plies[lane]).min(PLY_CAP - game.ply);
                (0..plies).for_each(|ply| observer.before_roll(number * LANES + lane, state_after(ply)));
                *game = state_after(plies);
            }
            group.history[0] = group.history[STRETCH];
        }
    }
    games
}

/// Up to [`LANES`] games, which are played until the longest has ended.
struct Group {
    rules: LaneRules,
    /// Neighbours on one stream share a generator, which is in the place of the first.
    generators: Vec<Option<ChaCha8Rng>>,
    /// Light's, then dark's.
    salts: [Salts; 2],
    draws: [Row; STRETCH],
    /// The positions before each ply of the stretch, and after the last.
    history: [PositionRows; STRETCH + 1],
}

impl Group {
    fn new(rules: LaneRules) -> Self {
        let (draws, history) = ([[0; LANES]; STRETCH], [PositionRows::default(); STRETCH + 1]);
        Self { rules, generators: Vec::with_capacity(LANES), salts: Default::default(), draws, history }
    }

    fn begin(&mut self, simulation: &Simulation, setups: &[GameSetup]) {
        // Spare lanes play the last game again.
        let setups: [_; LANES] = array::from_fn(|lane| setups[lane.min(setups.len() - 1)]);
        self.generators.clear();
        for (lane, setup) in setups.iter().enumerate() {
            let is_first = lane == 0 || setups[lane - 1].stream != setup.stream;
            self.generators.push(is_first.then(|| simulation.streams.numbered(setup.stream)));
            self.history[0].set(lane, setup.start);
        }
        let salt = |setup: GameSetup, side: usize| (setup.variant, simulation.players[setup.seats[side]].salt());
        self.salts = [0, 1].map(|side| Salts::new(setups.map(|setup| salt(setup, side))));
    }

    fn draw(&mut self) {
        let mut draws = [[0; 4]; STRETCH];
        for (lane, generator) in (0..LANES).zip(&mut self.generators) {
            if let Some(generator) = generator {
                generator.fill_bytes(draws.as_flattened_mut());
            }
            for (row, draw) in self.draws.iter_mut().zip(&draws) {
                row[lane] = u32::from_le_bytes(*draw);
            }
        }
    }

    /// Fills the history, and gives each game's plies until it was won. What it holds after those is of no use.
    #[inline(always)]
    fn play_stretch<S: Instructions>(&mut self, simd: S) -> Row {
        let (rules, [light, dark]) = (self.rules, &self.salts);
        let (mut positions, mut plies, same_salts) = (self.history[0].load(simd), Words::splat(simd, 0), light == dark);
        for (draws, after) in self.draws.iter().zip(&mut self.history[1..]) {
            // A winner stays one, since it has no piece left to lose.
            let won = positions.are_won(&rules);
            if won.all_true() {
                break;
            }
            let draws = Words::load_array_ref(simd, draws);
            let mut fractions = light.fractions(draws);
            if !same_salts {
                fractions = positions.side.simd_eq(0).select(fractions, dark.fractions(draws));
            }
            let rolls = rules.rolls(draws);
            positions = positions.played(random_origin(positions.origins(rolls, &rules), fractions), rolls, &rules);
            after.store(positions);
            plies = won.select(plies, plies + 1);
        }
        plies.to_array()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Job, Position, Rules, Seed, simulation::BatchPlayer};

    /// Each game's states before its rolls.
    #[derive(Debug, PartialEq)]
    struct Histories(Vec<Vec<GameState>>);

    impl Observer for Histories {
        fn before_roll(&mut self, game: usize, state: GameState) {
            self.0[game].push(state);
        }
    }

    #[test]
    fn every_vector_path_plays_the_games_of_the_lockstep() {
        ur_testkit::skip_absent_vector_paths();
        let players = ["random", "random,seed=7"].map(|name| BatchPlayer::new(&name.parse().unwrap(), None));
        for rules in Rules::all() {
            let simulation = Simulation::new(rules, &Seed::new(rules.to_string()).unwrap(), &players);
            // Some streams are shared, and the last group is not full.
            let setup = |game: usize| GameSetup {
                start: Position::start(rules),
                stream: 2 * game as u64 / 3,
                variant: game as u32 % 2,
                seats: [game % 2, 1 - game % 2],
            };
            let setups: Vec<_> = (0..LANES + 5).map(setup).collect();
            let no_histories = || Histories(vec![Vec::new(); setups.len()]);
            let mut plain = no_histories();
            let ends = simulation.play(&setups, &mut plain, &Job::new()).unwrap();
            for simd in Simd::supported() {
                let mut fast = no_histories();
                assert_eq!(play(&simulation, &setups, &mut fast, simd), ends, "{rules}, {simd}");
                assert!(fast == plain, "{rules}, {simd}");
            }
        }
    }
}
