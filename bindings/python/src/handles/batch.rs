//! Batches and environments. The outputs are flat, a row for each position.

use pyo3::prelude::*;
use royalur::{
    batch::{environment::*, *},
    board::UrBoard,
    error::UrStatus,
    position::UrPosition,
    rules::UrRules,
};

use super::{Job, Owned, check, player::Player, require_length, rows};

/// A `UrBoard` as words, the first of which is its ply.
const BOARD_WORDS: usize = size_of::<UrBoard>() / size_of::<u64>();
/// A `UrActionValues` as words.
const VALUES_WORDS: usize = size_of::<UrActionValues>() / size_of::<u32>();

type PerPosition<T> = unsafe extern "C" fn(*const UrPosition, usize, *mut T) -> UrStatus;
type PerDecision<T> = unsafe extern "C" fn(*const UrPosition, *const u8, usize, *mut T) -> UrStatus;

/// `width` must be that of the rows that `call` fills.
fn per_position<T: Default + Clone>(call: PerPosition<T>, width: usize, positions: &[UrPosition]) -> PyResult<Vec<T>> {
    let mut rows = rows(positions.len(), width)?;
    // SAFETY: as the module says, with a row for each position.
    check(unsafe { call(positions.as_ptr(), positions.len(), rows.as_mut_ptr()) }).map(|()| rows)
}

/// Like `per_position`, with a roll for each.
fn per_decision<T: Default + Clone>(
    call: PerDecision<T>,
    width: usize,
    positions: &[UrPosition],
    rolls: &[u8],
) -> PyResult<Vec<T>> {
    require_length(rolls, positions.len())?;
    let mut rows = rows(positions.len(), width)?;
    // SAFETY: as the module says, with a roll and a row for each position.
    check(unsafe { call(positions.as_ptr(), rolls.as_ptr(), positions.len(), rows.as_mut_ptr()) }).map(|()| rows)
}

pub fn rules(positions: &[UrPosition]) -> PyResult<Vec<UrRules>> {
    per_position(ur_batch_rules, 1, positions)
}

pub fn sides(positions: &[UrPosition]) -> PyResult<Vec<i8>> {
    per_position(ur_batch_sides, 1, positions)
}

pub fn winners(positions: &[UrPosition]) -> PyResult<Vec<i8>> {
    per_position(ur_batch_winners, 1, positions)
}

pub fn steps(positions: &[UrPosition]) -> PyResult<Vec<u8>> {
    per_position(ur_batch_steps, 2 * UR_STEPS, positions)
}

pub fn planes(positions: &[UrPosition]) -> PyResult<Vec<f32>> {
    per_position(ur_batch_planes, UR_PLANES * 3 * 8, positions)
}

pub fn action_masks(positions: &[UrPosition], rolls: &[u8]) -> PyResult<Vec<u8>> {
    per_decision(ur_batch_action_masks, UR_ACTIONS, positions, rolls)
}

pub fn successors(positions: &[UrPosition], rolls: &[u8]) -> PyResult<Vec<UrPosition>> {
    per_decision(ur_batch_successors, UR_ACTIONS, positions, rolls)
}

pub fn observations(positions: &[UrPosition], rolls: &[u8]) -> PyResult<Vec<u8>> {
    per_decision(ur_batch_observations, UR_OBSERVATION, positions, rolls)
}

pub fn to_boards(positions: &[UrPosition]) -> PyResult<Vec<u64>> {
    let mut words = rows::<u64>(positions.len(), BOARD_WORDS)?;
    // SAFETY: as the module says, with aligned room for a board for each position.
    check(unsafe { ur_batch_to_boards(positions.as_ptr(), positions.len(), words.as_mut_ptr().cast()) }).map(|()| words)
}

pub fn from_boards(rules: UrRules, words: &[u64]) -> PyResult<Vec<UrPosition>> {
    let mut positions = rows(words.len() / BOARD_WORDS, 1)?;
    // SAFETY: as the module says; any words make a board, and there is one for each position.
    check(unsafe { ur_batch_from_boards(rules, words.as_ptr().cast(), positions.len(), positions.as_mut_ptr()) })?;
    Ok(positions)
}

