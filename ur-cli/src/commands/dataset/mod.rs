//! `ur dataset`.

use crate::failure::{Failure, Result};

/// Write labelled moves from self-play
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ur dataset --games 100 --out moves.csv")]
pub struct Args {}

pub fn run(_args: Args) -> Result<()> {
    Err(Failure::new("dataset is not written yet"))
}
