//! Coaching: why a move is good or bad, puzzles, and a player's progress. Each result is data with its sentences.
//!
//! ```
//! use ur_core::{Decision, Job, Roll, WinChances, coach::Explanation};
//!
//! let decision = Decision::new("4xx2/l2d4/2l1xx2 l 5 0 6 0".parse()?, Roll::ALL[2]);
//! let chances = WinChances::estimated(decision.position.rules())?;
//! let explanation = Explanation::of(decision, &chances, &Job::new())?;
//! assert_eq!(explanation.moves[0].candidate.to_string(), "c1-a1");
//! assert_eq!(explanation.moves[0].reasons[0].fact.to_string(), "earns another roll");
//! # Ok::<(), ur_core::Error>(())
//! ```

mod explanation;
mod lesson;
mod primer;
mod profile;
mod puzzle;
mod puzzles;
mod stats;

pub use explanation::{ExplainedMove, Explanation};
pub use lesson::Lesson;
pub use primer::primer;
pub use profile::Profile;
pub use puzzle::{Difficulty, Puzzle};
pub use puzzles::Puzzles;
pub use stats::Stats;

pub use crate::reasons::{Comparison, Fact, Reason, Theme, Throws};
