//! Times the `ur` program making datasets, from its start to the finished file. Build it first, with the same profile.
//!
//! `dataset [--shared FOLDER]`

use std::{
    env,
    error::Error,
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use serde_json::Value;
use ur_bench::{cpu_seconds, peak_memory_mb, shared_folder, timed};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: [(&str, &str); 4] =
    [("--games 10", "parquet"), ("--games 2500", "parquet"), ("--games 2500", "csv"), ("--games 30000", "parquet")];

fn main() -> Result<()> {
    let program = env::current_exe()?.with_file_name("ur").with_extension(env::consts::EXE_EXTENSION);
    if !program.exists() {
        return Err(format!("there is no {}: run cargo build --release", program.display()).into());
    }
    println!("| Options | Format | Rows | Seconds | CPU seconds | Rows a second | Memory, MB | File, MB |");
    println!("|---|---|---|---|---|---|---|---|");
    for (options, format) in RUNS {
        let folder = tempfile::tempdir()?;
        let out = folder.path().join("moves").with_extension(format);
        let (_, cpu_before) = cpu_seconds();
        let (made, seconds) = timed(|| make(&program, options, &out));
        let (_, cpu_after) = cpu_seconds();
        let cpu = cpu_after - cpu_before;
        let ((rows, memory), size) = (made?, fs::metadata(out)?.len() as f64 / 1e6);
        println!(
            "| `{options}` | {format} | {rows} | {seconds:.1} | {cpu:.1} | {:.0} | {memory:.0} | {size:.1} |",
            rows / seconds
        );
    }
    if let Some(folder) = shared_folder() {
        println!("\nJava, recorded: {:.2} rows a second of one core", java_rows_a_second(&folder)?);
    }
    Ok(())
}

/// The rows, and the peak memory in MB where the system tells.
fn make(program: &Path, options: &str, out: &Path) -> Result<(f64, f64)> {
    let mut command = Command::new(program);
    command.args(["dataset", "--seed", "1", "--json"]).args(options.split(' ')).arg("--out").arg(out);
    let (mut child, mut memory) = (command.stdout(Stdio::piped()).spawn()?, f64::NAN);
    while child.try_wait()?.is_none() {
        memory = peak_memory_mb(child.id()).unwrap_or(memory);
        thread::sleep(Duration::from_millis(10));
    }
    let report: Value = serde_json::from_slice(&child.wait_with_output()?.stdout)?;
    Ok((report["rows"].as_f64().ok_or("the report has no rows")?, memory))
}

fn java_rows_a_second(shared: &Path) -> Result<f64> {
    let (mut rows, mut seconds) = (0.0, 0.0);
    for line in fs::read_to_string(shared.join("reference/expectimax/generated.jsonl"))?.lines() {
        let case: Value = serde_json::from_str(line)?;
        if let (Some(each), Some(moves)) = (case["java_cpu_s"].as_f64(), case["moves"].as_object()) {
            rows += moves.len() as f64;
            seconds += each * moves.len() as f64;
        }
    }
    Ok(rows / seconds)
}
