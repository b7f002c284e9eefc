//! Reviews.

use std::ptr;

use pyo3::prelude::*;
use royalur::review::*;

use super::{Job, Owned, c_text, check, fetch, fetch_list, fetch_text, game::Game, table::Table};

pub type Review = Owned<UrReview>;

impl Review {
    pub fn of(py: Python<'_>, game: &Game, table: Option<&Table>, job: &Job) -> PyResult<Self> {
        job.run(py, |job| {
            let table = table.map_or(ptr::null(), Table::as_ptr);
            // SAFETY: as the module says; without a table it estimates.
            unsafe { Self::new(ur_review_free, |made| ur_review_new(game.as_ptr(), table, job, made)) }
        })
    }

    pub fn set_title(&mut self, title: &str) -> PyResult<()> {
        // SAFETY: as the module says.
        check(unsafe { ur_review_set_title(self.as_mut_ptr(), c_text(title).as_ptr()) })
    }

    pub fn info(&self) -> PyResult<UrReviewInfo> {
        // SAFETY: as the module says.
        fetch(|info| unsafe { ur_review_info(self.as_ptr(), info) })
    }

    pub fn turns(&self) -> PyResult<Vec<UrReviewTurn>> {
        // SAFETY: as the module says.
        fetch_list(|turns, room, count| unsafe { ur_review_turns(self.as_ptr(), turns, room, count) })
    }

    pub fn side(&self, side: i32) -> PyResult<UrReviewSide> {
        // SAFETY: as the module says.
        fetch(|totals| unsafe { ur_review_side(self.as_ptr(), side, totals) })
    }

    pub fn format(&self, form: i32) -> PyResult<String> {
        // SAFETY: as the module says.
        fetch_text(|text, room, length| unsafe { ur_review_format(self.as_ptr(), form, text, room, length) })
    }
}

pub fn grade_name(grade: i32) -> PyResult<String> {
    // SAFETY: as the module says.
    fetch_text(|text, room, length| unsafe { ur_grade_name(grade, text, room, length) })
}

pub fn fortune_name(fortune: i32) -> PyResult<String> {
    // SAFETY: as the module says.
    fetch_text(|text, room, length| unsafe { ur_fortune_name(fortune, text, room, length) })
}
