//! `ur stats`.

use ur_core::coach::Stats;

use crate::{
    failure::Result,
    kept,
    options::{Json, Threads},
    output,
    tables::Tables,
};

/// Show your progress over the games that you have played on a terminal
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ur stats
  ur stats --json")]
pub struct Args {
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    json: Json,
}

pub fn run(args: Args) -> Result<()> {
    let mut stats = Stats::new();
    for game in kept::reviewed(&Tables::new(None, args.threads), args.threads)?.iter().filter(|game| !game.is_replay) {
        stats.add(&game.review, game.side, game.opponent.as_deref());
    }
    if args.json.wanted {
        return output::line(stats.to_json());
    }
    output::print(&stats)?;
    match stats.commonest_mistake() {
        Some(theme) => {
            output::print(format_args!("\nTo practise:\n  ur puzzles --mine\n  ur puzzles --theme {theme}\n"))
        }
        None => Ok(()),
    }
}
