//! RoyalUr.net's JSON games.
#![cfg_attr(feature = "libfuzzer", no_main)]

use ur_core::Game;
use ur_fuzz::{checks, seeds};

/// What the writer never writes: version 1's pieces, metadata, times and abandonment.
const OLDER: &str = r#"{"notation_version":1,"metadata":{"Site":"x"},"settings":{"board_shape":"Standard",
"paths":"Bell","dice":"FourBinary","start_pieces":7.0,"safe_rosettes":true,"rosettes_grant_rolls":true,
"captures_grant_rolls":false},"initial_state":{"type":"wait4move","turn":"L","roll":{"value":3},
"board":{"pieces":{"C4":{"owner":"D","index":0}}},"players":{"L":{"pieces":7,"score":0},"D":{"pieces":6,"score":0}}},
"states":[{"type":"move","time":5,"turn":"L","roll":{"value":3},"move":{"dest":{"owner":"L","index":2}}},
{"type":"abandoned","reason":"player_left","player":"D"},{"type":"win","winner":"L"}]}"#;

ur_fuzz::target!(samples, feed);

fn feed(bytes: &[u8]) {
    let Ok(game) = Game::from_bytes(bytes) else { return };
    let is_writable = bytes.starts_with(br#"{""#) && !game.start().is_won();
    assert!(!is_writable || game.to_json().is_ok(), "what JSON held, it must hold again");
    checks::game_survives_saving(&game);
}

fn samples() -> impl Iterator<Item = String> {
    Game::from_bytes(OLDER.as_bytes()).unwrap();
    seeds::games().into_iter().filter_map(|game| game.to_json().ok()).chain([OLDER.into()])
}
