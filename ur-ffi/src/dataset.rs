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

/// Expectimax uses a kept sweep, or sweeps the whole game if that should be quicker and the memory is free.
pub const UR_METHOD_AUTO: i32 = 0;
/// Expectimax searches each position.
pub const UR_METHOD_SEARCH: i32 = 1;
/// Expectimax first sweeps the whole game: it values every position, one depth after another.
pub const UR_METHOD_SWEEP: i32 = 2;

/// The most games, or given positions, in a dataset.
pub const UR_DATASET_SIZE_MAX: u64 = 2_147_483_647;

const _: () = assert!(UR_DATASET_SIZE_MAX == Dataset::SIZE_MAX);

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
/// Unless NULL, `seed_bytes` holds `seed_length` bytes and `dataset` is writable.
/// The caller owns `*dataset` and frees it with `ur_dataset_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_new(
    rules: UrRules,
    games: u64,
    seed_bytes: *const u8,
    seed_length: usize,
    dataset: *mut *mut UrDataset,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `seed_bytes` holds `seed_length` bytes and `dataset` is writable.
        let (seed, dataset) = unsafe { (seed(seed_bytes, seed_length)?, out(dataset, "dataset")?) };
        let made = Dataset::of_games(rules_of(rules)?, games, seed)?;
        dataset.put_new(UrDataset(made))
    })
}

/// Sets up a dataset of your own positions, which it copies. Each counts as a game.
///
/// `rolls` has a roll for each position, or UR_NONE for every roll; NULL means every roll for all.
///
/// # Safety
/// Unless NULL, `positions` and `rolls` hold `count` items, and `dataset` is writable.
/// The caller owns `*dataset` and frees it with `ur_dataset_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_from_positions(
    rules: UrRules,
    positions: *const UrPosition,
    rolls: *const i32,
    count: usize,
    dataset: *mut *mut UrDataset,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `rolls` holds `count` items and `dataset` is writable.
        let (dataset, rolls) = unsafe { (out(dataset, "dataset")?, optional_items(rolls, count, "rolls")?) };
        // SAFETY: unless NULL, `positions` holds `count` items.
        let positions = unsafe { items(positions, count, "positions") }?;
        let rules = rules_of(rules)?;
        let given = check_each(positions.iter().enumerate(), |(index, &code)| {
            let roll = rolls.get(index).filter(|&&roll| roll != UR_NONE);
            Ok((Position::from_code(code)?, roll.map(|&roll| roll_of(roll)).transpose()?))
        })?;
        dataset.put_new(UrDataset(Dataset::of_positions(rules, given)?))
    })
}

/// Frees a dataset.
///
/// # Safety
/// Unless NULL, `dataset` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_free(dataset: *mut UrDataset) {
    // SAFETY: unless NULL, `dataset` is a live handle in its last use.
    unsafe { free(dataset) }
}

/// Has a copy of this player value and rank the moves. One that gives no values leaves `utility` NaN.
///
/// # Safety
/// Unless NULL, `dataset` is a live handle that no other thread is using, and `player` is a live handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_set_labeller(dataset: *mut UrDataset, player: *const UrPlayer) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `dataset` is a live handle in no other use and `player` is a live handle.
        let (player, dataset) = unsafe { (borrow(player, "player")?, borrow_mut(dataset, "dataset")?) };
        let player = player.0.clone();
        dataset.change(|recipe| Ok(recipe.labelled_by(player)))
    })
}

/// Has copies of these players play the games.
///
/// # Safety
/// Unless NULL, `dataset` is a live handle that no other thread is using, and `light` and `dark` are live handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_set_players(
    dataset: *mut UrDataset,
    light: *const UrPlayer,
    dark: *const UrPlayer,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `light` and `dark` are live handles.
        let (light, dark) = unsafe { (borrow(light, "light")?, borrow(dark, "dark")?) };
        // SAFETY: unless NULL, `dataset` is a live handle in no other use.
        let dataset = unsafe { borrow_mut(dataset, "dataset") }?;
        let light = light.0.clone();
        let dark = dark.0.clone();
        dataset.change(|recipe| Ok(recipe.played_by(light, dark)))
    })
}

