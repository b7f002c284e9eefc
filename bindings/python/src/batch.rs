//! Batches: `game_royalur._native.batch`. Each call takes a flat array, and gives a row for each item.

use std::{collections::HashSet, mem::offset_of};

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use royalur::{
    batch::{search::*, *},
    board::UrBoard,
    position::{UrPosition, ur_position_format},
    rules::UrRules,
    sizes::UR_POSITION_TEXT_SIZE,
    squares::{UR_FILES, UR_ROWS, UR_SQUARES},
};

use crate::{
    board::position_parse,
    boundary::{Array, Job, Positions, Shaped, check, collect, fetch_array, interruptible, require_length, rows},
    player::Player,
};

type Rolls<'py> = PyReadonlyArray1<'py, u8>;

// These two structs cross as words of their alignment, which NumPy views by their layouts.
const BOARD_WORDS: usize = size_of::<UrBoard>() / size_of::<u64>();
const VALUES_WORDS: usize = size_of::<UrActionValues>() / size_of::<u32>();
const _: () = assert!(align_of::<UrBoard>() <= align_of::<u64>() && align_of::<UrActionValues>() <= align_of::<u32>());

/// A struct's layout, as `numpy.dtype` takes it.
#[derive(IntoPyObject)]
struct Layout {
    names: Vec<&'static str>,
    formats: Vec<String>,
    offsets: Vec<usize>,
    itemsize: usize,
}

macro_rules! layout {
    ($name:ty { $($field:ident: $format:literal),+ }) => {
        Layout {
            names: vec![$(stringify!($field)),+],
            formats: vec![$(format!($format)),+],
            offsets: vec![$(offset_of!($name, $field)),+],
            itemsize: size_of::<$name>(),
        }
    };
}

/// The positions and their rolls, which are equally many.
fn decisions<'a>(positions: &'a Positions<'_>, rolls: &'a Rolls<'_>) -> PyResult<(&'a [UrPosition], &'a [u8])> {
    let (codes, rolls) = (positions.as_slice()?, rolls.as_slice()?);
    require_length(rolls, codes.len())?;
    Ok((codes, rolls))
}

/// The codes of positions given as text, or as objects that have a `code`.
#[pyfunction]
fn pack<'py>(py: Python<'py>, positions: &Bound<'py, PyAny>, rules: UrRules) -> PyResult<Array<'py, UrPosition>> {
    let codes = positions.try_iter()?.map(|item| {
        let item = item?;
        match item.extract::<&str>() {
            Ok(text) => position_parse(rules, text),
            Err(_) => item.getattr_opt(pyo3::intern!(py, "code"))?.unwrap_or(item).extract(),
        }
    });
    Ok(collect(py, codes)?.into_pyarray(py))
}

/// Rows of characters, as wide as the longest text and padded with zeros, which NumPy views as strings.
#[pyfunction]
fn texts<'py>(py: Python<'py>, positions: Positions<'py>) -> PyResult<Shaped<'py, u32>> {
    let text_of = |code: &UrPosition| {
        let (mut text, mut length) = ([0u8; UR_POSITION_TEXT_SIZE], 0);
        // SAFETY: the buffer goes with its size, and there is room for the length.
        check(unsafe { ur_position_format(*code, text.as_mut_ptr().cast(), text.len(), &mut length) })?;
        Ok((text, length as u8))
    };
    let texts = collect(py, positions.as_slice()?.iter().map(text_of))?;
    let width = texts.iter().map(|(_, length)| usize::from(*length)).max().unwrap_or(1);
    let mut characters = rows(texts.len(), width)?;
    for (row, (text, _)) in characters.chunks_mut(width).zip(&texts) {
        py.check_signals()?;
        row.iter_mut().zip(text).for_each(|(character, byte)| *character = u32::from(*byte));
    }
    characters.into_pyarray(py).reshape(&[texts.len(), width][..])
}

#[pyfunction]
fn rules_among(positions: Positions<'_>) -> PyResult<HashSet<UrRules>> {
    let codes = positions.as_slice()?;
    let mut rules = rows(codes.len(), 1)?;
    interruptible(positions.py(), || {
        // SAFETY: there is room for the rules of each position.
        check(unsafe { ur_batch_rules(codes.as_ptr(), codes.len(), rules.as_mut_ptr()) })
    })?;
    rules.dedup();
    // Collecting would make room in the set for every item.
    let mut distinct = HashSet::new();
    for code in rules {
        distinct.insert(code);
    }
    Ok(distinct)
}

