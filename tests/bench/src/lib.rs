//! What the benchmarks share. Each one is a program in `src/bin`.

use std::{path::PathBuf, time::Instant};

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

/// The most memory that this process has held, in MB, where the system tells.
pub fn peak_memory_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}
