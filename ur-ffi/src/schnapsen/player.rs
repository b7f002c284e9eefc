//! Players, and duels between them.

use std::ops::ControlFlow;

use libc::c_char;
use schnapsen_core::{Duel, Player, Refusal, Score};

use super::{failure, long_seed_of, moves::UrSchnapsenMove, rules_of, seed_of, view::UrSchnapsenView};
use crate::{
    boundary::{borrow, borrow_mut, free, guard, out, put_items, put_text, text},
    error::UrStatus,
    job::{UrJob, default_job, job_of},
};

/// A way of choosing moves. It keeps no state: the same view always gets the same move.
pub struct UrSchnapsenPlayer(Player);

/// What a duel found. In each pair, the first player's figure comes first.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSchnapsenScore {
    /// The matches played.
    pub matches: u64,
    /// The matches won.
    pub wins: [u64; 2],
    /// The moves made.
    pub moves: [u64; 2],
    /// The deals lost by claiming with under 66.
    pub false_claims: [u64; 2],
    /// The first player's share of the matches, from 0 to 1.
    pub win_rate: f64,
    /// Half the width of that share's 95 % interval by the normal approximation, which is too narrow for a short or
    /// one-sided duel. ur_schnapsen_score_ci95 holds for those too.
    pub ci95: f64,
}

impl From<Score> for UrSchnapsenScore {
    fn from(score: Score) -> Self {
        let Score { matches, wins, moves, false_claims, .. } = score;
        Self { matches, wins, moves, false_claims, win_rate: score.win_rate(), ci95: score.ci95() }
    }
}

/// Makes one of the UR_SCHNAPSEN_LIST_PLAYERS. Options follow commas, as in `sampler:3,samples=50`.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL and `player` is writable.
/// The caller owns `*player` and frees it with `ur_schnapsen_player_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_player_new(name: *const c_char, player: *mut *mut UrSchnapsenPlayer) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `name` ends in a NUL and `player` is writable.
        let (name, player) = unsafe { (text(name, "name")?, out(player, "player")?) };
        let made = name.parse().map_err(|error| failure(error, UrStatus::UrBadPlayer))?;
        player.put_new(UrSchnapsenPlayer(made))
    })
}

/// UR_OK if a stranger, such as a visitor to a site, may have the player of this name. It is UR_BAD_PLAYER if it has an
/// option that changes how long it thinks.
///
/// # Safety
/// Unless NULL, `name` ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_player_check_for_visitor(name: *const c_char) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `name` ends in a NUL.
        let name = unsafe { text(name, "name") }?;
        Player::for_visitor(name).map(drop).map_err(|error| failure(error, UrStatus::UrBadPlayer))
    })
}

/// Copies a player.
///
/// # Safety
/// Unless NULL, `player` is a live handle that no thread is changing, and `copy` is writable.
/// The caller owns `*copy` and frees it with `ur_schnapsen_player_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_player_clone(
    player: *const UrSchnapsenPlayer,
    copy: *mut *mut UrSchnapsenPlayer,
) -> UrStatus {
    // SAFETY: unless NULL, `player` is a live handle and `copy` is writable.
    guard(|| unsafe { out(copy, "copy")?.put_new(UrSchnapsenPlayer(borrow(player, "player")?.0.clone())) })
}

/// Frees a player.
///
/// # Safety
/// Unless NULL, `player` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_player_free(player: *mut UrSchnapsenPlayer) {
    // SAFETY: unless NULL, `player` is a live handle in its last use.
    unsafe { free(player) }
}

/// The player's name and changed options, without its seed.
///
/// # Safety
/// Unless NULL, `player` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_player_name(
    player: *const UrSchnapsenPlayer,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `player` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(player, "player")?.0.to_string(), buffer, capacity, length) })
}

