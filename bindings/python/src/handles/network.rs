//! Networks, and what a trainer needs.

use std::{path::Path, ptr};

use pyo3::{exceptions::PyValueError, prelude::*};
use royalur::{
    moves::UrMove,
    network::{training::*, *},
    position::UrPosition,
    rules::UrRules,
    table::{ur_table_free, ur_table_open, ur_table_open_cached},
};

use super::{Job, Owned, c_path, check, fetch, fetch_list};

pub struct Network(Owned<UrNetwork>);

impl Network {
    pub fn embedded(rules: UrRules) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe { Owned::new(ur_network_free, |made| ur_network_embedded(rules, made)) }.map(Self)
    }

    pub fn open(path: &Path) -> PyResult<Self> {
        let path = c_path(path)?;
        // SAFETY: as the module says.
        unsafe { Owned::new(ur_network_free, |made| ur_network_open(path.as_ptr(), made)) }.map(Self)
    }

    pub fn from_weights(rules: UrRules, win: f32, weights: &[f32]) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe {
            Owned::new(ur_network_free, |made| {
                ur_network_from_weights(rules, win, weights.as_ptr(), weights.len(), made)
            })
        }
        .map(Self)
    }

    pub fn save(&self, path: &Path) -> PyResult<()> {
        let path = c_path(path)?;
        // SAFETY: as the module says.
        check(unsafe { ur_network_save(self.0.as_ptr(), path.as_ptr()) })
    }

    pub fn info(&self) -> PyResult<UrNetworkInfo> {
        // SAFETY: as the module says.
        fetch(|info| unsafe { ur_network_info(self.0.as_ptr(), info) })
    }

    pub fn evaluate(&self, positions: &[UrPosition]) -> PyResult<Vec<f32>> {
        let mut values = vec![0.0; positions.len()];
        // SAFETY: as the module says; the arrays are equally long.
        check(unsafe { ur_network_evaluate(self.0.as_ptr(), positions.as_ptr(), values.len(), values.as_mut_ptr()) })?;
        Ok(values)
    }
}

pub struct Teacher(Owned<UrTeacher>);

impl Teacher {
    /// From the table in `file`, or else from the cached one.
    pub fn perfect(py: Python<'_>, rules: UrRules, file: Option<&Path>, job: &Job) -> PyResult<Self> {
        let file = file.map(c_path).transpose()?;
        // SAFETY: as the module says.
        job.run(py, |job| unsafe {
            let table = Owned::new(ur_table_free, |table| match &file {
                Some(file) => ur_table_open(file.as_ptr(), rules, table),
                None => ur_table_open_cached(rules, job, table),
            })?;
            Owned::new(ur_teacher_free, |made| ur_teacher_new_perfect(table.as_ptr(), made)).map(Self)
        })
    }

    pub fn expectimax(py: Python<'_>, rules: UrRules, depth: i32, job: &Job) -> PyResult<Self> {
        // SAFETY: as the module says.
        job.run(py, |job| unsafe {
            Owned::new(ur_teacher_free, |made| ur_teacher_new_expectimax(rules, depth, job, made)).map(Self)
        })
    }

    pub fn examples(&self, seed: &[u8], uniform: f32, close_call: f32, count: usize) -> PyResult<Vec<UrExample>> {
        let (teacher, mut examples) = (self.0.as_ptr(), vec![UrExample::default(); count]);
        let into = examples.as_mut_ptr();
        // SAFETY: as the module says; there is room for `count`.
        check(unsafe {
            ur_teacher_examples(teacher, seed.as_ptr(), seed.len(), uniform, close_call, ptr::null(), into, count)
        })?;
        Ok(examples)
    }
}

pub fn shape(rules: UrRules) -> PyResult<UrNetworkShape> {
    // SAFETY: as the module says.
    fetch(|shape| unsafe { ur_network_shape(rules, shape) })
}

pub fn traits(rules: UrRules) -> PyResult<Vec<u8>> {
    // SAFETY: as the module says.
    fetch_list(|traits, room, count| unsafe { ur_network_traits(rules, traits, room, count) })
}

pub fn utility_win(rules: UrRules) -> PyResult<f32> {
    // SAFETY: as the module says.
    fetch(|win| unsafe { ur_network_utility_win(rules, win) })
}

pub fn features(rules: UrRules, positions: &[UrPosition]) -> PyResult<Vec<UrFeatures>> {
    let mut features = vec![UrFeatures::default(); positions.len()];
    // SAFETY: as the module says; the arrays are equally long.
    check(unsafe { ur_network_features(rules, positions.as_ptr(), positions.len(), features.as_mut_ptr()) })?;
    Ok(features)
}

pub fn examples_of_moves(
    positions: &[UrPosition],
    moves: &[UrMove],
    values: &[f32],
    scale: i32,
) -> PyResult<Vec<UrExample>> {
    let count = positions.len();
    if moves.len() != count || values.len() != count {
        return Err(PyValueError::new_err("there must be a move and a value for each position"));
    }
    let mut examples = vec![UrExample::default(); count];
    let into = examples.as_mut_ptr();
    // SAFETY: as the module says; all four arrays hold `count` items.
    let made = fetch(|made| unsafe {
        ur_examples_of_moves(positions.as_ptr(), moves.as_ptr(), values.as_ptr(), count, scale, into, made)
    })?;
    examples.truncate(made);
    Ok(examples)
}
