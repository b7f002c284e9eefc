//! Datasets: `game_royalur._native.dataset`. Each column crosses as a flat array.

use std::ptr;

use numpy::{Element, IntoPyArray, PyReadonlyArray1};
use pyo3::{
    prelude::*,
    types::{PyDict, PyList},
};
use royalur::{
    batch::ur_batch_moves,
    dataset::{batch::*, columns::*, metadata::*, *},
    error::UrStatus,
    job::ur_memory_available,
    moves::{UR_MOVES_MAX, UrMove},
    position::UrPosition,
    rules::UrRules,
    squares::UR_NONE,
};

use crate::{
    boundary::{
        Array, Job, Owned, Positions, Shaped, c_text, check, fetch, fetch_array, fetch_text, require_length, rows,
    },
    moves::Move,
    player::Player,
};

type Bytes<'py> = PyReadonlyArray1<'py, u8>;
/// Positions, rolls and actions.
type Moves<'py> = (Array<'py, UrPosition>, Array<'py, u8>, Array<'py, u8>);

fn to_arrays<'py>(py: Python<'py>, positions: Vec<UrPosition>, moves: &[UrMove]) -> PyResult<Moves<'py>> {
    let (mut rolls, mut actions) = (rows(moves.len(), 1)?, rows(moves.len(), 1)?);
    for (index, legal) in moves.iter().enumerate() {
        (rolls[index], actions[index]) = (legal.roll, legal.from_step);
    }
    Ok((positions.into_pyarray(py), rolls.into_pyarray(py), actions.into_pyarray(py)))
}

#[pyfunction]
fn schema_columns(py: Python<'_>, schema: UrSchema) -> PyResult<Vec<Bound<'_, PyDict>>> {
    let describe = |column| {
        // SAFETY: the buffer has `size` bytes.
        let name =
            fetch_text(|text, size, length| unsafe { ur_schema_column_name(schema, column, text, size, length) })?;
        // SAFETY: there is room for the kind.
        let kind = fetch(|kind| unsafe { ur_schema_column_kind(schema, column, kind) })?;
        // SAFETY: the buffer has `size` bytes.
        let labels =
            fetch_text(|text, size, length| unsafe { ur_schema_column_labels(schema, column, text, size, length) })?;
        dict!(py, name: name, kind: kind, labels: labels)
    };
    // SAFETY: there is room for the count.
    let count = fetch(|count| unsafe { ur_schema_column_count(schema, count) })?;
    (0..count).map(describe).collect()
}

#[pyfunction]
fn memory_available() -> u64 {
    ur_memory_available()
}

/// The columns of `UrRowFields`: `game`, and then those of integers.
const ROW_FIELDS: [&str; 8] = ["game", "roll", "x", "y", "light_score", "dark_score", "light_left", "dark_left"];

/// `numbers` has an array for each column of integers, by its name.
#[pyfunction]
fn read<'py>(
    schema: UrSchema,
    rules: UrRules,
    game: Bytes<'py>,
    offsets: PyReadonlyArray1<'py, i64>,
    numbers: &Bound<'py, PyAny>,
) -> PyResult<Moves<'py>> {
    let (py, game, offsets) = (numbers.py(), game.as_slice()?, offsets.as_slice()?);
    let count = offsets.len().saturating_sub(1);
    let column = |name: &str| -> PyResult<Vec<i32>> {
        let given = numbers.get_item(name)?.extract::<PyReadonlyArray1<'_, i32>>()?;
        require_length(given.as_slice()?, count)?;
        let mut values = rows(count, 1)?;
        values.copy_from_slice(given.as_slice()?);
        Ok(values)
    };
    let (roll, x, y) = (column("roll")?, column("x")?, column("y")?);
    let (light_score, dark_score) = (column("light_score")?, column("dark_score")?);
    let (light_left, dark_left) = (column("light_left")?, column("dark_left")?);
    let (mut positions, mut moves) = (rows(count, 1)?, rows(count, 1)?);
    py.detach(|| {
        let fields = UrRowFields {
            game: game.as_ptr(),
            game_length: game.len(),
            game_offsets: offsets.as_ptr(),
            roll: roll.as_ptr(),
            x: x.as_ptr(),
            y: y.as_ptr(),
            light_score: light_score.as_ptr(),
            dark_score: dark_score.as_ptr(),
            light_left: light_left.as_ptr(),
            dark_left: dark_left.as_ptr(),
        };
        // SAFETY: `game` goes with its length. Each other array has `count` items, and `offsets` one more.
        check(unsafe { ur_schema_read_rows(schema, rules, &fields, count, positions.as_mut_ptr(), moves.as_mut_ptr()) })
    })?;
    to_arrays(py, positions, &moves)
}

