//! Positions as arrays of numbers, and many games at once, for machine learning.
//!
//! An *action* is the step of the mover's route that a piece leaves, where 0 is the hand. With a roll, it names a move.
//!
//! ```
//! use ur_core::{Position, Roll, Rules, batch};
//!
//! let start = Position::start(Rules::FINKEL);
//! assert_eq!(batch::action_mask(start, Roll::ALL[2])[..3], [1, 0, 0]);
//! assert_eq!(batch::steps(start)[0][..3], [7, 0, 0]);
//! ```

mod against_random;
mod encode;
mod environment;
mod episode;
mod rollout;

pub use encode::{ACTIONS, OBSERVATION, PLANES, Planes, STEPS, action_mask, observation, planes, steps, successors};
pub use environment::Environment;
pub use episode::{Sight, Stage};
pub use rollout::roll_out;

use crate::{Decision, Error, Position, Result, Roll, Rules, Seed};
use episode::{Episode, Setting};

/// The endless decisions of games between random players, in the order in which they arise. Each has a move.
pub fn random_decisions(rules: Rules, seed: &Seed) -> impl Iterator<Item = Decision> + use<> {
    let setting = Setting::new(rules, None);
    let mut episode = Episode::new(rules, seed);
    std::iter::repeat_with(move || {
        loop {
            if episode.stage != Stage::Playing {
                episode.begin(&setting);
            }
            episode.advance(&setting, None);
            if episode.stage == Stage::Playing {
                let decision = episode.request(0).decision;
                episode.play_at_random(0);
                return decision;
            }
        }
    })
}

/// The position after a legal action, or with `None` after a roll that has no move. A won position then stays as it is.
pub fn play(position: Position, roll: Roll, action: Option<u8>) -> Result<Position> {
    let placed = |error: Error| error.at(format_args!("'{position}'"));
    match action {
        Some(action) if roll.steps() == 0 => Err(placed(Error::bad_argument(format!(
            "a roll of 0 has no move, so the turn is lost and {action} is no action"
        )))),
        Some(action) => Ok(position.play_unchecked(position.find_action(action, roll).map_err(placed)?)),
        None if position.is_won() => Ok(position),
        None if position.moves(roll).is_empty() => Ok(position.passed()),
        None => Err(placed(Error::bad_argument(format!("a roll of {roll} has a move, so the turn is not lost")))),
    }
}
