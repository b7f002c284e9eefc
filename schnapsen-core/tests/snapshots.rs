//! Views saved as bytes.

mod common;

use common::random_match;
use schnapsen_core::{Game, Player, Rules, Seat, Variant, View};

fn views(matches: u32) -> Vec<View> {
    let mut views = Vec::new();
    for (variant, number) in Variant::ALL.into_iter().flat_map(|v| (0..matches).map(move |n| (v, n))) {
        let rules = Rules::new(variant).with_final_claim(number % 2 == 0);
        let mut look = |game: &Game| views.extend(Seat::ALL.map(|seat| game.view(seat)));
        let mut steady = Game::new(rules, random_match(rules, number, |game, _| look(game)).seed(), Seat::P2);
        while let Some(seat) = steady.turn() {
            look(&steady);
            steady.play(seat, Player::level(1).choose(&steady.view(seat)).unwrap()).unwrap();
        }
        let ends = (1..).map_while(|number| steady.deal_numbered(number));
        views.extend(ends.map(|deal| deal.view(Seat::P1)));
        views.push(random_match(rules, number, |_, _| ()).view(Seat::P2));
    }
    views
}

#[test]
fn every_view_comes_back_as_it_was() {
    for view in views(40) {
        let bytes = view.to_bytes();
        assert!(bytes.len() < 200);
        assert_eq!(View::from_bytes(&bytes), Ok(view));
    }
}

#[test]
fn damaged_bytes_are_refused_or_can_be_played() {
    let player: Player = "sampler:1,samples=1".parse().unwrap();
    for view in views(2).into_iter().step_by(13) {
        let bytes = view.to_bytes();
        assert!(View::from_bytes(&[&bytes[..], &[0]].concat()).is_err());
        for at in 0..bytes.len() {
            assert!(View::from_bytes(&bytes[..at]).is_err());
            for change in [1, 2, 6, 128, 254, 255] {
                let mut damaged = bytes.clone();
                damaged[at] = damaged[at].wrapping_add(change);
                let Ok(view) = View::from_bytes(&damaged) else { continue };
                let legal = view.legal();
                assert!(player.choose(&view).map_or(legal.is_empty(), |mv| legal.contains(&mv)), "{view}");
            }
        }
    }
}

#[test]
fn version_1_is_still_read() {
    let game = Game::from_record(include_str!("data/record-1.txt")).unwrap();
    assert_eq!(View::from_bytes(include_bytes!("data/view-1.bin")), Ok(game.view(Seat::P1)));
    assert!(View::from_bytes(&[2]).unwrap_err().to_string().contains("version"));
}
