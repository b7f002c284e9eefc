//! Measures the ladder, the difficulties and the simple players against `perfect`, as Markdown tables.
//!
//! It uses the cached tables of finkel and masters, and solves them if they are missing.

use std::sync::Arc;

use ur_core::{Job, Match, Player, Result, Rules, Seed, solver::Table};

/// Two players and their games. The slow ones play fewer, which adjusting for luck makes up for.
type Pairing = (&'static str, &'static str, u64);

const LADDER: [Pairing; 5] = [
    ("level:1", "random", 10_000),
    ("level:2", "level:1", 10_000),
    ("level:3", "level:2", 4_000),
    ("level:4", "level:3", 1_000),
    ("expectimax:8", "level:4", 100),
];
const DIFFICULTIES: [Pairing; 5] = [
    ("easy", "beginner", 10_000),
    ("medium", "easy", 10_000),
    ("hard", "medium", 1_000),
    ("expert", "hard", 100),
    ("perfect", "expert", 100),
];
const AGAINST_PERFECT: [Pairing; 6] = [
    ("random", "perfect", 10_000),
    ("beginner", "perfect", 10_000),
    ("level:1", "perfect", 10_000),
    ("level:2", "perfect", 10_000),
    ("level:3", "perfect", 4_000),
    ("level:4", "perfect", 1_000),
];

fn main() -> Result<()> {
    print_table(Rules::FINKEL, &LADDER)?;
    print_table(Rules::MASTERS, &LADDER)?;
    print_table(Rules::FINKEL, &DIFFICULTIES)?;
    print_table(Rules::FINKEL, &AGAINST_PERFECT)
}

fn print_table(rules: Rules, pairings: &[Pairing]) -> Result<()> {
    let table = Arc::new(Table::cached(rules, &Job::new())?);
    let ready = |name: &str| name.parse().inspect(|player: &Player| player.use_table(table.clone()));
    println!(
        "\n| Player, {rules} | Against | Games | Won, % | Adjusted, % | Regret, points |\n|---|---|---|---|---|---|"
    );
    for &(a, b, games) in pairings {
        let games_of_both = Match::new(rules, games, Seed::new("strength")?).adjusted_by(&*table);
        let score = games_of_both.play(&ready(a)?, &ready(b)?, &Job::new())?;
        let adjusted = score.adjusted().expect("the table watched every game");
        let [won, fair, fair_spread, regret] =
            [score.win_rate(), adjusted.win_rate, adjusted.ci95, adjusted.mean_regret[0]].map(|share| 100.0 * share);
        println!("| `{a}` | `{b}` | {games} | {won:.1} | {fair:.2} ± {fair_spread:.2} | {regret:.3} |");
    }
    Ok(())
}
