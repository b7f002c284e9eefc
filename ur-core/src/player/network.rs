//! The player that searches with a network at its leaves.

use super::{Player, name::Name};
use crate::Result;

/// `network`, `network:D`, with the options `file` and `budget`.
pub(super) fn from_name(name: &mut Name) -> Result<Player> {
    Err(name.fault("this build has no network"))
}
