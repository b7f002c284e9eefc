//! Expectimax by steps against the plain recursion and values worked out by hand.

use std::{cell::Cell, ops::ControlFlow};

use ur_core::{
    Board, DEPTH_MAX, ErrorKind, Job, Position, Roll, Rules,
    expectimax::{self, Steps},
    machine::Simd,
};
use ur_testkit::{Sampler, plain_expectimax};

fn utilities(position: Position, roll: Roll, depth: u8) -> Vec<f32> {
    expectimax::utilities(position, roll, depth, &Job::new()).unwrap()[..position.moves(roll).len()].to_vec()
}

fn utilities_of(rules: &str, position: &str, roll: usize, depth: u8) -> Vec<f32> {
    utilities(Position::parse(position, rules.parse().unwrap()).unwrap(), Roll::ALL[roll], depth)
}

fn bits(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

fn assert_every_path_gives(expected: &[f32], position: Position, roll: Roll, depth: u8) {
    ur_testkit::skip_absent_vector_paths();
    for simd in Simd::supported() {
        let found = expectimax::utilities_with(simd, position, roll, depth, &Job::new()).unwrap();
        assert_eq!(bits(&found[..expected.len()]), bits(expected), "{simd}: {position:?}, roll {roll}, depth {depth}");
    }
}

fn assert_plain(position: Position, roll: Roll, depth: u8) {
    assert_every_path_gives(&plain_expectimax::utilities(position, roll, depth), position, roll, depth);
}

#[test]
fn one_level_gives_the_steps_gained() {
    assert_eq!(utilities_of("finkel", "4xx2/l2l1d2/4xx1l l 4 0 6 0", 2, 1), [2.0, 2.0, 2.0 + 10.0, 2.0 + 1.0]);
    // On the long route g3 is light's step 12 and dark's step 16.
    assert_eq!(utilities_of("masters", "4xxd1/6l1/4xx2 l 0 6 6 0", 1, 1), [1.0 + 16.0]);
}

#[test]
fn a_win_is_worth_all_pieces_at_home_at_any_depth() {
    for depth in [1, 2, 3, 4, 8, DEPTH_MAX] {
        assert_eq!(utilities_of("finkel", "4xx2/d7/4xxl1 l 0 6 6 0", 1, depth), [112.0 - (96.0 + 14.0 - 5.0)]);
        assert_eq!(utilities_of("blitz", "4xx2/d7/4xxl1 l 0 4 4 0", 1, depth), [90.0 - (72.0 + 16.0 - 5.0)]);
    }
}

#[test]
fn the_reply_is_weighed_by_the_rules_dice() {
    for (rules, mean_roll) in [("finkel", 2.0), ("dice=3", 1.5), ("zero_rolls=4", 2.25), ("masters", 2.0)] {
        assert_eq!(utilities_of(rules, "4xx2/8/4xx2 l 7 0 7 0", 1, 2), [1.0 - mean_roll]);
    }
    // The rosette keeps the turn, and then every roll has a move.
    assert_eq!(utilities_of("finkel", "4xx2/8/4xx2 l 7 0 7 0", 4, 2), [4.0 + 2.0]);
}

#[test]
fn depth_8_keeps_its_values() {
    assert_eq!(utilities_of("finkel", "2d1xx2/8/2l1xx2 l 6 0 6 0", 1, 8)[0], -0.15874124);
    let pinned: [(&str, &str, [f32; 3]); 3] = [
        ("finkel", "1d2xx2/1l2d3/2l1xx2 l 4 1 5 0", [4.621002, 0.42655182, 10.845545]),
        ("masters", "1d2xx2/1l2d3/2l1xx2 l 4 1 5 0", [3.5698586, -2.215063, 10.593674]),
        ("blitz", "1d2xx2/1l2d3/2l1xx2 l 2 1 3 0", [2.0065594, -8.545932, 16.43127]),
    ];
    for (rules, position, expected) in pinned {
        assert_eq!(utilities_of(rules, position, 3, 8), expected, "{rules}");
    }
}

#[test]
fn every_path_equals_the_plain_recursion_under_every_rule_set() {
    let mut sampler = Sampler::new(1);
    for rules in Rules::all() {
        for depth in [1, 2, 2, 3, 3, 4, 4, 5, 5] {
            let (position, roll) = sampler.decision(rules);
            assert_plain(position, roll, depth);
        }
    }
}

#[test]
fn every_path_equals_the_plain_recursion_near_a_win() {
    let mut sampler = Sampler::new(2);
    for rules in Rules::all() {
        for position in sampler.game(rules).into_iter().rev().take(12) {
            assert_plain(position, sampler.roll(rules), 2 + sampler.below(4) as u8);
        }
    }
}

#[test]
fn the_largest_leads_and_the_fullest_boards_fit_the_kernel() {
    for text in ["4xx2/8/4xxll l 0 5 7 0", "4xx2/8/4xxll d 0 5 7 0", "d1d1xxdl/ldldldld/l1l1xx2 l 0 0 0 0"] {
        for rules in ["masters", "route=long", "route=long captures_grant_rolls=1"] {
            let position = Position::parse(text, rules.parse().unwrap()).unwrap();
            (1..=5).for_each(|depth| Roll::ALL.into_iter().for_each(|roll| assert_plain(position, roll, depth)));
        }
    }
}

#[test]
fn a_zero_has_the_sign_of_the_definition() {
    let position = Position::parse("3dxx2/8/4xx2 l 7 0 6 0", Rules::FINKEL).unwrap();
    let value = expectimax::move_values(&Steps, position, Roll::ALL[1], 1, &Job::new()).unwrap()[0];
    assert_eq!(value.to_bits(), (-0.0f32).to_bits());
    assert_eq!(bits(&utilities_of("finkel", "4xx2/8/4xx2 l 7 0 7 0", 2, 2)), bits(&[-0.0]));
}

#[test]
fn a_mirrored_position_has_the_same_utilities() {
    let mut sampler = Sampler::new(3);
    for depth in (1..=7).cycle().take(56) {
        let rules = sampler.rules();
        let (position, roll) = sampler.decision(rules);
        assert_eq!(bits(&utilities(position, roll, depth)), bits(&utilities(position.mirrored(), roll, depth)));
    }
}

#[test]
fn deep_searches_by_the_kernel_and_by_an_evaluator_agree() {
    // In the first, the evaluator's last levels are too wide to keep their edges.
    for (rules, text, depth) in
        [("finkel", "1d1dxx2/l1d2l2/2llxx2 l 3 0 4 0", 8), ("pieces=2", "4xx2/1l2d3/4xx2 l 1 0 1 0", DEPTH_MAX)]
    {
        let (position, roll) = (Position::parse(text, rules.parse().unwrap()).unwrap(), Roll::ALL[1]);
        let values = expectimax::move_values(&Steps, position, roll, depth, &Job::new()).unwrap();
        let mut before = [0.0];
        expectimax::position_values(&Steps, &[position], 0, &mut before, &Job::new()).unwrap();
        let expected = values.map(|value| value - before[0]);
        assert_every_path_gives(&expected[..position.moves(roll).len()], position, roll, depth);
    }
}

#[test]
fn a_bad_depth_and_a_stray_are_refused() {
    let kind = |position, depth| expectimax::utilities(position, Roll::ALL[1], depth, &Job::new()).unwrap_err().kind();
    for depth in [0, DEPTH_MAX + 1, u8::MAX] {
        assert_eq!(kind(Position::start(Rules::FINKEL), depth), ErrorKind::BadArgument);
    }
    let board = Board::parse("l3xx2/8/4xx2 l 6 0 7 0").unwrap();
    assert_eq!(kind(Position::from_board_with_strays(&board, Rules::FINKEL).unwrap(), 3), ErrorKind::BadPosition);
}

#[test]
fn a_deep_search_can_be_cancelled_and_the_next_one_is_sound() {
    let (start, calls) = (Position::start(Rules::MASTERS), Cell::new(0));
    let job = Job::new().with_progress(|_| {
        calls.set(calls.get() + 1);
        if calls.get() > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(expectimax::utilities(start, Roll::ALL[1], DEPTH_MAX, &job).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_plain(start, Roll::ALL[1], 6);
}
