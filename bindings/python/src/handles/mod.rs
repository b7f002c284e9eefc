//! Wrappers of the C API.

pub mod dataset;
pub mod network;

pub use crate::boundary::Job;
use crate::boundary::*;
