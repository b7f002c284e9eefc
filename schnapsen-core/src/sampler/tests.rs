//! Checks that need to see and move hidden cards.

use super::*;
use crate::{Card, Deal, Player, Rules, Seed, Variant};

/// Shows `visit` each state of seeded deals, played at random but seldom closed.
fn states(deals: u64, mut visit: impl FnMut(&Deal, Seat)) {
    let mut random = Random::new(Seed([9; 32]));
    for (variant, number) in Variant::ALL.into_iter().flat_map(|v| (1..=deals).map(move |n| (v, n))) {
        let rules = Rules::new(variant).with_final_claim(number % 2 == 0);
        let mut deal = Deal::new(rules, Seed([7; 32]), number, Seat::P1).unwrap();
        while let Some(seat) = deal.table().turn() {
            visit(&deal, seat);
            let mut moves = deal.legal(seat);
            moves.retain(|mv| *mv != Move::Claim && (*mv != Move::Close || random.below(4) == 0));
            deal.play(seat, moves[random.below(moves.len())]).unwrap();
        }
    }
}

/// Textbook alpha-beta over the engine's own moves.
fn plain_search(layout: &Layout, seat: Seat, mut alpha: i8, mut beta: i8) -> i8 {
    let Some(mover) = layout.table.turn() else {
        let result = layout.table.result.unwrap();
        return result.game_points as i8 * if result.winner == Some(seat) { 1 } else { -1 };
    };
    let mut moves = layout.options(mover).moves();
    let claims = moves.contains(&Move::Claim) && layout.table.points[mover] >= TARGET;
    moves.retain(|mv| (*mv == Move::Claim) == claims);
    for mv in moves {
        let value = plain_search(&after(layout, mover, mv), seat, alpha, beta);
        (alpha, beta) = if mover == seat { (alpha.max(value), beta) } else { (alpha, beta.min(value)) };
        if alpha >= beta {
            break;
        }
    }
    if mover == seat { alpha } else { beta }
}

fn plain_value(layout: &Layout, seat: Seat) -> i8 {
    plain_search(layout, seat, -3, 3)
}

fn after(layout: &Layout, seat: Seat, mv: Move) -> Layout {
    let mut next = layout.clone();
    next.play_unchecked(seat, mv);
    next
}

fn check_solver(deal: &Deal, seat: Seat) {
    let mut solver = Solver::new(deal.table(), 6, u32::MAX, &|| false);
    solver.start_deal(&deal.layout);
    let expected = plain_value(&deal.layout, seat);
    for (range, guess) in [((-3, 3), -3), ((-3, 3), 3), ((-1, 2), 0)] {
        let found = solver.value(&deal.layout, seat, range, guess);
        assert_eq!(found, Some(expected.clamp(range.0, range.1)), "{:?}", deal.layout);
    }
}

#[test]
fn the_solver_agrees_with_a_plain_search() {
    let mut checked = [[0; 2]; 2];
    states(150, |deal, seat| {
        let table = deal.table();
        // The plain search is slow: only the first deals are checked from further back.
        let tricks_left = deal.hand(seat).len() + usize::from(table.draw_left() / 2);
        let limit = if deal.number() <= 12 { 8 } else { 7 };
        if table.must_lead.is_none() && tricks_left <= limit {
            check_solver(deal, seat);
            checked[table.rules.variant as usize][usize::from(table.phase() - 1)] += 1;
        }
    });
    assert!(checked.as_flattened().iter().all(|&count| count > 200), "{checked:?}");
}

#[test]
fn the_sampler_is_exact_once_the_talon_is_used_up() {
    let player: Player = "sampler:1,budget=1".parse().unwrap();
    let mut checked = 0;
    states(60, |deal, seat| {
        if deal.table().talon_left == 0 {
            let mv = player.choose(&deal.view(seat)).unwrap();
            assert_eq!(plain_value(&after(&deal.layout, seat, mv), seat), plain_value(&deal.layout, seat));
            checked += 1;
        }
    });
    assert!(checked > 300);
}

#[test]
fn reshuffling_what_is_hidden_changes_no_move() {
    let players =
        ["random", "level:1", "level:2", "sampler:1", "sampler:3,samples=6"].map(|n| n.parse::<Player>().unwrap());
    let (mut random, mut changed) = (Random::new(Seed([8; 32])), 0);
    states(12, |deal, seat| {
        let (other, mut twin) = (seat.other(), deal.clone());
        let mut hidden: Vec<Card> = deal.hand(other).sorted().chain(deal.talon()).collect();
        random.shuffle(&mut hidden);
        twin.layout.hands[other] = hidden.drain(..deal.hand(other).len()).collect();
        twin.layout.talon = hidden.into_iter().collect();
        changed += usize::from(twin.hand(other).set() != deal.hand(other).set());
        for player in &players {
            assert_eq!(player.choose(&twin.view(seat)), player.choose(&deal.view(seat)));
        }
    });
    assert!(changed > 100);
}

#[test]
fn what_the_sampler_remembers_is_true_and_its_deals_fit() {
    let (mut random, mut inferred) = (Random::new(Seed([6; 32])), 0);
    states(300, |deal, seat| {
        let (other, table) = (seat.other(), deal.table());
        let sampled = sample_deal(&deal.view(seat), &mut random);
        let [real, fake] = [&deal.layout, &sampled].map(|layout| {
            let hand = layout.hands[other].set();
            assert_eq!((hand & table.lacks[other], table.shown[other] - hand), (Cards::NONE, Cards::NONE));
            (hand.len(), hand | layout.talon.iter().copied().collect())
        });
        assert_eq!(real, fake);
        inferred += usize::from(table.lacks[other].is_some() && table.shown[other].is_some());
    });
    assert!(inferred > 100);
}
