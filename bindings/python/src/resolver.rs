//! Which table or network serves.

use std::ptr;

use pyo3::prelude::*;
use royalur::{
    resolver::*,
    review::{ur_review_free, ur_review_set_title},
    rules::UrRules,
    table::ur_table_free,
};

use crate::{
    boundary::{Job, Owned, c_text, check, fetch},
    game::Game,
    player::Player,
    review::Review,
    table::Table,
};

#[pyclass(frozen, module = "game_royalur._native")]
pub struct Resolver(pub Owned<UrResolver>);

#[pymethods]
impl Resolver {
    /// Given a table, it uses no other.
    #[new]
    fn new(table: Option<&Table>) -> PyResult<Self> {
        let table = table.map_or(ptr::null(), |table| table.0.as_ptr());
        // SAFETY: the table is NULL or live, and the call makes a new resolver.
        unsafe { Owned::new(ur_resolver_free, |made| ur_resolver_new(table, made)) }.map(Self)
    }

    fn table(&self, py: Python<'_>, rules: UrRules, job: Job) -> PyResult<Table> {
        job.run(py, |job| {
            // SAFETY: both handles are live, and the call makes a new handle of a table.
            unsafe { Owned::new(ur_table_free, |made| ur_resolver_table(self.0.as_ptr(), rules, job, made)) }.map(Table)
        })
    }

    fn prepare(&self, py: Python<'_>, player: &Player, rules: UrRules, job: Job) -> PyResult<()> {
        // SAFETY: all three handles are live.
        job.run(py, |job| check(unsafe { ur_resolver_prepare(self.0.as_ptr(), player.as_ptr(), rules, job) }))
    }

    fn table_needs_a_solve(&self, rules: UrRules) -> PyResult<bool> {
        // SAFETY: the resolver is live, and there is room for the source.
        let source = fetch(|source| unsafe { ur_resolver_table_source(self.0.as_ptr(), rules, source) })?;
        Ok(source == UR_SOURCE_SOLVE)
    }

    fn review_needs_a_solve(&self, rules: UrRules) -> PyResult<bool> {
        // SAFETY: the resolver is live, and there is room for the source.
        let source = fetch(|source| unsafe { ur_resolver_chance_source(self.0.as_ptr(), rules, source) })?;
        Ok(source == UR_SOURCE_SOLVE)
    }

    fn review(&self, py: Python<'_>, game: &Game, title: Option<&str>, job: Job) -> PyResult<Review> {
        let mut review = job.run(py, |job| {
            // SAFETY: the handles are live, the borrow keeps the game unchanged, and the call makes a new review.
            unsafe {
                Owned::new(ur_review_free, |made| ur_resolver_review(self.0.as_ptr(), game.0.as_ptr(), job, made))
            }
        })?;
        if let Some(title) = title {
            // SAFETY: the review is live, nothing else has it yet, and the title ends in a NUL.
            check(unsafe { ur_review_set_title(review.as_mut_ptr(), c_text(title).as_ptr()) })?;
        }
        Ok(Review(review))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Resolver>()
}
