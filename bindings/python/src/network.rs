//! Networks: `game_royalur._native.network`.

use std::path::PathBuf;

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use royalur::{
    moves::UrMove,
    network::training::{UR_ACTIVE_ROWS, UrExample},
    position::UrPosition,
    rules::UrRules,
};

use crate::handles::{Job, network as handles};

type Vector<'py, T> = Bound<'py, PyArray1<T>>;
type Matrix<'py, T> = Bound<'py, PyArray2<T>>;
/// The fields of `UrExample`, an array each.
type Examples<'py> = (Vector<'py, UrPosition>, Vector<'py, f32>, Vector<'py, bool>, Vector<'py, u16>);

fn columns<'py>(py: Python<'py>, examples: &[UrExample]) -> Examples<'py> {
    (
        PyArray1::from_iter(py, examples.iter().map(|example| example.position)),
        PyArray1::from_iter(py, examples.iter().map(|example| example.worth)),
        PyArray1::from_iter(py, examples.iter().map(|example| example.passes != 0)),
        PyArray1::from_iter(py, examples.iter().map(|example| example.rank)),
    )
}

#[pyclass(frozen, module = "game_royalur._native.network")]
struct Network(handles::Network);

#[pymethods]
impl Network {
    #[staticmethod]
    fn embedded(rules: UrRules) -> PyResult<Self> {
        handles::Network::embedded(rules).map(Self)
    }

    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Self> {
        handles::Network::open(&path).map(Self)
    }

    #[staticmethod]
    fn from_weights(rules: UrRules, win: f32, weights: PyReadonlyArray1<'_, f32>) -> PyResult<Self> {
        handles::Network::from_weights(rules, win, weights.as_slice()?).map(Self)
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.save(&path)
    }

    /// Its rules, and what a win is worth if it gives utilities.
    fn info(&self) -> PyResult<(UrRules, f32)> {
        self.0.info().map(|info| (info.rules, info.win))
    }

    fn evaluate<'py>(&self, positions: PyReadonlyArray1<'py, UrPosition>) -> PyResult<Vector<'py, f32>> {
        let (py, positions) = (positions.py(), positions.to_vec()?);
        Ok(PyArray1::from_vec(py, py.detach(|| self.0.evaluate(&positions))?))
    }
}

#[pyclass(frozen, module = "game_royalur._native.network")]
struct Teacher(handles::Teacher);

#[pymethods]
impl Teacher {
    #[staticmethod]
    fn perfect(py: Python<'_>, rules: UrRules, file: Option<PathBuf>, job: Job) -> PyResult<Self> {
        handles::Teacher::perfect(py, rules, file.as_deref(), &job).map(Self)
    }

    #[staticmethod]
    fn expectimax(py: Python<'_>, rules: UrRules, depth: i32, job: Job) -> PyResult<Self> {
        handles::Teacher::expectimax(py, rules, depth, &job).map(Self)
    }

    fn examples<'py>(
        &self,
        py: Python<'py>,
        seed: &[u8],
        uniform: f32,
        close_call: f32,
        count: u32,
    ) -> PyResult<Examples<'py>> {
        Ok(columns(py, &py.detach(|| self.0.examples(seed, uniform, close_call, count as usize))?))
    }
}

/// The number of buckets, and the widths of the layers.
#[pyfunction]
fn shape(rules: UrRules) -> PyResult<(u32, [u32; 3])> {
    handles::shape(rules).map(|shape| (shape.buckets, shape.widths))
}

/// Input rows by traits.
#[pyfunction]
fn traits(py: Python<'_>, rules: UrRules) -> PyResult<Matrix<'_, u8>> {
    let shape = handles::shape(rules)?;
    PyArray1::from_vec(py, handles::traits(rules)?).reshape([shape.rows as usize, shape.traits as usize])
}

#[pyfunction]
fn utility_win(rules: UrRules) -> PyResult<f32> {
    handles::utility_win(rules)
}

/// Each position's rows, and its bucket.
#[pyfunction]
fn features(
    rules: UrRules,
    positions: PyReadonlyArray1<'_, UrPosition>,
) -> PyResult<(Matrix<'_, u16>, Vector<'_, u16>)> {
    let (py, features) = (positions.py(), handles::features(rules, positions.as_slice()?)?);
    let rows = features.iter().map(|features| features.rows).collect::<Vec<_>>().into_flattened();
    let buckets = PyArray1::from_iter(py, features.iter().map(|features| features.bucket));
    Ok((PyArray1::from_vec(py, rows).reshape([features.len(), UR_ACTIVE_ROWS])?, buckets))
}

/// Each move is given as its roll and the numbers of its two places.
#[pyfunction]
fn examples_of_moves<'py>(
    positions: PyReadonlyArray1<'py, UrPosition>,
    moves: [PyReadonlyArray1<'py, u8>; 3],
    values: PyReadonlyArray1<'py, f32>,
    scale: i32,
) -> PyResult<Examples<'py>> {
    let [rolls, origins, targets] = &moves;
    let moves = rolls.as_slice()?.iter().zip(origins.as_slice()?).zip(targets.as_slice()?);
    let moves: Vec<_> = moves.map(|((&roll, &from), &to)| UrMove { roll, from, to, ..UrMove::default() }).collect();
    Ok(columns(positions.py(), &handles::examples_of_moves(positions.as_slice()?, &moves, values.as_slice()?, scale)?))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: shape, traits, utility_win, features, examples_of_moves);
    module.add_class::<Network>()?;
    module.add_class::<Teacher>()
}
