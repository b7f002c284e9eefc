//! Matches between two players.

use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use royalur::{matches::*, rules::UrRules, table::ur_match_adjust};

use crate::{
    boundary::{Job, Owned, check, fetch, unless_nan},
    player::Player,
    table::Table,
};

/// The exact totals from which a score follows.
type Sums = [u64; UR_SCORE_SUMS];

/// A match that is set up but not yet played.
#[pyclass(module = "game_royalur._native")]
struct Match(Owned<UrMatch>);

#[pymethods]
impl Match {
    #[new]
    fn new(rules: UrRules, games: u64, seed: &[u8], first_pair: u64) -> PyResult<Self> {
        // SAFETY: the seed goes with its length, and the call makes a new match.
        let mut made =
            unsafe { Owned::new(ur_match_free, |made| ur_match_new(rules, games, seed.as_ptr(), seed.len(), made)) }?;
        // SAFETY: the match is live, and nothing else has it yet.
        check(unsafe { ur_match_set_first_pair(made.as_mut_ptr(), first_pair) })?;
        Ok(Self(made))
    }

    fn adjust(&mut self, table: &Table) -> PyResult<()> {
        // SAFETY: both handles are live, and the match is borrowed to change.
        check(unsafe { ur_match_adjust(self.0.as_mut_ptr(), table.0.as_ptr()) })
    }

    fn play(&self, py: Python<'_>, a: &Player, b: &Player, job: Job) -> PyResult<Sums> {
        // SAFETY: all four handles are live, and there is room for the score.
        job.run(py, |job| fetch(|score| unsafe { ur_match_play(self.0.as_ptr(), a.as_ptr(), b.as_ptr(), job, score) }))
            .map(|score| score.sums)
    }
}

/// The score of all the parts together.
#[pyfunction]
fn score(py: Python<'_>, parts: Vec<Sums>) -> PyResult<Bound<'_, PyDict>> {
    let mut total = UrScore::default();
    for sums in parts {
        let part = UrScore { sums, ..UrScore::default() };
        // SAFETY: two scores are borrowed, and there is room for a third.
        total = fetch(|merged| unsafe { ur_score_merge(&total, &part, merged) })?;
    }
    let [regret_a, regret_b] = total.mean_regret.map(unless_nan);
    dict!(
        py,
        total { games, wins, losses, draws, win_rate, ci95 },
        adjusted_win_rate: unless_nan(total.adjusted_win_rate),
        adjusted_ci95: unless_nan(total.adjusted_ci95),
        mean_regret: regret_a.zip(regret_b),
        sums: PyTuple::new(py, total.sums)?,
    )
}

/// The ends of a score's two intervals.
#[pyfunction]
fn intervals(py: Python<'_>, sums: Sums) -> PyResult<Bound<'_, PyDict>> {
    let score = UrScore { sums, ..UrScore::default() };
    let [mut low, mut high, mut adjusted_low, mut adjusted_high] = [0.0; 4];
    // SAFETY: the score is borrowed, and there is room for both ends.
    check(unsafe { ur_score_ci95(&score, &mut low, &mut high) })?;
    // SAFETY: the score is borrowed, and there is room for both ends.
    check(unsafe { ur_score_adjusted_ci95(&score, &mut adjusted_low, &mut adjusted_high) })?;
    dict!(
        py,
        ci95_low: low,
        ci95_high: high,
        adjusted_ci95_low: unless_nan(adjusted_low),
        adjusted_ci95_high: unless_nan(adjusted_high),
    )
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: score, intervals);
    module.add_class::<Match>()
}
