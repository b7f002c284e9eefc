//! Random play, the environment and the classic search on one core, and a match of expectimax on all of them.

use ur_bench::{best_seconds, timed};
use ur_core::{
    Board, Job, Match, Player, Rules, Seed,
    batch::Environment,
    classic::{self, Search},
};
use ur_testkit::{Sampler, plain_classic};

fn main() -> ur_core::Result<()> {
    random_play()?;
    environment()?;
    for rules in [Rules::FINKEL, Rules::MASTERS] {
        classic_search(rules)?;
    }
    expectimax_match()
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

/// Only the steps are timed, not the choice of their actions: the first legal one.
fn environment() -> ur_core::Result<()> {
    const GAMES: usize = 4096;
    const STEPS: usize = 200;
    let (random, job): (Player, _) = ("random".parse()?, Job::new().with_threads(1));
    let seeds = (0..GAMES).map(|number| Seed::new(number.to_string())).collect::<Result<Vec<_>, _>>()?;
    let mut games = Environment::new(Rules::FINKEL, None, &seeds)?;
    games.reset(Some(&random), &job)?;
    let mut step = || {
        let first_moves = games.sights().map(|sight| sight.position.moves(sight.roll).next());
        let actions: Vec<i64> = first_moves.map(|first| first.map_or(0, |first| first.from_step().into())).collect();
        timed(|| games.step(&actions, Some(&random), &job).expect("valid actions")).1
    };
    let seconds = (0..5).map(|_| (0..STEPS).map(|_| step()).sum()).fold(f64::INFINITY, f64::min);
    println!("environment against random, finkel: {:.1} million steps/s", (GAMES * STEPS) as f64 / seconds / 1e6);
    Ok(())
}

/// The second match finds the first one's sweep.
fn expectimax_match() -> ur_core::Result<()> {
    let (a, b) = ("expectimax:8".parse()?, "level:1".parse()?);
    let games = Match::new(Rules::FINKEL, 600, Seed::new("1")?);
    let [first, again] = [(); 2].map(|()| timed(|| games.play(&a, &b, &Job::new()).expect("a valid match")).1);
    println!("600 games of {a} against {b}: {first:.2} s, and {again:.3} s again");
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
