//! The options that the Schnapsen commands share.

use schnapsen_core::{Rules, Seed, Variant};

use crate::{
    failure::Result,
    options::{SeedOption, seed_text},
};

/// What decides the cards and how they are played.
#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help(SEED_HELP)))]
pub struct DealOptions {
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

impl DealOptions {
    pub fn rules(&self) -> Rules {
        Rules::new(self.variant).with_final_claim(!self.no_final_claim)
    }

    /// The seed of the cards, and what to type to get it again.
    pub fn seed(&self) -> Result<(Seed, String)> {
        let phrase = self.seed.get()?;
        Ok((Seed::hash_of(phrase.as_bytes()), seed_text(&phrase)))
    }
}
