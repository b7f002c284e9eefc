//! Players that are ready to play, and the solved table behind them. Only this module opens the cache for play.

use std::sync::Arc;

use clap::Args;
use ur_core::{Evaluator, Player, Rules, network::Network, solver::Table};

use crate::{
    failure::Result,
    options::{TableOption, Threads},
    output, progress,
};

#[derive(Args, Clone)]
pub struct PlayerOption {
    /// Who chooses the moves: beginner, easy, medium, hard, expert or perfect; or random, level:1 to level:4,
    /// expectimax:DEPTH or network
    /// [default: the strongest that answers at once]
    #[arg(long, value_name = "PLAYER", alias = "opponent")]
    player: Option<String>,
    /// The most positions that a search may visit: short for PLAYER,budget=N, and alone for level:4,budget=N
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    budget: Option<u64>,
}

impl PlayerOption {
    /// The player that the user named, if any. A budget alone means the top level.
    pub fn named(&self) -> Result<Option<Player>> {
        let budgeted = |budget| format!("{},budget={budget}", self.player.as_deref().unwrap_or("level"));
        let name = self.budget.map(budgeted).or_else(|| self.player.clone());
        Ok(name.map(|name| name.parse()).transpose()?)
    }
}

/// Whether [`table`] would answer without solving.
pub fn table_is_at_hand(rules: Rules, option: &TableOption) -> bool {
    option.path.is_some() || opened(rules, option).is_some() || Table::is_cached(rules)
}

fn opened(rules: Rules, option: &TableOption) -> Option<Arc<Table>> {
    option.opened.get().filter(|table| table.rules() == rules).cloned()
}

/// Without `--table`, lets the file of `perfect,file=PATH` serve whatever else needs a table.
pub fn share_table(player: &Player, option: &TableOption) {
    if let (None, Some(table)) = (&option.path, player.own_table()) {
        option.opened.get_or_init(|| table);
    }
}

/// The table in `--table FILE`, or else a player's own, or else the cached one, which is solved on first use.
pub fn table(rules: Rules, option: &TableOption, threads: Threads) -> Result<Arc<Table>> {
    let table = opened(rules, option).map_or_else(|| open_table(rules, option, threads), Ok)?;
    option.opened.get_or_init(|| table.clone());
    Ok(table)
}

fn open_table(rules: Rules, option: &TableOption, threads: Threads) -> Result<Arc<Table>> {
    if let Some(path) = &option.path {
        return Ok(Arc::new(Table::open_for(path, rules)?));
    }
    if !Table::is_cached(rules) {
        let (path, rules) = (Table::cache_path(rules)?, rules.short_form());
        output::note(format_args!("Solving {rules} on first use. The table will be kept in {}.", path.display()));
    }
    progress::watched("Solving", threads, |job| Table::cached(rules, job)).map(Arc::new)
}

/// Hands a player the table if it needs one, and checks that it can play these rules.
pub fn ready(player: Player, rules: Rules, option: &TableOption, threads: Threads) -> Result<Player> {
    if player.needs_table(rules) {
        player.use_table(table(rules, option, threads)?);
    }
    player.check_rules(rules)?;
    share_table(&player, option);
    Ok(player)
}

/// The best player that needs no solve: `perfect` if its table is at hand, or else the default.
pub fn adviser(rules: Rules, option: &TableOption, threads: Threads) -> Result<Player> {
    let player = if table_is_at_hand(rules, option) { "perfect".parse()? } else { Player::default_for(rules) };
    ready(player, rules, option, threads)
}

/// A source of win chances.
#[derive(Clone)]
pub struct WinChances {
    pub evaluator: Arc<dyn Evaluator>,
    /// False for estimates, which must be called so.
    pub exact: bool,
}

/// The win chances for a review, or to show during a game: from a table at hand, or else the embedded network's
/// estimates. Only rules without a network are solved for them.
pub fn win_chances(rules: Rules, option: &TableOption, threads: Threads) -> Result<WinChances> {
    Ok(match Network::embedded(rules) {
        Ok(network) if !table_is_at_hand(rules, option) => WinChances { evaluator: Arc::new(network), exact: false },
        _ => WinChances { evaluator: table(rules, option, threads)?, exact: true },
    })
}
