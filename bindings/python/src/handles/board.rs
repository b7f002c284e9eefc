//! Rules, positions, places and moves, which are plain values.

use pyo3::prelude::*;
use royalur::{board::UrBoard, dice::*, moves::*, position::*, rules::*, squares::*};

use super::{c_text, fetch, fetch_list, fetch_text};

#[pyfunction]
pub fn rules_parse(text: &str) -> PyResult<UrRules> {
    // SAFETY: as the module says.
    fetch(|rules| unsafe { ur_rules_parse(c_text(text).as_ptr(), rules) })
}

#[pyfunction]
pub fn rules_with_field(rules: UrRules, field: &str, value: &str) -> PyResult<UrRules> {
    // SAFETY: as the module says.
    fetch(|changed| unsafe { ur_rules_with_field(rules, c_text(field).as_ptr(), c_text(value).as_ptr(), changed) })
}

#[pyfunction]
pub fn rules_text(rules: UrRules) -> PyResult<String> {
    // SAFETY: as the module says.
    fetch_text(|text, room, length| unsafe { ur_rules_format(rules, text, room, length) })
}

pub fn rules_info(rules: UrRules) -> PyResult<UrRulesInfo> {
    // SAFETY: as the module says.
    fetch(|info| unsafe { ur_rules_info(rules, info) })
}

#[pyfunction]
pub fn rules_count_positions(rules: UrRules) -> PyResult<u64> {
    // SAFETY: as the module says.
    fetch(|count| unsafe { ur_rules_count_positions(rules, count) })
}

#[pyfunction]
pub fn position_start(rules: UrRules) -> PyResult<UrPosition> {
    // SAFETY: as the module says.
    fetch(|position| unsafe { ur_position_start(rules, position) })
}

#[pyfunction]
pub fn position_parse(rules: UrRules, text: &str) -> PyResult<UrPosition> {
    // SAFETY: as the module says.
    fetch(|position| unsafe { ur_position_parse(rules, c_text(text).as_ptr(), position) })
}

pub fn position_board(position: UrPosition) -> PyResult<UrBoard> {
    // SAFETY: as the module says.
    fetch(|board| unsafe { ur_position_board(position, board) })
}

#[pyfunction]
pub fn position_rules(position: UrPosition) -> PyResult<UrRules> {
    // SAFETY: as the module says.
    fetch(|rules| unsafe { ur_position_rules(position, rules) })
}

#[pyfunction]
pub fn position_text(position: UrPosition) -> PyResult<String> {
    // SAFETY: as the module says.
    fetch_text(|text, room, length| unsafe { ur_position_format(position, text, room, length) })
}

#[pyfunction]
pub fn position_winner(position: UrPosition) -> PyResult<i32> {
    // SAFETY: as the module says.
    fetch(|winner| unsafe { ur_position_winner(position, winner) })
}

#[pyfunction]
pub fn position_with_side(position: UrPosition, side: i32) -> PyResult<UrPosition> {
    // SAFETY: as the module says.
    fetch(|changed| unsafe { ur_position_with_side(position, side, changed) })
}

#[pyfunction]
pub fn position_mirrored(position: UrPosition) -> PyResult<UrPosition> {
    // SAFETY: as the module says.
    fetch(|mirrored| unsafe { ur_position_mirrored(position, mirrored) })
}

pub fn position_moves(position: UrPosition, roll: i32) -> PyResult<Vec<UrMove>> {
    // SAFETY: as the module says.
    fetch_list(|moves, room, count| unsafe { ur_position_moves(position, roll, moves, room, count) })
}

pub fn position_play(position: UrPosition, roll: i32, chosen: UrMove) -> PyResult<UrPosition> {
    // SAFETY: as the module says.
    fetch(|after| unsafe { ur_position_play(position, roll, chosen, after) })
}

#[pyfunction]
pub fn place_name(place: i32) -> PyResult<String> {
    // SAFETY: as the module says.
    fetch_text(|text, room, length| unsafe { ur_place_format(place, text, room, length) })
}

#[pyfunction]
pub fn route_place(route: i32, side: i32, step: i32) -> PyResult<i32> {
    // SAFETY: as the module says.
    fetch(|place| unsafe { ur_route_place(route, side, step, place) })
}

pub fn move_parse(typed: &str) -> PyResult<UrMove> {
    // SAFETY: as the module says.
    fetch(|parsed| unsafe { ur_move_parse_loose(c_text(typed).as_ptr(), parsed) })
}

pub fn move_text(named: UrMove) -> PyResult<String> {
    // SAFETY: as the module says.
    fetch_text(|text, room, length| unsafe { ur_move_format(named, text, room, length) })
}

pub fn move_display(legal: UrMove) -> PyResult<String> {
    // SAFETY: as the module says.
    fetch_text(|text, room, length| unsafe { ur_move_format_display(legal, text, room, length) })
}

#[pyfunction]
pub fn lost_turn_display(roll: i32) -> PyResult<String> {
    // SAFETY: as the module says.
    fetch_text(|text, room, length| unsafe { ur_move_format_lost_turn(roll, text, room, length) })
}

#[pyfunction]
pub fn roll_of_faces(rules: UrRules, faces: i32) -> PyResult<i8> {
    // SAFETY: as the module says.
    Ok(fetch(|cast| unsafe { ur_dice_cast(rules, faces, cast) })?.roll)
}

#[pyfunction]
pub fn random_seed() -> PyResult<String> {
    // SAFETY: as the module says.
    fetch_text(|text, room, length| unsafe { ur_seed_random(text, room, length) })
}
