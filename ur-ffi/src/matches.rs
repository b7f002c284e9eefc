//! Matches between two players.

use std::sync::Arc;

use ur_core::{Evaluator, Match, Rules, Score, Seed};

use crate::{
    boundary::{borrow, borrow_mut, free, guard, out, seed},
    error::UrStatus,
    job::{UrJob, job_of},
    player::UrPlayer,
    rules::{UrRules, rules_of},
};

/// The number of exact sums in a score.
pub const UR_SCORE_SUMS: usize = 13;

/// Games in pairs that share their dice and swap seats. The score depends on the seed, not on the threads.
pub struct UrMatch {
    rules: Rules,
    games: u64,
    seed: Seed,
    first_pair: u64,
    pub(crate) referee: Option<Arc<dyn Evaluator>>,
}

/// The first player's score in a match.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrScore {
    /// The games played.
    pub games: u64,
    /// The games that the first player won.
    pub wins: u64,
    /// The games that it lost.
    pub losses: u64,
    /// The games that reached the ply cap.
    pub draws: u64,
    /// Its share of the games, from 0 to 1, a draw counting half.
    pub win_rate: f64,
    /// Half the width of that share's 95 % interval, computed over the pairs.
    pub ci95: f64,
    /// The share with the luck of the dice taken out. This and the next two are NaN unless the match was adjusted.
    pub adjusted_win_rate: f64,
    /// Half the width of its 95 % interval.
    pub adjusted_ci95: f64,
    /// For each player, the win chance that it gave away at an average choice between two or more moves.
    pub mean_regret: [f64; 2],
    /// The exact sums from which all the rest follows, for ur_score_merge.
    pub sums: [u64; UR_SCORE_SUMS],
}

impl From<Score> for UrScore {
    fn from(score: Score) -> Self {
        let adjusted = score.adjusted();
        Self {
            games: score.games(),
            wins: score.wins(),
            losses: score.losses(),
            draws: score.draws(),
            win_rate: score.win_rate(),
            ci95: score.ci95(),
            adjusted_win_rate: adjusted.map_or(f64::NAN, |adjusted| adjusted.win_rate),
            adjusted_ci95: adjusted.map_or(f64::NAN, |adjusted| adjusted.ci95),
            mean_regret: adjusted.map_or([f64::NAN; 2], |adjusted| adjusted.mean_regret),
            sums: score.to_words(),
        }
    }
}

/// Sets up a match of so many games; an odd number is rounded up to whole pairs. ur_seed_random gives a fresh seed.
///
/// # Safety
/// Pointers are NULL or valid for the call. Any thread may call it.
/// The caller owns `*match_` and frees it with `ur_match_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_match_new(
    rules: UrRules,
    games: u64,
    seed_bytes: *const u8,
    seed_length: usize,
    match_: *mut *mut UrMatch,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let made = UrMatch {
            rules: rules_of(rules)?,
            games,
            seed: seed(seed_bytes, seed_length)?,
            first_pair: 0,
            referee: None,
        };
        out(match_, "match")?.put_new(made)
    })
}

/// Frees a match.
///
/// # Safety
/// `match_` is NULL or a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_match_free(match_: *mut UrMatch) {
    // SAFETY: the caller's promise above.
    unsafe { free(match_) }
}

/// Begins the match at this pair of the seed's sequence, so that shards of a match merge into the whole.
///
/// # Safety
/// `match_` is NULL or a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_match_set_first_pair(match_: *mut UrMatch, first_pair: u64) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        borrow_mut(match_, "match")?.first_pair = first_pair;
        Ok(())
    })
}

/// Plays the match on the job's threads, and gives `a`'s score. Progress counts games.
///
/// # Safety
/// `match_` is NULL or a live handle that no thread is changing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_match_play(
    match_: *const UrMatch,
    a: *const UrPlayer,
    b: *const UrPlayer,
    job: *const UrJob,
    score: *mut UrScore,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let (setup, score) = (borrow(match_, "match")?, out(score, "score")?);
        let games = Match::new(setup.rules, setup.games, setup.seed.clone()).starting_at_pair(setup.first_pair);
        let games = setup.referee.iter().fold(games, |games, referee| games.adjusted_by(&**referee));
        score.put(games.play(&borrow(a, "a")?.0, &borrow(b, "b")?.0, &job_of(job))?.into())
    })
}

/// The score of two parts of a match together. It reads only their `sums`, and `total` may be one of them.
///
/// # Safety
/// Pointers are NULL or valid for the call. Any thread may call it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_score_merge(
    first: *const UrScore,
    second: *const UrScore,
    total: *mut UrScore,
) -> UrStatus {
    // SAFETY: the caller's promise above.
    guard(|| unsafe {
        let [first, second] = [borrow(first, "first")?.sums, borrow(second, "second")?.sums].map(Score::from_words);
        out(total, "total")?.put(first.merged(second).into())
    })
}
