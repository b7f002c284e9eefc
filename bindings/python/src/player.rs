//! Players.

use std::ptr;

use pyo3::{PyTraverseError, PyVisit, prelude::*, types::PyDict};
use royalur::{
    board::UR_DEPTH_MAX, evaluator::*, player::*, player_info::*, policy::*, position::UrPosition, rules::UrRules,
    table::ur_player_needs_table,
};

use crate::{
    boundary::{Job, Owned, c_text, check, fetch, fetch_sized, fetch_text, unless_none},
    callbacks::{answer, evaluate},
    game::Game,
    moves::Move,
};

/// The engine's side of a `game_royalur.Bot`. The C API lets threads share a player.
#[pyclass(frozen, module = "game_royalur._native")]
pub struct Player {
    handle: Owned<UrPlayer>,
    /// The function that the handle calls, kept alive for it.
    model: Option<Py<PyAny>>,
}

impl Player {
    pub fn as_ptr(&self) -> *const UrPlayer {
        self.handle.as_ptr()
    }
}

#[pymethods]
impl Player {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        // SAFETY: the name ends in a NUL, and the call makes a new player.
        let handle = unsafe { Owned::new(ur_player_free, |player| ur_player_new(c_text(name).as_ptr(), player)) }?;
        Ok(Self { handle, model: None })
    }

    #[staticmethod]
    fn with_model(
        model: Py<PyAny>,
        depth: i32,
        scale: i32,
        win: f32,
        random_ties: bool,
        name: Option<&str>,
    ) -> PyResult<Self> {
        // SAFETY: the call makes a new player. Its context is the model, which outlives it and suits any thread.
        let mut handle = unsafe {
            Owned::new(ur_player_free, |player| {
                ur_player_new_with_evaluator(Some(evaluate), model.as_ptr().cast(), depth, scale, win, player)
            })
        }?;
        if random_ties {
            // SAFETY: the player is live, and the call makes a new one with the same context.
            handle = unsafe { Owned::new(ur_player_free, |copy| ur_player_with_random_ties(handle.as_ptr(), copy)) }?;
        }
        if let Some(name) = name.map(c_text) {
            // SAFETY: the player is live, the name ends in a NUL, and the call makes a new one with the same context.
            handle = unsafe {
                Owned::new(ur_player_free, |copy| ur_player_with_name(handle.as_ptr(), name.as_ptr(), copy))
            }?;
        }
        Ok(Self { handle, model: Some(model) })
    }

    #[staticmethod]
    fn with_policy(
        policy: Py<PyAny>,
        name: &str,
        scale: i32,
        depth: i32,
        batch_size: usize,
        seed: Option<&[u8]>,
    ) -> PyResult<Self> {
        let (name, context) = (c_text(name), policy.as_ptr().cast());
        let (seed, length) = seed.map_or((ptr::null(), 0), |seed| (seed.as_ptr(), seed.len()));
        // SAFETY: the name ends in a NUL, any seed goes with its length, and the call makes a new player. Its context is
        // the policy, which outlives it and suits any thread.
        let handle = unsafe {
            Owned::new(ur_player_free, |player| {
                let name = name.as_ptr();
                ur_player_new_with_policy(name, Some(answer), context, scale, depth, batch_size, seed, length, player)
            })
        }?;
        Ok(Self { handle, model: Some(policy) })
    }

    fn name(&self) -> PyResult<String> {
        // SAFETY: the player is live, and the buffer has `size` bytes.
        fetch_text(|text, size, length| unsafe { ur_player_name(self.as_ptr(), text, size, length) })
    }

    fn random_state(&self) -> PyResult<u64> {
        // SAFETY: the player is live, and there is room for the state.
        fetch(|state| unsafe { ur_player_random_state(self.as_ptr(), state) })
    }

    fn set_random_state(&self, state: u64) -> PyResult<()> {
        // SAFETY: the player is live.
        check(unsafe { ur_player_set_random_state(self.as_ptr(), state) })
    }

    fn needs_table(&self, rules: UrRules) -> PyResult<bool> {
        // SAFETY: the player is live, and there is room for the flag.
        Ok(fetch(|needs| unsafe { ur_player_needs_table(self.as_ptr(), rules, needs) })? != 0)
    }

    fn choose(&self, py: Python<'_>, game: &Game) -> PyResult<Move> {
        Job::default().run(py, |job| {
            // SAFETY: all three handles are live, the borrow keeps the game unchanged, and there is room for the move.
            fetch(|chosen| unsafe { ur_player_choose(self.as_ptr(), game.0.as_ptr(), job, chosen) }).map(Move)
        })
    }

    fn analyse<'py>(
        &self,
        py: Python<'py>,
        position: UrPosition,
        roll: i32,
        ply: u64,
        job: Job,
    ) -> PyResult<Bound<'py, PyDict>> {
        let found = job.run(py, |job| {
            // SAFETY: both handles are live, and there is room for the analysis.
            fetch(|found| unsafe { ur_player_analyse(self.as_ptr(), position, roll, ply, job, found) })
        })?;
        fields_of(py, &found)
    }

    fn analyse_game<'py>(&self, py: Python<'py>, game: &Game, job: Job) -> PyResult<Bound<'py, PyDict>> {
        let found = job.run(py, |job| {
            // SAFETY: all three handles are live, the borrow keeps the game unchanged, and there is room for the analysis.
            fetch(|found| unsafe { ur_player_analyse_game(self.as_ptr(), game.0.as_ptr(), job, found) })
        })?;
        fields_of(py, &found)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.model)
    }
}

