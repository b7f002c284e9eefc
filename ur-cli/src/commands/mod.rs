//! One module for each command. The comment on its `Args` is the command's help.

mod analyse;
mod completions;
mod convert;
mod dataset;
mod matches;
pub mod play;
mod review;
mod schnapsen;
mod show;
mod solve;

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Show(show::Args),
    Review(review::Args),
    Convert(convert::Args),
    Match(matches::Args),
    Dataset(dataset::Args),
    Solve(solve::Args),
    Schnapsen(schnapsen::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Play(args) => play::run(args),
            Self::Analyse(args) => analyse::run(args),
            Self::Show(args) => show::run(args),
            Self::Review(args) => review::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Match(args) => matches::run(args),
            Self::Dataset(args) => dataset::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Schnapsen(args) => schnapsen::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
