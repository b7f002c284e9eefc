//! Examples for a network to learn from. Its public names are those of [`network`](crate::network).

mod example;
mod labels;
mod sampler;
mod teacher;

pub use example::Example;
pub use sampler::Sampling;
pub use teacher::Teacher;
