use ur_core::{Dice, Ending, ErrorKind, Game, Outcome, PLY_CAP, Refusal, Roll, Rules, Seed, Side, Square};
use ur_testkit::Sampler;

use crate::{any_game, seed, with_rolls};

const START: &str = "4xx2/8/4xx2 l 7 0 7 0";

#[test]
fn a_seed_fixes_the_throws_and_the_opening() {
    let seed = seed("royalur pinned one");
    let throws = [0, 1, 2, 3, 4].map(|number| seed.throw(number, Rules::FINKEL).to_string());
    assert_eq!(throws, ["1100", "1101", "0010", "1010", "0100"]);
    let game = Game::new(Rules::FINKEL, seed);
    assert_eq!(
        (game.side(), game.roll(), game.opening().len(), game.throws()),
        (Some(Side::Dark), Some(Roll::ALL[1]), 2, 3)
    );
    assert_eq!(Seed::new("").unwrap_err().kind(), ErrorKind::BadArgument);
    assert_eq!(Seed::new(vec![0; Seed::LIMIT + 1]).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_ne!(Seed::random().unwrap(), Seed::random().unwrap());
}

#[test]
fn undo_restores_the_game() {
    let mut sampler = Sampler::new(1);
    for _ in 0..500 {
        let before = any_game(&mut sampler);
        for chosen in before.legal_moves() {
            let mut game = before.clone();
            game.play(chosen).unwrap();
            if game.resign(Side::Dark).is_ok() {
                assert!(game.undo());
            }
            assert!(game.undo());
            assert_eq!(game, before);
        }
    }
    assert!(!with_rolls(START, Rules::FINKEL, &[0, 0, 2]).undo());
}

#[test]
fn exactly_the_legal_moves_are_taken_and_a_refusal_changes_nothing() {
    let mut sampler = Sampler::new(2);
    let places: Vec<_> = Square::ALL.map(Square::name).into_iter().chain(["hand", "home", "e1"]).collect();
    for _ in 0..60 {
        let before = any_game(&mut sampler);
        for text in places.iter().flat_map(|from| places.iter().map(move |to| format!("{from}-{to}"))) {
            let mut game = before.clone();
            let legal = before.legal_moves().any(|legal| legal.to_string() == text);
            assert_eq!(game.play_text(&text).is_ok(), legal);
            assert_eq!(game != before, legal);
        }
    }
}

#[test]
fn a_refusal_is_the_first_that_applies() {
    let busy = "4xx2/dl1d1l2/l3xxl1 l 0 3 5 0";
    for (position, rolls, text, refusal) in [
        ("4xx2/8/4xx2 d 0 7 7 0", &[1][..], "?", Refusal::GameOver),
        (START, &[], "?", Refusal::NoRoll),
        (busy, &[2], "b2d2", Refusal::BadMove),
        (busy, &[2], "hand-c1", Refusal::NoPiece),
        (busy, &[2], "a2-c2", Refusal::NotYourPiece),
        (busy, &[2], "f2-g2", Refusal::WrongDistance),
        (busy, &[2], "f2-home", Refusal::WrongDistance),
        (busy, &[2], "a1-b2", Refusal::OwnPiece),
        (busy, &[2], "b2-d2", Refusal::SafeRosette),
        (busy, &[2], "g1-home", Refusal::Overshoot),
    ] {
        let error = with_rolls(position, Rules::FINKEL, rolls).play_text(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Refused(refusal), "{text}");
    }
}

#[test]
fn a_capture_keeps_the_turn_only_in_blitz() {
    for (rules, side) in [(Rules::BLITZ, Side::Light), ("blitz captures_grant_rolls=0".parse().unwrap(), Side::Dark)] {
        let mut game = with_rolls("4xx2/ld6/4xx2 l 4 0 4 0", rules, &[1]);
        assert!(game.play_text("a2-b2").unwrap().captures());
        assert_eq!(game.side(), Some(side));
    }
}

#[test]
fn the_ply_cap_draws_unless_the_last_ply_wins() {
    let mut rolls = vec![0; PLY_CAP as usize - 1];
    rolls.push(1);
    for (position, text, winner, how) in [
        ("4xxd1/8/4xx2 l 7 0 0 6", "g3-home", Some(Side::Dark), Ending::Home),
        (START, "hand-d3", None, Ending::PlyCap),
    ] {
        let mut game = with_rolls(position, Rules::FINKEL, &rolls);
        game.play_text(text).unwrap();
        assert_eq!(game.outcome(), Some(Outcome { winner, how }));
        assert_eq!(game.to_record().replay().unwrap(), game);
    }
}

#[test]
fn rolls_can_be_added_and_withdrawn_one_at_a_time() {
    let mut game = with_rolls(START, Rules::FINKEL, &[]);
    game.add_roll(Roll::ALL[2]).unwrap();
    game.play_text("hand-c1").unwrap();
    let waiting = game.clone();
    game.add_roll(Roll::ALL[0]).unwrap();
    assert_eq!((game.side(), game.roll(), game.ply()), (Some(Side::Light), None, 2));
    game.add_roll(Roll::ALL[3]).unwrap();
    assert_eq!(game.legal_moves().len(), 2);
    assert!(game.withdraw_roll() && game.withdraw_roll() && !game.withdraw_roll());
    assert_eq!(game, waiting);
    assert_eq!(game.dice(), &Dice::Given(vec![Roll::ALL[2].into()]));
    assert!(Game::new(Rules::FINKEL, seed("a")).add_roll(Roll::ALL[1]).is_err());
}