/// The bytes of the player's own seed; none unless one was set.
///
/// # Safety
/// Unless NULL, `player` is a live handle that no thread is changing, `bytes` has room for `capacity` bytes, and
/// `count` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_player_seed(
    player: *const UrSchnapsenPlayer,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `player` is a live handle, `bytes` has room for `capacity` bytes, and `count` is writable.
    guard(|| unsafe { put_items(borrow(player, "player")?.0.seed().iter().copied(), bytes, capacity, count) })
}

/// Gives the player a seed of its own, up to 64 KB, which should owe nothing to the seed of the cards.
///
/// # Safety
/// Unless NULL, `player` is a live handle that no other thread is using, and `seed` holds `seed_length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_player_set_seed(
    player: *mut UrSchnapsenPlayer,
    seed: *const u8,
    seed_length: usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` is a live handle in no other use and `seed` holds `seed_length` bytes.
        let (player, seed) = unsafe { (&mut borrow_mut(player, "player")?.0, long_seed_of(seed, seed_length)?) };
        *player = player.clone().with_seed(seed);
        Ok(())
    })
}

/// One of the view's legal moves, and never a false claim. A view with no move is refused as a move would be.
///
/// The callback of the thread's default job (ur_job_set_default) can cancel it.
///
/// # Safety
/// Unless NULL, `player` and `view` are live handles that no thread is changing, and `chosen` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_player_choose(
    player: *const UrSchnapsenPlayer,
    view: *const UrSchnapsenView,
    chosen: *mut UrSchnapsenMove,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `player` and `view` are live handles.
        let (player, view) = unsafe { (&borrow(player, "player")?.0, borrow(view, "view")?) };
        // SAFETY: unless NULL, `chosen` is writable.
        let chosen = unsafe { out(chosen, "chosen") }?;
        let refusal = if view.0.table().turn().is_some() { Refusal::NotYourTurn } else { Refusal::GameOver };
        let job = default_job();
        let watch = || if job.check().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        let found = player.choose_watched(&view.0, watch).map_err(|error| failure(error, UrStatus::UrBadArgument))?;
        chosen.put(view.own(found.ok_or(refusal)?))
    })
}

/// Plays so many matches, in pairs that share their cards and swap seats. The score depends on the seed, not on the
/// job's threads. Progress counts matches. `variant`, `flags` and the seed are as for ur_schnapsen_game_new.
///
/// # Safety
/// Unless NULL, `a`, `b` and `job` are live handles that no thread is changing, `seed` holds `seed_length` bytes, and
/// `score` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_duel(
    a: *const UrSchnapsenPlayer,
    b: *const UrSchnapsenPlayer,
    variant: i32,
    flags: u32,
    seed: *const u8,
    seed_length: usize,
    matches: u64,
    job: *const UrJob,
    score: *mut UrSchnapsenScore,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `a`, `b` and `job` are live handles.
        let (a, b, job) = unsafe { (&borrow(a, "a")?.0, &borrow(b, "b")?.0, job_of(job)) };
        let rules = rules_of(variant, flags)?;
        // SAFETY: unless NULL, `seed` holds `seed_length` bytes and `score` is writable.
        let (score, seed) = unsafe { (out(score, "score")?, seed_of(seed, seed_length)?) };
        let progress = |done| match job.report(done, matches) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        let found = Duel::new(rules, matches, seed).with_threads(job.threads()).run(a, b, progress);
        score.put(found.map_err(|error| failure(error, UrStatus::UrBadArgument))?.into())
    })
}

/// The ends of the 95 % interval of `win_rate`, which holds for any number of matches and any score.
///
/// # Safety
/// Unless NULL, `score` is readable, and `ci95_low` and `ci95_high` are writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_schnapsen_score_ci95(
    score: *const UrSchnapsenScore,
    ci95_low: *mut f64,
    ci95_high: *mut f64,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `score` is readable and both ends are writable.
        let (score, low, high) =
            unsafe { (*borrow(score, "score")?, out(ci95_low, "ci95_low")?, out(ci95_high, "ci95_high")?) };
        let [least, most] = schnapsen_core::win_rate_interval(score.matches, score.win_rate, score.ci95);
        low.put(least)?;
        high.put(most)
    })
}
