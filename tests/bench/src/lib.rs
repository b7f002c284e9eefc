//! What the benchmarks share. Each one is a program in `src/bin`.

use std::{fs, path::PathBuf, time::Instant};

/// The folder given as `--shared FOLDER`, which holds recorded times and the baseline solver.
pub fn shared_folder() -> Option<PathBuf> {
    std::env::args().skip_while(|argument| argument != "--shared").nth(1).map(PathBuf::from)
}

/// What `work` returns, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// The seconds of the fastest of several runs, which is the one least disturbed by other programs.
pub fn best_seconds<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    (0..runs).map(|_| timed(&mut work).1).fold(f64::INFINITY, f64::min)
}

/// The most memory that a running process has held, in MB, where the system tells.
pub fn peak_memory_mb(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// The CPU seconds of this process, and those of its children that have ended. Both are NaN off Linux.
pub fn cpu_seconds() -> (f64, f64) {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").unwrap_or_default();
    // After the program's name come eleven other fields, then user and system time, then the same for children.
    let fields: Vec<&str> = stat.rsplit(") ").take(1).flat_map(str::split_whitespace).skip(11).collect();
    let seconds = |at: usize| fields.get(at).and_then(|ticks| ticks.parse().ok()).unwrap_or(f64::NAN) / TICKS_A_SECOND;
    (seconds(0) + seconds(1), seconds(2) + seconds(3))
}
