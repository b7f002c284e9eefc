//! The whole game at once: the solved [`Table`].

mod buffer;
mod cache;
mod format;
mod index;
mod kernel;
mod order;
mod pair;
mod shape;
mod solve;
mod stages;
mod table;
mod vector;
mod verify;

pub(crate) use index::Index;
pub use table::Table;
