//! Times the solver on each vector path, and the table that it makes.
//!
//! `solver [RULES] [--once] [--shared FOLDER]`. `--once` times only one solve, on the path that `UR_SIMD` allows.

use std::{
    env,
    error::Error,
    path::Path,
    process::{self, Command, Stdio},
};

use ur_bench::{best_seconds, cpu_seconds, peak_memory_mb, shared_folder, timed};
use ur_core::{Evaluator, Job, Rules, machine::Simd, solver::Table};
use ur_testkit::Sampler;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let rules: Rules = env::args().nth(1).filter(|text| !text.starts_with("--")).unwrap_or("finkel".into()).parse()?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("table");
    let seconds = time_solve(rules, &path)?;
    if env::args().any(|argument| argument == "--once") {
        return Ok(());
    }
    if let Some(shared) = shared_folder() {
        time_baseline(&shared, folder.path(), rules, seconds)?;
    }
    // A process chooses its path once, and has one peak of memory.
    for simd in Simd::supported().filter(|simd| *simd < Simd::current()) {
        let mut again = Command::new(env::current_exe()?);
        if !again.args([&rules.to_string(), "--once"]).env("UR_SIMD", simd.name()).status()?.success() {
            return Err(format!("the solve on the path {simd} failed").into());
        }
    }
    time_table(&path)
}

fn time_solve(rules: Rules, path: &Path) -> Result<f64> {
    let job = Job::new();
    let (table, solving) = timed(|| Table::solve(rules, &job));
    let table = table?;
    let (saved, writing) = timed(|| table.save(path));
    saved?;
    let (cpu, _) = cpu_seconds();
    println!(
        "{rules}, {}, {} threads: first mover wins {:.9}; {:.2} s, of which {writing:.2} s writing; {cpu:.1} s CPU; {:.0} MB",
        Simd::current(),
        job.threads(),
        table.first_mover_wins(),
        solving + writing,
        peak_memory_mb(process::id()).unwrap_or(f64::NAN),
    );
    Ok(solving + writing)
}

fn time_baseline(shared: &Path, scratch: &Path, rules: Rules, ours: f64) -> Result<()> {
    let (Some(name), Some(Simd::Avx512)) = (rules.name(), Simd::supported().last()) else {
        println!("solve_probe needs named rules and AVX-512, so the baseline is the portable path");
        return Ok(());
    };
    let program = scratch.join("solve_probe");
    let mut compile = Command::new("g++");
    compile.args(["-O3", "-march=native", "-std=c++17", "-o"]).arg(&program).arg(shared.join("tools/solve_probe.cpp"));
    if !compile.status()?.success() {
        return Err("solve_probe does not compile".into());
    }
    let mut run = Command::new(program);
    run.args([name, &rules.pieces().to_string(), "1e-6"]).stdin(Stdio::null());
    let (_, cpu_before) = cpu_seconds();
    let (output, seconds) = timed(|| run.output());
    let (_, cpu_after) = cpu_seconds();
    let output = output?;
    if !output.status.success() {
        return Err(format!("solve_probe failed: {}", output.status).into());
    }
    let answer = String::from_utf8(output.stdout)?;
    let (answer, cpu, ratio) = (answer.trim(), cpu_after - cpu_before, seconds / ours);
    println!("solve_probe: first mover wins {answer}; {seconds:.2} s, {ratio:.1} times ours; {cpu:.1} s CPU");
    Ok(())
}

fn time_table(path: &Path) -> Result<()> {
    let (table, opening) = timed(|| Table::open(path));
    let table = table?;
    println!("{} MB; opened in {:.2} ms", path.metadata()?.len() / 1_000_000, opening * 1e3);
    let (residual, seconds) = timed(|| table.verify(&Job::new()));
    println!("verified in {seconds:.1} s; largest residual {:.2e}", residual?);

    let mut sampler = Sampler::new(1);
    let mut positions: Vec<_> =
        std::iter::repeat_with(|| sampler.game(table.rules())).flatten().take(4_000_000).collect();
    for last in 1..positions.len() {
        positions.swap(last, sampler.below(last + 1));
    }
    let mut values = vec![0.0; positions.len()];
    let batched = best_seconds(3, || table.evaluate(&positions, &mut values).expect("the table's own rules"));
    let single = best_seconds(3, || positions.iter().flat_map(|position| table.win_chance(*position)).sum::<f64>());
    let [batched, single] = [batched, single].map(|seconds| positions.len() as f64 / seconds / 1e6);
    println!("shuffled look-ups on one core: {batched:.0} million a second batched, {single:.0} one by one");
    Ok(())
}
