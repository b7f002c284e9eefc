//! Measures the engine's speed and the players' strength.
//!
//! `cargo run --release -p schnapsen-core --example schnapsen-bench -- [MATCHES [SEED [A B]...]]`
//!
//! With no players named, it times level 2, then sets each player against the one below it and
//! the strongest against level 2. Times are CPU time, so they hold for one core.

use std::error::Error;
use std::io::{self, Write};
use std::ops::ControlFlow;

use cpu_time::ProcessTime;
use schnapsen_core::{Duel, Player, Score, Seed, Variant};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let matches = arguments.first().map_or(Ok(1000), |count| count.parse())?;
    let seed = Seed::hash_of(arguments.get(1).map_or("benchmark", String::as_str));
    let named: Vec<&str> = arguments.iter().skip(2).map(String::as_str).collect();
    let mut pairings = match named.as_chunks() {
        (pairings, []) => pairings.to_vec(),
        _ => return Err("name the players in pairs".into()),
    };
    if pairings.is_empty() {
        speed(seed)?;
        pairings.extend(Player::NAMES.windows(2).map(|pair| [pair[1], pair[0]]));
        pairings.push(["sampler:3", "level:2"]);
    }
    writeln!(
        io::stdout(),
        "| Player | Against | Variant | Matches won | False claims | ms a move, both seats' time |"
    )?;
    writeln!(io::stdout(), "|---|---|---|---|---|---|")?;
    for [first, second] in pairings {
        for variant in Variant::ALL {
            let (report, seconds) = timed(Duel::new(variant, matches, seed), first, second)?;
            writeln!(
                io::stdout(),
                "| `{first}` | `{second}` | {variant} | {:.1} ({:.1} to {:.1}) % | {} | {:.3} |",
                100.0 * report.win_rate(),
                100.0 * report.ci95_low(),
                100.0 * report.ci95_high(),
                report.false_claims.iter().sum::<u64>(),
                1e3 * seconds / report.moves[0] as f64,
            )?;
        }
    }
    Ok(())
}

fn speed(seed: Seed) -> Outcome<()> {
    for variant in Variant::ALL {
        let duel = Duel::new(variant, 100_000, seed).with_threads(1);
        let (report, seconds) = timed(duel, "level:2", "level:2")?;
        let millions = report.moves.iter().sum::<u64>() as f64 / 1e6;
        writeln!(io::stdout(), "{variant}: {:.1} million level-2 moves a second\n", millions / seconds)?;
    }
    Ok(())
}

fn timed(duel: Duel, first: &str, second: &str) -> Outcome<(Score, f64)> {
    let start = ProcessTime::try_now()?;
    let report = duel.run(&first.parse()?, &second.parse()?, |_| ControlFlow::Continue(()))?;
    Ok((report, start.try_elapsed()?.as_secs_f64()))
}
