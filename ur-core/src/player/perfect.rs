//! The player that reads the solved table.

use std::sync::{Arc, OnceLock};

use super::{
    Analysis, Value,
    lookahead::values_of_moves,
    strategy::{Request, Strategy},
    worth::Worth,
};
use crate::{Error, ErrorKind, Evaluator, Job, Result, Rules, classic, expectimax, solver::Table};

/// How far the tie-break looks. Ties are rare until a game is all but decided.
const TIE_BREAK_DEPTH: u8 = 3;

pub(super) enum Perfect {
    /// The table that the player's name asked for, whatever the rules.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    File(Arc<Table>),
    /// The tables that it has been handed, by the code of their rules.
    Handed(Box<[OnceLock<Arc<Table>>; 256]>),
}

impl Perfect {
    pub fn without_tables() -> Self {
        Self::Handed(Box::new([const { OnceLock::new() }; 256]))
    }

    pub fn needs_table(&self, rules: Rules) -> bool {
        matches!(self, Self::Handed(tables) if tables[rules.code() as usize].get().is_none())
    }

    pub fn own_table(&self) -> Option<Arc<Table>> {
        if let Self::File(table) = self { Some(table.clone()) } else { None }
    }

    pub fn use_table(&self, table: Arc<Table>) {
        if let Self::Handed(tables) = self {
            tables[table.rules().code() as usize].get_or_init(|| table);
        }
    }

    fn table(&self, rules: Rules) -> Result<&Table> {
        let table = match self {
            Self::File(table) => Some(table),
            Self::Handed(tables) => tables[rules.code() as usize].get(),
        };
        let table = table.ok_or_else(|| {
            Error::new(ErrorKind::Unsupported, format!("perfect has not been given the solved table for {rules}"))
        })?;
        table.scale(rules).map(|_| &**table)
    }
}

impl Strategy for Perfect {
    fn analyse_many(&self, requests: &[Request], analyses: &mut Vec<Analysis>, job: &Job) -> Result<()> {
        let Some(first) = requests.first() else { return Ok(()) };
        let chances = values_of_moves(self.table(first.decision.position.rules())?, 1, requests, job)?;
        for (Request { decision, .. }, chances) in requests.iter().zip(chances) {
            let values = chances.map(|chance| Some(Value::WinChance(chance)));
            let mut analysis = Analysis::ranking(decision.moves(), values, classic::greed);
            if analysis.moves.get(1).is_some_and(|second| second.value == analysis.moves[0].value) {
                // The table cannot tell them apart, so play as if the race were still open.
                let utilities = expectimax::utilities(decision.position, decision.roll, TIE_BREAK_DEPTH, job)?;
                let by_steps = utilities.map(|utility| Some(Value::Utility(utility)));
                let sensible = Analysis::ranking(decision.moves(), by_steps, classic::greed).moves;
                let preference = |tied| sensible.iter().rev().position(|ranked| ranked.candidate == tied);
                analysis = Analysis::ranking(decision.moves(), values, preference);
            }
            analyses.push(analysis);
        }
        Ok(())
    }

    fn batch_size(&self) -> usize {
        128
    }

    fn worth(&self, _: Rules) -> Result<Option<Worth>> {
        Ok(Some(Worth::WIN_CHANCE))
    }

    fn check_rules(&self, rules: Rules) -> Result<()> {
        self.table(rules).map(drop)
    }
}
