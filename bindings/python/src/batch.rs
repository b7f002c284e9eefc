//! Batches and environments: `game_royalur._native.batch`. The arrays are flat, and Python gives them their shapes.

use std::collections::HashSet;

use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::{prelude::*, types::PyBytes};
use royalur::{position::UrPosition, rules::UrRules};

use crate::{
    handles::{Job, batch, board},
    player::Player,
};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;
pub type Positions<'py> = PyReadonlyArray1<'py, UrPosition>;
type Rolls<'py> = PyReadonlyArray1<'py, u8>;
type Sights<'py> = (Array<'py, UrPosition>, Array<'py, u8>, Array<'py, f32>, Array<'py, u8>);

/// Makes an array from one of numbers, without the GIL.
pub fn map<'py, T: Element>(
    input: &PyReadonlyArray1<'py, u64>,
    call: impl FnOnce(&[u64]) -> PyResult<Vec<T>> + Send,
) -> PyResult<Array<'py, T>> {
    let (py, items) = (input.py(), input.as_slice()?);
    Ok(py.detach(|| call(items))?.into_pyarray(py))
}

/// The codes of positions given as text, or as objects that have a `code`.
#[pyfunction]
fn pack<'py>(positions: &Bound<'py, PyAny>, rules: UrRules) -> PyResult<Array<'py, UrPosition>> {
    let py = positions.py();
    let codes = positions.try_iter()?.map(|item| {
        let item = item?;
        py.check_signals()?;
        match item.extract::<&str>() {
            Ok(text) => board::position_parse(rules, text),
            Err(_) => item.getattr_opt(pyo3::intern!(py, "code"))?.unwrap_or(item).extract(),
        }
    });
    Ok(codes.collect::<PyResult<Vec<_>>>()?.into_pyarray(py))
}

#[pyfunction]
fn texts(positions: Positions<'_>) -> PyResult<Vec<String>> {
    let text_of = |position: &UrPosition| positions.py().check_signals().and_then(|()| board::position_text(*position));
    positions.as_slice()?.iter().map(text_of).collect()
}

#[pyfunction]
fn rules_among(positions: Positions<'_>) -> PyResult<HashSet<UrRules>> {
    let mut rules = batch::rules(positions.as_slice()?)?;
    rules.dedup();
    Ok(rules.into_iter().collect())
}

#[pyfunction]
fn sides(positions: Positions<'_>) -> PyResult<Array<'_, i8>> {
    map(&positions, batch::sides)
}

#[pyfunction]
fn winners(positions: Positions<'_>) -> PyResult<Array<'_, i8>> {
    map(&positions, batch::winners)
}

#[pyfunction]
fn steps(positions: Positions<'_>) -> PyResult<Array<'_, u8>> {
    map(&positions, batch::steps)
}

#[pyfunction]
fn planes(positions: Positions<'_>) -> PyResult<Array<'_, f32>> {
    map(&positions, batch::planes)
}

#[pyfunction]
fn to_boards(positions: Positions<'_>) -> PyResult<Array<'_, u64>> {
    map(&positions, batch::to_boards)
}

#[pyfunction]
fn from_boards(rules: UrRules, words: PyReadonlyArray1<'_, u64>) -> PyResult<Array<'_, UrPosition>> {
    map(&words, |words| batch::from_boards(rules, words))
}

#[pyfunction]
fn action_masks<'py>(positions: Positions<'py>, rolls: Rolls<'py>) -> PyResult<Array<'py, u8>> {
    let rolls = rolls.as_slice()?;
    map(&positions, |positions| batch::action_masks(positions, rolls))
}

#[pyfunction]
fn successors<'py>(positions: Positions<'py>, rolls: Rolls<'py>) -> PyResult<Array<'py, UrPosition>> {
    let rolls = rolls.as_slice()?;
    map(&positions, |positions| batch::successors(positions, rolls))
}

#[pyfunction]
fn observations<'py>(positions: Positions<'py>, rolls: Rolls<'py>) -> PyResult<Array<'py, u8>> {
    let rolls = rolls.as_slice()?;
    map(&positions, |positions| batch::observations(positions, rolls))
}

#[pyfunction]
fn sample<'py>(
    py: Python<'py>,
    rules: UrRules,
    seed: &[u8],
    count: usize,
) -> PyResult<(Array<'py, UrPosition>, Array<'py, u8>)> {
    let (positions, rolls) = py.detach(|| batch::sample(rules, seed, count))?;
    Ok((positions.into_pyarray(py), rolls.into_pyarray(py)))
}

/// Fills the caller's array, since NumPy gets large ones from the system faster than a `Vec` does.
#[pyfunction]
fn action_values<'py>(
    player: &Player,
    positions: Positions<'py>,
    rolls: Rolls<'py>,
    mut words: PyReadwriteArray1<'py, u32>,
    job: Job,
) -> PyResult<()> {
    let decisions = (positions.as_slice()?, rolls.as_slice()?);
    batch::action_values(positions.py(), &player.0, decisions, words.as_slice_mut()?, &job)
}

/// The games behind the environments of `game_royalur.rl`.
#[pyclass(module = "game_royalur._native.batch")]
struct Environment(batch::Environment);

#[pymethods]
impl Environment {
    #[new]
    fn new(rules: UrRules, seat: i32, seeds: Vec<Bound<'_, PyBytes>>) -> PyResult<Self> {
        batch::Environment::new(rules, seat, &seeds.iter().map(|seed| seed.as_bytes()).collect::<Vec<_>>()).map(Self)
    }

    fn reset(&mut self, py: Python<'_>, opponent: Option<&Player>, job: Job) -> PyResult<()> {
        self.0.reset(py, opponent.map(|player| &player.0), &job)
    }

    fn step(&mut self, actions: PyReadonlyArray1<'_, i64>, opponent: Option<&Player>, job: Job) -> PyResult<()> {
        // A copy, so that no other thread can change an action between its check and its use.
        self.0.step(actions.py(), &Vec::from(actions.as_slice()?), opponent.map(|player| &player.0), &job)
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Sights<'py>> {
        let (positions, rolls, rewards, stages) = self.0.observe()?;
        Ok((positions.into_pyarray(py), rolls.into_pyarray(py), rewards.into_pyarray(py), stages.into_pyarray(py)))
    }

    fn state(&self) -> PyResult<Vec<u64>> {
        self.0.state()
    }

    fn restore(&mut self, words: Vec<u64>) -> PyResult<()> {
        self.0.restore(&words)
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    add_functions!(module: pack, texts, rules_among, sides, winners, steps, planes, to_boards, from_boards);
    add_functions!(module: action_masks, successors, observations, sample, action_values);
    module.add_class::<Environment>()
}
