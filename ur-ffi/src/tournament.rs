//! Everyone against everyone.

use ur_core::Standings;

use crate::{
    boundary::{borrow, check_each, free, guard, item, items, out, out_of_range, out_sized},
    error::UrStatus,
    job::{UrJob, job_of},
    matches::{UrMatch, UrScore},
    player::UrPlayer,
};

/// The result of a tournament.
pub struct UrStandings(Standings);

/// A player's strength on the Elo scale, where a lead of 400 means odds of ten to one. The mean of a field is 0.
/// Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrRating {
    /// Set this to `sizeof(UrRating)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// The player's place among those that were given, from 0.
    pub player: usize,
    /// Its rating.
    pub elo: f64,
    /// The low end of the rating's 95 % interval.
    pub ci95_low: f64,
    /// The high end of that interval.
    pub ci95_high: f64,
    /// Its share of all its games, from 0 to 1, adjusted for luck if the match is.
    pub win_rate: f64,
}

/// Plays the match between each two of 2 to 100 players, so that all have the same dice. If it is adjusted, so are the
/// ratings. Progress counts games.
///
/// # Safety
/// Unless NULL, `match_` and `job` are live handles that no thread is changing, `players` holds `count` items that are
/// NULL or live handles, and `standings` is writable.
/// The caller owns `*standings` and frees it with `ur_standings_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_match_tournament(
    match_: *const UrMatch,
    players: *const *const UrPlayer,
    count: usize,
    job: *const UrJob,
    standings: *mut *mut UrStandings,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `match_` and `job` are live handles, and `standings` is writable.
        let (setup, job, standings) = unsafe { (borrow(match_, "match")?, job_of(job), out(standings, "standings")?) };
        // SAFETY: unless NULL, `players` holds `count` items, each of which is NULL or a live handle.
        let players = unsafe {
            check_each(items(players, count, "players")?, |&player| Ok(borrow(player, "a player")?.0.clone()))
        }?;
        standings.put_new(UrStandings(setup.contest()?.tournament(&players, &job)?))
    })
}

/// Frees standings.
///
/// # Safety
/// Unless NULL, `standings` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_standings_free(standings: *mut UrStandings) {
    // SAFETY: unless NULL, `standings` is a live handle in its last use.
    unsafe { free(standings) }
}

/// The rating at this rank, where 0 is the strongest.
///
/// # Safety
/// Unless NULL, `standings` is a live handle, and `rating` has its `size` set and is writable for so many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_standings_rating(
    standings: *const UrStandings,
    rank: usize,
    rating: *mut UrRating,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `standings` is a live handle, and `rating` begins with the number of bytes that may be
        // written.
        let (standings, rating) = unsafe { (borrow(standings, "standings")?, out_sized(rating, "rating")?) };
        let &ur_core::Rating { player, elo, ci95_low, ci95_high, win_rate, .. } =
            item(standings.0.ratings(), rank, "rank")?;
        rating.put(UrRating { size: size_of::<UrRating>(), player, elo, ci95_low, ci95_high, win_rate })
    })
}

/// The score of one player against another, by their places among those that were given.
///
/// # Safety
/// Unless NULL, `standings` is a live handle and `score` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_standings_score(
    standings: *const UrStandings,
    player: usize,
    opponent: usize,
    score: *mut UrScore,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `standings` is a live handle and `score` is writable.
        let (standings, score) = unsafe { (borrow(standings, "standings")?, out(score, "score")?) };
        let unknown = || out_of_range("the player and the opponent", format_args!("{player} and {opponent}"));
        score.put(standings.0.score(player, opponent).ok_or_else(unknown)?.into())
    })
}
