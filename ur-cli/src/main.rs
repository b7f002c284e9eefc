//! The `ur` program.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    ur_cli::run(env::args_os().skip(1)).into()
}
