//! Where solved tables come from, with no files to keep them in.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use serde_json::json;
use ur_core::{
    Error, ErrorKind, Job, Player, Resolver, Rules, Source, WinChances,
    solver::{Cost, Table},
};
use wasm_bindgen::prelude::*;

use crate::{board::position_in, boundary::Result};

/// The caller's own table, or else the last small game that had to be solved.
#[wasm_bindgen]
#[derive(Default)]
pub struct Tables {
    own: Option<Arc<Table>>,
    resolver: RefCell<Rc<Resolver>>,
}

impl Tables {
    fn with(table: Table) -> Self {
        let table = Arc::new(table);
        Self { resolver: Rc::new(Resolver::with_table(table.clone())).into(), own: Some(table) }
    }

    fn own(&self) -> &Table {
        self.own.as_ref().expect("JavaScript asks only a table of its own")
    }

    /// Before a solve it lets go of the last, so that memory does not grow with the rule sets that are met.
    fn resolver(&self, rules: Rules) -> Rc<Resolver> {
        if self.resolver.borrow().chance_source(rules) == Source::Solve {
            self.resolver.take();
        }
        self.resolver.borrow().clone()
    }

    pub(crate) fn win_chances(&self, rules: Rules) -> Result<WinChances> {
        Ok(self.resolver(rules).win_chances(rules, &Job::new())?)
    }

    /// Nothing can interrupt a call, so a long solve is never started unasked.
    pub(crate) fn table(&self, rules: Rules) -> Result<Arc<Table>> {
        if self.own.is_none() && !Cost::of(rules, &Job::new()).is_quick {
            let reason = format!("{} is too large to solve unasked", rules.short_form());
            let error = Error::new(ErrorKind::Unsupported, reason).with_detail("rules", rules);
            return Err(error.with_advice("give a table, from new Table(bytes) or solve(rules)").into());
        }
        Ok(self.resolver(rules).table(rules, &Job::new())?)
    }

    pub(crate) fn prepare(&self, player: &Player, rules: Rules) -> Result<()> {
        if player.needs_table(rules) {
            player.use_table(self.table(rules)?);
        }
        Ok(())
    }
}

#[wasm_bindgen]
impl Tables {
    pub fn usual() -> Self {
        Self::default()
    }

    pub fn read(bytes: Vec<u8>) -> Result<Self> {
        Ok(Self::with(Table::from_bytes(bytes, &Job::new())?))
    }

    pub fn solve(rules: &str) -> Result<Self> {
        Ok(Self::with(Table::solve(rules.parse()?, &Job::new())?))
    }

    pub fn facts(&self) -> String {
        let table = self.own();
        let rules = table.rules().to_string();
        json!({ "rules": rules, "positions": table.positions(), "firstMoverWins": table.first_mover_wins() })
            .to_string()
    }

    #[wasm_bindgen(js_name = winChance)]
    pub fn win_chance(&self, position: &str) -> Result<f64> {
        Ok(self.own().win_chance(position_in(position)?)?)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.own().as_bytes().to_vec()
    }
}
