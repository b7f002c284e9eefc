//! How often the two 95 % intervals hold the truth in real matches, as a Markdown table.
//!
//! The truth is taken to be the adjusted score of all of a row's matches together. It uses finkel's cached table.

use std::sync::Arc;

use ur_core::{Job, Match, Player, Result, Rules, Score, Seed, solver::Table};

const MATCHES: usize = 1000;
const SIZES: [u64; 2] = [20, 100];
/// From a rout to players that seldom err.
const PAIRINGS: [[&str; 2]; 5] = [
    ["perfect", "random"],
    ["level:2", "random"],
    ["level:2", "level:1"],
    ["network:1", "perfect"],
    ["network:2", "perfect"],
];

fn main() -> Result<()> {
    let (rules, job) = (Rules::FINKEL, Job::new());
    let table = Arc::new(Table::cached(rules, &job)?);
    let ready = |name: &str| name.parse().inspect(|player: &Player| player.use_table(table.clone()));
    println!(
        "| Player | Against | Games | Truth, % | Plain interval holds, % | Adjusted, % |\n|---|---|---|---|---|---|"
    );
    for [a, b] in PAIRINGS {
        let (first, second) = (ready(a)?, ready(b)?);
        let mut by_size = Vec::new();
        for games in SIZES {
            let play = |number| {
                let seed = Seed::new(format!("intervals {games} {number}"))?;
                Match::new(rules, games, seed).adjusted_by(&*table).play(&first, &second, &job)
            };
            by_size.push((0..MATCHES).map(play).collect::<Result<Vec<_>>>()?);
        }
        let adjusted = |score: Score| score.adjusted().expect("the table watched every game");
        let truth = adjusted(by_size.iter().flatten().copied().fold(Score::default(), Score::merged)).win_rate;
        for (games, scores) in SIZES.iter().zip(by_size) {
            let share = |ends: &dyn Fn(Score) -> [f64; 2]| {
                let holding =
                    scores.iter().map(|&score| ends(score)).filter(|&[low, high]| low <= truth && truth <= high);
                100.0 * holding.count() as f64 / MATCHES as f64
            };
            let plain = share(&|score| [score.ci95_low(), score.ci95_high()]);
            let fair = share(&|score| [adjusted(score).ci95_low, adjusted(score).ci95_high]);
            println!("| `{first}` | `{second}` | {games} | {:.3} | {plain:.1} | {fair:.1} |", 100.0 * truth);
        }
    }
    Ok(())
}
