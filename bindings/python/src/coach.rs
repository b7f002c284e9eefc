//! Explanations, puzzles and progress. Each crosses as its JSON and its text.

use std::ffi::c_char;

use pyo3::prelude::*;
use royalur::{coach::*, error::UrStatus, position::UrPosition, puzzles::*, rules::UrRules};

use crate::{
    boundary::{Job, Owned, c_text, fetch_text, require_length},
    resolver::Resolver,
    review::Review,
};

type Forms = (String, String);

fn forms(format: impl Fn(i32, *mut c_char, usize, *mut usize) -> UrStatus) -> PyResult<Forms> {
    let form = |form| fetch_text(|text, size, length| format(form, text, size, length));
    Ok((form(UR_COACH_JSON)?, form(UR_COACH_TEXT)?))
}

fn explanation_forms(explanation: &Owned<UrExplanation>) -> PyResult<Forms> {
    // SAFETY: the explanation is live, and the buffer has `size` bytes.
    forms(|form, text, size, length| unsafe { ur_explanation_format(explanation.as_ptr(), form, text, size, length) })
}

/// The puzzle's JSON, and the text of its explanation.
fn puzzle_forms(puzzle: &Owned<UrPuzzle>) -> PyResult<Forms> {
    // SAFETY: the puzzle is live, and the call makes a new explanation.
    let explanation = unsafe { Owned::new(ur_explanation_free, |made| ur_puzzle_explanation(puzzle.as_ptr(), made)) }?;
    // SAFETY: the puzzle is live, and the buffer has `size` bytes.
    let json = fetch_text(|text, size, length| unsafe { ur_puzzle_json(puzzle.as_ptr(), text, size, length) })?;
    Ok((json, explanation_forms(&explanation)?.1))
}

#[pyfunction]
fn explain(py: Python<'_>, resolver: &Resolver, position: UrPosition, roll: i32, job: Job) -> PyResult<Forms> {
    // SAFETY: both handles are live, and the call makes a new explanation.
    explanation_forms(&job.run(py, |job| unsafe {
        Owned::new(ur_explanation_free, |made| ur_resolver_explain(resolver.0.as_ptr(), position, roll, job, made))
    })?)
}

#[pyfunction]
fn puzzle(py: Python<'_>, resolver: &Resolver, position: UrPosition, roll: i32, job: Job) -> PyResult<Forms> {
    // SAFETY: both handles are live, and the call makes a new puzzle.
    puzzle_forms(&job.run(py, |job| unsafe {
        Owned::new(ur_puzzle_free, |made| ur_puzzle_new(resolver.0.as_ptr(), position, roll, job, made))
    })?)
}

#[pyclass(module = "game_royalur._native")]
struct Puzzles(Owned<UrPuzzles>);

#[pymethods]
impl Puzzles {
    #[new]
    fn new(
        resolver: &Bound<'_, Resolver>,
        rules: UrRules,
        seed: &[u8],
        theme: &str,
        difficulty: &str,
    ) -> PyResult<Self> {
        let (py, resolver, theme, difficulty) = (resolver.py(), resolver.get(), c_text(theme), c_text(difficulty));
        // SAFETY: both handles are live, the seed goes with its length, the names end in a NUL, and the call makes a new
        // sequence.
        let made = Job::default().run(py, |job| unsafe {
            let (resolver, theme, difficulty) = (resolver.0.as_ptr(), theme.as_ptr(), difficulty.as_ptr());
            Owned::new(ur_puzzles_free, |made| {
                ur_puzzles_new(resolver, rules, seed.as_ptr(), seed.len(), theme, difficulty, job, made)
            })
        });
        made.map(Self)
    }

    fn find(&mut self, py: Python<'_>) -> PyResult<Forms> {
        // SAFETY: both handles are live, the sequence is borrowed to change, and the call makes a new puzzle.
        puzzle_forms(&Job::default().run(py, |job| unsafe {
            Owned::new(ur_puzzle_free, |made| ur_puzzles_next(self.0.as_mut_ptr(), job, made))
        })?)
    }
}

#[pyfunction]
fn stats(reviews: Vec<Bound<'_, Review>>, sides: Vec<u8>) -> PyResult<Forms> {
    require_length(&sides, reviews.len())?;
    let handles: Vec<_> = reviews.iter().map(|review| review.get().0.as_ptr()).collect();
    // SAFETY: the reviews are live, both lists have the same length, and the buffer has `size` bytes.
    forms(|form, text, size, length| unsafe {
        ur_stats_format(handles.as_ptr(), sides.as_ptr(), sides.len(), form, text, size, length)
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: explain, puzzle, stats);
    module.add_class::<Puzzles>()
}
