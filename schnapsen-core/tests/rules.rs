//! The rules, checked on their own terms.

mod common;

use std::collections::HashSet;

use common::random_match;
use schnapsen_core::*;

fn every_move() -> Vec<Move> {
    let cards = Card::all().flat_map(|card| [Move::Lead(card), Move::Follow(card)]);
    let plain = [Move::Claim, Move::Exchange, Move::Close, Move::Draw];
    cards.chain(Suit::ALL.map(Move::Marriage)).chain(plain).collect()
}

#[test]
fn the_shuffle_is_fixed() {
    let decks: [&[u8]; 2] = [
        &[23, 1, 7, 13, 11, 10, 22, 20, 5, 3, 15, 2, 9, 4, 16, 8, 17, 21, 14, 19],
        &[11, 12, 2, 10, 3, 19, 15, 20, 18, 7, 9, 23, 6, 24, 1, 5, 13, 4, 21, 22, 16, 14, 8, 17],
    ];
    for (variant, deck) in Variant::ALL.into_iter().zip(decks) {
        let deal = Deal::new(variant, Seed([0; 32]), 1, Seat::P2).unwrap();
        let hands = Seat::ALL.into_iter().flat_map(|seat| deal.hand(seat).cards().to_vec());
        let ids: Vec<u8> = hands.chain(deal.talon()).chain(deal.table().turn_up()).map(Card::id).collect();
        assert_eq!(ids, deck);
    }
}

#[test]
fn exactly_the_listed_moves_are_accepted_and_a_refusal_changes_nothing() {
    for (variant, number) in Variant::ALL.into_iter().flat_map(|v| (0..10).map(move |n| (v, n))) {
        let over = random_match(variant, number, |game, seat| {
            assert!(game.legal(seat.other()).is_empty());
            for mv in every_move() {
                let mut copy = game.clone();
                assert_eq!(copy.play(seat.other(), mv), Err(Refusal::NotYourTurn));
                let accepted = copy.play(seat, mv).is_ok();
                assert_eq!(accepted, game.legal(seat).contains(&mv), "{mv}");
                assert_eq!(accepted, copy != *game);
            }
        });
        assert_eq!(over.clone().attempt(Attempt::default()), Err(Refusal::GameOver));
        assert_eq!(over.deal().clone().attempt(Attempt::default()), Err(Refusal::DealOver));
        assert_eq!(over.deal().events().last(), Some(&Event::DealEnd(*over.deals().last().unwrap())));
    }
}

#[test]
fn cards_and_points_are_conserved() {
    for (variant, number) in Variant::ALL.into_iter().flat_map(|v| (0..50).map(move |n| (v, n))) {
        random_match(variant, number, |game, _| {
            let (deal, table) = (game.deal(), game.deal().table());
            let held = Seat::ALL.into_iter().flat_map(|seat| deal.hand(seat).sorted());
            let mut cards: Vec<Card> =
                held.chain(deal.talon()).chain(table.turn_up()).chain(table.cards_out()).collect();
            cards.sort();
            let Some(FieldValue::Ranks(ranks)) = variant.field("ranks") else { panic!("no ranks") };
            assert!(Card::of_ranks(ranks).eq(cards));
            assert_eq!(usize::from(table.talon_left()), deal.talon().chain(table.turn_up()).count());
            for seat in Seat::ALL {
                let won = table.tricks().iter().filter(|trick| trick.winner == seat);
                let melds = table.melds().iter().filter(|meld| meld.seat == seat && won.clone().count() > 0);
                let declared: u8 = melds.map(|meld| meld.value).sum();
                let taken: u8 = won.map(|trick| trick.lead.points() + trick.follow.points()).sum();
                assert_eq!(table.points()[seat], declared + taken);
                assert_eq!(game.view(seat).opponent_hand_size(), deal.hand(seat.other()).len());
            }
        });
    }
}

#[test]
fn every_ending_occurs_and_pays_its_due() {
    let mut seen = HashSet::new();
    for (variant, number) in Variant::ALL.into_iter().flat_map(|v| (0..3000).map(move |n| (v, n))) {
        // Level 2 against level 1 plays deals out; random play closes them.
        let mut game = Game::new(variant, Seed::hash_of(format!("{number}")), Seat::P1);
        while let Some(seat) = game.turn() {
            game.play(seat, Player::level(seat as i64 + 1).choose(&game.view(seat)).unwrap()).unwrap();
        }
        for deal in [game.deals(), random_match(variant, number, |_, _| ()).deals()].concat() {
            let scale = |seat: Seat| 1 + u8::from(deal.points[seat] < 33) + u8::from(deal.tricks[seat] == 0);
            let due = match (deal.how, variant) {
                (Ending::Drawn, _) => 0..=0,
                (Ending::LastTrick, Variant::Schnapsen) => 1..=1,
                (Ending::BeatCloser, Variant::SixtySix) => 2..=2,
                (Ending::BeatCloser | Ending::FailedClose, _) => 2..=3,
                (Ending::ClosedOut, Variant::Schnapsen) => scale(deal.loser().unwrap())..=3,
                _ => scale(deal.loser().unwrap())..=scale(deal.loser().unwrap()),
            };
            assert!(due.contains(&deal.game_points), "{deal:?}");
            seen.insert(deal.how);
        }
    }
    assert_eq!(seen, Ending::ALL.into_iter().filter(|&how| how != Ending::FalseClaim).collect());
}

