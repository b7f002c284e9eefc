//! Solved tables.

use std::path::Path;

use pyo3::prelude::*;
use royalur::{position::UrPosition, rules::UrRules, table::*};

use super::{
    Job, Owned, c_path, check, fetch, fetch_text,
    player::{Match, Player},
    rows,
};

pub type Table = Owned<UrTable>;

impl Table {
    pub fn solve(py: Python<'_>, rules: UrRules, job: &Job) -> PyResult<Self> {
        // SAFETY: as the module says.
        job.run(py, |job| unsafe { Self::new(ur_table_free, |table| ur_table_solve(rules, job, table)) })
    }

    pub fn cached(py: Python<'_>, rules: UrRules, job: &Job) -> PyResult<Self> {
        // SAFETY: as the module says.
        job.run(py, |job| unsafe { Self::new(ur_table_free, |table| ur_table_open_cached(rules, job, table)) })
    }

    pub fn is_cached(rules: UrRules) -> PyResult<bool> {
        // SAFETY: as the module says.
        Ok(fetch(|cached| unsafe { ur_table_is_cached(rules, cached) })? != 0)
    }

    /// With `rules` of 0, a table for any will do.
    pub fn open(path: &Path, rules: UrRules) -> PyResult<Self> {
        let path = c_path(path)?;
        // SAFETY: as the module says.
        unsafe { Self::new(ur_table_free, |table| ur_table_open(path.as_ptr(), rules, table)) }
    }

    pub fn info(&self) -> PyResult<UrTableInfo> {
        // SAFETY: as the module says.
        fetch(|info| unsafe { ur_table_info(self.as_ptr(), info) })
    }

    pub fn path(&self) -> PyResult<String> {
        // SAFETY: as the module says.
        fetch_text(|text, room, length| unsafe { ur_table_path(self.as_ptr(), text, room, length) })
    }

    pub fn save(&self, path: &Path) -> PyResult<()> {
        // SAFETY: as the module says.
        check(unsafe { ur_table_save(self.as_ptr(), c_path(path)?.as_ptr()) })
    }

    pub fn save_rgu(&self, py: Python<'_>, path: &Path, job: &Job) -> PyResult<()> {
        let path = c_path(path)?;
        // SAFETY: as the module says.
        job.run(py, |job| check(unsafe { ur_table_save_rgu(self.as_ptr(), path.as_ptr(), job) }))
    }

    pub fn verify(&self, py: Python<'_>, job: &Job) -> PyResult<f64> {
        // SAFETY: as the module says.
        job.run(py, |job| fetch(|residual| unsafe { ur_table_verify(self.as_ptr(), job, residual) }))
    }

    pub fn win_chances(&self, positions: &[UrPosition]) -> PyResult<Vec<f32>> {
        let mut chances = rows(positions.len(), 1)?;
        // SAFETY: as the module says, with room for each position's chance.
        check(unsafe {
            ur_table_win_chances(self.as_ptr(), positions.as_ptr(), positions.len(), chances.as_mut_ptr())
        })?;
        Ok(chances)
    }
}

impl Player {
    pub fn needs_table(&self, rules: UrRules) -> PyResult<bool> {
        // SAFETY: as the module says.
        Ok(fetch(|needs| unsafe { ur_player_needs_table(self.as_ptr(), rules, needs) })? != 0)
    }

    pub fn use_table(&self, table: &Table) -> PyResult<()> {
        // SAFETY: as the module says.
        check(unsafe { ur_player_use_table(self.as_ptr(), table.as_ptr()) })
    }
}

impl Match {
    pub fn adjust(&mut self, table: &Table) -> PyResult<()> {
        // SAFETY: as the module says.
        check(unsafe { ur_match_adjust(self.as_mut_ptr(), table.as_ptr()) })
    }
}
