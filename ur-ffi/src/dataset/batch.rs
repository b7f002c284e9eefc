//! A batch of a dataset's rows, as arrays.

use std::mem::MaybeUninit;

use ur_core::{
    Position,
    dataset::{Row, Values},
};

use super::columns::{UrSchema, column_of};
use crate::{
    boundary::{
        Checked, borrow, check_each, fill, free, guard, items, items_mut, optional_items, out, out_of_range,
        report_size, short_buffer,
    },
    dice::roll_of,
    error::UrStatus,
    moves::UrMove,
    position::UrPosition,
};

/// A column is made so many rows at a time, so that it needs no memory beyond the caller's array.
const ROWS_AT_ONCE: usize = 4096;

/// Some rows of a dataset, which can give the columns of any schema.
///
/// A call for a column fills an array with an item for each row; `capacity` is the room that it has.
pub struct UrRowBatch(pub(super) Vec<Row>);

/// Makes a batch of rows for legal moves of positions, reading each move's `from`, `to` and `roll`.
///
/// `utilities` and `ranks` may be NULL, which gives NaN and 0. A bad item fails the call, with the detail `index`.
///
/// # Safety
/// Unless NULL, `positions`, `moves`, `utilities` and `ranks` hold `count` items, and `batch` is writable.
/// The caller owns `*batch` and frees it with `ur_row_batch_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_row_batch_new(
    positions: *const UrPosition,
    moves: *const UrMove,
    utilities: *const f32,
    ranks: *const u8,
    count: usize,
    batch: *mut *mut UrRowBatch,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `utilities` holds `count` items and `batch` is writable.
        let (batch, utilities) = unsafe { (out(batch, "batch")?, optional_items(utilities, count, "utilities")?) };
        // SAFETY: unless NULL, `ranks` holds `count` items.
        let ranks = unsafe { optional_items(ranks, count, "ranks") }?;
        // SAFETY: unless NULL, `positions` and `moves` hold `count` items.
        let (positions, moves) = unsafe { (items(positions, count, "positions")?, items(moves, count, "moves")?) };
        let pairs = positions.iter().zip(moves);
        let mut rows = check_each(pairs, |(&code, named)| {
            let position = Position::from_code(code)?;
            Ok(Row::new(position, position.find_move(named.name()?, roll_of(named.roll)?)?))
        })?;
        rows.iter_mut().zip(utilities).for_each(|(row, &utility)| row.utility = utility);
        rows.iter_mut().zip(ranks).for_each(|(row, &rank)| row.rank = rank);
        batch.put_new(UrRowBatch(rows))
    })
}

/// Frees a batch of rows.
///
/// # Safety
/// Unless NULL, `batch` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_row_batch_free(batch: *mut UrRowBatch) {
    // SAFETY: unless NULL, `batch` is a live handle in its last use.
    unsafe { free(batch) }
}

/// The number of rows.
///
/// # Safety
/// Unless NULL, `batch` is a live handle that no thread is changing, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_row_batch_length(batch: *const UrRowBatch, length: *mut usize) -> UrStatus {
    // SAFETY: unless NULL, `batch` is a live handle and `length` is writable.
    guard(|| unsafe { out(length, "length")?.put(borrow(batch, "batch")?.0.len()) })
}

/// Each row's position and move.
///
/// # Safety
/// Unless NULL, `batch` is a live handle that no thread is changing, and `positions` and `moves` have their own room
/// for `capacity` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_row_batch_moves(
    batch: *const UrRowBatch,
    positions: *mut UrPosition,
    moves: *mut UrMove,
    capacity: usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `batch` is a live handle.
        let rows = &unsafe { borrow(batch, "batch") }?.0;
        // SAFETY: unless NULL, `positions` has its own room for `capacity` items.
        let positions = unsafe { room(positions, capacity, rows.len(), "positions") }?;
        // SAFETY: unless NULL, `moves` has its own room for `capacity` items.
        let moves = unsafe { room(moves, capacity, rows.len(), "moves") }?;
        for (index, row) in rows.iter().enumerate() {
            positions[index].write(row.position.code());
            moves[index].write(row.candidate.into());
        }
        Ok(())
    })
}

/// A column of the kind UR_COLUMN_INTEGER.
///
/// # Safety
/// Unless NULL, `batch` is a live handle that no thread is changing, and `values` has its own room for `capacity`
/// items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_row_batch_integers(
    batch: *const UrRowBatch,
    schema: UrSchema,
    column: i32,
    values: *mut i32,
    capacity: usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `batch` is a live handle.
        let rows = &unsafe { borrow(batch, "batch") }?.0;
        let chosen = column_of(schema, column)?;
        let integers = |rows: &[Row]| match chosen.values(rows) {
            Values::Integers(found) => Ok(found),
            _ => Err(out_of_range("a column of integers", column)),
        };
        // SAFETY: unless NULL, `values` has its own room for `capacity` items.
        unsafe { put_column(rows, integers, values, capacity) }
    })
}

