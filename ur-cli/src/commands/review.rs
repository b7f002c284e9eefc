//! `ur review`.

use crate::failure::{Failure, Result};

/// Tell luck from skill in a saved game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ur review game.ur")]
pub struct Args {}

pub fn run(_args: Args) -> Result<()> {
    Err(Failure::new("review is not written yet"))
}
