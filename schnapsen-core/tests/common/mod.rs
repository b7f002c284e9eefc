use schnapsen_core::{Game, Player, Rules, Seat, Seed};

/// Plays a seeded match at random, showing `visit` every state in which a seat is to move.
pub fn random_match(rules: impl Into<Rules>, number: u32, mut visit: impl FnMut(&Game, Seat)) -> Game {
    let player: Player = format!("random,seed={number}").parse().unwrap();
    let mut game = Game::new(rules, Seed::hash_of(number.to_be_bytes()), Seat::P1);
    while let Some(seat) = game.turn() {
        visit(&game, seat);
        game.play(seat, player.choose(&game.view(seat)).unwrap()).unwrap();
    }
    game
}
