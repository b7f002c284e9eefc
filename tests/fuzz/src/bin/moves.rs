//! Move text, strict and loose, offered to games.
#![cfg_attr(feature = "libfuzzer", no_main)]

use std::sync::LazyLock;

use ur_core::{Game, MoveName, Roll, Throw};
use ur_fuzz::seeds;

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(seeds::games);

ur_fuzz::target!(samples, feed);

fn feed(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let loose = MoveName::from_loose_text(&text);
    match text.parse::<MoveName>() {
        Ok(name) => assert_eq!((name.to_string(), loose), (text.to_ascii_lowercase(), Ok(name))),
        Err(fault) => assert_eq!(fault.refuse(&text).detail("why"), Some(fault.code())),
    }
    if let Ok(name) = loose {
        assert_eq!(name.to_string().parse(), Ok(name));
        assert_eq!(MoveName::from_loose_text(&name.display_form(Roll::ALL[1], true, true)), Ok(name));
        GAMES.iter().for_each(|game| is_played_only_if_legal(game, name));
    }
    assert!(text.parse::<Roll>().ok().is_none_or(|roll| roll.to_string() == text));
    assert!(text.parse::<Throw>().ok().is_none_or(|throw| throw.to_string() == text));
}

fn samples() -> [&'static str; 6] {
    ["hand-b1", "G1-Home", "3: a2-d2x*", " a2 \u{2013} d2", "0: -", "0111"]
}

fn is_played_only_if_legal(before: &Game, name: MoveName) {
    let mut game = before.clone();
    let played = game.play_text(&name.to_string()).ok();
    assert_eq!(played, before.legal_moves().find(|legal| legal.name() == name));
    assert_eq!(game == *before, played.is_none());
}
