//! Which table or network serves: the one place that decides.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{
    Evaluator, Game, Job, Player, Result, Rules,
    estimate::{self, Estimate},
    neural::Network,
    review::Review,
    solver::{Cost, Table},
};

/// A hint can afford a ply more than a review.
const HINT_DEPTH: u8 = 2;

/// Where a [`Resolver`] would get its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// A table that is named, open or in the cache.
    Table,
    /// An embedded network, of these rules or of the nearest, whose chances are estimates.
    Network,
    /// A table that must be solved first, at a [`Cost`].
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
    /// Estimates that are there at once under any rules: those of the embedded network, or where the rules have none,
    /// of a short search over the network of the nearest rules.
    pub fn estimated(rules: Rules) -> Result<Self> {
        Ok(Self { evaluator: estimate::evaluator_for(rules)?, exact: false })
    }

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
/// 4. [estimates](WinChances::estimated), where they will do and a solve is not [quick](Cost::is_quick);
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
            Source::Solve if cfg!(feature = "networks") && !Cost::of(rules, &Job::new()).is_quick => Source::Network,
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
            Some(Named::File(path)) => Table::open_watched(path, Some(rules), job)?.into(),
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
            Source::Network => WinChances::estimated(rules)?,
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

    /// The best player for hints that is ready within a moment: `perfect`, or else a search.
    ///
    /// A quick solve stays in memory, so that a hint never fails for want of a cache.
    pub fn adviser(&self, rules: Rules, job: &Job) -> Result<Player> {
        match self.chance_source(rules) {
            Source::Network if Network::is_embedded(rules) || !Estimate::chooses_well(rules) => {
                return Ok(Player::default_for(rules));
            }
            Source::Network => return Player::with_evaluator(WinChances::estimated(rules)?.evaluator, HINT_DEPTH),
            Source::Solve if !Cost::of(rules, job).is_quick => return Ok(Player::default_for(rules)),
            Source::Solve => self.keep(Table::solve(rules, job)?.into()),
            Source::Table => {}
        }
        let perfect = "perfect".parse()?;
        self.prepare(&perfect, rules, job)?;
        Ok(perfect)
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
