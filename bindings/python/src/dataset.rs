//! Datasets: `game_royalur._native.dataset`. Columns cross as flat arrays, which Python hands to Arrow.

use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;
use royalur::{dataset::columns::UrSchema, position::UrPosition, rules::UrRules};

use crate::{
    boundary::{Array, Positions},
    handles::{Job, dataset},
    player::Player,
};

#[pyfunction]
fn columns(schema: UrSchema) -> PyResult<Vec<(String, i32, String)>> {
    dataset::columns(schema)
}

#[pyfunction]
fn memory_available() -> u64 {
    royalur::job::ur_memory_available()
}

#[pyfunction]
fn read<'py>(
    schema: UrSchema,
    rules: UrRules,
    game: PyReadonlyArray1<'py, u8>,
    offsets: PyReadonlyArray1<'py, i64>,
    numbers: [PyReadonlyArray1<'py, i32>; 7],
) -> PyResult<(Array<'py, UrPosition>, Array<'py, u8>)> {
    let (py, game, offsets) = (game.py(), game.as_slice()?, offsets.as_slice()?);
    let mut slices: [&[i32]; 7] = Default::default();
    for (slice, array) in slices.iter_mut().zip(&numbers) {
        *slice = array.as_slice()?;
    }
    let (positions, moves) = py.detach(|| dataset::read(schema, rules, game, offsets, slices))?;
    Ok((positions.into_pyarray(py), moves.into_pyarray(py)))
}

/// What a dataset is made of.
#[pyclass(module = "game_royalur._native.dataset")]
struct Recipe(dataset::Recipe);

#[pymethods]
impl Recipe {
    #[staticmethod]
    fn of_games(rules: UrRules, games: u64, seed: &[u8]) -> PyResult<Self> {
        dataset::Recipe::of_games(rules, games, seed).map(Self)
    }

    #[staticmethod]
    fn of_positions(rules: UrRules, positions: Positions<'_>, rolls: PyReadonlyArray1<'_, i32>) -> PyResult<Self> {
        dataset::Recipe::of_positions(rules, positions.as_slice()?, rolls.as_slice()?).map(Self)
    }

    fn configure(&mut self, forced_moves: bool, duplicates: bool, method: i32, shard: (u64, u64)) -> PyResult<()> {
        self.0.configure(forced_moves, duplicates, method, shard)
    }

    fn rows(&mut self, py: Python<'_>, players: [Py<Player>; 3], job: Job) -> PyResult<Rows> {
        let rows = self.0.rows(py, players.each_ref().map(Py::get), &job)?;
        Ok(Rows { rows, _players: players })
    }
}

/// A stream of batches.
#[pyclass(module = "game_royalur._native.dataset")]
struct Rows {
    rows: dataset::Rows,
    /// Keeps alive the models that the rows call.
    _players: [Py<Player>; 3],
}

#[pymethods]
impl Rows {
    fn next_batch(&mut self, py: Python<'_>, job: Job) -> PyResult<Option<Batch>> {
        Ok(self.rows.next_batch(py, &job)?.map(Batch))
    }
}

/// Some rows, which give their columns without the GIL.
#[pyclass(frozen, module = "game_royalur._native.dataset")]
struct Batch(dataset::Batch);

#[pymethods]
impl Batch {
    #[new]
    fn new(positions: Positions<'_>, moves: PyReadonlyArray1<'_, u8>) -> PyResult<Self> {
        let (py, positions, moves) = (positions.py(), positions.as_slice()?, moves.as_slice()?);
        py.detach(|| dataset::Batch::of_moves(positions, moves)).map(Self)
    }

    fn integers<'py>(&self, py: Python<'py>, schema: UrSchema, column: i32) -> PyResult<Array<'py, i32>> {
        Ok(py.detach(|| self.0.integers(schema, column))?.into_pyarray(py))
    }

    fn floats<'py>(&self, py: Python<'py>, schema: UrSchema, column: i32) -> PyResult<Array<'py, f64>> {
        Ok(py.detach(|| self.0.floats(schema, column))?.into_pyarray(py))
    }

    fn codes<'py>(&self, py: Python<'py>, schema: UrSchema, column: i32) -> PyResult<Array<'py, u8>> {
        Ok(py.detach(|| self.0.codes(schema, column))?.into_pyarray(py))
    }

    fn texts<'py>(
        &self,
        py: Python<'py>,
        schema: UrSchema,
        column: i32,
    ) -> PyResult<(Array<'py, i64>, Array<'py, u8>)> {
        let (offsets, bytes) = py.detach(|| self.0.texts(schema, column))?;
        Ok((offsets.into_pyarray(py), bytes.into_pyarray(py)))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: columns, memory_available, read);
    module.add_class::<Recipe>()?;
    module.add_class::<Rows>()?;
    module.add_class::<Batch>()
}
