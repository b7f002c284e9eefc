//! Matches that begin part-way, are taken back, or end by resignation.

mod common;

use common::random_match;
use schnapsen_core::*;

const RESIGNED: &str = include_str!("data/record-1-resigned.txt");

#[test]
fn a_match_begins_from_any_score_that_one_can_have() {
    for (variant, possible) in [(Variant::Schnapsen, 1..=7), (Variant::SixtySix, 0..=6)] {
        for score in (-2..10).chain([i32::MIN, i32::MAX]) {
            for scores in [[score, 3], [3, score]].map(BySeat) {
                let begun = Game::from_scores(variant, Seed::hash_of("a"), Seat::P1, scores);
                assert_eq!(begun.map(|game| game.scores()).ok(), possible.contains(&score).then_some(scores));
            }
        }
    }
}

#[test]
fn a_match_from_a_score_ends_sooner_and_is_restored() {
    for (variant, scores) in [(Variant::Schnapsen, BySeat([1, 1])), (Variant::SixtySix, BySeat([6, 6]))] {
        let mut game = Game::from_scores(variant, Seed::hash_of("a"), Seat::P1, scores).unwrap();
        let mut events = Vec::new();
        while let Some(seat) = game.turn() {
            events.extend(game.play(seat, Player::level(2).choose(&game.view(seat)).unwrap()).unwrap());
        }
        assert_eq!((game.deals().len(), game.first_scores(), game.events()), (1, scores, events));
        assert_eq!(Game::from_record(&game.to_record()), Ok(game));
    }
}

#[test]
fn either_seat_may_resign_at_any_point() {
    for variant in Variant::ALL {
        let mut finished = random_match(variant, 1, |before, on_turn| {
            for loser in Seat::ALL {
                let mut game = before.clone();
                let event = game.resign(loser).unwrap();
                let result = game.result().unwrap();
                assert_eq!(
                    (result.winner, result.scores, result.by_resignation),
                    (loser.other(), before.scores(), true)
                );
                assert_eq!((game.turn(), game.events().pop()), (None, Some(event)));
                assert_eq!(game.play(on_turn, before.legal(on_turn)[0]), Err(Refusal::GameOver));
                assert_eq!(game.deal_numbered(game.deal().number()).unwrap().table().turn(), None);
                assert_eq!(Game::from_record(&game.to_record()).as_ref(), Ok(&game));

                let view = game.view(on_turn);
                assert_eq!((view.winner(), view.legal().len()), (Some(loser.other()), 0));
                assert_eq!(Player::default().choose(&view), None);
                assert!(view.to_string().ends_with(&format!("{loser} has resigned the match")));
                assert_eq!(View::from_bytes(&view.to_bytes()), Ok(view));
            }
        });
        assert_eq!(finished.resign(Seat::P1), Err(Refusal::GameOver));
        assert!(!finished.result().unwrap().by_resignation);
    }
}

#[test]
fn a_record_holds_first_scores_and_a_resignation() {
    let game = Game::from_record(RESIGNED).unwrap();
    assert_eq!((game.scores(), game.result().unwrap().winner), (BySeat([2, 5]), Seat::P2));
    assert_eq!(game.to_record(), RESIGNED);
    assert_eq!(Game::from_record(&RESIGNED.to_uppercase().replace(' ', " \t")), Ok(game));
    for (old, new, start) in [
        ("2 5", "2", "line 6: bad scores"),
        ("2 5", "2 5 1", "line 6: bad scores"),
        ("2 5", "0 5", "line 6: bad scores"),
        ("p1 lead JC", "scores 1 1", "line 7: bad seat"),
        ("p1 resign", "p1 resign\np2 follow QC", "line 9: the match is over"),
    ] {
        let message = Game::from_record(&RESIGNED.replace(old, new)).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn undo_retraces_a_match() {
    for variant in Variant::ALL {
        let mut earlier = Vec::new();
        let mut game = random_match(variant, 2, |game, _| earlier.push(game.clone()));
        while let Some(before) = earlier.pop() {
            assert!(game.undo() && game == before);
        }
        let start = game.clone();
        game.resign(Seat::P1).unwrap();
        assert!(game.undo() && !game.undo() && game == start);
    }
}
