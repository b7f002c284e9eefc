//! The games behind the environments of `game_royalur.rl`.

use std::ptr;

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::{
    prelude::*,
    types::{PyBytes, PyDict},
};
use royalur::{
    batch::{UR_ACTIONS, UR_OBSERVATION, environment::*},
    rules::UrRules,
};

use crate::{
    boundary::{Array, Job, Owned, Shaped, check, collect, require_length, rows},
    player::Player,
};

#[pyclass(module = "game_royalur._native")]
struct Environment {
    handle: Owned<UrEnvironment>,
    count: usize,
}

#[pymethods]
impl Environment {
    #[new]
    fn new(rules: UrRules, seat: i32, seeds: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = seeds.py();
        let seeds = collect(py, seeds.try_iter()?.map(|seed| Ok(seed?.cast_into::<PyBytes>()?)))?;
        let count = seeds.len();
        let starts = collect(py, seeds.iter().map(|seed| Ok(seed.as_bytes().as_ptr())))?;
        let lengths = collect(py, seeds.iter().map(|seed| Ok(seed.as_bytes().len())))?;
        // SAFETY: each of the `count` seeds has its start and its length, and the call makes a new environment.
        let handle = unsafe {
            Owned::new(ur_environment_free, |made| {
                ur_environment_new(rules, seat, starts.as_ptr(), lengths.as_ptr(), count, made)
            })
        }?;
        Ok(Self { handle, count })
    }

    fn reset(&mut self, py: Python<'_>, opponent: Option<&Player>, job: Job) -> PyResult<()> {
        job.run(py, |job| {
            let opponent = opponent.map_or(ptr::null(), Player::as_ptr);
            // SAFETY: the handles are live, and the environment is borrowed to change.
            check(unsafe { ur_environment_reset(self.handle.as_mut_ptr(), opponent, job) })
        })
    }

    fn reset_at(&mut self, positions: Vec<u64>) -> PyResult<()> {
        // SAFETY: the environment is live and borrowed to change, and the positions go with their number.
        check(unsafe { ur_environment_reset_at(self.handle.as_mut_ptr(), positions.as_ptr(), positions.len()) })
    }

    fn step(&mut self, actions: PyReadonlyArray1<'_, i64>, opponent: Option<&Player>, job: Job) -> PyResult<()> {
        // A copy, so that no other thread can change an action between its check and its use.
        let copy = collect(actions.py(), actions.as_slice()?.iter().copied().map(Ok))?;
        job.run(actions.py(), |job| {
            let opponent = opponent.map_or(ptr::null(), Player::as_ptr);
            // SAFETY: the handles are live, the environment is borrowed to change, and the actions go with their number.
            check(unsafe { ur_environment_step(self.handle.as_mut_ptr(), copy.as_ptr(), copy.len(), opponent, job) })
        })
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (mut positions, mut rolls) = (rows(self.count, 1)?, rows(self.count, 1)?);
        let (mut rewards, mut stages) = (rows(self.count, 1)?, rows(self.count, 1)?);
        // SAFETY: the environment is live, and each array has an item for each game.
        check(unsafe {
            ur_environment_observe(
                self.handle.as_ptr(),
                self.count,
                positions.as_mut_ptr(),
                rolls.as_mut_ptr(),
                rewards.as_mut_ptr(),
                stages.as_mut_ptr(),
            )
        })?;
        dict!(
            py,
            positions: positions.into_pyarray(py),
            rolls: rolls.into_pyarray(py),
            rewards: rewards.into_pyarray(py),
            stages: stages.into_pyarray(py),
        )
    }

    /// The observations, action masks and sides.
    fn encode<'py>(&self, py: Python<'py>) -> PyResult<(Shaped<'py, u8>, Shaped<'py, u8>, Array<'py, i8>)> {
        let count = self.count;
        let (mut observations, mut masks) = (rows(count, UR_OBSERVATION)?, rows(count, UR_ACTIONS)?);
        let mut sides = rows(count, 1)?;
        // SAFETY: the environment is live, and each array has a row for each game.
        check(unsafe {
            ur_environment_encode(
                self.handle.as_ptr(),
                count,
                observations.as_mut_ptr(),
                masks.as_mut_ptr(),
                sides.as_mut_ptr(),
            )
        })?;
        let shaped = |items: Vec<u8>, width| items.into_pyarray(py).reshape(&[count, width][..]);
        Ok((shaped(observations, UR_OBSERVATION)?, shaped(masks, UR_ACTIONS)?, sides.into_pyarray(py)))
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut words: Vec<u64> = rows(self.count, UR_ENVIRONMENT_STATE_WORDS)?;
        // SAFETY: the environment is live, and there is room for the words of each game.
        check(unsafe { ur_environment_state(self.handle.as_ptr(), self.count, words.as_mut_ptr()) })?;
        // NumPy's list ends in `MemoryError` where PyO3's would panic.
        words.into_pyarray(py).call_method0("tolist")
    }

    fn restore(&mut self, words: &Bound<'_, PyAny>) -> PyResult<()> {
        let words: Vec<u64> = collect(words.py(), words.try_iter()?.map(|word| word?.extract()))?;
        require_length(&words, self.count * UR_ENVIRONMENT_STATE_WORDS)?;
        // SAFETY: the environment is live and borrowed to change, and each game has its words.
        check(unsafe { ur_environment_restore(self.handle.as_mut_ptr(), self.count, words.as_ptr()) })
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_constants!(module: UR_ENVIRONMENT_GAMES_MAX);
    add_constants!(module: UR_STAGE_PLAYING, UR_STAGE_WON, UR_STAGE_CAPPED, UR_STAGE_FORFEITED);
    module.add_class::<Environment>()
}
