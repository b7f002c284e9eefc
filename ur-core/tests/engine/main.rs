//! The board, games, records, the classic bot, players and matches, without any reference file.

mod board;
mod classic;
mod coach;
mod estimates;
mod game;
mod intervals;
mod matches;
mod mistakes;
mod players;
mod policies;
mod reasons;
mod records;
mod report_cards;
mod resolver;
mod state;
mod tournaments;

use ur_core::{Dice, Game, Position, Roll, Rules, Seed};
use ur_testkit::Sampler;

fn seed(text: &str) -> Seed {
    Seed::new(text).unwrap()
}

fn with_rolls(position: &str, rules: Rules, rolls: &[usize]) -> Game {
    let casts = rolls.iter().map(|roll| Roll::ALL[*roll].into()).collect();
    Game::from_position(Position::parse(position, rules).unwrap(), Dice::Given(casts)).unwrap()
}

/// A game of any kind, some way in: any rules, seeded or given dice, any start, perhaps won or resigned.
fn any_game(sampler: &mut Sampler) -> Game {
    let (rules, seed) = (sampler.rules(), seed(&sampler.below(1 << 30).to_string()));
    let start = if sampler.below(2) == 0 { Position::start(rules) } else { sampler.position(rules) };
    let mut game = match sampler.below(3) {
        0 => Game::new(rules, seed),
        1 => Game::from_position(start, Dice::Seeded(seed)).unwrap(),
        _ => Game::from_position(start, Dice::Given((0..200).map(|_| sampler.roll(rules).into()).collect())).unwrap(),
    };
    for _ in 0..sampler.below(250) {
        let mut moves = game.legal_moves();
        let Some(chosen) = moves.nth(sampler.below(moves.len().max(1))) else { break };
        game.play(chosen).unwrap();
    }
    if let (Some(side), 0) = (game.side(), sampler.below(4)) {
        game.resign(side).unwrap();
    }
    game
}
