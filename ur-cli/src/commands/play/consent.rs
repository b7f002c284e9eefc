//! Asking before an opponent's long solve.
//!
//! A person must say yes. A script that says neither yes nor no and goes on with its moves has chosen the opponent,
//! so it gets the solve.

use std::io::{self, BufRead};

use ur_core::solver::Cost;

use crate::{
    failure::{Failure, Result},
    output,
};

/// What a line says to the question, if anything.
pub fn answer_in(line: &str) -> Option<bool> {
    match line.trim().to_lowercase().as_str() {
        "y" | "yes" => Some(true),
        "n" | "no" | "q" | "quit" | "exit" => Some(false),
        _ => None,
    }
}

/// Asks before the game begins, and fails unless the solve may start.
pub fn require(cost: Cost, interactive: bool) -> Result<()> {
    output::note(cost);
    output::note("Solve it now? [y/N]");
    let mut input = io::stdin().lock();
    let arrived =
        input.fill_buf().map_err(|cause| Failure::new(format_args!("cannot read the standard input: {cause}")))?;
    let line = arrived.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let (length, is_blank) = (line.len(), line.trim_ascii().is_empty());
    let answer = answer_in(&String::from_utf8_lossy(line));
    if interactive || answer.is_some() {
        input.consume(length);
    }
    if answer.unwrap_or(!interactive && !is_blank) {
        return Ok(());
    }
    Err(Failure::new("this opponent needs the solved table; --player expert is nearly as strong, and starts at once"))
}
