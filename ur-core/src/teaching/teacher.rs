//! Endless fresh examples, labelled by the solved table or by expectimax.

use std::sync::Arc;

use super::{Example, Sampling, labels::Labels, sampler::Sampler};
use crate::{
    Error, Job, Result, Rules, Seed,
    solver::{AllPositions, KEPT, Table},
};

/// A source of [`Example`]s. Threads may share it.
pub struct Teacher {
    labels: Labels,
    positions: AllPositions,
}

impl Teacher {
    /// Labels with win chances, as `perfect` does.
    pub fn perfect(table: Arc<Table>) -> Self {
        Self::new(Labels::Table(table))
    }

    /// Labels as `expectimax:depth` does, from a [`Sweep`](crate::solver::Sweep) that it makes first unless one is kept.
    ///
    /// A network that learns from it has the scale of [`Steps`](crate::expectimax::Steps).
    pub fn expectimax(rules: Rules, depth: u8, job: &Job) -> Result<Self> {
        Ok(Self::new(Labels::Sweep(KEPT.get((rules, depth), job)?)))
    }

    fn new(labels: Labels) -> Self {
        Self { positions: AllPositions::new(labels.rules()), labels }
    }

    /// The rules that it teaches.
    pub fn rules(&self) -> Rules {
        self.labels.rules()
    }

    /// Draws `count` examples, with their decisions in random order. They depend on the seed alone.
    pub fn examples(&self, seed: &Seed, sampling: Sampling, count: usize, job: &Job) -> Result<Vec<Example>> {
        if !(0.0..=1.0).contains(&sampling.uniform) || !(0.0..=1.0).contains(&sampling.close_call) {
            return Err(Error::bad_argument("the uniform share and the size of a close call are from 0 to 1"));
        }
        Sampler::new(&self.labels, &self.positions, sampling, seed).draw(count, job)
    }
}