fn fields_of<'py>(py: Python<'py>, found: &UrAnalysis) -> PyResult<Bound<'py, PyDict>> {
    let count = found.count as usize;
    let effort = unless_none(found.effort.depth).and(Some(found.effort));
    dict!(
        py,
        found { scale },
        moves: Move::tuple(py, &found.moves[..count])?,
        values: &found.values[..count],
        depth: effort.map(|effort| effort.depth),
        nodes: effort.map(|effort| effort.nodes),
        stopped: effort.map(|effort| effort.stopped != 0),
    )
}

/// What a player's name says.
#[pyfunction]
fn player_describe<'py>(py: Python<'py>, name: &str, rules: UrRules) -> PyResult<Bound<'py, PyDict>> {
    let name = c_text(name);
    // SAFETY: the name ends in a NUL, and the info begins with its size.
    let info = unsafe { fetch_sized(|info| ur_player_describe(name.as_ptr(), rules, info)) }?;
    // SAFETY: the name ends in a NUL, and the buffer has `size` bytes.
    let file = fetch_text(|text, size, length| unsafe { ur_player_file(name.as_ptr(), text, size, length) })?;
    dict!(
        py,
        info { kind },
        level: unless_none(info.level),
        depth: unless_none(info.depth),
        budget: (info.budget != 0).then_some(info.budget),
        file: (!file.is_empty()).then_some(file),
        scale: unless_none(info.scale).unwrap_or(UR_SCALE_NONE),
        needs_table: info.needs_table != 0,
    )
}

#[pyfunction]
fn player_check_for_visitor(name: &str, rules: UrRules) -> PyResult<()> {
    // SAFETY: the name ends in a NUL.
    check(unsafe { ur_player_check_for_visitor(c_text(name).as_ptr(), rules) })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_constants!(module: UR_DEPTH_MAX, UR_SCALE_NONE, UR_SCALE_SCORE, UR_SCALE_UTILITY, UR_SCALE_WIN_CHANCE);
    add_constants!(module: UR_PLAYER_RANDOM, UR_PLAYER_BEGINNER, UR_PLAYER_LEVEL, UR_PLAYER_EXPECTIMAX);
    add_constants!(module: UR_PLAYER_NETWORK, UR_PLAYER_PERFECT, UR_PLAYER_DEFAULT, UR_PLAYER_CUSTOM, UR_PLAYER_SKILL);
    add_functions!(module: player_describe, player_check_for_visitor);
    module.add_class::<Player>()
}
