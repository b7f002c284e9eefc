//! Schnapsen's cards, moves, player names, records and views. Every reader gets every input.
#![cfg_attr(feature = "libfuzzer", no_main)]

use std::{fmt::Display, str::FromStr};

use schnapsen_core::{Card, Game, Move, Player, Seat, Seed, Suit, Variant, View};

ur_fuzz::target!(samples, feed);

fn feed(bytes: &[u8]) {
    if let Ok(view) = View::from_bytes(bytes) {
        assert_eq!(view.to_bytes(), bytes);
        is_playable(&view);
    }
    let text = String::from_utf8_lossy(bytes);
    comes_back::<Card>(&text);
    comes_back::<Suit>(&text);
    comes_back::<Move>(&text);
    comes_back::<Seat>(&text);
    comes_back::<Seed>(&text);
    comes_back::<Variant>(&text);
    if let Ok(player) = text.parse::<Player>() {
        assert_eq!(player.to_string().parse::<Player>().unwrap().with_seed(player.seed()), player);
    }
    if let Ok(game) = Game::from_record(&text) {
        assert_eq!(Game::from_record(&game.to_record()).as_ref(), Ok(&game));
        for view in Seat::ALL.map(|seat| game.view(seat)) {
            assert_eq!(View::from_bytes(&view.to_bytes()), Ok(view));
        }
    }
    if let Ok(mv) = text.parse::<Move>() {
        let before = Game::new(Variant::Schnapsen, Seed::hash_of(""), Seat::P2);
        assert_eq!(before.view(Seat::P1).parse_move(&text), Ok(mv));
        let mut game = before.clone();
        assert_eq!(game.play(Seat::P1, mv).is_ok(), before.legal(Seat::P1).contains(&mv));
        assert_eq!(game == before, game.history().is_empty());
    }
}

fn comes_back<T: FromStr + Display + PartialEq>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert!(value.to_string().parse().ok() == Some(value));
    }
}

fn is_playable(view: &View) {
    assert!(!view.to_string().is_empty() && !view.to_html().is_empty());
    let legal = view.legal();
    for name in ["random", "level:1", "level:2", "sampler:1,samples=2", "sampler:3,samples=2,budget=300"] {
        let chosen = name.parse::<Player>().unwrap().choose(view);
        assert!(chosen.map_or(legal.is_empty(), |mv| legal.contains(&mv)), "{name} chose {chosen:?} in\n{view}");
    }
}

fn samples() -> Vec<Vec<u8>> {
    let texts = ["AS", "10\u{2665}", "lead AS", "marriage H", "p1", "sampler:2,seed=x,samples=3,depth=2,budget=9"];
    let mut samples = Vec::from(texts.map(Vec::from));
    samples.push(include_bytes!("../../../../schnapsen-core/tests/data/record-1.txt").into());
    samples.push(include_bytes!("../../../../schnapsen-core/tests/data/view-1.bin").into());
    samples.push(include_bytes!("../../../../schnapsen-core/tests/data/record-1-resigned.txt").into());
    for (variant, name) in Variant::ALL.into_iter().flat_map(|variant| [(variant, "random"), (variant, "level:2")]) {
        let (mut game, player) = (Game::new(variant, Seed::hash_of(name), Seat::P1), name.parse::<Player>().unwrap());
        while let Some(seat) = game.turn().filter(|_| game.deals().len() < 2) {
            samples.push(game.view(seat).to_bytes());
            game.play(seat, player.choose(&game.view(seat)).unwrap()).unwrap();
        }
        samples.extend([game.to_record().into(), game.deal_numbered(1).unwrap().view(Seat::P1).to_bytes()]);
    }
    samples
}
