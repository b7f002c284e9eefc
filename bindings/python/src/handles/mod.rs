//! Wrappers of the C API.

pub mod batch;
pub mod board;
pub mod dataset;
pub mod game;
pub mod network;
pub mod picture;
pub mod player;
pub mod review;
pub mod schnapsen;
mod slot;
pub mod table;

pub use slot::Slot;

pub use crate::boundary::Job;
use crate::boundary::*;
