//! The network's speed on one core, beside a plain floating-point forward pass.
//!
//! `network errors` adds the embedded networks' errors, and `network match RULES GAMES OPPONENT PLAYER...` each
//! player's time per move and luck-adjusted score. Both use the cached table, and solve it if it is missing.

use std::{error::Error, sync::Arc};

use ur_bench::best_seconds;
use ur_core::{
    Decision, Evaluator, Job, Match, Player, Position, Rules, Seed,
    machine::Simd,
    network::{ACTIVE_ROWS, Encoding, Network, Sampling, Teacher},
    solver::Table,
};
use ur_testkit::{Sampler, plain_network};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const EMBEDDED: [Rules; 3] = [Rules::FINKEL, Rules::MASTERS, Rules::BLITZ];
/// No network was chosen on this seed.
const SEED: &str = "report";

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["errors"] => EMBEDDED.into_iter().try_for_each(errors),
        ["match", rules, games, opponent, players @ ..] => matches(rules.parse()?, games.parse()?, opponent, players),
        [] | ["--shared", _] => EMBEDDED.into_iter().try_for_each(speed),
        _ => Err("usage: network [errors | match RULES GAMES OPPONENT PLAYER...]".into()),
    }
}

fn speed(rules: Rules) -> Result<()> {
    let (network, encoding, mut sampler) = (Network::embedded(rules)?, Encoding::new(rules), Sampler::new(1));
    let positions: Vec<_> = (0..20).flat_map(|_| sampler.game(rules)).collect();
    let millions = |count: usize, seconds: f64| count as f64 / seconds / 1e6;
    let mut values = vec![0.0; positions.len()];
    print!("{rules}, {} bytes, million evaluations/s:", network.as_bytes().len());
    for simd in Simd::supported() {
        let seconds = best_seconds(100, || network.evaluate_with(simd, &positions, &mut values));
        print!(" {simd} {:.2},", millions(positions.len(), seconds));
    }
    let weights = plain_network::random_weights(&encoding, 0.1, &mut sampler);
    let plain = || positions[..200].iter().map(|at| plain_network::chance(&encoding, &weights, *at)).sum::<f32>();
    println!(" plain {:.2}", millions(200, best_seconds(5, plain)));

    // An update subtracts the old row and adds the new one, so it pays only if under half of the rows change.
    let mut changed = 0;
    for pair in positions.windows(2) {
        let [before, after] = [pair[0], pair[1].with_side(pair[0].side())].map(|at| encoding.features(at));
        changed += before?.rows.iter().zip(after?.rows).filter(|(old, new)| **old != *new).count();
    }
    let work = 2.0 * 2.0 * changed as f64 / (positions.len() - 1) as f64;
    println!("  rows read for a position: {ACTIVE_ROWS} afresh, or {work:.1} to update the sums for both sides");
    Ok(())
}

fn errors(rules: Rules) -> Result<()> {
    const POSITIONS: usize = 500_000;
    let (job, network) = (Job::new(), Network::embedded(rules)?);
    let table = Arc::new(Table::cached(rules, &job)?);
    let mut sampling = Sampling::default();
    sampling.uniform = 1.0;
    let drawn = Teacher::perfect(table.clone()).examples(&Seed::new(SEED)?, sampling, POSITIONS, &job)?;
    let played = perfect_decisions(&table, POSITIONS)?;
    let in_games = mean_error(network, &table, played.iter().map(|decision| decision.position).collect())?;
    let uniform = mean_error(network, &table, drawn.iter().map(|example| example.position).collect())?;
    println!("{rules}: mean error {in_games:.3} points in perfect games, {uniform:.3} on uniformly drawn positions");
    Ok(())
}

fn mean_error(network: &Network, table: &Table, positions: Vec<Position>) -> Result<f64> {
    let mut values = vec![0.0; positions.len()];
    network.evaluate(&positions, &mut values)?;
    let mut total = 0.0;
    for (position, value) in positions.iter().zip(values) {
        total += (table.win_chance(*position)? - f64::from(value)).abs();
    }
    Ok(100.0 * total / positions.len() as f64)
}

/// Every turn of as many perfect games as it takes to have `count`.
fn perfect_decisions(table: &Arc<Table>, count: usize) -> Result<Vec<Decision>> {
    let (rules, perfect, job) = (table.rules(), player("perfect", table)?, Job::new());
    let (mut sampler, mut decisions) = (Sampler::new(2), Vec::new());
    while decisions.len() < count {
        let mut position = Position::start(rules);
        while !position.is_won() {
            let decision = Decision::new(position, sampler.roll(rules));
            position = perfect.choose(decision, &job)?.map_or(position.passed(), |best| position.play_unchecked(best));
            decisions.push(decision);
        }
    }
    Ok(decisions)
}

fn matches(rules: Rules, games: u64, opponent: &str, players: &[&str]) -> Result<()> {
    let job = Job::new();
    let table = Arc::new(Table::cached(rules, &job)?);
    let opponent = player(opponent, &table)?;
    let choices = perfect_decisions(&table, 4000)?.into_iter().filter(|decision| decision.moves().len() > 1);
    let choices: Vec<_> = choices.step_by(7).collect();
    for name in players {
        let player = player(name, &table)?;
        let seconds = choices.iter().map(|decision| best_seconds(3, || player.choose(*decision, &job)));
        let (total, most) = seconds.fold((0.0, 0.0), |(total, most), seconds| (total + seconds, seconds.max(most)));
        let score = Match::new(rules, games, Seed::new(SEED)?).adjusted_by(&*table).play(&player, &opponent, &job)?;
        let adjusted = score.adjusted().ok_or("a refereed match has an adjusted score")?;
        println!(
            "{player} against {opponent}, {rules}, {games} games: {:.4} % +- {:.4}, regret {:.5} points, \
             {:.1} us a move (at most {:.1})",
            100.0 * adjusted.win_rate,
            100.0 * adjusted.ci95,
            100.0 * adjusted.mean_regret[0],
            1e6 * total / choices.len() as f64,
            1e6 * most,
        );
    }
    Ok(())
}

fn player(name: &str, table: &Arc<Table>) -> Result<Player> {
    let player: Player = name.parse()?;
    player.use_table(table.clone());
    Ok(player)
}
