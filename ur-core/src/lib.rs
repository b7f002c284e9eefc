//! The Royal Game of Ur: rules, games, records, players, matches and pictures.
//!
//! ```
//! use ur_core::{Game, Job, Player, Rules, Seed};
//!
//! let mut game = Game::new(Rules::FINKEL, Seed::new("any bytes")?);
//! let player: Player = "level:4".parse()?;
//! while let Some(decision) = game.decision() {
//!     game.play(player.choose(decision, &Job::new())?.expect("a waiting game has a move"))?;
//! }
//! assert!(game.to_record().to_string().ends_with("home]\n"));
//! # Ok::<(), ur_core::Error>(())
//! ```

pub mod assessment;
pub mod batch;
mod board;
pub mod classic;
pub mod coach;
pub mod dataset;
pub mod draw;
mod error;
mod estimate;
mod evaluator;
pub mod expectimax;
pub mod files;
mod game;
mod job;
mod json;
pub mod machine;
mod matches;
pub mod network;
mod neural;
mod player;
mod reasons;
mod resolver;
pub mod review;
mod simulation;
pub mod solver;
mod teaching;
mod tournament;

pub use board::{
    Board, BySide, Ending, Move, MoveFault, MoveName, Moves, Outcome, PLY_CAP, Place, Position, PositionFault, Roll,
    Route, Rules, Side, Square, Throw,
};
pub use error::{Detail, Error, ErrorKind, Refusal, Result};
pub use evaluator::{Evaluator, Scale};
#[cfg(feature = "files")]
pub use game::GameFormat;
pub use game::{Cast, Decision, Dice, Game, Record, RecordFault, RecordedTurn, Seed, Turn};
pub use job::{Job, Progress};
use machine::Simd;
pub use matches::{Adjusted, Match, PlayedGame, Score};
pub use player::{
    Analysis, Answer, Player, PlayerKind, PlayerSpec, Policy, PolicyOptions, RankedMove, Value, ValueKind,
};
pub use resolver::{Resolver, Source, WinChances};
pub use tournament::{Rating, Standings};

/// The deepest search that any player makes.
pub const DEPTH_MAX: u8 = 32;

/// Runs the manual's examples with the doctests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct Manual;