#[pyfunction]
fn sides<'py>(py: Python<'py>, positions: Positions<'py>) -> PyResult<Shaped<'py, i8>> {
    let codes = positions.as_slice()?;
    // SAFETY: there is room for a side for each position.
    fetch_array(py, &[codes.len()], |sides| unsafe { ur_batch_sides(codes.as_ptr(), codes.len(), sides) })
}

#[pyfunction]
fn winners<'py>(py: Python<'py>, positions: Positions<'py>) -> PyResult<Shaped<'py, i8>> {
    let codes = positions.as_slice()?;
    // SAFETY: there is room for a side for each position.
    fetch_array(py, &[codes.len()], |sides| unsafe { ur_batch_winners(codes.as_ptr(), codes.len(), sides) })
}

#[pyfunction]
fn steps<'py>(py: Python<'py>, positions: Positions<'py>) -> PyResult<Shaped<'py, u8>> {
    let codes = positions.as_slice()?;
    // SAFETY: there is room for both sides' steps for each position.
    fetch_array(py, &[codes.len(), 2, UR_STEPS], |steps| unsafe { ur_batch_steps(codes.as_ptr(), codes.len(), steps) })
}

#[pyfunction]
fn planes<'py>(py: Python<'py>, positions: Positions<'py>) -> PyResult<Shaped<'py, f32>> {
    let codes = positions.as_slice()?;
    let shape = [codes.len(), UR_PLANES, UR_ROWS, UR_FILES];
    // SAFETY: there is room for every plane of each position.
    fetch_array(py, &shape, |planes| unsafe { ur_batch_planes(codes.as_ptr(), codes.len(), planes) })
}

#[pyfunction]
fn to_boards<'py>(py: Python<'py>, positions: Positions<'py>) -> PyResult<Shaped<'py, u64>> {
    let codes = positions.as_slice()?;
    // SAFETY: the words are aligned room for a board for each position.
    fetch_array(py, &[codes.len(), BOARD_WORDS], |words: *mut u64| unsafe {
        ur_batch_to_boards(codes.as_ptr(), codes.len(), words.cast())
    })
}

#[pyfunction]
fn from_boards<'py>(py: Python<'py>, rules: UrRules, words: PyReadonlyArray1<'py, u64>) -> PyResult<Shaped<'py, u64>> {
    let words = words.as_slice()?;
    let count = words.len() / BOARD_WORDS;
    // SAFETY: the words make `count` aligned boards, whatever their values, and there is room for as many positions.
    fetch_array(py, &[count], |codes| unsafe { ur_batch_from_boards(rules, words.as_ptr().cast(), count, codes) })
}

#[pyfunction]
fn action_masks<'py>(py: Python<'py>, positions: Positions<'py>, rolls: Rolls<'py>) -> PyResult<Shaped<'py, u8>> {
    let (codes, rolls) = decisions(&positions, &rolls)?;
    // SAFETY: each position has a roll, and room for a flag for each action.
    fetch_array(py, &[codes.len(), UR_ACTIONS], |masks| unsafe {
        ur_batch_action_masks(codes.as_ptr(), rolls.as_ptr(), codes.len(), masks)
    })
}

#[pyfunction]
fn successors<'py>(py: Python<'py>, positions: Positions<'py>, rolls: Rolls<'py>) -> PyResult<Shaped<'py, u64>> {
    let (codes, rolls) = decisions(&positions, &rolls)?;
    // SAFETY: each position has a roll, and room for a position for each action.
    fetch_array(py, &[codes.len(), UR_ACTIONS], |after| unsafe {
        ur_batch_successors(codes.as_ptr(), rolls.as_ptr(), codes.len(), after)
    })
}

#[pyfunction]
fn observations<'py>(py: Python<'py>, positions: Positions<'py>, rolls: Rolls<'py>) -> PyResult<Shaped<'py, u8>> {
    let (codes, rolls) = decisions(&positions, &rolls)?;
    // SAFETY: each position has a roll, and room for an observation.
    fetch_array(py, &[codes.len(), UR_OBSERVATION], |observations| unsafe {
        ur_batch_observations(codes.as_ptr(), rolls.as_ptr(), codes.len(), observations)
    })
}