/// What a dataset is made of.
#[pyclass(module = "game_royalur._native.dataset")]
struct Recipe {
    handle: Owned<UrDataset>,
    /// The handle has copies of these, which call the models that they keep alive.
    players: Vec<Py<Player>>,
}

#[pymethods]
impl Recipe {
    #[staticmethod]
    fn of_games(rules: UrRules, games: u64, seed: &[u8]) -> PyResult<Self> {
        // SAFETY: the seed goes with its length, and the call makes a new dataset.
        let handle = unsafe {
            Owned::new(ur_dataset_free, |made| ur_dataset_new(rules, games, seed.as_ptr(), seed.len(), made))
        }?;
        Ok(Self { handle, players: Vec::new() })
    }

    #[staticmethod]
    fn of_positions(rules: UrRules, positions: Positions<'_>, rolls: PyReadonlyArray1<'_, i32>) -> PyResult<Self> {
        let (positions, rolls) = (positions.as_slice()?, rolls.as_slice()?);
        require_length(rolls, positions.len())?;
        // SAFETY: there is a roll for each position, and the call makes a new dataset.
        let handle = unsafe {
            Owned::new(ur_dataset_free, |made| {
                ur_dataset_from_positions(rules, positions.as_ptr(), rolls.as_ptr(), positions.len(), made)
            })
        }?;
        Ok(Self { handle, players: Vec::new() })
    }

    fn set_players(&mut self, labeller: Py<Player>, light: Py<Player>, dark: Py<Player>) -> PyResult<()> {
        let handles = [&labeller, &light, &dark].map(|player| player.get().as_ptr());
        self.players.extend([labeller, light, dark]);
        let [labeller, light, dark] = handles;
        // SAFETY: the dataset is ours to change, and `self.players` keeps the players and their models alive.
        unsafe {
            check(ur_dataset_set_labeller(self.handle.as_mut_ptr(), labeller))?;
            check(ur_dataset_set_players(self.handle.as_mut_ptr(), light, dark))
        }
    }

    #[pyo3(signature = (*, forced, keep_duplicates, method))]
    fn set_options(&mut self, forced: bool, keep_duplicates: bool, method: i32) -> PyResult<()> {
        // SAFETY: the dataset is live, and ours to change.
        unsafe {
            check(ur_dataset_set_forced(self.handle.as_mut_ptr(), forced.into()))?;
            check(ur_dataset_set_keep_duplicates(self.handle.as_mut_ptr(), keep_duplicates.into()))?;
            check(ur_dataset_set_method(self.handle.as_mut_ptr(), method))
        }
    }

    fn set_shard(&mut self, index: u64, count: u64) -> PyResult<()> {
        // SAFETY: the dataset is live, and ours to change.
        check(unsafe { ur_dataset_set_shard(self.handle.as_mut_ptr(), index, count) })
    }

    fn metadata(&self, schema: UrSchema) -> PyResult<Vec<(String, String)>> {
        let dataset = self.handle.as_ptr();
        let with_value = |key: &str| {
            // SAFETY: the dataset is live, the key ends in a NUL, and the buffer has `size` bytes.
            let value = fetch_text(|text, size, length| unsafe {
                ur_dataset_metadata_value(dataset, schema, c_text(key).as_ptr(), text, size, length)
            })?;
            Ok((key.to_owned(), value))
        };
        // SAFETY: the dataset is live, and the buffer has `size` bytes.
        let keys =
            fetch_text(|text, size, length| unsafe { ur_dataset_metadata_keys(dataset, schema, text, size, length) })?;
        keys.split(' ').map(with_value).collect()
    }

