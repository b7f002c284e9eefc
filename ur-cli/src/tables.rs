//! The core's [`Resolver`] picks each table and network. The program adds the announcement and the bar of a solve.

use std::{path::PathBuf, sync::Arc};

use ur_core::{
    Detail, Job, Player, Resolver, Rules, Source, WinChances,
    machine::memory_available,
    solver::{Cost, Table},
};

use crate::{failure::Result, options::Threads, output, progress};

pub struct Tables {
    pub resolver: Resolver,
    /// The file of `--table`.
    pub named: Option<PathBuf>,
    threads: Threads,
    states_costs: bool,
}

impl Tables {
    pub fn new(named: Option<PathBuf>, threads: Threads) -> Self {
        let resolver = named.clone().map_or_else(Resolver::new, Resolver::with_file);
        Self { resolver, named, threads, states_costs: true }
    }

    /// For a command that asks before a [long solve](Self::long_solve_for), and so has stated its cost.
    pub fn without_costs(self) -> Self {
        Self { states_costs: false, ..self }
    }

    /// The cost of the solve that preparing this player would start, unless there is none or it is quick.
    pub fn long_solve_for(&self, player: &Player, rules: Rules) -> Option<Cost> {
        let must_solve = player.needs_table(rules) && self.resolver.table_source(rules) == Source::Solve;
        long_cost(rules, self.threads).filter(|_| must_solve)
    }

    pub fn table(&self, rules: Rules) -> Result<Arc<Table>> {
        self.announced(self.resolver.table_source(rules), rules, |job| self.resolver.table(rules, job))
    }

    pub fn win_chances(&self, rules: Rules) -> Result<WinChances> {
        self.announced(self.resolver.chance_source(rules), rules, |job| self.resolver.win_chances(rules, job))
    }

    /// [Prepares](Self::prepare) players that play together, so that one's own table serves the others.
    pub fn prepare_all(&self, players: &[&Player], rules: Rules) -> Result<()> {
        players.iter().for_each(|player| self.resolver.share_table_of(player));
        players.iter().try_for_each(|player| self.prepare(player, rules))
    }

    /// Hands a player the table if it needs one, and checks that it can play these rules.
    pub fn prepare(&self, player: &Player, rules: Rules) -> Result<()> {
        if player.needs_table(rules) {
            // Fetched here, so that a solve is announced. The resolver keeps it.
            self.table(rules)?;
        }
        Ok(self.resolver.prepare(player, rules, &Job::new()).map_err(|error| with_training_advice(error, rules))?)
    }

    fn announced<T>(&self, source: Source, rules: Rules, fetch: impl FnOnce(&Job) -> ur_core::Result<T>) -> Result<T> {
        if source != Source::Solve {
            return Ok(fetch(&self.threads.job())?);
        }
        let path = Table::cache_path(rules)?;
        let name = rules.short_form();
        output::note(format_args!("Solving {name} on first use. The table will be kept in {}.", path.display()));
        if self.states_costs {
            state_cost(rules, self.threads);
        }
        progress::watched("Solving", self.threads, fetch)
    }
}

/// Says what a solve that is about to start takes, unless it is quick.
pub fn state_cost(rules: Rules, threads: Threads) {
    long_cost(rules, threads).into_iter().for_each(output::note);
}

/// A solve that does not fit in memory takes nothing, since it is refused at once.
fn long_cost(rules: Rules, threads: Threads) -> Option<Cost> {
    let cost = Cost::of(rules, &threads.job());
    (!cost.is_quick && memory_available().is_none_or(|free| cost.memory <= free)).then_some(cost)
}

/// Someone at a shell can train the network that is missing.
fn with_training_advice(error: ur_core::Error, rules: Rules) -> ur_core::Error {
    if !error.typed_details().any(|detail| *detail == Detail::Why("no_network")) {
        return error;
    }
    error.with_advice(format!(
        "train one with `python -m game_royalur.training --rules \"{}\" --out my.urnet` and play it as \
         network,file=my.urnet",
        rules.short_form()
    ))
}