/// A column of the kind UR_COLUMN_FLOAT. A utility is the number that its decimal text stands for.
///
/// # Safety
/// Unless NULL, `batch` is a live handle that no thread is changing, and `values` has its own room for `capacity`
/// items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_row_batch_floats(
    batch: *const UrRowBatch,
    schema: UrSchema,
    column: i32,
    values: *mut f64,
    capacity: usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `batch` is a live handle.
        let rows = &unsafe { borrow(batch, "batch") }?.0;
        let chosen = column_of(schema, column)?;
        let floats = |rows: &[Row]| match chosen.values(rows) {
            Values::Floats(found) => Ok(found),
            _ => Err(out_of_range("a column of floats", column)),
        };
        // SAFETY: unless NULL, `values` has its own room for `capacity` items.
        unsafe { put_column(rows, floats, values, capacity) }
    })
}

/// A column of the kind UR_COLUMN_CATEGORY or UR_COLUMN_BOOLEAN.
///
/// # Safety
/// Unless NULL, `batch` is a live handle that no thread is changing, and `values` has its own room for `capacity`
/// items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_row_batch_codes(
    batch: *const UrRowBatch,
    schema: UrSchema,
    column: i32,
    values: *mut u8,
    capacity: usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `batch` is a live handle.
        let rows = &unsafe { borrow(batch, "batch") }?.0;
        let chosen = column_of(schema, column)?;
        let codes = |rows: &[Row]| match chosen.values(rows) {
            Values::Codes(found) => Ok(found),
            _ => Err(out_of_range("a column of codes", column)),
        };
        // SAFETY: unless NULL, `values` has its own room for `capacity` items.
        unsafe { put_column(rows, codes, values, capacity) }
    })
}

/// The most bytes in the text of one value.
pub const UR_COLUMN_TEXT_MAX: usize = 40;

/// A column of any kind as a CSV file spells it, laid out as an Arrow string array.
///
/// The texts go end to end into `bytes`, without NULs, as a list does; UR_COLUMN_TEXT_MAX a row is always enough.
/// `offsets` needs room for one more than the rows, and gets where each text starts and where the last one ends.
///
/// # Safety
/// Unless NULL, `batch` is a live handle that no thread is changing, `offsets` has its own room for `offsets_capacity`
/// items, `bytes` has its own room for `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_row_batch_texts(
    batch: *const UrRowBatch,
    schema: UrSchema,
    column: i32,
    offsets: *mut i64,
    offsets_capacity: usize,
    bytes: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        let column = column_of(schema, column)?;
        // SAFETY: unless NULL, `batch` is a live handle.
        let rows = &unsafe { borrow(batch, "batch") }?.0;
        // SAFETY: unless NULL, `offsets` has its own room for `offsets_capacity` items.
        let offsets = unsafe { room(offsets, offsets_capacity, rows.len() + 1, "offsets") }?;
        let usable = if bytes.is_null() { 0 } else { capacity.min(rows.len() * UR_COLUMN_TEXT_MAX) };
        // SAFETY: unless NULL, `bytes` has its own room for `capacity` bytes, and no more are taken.
        let slots = unsafe { items_mut(bytes, usable, "bytes") }?;
        let mut size = 0;
        offsets[0].write(0);
        for (rows, ends) in rows.chunks(ROWS_AT_ONCE).zip(offsets[1..].chunks_mut(ROWS_AT_ONCE)) {
            let texts = column.texts(rows);
            fill(&mut slots[size.min(usable)..], texts.bytes().iter().copied());
            fill(ends, texts.offsets()[1..].iter().map(|end| (size + end) as i64));
            size += texts.bytes().len();
        }
        // SAFETY: `length` is NULL or writable.
        unsafe { report_size(size, size, !bytes.is_null(), capacity, length) }
    })
}

/// The first `needed` slots of an array.
///
/// # Safety
/// `array` is NULL, or points to room for `capacity` items that nothing else uses during `'a`.
unsafe fn room<'a, T>(array: *mut T, capacity: usize, needed: usize, name: &str) -> Checked<&'a mut [MaybeUninit<T>]> {
    // SAFETY: unless NULL, `array` has room of its own for `capacity` items, and no more are taken.
    let slots = unsafe { items_mut(array, capacity.min(needed), name) }?;
    if capacity < needed {
        return Err(short_buffer(name, capacity, needed));
    }
    Ok(slots)
}

/// Writes a whole column, or nothing.
///
/// # Safety
/// `values` is NULL, or has room of its own for `capacity` items.
unsafe fn put_column<T>(
    rows: &[Row],
    column: impl Fn(&[Row]) -> Checked<Vec<T>>,
    values: *mut T,
    capacity: usize,
) -> Checked<()> {
    // A column of the wrong kind fails even without rows.
    column(&[])?;
    // SAFETY: unless NULL, `values` has room of its own for `capacity` items.
    let slots = unsafe { room(values, capacity, rows.len(), "values") }?;
    for (rows, slots) in rows.chunks(ROWS_AT_ONCE).zip(slots.chunks_mut(ROWS_AT_ONCE)) {
        fill(slots, column(rows)?);
    }
    Ok(())
}
