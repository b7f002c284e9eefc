//! Schnapsen and Sixty-Six: the rules, and players that cannot see hidden cards.
//!
//! ```
//! use schnapsen_core::{Game, Player, Seat, Seed, Variant};
//!
//! let mut game = Game::new(Variant::Schnapsen, Seed::hash_of("any bytes"), Seat::P1);
//! let player: Player = "sampler:1".parse()?;
//! while let Some(seat) = game.turn() {
//!     let mv = player.choose(&game.view(seat)).expect("the seat on turn has a move");
//!     for event in game.play(seat, mv)? {
//!         println!("{event}");
//!     }
//! }
//! assert_eq!(Game::from_record(&game.to_record())?, game);
//! # Ok::<(), schnapsen_core::Error>(())
//! ```
//!
//! A [`Game`] is one match: a series of [`Deal`]s. The public part of a deal is its [`Table`]; with one
//! [`Hand`] that makes a [`View`], from which a [`Player`] chooses. A [`Duel`] compares players.

#![forbid(unsafe_code)]

mod card;
mod cards;
mod deal;
mod duel;
mod error;
mod event;
mod game;
mod hand;
mod interval;
mod ladder;
mod layout;
mod moves;
mod options;
mod player;
mod random;
mod record;
mod render;
mod sampler;
mod scoring;
mod seat;
mod seed;
mod snapshot;
mod table;
mod variant;
mod view;

pub use card::{Card, Rank, Suit};
pub use deal::Deal;
pub use duel::{Duel, Score};
pub use error::{Error, Refusal};
pub use event::{Event, Events};
pub use game::{Game, GameResult};
pub use hand::Hand;
pub use interval::win_rate_interval;
pub use ladder::{LEVELS, Situation};
pub use moves::{Attempt, Move, MoveKind, Moves};
pub use options::Options;
pub use player::Player;
pub use sampler::RatedMove;
pub use scoring::{DealResult, Ending, Standing};
pub use seat::{BySeat, Seat};
pub use seed::Seed;
pub use table::{CloseState, Marriage, Meld, Table, Trick};
pub use variant::{FieldValue, Rules, TARGET, Variant};
pub use view::View;

/// Runs the manual's examples with the doctests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/schnapsen.md")]
struct Manual;
