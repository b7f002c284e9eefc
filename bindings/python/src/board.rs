//! Rules and positions.

use pyo3::{prelude::*, types::PyTuple};
use royalur::{board::UR_DEPTH_MAX, position::UrPosition, rules::UrRules};

use crate::{handles::board, moves::Move};

/// The fields of `UrRulesInfo` in their order, then the weights.
#[pyfunction]
fn rules_info(rules: UrRules) -> PyResult<([u8; 8], [u8; 5])> {
    let info = board::rules_info(rules)?;
    let fields = [
        info.route,
        info.dice,
        info.zero_rolls,
        info.safe_rosettes,
        info.pieces,
        info.captures_grant_rolls,
        info.route_length,
        info.throws,
    ];
    Ok((fields, info.weights))
}

/// The squares, the hands, the homes and the side to move.
type Board = ([u8; 20], [u8; 2], [u8; 2], u8);

#[pyfunction]
fn position_board(position: UrPosition) -> PyResult<Board> {
    board::position_board(position).map(|board| (board.squares, board.hand, board.home, board.side))
}

#[pyfunction]
fn position_moves(py: Python<'_>, position: UrPosition, roll: i32) -> PyResult<Bound<'_, PyTuple>> {
    Move::tuple(py, &board::position_moves(position, roll)?)
}

#[pyfunction]
fn position_play(position: UrPosition, roll: i32, r#move: &Move) -> PyResult<UrPosition> {
    board::position_play(position, roll, r#move.0)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_constants!(module: UR_DEPTH_MAX);
    add_functions!(module: rules_info, position_board, position_moves, position_play);
    add_functions!(module: board::rules_parse, board::rules_with_field, board::rules_text, board::rules_count_positions);
    add_functions!(module: board::position_start, board::position_parse, board::position_rules, board::position_text);
    add_functions!(module: board::position_winner, board::position_with_side, board::position_mirrored);
    add_functions!(module: board::place_name, board::route_place);
    add_functions!(module: board::lost_turn_display, board::roll_of_faces, board::random_seed);
    Ok(())
}
