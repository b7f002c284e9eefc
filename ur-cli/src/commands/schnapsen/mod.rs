//! `ur schnapsen`.

mod matches;
mod play;
mod session;

use schnapsen_core::{Rules, Seed, Variant};

use crate::{
    failure::{Failure, Result},
    options::{SeedOption, seed_text},
};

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

/// What decides the cards and how they are played.
#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help(SEED_HELP)))]
struct Setup {
    /// schnapsen or sixtysix
    #[arg(long, alias = "rules", default_value = "schnapsen")]
    variant: Variant,
    /// Allow no claim after the final trick, as Game::Schnapsen 0.01 does
    #[arg(long)]
    no_final_claim: bool,
    #[command(flatten)]
    seed: SeedOption,
}

const SEED_HELP: &str = "Any text; the same seed gives the same cards [default: drawn at random, and reported]";

impl Setup {
    fn rules(&self) -> Rules {
        Rules::new(self.variant).with_final_claim(!self.no_final_claim)
    }

    /// The seed of the cards, and what to type to get it again.
    fn seed(&self) -> Result<(Seed, String)> {
        let phrase = self.seed.get()?;
        Ok((Seed::hash_of(phrase.as_bytes()), seed_text(&phrase)))
    }
}

impl From<schnapsen_core::Error> for Failure {
    fn from(error: schnapsen_core::Error) -> Self {
        match error {
            schnapsen_core::Error::Cancelled => Self::Interrupted,
            _ => Self::new(error),
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    match args.command.unwrap_or(Command::Play(args.play)) {
        Command::Play(args) => play::run(args),
        Command::Match(args) => matches::run(args),
    }
}
