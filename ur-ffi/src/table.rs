//! The solved game.

use std::{mem::MaybeUninit, path::Path, sync::Arc};

use libc::c_char;
use ur_core::{Evaluator, Job, Position, expectimax::position_values, solver::Table};

use crate::{
    boundary::{Checked, borrow, borrow_mut, fill, free, guard, items, items_mut, out, path, put_if_wanted, put_text},
    error::{Failure, UrStatus},
    job::{UrJob, default_job, job_of},
    matches::UrMatch,
    player::UrPlayer,
    position::UrPosition,
    rules::{UrRules, rules_of},
};

/// Every position's chance of winning under perfect play, for one rule set.
pub struct UrTable(pub(crate) Arc<Table>);

/// The facts of a table.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrTableInfo {
    /// The number of positions with one side to move.
    pub positions: u64,
    /// The chance that the side that starts wins.
    pub first_mover_wins: f64,
    /// The rules that it solves.
    pub rules: UrRules,
}

/// Solves the game in memory, on the job's threads. Progress counts positions.
///
/// # Safety
/// Unless NULL, `job` is a live handle that no thread is changing, and `table` is writable.
/// The caller owns `*table` and frees it with `ur_table_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_table_solve(rules: UrRules, job: *const UrJob, table: *mut *mut UrTable) -> UrStatus {
    // SAFETY: unless NULL, `job` is a live handle and `table` is writable.
    guard(|| unsafe { out(table, "table")?.put_new(UrTable(Table::solve(rules_of(rules)?, &job_of(job))?.into())) })
}

/// Opens a table file, ours or a RoyalUr.net `.rgu`. Unless `rules` is 0, a table for other rules is UR_UNSUPPORTED.
/// The file must not be changed in place while it is open.
///
/// # Safety
/// Unless NULL, `file` ends in a NUL and `table` is writable.
/// The caller owns `*table` and frees it with `ur_table_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_table_open(file: *const c_char, rules: UrRules, table: *mut *mut UrTable) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `file` ends in a NUL and `table` is writable.
        let (file, table) = unsafe { (path(file)?, out(table, "table")?) };
        let wanted = (rules != 0).then(|| rules_of(rules)).transpose()?;
        table.put_new(UrTable(Table::open_watched(file, wanted, &default_job())?.into()))
    })
}

/// Opens the table in the user's cache folder (`UR_CACHE_DIR` overrides it), solving it first if it is missing.
///
/// # Safety
/// Unless NULL, `job` is a live handle that no thread is changing, and `table` is writable.
/// The caller owns `*table` and frees it with `ur_table_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_table_open_cached(rules: UrRules, job: *const UrJob, table: *mut *mut UrTable) -> UrStatus {
    // SAFETY: unless NULL, `job` is a live handle and `table` is writable.
    guard(|| unsafe { out(table, "table")?.put_new(UrTable(Table::cached(rules_of(rules)?, &job_of(job))?.into())) })
}

/// 1 if ur_table_open_cached would answer without solving, else 0.
///
/// # Safety
/// Unless NULL, `cached` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_table_is_cached(rules: UrRules, cached: *mut i32) -> UrStatus {
    // SAFETY: unless NULL, `cached` is writable.
    guard(|| unsafe { out(cached, "cached")?.put(Table::is_cached(rules_of(rules)?).into()) })
}

/// Where ur_table_open_cached keeps the table.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_table_cache_path(
    rules: UrRules,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(&Table::cache_path(rules_of(rules)?)?.to_string_lossy(), buffer, capacity, length) })
}

/// Frees a table.
///
/// # Safety
/// Unless NULL, `table` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_table_free(table: *mut UrTable) {
    // SAFETY: unless NULL, `table` is a live handle in its last use.
    unsafe { free(table) }
}

/// The facts of a table.
///
/// # Safety
/// Unless NULL, `table` is a live handle and `info` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_table_info(table: *const UrTable, info: *mut UrTableInfo) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `table` is a live handle and `info` is writable.
        let (table, info) = unsafe { (&borrow(table, "table")?.0, out(info, "info")?) };
        let positions = table.positions();
        let first_mover_wins = table.first_mover_wins();
        info.put(UrTableInfo { positions, first_mover_wins, rules: table.rules().code() })
    })
}

/// The absolute path of the file that the table was opened from; empty if it was solved in memory.
///
/// # Safety
/// Unless NULL, `table` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_table_path(
    table: *const UrTable,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `table` is a live handle.
        let table = &unsafe { borrow(table, "table") }?.0;
        let path = table.path().map(Path::to_string_lossy).unwrap_or_default();
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(&path, buffer, capacity, length) }
    })
}

