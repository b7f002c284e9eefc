//! Expectimax with other evaluators at the leaves.

use std::{collections::HashSet, sync::Mutex};

use ur_core::{
    Error, ErrorKind, Evaluator, Job, Position, Result, Roll, Rules, Scale, Side,
    expectimax::{self, Steps},
};
use ur_testkit::{Sampler, plain_expectimax::Plain};

const SCALES: [Scale; 2] = [Scale::WinChance, Scale::ZeroSum { win: 1.5 }];

/// Values each position by a function, and keeps the batches that it was given.
struct Recorder<F> {
    scale: Scale,
    value: F,
    batches: Mutex<Vec<Vec<Position>>>,
}

fn recorder<F: Fn(Position) -> Result<f32>>(scale: Scale, value: F) -> Recorder<F> {
    Recorder { scale, value, batches: Mutex::default() }
}

impl<F> Recorder<F> {
    fn take(&self) -> Vec<Vec<Position>> {
        std::mem::take(&mut self.batches.lock().unwrap())
    }
}

impl<F: Fn(Position) -> Result<f32> + Send + Sync> Evaluator for Recorder<F> {
    fn scale(&self, _: Rules) -> Result<Scale> {
        Ok(self.scale)
    }

    fn evaluate(&self, positions: &[Position], values: &mut [f32]) -> Result<()> {
        assert!(!positions.is_empty() && positions.iter().all(|position| !position.is_won()));
        self.batches.lock().unwrap().push(positions.to_vec());
        positions
            .iter()
            .zip(values)
            .try_for_each(|(&position, value)| (self.value)(position).map(|found| *value = found))
    }
}

fn as_light(position: Position) -> Position {
    if position.side() == Side::Light { position } else { position.mirrored() }
}

/// A value from 0 to 1 that uses all the bits of an f32.
fn noise(position: Position) -> f32 {
    (as_light(position).code().wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 40) as f32 / (1 << 24) as f32
}

fn middle_game() -> Position {
    "1d1dxx2/l1d2l2/2llxx2 l 3 0 4 0".parse().unwrap()
}

#[test]
fn move_values_equal_the_plain_recursion_and_take_its_distinct_leaves_once() {
    let mut sampler = Sampler::new(1);
    for (rules, scale) in Rules::all().flat_map(|rules| SCALES.map(|scale| (rules, scale))) {
        let ((position, roll), depth) = (sampler.decision(rules), 1 + sampler.below(5) as u8);
        let leaves = Mutex::new(HashSet::new());
        let leaf = |position| {
            leaves.lock().unwrap().insert(as_light(position));
            noise(position)
        };
        let expected = Plain { scale, leaf }.move_values(position, roll, depth);
        let model = recorder(scale, |position| Ok(noise(position)));
        let found = expectimax::move_values(&model, position, roll, depth, &Job::new()).unwrap();
        assert_eq!(found[..expected.len()], expected, "{position:?}, roll {roll}, depth {depth}");
        let (batches, leaves) = (model.take(), leaves.into_inner().unwrap());
        assert!(batches.len() <= 1);
        assert_eq!(batches.concat().len(), leaves.len());
        assert!(batches.concat().iter().all(|leaf| leaves.contains(leaf)));
    }
}

#[test]
fn position_values_equal_the_plain_recursion() {
    let mut sampler = Sampler::new(2);
    for (depth, scale) in (0..=4).flat_map(|depth| SCALES.map(|scale| (depth, scale))) {
        for rules in [Rules::FINKEL, sampler.rules()] {
            let positions = sampler.game(rules);
            let (mut found, model) = (vec![0.0; positions.len()], recorder(scale, |position| Ok(noise(position))));
            expectimax::position_values(&model, &positions, depth, &mut found, &Job::new()).unwrap();
            let plain = Plain { scale, leaf: noise };
            assert_eq!(found, positions.iter().map(|&position| plain.value(position, depth)).collect::<Vec<_>>());
            let (calls, leaves) =
                model.take().iter().fold((0, 0), |(calls, sum), batch| (calls + 1, sum + batch.len()));
            assert!(calls <= positions.len().div_ceil(32) + leaves / 65_536);
        }
    }
}

#[test]
fn a_finished_game_is_worth_the_win_or_the_loss() {
    let won: Position = "4xx2/d7/4xx2 l 0 7 6 0".parse().unwrap();
    for (depth, (scale, expected)) in [0, 3].into_iter().zip(SCALES.into_iter().zip([[1.0, 0.0], [1.5, -1.5]])) {
        let (mut found, model) = ([9.0; 2], recorder(scale, |_| Ok(0.25)));
        expectimax::position_values(&model, &[won, won.passed()], depth, &mut found, &Job::new()).unwrap();
        assert_eq!((found, model.take().len()), (expected, 0));
    }
}

#[test]
fn a_budget_gives_the_deepest_search_that_fits() {
    let (position, roll, job) = (middle_game(), Roll::ALL[1], Job::new());
    let model = recorder(Scale::WinChance, |position| Ok(noise(position)));
    for depth in 2..=5 {
        let expected = expectimax::move_values(&model, position, roll, depth, &job).unwrap();
        let leaves = model.take().concat().len();
        let within = |most, budget| expectimax::move_values_within(&model, position, roll, most, budget, &job).unwrap();
        assert_eq!(within(9, leaves), (expected, depth));
        assert_eq!(model.take().concat().len(), leaves);
        assert_eq!([within(9, leaves - 1).1, within(2, leaves).1, within(9, 0).1], [depth - 1, 2, 1]);
        model.take();
    }
}

#[test]
fn an_evaluators_error_comes_back_unchanged() {
    let model = recorder(Scale::WinChance, |_| Err(Error::new(ErrorKind::Unsupported, "out of tea")));
    let error = expectimax::move_values(&model, middle_game(), Roll::ALL[1], 3, &Job::new()).unwrap_err();
    assert_eq!((error.kind(), error.to_string().as_str()), (ErrorKind::Unsupported, "out of tea"));
}

#[test]
fn a_value_that_is_not_finite_is_an_error_that_names_the_position() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let model = recorder(Scale::WinChance, |position| Ok(if noise(position) < 0.1 { bad } else { 0.5 }));
        let error = expectimax::move_values(&model, middle_game(), Roll::ALL[1], 3, &Job::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Evaluator);
        assert!(noise(error.detail("position").unwrap().parse().unwrap()) < 0.1);
    }
}

#[test]
fn an_evaluator_may_itself_search() {
    let value = |position, depth, evaluator: &dyn Evaluator| {
        let mut value = [0.0];
        expectimax::position_values(evaluator, &[position], depth, &mut value, &Job::new()).map(|()| value[0])
    };
    let model = recorder(Steps.scale(Rules::FINKEL).unwrap(), |position| value(position, 2, &Steps));
    assert_eq!(value(middle_game(), 2, &model).unwrap(), value(middle_game(), 4, &Steps).unwrap());
}

#[test]
fn a_batch_must_share_its_rules_and_match_its_values() {
    let run = |positions: &[Position], values: &mut [f32]| {
        expectimax::position_values(&Steps, positions, 1, values, &Job::new()).map_err(|error| error.kind())
    };
    let starts = [Rules::FINKEL, Rules::BLITZ].map(Position::start);
    assert_eq!(run(&starts, &mut [0.0; 2]), Err(ErrorKind::BadArgument));
    assert_eq!(run(&starts[..1], &mut [0.0; 2]), Err(ErrorKind::BadArgument));
    assert_eq!(run(&[], &mut []), Ok(()));
}
