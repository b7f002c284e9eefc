//! Networks, and what a trainer needs: `game_royalur._native.network`.

use std::path::PathBuf;

use numpy::{Element, IntoPyArray, PyReadonlyArray1};
use pyo3::{prelude::*, types::PyDict};
use royalur::{
    network::{training::*, *},
    rules::UrRules,
};

use crate::{
    boundary::{
        Array, Job, Owned, Positions, Shaped, c_path, check, collect, fetch, fetch_array, fetch_list, interruptible,
        require_length, rows,
    },
    dataset::Batch,
    table::Table,
};

/// An array of one field of the items.
fn column<'py, T, F: Element>(py: Python<'py>, items: &[T], field: impl Fn(&T) -> F) -> PyResult<Array<'py, F>> {
    Ok(collect(py, items.iter().map(|item| Ok(field(item))))?.into_pyarray(py))
}

/// An array for each field.
fn to_arrays<'py>(py: Python<'py>, examples: &[UrExample]) -> PyResult<Bound<'py, PyDict>> {
    dict!(
        py,
        positions: column(py, examples, |example| example.position)?,
        worth: column(py, examples, |example| example.worth)?,
        passes: column(py, examples, |example| example.passes != 0)?,
        rank: column(py, examples, |example| example.rank)?,
    )
}

#[pyclass(frozen, module = "game_royalur._native.network")]
struct Network(Owned<UrNetwork>);

#[pymethods]
impl Network {
    #[staticmethod]
    fn embedded(rules: UrRules) -> PyResult<Self> {
        // SAFETY: the call makes a new handle of a network.
        unsafe { Owned::new(ur_network_free, |made| ur_network_embedded(rules, made)) }.map(Self)
    }

    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Self> {
        let path = c_path(&path)?;
        // SAFETY: the path ends in a NUL, and the call makes a new network.
        unsafe { Owned::new(ur_network_free, |made| ur_network_open(path.as_ptr(), made)) }.map(Self)
    }

    #[staticmethod]
    fn from_weights(rules: UrRules, win: f32, weights: PyReadonlyArray1<'_, f32>) -> PyResult<Self> {
        let weights = weights.as_slice()?;
        // SAFETY: the weights go with their number, and the call makes a new network.
        let handle = unsafe {
            Owned::new(ur_network_free, |made| {
                ur_network_from_weights(rules, win, weights.as_ptr(), weights.len(), made)
            })
        }?;
        Ok(Self(handle))
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        let path = c_path(&path)?;
        // SAFETY: the network is live, and the path ends in a NUL.
        check(unsafe { ur_network_save(self.0.as_ptr(), path.as_ptr()) })
    }

    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        // SAFETY: the network is live, and there is room for the info.
        let info = fetch(|info| unsafe { ur_network_info(self.0.as_ptr(), info) })?;
        dict!(py, info { rules, win })
    }

    fn evaluate<'py>(&self, positions: Positions<'py>) -> PyResult<Shaped<'py, f32>> {
        let (py, positions) = (positions.py(), positions.as_slice()?);
        // SAFETY: the network is live, and there is room for a value for each position.
        fetch_array(py, &[positions.len()], |values| unsafe {
            ur_network_evaluate(self.0.as_ptr(), positions.as_ptr(), positions.len(), values)
        })
    }
}

#[pyclass(frozen, module = "game_royalur._native.network")]
struct Teacher(Owned<UrTeacher>);

#[pymethods]
impl Teacher {
    #[staticmethod]
    fn perfect(table: &Table) -> PyResult<Self> {
        // SAFETY: the table is live, and the call makes a new teacher, which needs that handle no longer.
        unsafe { Owned::new(ur_teacher_free, |made| ur_teacher_new_perfect(table.0.as_ptr(), made)) }.map(Self)
    }

    #[staticmethod]
    fn expectimax(py: Python<'_>, rules: UrRules, depth: i32, job: Job) -> PyResult<Self> {
        job.run(py, |job| {
            // SAFETY: the job is live, and the call makes a new teacher.
            unsafe { Owned::new(ur_teacher_free, |made| ur_teacher_new_expectimax(rules, depth, job, made)) }.map(Self)
        })
    }

    fn examples<'py>(
        &self,
        py: Python<'py>,
        seed: &[u8],
        uniform: f32,
        close_call: f32,
        count: usize,
    ) -> PyResult<Bound<'py, PyDict>> {
        let mut examples = rows(count, 1)?;
        Job::default().run(py, |job| {
            let (teacher, into) = (self.0.as_ptr(), examples.as_mut_ptr());
            // SAFETY: the teacher and the job are live, the seed goes with its length, and there is room for `count`.
            check(unsafe {
                ur_teacher_examples(teacher, seed.as_ptr(), seed.len(), uniform, close_call, job, into, count)
            })
        })?;
        to_arrays(py, &examples)
    }
}

#[pyfunction]
fn shape(py: Python<'_>, rules: UrRules) -> PyResult<Bound<'_, PyDict>> {
    // SAFETY: there is room for the shape.
    let shape = fetch(|shape| unsafe { ur_network_shape(rules, shape) })?;
    dict!(py, shape { rows, buckets, widths, weights })
}

/// Those of each input row, end to end.
#[pyfunction]
fn traits(py: Python<'_>, rules: UrRules) -> PyResult<Array<'_, u8>> {
    // SAFETY: the buffer has `size` items, and there is room for the count.
    Ok(fetch_list(|traits, size, count| unsafe { ur_network_traits(rules, traits, size, count) })?.into_pyarray(py))
}

#[pyfunction]
fn utility_win(rules: UrRules) -> PyResult<f32> {
    // SAFETY: there is room for the number.
    fetch(|win| unsafe { ur_network_utility_win(rules, win) })
}

/// The positions' input rows, end to end, and their buckets.
#[pyfunction]
fn features(rules: UrRules, positions: Positions<'_>) -> PyResult<(Array<'_, u16>, Array<'_, u16>)> {
    let (py, positions) = (positions.py(), positions.as_slice()?);
    let mut features: Vec<UrFeatures> = rows(positions.len(), 1)?;
    interruptible(py, || {
        // SAFETY: there is room for the features of each position.
        check(unsafe { ur_network_features(rules, positions.as_ptr(), positions.len(), features.as_mut_ptr()) })
    })?;
    let input_rows = collect(py, features.iter().map(|features| Ok(features.rows)))?;
    let buckets = column(py, &features, |features| features.bucket)?;
    Ok((input_rows.into_flattened().into_pyarray(py), buckets))
}

#[pyfunction]
fn examples_of_moves<'py>(
    batch: &Batch,
    values: PyReadonlyArray1<'py, f32>,
    scale: i32,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, values) = (values.py(), values.as_slice()?);
    let (positions, moves) = batch.positions_and_moves()?;
    let count = positions.len();
    require_length(values, count)?;
    let mut examples = rows(count, 1)?;
    let made = interruptible(py, || {
        // SAFETY: all four arrays have `count` items, and there is room for the number made.
        fetch(|made| unsafe {
            let into = examples.as_mut_ptr();
            ur_examples_of_moves(positions.as_ptr(), moves.as_ptr(), values.as_ptr(), count, scale, into, made)
        })
    })?;
    to_arrays(py, &examples[..made])
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: shape, traits, utility_win, features, examples_of_moves);
    add_constants!(module: UR_ACTIVE_ROWS);
    module.add_class::<Network>()?;
    module.add_class::<Teacher>()
}
