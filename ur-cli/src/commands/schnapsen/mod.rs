//! `ur schnapsen`.

mod editor;
mod matches;
mod options;
mod play;
mod saving;
mod session;

use crate::failure::Result;

/// Play the card games Schnapsen and Sixty-Six
#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  ur schnapsen
  ur schnapsen play --variant sixtysix --player level:2
  ur schnapsen match sampler:1 level:2 --games 200"
)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Options for a match")]
    play: play::PlayArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(play::PlayArgs),
    Match(matches::MatchArgs),
}

pub fn run(args: Args) -> Result<()> {
    match args.command.unwrap_or(Command::Play(args.play)) {
        Command::Play(args) => play::run(args),
        Command::Match(args) => matches::run(args),
    }
}
