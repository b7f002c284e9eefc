//! Datasets of labelled moves.

pub mod batch;
pub mod columns;
pub mod metadata;

use ur_core::Position;
use ur_core::dataset::{Dataset, Method, Rows};

use crate::{
    boundary::{Checked, borrow, borrow_mut, check_each, choice, free, guard, items, optional_items, out, seed},
    dice::roll_of,
    error::UrStatus,
    job::{UrJob, job_of},
    player::UrPlayer,
    position::UrPosition,
    rules::{UrRules, rules_of},
    squares::UR_NONE,
};
use batch::UrRowBatch;

/// Expectimax sweeps the whole game if that should be quicker and the memory is free.
pub const UR_METHOD_AUTO: i32 = 0;
/// Expectimax searches each position.
pub const UR_METHOD_SEARCH: i32 = 1;
/// Expectimax sweeps the whole game first.
pub const UR_METHOD_SWEEP: i32 = 2;

/// The recipe for a dataset. Its rows do not depend on threads, shards or the method.
///
/// Unless changed, two random players play, and before every throw `expectimax:8` labels the moves of each roll that
/// leaves a choice. A position has rows only where it first comes up.
pub struct UrDataset(Dataset);

/// A dataset's rows, made a batch at a time in bounded memory.
pub struct UrRows(Rows);

impl UrDataset {
    fn change(&mut self, change: impl FnOnce(Dataset) -> ur_core::Result<Dataset>) -> Checked<()> {
        self.0 = change(self.0.clone())?;
        Ok(())
    }
}

/// Sets up a dataset of the positions of so many games. ur_seed_random gives a fresh seed.
///
/// # Safety
/// Pointers are NULL or valid for the call. Any thread may call it.
/// The caller owns `*dataset` and frees it with `ur_dataset_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_new(
    rules: UrRules,
    games: u64,
    seed_bytes: *const u8,
    seed_length: usize,
    dataset: *mut *mut UrDataset,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let made = Dataset::of_games(rules_of(rules)?, games, seed(seed_bytes, seed_length)?)?;
        out(dataset, "dataset")?.put_new(UrDataset(made))
    })
}

/// Sets up a dataset of your own positions, which it copies. Each counts as a game.
///
/// `rolls` has a roll for each position, or UR_NONE for every roll; NULL means every roll for all.
///
/// # Safety
/// Pointers are NULL or valid for the call. Any thread may call it.
/// The caller owns `*dataset` and frees it with `ur_dataset_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_from_positions(
    rules: UrRules,
    positions: *const UrPosition,
    rolls: *const i32,
    count: usize,
    dataset: *mut *mut UrDataset,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let (rules, dataset) = (rules_of(rules)?, out(dataset, "dataset")?);
        let rolls = optional_items(rolls, count, "rolls")?;
        let given = check_each(items(positions, count, "positions")?.iter().enumerate(), |(index, &code)| {
            let roll = rolls.get(index).filter(|&&roll| roll != UR_NONE);
            Ok((Position::from_code(code)?, roll.map(|&roll| roll_of(roll)).transpose()?))
        })?;
        dataset.put_new(UrDataset(Dataset::of_positions(rules, given)?))
    })
}

/// Frees a dataset.
///
/// # Safety
/// `dataset` is NULL or a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_free(dataset: *mut UrDataset) {
    // SAFETY: the caller's promise above.
    unsafe { free(dataset) }
}

/// Has a copy of this player value and rank the moves. One that gives no values leaves `utility` NaN.
///
/// # Safety
/// `dataset` is NULL or a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_set_labeller(dataset: *mut UrDataset, player: *const UrPlayer) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let player = borrow(player, "player")?.0.clone();
        borrow_mut(dataset, "dataset")?.change(|recipe| Ok(recipe.labelled_by(player)))
    })
}

/// Has copies of these players play the games.
///
/// # Safety
/// `dataset` is NULL or a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_set_players(
    dataset: *mut UrDataset,
    light: *const UrPlayer,
    dark: *const UrPlayer,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let (light, dark) = (borrow(light, "light")?.0.clone(), borrow(dark, "dark")?.0.clone());
        borrow_mut(dataset, "dataset")?.change(|recipe| Ok(recipe.played_by(light, dark)))
    })
}

/// With `wanted` not 0, a roll with only one legal move has a row too.
///
/// # Safety
/// `dataset` is NULL or a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_set_forced(dataset: *mut UrDataset, wanted: i32) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe { borrow_mut(dataset, "dataset")?.change(|recipe| Ok(recipe.with_forced_moves(wanted != 0))) })
}

/// With `wanted` not 0, a position has rows every time that it comes up.
///
/// # Safety
/// `dataset` is NULL or a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_set_keep_duplicates(dataset: *mut UrDataset, wanted: i32) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe { borrow_mut(dataset, "dataset")?.change(|recipe| Ok(recipe.with_duplicates(wanted != 0))) })
}

/// Overrules the choice between search and sweep with one of the UR_METHOD_ constants.
///
/// # Safety
/// `dataset` is NULL or a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_set_method(dataset: *mut UrDataset, method: i32) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let method = choice(&[Method::Auto, Method::Search, Method::Sweep], method, "method")?;
        borrow_mut(dataset, "dataset")?.change(|recipe| Ok(recipe.with_method(method)))
    })
}

/// Keeps only shard `index` of `count`, from 0. The shards end to end are exactly the rows of the whole.
///
/// # Safety
/// `dataset` is NULL or a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_set_shard(dataset: *mut UrDataset, index: u64, count: u64) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe { borrow_mut(dataset, "dataset")?.change(|recipe| recipe.shard(index, count)) })
}

/// Gets ready to make a dataset's rows, which no longer need the dataset. Progress counts any sweep's positions,
/// then the games that are replayed before a shard.
///
/// # Safety
/// `dataset` is NULL or a live handle that no thread is changing.
/// The caller owns `*rows` and frees it with `ur_rows_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rows_new(dataset: *const UrDataset, job: *const UrJob, rows: *mut *mut UrRows) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let (dataset, rows) = (borrow(dataset, "dataset")?, out(rows, "rows")?);
        rows.put_new(UrRows(dataset.0.rows(&job_of(job))?))
    })
}

/// Frees a stream of rows. Its batches live on.
///
/// # Safety
/// `rows` is NULL or a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rows_free(rows: *mut UrRows) {
    // SAFETY: the caller's promise above.
    unsafe { free(rows) }
}

/// Makes the rows of the next few games, at least one row; at the end `*batch` is NULL. Progress counts games.
/// After UR_CANCELLED the same batch can be asked for again.
///
/// # Safety
/// `rows` is NULL or a live handle that no other thread is using.
/// The caller owns `*batch` and frees it with `ur_row_batch_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rows_next(rows: *mut UrRows, job: *const UrJob, batch: *mut *mut UrRowBatch) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let (rows, batch) = (borrow_mut(rows, "rows")?, out(batch, "batch")?);
        match rows.0.next_batch(&job_of(job))? {
            Some(made) => batch.put_new(UrRowBatch(made)),
            None => batch.put(std::ptr::null_mut()),
        }
    })
}
