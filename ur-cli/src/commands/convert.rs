//! `ur convert`.

use crate::failure::{Failure, Result};

/// Write a saved game in another format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ur convert game.ur --to json")]
pub struct Args {}

pub fn run(_args: Args) -> Result<()> {
    Err(Failure::new("convert is not written yet"))
}
