//! Times expectimax on one thread: `cargo run --release -p ur-bench --bin expectimax [-- --shared FOLDER]`.

use std::{hint::black_box, path::Path};

use ur_bench::{peak_memory_mb, shared_folder, timed};
use ur_core::{
    Job, Position, Roll, Rules,
    expectimax::{self, Steps},
    machine::Simd,
};
use ur_testkit::{Sampler, plain_expectimax, reference};

type Decision = (Position, Roll);

fn main() {
    compare("10 seeded finkel positions", &decisions(Rules::FINKEL, 10), None);
    if let Some(folder) = shared_folder() {
        compare_with_recorded(&folder);
    }
    if let Some(megabytes) = peak_memory_mb(std::process::id()) {
        println!("Peak memory of the process so far: {megabytes:.1} MB");
    }
    by_depth();
}

/// The mean CPU seconds of several runs, as the Java times are; by the clock where the system does not tell.
fn mean_cpu_seconds<T>(runs: u32, mut work: impl FnMut() -> T) -> f64 {
    let used = || {
        // The figure is brought up to date when the thread gives way.
        std::thread::yield_now();
        std::fs::read_to_string("/proc/thread-self/schedstat").ok()?.split(' ').next()?.parse::<f64>().ok()
    };
    let before = used();
    let ((), elapsed) = timed(|| (0..runs).for_each(|_| drop(black_box(work()))));
    let nanoseconds = used().zip(before).map(|(after, before)| after - before).filter(|used| *used > 0.0);
    nanoseconds.map_or(elapsed, |used| used / 1e9) / f64::from(runs)
}

/// Seeded positions from random games, each with a roll that leaves a choice.
fn decisions(rules: Rules, count: usize) -> Vec<Decision> {
    let mut sampler = Sampler::new(8);
    let any = std::iter::repeat_with(|| sampler.decision(rules));
    any.filter(|(position, roll)| position.moves(*roll).len() > 1).take(count).collect()
}

fn compare_with_recorded(folder: &Path) {
    let mut lines = reference::read_cases(&folder.join("reference/expectimax/generated.jsonl"));
    lines.retain(|line| line["depth"] == 8);
    let decision = |line: &serde_json::Value| {
        Some((line["position"].as_str()?.parse().ok()?, Roll::new(line["roll"].as_u64()?.try_into().ok()?)?))
    };
    let decisions: Vec<_> = lines.iter().map(|line| decision(line).expect("a position and a roll")).collect();
    let java = lines.iter().map(|line| line["java_cpu_s_all"].as_f64().expect("a recorded time")).sum();
    compare(&format!("the {} reference positions", lines.len()), &decisions, Some(java));
}

/// Times depth 8 on every path beside the plain recursion, whose values each must give.
fn compare(title: &str, decisions: &[Decision], java: Option<f64>) {
    println!("Depth 8, all moves of {title}");
    let plain = |&(position, roll): &Decision| plain_expectimax::utilities(position, roll, 8);
    let mut expected = Vec::new();
    let plain_seconds = mean_cpu_seconds(1, || expected = decisions.iter().map(plain).collect());
    let row = |name: &str, seconds: f64| {
        let against_java = java.map_or_else(String::new, |java| format!("{:>9.0} x Java", java / seconds));
        println!("  {name:<16}{:>11.2} ms{:>9.1} x plain{against_java}", seconds * 1e3, plain_seconds / seconds);
    };
    if let Some(java) = java {
        row("Java, recorded", java);
    }
    row("plain recursion", plain_seconds);
    for simd in Simd::supported().filter(|simd| *simd <= Simd::current()) {
        let found = search(simd, decisions, 8);
        assert!(found.iter().zip(&expected).all(|(found, expected)| found.starts_with(expected)), "{simd} differs");
        row(simd.name(), mean_cpu_seconds(10, || search(simd, decisions, 8)));
    }
}

fn search(simd: Simd, decisions: &[Decision], depth: u8) -> Vec<[f32; 7]> {
    let job = Job::new();
    let one = |&(position, roll): &Decision| expectimax::utilities_with(simd, position, roll, depth, &job);
    decisions.iter().map(|decision| one(decision).expect("a search")).collect()
}

/// The last column is the search's own share of the time with any other evaluator, since `Steps` costs next to nothing.
fn by_depth() {
    println!("Microseconds for all moves of a seeded position ({})", Simd::current());
    println!("  depth{:>12}{:>12}{:>12}{:>26}", "finkel", "masters", "blitz", "finkel, as an evaluator");
    let samples = [Rules::FINKEL, Rules::MASTERS, Rules::BLITZ].map(|rules| decisions(rules, 2000).repeat(50));
    for (depth, count) in [(1, 100_000), (2, 100_000), (3, 20_000), (4, 4000), (5, 1000), (6, 200), (8, 25), (10, 4)] {
        print!("  {depth:>5}");
        let each = |seconds: f64| seconds * 1e6 / count as f64;
        for sample in &samples {
            print!("{:>12.2}", each(mean_cpu_seconds(3, || search(Simd::current(), &sample[..count], depth))));
        }
        let job = Job::new();
        let through_evaluator = || {
            for &(position, roll) in &samples[0][..count] {
                black_box(expectimax::move_values(&Steps, position, roll, depth, &job).expect("a search"));
            }
        };
        if depth <= 8 {
            print!("{:>26.2}", each(mean_cpu_seconds(3, through_evaluator)));
        }
        println!();
    }
}
