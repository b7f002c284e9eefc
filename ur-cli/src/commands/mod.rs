//! The command line, and one module for each command. The comment on its `Args` is the command's help.

mod analyse;
mod completions;
mod contest;
mod convert;
mod dataset;
mod matches;
mod play;
mod puzzles;
mod review;
mod schnapsen;
mod show;
mod solve;
mod stats;
mod tournament;

use clap::{CommandFactory, Parser};

use crate::failure::Result;

/// Play and study the Royal Game of Ur. Without a command, it starts a game.
#[derive(Parser)]
#[command(name = "ur", version, args_conflicts_with_subcommands = true, max_term_width = 110, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Options for a game")]
    play: play::Args,
}

const EXAMPLES: &str = "Examples:
  ur
  ur play --player skill:3 --tutor
  ur analyse '4xx2/8/4xx2 l 7 0 7 0' --roll 2
  ur match level:4 level:1 --games 1000
  ur help match";

#[derive(clap::Subcommand)]
enum Command {
    Play(play::Args),
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Show(show::Args),
    Review(review::Args),
    Puzzles(puzzles::Args),
    Stats(stats::Args),
    Convert(convert::Args),
    Match(matches::Args),
    Tournament(tournament::Args),
    Dataset(dataset::Args),
    Solve(solve::Args),
    Schnapsen(schnapsen::Args),
    Completions(completions::Args),
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command.unwrap_or(Command::Play(self.play)) {
            Command::Play(args) => play::run(args),
            Command::Analyse(args) => analyse::run(args),
            Command::Show(args) => show::run(args),
            Command::Review(args) => review::run(args),
            Command::Puzzles(args) => puzzles::run(args),
            Command::Stats(args) => stats::run(args),
            Command::Convert(args) => convert::run(args),
            Command::Match(args) => matches::run(args),
            Command::Tournament(args) => tournament::run(args),
            Command::Dataset(args) => dataset::run(args),
            Command::Solve(args) => solve::run(args),
            Command::Schnapsen(args) => schnapsen::run(args),
            Command::Completions(args) => completions::run(args, Self::command()),
        }
    }
}
