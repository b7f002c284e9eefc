//! Solved tables.

use std::path::PathBuf;

use pyo3::prelude::*;
use royalur::{position::UrPosition, rules::UrRules};

use crate::{
    batch::{Array, Positions, map},
    handles::{self, Job},
};

/// The engine's side of a `game_royalur.Table`.
#[pyclass(frozen, module = "game_royalur._native")]
pub struct Table(pub handles::table::Table);

#[pymethods]
impl Table {
    #[staticmethod]
    fn solve(py: Python<'_>, rules: UrRules, job: Job) -> PyResult<Self> {
        handles::table::Table::solve(py, rules, &job).map(Self)
    }

    #[staticmethod]
    fn cached(py: Python<'_>, rules: UrRules, job: Job) -> PyResult<Self> {
        handles::table::Table::cached(py, rules, &job).map(Self)
    }

    #[staticmethod]
    fn is_cached(rules: UrRules) -> PyResult<bool> {
        handles::table::Table::is_cached(rules)
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, rules: UrRules) -> PyResult<Self> {
        py.detach(|| handles::table::Table::open(&path, rules)).map(Self)
    }

    fn info(&self) -> PyResult<(UrRules, u64, f64)> {
        self.0.info().map(|info| (info.rules, info.positions, info.first_mover_wins))
    }

    fn path(&self) -> PyResult<String> {
        self.0.path()
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(&path))
    }

    fn save_rgu(&self, py: Python<'_>, path: PathBuf, job: Job) -> PyResult<()> {
        self.0.save_rgu(py, &path, &job)
    }

    fn verify(&self, py: Python<'_>, job: Job) -> PyResult<f64> {
        self.0.verify(py, &job)
    }

    fn win_chance(&self, position: UrPosition) -> PyResult<f32> {
        Ok(self.0.win_chances(&[position])?[0])
    }

    fn win_chances<'py>(&self, positions: Positions<'py>) -> PyResult<Array<'py, f32>> {
        map(&positions, |positions| self.0.win_chances(positions))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Table>()
}
