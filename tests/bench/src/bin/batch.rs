//! `batch PLAYER COUNT THREADS`: the seconds that one batch analysis takes in Rust.
//!
//! bindings/python/benchmark.py runs it as the baseline for the same positions from Python.

use std::error::Error;

use ur_bench::timed;
use ur_core::{Job, Player, Rules, Seed, batch::random_decisions};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [player, count, threads] = &arguments[..] else { return Err("usage: batch PLAYER COUNT THREADS".into()) };
    let (player, job) = (player.parse::<Player>()?, Job::new().with_threads(threads.parse()?));
    let decisions: Vec<_> = random_decisions(Rules::FINKEL, &Seed::new("1")?).take(count.parse()?).collect();
    // As in a program that has been running, the first batch has already paid for its tables and memory.
    player.analyse_many(&decisions, &job)?;
    let (analyses, seconds) = timed(|| player.analyse_many(&decisions, &job));
    analyses?;
    println!("{seconds}");
    Ok(())
}
