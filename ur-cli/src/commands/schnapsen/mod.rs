//! `ur schnapsen`.

use crate::failure::{Failure, Result};

/// Play the card game Schnapsen
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ur schnapsen")]
pub struct Args {}

pub fn run(_args: Args) -> Result<()> {
    Err(Failure::new("schnapsen is not written yet"))
}
