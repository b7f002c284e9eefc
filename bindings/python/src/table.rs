//! Solved tables.

use std::path::PathBuf;

use pyo3::{prelude::*, types::PyDict};
use royalur::{job::ur_free_sweeps, position::UrPosition, rules::UrRules, solve_cost::*, table::*};

use crate::boundary::{Job, Owned, Positions, Shaped, c_path, check, fetch, fetch_array, fetch_text, interruptible};

/// The engine's side of a `game_royalur.Table`.
#[pyclass(frozen, module = "game_royalur._native")]
pub struct Table(pub Owned<UrTable>);

#[pymethods]
impl Table {
    #[staticmethod]
    fn solve(py: Python<'_>, rules: UrRules, job: Job) -> PyResult<Self> {
        // SAFETY: the job is live, and the call makes a new table.
        job.run(py, |job| unsafe { Owned::new(ur_table_free, |table| ur_table_solve(rules, job, table)) }).map(Self)
    }

    /// With `rules` of 0, a table for any will do.
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, rules: UrRules) -> PyResult<Self> {
        let path = c_path(&path)?;
        // SAFETY: the path ends in a NUL, and the call makes a new table.
        interruptible(py, || unsafe { Owned::new(ur_table_free, |table| ur_table_open(path.as_ptr(), rules, table)) })
            .map(Self)
    }

    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        // SAFETY: the table is live, and there is room for the info.
        let info = fetch(|info| unsafe { ur_table_info(self.0.as_ptr(), info) })?;
        dict!(py, info { rules, positions, first_mover_wins })
    }

    fn path(&self) -> PyResult<String> {
        // SAFETY: the table is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_table_path(self.0.as_ptr(), text, size, length) })
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let path = c_path(&path)?;
        // SAFETY: the table is live, and the path ends in a NUL.
        interruptible(py, || check(unsafe { ur_table_save(self.0.as_ptr(), path.as_ptr()) }))
    }

    fn save_rgu(&self, py: Python<'_>, path: PathBuf, job: Job) -> PyResult<()> {
        let path = c_path(&path)?;
        // SAFETY: both handles are live, and the path ends in a NUL.
        job.run(py, |job| check(unsafe { ur_table_save_rgu(self.0.as_ptr(), path.as_ptr(), job) }))
    }

    fn verify(&self, py: Python<'_>, job: Job) -> PyResult<f64> {
        // SAFETY: both handles are live, and there is room for the residual.
        job.run(py, |job| fetch(|residual| unsafe { ur_table_verify(self.0.as_ptr(), job, residual) }))
    }

    fn win_chance(&self, position: UrPosition) -> PyResult<f32> {
        // SAFETY: the table is live, and there is one position and room for one chance.
        fetch(|chance| unsafe { ur_table_win_chances(self.0.as_ptr(), &position, 1, chance) })
    }

    fn win_chances<'py>(&self, py: Python<'py>, positions: Positions<'py>) -> PyResult<Shaped<'py, f32>> {
        let codes = positions.as_slice()?;
        // SAFETY: the table is live, and there is room for a chance for each position.
        fetch_array(py, &[codes.len()], |chances| unsafe {
            ur_table_win_chances(self.0.as_ptr(), codes.as_ptr(), codes.len(), chances)
        })
    }
}

#[pyfunction]
fn solve_cost(py: Python<'_>, rules: UrRules, job: Job) -> PyResult<Bound<'_, PyDict>> {
    let mut cost = UrSolveCost { size: size_of::<UrSolveCost>(), ..UrSolveCost::default() };
    let sentence = job.run(py, |job| {
        // SAFETY: the job is live, and the cost has its size.
        check(unsafe { ur_solve_cost(rules, job, &mut cost) })?;
        // SAFETY: the job is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_solve_cost_text(rules, job, text, size, length) })
    })?;
    dict!(py, cost { seconds, memory, file_size }, is_quick: cost.is_quick != 0, sentence: sentence)
}

#[pyfunction]
fn free_sweeps() -> u64 {
    ur_free_sweeps()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: solve_cost, free_sweeps);
    module.add_class::<Table>()
}
