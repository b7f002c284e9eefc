//! Win chances for rules without a table or a network, and what a solve would cost.

use ur_core::{
    Evaluator, Job, Position, Rules, WinChances,
    solver::{Cost, Table},
};
use ur_testkit::Sampler;

fn chances(evaluator: &dyn Evaluator, positions: &[Position]) -> Vec<f32> {
    let mut values = vec![0.0; positions.len()];
    evaluator.evaluate(positions, &mut values).unwrap();
    values
}

#[test]
fn every_rule_set_has_estimates_that_do_not_depend_on_colour() {
    let mut sampler = Sampler::new(1);
    for rules in Rules::all() {
        let estimates = WinChances::estimated(rules).unwrap();
        let position = sampler.position(rules);
        let found = chances(&*estimates.evaluator, &[Position::start(rules), position, position.mirrored()]);
        assert!(!estimates.exact && (0.49..0.57).contains(&found[0]), "{rules}: {found:?}");
        assert!((0.0..=1.0).contains(&found[1]) && found[1] == found[2], "{rules}: {found:?}");
        assert!(estimates.evaluator.scale(Rules::all().find(|&other| other != rules).unwrap()).is_err());
    }
}

#[test]
fn estimates_are_near_the_truth() {
    let mut sampler = Sampler::new(2);
    for (rules, most_points) in [
        ("pieces=3", 0.1),
        ("blitz pieces=3", 0.1),
        ("masters dice=4 zero_rolls=0 pieces=3", 2.0),
        ("safe_rosettes=0 captures_grant_rolls=1 dice=3 pieces=3", 5.0),
    ] {
        let rules: Rules = rules.parse().unwrap();
        let positions: Vec<_> = (0..5).flat_map(|_| sampler.game(rules)).collect();
        let truths = chances(&Table::solve(rules, &Job::new()).unwrap(), &positions);
        let estimates = chances(&*WinChances::estimated(rules).unwrap().evaluator, &positions);
        let errors = truths.iter().zip(estimates).map(|(truth, estimate)| (truth - estimate).abs());
        let mean_points = 100.0 * errors.sum::<f32>() / positions.len() as f32;
        assert!(mean_points < most_points, "{rules}: {mean_points}");
    }
}

#[test]
fn a_cost_gives_the_size_of_the_file_and_is_quick_whatever_the_threads() {
    let (rules, folder) = ("pieces=2".parse().unwrap(), tempfile::tempdir().unwrap());
    let path = folder.path().join("two.table");
    Table::solve(rules, &Job::new()).unwrap().save(&path).unwrap();
    let cost = Cost::of(rules, &Job::new());
    assert!(cost.is_quick && cost.memory > cost.file_size);
    assert_eq!(cost.file_size, path.metadata().unwrap().len());

    let [one, many] = [1, 64].map(|threads| Cost::of(Rules::BLITZ, &Job::new().with_threads(threads)));
    assert!(!one.is_quick && !many.is_quick && one.seconds > many.seconds);
    let sentence = Cost::of(Rules::MASTERS, &Job::new().with_threads(1)).to_string();
    assert!(sentence.contains(" minutes and ") && sentence.ends_with("GB of memory, and its table is 1.0 GB."));
}
