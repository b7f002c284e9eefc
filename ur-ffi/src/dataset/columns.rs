//! A dataset's columns, and the way back from them to positions and moves.

use libc::c_char;
use ur_core::{
    BySide,
    dataset::{Column, Fields, Form, Kind, Schema},
};

use crate::{
    boundary::{Checked, borrow, check_each, choice, guard, items, items_mut, out, out_of_range, put_text},
    error::UrStatus,
    moves::UrMove,
    position::UrPosition,
    rules::{UrRules, rules_of},
};

/// A choice of columns: UR_SCHEMA_KAGGLE or UR_SCHEMA_RAW, with UR_SCHEMA_EXTRA added if wanted.
pub type UrSchema = u32;

/// The 31 columns of the Kaggle file.
pub const UR_SCHEMA_KAGGLE: UrSchema = 0;
/// The 11 columns of the raw form.
pub const UR_SCHEMA_RAW: UrSchema = 1;
/// Adds position, move, origin, target, captures, rosette, game_number and ply.
pub const UR_SCHEMA_EXTRA: UrSchema = 2;

/// A column for ur_row_batch_integers.
pub const UR_COLUMN_INTEGER: i32 = 0;
/// A column for ur_row_batch_floats.
pub const UR_COLUMN_FLOAT: i32 = 1;
/// A column for ur_row_batch_codes, whose codes are 0 for false and 1 for true.
pub const UR_COLUMN_BOOLEAN: i32 = 2;
/// A column of text for ur_row_batch_codes, whose codes stand for its labels.
pub const UR_COLUMN_CATEGORY: i32 = 3;
/// A column for ur_row_batch_texts.
pub const UR_COLUMN_TEXT: i32 = 4;

/// The columns that fix rows' positions and moves, each with an item for every row.
///
/// `light_turn` is not among them: one published build has it wrong, and the moved piece tells the side.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct UrRowFields {
    /// The texts of `game`, end to end. Spaces and NULs around each are ignored.
    pub game: *const u8,
    /// The number of bytes in `game`.
    pub game_length: usize,
    /// Where each row's text starts in `game`, and then where the last one ends.
    pub game_offsets: *const i64,
    /// 1 to 4.
    pub roll: *const i32,
    /// 0 to 2, or the character 'A' to 'C'.
    pub x: *const i32,
    /// 0 to 7 in raw form, 1 to 8 in Kaggle form.
    pub y: *const i32,
    /// Light's pieces at home.
    pub light_score: *const i32,
    /// Dark's pieces at home.
    pub dark_score: *const i32,
    /// Light's pieces in hand.
    pub light_left: *const i32,
    /// Dark's pieces in hand.
    pub dark_left: *const i32,
}

pub(super) fn schema_of(schema: UrSchema) -> Checked<Schema> {
    if schema > (UR_SCHEMA_RAW | UR_SCHEMA_EXTRA) {
        return Err(out_of_range("schema", schema));
    }
    let form = if schema & UR_SCHEMA_RAW == 0 { Form::Kaggle } else { Form::Raw };
    Ok(Schema::new(form).with_extra_columns(schema & UR_SCHEMA_EXTRA != 0))
}

pub(super) fn column_of(schema: UrSchema, column: i32) -> Checked<Column> {
    choice(&schema_of(schema)?.columns(), column, "column")
}

/// The number of columns. They are numbered from 0.
///
/// # Safety
/// Unless NULL, `count` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schema_column_count(schema: UrSchema, count: *mut i32) -> UrStatus {
    // SAFETY: unless NULL, `count` is writable.
    guard(|| unsafe { out(count, "count")?.put(schema_of(schema)?.columns().len() as i32) })
}

/// A column's heading.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schema_column_name(
    schema: UrSchema,
    column: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(column_of(schema, column)?.name(), buffer, capacity, length) })
}

/// A column's type: one of the UR_COLUMN_ constants.
///
/// # Safety
/// Unless NULL, `kind` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schema_column_kind(schema: UrSchema, column: i32, kind: *mut i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `kind` is writable.
        let kind = unsafe { out(kind, "kind") }?;
        kind.put(match column_of(schema, column)?.kind() {
            Kind::Integer => UR_COLUMN_INTEGER,
            Kind::Float => UR_COLUMN_FLOAT,
            Kind::Boolean => UR_COLUMN_BOOLEAN,
            Kind::Category => UR_COLUMN_CATEGORY,
            Kind::Text => UR_COLUMN_TEXT,
        })
    })
}

/// The texts that a column's codes stand for, from code 0, with a space between them. Empty if it has no codes.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schema_column_labels(
    schema: UrSchema,
    column: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(&column_of(schema, column)?.labels().join(" "), buffer, capacity, length) })
}

/// Turns `count` rows into their positions and moves. The schema tells how `y` counts.
///
/// A bad row fails the call, with the details `index` and `column`. The detail `why` is `totals` if a side has too
/// many or too few pieces, as under other rules.
///
/// # Safety
/// Unless NULL, `fields` is readable, each of its columns holds what UrRowFields says for `count` rows, and
/// `positions` and `moves` have their own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schema_read_rows(
    schema: UrSchema,
    rules: UrRules,
    fields: *const UrRowFields,
    count: usize,
    positions: *mut UrPosition,
    moves: *mut UrMove,
) -> UrStatus {
    guard(|| {
        let (form, rules) = (schema_of(schema)?.form(), rules_of(rules)?);
        // SAFETY: unless NULL, `fields` is readable.
        let fields = unsafe { borrow(fields, "fields") }?;
        // SAFETY: unless NULL, `positions` and `moves` have their own room for `count` items.
        let (positions, moves) =
            unsafe { (items_mut(positions, count, "positions")?, items_mut(moves, count, "moves")?) };
        // SAFETY: unless NULL, `game` holds `game_length` bytes.
        let text = unsafe { items(fields.game, fields.game_length, "game") }?;
        let offset_count = if count == 0 { 0 } else { count + 1 };
        // SAFETY: unless NULL, `game_offsets` holds one item more than there are rows.
        let offsets = unsafe { items(fields.game_offsets, offset_count, "game_offsets") }?;
        // SAFETY: this is called only with the other columns of `fields`, which unless NULL hold `count` items.
        let numbers = |pointer, name| unsafe { items(pointer, count, name) };
        let (roll, x, y) = (numbers(fields.roll, "roll")?, numbers(fields.x, "x")?, numbers(fields.y, "y")?);
        let light_score = numbers(fields.light_score, "light_score")?;
        let dark_score = numbers(fields.dark_score, "dark_score")?;
        let light_left = numbers(fields.light_left, "light_left")?;
        let dark_left = numbers(fields.dark_left, "dark_left")?;
        let read = check_each(0..count, |row| {
            let game = text_between(text, offsets[row], offsets[row + 1])?;
            let score = BySide { light: light_score[row], dark: dark_score[row] };
            let left = BySide { light: light_left[row], dark: dark_left[row] };
            Ok(Fields { game, roll: roll[row], x: x[row], y: y[row], score, left }.read(form, rules)?)
        })?;
        for (row, (position, legal)) in read.into_iter().enumerate() {
            positions[row].write(position.code());
            moves[row].write(legal.into());
        }
        Ok(())
    })
}

fn text_between(text: &[u8], start: i64, end: i64) -> Checked<&[u8]> {
    let range = usize::try_from(start).ok().zip(usize::try_from(end).ok());
    let found = range.and_then(|(start, end)| text.get(start..end));
    found.ok_or_else(|| out_of_range("game_offsets", format_args!("{start} and then {end}")))
}
