//! Training examples, against the table and the search that label them.

use std::sync::Arc;

use ur_core::{
    ErrorKind, Job, Position, Roll, Rules, Seed, Value,
    expectimax::{self, Steps},
    network::{Example, Sampling, Teacher},
    solver::Table,
};
use ur_testkit::Sampler;

fn three_pieces() -> Rules {
    "pieces=3".parse().unwrap()
}

fn draw(teacher: &Teacher, seed: &str, uniform: f32, close_call: f32, count: usize) -> ur_core::Result<Vec<Example>> {
    let mut sampling = Sampling::default();
    (sampling.uniform, sampling.close_call) = (uniform, close_call);
    teacher.examples(&Seed::new(seed).unwrap(), sampling, count, &Job::new())
}

/// `truth` is from 0 to 1, for the side to move.
fn assert_labelled(examples: &[Example], truth: impl Fn(Position) -> f32) {
    for (index, example) in examples.iter().enumerate() {
        let label = if example.passes { 1.0 - example.worth } else { example.worth };
        assert!(!example.position.is_won() && (label - truth(example.position)).abs() < 1e-5, "{example:?}");
        if example.rank > 0 {
            let before = examples[index - 1];
            assert!(before.rank == example.rank - 1 && before.worth >= example.worth);
        }
    }
}

fn searched(position: Position, depth: u8) -> f32 {
    let mut value = [0.0];
    expectimax::position_values(&Steps, &[position], depth, &mut value, &Job::new()).unwrap();
    0.5 + value[0] / 96.0
}

#[test]
fn perfect_labels_are_the_table_and_depend_on_the_seed_alone() {
    let table = Arc::new(Table::solve(three_pieces(), &Job::new()).unwrap());
    let teacher = Teacher::perfect(table.clone());
    for (uniform, count) in [(0.0, 5000), (0.3, 5000), (1.0, 5000), (0.5, 1), (0.5, 0)] {
        let examples = draw(&teacher, "a", uniform, 0.01, count).unwrap();
        assert_eq!(examples.len(), count);
        assert_labelled(&examples, |position| table.win_chance(position).unwrap() as f32);
        assert_eq!(examples, draw(&teacher, "a", uniform, 0.01, count).unwrap());
    }
    let start = Position::start(three_pieces()).passed();
    assert!(draw(&teacher, "a", 0.0, 0.0, 5000).unwrap().iter().any(|example| example.position == start));
    assert_ne!(draw(&teacher, "a", 0.0, 0.0, 100).unwrap(), draw(&teacher, "b", 0.0, 0.0, 100).unwrap());
    for (uniform, close_call) in [(1.5, 0.0), (f32::NAN, 0.0), (0.0, -1.0)] {
        assert_eq!(draw(&teacher, "a", uniform, close_call, 9).unwrap_err().kind(), ErrorKind::BadArgument);
    }
}

#[test]
fn sampling_shifts_what_is_shown() {
    let teacher = Teacher::perfect(Arc::new(Table::solve(three_pieces(), &Job::new()).unwrap()));
    let close_calls = |close_call| {
        let examples = draw(&teacher, "a", 0.0, close_call, 20_000).unwrap();
        examples.windows(2).filter(|pair| pair[1].rank == 1 && pair[0].worth - pair[1].worth < 0.002).count()
    };
    assert!(2 * close_calls(0.002) > 3 * close_calls(0.0));
    let openings = |uniform| {
        let examples = draw(&teacher, "a", uniform, 0.0, 20_000).unwrap();
        examples.iter().filter(|example| example.position.hand(example.position.side()) == 3).count()
    };
    assert!(openings(0.0) > 2 * openings(1.0));
}

#[test]
fn expectimax_labels_are_the_search_one_level_down() {
    let teacher = Teacher::expectimax(three_pieces(), 3, &Job::new()).unwrap();
    assert_labelled(&draw(&teacher, "a", 0.5, 0.0, 1000).unwrap(), |position| searched(position, 2));
}

#[test]
fn a_dataset_s_utilities_give_the_same_labels() {
    let (mut sampler, mut moves) = (Sampler::new(1), Vec::new());
    for (position, roll) in (0..200).map(|_| sampler.decision(three_pieces())) {
        let utilities = expectimax::utilities(position, roll, 3, &Job::new()).unwrap();
        moves.extend(position.moves(roll).zip(utilities).map(|(legal, gain)| (position, legal, Value::Utility(gain))));
    }
    let examples = Example::of_moves(&moves).unwrap();
    assert_eq!(examples.len(), moves.iter().filter(|(at, legal, _)| !at.play_unchecked(*legal).is_won()).count());
    assert!(examples.iter().any(|example| example.rank == 2));
    assert_labelled(&examples, |position| searched(position, 2));

    let start = Position::start(three_pieces());
    let entry = start.moves(Roll::ALL[1]).next().unwrap();
    for value in [Value::WinChance(1.5), Value::Utility(f32::NAN), Value::Score(1)] {
        assert_eq!(Example::of_moves(&[(start, entry, value)]).unwrap_err().kind(), ErrorKind::BadArgument);
    }
}
