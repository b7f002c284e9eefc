//! The whole-game sweep against the search.

use std::ops::ControlFlow;

use ur_core::{Board, ErrorKind, Job, Moves, Position, Roll, Rules, expectimax, solver::Sweep};
use ur_testkit::{Sampler, plain_solver};

fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

fn assert_same_bits(sweep: &Sweep, decisions: &[(Position, Roll)]) {
    let (job, mut batched) = (Job::new().with_threads(1), vec![[0.0; Moves::MAX]; decisions.len()]);
    sweep.fill_utilities(decisions, &mut batched).unwrap();
    for (&(position, roll), batched) in decisions.iter().zip(batched) {
        let bits = |values: [f32; Moves::MAX]| values.map(f32::to_bits)[..position.moves(roll).len()].to_vec();
        let searched = bits(expectimax::utilities(position, roll, sweep.depth(), &job).unwrap());
        assert_eq!(bits(sweep.utilities(position, roll).unwrap()), searched, "{sweep:?}, {position}, roll {roll}");
        assert_eq!(bits(batched), searched, "{sweep:?}, {position}, roll {roll}");
    }
}

fn sample(rules: Rules, count: usize) -> Vec<(Position, Roll)> {
    let mut sampler = Sampler::new(rules.code().into());
    (0..count).map(|_| sampler.decision(rules)).collect()
}

#[test]
fn every_kind_of_rule_set_has_the_bits_of_the_search() {
    for rules in Rules::all().filter(|rules| rules.pieces() <= 2) {
        assert_same_bits(&Sweep::new(rules, 8, &Job::new().with_threads(1)).unwrap(), &sample(rules, 10));
    }
}

/// Shallow values are often zero, where the sign could differ.
#[test]
fn every_decision_of_a_small_game_has_the_bits_of_a_shallow_search() {
    let rules = rules("pieces=2");
    let positions = plain_solver::positions(rules);
    let decisions: Vec<_> = positions.iter().flat_map(|&position| Roll::ALL.map(|roll| (position, roll))).collect();
    for depth in [1, 2] {
        assert_same_bits(&Sweep::new(rules, depth, &Job::new()).unwrap(), &decisions);
    }
}

#[test]
fn larger_games_have_the_bits_of_the_search() {
    for (rules, depth, threads) in [(rules("pieces=5"), 4, 3), (rules("masters pieces=3"), 7, 2)] {
        assert_same_bits(&Sweep::new(rules, depth, &Job::new().with_threads(threads)).unwrap(), &sample(rules, 150));
    }
}

#[test]
fn bad_requests_are_refused() {
    let (small, job) = (rules("pieces=1"), Job::new());
    for depth in [0, 33] {
        assert_eq!(Sweep::new(small, depth, &job).unwrap_err().kind(), ErrorKind::BadArgument);
    }
    let sweep = Sweep::new(small, 2, &job).unwrap();
    let stray = Position::from_board_with_strays(&Board::parse("l3xx2/8/4xx2 l 0 0 1 0").unwrap(), small).unwrap();
    for (position, kind) in [(Position::start(Rules::FINKEL), ErrorKind::Unsupported), (stray, ErrorKind::BadPosition)]
    {
        assert_eq!(sweep.utilities(position, Roll::ALL[1]).unwrap_err().kind(), kind);
        assert_eq!(sweep.fill_utilities(&[(position, Roll::ALL[1])], &mut [[0.0; 7]]).unwrap_err().kind(), kind);
    }
    assert_eq!(sweep.fill_utilities(&[], &mut [[0.0; 7]]).unwrap_err().kind(), ErrorKind::BadArgument);
}

#[test]
fn a_sweep_can_be_cancelled_on_the_way() {
    let stop_once_started = |done| if done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let job = Job::new().with_progress(|progress| stop_once_started(progress.done));
    assert_eq!(Sweep::new(rules("pieces=5"), 32, &job).unwrap_err().kind(), ErrorKind::Cancelled);
}
