//! What tests and benchmarks share: seeded positions, plain baselines and other implementations' outputs.

pub mod plain_classic;
pub mod plain_expectimax;
pub mod plain_network;
pub mod plain_solver;
pub mod reference;
mod sample;
mod skip;

pub use sample::Sampler;
pub use skip::{skip, skip_absent_vector_paths};