#[test]
fn a_false_claim_costs_three_only_in_schnapsen() {
    for (variant, cost) in [(Variant::Schnapsen, 3), (Variant::SixtySix, 2)] {
        let mut deal = Deal::new(variant, Seed([0; 32]), 1, Seat::P2).unwrap();
        assert_eq!(deal.play(Seat::P1, Move::Claim), Err(Refusal::CannotClaim));
        for seat in Seat::ALL {
            deal.play(seat, *deal.legal(seat).last().unwrap()).unwrap();
        }
        let claimant = deal.table().leader();
        deal.play(claimant, Move::Claim).unwrap();
        let result = deal.table().result().unwrap();
        assert_eq!((result.how, result.loser(), result.game_points), (Ending::FalseClaim, Some(claimant), cost));
    }
}

#[test]
fn the_final_claim_saves_a_closer_who_reaches_66_with_the_last_trick() {
    let mut saved = 0;
    for number in 0..200 {
        random_match(Rules::new(Variant::Schnapsen).with_final_claim(false), number, |game, seat| {
            let (old, table) = (game.deal(), game.deal().table());
            if !old.hand(seat.other()).is_empty() {
                return;
            }
            let mut without = old.clone();
            without.play(seat, old.legal(seat)[0]).unwrap();
            let mut with = Deal::new(Variant::Schnapsen, old.seed(), old.number(), table.dealer()).unwrap();
            for &(seat, mv) in without.history() {
                with.play(seat, mv).unwrap();
            }
            let [without, with] = [without, with].map(|deal| deal.table().result().unwrap());
            let last = without.last_trick.unwrap();
            if without.points[last] < TARGET || without.closed_by == Some(last.other()) {
                assert_eq!(with, without);
            } else if without.closed_by.is_some() {
                assert_eq!((without.how, with.how, with.winner), (Ending::FailedClose, Ending::ClosedOut, Some(last)));
                saved += 1;
            } else {
                assert_eq!((without.how, with.how), (Ending::LastTrick, Ending::Claim));
            }
        });
    }
    assert!(saved > 0);
}

#[test]
fn bad_input_is_refused_in_order() {
    assert_eq!(Game::build("skat", b"", "p3", true), Err(Refusal::BadVariant));
    assert_eq!(Game::build("sixtysix", &[0; 31], "p3", true), Err(Refusal::NoSeed));
    assert_eq!(Game::build("sixtysix", &[0; 32], "p3", true), Err(Refusal::BadDeal));
    assert_eq!(Deal::build("sixtysix", &[0; 32], 0, "p1", true), Err(Refusal::BadDeal));
    let mut game = Game::build("schnapsen", &[0; 32], "p2", true).unwrap();
    assert_eq!(game.attempt(Attempt::default()), Err(Refusal::NotYourTurn));
    for (kind, refusal) in [
        (None, Refusal::NotLegal),
        (Some(MoveKind::Follow), Refusal::NotLegal),
        (Some(MoveKind::Draw), Refusal::NotLegal),
        (Some(MoveKind::Lead), Refusal::NotHeld),
        (Some(MoveKind::Marriage), Refusal::NoMarriage),
    ] {
        assert_eq!(game.attempt(Attempt { seat: Some(Seat::P1), kind, ..Attempt::default() }), Err(refusal));
    }
}

#[test]
fn single_rules_agree_with_play() {
    for (variant, number) in Variant::ALL.into_iter().flat_map(|variant| (0..20).map(move |number| (variant, number))) {
        random_match(variant, number, |game, seat| {
            let (table, hand, legal) = (game.deal().table(), game.deal().hand(seat).cards(), game.legal(seat));
            if let (Some(led), 2) = (table.lead(), table.phase()) {
                assert!(led.answers(hand, table.trump()).map(Move::Follow).eq(legal.iter().copied()));
            }
            if game.deal().history().is_empty() {
                let held = Marriage::among(hand, table.trump()).map(|marriage| marriage.suit);
                assert!(held.eq(legal.iter().filter_map(|mv| mv.suit())));
            }
            if let Ok(events) = game.clone().play(seat, Move::Claim) {
                assert_eq!(events[1], Event::DealEnd(table.standing().score_claim(seat)));
            }
        });
    }
}