/// Writes the table file. A failure leaves an existing file as it was.
///
/// # Safety
/// Unless NULL, `table` is a live handle and `file` ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_table_save(table: *const UrTable, file: *const c_char) -> UrStatus {
    // SAFETY: unless NULL, `table` is a live handle and `file` ends in a NUL.
    guard(|| unsafe { Ok(borrow(table, "table")?.0.save_watched(path(file)?, &default_job())?) })
}

/// Writes the table as a RoyalUr.net `.rgu` file. A failure leaves an existing file as it was.
///
/// # Safety
/// Unless NULL, `table` is a live handle, `file` ends in a NUL, and `job` is a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_table_save_rgu(table: *const UrTable, file: *const c_char, job: *const UrJob) -> UrStatus {
    // SAFETY: unless NULL, `table` and `job` are live handles, and `file` ends in a NUL.
    guard(|| unsafe { Ok(borrow(table, "table")?.0.save_rgu(path(file)?, &job_of(job))?) })
}

/// Checks the checksum and the defining equation, on the job's threads; UR_BAD_FILE if either fails.
/// `residual`, which may be NULL, gets the most by which any value differs from its equation.
///
/// # Safety
/// Unless NULL, `table` is a live handle, `job` is a live handle that no thread is changing, and `residual` is
/// writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_table_verify(table: *const UrTable, job: *const UrJob, residual: *mut f64) -> UrStatus {
    // SAFETY: unless NULL, `table` and `job` are live handles, and `residual` is writable.
    guard(|| unsafe { put_if_wanted(residual, borrow(table, "table")?.0.verify(&job_of(job))?) })
}

/// For each of `count` positions, the chance that its side to move wins, before it rolls.
/// A bad position has the detail `index`. After a failure `chances` may be partly filled.
///
/// # Safety
/// Unless NULL, `table` is a live handle, `positions` holds `count` items, and `chances` has its own room for `count`
/// items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_table_win_chances(
    table: *const UrTable,
    positions: *const UrPosition,
    count: usize,
    chances: *mut f32,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `table` is a live handle and `positions` holds `count` items.
        let (table, positions) = unsafe { (borrow(table, "table")?, items(positions, count, "positions")?) };
        // SAFETY: unless NULL, `chances` has its own room for `count` items.
        let chances = unsafe { items_mut(chances, count, "chances") }?;
        win_chances(&*table.0, positions, chances)
    })
}

/// Values positions by any evaluator, a cache-sized part at a time.
pub(crate) fn win_chances(
    evaluator: &dyn Evaluator,
    codes: &[UrPosition],
    slots: &mut [MaybeUninit<f32>],
) -> Checked<()> {
    const PART: usize = 1024;
    let mut positions = Vec::with_capacity(PART.min(codes.len()));
    let mut values = Vec::new();
    for (part, (codes, slots)) in codes.chunks(PART).zip(slots.chunks_mut(PART)).enumerate() {
        positions.clear();
        for (index, code) in (part * PART..).zip(codes) {
            positions.push(Position::from_code(*code).map_err(|error| Failure::from(error).of_item(index))?);
        }
        values.resize(codes.len(), 0.0);
        position_values(evaluator, &positions, 0, &mut values, &Job::new())?;
        fill(slots, values.iter().copied());
    }
    Ok(())
}

/// 1 if the player must be handed a table before it can play these rules, as `perfect` must, else 0.
///
/// # Safety
/// Unless NULL, `player` is a live handle and `needs` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_needs_table(player: *const UrPlayer, rules: UrRules, needs: *mut i32) -> UrStatus {
    // SAFETY: unless NULL, `player` is a live handle and `needs` is writable.
    guard(|| unsafe { out(needs, "needs")?.put(borrow(player, "player")?.0.needs_table(rules_of(rules)?).into()) })
}

/// Hands the player a table, which it shares if it needs it. You may free your handle at once.
///
/// # Safety
/// Unless NULL, `player` and `table` are live handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_player_use_table(player: *const UrPlayer, table: *const UrTable) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` and `table` are live handles.
        let (player, table) = unsafe { (borrow(player, "player")?, borrow(table, "table")?) };
        player.0.use_table(table.0.clone());
        Ok(())
    })
}

/// Has the table measure each choice of the match, for a luck-adjusted score. You may free your handle at once.
///
/// # Safety
/// Unless NULL, `match_` is a live handle that no other thread is using, and `table` is a live handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_match_adjust(match_: *mut UrMatch, table: *const UrTable) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `match_` is a live handle in no other use and `table` is a live handle.
        let (match_, table) = unsafe { (borrow_mut(match_, "match")?, borrow(table, "table")?) };
        match_.win_chances = Some(table.0.clone());
        Ok(())
    })
}