/// With `wanted` not 0, a roll with only one legal move has a row too.
///
/// # Safety
/// Unless NULL, `dataset` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_set_forced(dataset: *mut UrDataset, wanted: i32) -> UrStatus {
    // SAFETY: unless NULL, `dataset` is a live handle in no other use.
    guard(|| unsafe { borrow_mut(dataset, "dataset")?.change(|recipe| Ok(recipe.with_forced_moves(wanted != 0))) })
}

/// With `wanted` not 0, a position has rows every time that it comes up.
///
/// # Safety
/// Unless NULL, `dataset` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_set_keep_duplicates(dataset: *mut UrDataset, wanted: i32) -> UrStatus {
    // SAFETY: unless NULL, `dataset` is a live handle in no other use.
    guard(|| unsafe { borrow_mut(dataset, "dataset")?.change(|recipe| Ok(recipe.with_duplicates(wanted != 0))) })
}

/// Overrules the choice between search and sweep with one of the UR_METHOD_ constants.
///
/// # Safety
/// Unless NULL, `dataset` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_set_method(dataset: *mut UrDataset, method: i32) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `dataset` is a live handle in no other use.
        let dataset = unsafe { borrow_mut(dataset, "dataset") }?;
        let method = choice(&[Method::Auto, Method::Search, Method::Sweep], method, "method")?;
        dataset.change(|recipe| Ok(recipe.with_method(method)))
    })
}

/// Keeps only shard `index` of `count`, from 0. The shards end to end are exactly the rows of the whole.
///
/// # Safety
/// Unless NULL, `dataset` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_dataset_set_shard(dataset: *mut UrDataset, index: u64, count: u64) -> UrStatus {
    // SAFETY: unless NULL, `dataset` is a live handle in no other use.
    guard(|| unsafe { borrow_mut(dataset, "dataset")?.change(|recipe| recipe.shard(index, count)) })
}

/// Gets ready to make a dataset's rows, which no longer need the dataset. Progress counts any sweep's positions,
/// then the games that are replayed before a shard.
///
/// # Safety
/// Unless NULL, `dataset` and `job` are live handles that no thread is changing, and `rows` is writable.
/// The caller owns `*rows` and frees it with `ur_rows_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rows_new(dataset: *const UrDataset, job: *const UrJob, rows: *mut *mut UrRows) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `dataset` and `job` are live handles, and `rows` is writable.
        let (dataset, rows, job) = unsafe { (borrow(dataset, "dataset")?, out(rows, "rows")?, job_of(job)) };
        rows.put_new(UrRows(dataset.0.rows(&job)?))
    })
}

/// Frees a stream of rows. Its batches live on.
///
/// # Safety
/// Unless NULL, `rows` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rows_free(rows: *mut UrRows) {
    // SAFETY: unless NULL, `rows` is a live handle in its last use.
    unsafe { free(rows) }
}

/// Makes the rows of the next few games, at least one row; at the end `*batch` is NULL. Progress counts games.
/// After UR_CANCELLED the same batch can be asked for again.
///
/// # Safety
/// Unless NULL, `rows` is a live handle that no other thread is using, `job` is a live handle that no thread is
/// changing, and `batch` is writable.
/// The caller owns `*batch` and frees it with `ur_row_batch_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_rows_next(rows: *mut UrRows, job: *const UrJob, batch: *mut *mut UrRowBatch) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `rows` is a live handle in no other use, `job` is a live handle, and `batch` is
        // writable.
        let (rows, batch, job) = unsafe { (borrow_mut(rows, "rows")?, out(batch, "batch")?, job_of(job)) };
        match rows.0.next_batch(&job)? {
            Some(made) => batch.put_new(UrRowBatch(made)),
            None => batch.put(std::ptr::null_mut()),
        }
    })
}
