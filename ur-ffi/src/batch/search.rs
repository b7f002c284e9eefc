//! The steps of a search of one's own: passing, playing, valuing and rolling out.

use ur_core::{Job, Position, batch};

use super::{per_position, position_under};
use crate::{
    boundary::{Checked, borrow, check_each_watched, fill, fill_checked, guard, items, items_mut, narrow, seed},
    dice::roll_of,
    error::UrStatus,
    job::{UrJob, job_of},
    player::UrPlayer,
    position::UrPosition,
    rules::{UrRules, rules_of},
    squares::UR_NONE,
};

fn positions_of(codes: &[UrPosition], job: &Job) -> Checked<Vec<Position>> {
    check_each_watched(codes, job, |code| Ok(Position::from_code(*code)?))
}

/// Each position with the other side to move, as after a lost turn.
///
/// # Safety
/// Unless NULL, `positions` holds `count` items and `after` has its own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_passed(
    positions: *const UrPosition,
    count: usize,
    after: *mut UrPosition,
) -> UrStatus {
    // SAFETY: unless NULL, `positions` holds `count` items and `after` has its own room for `count` items.
    guard(|| unsafe { per_position(positions, count, (after, "after"), |position| position.passed().code()) })
}

/// The position after each action, which must be legal with its roll. The positions must have these rules.
///
/// A roll that has no move takes UR_NONE, which loses the turn, or leaves a won position as it is.
///
/// # Safety
/// Unless NULL, `positions`, `rolls` and `actions` hold `count` items, and `after` has its own room for as many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_play(
    rules: UrRules,
    positions: *const UrPosition,
    rolls: *const u8,
    actions: *const i32,
    count: usize,
    after: *mut UrPosition,
) -> UrStatus {
    guard(|| {
        let rules = rules_of(rules)?;
        // SAFETY: unless NULL, `positions` and `rolls` hold `count` items.
        let (positions, rolls) = unsafe { (items(positions, count, "positions")?, items(rolls, count, "rolls")?) };
        // SAFETY: unless NULL, `actions` holds `count` items and `after` has its own room for as many.
        let (actions, after) = unsafe { (items(actions, count, "actions")?, items_mut(after, count, "after")?) };
        fill_checked(after, positions.iter().zip(rolls).zip(actions), |((code, roll), &action)| {
            let action = (action != UR_NONE).then(|| narrow(action, "an action")).transpose()?;
            Ok(batch::play(position_under(rules, *code)?, roll_of(*roll)?, action)?.code())
        })
    })
}

/// What each position is worth to its side to move, before it rolls: the mean over the rolls of the player's best move.
///
/// The scale is that of the player's moves, but for expectimax it is the lead in steps and not the gain. A player that
/// only ranks moves gives UR_UNSUPPORTED. The positions must share their rules. Progress counts positions.
///
/// # Safety
/// Unless NULL, `player` is a live handle, `positions` holds `count` items, `job` is a live handle that no thread is
/// changing, and `values` has its own room for `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_values(
    player: *const UrPlayer,
    positions: *const UrPosition,
    count: usize,
    job: *const UrJob,
    values: *mut f32,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` and `job` are live handles.
        let (player, job) = unsafe { (&borrow(player, "player")?.0, job_of(job)) };
        // SAFETY: unless NULL, `positions` holds `count` items and `values` has its own room for as many.
        let (codes, values) = unsafe { (items(positions, count, "positions")?, items_mut(values, count, "values")?) };
        fill(values, player.value_positions(&positions_of(codes, &job)?, &job)?);
        Ok(())
    })
}

/// For each position, the share of so many `games` that its side to move wins, from before its roll. A draw counts half.
///
/// `player` has that side, and `opponent` the other. Every game has dice of its own, which follow from the seed and
/// the position's place. The positions must share their rules. Progress counts games.
///
/// # Safety
/// Unless NULL, `player` and `opponent` are live handles, `positions` holds `count` items, `seed_bytes` holds
/// `seed_length` bytes, `job` is a live handle that no thread is changing, and `shares` has its own room for `count`
/// items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_batch_roll_out(
    player: *const UrPlayer,
    opponent: *const UrPlayer,
    positions: *const UrPosition,
    count: usize,
    games: u64,
    seed_bytes: *const u8,
    seed_length: usize,
    job: *const UrJob,
    shares: *mut f32,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` and `opponent` are live handles.
        let players = unsafe { [&borrow(player, "player")?.0, &borrow(opponent, "opponent")?.0] };
        // SAFETY: unless NULL, `seed_bytes` holds `seed_length` bytes and `job` is a live handle.
        let (seed, job) = unsafe { (seed(seed_bytes, seed_length)?, job_of(job)) };
        // SAFETY: unless NULL, `positions` holds `count` items and `shares` has its own room for as many.
        let (codes, shares) = unsafe { (items(positions, count, "positions")?, items_mut(shares, count, "shares")?) };
        fill(shares, batch::roll_out(&positions_of(codes, &job)?, players, games, &seed, &job)?);
        Ok(())
    })
}
