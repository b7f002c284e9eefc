//! Rules, positions and places, which cross as their codes.

use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use royalur::{moves::UR_MOVES_MAX, position::*, rules::*, squares::*};

use crate::{
    boundary::{c_text, fetch, fetch_text},
    moves::Move,
};

#[pyfunction]
fn rules_parse(text: &str) -> PyResult<UrRules> {
    // SAFETY: the text ends in a NUL, and there is room for the rules.
    fetch(|rules| unsafe { ur_rules_parse(c_text(text).as_ptr(), rules) })
}

#[pyfunction]
fn rules_with_field(rules: UrRules, field: &str, value: &str) -> PyResult<UrRules> {
    // SAFETY: both texts end in a NUL, and there is room for the rules.
    fetch(|changed| unsafe { ur_rules_with_field(rules, c_text(field).as_ptr(), c_text(value).as_ptr(), changed) })
}

#[pyfunction]
fn rules_text(rules: UrRules) -> PyResult<String> {
    // SAFETY: the buffer has `size` bytes.
    fetch_text(|text, size, length| unsafe { ur_rules_format(rules, text, size, length) })
}

#[pyfunction]
fn rules_short_form(rules: UrRules) -> PyResult<String> {
    // SAFETY: the buffer has `size` bytes.
    fetch_text(|text, size, length| unsafe { ur_rules_format_short(rules, text, size, length) })
}

#[pyfunction]
fn rules_info(py: Python<'_>, rules: UrRules) -> PyResult<Bound<'_, PyDict>> {
    // SAFETY: there is room for the info.
    let info = fetch(|info| unsafe { ur_rules_info(rules, info) })?;
    dict!(
        py,
        info { route, dice, zero_rolls, safe_rosettes, pieces, captures_grant_rolls, route_length, weights, throws }
    )
}

#[pyfunction]
fn rules_count_positions(rules: UrRules) -> PyResult<u64> {
    // SAFETY: there is room for the count.
    fetch(|count| unsafe { ur_rules_count_positions(rules, count) })
}

#[pyfunction]
fn position_start(rules: UrRules) -> PyResult<UrPosition> {
    // SAFETY: there is room for the position.
    fetch(|position| unsafe { ur_position_start(rules, position) })
}

#[pyfunction]
pub fn position_parse(rules: UrRules, text: &str) -> PyResult<UrPosition> {
    // SAFETY: the text ends in a NUL, and there is room for the position.
    fetch(|position| unsafe { ur_position_parse(rules, c_text(text).as_ptr(), position) })
}

#[pyfunction]
fn position_board(py: Python<'_>, position: UrPosition) -> PyResult<Bound<'_, PyDict>> {
    // SAFETY: there is room for the board.
    let board = fetch(|board| unsafe { ur_position_board(position, board) })?;
    dict!(py, board { squares, hand, home, side })
}

#[pyfunction]
pub fn position_rules(position: UrPosition) -> PyResult<UrRules> {
    // SAFETY: there is room for the rules.
    fetch(|rules| unsafe { ur_position_rules(position, rules) })
}

#[pyfunction]
pub fn position_text(position: UrPosition) -> PyResult<String> {
    // SAFETY: the buffer has `size` bytes.
    fetch_text(|text, size, length| unsafe { ur_position_format(position, text, size, length) })
}

#[pyfunction]
fn position_winner(position: UrPosition) -> PyResult<i32> {
    // SAFETY: there is room for the side.
    fetch(|winner| unsafe { ur_position_winner(position, winner) })
}

#[pyfunction]
fn position_with_side(position: UrPosition, side: i32) -> PyResult<UrPosition> {
    // SAFETY: there is room for the position.
    fetch(|changed| unsafe { ur_position_with_side(position, side, changed) })
}

#[pyfunction]
fn position_mirrored(position: UrPosition) -> PyResult<UrPosition> {
    // SAFETY: there is room for the position.
    fetch(|mirrored| unsafe { ur_position_mirrored(position, mirrored) })
}

#[pyfunction]
fn position_moves(py: Python<'_>, position: UrPosition, roll: i32) -> PyResult<Bound<'_, PyTuple>> {
    let mut moves = [Default::default(); UR_MOVES_MAX];
    // SAFETY: the array goes with its length, and there is room for the count.
    let count = fetch(|count| unsafe { ur_position_moves(position, roll, moves.as_mut_ptr(), moves.len(), count) })?;
    Move::tuple(py, &moves[..count])
}

#[pyfunction]
fn position_play(position: UrPosition, roll: Option<i32>, chosen: &Move) -> PyResult<UrPosition> {
    // SAFETY: there is room for the roll.
    let roll = roll.map_or_else(|| fetch(|roll| unsafe { ur_position_nearest_roll(position, chosen.0, roll) }), Ok)?;
    // SAFETY: there is room for the position.
    fetch(|after| unsafe { ur_position_play(position, roll, chosen.0, after) })
}

#[pyfunction]
fn route_name(route: i32) -> PyResult<String> {
    // SAFETY: the buffer has `size` bytes.
    fetch_text(|text, size, length| unsafe { ur_route_format(route, text, size, length) })
}

#[pyfunction]
fn route_place(route: i32, side: i32, step: i32) -> PyResult<i32> {
    // SAFETY: there is room for the place.
    fetch(|place| unsafe { ur_route_place(route, side, step, place) })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_constants!(module: UR_LIGHT, UR_DARK, UR_NONE);
    add_functions!(module: route_name, route_place);
    add_functions!(module: rules_parse, rules_with_field, rules_text, rules_short_form, rules_info, rules_count_positions);
    add_functions!(module: position_start, position_parse, position_board, position_rules, position_text);
    add_functions!(module: position_winner, position_with_side, position_mirrored, position_moves, position_play);
    Ok(())
}
