//! Opponents in even steps: the network's win chances, seen through noise.

use super::{
    Analysis, Value,
    lookahead::values_of_moves,
    random::scramble,
    strategy::{Request, Strategy},
};
use crate::{Decision, Job, Move, Result, Rules, classic, estimate, neural::exp};

/// The noise's standard deviation in log-odds, from `skill:1` up. Each step wins about 60 % against the one before.
const DEVIATIONS: [f32; 10] = [0.36, 0.28, 0.224, 0.179, 0.141, 0.11, 0.083, 0.06, 0.037, 0.0];

pub(super) const SKILLS: u8 = DEVIATIONS.len() as u8;

pub(super) struct Skill {
    deviation: f32,
    /// What its seed adds to the noise.
    salt: u64,
}

impl Skill {
    pub fn new(skill: u8, salt: u64) -> Self {
        Self { deviation: DEVIATIONS[usize::from(skill) - 1], salt }
    }

    /// The odds of winning as it sees them.
    fn odds(&self, decision: Decision, candidate: Move, chance: f32) -> f32 {
        let parts =
            [decision.position.code(), decision.ply, decision.roll.steps().into(), candidate.from_step().into()];
        let word =
            parts.into_iter().fold(self.salt, |word, part| scramble(word.rotate_left(32) ^ part).wrapping_add(1));
        // The sum of four uniform numbers is near enough to normal, and needs no function that differs between machines.
        let sum: f32 =
            scramble(word.rotate_left(32)).to_be_bytes().chunks(2).map(|pair| f32::from(pair[0]) / 255.0 - 0.5).sum();
        chance / (1.0 - chance) * exp(self.deviation * 3f32.sqrt() * sum)
    }
}

impl Strategy for Skill {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()> {
        let Some(first) = requests.first() else { return Ok(()) };
        let evaluator = estimate::evaluator_for(first.decision.position.rules())?;
        for (Request { decision, .. }, chances) in requests.iter().zip(values_of_moves(&*evaluator, 1, requests, job)?)
        {
            let seen = decision
                .moves()
                .zip(chances)
                .map(|(legal, chance)| Some(Value::Utility(self.odds(*decision, legal, chance))));
            let mut analysis = Analysis::ranking(decision.moves(), seen, classic::greed);
            // What it sees is not what the moves are worth.
            analysis.moves.iter_mut().for_each(|ranked| ranked.value = None);
            analyses.push(analysis);
        }
        Ok(())
    }

    fn check_rules(&self, rules: Rules) -> Result<()> {
        estimate::evaluator_for(rules).map(drop)
    }
}
