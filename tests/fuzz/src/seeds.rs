//! Valid inputs for the fuzzer to start from.

use ur_core::{Dice, Game, Position, Rules, Seed, Side};
use ur_testkit::Sampler;

/// The stored table for `pieces=2`.
pub const TABLE: &[u8] = include_bytes!("../../../ur-core/tests/stored/two-pieces.v1.table");
/// The stored `.rgu` table for `pieces=1`.
pub const RGU: &[u8] = include_bytes!("../../../ur-core/tests/stored/one-piece.rgu");
/// The stored network for `pieces=1`.
pub const NETWORK: &[u8] = include_bytes!("../../../ur-core/tests/stored/one-piece.v1.urnet");

/// Short games: seeded and given, from the start and from elsewhere, unfinished, resigned and won.
pub fn games() -> Vec<Game> {
    let mut sampler = Sampler::new(0);
    let mut games = Vec::new();
    for rules in ["finkel", "masters", "blitz", "pieces=1", "blitz pieces=2", "dice=3 pieces=1"] {
        let rules: Rules = rules.parse().unwrap();
        let rolls = Dice::Given((0..12).map(|_| sampler.roll(rules).into()).collect());
        let nearly_won: Position = sampler.game(rules).pop().unwrap();
        for mut game in [
            Game::new(rules, Seed::new("3").unwrap()),
            Game::from_position(sampler.position(rules), rolls.clone()).unwrap(),
            Game::from_position(nearly_won, rolls).unwrap(),
        ] {
            while let Some(chosen) = game.legal_moves().last().filter(|_| game.ply() < 8) {
                game.play(chosen).unwrap();
            }
            games.push(game.clone());
            games.extend(game.resign(Side::Dark).map(|()| game));
        }
    }
    games
}
