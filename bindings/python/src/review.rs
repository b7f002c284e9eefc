//! Reviews.

use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use royalur::{
    coach::{ur_review_play, ur_review_story, ur_review_why},
    review::*,
};

use crate::{
    boundary::{Owned, fetch, fetch_list, fetch_sized, fetch_text, unless_nan, unless_none},
    moves::Move,
};

/// The engine's side of a `game_royalur.Review`. Its dictionaries have the names of the Python classes' fields.
#[pyclass(frozen, module = "game_royalur._native")]
pub struct Review(pub Owned<UrReview>);

#[pymethods]
impl Review {
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        // SAFETY: the review is live, and there is room for the info.
        let info = fetch(|info| unsafe { ur_review_info(self.0.as_ptr(), info) })?;
        // SAFETY: the review is live, and the buffer has `size` bytes.
        let story = fetch_text(|text, size, length| unsafe { ur_review_story(self.0.as_ptr(), text, size, length) })?;
        dict!(py, info { light_chance_at_start, light_chance_at_end }, estimated: info.estimated != 0, story: story)
    }

    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        // SAFETY: the review is live, and the buffer has room for `size` turns.
        let turns = fetch_list(|turns, size, count| unsafe { ur_review_turns(self.0.as_ptr(), turns, size, count) })?;
        let why = |index| {
            // SAFETY: the review is live, and the buffer has `size` bytes.
            fetch_text(|text, size, length| unsafe { ur_review_why(self.0.as_ptr(), index, text, size, length) })
        };
        turns.iter().enumerate().map(|(index, turn)| describe_turn(py, turn, why(index)?)).collect()
    }

    fn side<'py>(&self, py: Python<'py>, side: i32) -> PyResult<Bound<'py, PyDict>> {
        // SAFETY: the review is live, and there is room for the totals.
        let totals = fetch(|totals| unsafe { ur_review_side(self.0.as_ptr(), side, totals) })?;
        // SAFETY: the review is live, and the struct begins with its size.
        let play = unsafe { fetch_sized(|play| ur_review_play(self.0.as_ptr(), side, play)) }?;
        let grades = PyDict::new(py);
        for (grade, count) in (0..).zip(totals.grades) {
            grades.set_item(grade_name(grade)?, count)?;
        }
        let decisive_turns: Vec<_> = totals.decisive_turns.into_iter().filter(|number| *number > 0).collect();
        dict!(
            py,
            totals { luck, regret, decisions },
            error_rate: unless_nan(totals.error_rate),
            best_share: unless_nan(totals.best_share),
            grades: grades,
            decisive_turns: PyTuple::new(py, decisive_turns)?,
            accuracy: unless_nan(play.accuracy),
            rolls: PyTuple::new(py, play.rolls)?,
            captures: play.captures,
        )
    }

    fn format(&self, form: i32) -> PyResult<String> {
        // SAFETY: the review is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_review_format(self.0.as_ptr(), form, text, size, length) })
    }
}

fn describe_turn<'py>(py: Python<'py>, turn: &UrReviewTurn, why: String) -> PyResult<Bound<'py, PyDict>> {
    let count = usize::from(turn.candidate_count);
    // SAFETY: the buffer has `size` bytes.
    let fortune = fetch_text(|text, size, length| unsafe { ur_fortune_name(turn.fortune.into(), text, size, length) })?;
    dict!(
        py,
        turn { number, position, light_chance_before, light_chance_after, luck, regret },
        roll: turn.cast.roll,
        move: (count > 0).then_some(Move(turn.played)),
        candidates: Move::tuple(py, &turn.candidates[..count])?,
        mover_chances: &turn.mover_chances[..count],
        grade: unless_none(turn.grade).map(grade_name).transpose()?,
        fortune: fortune,
        why: Some(why).filter(|why| !why.is_empty()),
    )
}

fn grade_name(grade: i32) -> PyResult<String> {
    // SAFETY: the buffer has `size` bytes.
    fetch_text(|text, size, length| unsafe { ur_grade_name(grade, text, size, length) })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_constants!(module: UR_REVIEW_TEXT, UR_REVIEW_SUMMARY, UR_REVIEW_JSON, UR_REVIEW_HTML, UR_REVIEW_HTML_FRAGMENT);
    module.add_class::<Review>()
}
