//! Players and matches.

use pyo3::{PyTraverseError, PyVisit, prelude::*, types::PyTuple};
use royalur::{
    matches::{UR_SCORE_SUMS, UrScore},
    position::UrPosition,
    rules::UrRules,
};

use crate::{
    game::Game,
    handles::{self, Job, player::Match},
    moves::Move,
    table::Table,
};

/// The moves, their values, their scale, and the depth, nodes and `stopped` of a classic search.
type Analysis<'py> = (Bound<'py, PyTuple>, Vec<f64>, i32, (i32, u64, bool));
type Sums = [u64; UR_SCORE_SUMS];

/// The engine's side of a `game_royalur.Bot`.
#[pyclass(frozen, module = "game_royalur._native")]
pub struct Player(pub handles::player::Player);

#[pymethods]
impl Player {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        handles::player::Player::named(name).map(Self)
    }

    #[staticmethod]
    fn with_model(model: Py<PyAny>, depth: i32, scale: i32, win: f32) -> PyResult<Self> {
        handles::player::Player::with_model(model, depth, scale, win).map(Self)
    }

    fn name(&self) -> PyResult<String> {
        self.0.name()
    }

    fn random_state(&self) -> PyResult<u64> {
        self.0.random_state()
    }

    fn set_random_state(&self, state: u64) -> PyResult<()> {
        self.0.set_random_state(state)
    }

    fn needs_table(&self, rules: UrRules) -> PyResult<bool> {
        self.0.needs_table(rules)
    }

    fn use_table(&self, table: &Table) -> PyResult<()> {
        self.0.use_table(&table.0)
    }

    fn choose<'py>(&self, py: Python<'py>, game: &Game) -> PyResult<Bound<'py, Move>> {
        Move::shared(py, self.0.choose(py, &game.0, &Job::default())?).cloned()
    }

    fn analyse<'py>(
        &self,
        py: Python<'py>,
        position: UrPosition,
        roll: i32,
        ply: u64,
        job: Job,
    ) -> PyResult<Analysis<'py>> {
        let found = self.0.analyse(py, position, roll, ply, &job)?;
        let (count, effort) =
            (found.count as usize, (found.effort.depth, found.effort.nodes, found.effort.stopped != 0));
        Ok((Move::tuple(py, &found.moves[..count])?, found.values[..count].to_vec(), found.scale, effort))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.0.model())
    }
}

/// A match that is set up but not yet played.
#[pyclass(name = "Match", module = "game_royalur._native")]
pub struct MatchSetup(pub Match);

#[pymethods]
impl MatchSetup {
    #[new]
    fn new(rules: UrRules, games: u64, seed: &[u8], first_pair: u64) -> PyResult<Self> {
        Match::of(rules, games, seed, first_pair).map(Self)
    }

    fn adjust(&mut self, table: &Table) -> PyResult<()> {
        self.0.adjust(&table.0)
    }

    fn play(&self, py: Python<'_>, a: &Player, b: &Player, job: Job) -> PyResult<Sums> {
        Ok(self.0.play(py, &a.0, &b.0, &job)?.sums)
    }
}

/// The score of all the parts together: its sums, its four counts and its six figures, in `UrScore`'s order.
#[pyfunction]
fn score(parts: Vec<Sums>) -> PyResult<(Sums, [u64; 4], [f64; 6])> {
    let add = |total, sums| handles::player::merge_scores(&total, &UrScore { sums, ..UrScore::default() });
    let total = parts.into_iter().try_fold(UrScore::default(), add)?;
    let [regret_a, regret_b] = total.mean_regret;
    let figures = [total.win_rate, total.ci95, total.adjusted_win_rate, total.adjusted_ci95, regret_a, regret_b];
    Ok((total.sums, [total.games, total.wins, total.losses, total.draws], figures))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: score);
    module.add_class::<Player>()?;
    module.add_class::<MatchSetup>()
}
