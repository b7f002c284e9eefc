//! Examples for a network to learn from. [`network`](crate::network) publishes them.

mod example;
mod labels;
mod sampler;
mod teacher;

pub use example::Example;
pub use sampler::Sampling;
pub use teacher::Teacher;
