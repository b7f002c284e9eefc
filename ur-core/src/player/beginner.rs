//! The player that plays as level 1 half of the time, and otherwise at random.

use super::{
    analysis::Analysis,
    level::Greedy,
    random::Random,
    strategy::{Request, Strategy},
};
use crate::{Job, Result};

/// The bit of a random word that decides which. A uniform choice reads only the bits above it.
const AT_RANDOM: u64 = 1 << 31;

pub(super) struct Beginner;

impl Strategy for Beginner {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()> {
        for request in requests {
            let strategy: &dyn Strategy = if request.random_word & AT_RANDOM == 0 { &Greedy } else { &Random };
            strategy.analyse_many(&[*request], analyses, job)?;
            if let Some(analysis) = analyses.last_mut() {
                analysis.effort = None;
            }
        }
        Ok(())
    }
}
