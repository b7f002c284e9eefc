//! Datasets. Moves cross as the bytes of their `UrMove`s.

use std::ptr;

use pyo3::{exceptions::PyValueError, prelude::*};
use royalur::{
    dataset::{batch::*, columns::*, *},
    error::UrStatus,
    moves::UrMove,
    position::UrPosition,
    rules::UrRules,
};

use super::{Job, Owned, check, fetch, fetch_text, rows};
use crate::player::Player;

const MOVE_BYTES: usize = size_of::<UrMove>();
const _: () = assert!(align_of::<UrMove>() == 1);

pub type Recipe = Owned<UrDataset>;
pub type Rows = Owned<UrRows>;
pub type Batch = Owned<UrRowBatch>;
/// The positions of some rows, and their moves.
pub type Decisions = (Vec<UrPosition>, Vec<u8>);

type ColumnCall<T> = unsafe extern "C" fn(*const UrRowBatch, UrSchema, i32, *mut T, usize) -> UrStatus;

fn require_lengths(lengths: &[usize], length: usize) -> PyResult<()> {
    if lengths.iter().all(|&each| each == length) {
        Ok(())
    } else {
        Err(PyValueError::new_err("the arrays differ in length"))
    }
}

/// The name, kind and labels of each column.
pub fn columns(schema: UrSchema) -> PyResult<Vec<(String, i32, String)>> {
    // SAFETY: as the module says.
    unsafe {
        let describe = |column| {
            Ok((
                fetch_text(|text, room, length| ur_schema_column_name(schema, column, text, room, length))?,
                fetch(|kind| ur_schema_column_kind(schema, column, kind))?,
                fetch_text(|text, room, length| ur_schema_column_labels(schema, column, text, room, length))?,
            ))
        };
        (0..fetch(|count| ur_schema_column_count(schema, count))?).map(describe).collect()
    }
}

/// `numbers` are the integer columns, in the order of `UrRowFields`.
pub fn read(
    schema: UrSchema,
    rules: UrRules,
    game: &[u8],
    offsets: &[i64],
    numbers: [&[i32]; 7],
) -> PyResult<Decisions> {
    let count = offsets.len().saturating_sub(1);
    require_lengths(&numbers.map(<[i32]>::len), count)?;
    let [roll, x, y, light_score, dark_score, light_left, dark_left] = numbers.map(<[i32]>::as_ptr);
    let (game, game_length, game_offsets) = (game.as_ptr(), game.len(), offsets.as_ptr());
    let fields =
        UrRowFields { game, game_length, game_offsets, roll, x, y, light_score, dark_score, light_left, dark_left };
    let (mut positions, mut moves): Decisions = (rows(count, 1)?, rows(count, MOVE_BYTES)?);
    // SAFETY: as the module says, with an item of each array for each row.
    check(unsafe {
        ur_schema_read_rows(schema, rules, &fields, count, positions.as_mut_ptr(), moves.as_mut_ptr().cast())
    })?;
    Ok((positions, moves))
}

impl Recipe {
    pub fn of_games(rules: UrRules, games: u64, seed: &[u8]) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe { Self::new(ur_dataset_free, |made| ur_dataset_new(rules, games, seed.as_ptr(), seed.len(), made)) }
    }

    pub fn of_positions(rules: UrRules, positions: &[UrPosition], rolls: &[i32]) -> PyResult<Self> {
        require_lengths(&[rolls.len()], positions.len())?;
        // SAFETY: as the module says, with a roll for each position.
        unsafe {
            Self::new(ur_dataset_free, |made| {
                ur_dataset_from_positions(rules, positions.as_ptr(), rolls.as_ptr(), positions.len(), made)
            })
        }
    }

    pub fn configure(&mut self, forced_moves: bool, duplicates: bool, method: i32, shard: (u64, u64)) -> PyResult<()> {
        // SAFETY: as the module says.
        unsafe {
            check(ur_dataset_set_forced(self.as_mut_ptr(), forced_moves.into()))?;
            check(ur_dataset_set_keep_duplicates(self.as_mut_ptr(), duplicates.into()))?;
            check(ur_dataset_set_method(self.as_mut_ptr(), method))?;
            check(ur_dataset_set_shard(self.as_mut_ptr(), shard.0, shard.1))
        }
    }

    /// The labeller, light and dark must outlive the rows, which may call their models.
    pub fn rows(&mut self, py: Python<'_>, players: [&Player; 3], job: &Job) -> PyResult<Rows> {
        let [labeller, light, dark] = players.map(Player::as_ptr);
        // SAFETY: as the module says.
        unsafe {
            check(ur_dataset_set_labeller(self.as_mut_ptr(), labeller))?;
            check(ur_dataset_set_players(self.as_mut_ptr(), light, dark))?;
            job.run(py, |job| Rows::new(ur_rows_free, |made| ur_rows_new(self.as_ptr(), job, made)))
        }
    }
}

impl Rows {
    pub fn next_batch(&mut self, py: Python<'_>, job: &Job) -> PyResult<Option<Batch>> {
        // SAFETY: as the module says; the NULL that marks the end may be freed.
        let batch = job.run(py, |job| unsafe {
            Batch::new(ur_row_batch_free, |made| ur_rows_next(self.as_mut_ptr(), job, made))
        })?;
        Ok((!batch.as_ptr().is_null()).then_some(batch))
    }
}

impl Batch {
    pub fn of_moves(positions: &[UrPosition], moves: &[u8]) -> PyResult<Self> {
        let count = positions.len();
        require_lengths(&[moves.len()], count * MOVE_BYTES)?;
        // SAFETY: as the module says, with a move for each position.
        unsafe {
            Self::new(ur_row_batch_free, |made| {
                ur_row_batch_new(positions.as_ptr(), moves.as_ptr().cast(), ptr::null(), ptr::null(), count, made)
            })
        }
    }

    pub fn length(&self) -> PyResult<usize> {
        // SAFETY: as the module says.
        fetch(|length| unsafe { ur_row_batch_length(self.as_ptr(), length) })
    }

    fn column<T: Default + Clone>(&self, call: ColumnCall<T>, schema: UrSchema, column: i32) -> PyResult<Vec<T>> {
        let mut values = rows(self.length()?, 1)?;
        // SAFETY: as the module says.
        check(unsafe { call(self.as_ptr(), schema, column, values.as_mut_ptr(), values.len()) }).map(|()| values)
    }

    pub fn integers(&self, schema: UrSchema, column: i32) -> PyResult<Vec<i32>> {
        self.column(ur_row_batch_integers, schema, column)
    }

    pub fn floats(&self, schema: UrSchema, column: i32) -> PyResult<Vec<f64>> {
        self.column(ur_row_batch_floats, schema, column)
    }

    pub fn codes(&self, schema: UrSchema, column: i32) -> PyResult<Vec<u8>> {
        self.column(ur_row_batch_codes, schema, column)
    }

    /// The offsets and bytes of an Arrow string array.
    pub fn texts(&self, schema: UrSchema, column: i32) -> PyResult<(Vec<i64>, Vec<u8>)> {
        let count = self.length()?;
        let (mut offsets, mut bytes) = (rows(count + 1, 1)?, rows(count, UR_COLUMN_TEXT_MAX)?);
        // SAFETY: as the module says.
        let length = fetch(|length| unsafe {
            let (starts, text) = (offsets.as_mut_ptr(), bytes.as_mut_ptr());
            ur_row_batch_texts(self.as_ptr(), schema, column, starts, count + 1, text, bytes.len(), length)
        })?;
        bytes.truncate(length);
        bytes.shrink_to_fit();
        Ok((offsets, bytes))
    }
}
