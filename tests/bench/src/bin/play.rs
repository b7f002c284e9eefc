//! Random play and the classic search on one core, each beside a plain loop over the public API.

use ur_bench::best_seconds;
use ur_core::{
    Board, Job, Match, Player, Rules, Seed,
    classic::{self, Search},
};
use ur_testkit::{Sampler, plain_classic};

fn main() -> ur_core::Result<()> {
    random_play()?;
    for rules in [Rules::FINKEL, Rules::MASTERS] {
        classic_search(rules)?;
    }
    Ok(())
}

fn random_play() -> ur_core::Result<()> {
    const GAMES: u64 = 100_000;
    let (random, job): (Player, _) = ("random".parse()?, Job::new().with_threads(1));
    let games = Match::new(Rules::FINKEL, GAMES, Seed::new("benchmark")?);
    let fast = GAMES as f64 / best_seconds(5, || games.play(&random, &random, &job).expect("a valid match"));
    let mut sampler = Sampler::new(1);
    let plain = 10_000.0 / best_seconds(3, || (0..10_000).map(|_| sampler.game(Rules::FINKEL).len()).sum::<usize>());
    println!("random play, finkel: {fast:.0} games/s (plain loop: {plain:.0})");
    Ok(())
}

fn classic_search(rules: Rules) -> ur_core::Result<()> {
    let mut sampler = Sampler::new(2);
    let decisions: Vec<(Board, _)> =
        (0..20).map(|_| sampler.decision(rules)).map(|(at, roll)| (at.board(), roll)).collect();
    let top = classic::rung(classic::LEVELS, rules.route()).expect("the top level searches");
    let (limits, job) = (Search { depth: 6, budget: Search::BUDGET_MAX, ..top }, Job::new());
    let mut nodes = 0;
    let seconds = best_seconds(3, || {
        let search =
            |(board, roll): &(Board, _)| classic::search(board, *roll, rules, limits, &job).expect("valid limits");
        nodes = decisions.iter().map(|decision| search(decision).effort.nodes).sum::<u64>();
    });
    let mut plain_nodes = 0;
    let plain_seconds = best_seconds(1, || {
        let search = |(board, roll): &(Board, _)| plain_classic::search(board, *roll, rules, 4, top.weights).1;
        plain_nodes = decisions.iter().map(search).sum::<u64>();
    });
    let (fast, plain) = (nodes as f64 / seconds / 1e6, plain_nodes as f64 / plain_seconds / 1e6);
    println!("classic search, {rules}, depth 6: {fast:.1} million nodes/s (plain, depth 4: {plain:.1})");
    Ok(())
}