pub fn sample(rules: UrRules, seed: &[u8], count: usize) -> PyResult<(Vec<UrPosition>, Vec<u8>)> {
    let (mut positions, mut rolls) = (rows(count, 1)?, rows(count, 1)?);
    // SAFETY: as the module says.
    check(unsafe {
        ur_batch_sample(rules, seed.as_ptr(), seed.len(), count, positions.as_mut_ptr(), rolls.as_mut_ptr())
    })?;
    Ok((positions, rolls))
}

pub fn action_values(
    py: Python<'_>,
    player: &Player,
    (positions, rolls): (&[UrPosition], &[u8]),
    words: &mut [u32],
    job: &Job,
) -> PyResult<()> {
    require_length(rolls, positions.len())?;
    require_length(words, positions.len() * VALUES_WORDS)?;
    job.run(py, |job| {
        let (count, values) = (positions.len(), words.as_mut_ptr().cast());
        // SAFETY: as the module says, with a roll and aligned room for the values of each position.
        check(unsafe {
            ur_batch_action_values(player.as_ptr(), positions.as_ptr(), rolls.as_ptr(), count, job, values)
        })
    })
}

/// The positions, rolls, rewards and stages of an environment's games.
pub type Sights = (Vec<UrPosition>, Vec<u8>, Vec<f32>, Vec<u8>);

pub struct Environment {
    handle: Owned<UrEnvironment>,
    count: usize,
}

fn opponent_of(player: Option<&Player>) -> *const royalur::player::UrPlayer {
    player.map_or(std::ptr::null(), Player::as_ptr)
}

impl Environment {
    pub fn new(rules: UrRules, seat: i32, seeds: &[&[u8]]) -> PyResult<Self> {
        let (starts, lengths): (Vec<_>, Vec<_>) = seeds.iter().map(|seed| (seed.as_ptr(), seed.len())).unzip();
        // SAFETY: as the module says.
        let handle = unsafe {
            Owned::new(ur_environment_free, |made| {
                ur_environment_new(rules, seat, starts.as_ptr(), lengths.as_ptr(), seeds.len(), made)
            })
        }?;
        Ok(Self { handle, count: seeds.len() })
    }

    pub fn reset(&mut self, py: Python<'_>, opponent: Option<&Player>, job: &Job) -> PyResult<()> {
        // SAFETY: as the module says.
        job.run(py, |job| check(unsafe { ur_environment_reset(self.handle.as_mut_ptr(), opponent_of(opponent), job) }))
    }

    pub fn step(&mut self, py: Python<'_>, actions: &[i64], opponent: Option<&Player>, job: &Job) -> PyResult<()> {
        job.run(py, |job| {
            // SAFETY: as the module says.
            check(unsafe {
                ur_environment_step(
                    self.handle.as_mut_ptr(),
                    actions.as_ptr(),
                    actions.len(),
                    opponent_of(opponent),
                    job,
                )
            })
        })
    }

    pub fn observe(&self) -> PyResult<Sights> {
        let count = self.count;
        let mut sights: Sights = (rows(count, 1)?, rows(count, 1)?, rows(count, 1)?, rows(count, 1)?);
        let (positions, rolls, rewards, stages) = &mut sights;
        // SAFETY: as the module says, with room for each game.
        check(unsafe {
            ur_environment_observe(
                self.handle.as_ptr(),
                count,
                positions.as_mut_ptr(),
                rolls.as_mut_ptr(),
                rewards.as_mut_ptr(),
                stages.as_mut_ptr(),
            )
        })?;
        Ok(sights)
    }

    pub fn state(&self) -> PyResult<Vec<u64>> {
        let mut words = rows(self.count, UR_ENVIRONMENT_STATE_WORDS)?;
        // SAFETY: as the module says, with a row for each game.
        check(unsafe { ur_environment_state(self.handle.as_ptr(), self.count, words.as_mut_ptr()) }).map(|()| words)
    }

    pub fn restore(&mut self, words: &[u64]) -> PyResult<()> {
        require_length(words, self.count * UR_ENVIRONMENT_STATE_WORDS)?;
        // SAFETY: as the module says, with a row for each game.
        check(unsafe { ur_environment_restore(self.handle.as_mut_ptr(), self.count, words.as_ptr()) })
    }
}
