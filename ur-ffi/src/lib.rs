//! The C API over ur-core. `include/royalur.h` takes its conventions from `cbindgen.toml`, and its order from
//! `sections.txt`.
//!
//! Each function's `# Safety` section says what its pointers must be, where "unless NULL" holds for each by itself.
//! Two conditions hold for every function: no output overlaps an input or another output, and no input changes
//! during the call.

pub mod assessment;
pub mod batch;
pub mod board;
mod boundary;
pub mod classic;
pub mod coach;
pub mod dataset;
pub mod dice;
pub mod draw;
pub mod error;
pub mod evaluator;
pub mod files;
pub mod game;
pub mod job;
pub mod json;
pub mod matches;
pub mod moves;
pub mod network;
pub mod played_games;
pub mod player;
pub mod player_info;
pub mod policy;
pub mod position;
pub mod puzzles;
pub mod record;
pub mod resolver;
pub mod review;
pub mod rules;
/// cbindgen:ignore
#[cfg(feature = "schnapsen")]
pub mod schnapsen;
pub mod sizes;
pub mod solve_cost;
pub mod squares;
pub mod table;
pub mod tournament;