    fn rows(&self, py: Python<'_>, job: Job) -> PyResult<Rows> {
        let handle = job.run(py, |job| {
            // SAFETY: the dataset and the job are live, and the call makes new rows.
            unsafe { Owned::new(ur_rows_free, |made| ur_rows_new(self.handle.as_ptr(), job, made)) }
        })?;
        Ok(Rows { handle, _players: self.players.iter().map(|player| player.clone_ref(py)).collect() })
    }
}

/// A stream of batches.
#[pyclass(module = "game_royalur._native.dataset")]
struct Rows {
    handle: Owned<UrRows>,
    /// Keeps alive the models that the rows call.
    _players: Vec<Py<Player>>,
}

#[pymethods]
impl Rows {
    fn next_batch(&mut self, py: Python<'_>, job: Job) -> PyResult<Option<Batch>> {
        let batch = job.run(py, |job| {
            // SAFETY: the rows are ours to change, and their models and the job are live. The call makes a new batch,
            // or gives NULL at the end.
            unsafe { Owned::new(ur_row_batch_free, |made| ur_rows_next(self.handle.as_mut_ptr(), job, made)) }
        })?;
        Ok((!batch.as_ptr().is_null()).then_some(Batch(batch)))
    }
}

/// Some rows, which give their columns without the GIL.
#[pyclass(frozen, module = "game_royalur._native.dataset")]
pub struct Batch(Owned<UrRowBatch>);

type ColumnCall<T> = unsafe extern "C" fn(*const UrRowBatch, UrSchema, i32, *mut T, usize) -> UrStatus;

impl Batch {
    fn of_moves(positions: &[UrPosition], moves: &[UrMove]) -> PyResult<Self> {
        require_length(moves, positions.len())?;
        let (utilities, ranks) = (ptr::null(), ptr::null());
        // SAFETY: there is a move for each position, the labels may be NULL, and the call makes a new batch.
        let handle = unsafe {
            Owned::new(ur_row_batch_free, |made| {
                ur_row_batch_new(positions.as_ptr(), moves.as_ptr(), utilities, ranks, positions.len(), made)
            })
        }?;
        Ok(Self(handle))
    }

    pub fn positions_and_moves(&self) -> PyResult<(Vec<UrPosition>, Vec<UrMove>)> {
        let count = self.length()?;
        let (mut positions, mut moves) = (rows(count, 1)?, rows(count, 1)?);
        // SAFETY: the batch is live, and both arrays have room for `count` items.
        check(unsafe { ur_row_batch_moves(self.0.as_ptr(), positions.as_mut_ptr(), moves.as_mut_ptr(), count) })?;
        Ok((positions, moves))
    }

    /// # Safety
    /// `call` needs no more than a live batch, and an array with the room that it is told of.
    unsafe fn column<'py, T: Element + Default + Clone>(
        &self,
        py: Python<'py>,
        call: ColumnCall<T>,
        schema: UrSchema,
        column: i32,
    ) -> PyResult<Shaped<'py, T>> {
        let count = self.length()?;
        // SAFETY: the batch is live and the array has room for `count` items, which is all that `call` needs.
        fetch_array(py, &[count], |values| unsafe { call(self.0.as_ptr(), schema, column, values, count) })
    }
}

