//! Players and duels.

mod common;

use std::ops::ControlFlow;

use common::random_match;
use schnapsen_core::*;

fn duel(duel: Duel, first: &str, second: &str) -> Score {
    duel.run(&first.parse().unwrap(), &second.parse().unwrap(), |_| ControlFlow::Continue(())).unwrap()
}

fn cards(names: &str) -> Vec<Card> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

#[test]
fn the_levels_never_claim_falsely_in_100_000_matches() {
    for variant in Variant::ALL {
        let report = duel(Duel::new(variant, 50_000, Seed([1; 32])), "level:2", "level:1");
        assert_eq!((report.matches, report.false_claims), (50_000, [0, 0]));
        assert!((0.58..0.76).contains(&report.win_rate()), "{report:?}");
    }
}

#[test]
fn the_weakest_sampler_beats_level_2() {
    for variant in Variant::ALL {
        let report = duel(Duel::new(variant, 100, Seed([2; 32])), "sampler:1", "level:2");
        assert_eq!(report.false_claims, [0, 0]);
        assert!(report.win_rate() - report.ci95() > 0.5, "{report:?}");
    }
}

#[test]
fn every_player_moves_legally_on_any_budget_and_only_in_turn() {
    for name in ["random", "level:1", "level:2", "sampler:1", "sampler:3,budget=1", "sampler:3,depth=6,budget=500"] {
        let player: Player = name.parse().unwrap();
        for variant in Variant::ALL {
            let over = random_match(variant, 4, |game, seat| {
                assert!(game.legal(seat).contains(&player.choose(&game.view(seat)).unwrap()));
                assert_eq!(player.choose(&game.view(seat.other())), None);
            });
            assert_eq!(Seat::ALL.map(|seat| player.choose(&over.view(seat))), [None, None]);
        }
    }
}

#[test]
fn a_duel_is_the_same_on_any_number_of_threads() {
    let settings = Duel::new(Variant::SixtySix, 11, Seed([3; 32]));
    let [one, four] = [1, 4].map(|threads| duel(settings.with_threads(threads), "sampler:1", "random"));
    assert_eq!(one, four);
    assert_eq!((one.matches, one.wins.iter().sum::<u64>(), one.pairs.iter().sum::<u64>()), (11, 11, 5));
}

#[test]
fn swapping_seats_cancels_the_luck_of_equal_players() {
    let mut report = duel(Duel::new(Variant::Schnapsen, 200, Seed([4; 32])), "level:2", "level:2");
    assert_eq!((report.win_rate(), report.ci95()), (0.5, 0.0));
    report.pairs = [1, 1, 1];
    assert!((report.ci95() - 1.96 * 0.5 / 3_f64.sqrt()).abs() < 1e-12);
}

