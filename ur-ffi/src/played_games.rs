//! The games of a match, kept one by one.

use ur_core::PlayedGame;

use crate::{
    boundary::{borrow, free, guard, item, out, out_sized},
    error::UrStatus,
    game::UrGame,
    job::{UrJob, job_of},
    matches::{UrMatch, UrScore},
    player::UrPlayer,
    squares::side_number,
};

/// The games of a match, in order. There are as many as its score's `games`.
pub struct UrPlayedGames(Vec<PlayedGame>);

/// One game of a match. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrPlayedGame {
    /// Set this to `sizeof(UrPlayedGame)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// Its place in the seed's sequence, from 0. Games 2n and 2n + 1 are pair n.
    pub number: u64,
    /// Its moves and lost turns.
    pub plies: u64,
    /// The win chance that the first player and the second gave away in all; NaN unless the match was adjusted.
    pub regret: [f64; 2],
    /// The side of the match's first player.
    pub side: i32,
    /// The side that won, or UR_NONE at the ply cap.
    pub winner: i32,
}

/// Like ur_match_play, and also keeps every game.
///
/// # Safety
/// Unless NULL, `match_` and `job` are live handles that no thread is changing, `a` and `b` are live handles, and
/// `score` and `games` are writable.
/// The caller owns `*games` and frees it with `ur_played_games_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_match_play_and_keep(
    match_: *const UrMatch,
    a: *const UrPlayer,
    b: *const UrPlayer,
    job: *const UrJob,
    score: *mut UrScore,
    games: *mut *mut UrPlayedGames,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `match_` is a live handle, and `score` and `games` are writable.
        let (setup, score, games) = unsafe { (borrow(match_, "match")?, out(score, "score")?, out(games, "games")?) };
        // SAFETY: unless NULL, `a`, `b` and `job` are live handles.
        let (a, b, job) = unsafe { (&borrow(a, "a")?.0, &borrow(b, "b")?.0, job_of(job)) };
        let (total, played) = setup.contest()?.play_and_keep(a, b, &job)?;
        score.put(total.into())?;
        games.put_new(UrPlayedGames(played))
    })
}

/// Frees the games of a match.
///
/// # Safety
/// Unless NULL, `games` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_played_games_free(games: *mut UrPlayedGames) {
    // SAFETY: unless NULL, `games` is a live handle in its last use.
    unsafe { free(games) }
}

/// How one of the games went, counting from 0.
///
/// # Safety
/// Unless NULL, `games` is a live handle, and `info` has its `size` set and is writable for so many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_played_games_info(
    games: *const UrPlayedGames,
    index: usize,
    info: *mut UrPlayedGame,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `games` is a live handle, and `info` begins with the number of bytes that may be written.
        let (played, info) = unsafe { (item(&borrow(games, "games")?.0, index, "index")?, out_sized(info, "info")?) };
        info.put(UrPlayedGame {
            size: size_of::<UrPlayedGame>(),
            number: played.number(),
            plies: played.plies(),
            regret: played.regret().unwrap_or([f64::NAN; 2]),
            side: played.side() as i32,
            winner: side_number(played.winner()).into(),
        })
    })
}

/// Replays one of the games, to save or review. Its throws are given rolls.
///
/// # Safety
/// Unless NULL, `games` is a live handle and `game` is writable.
/// The caller owns `*game` and frees it with `ur_game_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_played_games_game(
    games: *const UrPlayedGames,
    index: usize,
    game: *mut *mut UrGame,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `games` is a live handle and `game` is writable.
        let (played, game) = unsafe { (item(&borrow(games, "games")?.0, index, "index")?, out(game, "game")?) };
        game.put_new(UrGame(played.game()))
    })
}
