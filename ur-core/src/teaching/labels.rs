//! Where a teacher's values come from.

use std::sync::Arc;

use super::example::worth;
use crate::{
    Evaluator, Moves, Position, Result, Roll, Rules, Scale, Value,
    simulation::successors,
    solver::{Sweep, Table},
};

/// For each of a roll's [`successors`], its value to the mover from 0 to 1. The rest of the array is unused.
pub(super) type MoveValues = [f32; Moves::MAX];

pub(super) enum Labels {
    Table(Arc<Table>),
    Sweep(Arc<Sweep>),
}

impl Labels {
    pub fn rules(&self) -> Rules {
        match self {
            Self::Table(table) => table.rules(),
            Self::Sweep(sweep) => sweep.rules(),
        }
    }

    /// Whether a lost turn gets a value too. A sweep values only moves.
    pub fn values_lost_turns(&self) -> bool {
        matches!(self, Self::Table(_))
    }

    /// The values for many decisions, whose look-ups overlap.
    pub fn move_values(&self, decisions: &[(Position, Roll)]) -> Result<Vec<MoveValues>> {
        let mut values = vec![[0.0; Moves::MAX]; decisions.len()];
        match self {
            Self::Table(table) => fill_from_table(table, decisions, &mut values)?,
            Self::Sweep(sweep) => fill_from_sweep(sweep, decisions, &mut values)?,
        }
        Ok(values)
    }
}

fn fill_from_table(table: &Table, decisions: &[(Position, Roll)], values: &mut [MoveValues]) -> Result<()> {
    let mut reached = Vec::with_capacity(Moves::MAX * decisions.len());
    for &(position, roll) in decisions {
        reached.extend(successors(position, roll));
    }
    let mut chances = vec![0.0; reached.len()];
    table.evaluate(&reached, &mut chances)?;
    let mut valued = reached.into_iter().zip(chances);
    for (&(position, roll), values) in decisions.iter().zip(values) {
        let count = successors(position, roll).len();
        for (value, (next, chance)) in values[..count].iter_mut().zip(&mut valued) {
            *value = if next.side() == position.side() { chance } else { Scale::WinChance.for_opponent(chance) };
        }
    }
    Ok(())
}

fn fill_from_sweep(sweep: &Sweep, decisions: &[(Position, Roll)], values: &mut [MoveValues]) -> Result<()> {
    sweep.fill_utilities(decisions, values)?;
    for (&(position, roll), values) in decisions.iter().zip(values) {
        for value in &mut values[..position.moves(roll).len()] {
            *value = worth(position, Value::Utility(*value))?;
        }
    }
    Ok(())
}
