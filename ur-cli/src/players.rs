//! The options that name a player.

use clap::Args;
use ur_core::{Player, PlayerSpec};

use crate::failure::Result;

#[derive(Args, Clone)]
pub struct PlayerOption {
    #[arg(long, value_name = "PLAYER", alias = "opponent")]
    #[arg(help = format!("{} [default: the strongest that answers at once]", help("Who chooses the moves")))]
    player: Option<String>,
    /// The most positions that a search may visit: short for PLAYER,budget=N, and alone for level:4,budget=N
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    budget: Option<u64>,
}

impl PlayerOption {
    pub fn is_given(&self) -> bool {
        self.player.is_some() || self.budget.is_some()
    }

    /// The player that the user named, if any. A budget alone means the top level.
    pub fn named(&self) -> Result<Option<Player>> {
        let spec: PlayerSpec = match (&self.player, self.budget) {
            (None, None) => return Ok(None),
            (None, Some(_)) => "level".parse()?,
            (Some(name), _) => name.parse()?,
        };
        let spec = match self.budget {
            Some(budget) => spec.with_budget(budget)?,
            None => spec,
        };
        Ok(Some(Player::new(spec)?))
    }
}

/// The help of an argument that takes a player for this role.
pub fn help(role: &str) -> String {
    format!("{role}. The players are {}", PlayerSpec::help())
}