#[pymethods]
impl Batch {
    #[staticmethod]
    fn of_actions(rules: UrRules, positions: Positions<'_>, rolls: Bytes<'_>, actions: Bytes<'_>) -> PyResult<Self> {
        let py = positions.py();
        let (positions, rolls, actions) = (positions.as_slice()?, rolls.as_slice()?, actions.as_slice()?);
        let count = positions.len();
        require_length(rolls, count)?;
        require_length(actions, count)?;
        py.detach(|| {
            let mut moves = rows(count, 1)?;
            // SAFETY: all four arrays have `count` items.
            check(unsafe {
                ur_batch_moves(rules, positions.as_ptr(), rolls.as_ptr(), actions.as_ptr(), count, moves.as_mut_ptr())
            })?;
            Self::of_moves(positions, &moves)
        })
    }

    #[staticmethod]
    fn of_texts(positions: Positions<'_>, rolls: Bytes<'_>, texts: &Bound<'_, PyList>) -> PyResult<Self> {
        let (mut moves, rolls) = (rows(texts.len(), 1)?, rolls.as_slice()?);
        require_length(rolls, moves.len())?;
        for ((named, text), &roll) in moves.iter_mut().zip(texts).zip(rolls) {
            texts.py().check_signals()?;
            *named = UrMove { roll, ..Move::new(&text)?.0 };
        }
        Self::of_moves(positions.as_slice()?, &moves)
    }

    fn length(&self) -> PyResult<usize> {
        // SAFETY: the batch is live, and there is room for the length.
        fetch(|length| unsafe { ur_row_batch_length(self.0.as_ptr(), length) })
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Moves<'py>> {
        let (positions, moves) = self.positions_and_moves()?;
        to_arrays(py, positions, &moves)
    }

    fn integers<'py>(&self, py: Python<'py>, schema: UrSchema, column: i32) -> PyResult<Shaped<'py, i32>> {
        // SAFETY: this call only reads the batch and fills the array.
        unsafe { self.column(py, ur_row_batch_integers, schema, column) }
    }

    fn floats<'py>(&self, py: Python<'py>, schema: UrSchema, column: i32) -> PyResult<Shaped<'py, f64>> {
        // SAFETY: this call only reads the batch and fills the array.
        unsafe { self.column(py, ur_row_batch_floats, schema, column) }
    }

    fn codes<'py>(&self, py: Python<'py>, schema: UrSchema, column: i32) -> PyResult<Shaped<'py, u8>> {
        // SAFETY: this call only reads the batch and fills the array.
        unsafe { self.column(py, ur_row_batch_codes, schema, column) }
    }

    /// The offsets and bytes of an Arrow string array.
    fn texts<'py>(
        &self,
        py: Python<'py>,
        schema: UrSchema,
        column: i32,
    ) -> PyResult<(Array<'py, i64>, Array<'py, u8>)> {
        let count = self.length()?;
        let (mut offsets, mut bytes) = (rows(count + 1, 1)?, rows(count, UR_COLUMN_TEXT_MAX)?);
        let length = py.detach(|| {
            let (batch, starts, text) = (self.0.as_ptr(), offsets.as_mut_ptr(), bytes.as_mut_ptr());
            // SAFETY: the batch is live, each array goes with its size, and there is room for the length.
            fetch(|length| unsafe {
                ur_row_batch_texts(batch, schema, column, starts, offsets.len(), text, bytes.len(), length)
            })
        })?;
        bytes.truncate(length);
        bytes.shrink_to_fit();
        Ok((offsets.into_pyarray(py), bytes.into_pyarray(py)))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: schema_columns, memory_available, read);
    add_constants!(module: ROW_FIELDS, UR_DATASET_SIZE_MAX, UR_MOVES_MAX, UR_NONE);
    add_constants!(module: UR_SCHEMA_KAGGLE, UR_SCHEMA_RAW, UR_SCHEMA_EXTRA);
    add_constants!(module: UR_COLUMN_INTEGER, UR_COLUMN_FLOAT, UR_COLUMN_BOOLEAN, UR_COLUMN_CATEGORY, UR_COLUMN_TEXT);
    add_constants!(module: UR_METHOD_AUTO, UR_METHOD_SEARCH, UR_METHOD_SWEEP);
    module.add_class::<Recipe>()?;
    module.add_class::<Rows>()?;
    module.add_class::<Batch>()
}