#[test]
fn progress_comes_on_the_calling_thread_and_can_cancel() {
    let (player, caller) = (Player::level(1), std::thread::current().id());
    let run = |matches| {
        Duel::new(Variant::Schnapsen, matches, Seed([5; 32])).run(&player, &player, |done| {
            assert_eq!(std::thread::current().id(), caller);
            if done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    };
    assert_eq!(run(u64::MAX), Err(Error::Cancelled));
    assert!(matches!(run(0), Err(Error::Unreadable { .. })));
}

#[test]
fn names_round_trip_and_bad_ones_are_explained() {
    for name in Player::NAMES.into_iter().chain(["sampler:2,samples=7,depth=6,budget=9"]) {
        assert_eq!(name.parse::<Player>().unwrap().to_string(), name);
    }
    for (name, cause) in [
        ("level:3", "sampler:1"),
        ("random,samples=2", "only seed"),
        ("sampler:1,samples=0", "1 to"),
        ("sampler:1,depth", "NAME=VALUE"),
    ] {
        assert!(name.parse::<Player>().unwrap_err().to_string().contains(cause), "{name}");
    }
    let player: Player = "random,seed=abc".parse().unwrap();
    assert_eq!(player.seed_for(Seat::P2, 17), Seed::hash_of("abc:p2:17"));
}

#[test]
fn the_levels_decisions_stand_alone() {
    let mut situation = Situation::default();
    situation.trump = Some(Suit::Hearts);
    let hand = cards("JH TH QS AC AD");
    let name = |card: Option<Card>| card.unwrap().to_string();
    assert_eq!(name(situation.best_lead(&hand)), "JH");
    assert_eq!(situation.best_lead(&[]), None);
    assert_eq!(["JS", "KS", "AH"].map(|led| name(situation.best_follow(&hand, cards(led)[0]))), ["QS", "JH", "JH"]);
    situation.level = 2;
    assert_eq!(name(situation.best_lead(&hand)), "QS");
    assert_eq!(situation.hand_strength(&hand), 53);
    for (points, closes, claims) in [(32, false, false), (33, true, false), (65, true, false), (66, false, true)] {
        situation.my_points = points;
        assert_eq!((situation.should_close(&hand), situation.should_claim()), (closes, claims));
    }
    situation.phase = 2;
    assert_eq!(name(situation.best_lead(&hand)), "AD");
    let marriages = [Suit::Spades, Suit::Clubs, Suit::Hearts].map(|suit| Marriage::new(suit, Suit::Hearts));
    assert_eq!([0, 2, 3].map(|count| Situation::best_marriage(&marriages[..count])), [None, Some(1), Some(2)]);
}

#[test]
fn a_visitor_cannot_make_a_player_think_longer() {
    for name in Player::NAMES.into_iter().chain(["sampler", "sampler:2,seed=7"]) {
        assert_eq!(Player::for_visitor(name), name.parse());
    }
    for name in ["sampler:3,depth=6", "sampler:1,samples=1000000", "sampler,budget=1000001", "oracle"] {
        assert!(Player::for_visitor(name).is_err(), "{name}");
    }
}

/// The game points that `seat` makes of a deal under best play with open cards, by trying every move.
fn worth(deal: &Deal, seat: Seat) -> i8 {
    let Some(mover) = deal.table().turn() else {
        let result = deal.table().result().unwrap();
        return result.game_points as i8 * if result.winner == Some(seat) { 1 } else { -1 };
    };
    let after = deal.legal(mover).into_iter().map(|mv| worth_after(deal, mv, seat));
    if mover == seat { after.max() } else { after.min() }.unwrap()
}

fn worth_after(deal: &Deal, mv: Move, seat: Seat) -> i8 {
    let mut after = deal.clone();
    after.play(deal.table().turn().unwrap(), mv).unwrap();
    worth(&after, seat)
}

#[test]
fn a_hint_rates_every_move_and_is_exact_once_the_talon_is_used_up() {
    let mut exact = 0;
    for (variant, number) in Variant::ALL.into_iter().flat_map(|variant| (0..6).map(move |number| (variant, number))) {
        let mut game = Game::new(variant, Seed::hash_of([number]), Seat::P1);
        while let Some(seat) = game.turn().filter(|_| game.deals().is_empty()) {
            let (hint, legal) = (game.view(seat).hint(), game.legal(seat));
            assert!(hint.len() == legal.len() && hint.is_sorted_by(|a, b| a.game_points >= b.game_points));
            assert!(hint.iter().all(|rated| legal.contains(&rated.candidate) && rated.game_points.abs() <= 3.0));
            if game.deal().table().talon_left() == 0 && game.deal().hand(seat).len() < 5 {
                for rated in &hint {
                    assert_eq!(
                        rated.game_points,
                        worth_after(game.deal(), rated.candidate, seat).into(),
                        "{}",
                        game.view(seat)
                    );
                    exact += 1;
                }
            }
            assert!(game.view(seat.other()).hint().is_empty());
            // Playing on with 66 shows that the hint values that too.
            game.play(seat, *legal.last().unwrap()).unwrap();
        }
    }
    assert!(exact > 100);
}

#[test]
fn difficulties_name_ever_stronger_players() {
    let names = Player::DIFFICULTIES.map(|name| name.parse::<Player>().unwrap().to_string());
    assert!(
        names.map(|name| Player::NAMES.iter().position(|known| *known == name).unwrap()).is_sorted_by(|a, b| a < b)
    );
}