#[pyfunction]
fn sample<'py>(
    py: Python<'py>,
    rules: UrRules,
    seed: &[u8],
    count: usize,
) -> PyResult<(Array<'py, UrPosition>, Array<'py, u8>)> {
    let (mut codes, mut rolls) = (rows(count, 1)?, rows(count, 1)?);
    interruptible(py, || {
        // SAFETY: the seed goes with its length, and there is room for `count` positions and rolls.
        check(unsafe {
            ur_batch_sample(rules, seed.as_ptr(), seed.len(), count, codes.as_mut_ptr(), rolls.as_mut_ptr())
        })
    })?;
    Ok((codes.into_pyarray(py), rolls.into_pyarray(py)))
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
    let (codes, rolls) = decisions(&positions, &rolls)?;
    let words = words.as_slice_mut()?;
    require_length(words, codes.len() * VALUES_WORDS)?;
    job.run(positions.py(), |job| {
        let values = words.as_mut_ptr().cast();
        // SAFETY: both handles are live, and each position has a roll and aligned room for its values.
        check(unsafe {
            ur_batch_action_values(player.as_ptr(), codes.as_ptr(), rolls.as_ptr(), codes.len(), job, values)
        })
    })
}

#[pyfunction]
fn stages<'py>(py: Python<'py>, positions: Positions<'py>) -> PyResult<Shaped<'py, u8>> {
    let codes = positions.as_slice()?;
    // SAFETY: there is room for a stage for each position.
    fetch_array(py, &[codes.len()], |stages| unsafe { ur_batch_stages(codes.as_ptr(), codes.len(), stages) })
}

#[pyfunction]
fn passed<'py>(py: Python<'py>, positions: Positions<'py>) -> PyResult<Shaped<'py, u64>> {
    let codes = positions.as_slice()?;
    // SAFETY: there is room for as many positions.
    fetch_array(py, &[codes.len()], |after| unsafe { ur_batch_passed(codes.as_ptr(), codes.len(), after) })
}

#[pyfunction]
fn play<'py>(
    rules: UrRules,
    positions: Positions<'py>,
    rolls: Rolls<'py>,
    actions: PyReadonlyArray1<'py, i32>,
) -> PyResult<Shaped<'py, u64>> {
    let ((codes, rolls), actions) = (decisions(&positions, &rolls)?, actions.as_slice()?);
    require_length(actions, codes.len())?;
    // SAFETY: each position has a roll, an action, and room for the position after it.
    fetch_array(positions.py(), &[codes.len()], |after| unsafe {
        ur_batch_play(rules, codes.as_ptr(), rolls.as_ptr(), actions.as_ptr(), codes.len(), after)
    })
}

#[pyfunction]
fn values<'py>(player: &Player, positions: Positions<'py>, job: Job) -> PyResult<Array<'py, f32>> {
    let (py, codes) = (positions.py(), positions.as_slice()?);
    let mut values = rows(codes.len(), 1)?;
    job.run(py, |job| {
        // SAFETY: both handles are live, and there is room for a value for each position.
        check(unsafe { ur_batch_values(player.as_ptr(), codes.as_ptr(), codes.len(), job, values.as_mut_ptr()) })
    })?;
    Ok(values.into_pyarray(py))
}

#[pyfunction]
fn roll_out<'py>(
    player: &Player,
    opponent: &Player,
    positions: Positions<'py>,
    games: u64,
    seed: &[u8],
    job: Job,
) -> PyResult<Array<'py, f32>> {
    let (py, codes) = (positions.py(), positions.as_slice()?);
    let mut shares = rows(codes.len(), 1)?;
    job.run(py, |job| {
        let (player, opponent, room) = (player.as_ptr(), opponent.as_ptr(), shares.as_mut_ptr());
        // SAFETY: the handles are live, the seed goes with its length, and there is room for a share for each position.
        check(unsafe {
            ur_batch_roll_out(
                player,
                opponent,
                codes.as_ptr(),
                codes.len(),
                games,
                seed.as_ptr(),
                seed.len(),
                job,
                room,
            )
        })
    })?;
    Ok(shares.into_pyarray(py))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("BOARD_LAYOUT", layout!(UrBoard { squares: "{UR_SQUARES}u1", hand: "2u1", home: "2u1", side: "u1" }))?;
    module.add("ACTION_VALUES_LAYOUT", layout!(UrActionValues { values: "{UR_ACTIONS}f4", best: "i4" }))?;
    add_constants!(module: UR_ACTIONS, UR_OBSERVATION);
    add_functions!(module: pack, texts, rules_among, sides, winners, steps, planes, to_boards, from_boards);
    add_functions!(module: action_masks, successors, observations, sample, action_values);
    add_functions!(module: stages, passed, play, values, roll_out);
    Ok(())
}
