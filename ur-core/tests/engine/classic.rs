use ur_core::{
    Board, Job, PLY_CAP, Roll, Rules, Side,
    classic::{self, Search, Weights},
};
use ur_testkit::{Sampler, plain_classic};

use crate::board::any_board;

fn any_weights(sampler: &mut Sampler) -> Weights {
    let [exposed, rosette, entry] = [(); 3].map(|()| sampler.below(81) as i32 - 40);
    Weights { exposed, rosette, entry }
}

#[test]
fn the_evaluation_is_the_plain_one() {
    let mut sampler = Sampler::new(1);
    for _ in 0..10_000 {
        let (board, rules, weights) = (any_board(&mut sampler), sampler.rules(), any_weights(&mut sampler));
        for side in Side::ALL {
            let plain = plain_classic::evaluate(&board, side, rules, weights);
            assert_eq!(classic::evaluate(&board, side, rules, weights), plain, "{board}, {rules}");
        }
    }
}

#[test]
fn the_search_has_the_values_and_nodes_of_the_plain_one() {
    let mut sampler = Sampler::new(2);
    for _ in 0..400 {
        let (rules, weights) = (sampler.rules(), any_weights(&mut sampler));
        let (position, roll) = sampler.decision(rules);
        let board = Board { ply: PLY_CAP - 1 - sampler.below(8) as u64, ..position.board() };
        let limits = Search { depth: 3, budget: Search::BUDGET_MAX, weights };
        let thought = classic::search(&board, roll, rules, limits, &Job::new()).unwrap();
        assert_eq!(thought.effort.depth, if position.moves(roll).len() == 1 { 1 } else { 3 });
        let plain: Vec<_> = (1..=thought.effort.depth)
            .map(|depth| plain_classic::search(&board, roll, rules, depth, weights))
            .collect();
        assert_eq!(thought.values, plain.last().unwrap().0, "{board}, roll {roll}, {rules}");
        assert_eq!(thought.effort.nodes, plain.iter().map(|depth| depth.1).sum::<u64>());
    }
}

#[test]
fn a_budget_ends_the_search_at_the_last_finished_depth() {
    let board: Board = "2d1xx2/8/2l1xx2 l 6 0 6 0".parse().unwrap();
    let think = |depth, budget| {
        let limits = Search { depth, budget, weights: Weights::default() };
        classic::search(&board, Roll::ALL[1], Rules::FINKEL, limits, &Job::new()).unwrap()
    };
    let cost = think(3, 1_000_000).effort.nodes;
    for (budget, depth, nodes, stopped) in
        [(0, 1, 2, false), (cost - 1, 2, cost - 1, true), (cost, 3, cost, false), (cost + 1, 3, cost + 1, true)]
    {
        let thought = think(9, budget);
        assert_eq!((thought.effort.depth, thought.effort.nodes, thought.effort.stopped), (depth, nodes, stopped));
        assert_eq!(thought.values, think(depth, 1_000_000).values);
    }
}

#[test]
fn greed_takes_a_capture_then_a_rosette_then_the_last_move() {
    let choice = |text: &str| classic::greedy(&text.parse().unwrap(), Roll::ALL[2], Rules::FINKEL);
    assert_eq!(choice("4xx2/l1d2l2/2l1xx2 l 0 4 6 0"), Some(1));
    assert_eq!(choice("4xx2/l4l2/2l1xx2 l 0 4 7 0"), Some(0));
    assert_eq!(choice("4xx2/l4l2/4xx2 l 0 5 7 0"), Some(1));
    assert_eq!(choice("4xx2/8/4xxl1 l 0 6 7 0"), None);
}
