//! How often a match's intervals hold the truth.

use std::sync::Arc;

use ur_core::{Job, Match, Player, Rules, Score, solver::Table};
use ur_testkit::Sampler;

use crate::seed;

/// The score of so many pairs lost, split and won.
fn score_of([lost, split, won]: [u64; 3]) -> Score {
    let mut words = [0; Score::WORDS];
    words[..5].copy_from_slice(&[lost + split + won, 4 * (lost + won), 0, 2 * won + split, 2 * lost + split]);
    Score::from_words(words)
}

fn covers(score: Score, truth: f64) -> bool {
    assert!(0.0 <= score.ci95_low() && score.ci95_low() < score.ci95_high() && score.ci95_high() <= 1.0, "{score:?}");
    (score.ci95_low()..=score.ci95_high()).contains(&truth)
}

#[test]
fn the_interval_holds_at_any_size_and_score() {
    const MATCHES: usize = 2000;
    const SCALE: usize = 1 << 30;
    let mut sampler = Sampler::new(1);
    for games in [20, 22, 30, 50, 100, 200, 1000] {
        for truth in [0.5, 0.6, 0.75, 0.9, 0.95, 0.99, 0.995, 0.999] {
            // The two games of a pair go alike, independently, or as differently as they can.
            for split in [0.0, 2.0 * truth * (1.0 - truth), 1.9 * (1.0 - truth)] {
                let bounds = [1.0 - truth - split / 2.0, 1.0 - truth + split / 2.0].map(|share| share * SCALE as f64);
                let mut simulate = || {
                    let mut pairs = [0; 3];
                    for _ in 0..games / 2 {
                        let drawn = sampler.below(SCALE) as f64;
                        pairs[bounds.iter().filter(|&&bound| drawn >= bound).count()] += 1;
                    }
                    score_of(pairs)
                };
                let covered = (0..MATCHES).filter(|_| covers(simulate(), truth)).count();
                assert!(
                    100 * covered >= 93 * MATCHES,
                    "{covered} of {MATCHES}: {games} games at {truth}, {split} split"
                );
            }
        }
    }
}

#[test]
fn a_clean_sweep_leaves_doubt_and_a_long_match_agrees_with_the_normal_approximation() {
    let sweep = score_of([0, 0, 100]);
    assert_eq!((sweep.ci95(), sweep.ci95_high()), (0.0, 1.0));
    assert!((0.95..0.96).contains(&sweep.ci95_low()), "{}", sweep.ci95_low());
    assert!((score_of([100, 0, 0]).ci95_high() - (1.0 - sweep.ci95_low())).abs() < 1e-12);

    let long = score_of([10_000, 60_000, 30_000]);
    assert!(((long.ci95_high() - long.ci95_low()) / (2.0 * long.ci95()) - 1.0).abs() < 0.01);
    assert_eq!((Score::default().ci95_low(), Score::default().ci95_high()), (0.0, 1.0));
}

#[test]
fn both_intervals_hold_in_real_matches_of_twenty_games() {
    const MATCHES: usize = 1000;
    let job = Job::new().with_threads(1);
    // The last two seldom err, so their regret is the most skewed.
    for (rules, names) in [
        ("pieces=3", ["perfect", "random"]),
        ("pieces=3", ["level:1", "random"]),
        ("pieces=2", ["perfect", "expectimax:3"]),
    ] {
        let rules: Rules = rules.parse().unwrap();
        let table = Arc::new(Table::solve(rules, &job).unwrap());
        let [a, b] = names.map(|name| name.parse::<Player>().unwrap());
        a.use_table(table.clone());
        let play = |number| Match::new(rules, 20, seed(&format!("{number}"))).adjusted_by(&*table).play(&a, &b, &job);
        let scores: Vec<_> = (0..MATCHES).map(|number| play(number).unwrap()).collect();
        let truth = scores.iter().copied().reduce(Score::merged).unwrap().adjusted().unwrap().win_rate;
        let plain = scores.iter().filter(|&&score| covers(score, truth)).count();
        let adjusted = scores.iter().map(|score| score.adjusted().unwrap());
        let adjusted = adjusted.filter(|adjusted| (adjusted.ci95_low..=adjusted.ci95_high).contains(&truth)).count();
        assert!(100 * plain.min(adjusted) >= 93 * MATCHES, "{names:?}: {plain} and {adjusted} of {MATCHES}");
    }
}

#[test]
fn an_adjusted_rate_stays_within_0_and_1() {
    // One pair, in which the second player gave away three whole wins.
    let [first_gains, first_loses] = [9, 7].map(|regret| {
        let mut words = score_of([0, 0, 1]).to_words();
        (words[2], words[regret]) = (1, 3 << 24);
        Score::from_words(words).adjusted().unwrap()
    });
    assert_eq!((first_gains.win_rate, first_gains.ci95_high), (1.0, 1.0));
    assert_eq!((first_loses.win_rate, first_loses.ci95_low), (0.0, 0.0));
}
