//! Players, and matches between them.

use std::{
    ffi::{c_int, c_void},
    slice,
};

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::{exceptions::PyValueError, prelude::*};
use royalur::{
    evaluator::ur_player_new_with_evaluator, matches::*, moves::UrMove, player::*, position::UrPosition, rules::UrRules,
};

use super::{Job, Owned, c_text, call_back, check, fetch, fetch_text, game::Game};

pub struct Player {
    pub(super) handle: Owned<UrPlayer>,
    /// The function that the handle calls, kept alive for it.
    model: Option<Py<PyAny>>,
}

impl Player {
    pub fn named(name: &str) -> PyResult<Self> {
        // SAFETY: as the module says.
        let handle = unsafe { Owned::new(ur_player_free, |player| ur_player_new(c_text(name).as_ptr(), player)) }?;
        Ok(Self { handle, model: None })
    }

    /// `model` maps an array of position codes to a float32 array of their values.
    pub fn with_model(model: Py<PyAny>, depth: i32, scale: i32, win: f32) -> PyResult<Self> {
        // SAFETY: as the module says; the model lives as long as the handle, and any thread may call it.
        let handle = unsafe {
            Owned::new(ur_player_free, |player| {
                ur_player_new_with_evaluator(Some(evaluate), model.as_ptr().cast(), depth, scale, win, player)
            })
        }?;
        Ok(Self { handle, model: Some(model) })
    }

    pub(super) fn as_ptr(&self) -> *const UrPlayer {
        self.handle.as_ptr()
    }

    pub fn model(&self) -> Option<&Py<PyAny>> {
        self.model.as_ref()
    }

    pub fn name(&self) -> PyResult<String> {
        // SAFETY: as the module says.
        fetch_text(|text, room, length| unsafe { ur_player_name(self.as_ptr(), text, room, length) })
    }

    pub fn random_state(&self) -> PyResult<u64> {
        // SAFETY: as the module says.
        fetch(|state| unsafe { ur_player_random_state(self.as_ptr(), state) })
    }

    pub fn set_random_state(&self, state: u64) -> PyResult<()> {
        // SAFETY: as the module says.
        check(unsafe { ur_player_set_random_state(self.as_ptr(), state) })
    }

    pub fn choose(&self, py: Python<'_>, game: &Game, job: &Job) -> PyResult<UrMove> {
        // SAFETY: as the module says.
        job.run(py, |job| fetch(|chosen| unsafe { ur_player_choose(self.as_ptr(), game.as_ptr(), job, chosen) }))
    }

    pub fn analyse(
        &self,
        py: Python<'_>,
        position: UrPosition,
        roll: i32,
        ply: u64,
        job: &Job,
    ) -> PyResult<UrAnalysis> {
        // SAFETY: as the module says.
        job.run(py, |job| fetch(|found| unsafe { ur_player_analyse(self.as_ptr(), position, roll, ply, job, found) }))
    }
}

unsafe extern "C" fn evaluate(model: *mut c_void, positions: *const UrPosition, count: usize, to: *mut f32) -> c_int {
    // SAFETY: the library passes two arrays of `count` items.
    let (positions, values) =
        unsafe { (slice::from_raw_parts(positions, count), slice::from_raw_parts_mut(to, count)) };
    call_back(|py| {
        // SAFETY: the context is the model that the `Player` keeps alive.
        let model = unsafe { Bound::from_borrowed_ptr(py, model.cast()) };
        let answer = model.call1((PyArray1::from_slice(py, positions),))?;
        let answer = answer.extract::<PyReadonlyArray1<'_, f32>>()?;
        let answer = answer.as_slice()?;
        if answer.len() != count {
            return Err(PyValueError::new_err(format!("the model gave {} values for {count} positions", answer.len())));
        }
        values.copy_from_slice(answer);
        Ok(())
    })
}

pub type Match = Owned<UrMatch>;

impl Match {
    pub fn of(rules: UrRules, games: u64, seed: &[u8], first_pair: u64) -> PyResult<Self> {
        // SAFETY: as the module says.
        unsafe {
            let mut made =
                Self::new(ur_match_free, |made| ur_match_new(rules, games, seed.as_ptr(), seed.len(), made))?;
            check(ur_match_set_first_pair(made.as_mut_ptr(), first_pair))?;
            Ok(made)
        }
    }

    pub fn play(&self, py: Python<'_>, a: &Player, b: &Player, job: &Job) -> PyResult<UrScore> {
        // SAFETY: as the module says.
        job.run(py, |job| fetch(|score| unsafe { ur_match_play(self.as_ptr(), a.as_ptr(), b.as_ptr(), job, score) }))
    }
}

pub fn merge_scores(first: &UrScore, second: &UrScore) -> PyResult<UrScore> {
    // SAFETY: as the module says.
    fetch(|total| unsafe { ur_score_merge(first, second, total) })
}
