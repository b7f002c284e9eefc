//! Labelled moves in bulk, as in the published Expectimax Depth 8 dataset.
//!
//! A [`Dataset`] is the recipe, [`Rows`] makes its rows a batch at a time, and each [`Column`] of a [`Schema`] turns
//! a batch into an array. [`Fields`] is the way back from columns to a position and a move.
//!
//! ```
//! use ur_core::{Job, Rules, Seed, dataset::{Dataset, Schema}};
//!
//! let dataset = Dataset::of_games(Rules::FINKEL, 2, Seed::new("1")?)?.labelled_by("expectimax:3".parse()?);
//! let (job, columns) = (Job::new(), Schema::default().columns());
//! let mut rows = dataset.rows(&job)?;
//! while let Some(batch) = rows.next_batch(&job)? {
//!     assert_eq!(columns[0].texts(&batch).get(0).len(), 31);
//! }
//! # Ok::<(), ur_core::Error>(())
//! ```

mod decimal;
mod fields;
mod given;
mod grid;
mod metadata;
mod players;
mod recipe;
mod rows;
mod schema;
mod seen;
mod values;

pub use fields::Fields;
pub use metadata::MetadataValue;
pub use recipe::Dataset;
pub use rows::{Row, Rows};
pub use schema::{Column, Form, Kind, Schema};
pub use values::{Texts, Values};

pub use crate::player::method::Method;
