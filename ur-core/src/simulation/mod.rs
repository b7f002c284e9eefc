//! Games in bulk, as matches, datasets, training and environments play them.
//!
//! - A [`GameState`] is one game without its history. It knows the ply cap, the lost turn and the forced move.
//! - [`lockstep::play`] is the loop that takes many of them to their end. Its [`Driver`](lockstep::Driver) supplies
//!   the rolls and the choices.
//! - A [`Simulation`] drives that loop with seeded dice and with players, and tells an [`Observer`] what they do.
//!   If all the players are `random`, it can play the same games in vector lanes instead.

mod batch_player;
mod dice;
pub(crate) mod lanes;
pub(crate) mod lockstep;
mod seeded;
mod state;
mod uniform;

pub(crate) use batch_player::BatchPlayer;
pub(crate) use dice::{RollTable, random_word};
pub(crate) use seeded::{Batch, GameSetup, Observer, Simulation};
pub(crate) use state::{GameState, successors};
