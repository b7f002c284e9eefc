//! Which table or network serves: the one place that decides.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{Evaluator, Game, Job, Player, Result, Rules, neural::Network, review::Review, solver::Table};

/// Where a [`Resolver`] would get its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// A table that is named, open or in the cache.
    Table,
    /// The embedded network, whose chances are estimates.
    Network,
    /// A table that must be solved first, which may take long.
    Solve,
}

/// A source of win chances.
#[derive(Clone)]
#[non_exhaustive]
pub struct WinChances {
    /// What gives them.
    pub evaluator: Arc<dyn Evaluator>,
    /// False for estimates, which must be called so.
    pub exact: bool,
}

impl WinChances {
    /// Reviews a game by them. Progress counts turns.
    pub fn review(&self, game: &Game, job: &Job) -> Result<Review> {
        let review = Review::of(game, &*self.evaluator, job)?;
        Ok(if self.exact { review } else { review.marked_as_estimate() })
    }
}

impl fmt::Debug for WinChances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WinChances").field("exact", &self.exact).finish_non_exhaustive()
    }
}

/// Finds tables and win chances, and keeps the tables that it has opened. Threads may share it.
///
/// It takes the first of these that serves:
///
/// 1. the table that it was made with, which must then be for the rules in question;
/// 2. a table that a player [shares](Self::share_table_of);
/// 3. the table in the cache;
/// 4. the embedded network, where estimates will do;
/// 5. a solve, whose table goes into the cache.
///
/// ```
/// use ur_core::{Job, Player, Resolver, solver::Table};
///
/// let (rules, job) = ("pieces=2".parse()?, Job::new());
/// let resolver = Resolver::with_table(Table::solve(rules, &job)?.into());
/// let player: Player = "perfect".parse()?;
/// resolver.prepare(&player, rules, &job)?;
/// assert!(!player.needs_table(rules) && resolver.win_chances(rules, &job)?.exact);
/// # Ok::<(), ur_core::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Resolver {
    named: Option<Named>,
    opened: Mutex<Vec<Arc<Table>>>,
}

#[derive(Debug)]
enum Named {
    Table(Arc<Table>),
    #[cfg(feature = "files")]
    File(std::path::PathBuf),
}

impl Resolver {
    /// One that has no table of its own.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that uses this table and no other.
    pub fn with_table(table: Arc<Table>) -> Self {
        Self { named: Some(Named::Table(table)), ..Self::default() }
    }

    /// One that uses the table in this file and no other. The file is opened when it is first needed.
    #[cfg(feature = "files")]
    pub fn with_file(path: impl Into<std::path::PathBuf>) -> Self {
        Self { named: Some(Named::File(path.into())), ..Self::default() }
    }

    /// Lets the table of `perfect,file=PATH` serve whatever else needs one.
    pub fn share_table_of(&self, player: &Player) {
        if let (None, Some(table)) = (&self.named, player.own_table()) {
            self.keep(table);
        }
    }

    /// Where [`table`](Self::table) would get its answer.
    pub fn table_source(&self, rules: Rules) -> Source {
        let is_there = self.named.is_some() || self.opened_for(rules).is_some();
        #[cfg(feature = "files")]
        let is_there = is_there || Table::is_cached(rules);
        if is_there { Source::Table } else { Source::Solve }
    }

    /// Where [`win_chances`](Self::win_chances) would get its answer.
    pub fn chance_source(&self, rules: Rules) -> Source {
        match self.table_source(rules) {
            Source::Solve if Network::is_embedded(rules) => Source::Network,
            source => source,
        }
    }

    /// The solved table. Progress counts the positions of any solve.
    pub fn table(&self, rules: Rules, job: &Job) -> Result<Arc<Table>> {
        if let Some(table) = self.opened_for(rules) {
            return Ok(table);
        }
        let table = match &self.named {
            Some(Named::Table(table)) => table.scale(rules).map(|_| table.clone())?,
            #[cfg(feature = "files")]
            Some(Named::File(path)) => Table::open_for(path, rules)?.into(),
            #[cfg(feature = "files")]
            None => Table::cached(rules, job)?.into(),
            #[cfg(not(feature = "files"))]
            None => Table::solve(rules, job)?.into(),
        };
        self.keep(table.clone());
        Ok(table)
    }

    /// Win chances for a review, or to show during a game. Progress counts the positions of any solve.
    pub fn win_chances(&self, rules: Rules, job: &Job) -> Result<WinChances> {
        Ok(match self.chance_source(rules) {
            Source::Network => WinChances { evaluator: Arc::new(Network::embedded(rules)?), exact: false },
            Source::Table | Source::Solve => WinChances { evaluator: self.table(rules, job)?, exact: true },
        })
    }

    /// Makes a player ready for these rules, or fails if it cannot play them.
    ///
    /// One that [needs](Player::needs_table) the [`table`](Self::table) is handed it, and one with its own shares that.
    pub fn prepare(&self, player: &Player, rules: Rules, job: &Job) -> Result<()> {
        if player.needs_table(rules) {
            player.use_table(self.table(rules, job)?);
        }
        player.check_rules(rules)?;
        self.share_table_of(player);
        Ok(())
    }

    /// The best player that needs no solve, ready for these rules: `perfect` if there is a table, or else the default.
    pub fn adviser(&self, rules: Rules) -> Result<Player> {
        let has_table = self.table_source(rules) == Source::Table;
        let player = if has_table { "perfect".parse()? } else { Player::default_for(rules) };
        self.prepare(&player, rules, &Job::new())?;
        Ok(player)
    }

    fn opened_for(&self, rules: Rules) -> Option<Arc<Table>> {
        self.opened().iter().find(|table| table.rules() == rules).cloned()
    }

    fn keep(&self, table: Arc<Table>) {
        let mut opened = self.opened();
        if opened.iter().all(|other| other.rules() != table.rules()) {
            opened.push(table);
        }
    }

    fn opened(&self) -> MutexGuard<'_, Vec<Arc<Table>>> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
