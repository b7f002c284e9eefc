//! The Royal Game of Ur.

mod board;
pub mod draw;
mod error;
mod evaluator;
pub mod expectimax;
pub mod solver;
mod support;

pub use board::*;
pub use error::{Error, ErrorKind, Refusal, Result};
pub use evaluator::{Evaluator, Scale};
pub use support::{
    files::{decode_text, write_atomically},
    job::{Job, Progress},
    simd::Simd,
};

/// The deepest search that any player makes.
pub const DEPTH_MAX: u8 = 32;
