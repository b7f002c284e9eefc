//! Player names.
#![cfg_attr(feature = "libfuzzer", no_main)]

use std::env;

use ur_core::{Decision, Player, Position, Roll, Rules};
use ur_fuzz::{checks, files, seeds};

const NAMES: [&str; 8] = [
    "random,seed=7",
    "Level : 4, budget=5000",
    "expectimax:8",
    "network:2,budget=50,file=net",
    "perfect,file=table",
    "perfect,file=a,b",
    "beginner,seed=x",
    "default",
];

ur_fuzz::target!(set_up, feed);

fn feed(bytes: &[u8]) {
    // Without a slash, a path stays in the folder of `set_up`.
    let name = String::from_utf8_lossy(bytes).replace('/', "|");
    let player = match name.parse::<Player>() {
        Ok(player) => player,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    assert_eq!(player.name().parse::<Player>().unwrap().name(), player.name());

    // A race with one piece each, and a finished game: both are quick to search.
    for (rules, text) in [("pieces=1", "4xx1d/8/4xx1l l 0 0 0 0"), ("pieces=2", "4xx2/8/4xxll l 0 0 0 2")] {
        let position = Position::parse(text, rules.parse::<Rules>().unwrap()).unwrap();
        if player.check_rules(position.rules()).is_err() {
            assert!(player.choose(Decision::new(position, Roll::ALL[1]), &checks::job()).is_err());
        } else if is_shallow(&player) {
            checks::ranks_legal_moves(&player, position, Roll::ALL[1]);
        }
    }
}

fn is_shallow(player: &Player) -> bool {
    let head = player.name().split(',').next().unwrap();
    head.split_once(':').map_or(!player.name().contains("budget"), |(_, depth)| depth.parse::<u8>().unwrap() <= 8)
}

/// Enters a folder with the files that the names mention, and gives the names.
fn set_up() -> [&'static str; 8] {
    files::with_contents("net", seeds::NETWORK);
    files::with_contents("a,b", seeds::RGU);
    env::set_current_dir(files::with_contents("table", seeds::TABLE).parent().unwrap()).unwrap();
    NAMES
}
