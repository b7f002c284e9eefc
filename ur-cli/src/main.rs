//! The `ur` program.

mod commands;
mod failure;
mod interrupt;
mod lines;
mod options;
mod output;
mod players;
mod position_list;
mod progress;

use std::process::ExitCode;

use clap::Parser;

use commands::{Command, play};
use failure::{Failure, Result};

/// Play and study the Royal Game of Ur. Without a command, it starts a game.
#[derive(Parser)]
#[command(name = "ur", version, args_conflicts_with_subcommands = true, max_term_width = 110, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Options for a game")]
    play: play::Args,
}

const EXAMPLES: &str = "Examples:
  ur
  ur analyse '4xx2/8/4xx2 l 7 0 7 0' --roll 2
  ur match level:4 level:1 --games 1000
  ur help match";

fn main() -> ExitCode {
    interrupt::survive_file_size_limit();
    run().map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    match Cli::try_parse() {
        Ok(cli) => cli.command.unwrap_or(Command::Play(cli.play)).run(),
        Err(error) if error.use_stderr() => Err(error.into()),
        Err(help) => Ok(help.print()?),
    }
}
