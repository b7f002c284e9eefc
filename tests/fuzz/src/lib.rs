//! What the targets in `bin` share.

pub mod checks;
pub mod files;
pub mod seeds;
