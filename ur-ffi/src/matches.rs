//! Matches between two players.

use std::sync::Arc;

use ur_core::{Evaluator, Match, Position, Score, Seed};

use crate::{
    boundary::{Checked, borrow, borrow_mut, free, guard, null, out, seed},
    error::UrStatus,
    job::{UrJob, job_of},
    player::UrPlayer,
    position::UrPosition,
    rules::{UrRules, rules_of},
};

/// The number of exact sums in a score.
pub const UR_SCORE_SUMS: usize = 13;

/// Games in pairs that share their dice and swap seats. The score depends on the seed, not on the threads.
pub struct UrMatch {
    start: Position,
    games: u64,
    seed: Seed,
    first_pair: u64,
    pub(crate) win_chances: Option<Arc<dyn Evaluator>>,
}

impl UrMatch {
    pub(crate) fn contest(&self) -> Checked<Match<'_>> {
        let contest = Match::new(self.start.rules(), self.games, self.seed.clone());
        let contest = contest.starting_at_pair(self.first_pair).starting_from(self.start)?;
        Ok(self.win_chances.iter().fold(contest, |contest, win_chances| contest.adjusted_by(&**win_chances)))
    }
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
    /// Half the width of that share's 95 % interval by the normal approximation, which is too narrow for a short or
    /// one-sided match. ur_score_ci95 holds for those too.
    pub ci95: f64,
    /// The share with the luck of the dice taken out. This and the next two are NaN unless the match was adjusted.
    pub adjusted_win_rate: f64,
    /// Half the width of its 95 % interval by the normal approximation; see ur_score_adjusted_ci95.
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
/// Unless NULL, `seed_bytes` holds `seed_length` bytes and `match_` is writable.
/// The caller owns `*match_` and frees it with `ur_match_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_match_new(
    rules: UrRules,
    games: u64,
    seed_bytes: *const u8,
    seed_length: usize,
    match_: *mut *mut UrMatch,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `seed_bytes` holds `seed_length` bytes and `match_` is writable.
        let (seed, match_) = unsafe { (seed(seed_bytes, seed_length)?, out(match_, "match")?) };
        let made = UrMatch { start: Position::start(rules_of(rules)?), games, seed, first_pair: 0, win_chances: None };
        match_.put_new(made)
    })
}

/// Frees a match.
///
/// # Safety
/// Unless NULL, `match_` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_match_free(match_: *mut UrMatch) {
    // SAFETY: unless NULL, `match_` is a live handle in its last use.
    unsafe { free(match_) }
}

/// Begins the match at this pair of the seed's sequence, so that shards of a match merge into the whole.
///
/// # Safety
/// Unless NULL, `match_` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_match_set_first_pair(match_: *mut UrMatch, first_pair: u64) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `match_` is a live handle in no other use.
        let match_ = unsafe { borrow_mut(match_, "match") }?;
        match_.first_pair = first_pair;
        Ok(())
    })
}

/// Begins every game at this position, which must have the match's rules and not be won.
///
/// # Safety
/// Unless NULL, `match_` is a live handle that no other thread is using.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_match_set_start(match_: *mut UrMatch, position: UrPosition) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `match_` is a live handle in no other use.
        let (match_, start) = (unsafe { borrow_mut(match_, "match") }?, Position::from_code(position)?);
        match_.contest()?.starting_from(start)?;
        match_.start = start;
        Ok(())
    })
}

/// Plays the match on the job's threads, and gives `a`'s score. Progress counts games, and stays at 0 during any sweep.
///
/// # Safety
/// Unless NULL, `match_` and `job` are live handles that no thread is changing, `a` and `b` are live handles, and
/// `score` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_match_play(
    match_: *const UrMatch,
    a: *const UrPlayer,
    b: *const UrPlayer,
    job: *const UrJob,
    score: *mut UrScore,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `match_` is a live handle and `score` is writable.
        let (setup, score) = unsafe { (borrow(match_, "match")?, out(score, "score")?) };
        // SAFETY: unless NULL, `a`, `b` and `job` are live handles.
        let (a, b, job) = unsafe { (&borrow(a, "a")?.0, &borrow(b, "b")?.0, job_of(job)) };
        score.put(setup.contest()?.play(a, b, &job)?.into())
    })
}

/// The ends of the 95 % interval of `win_rate`, which holds for any number of games and any score. It reads only `sums`.
///
/// # Safety
/// Unless NULL, the `sums` of `score` are readable, and `ci95_low` and `ci95_high` are writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_score_ci95(score: *const UrScore, ci95_low: *mut f64, ci95_high: *mut f64) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, the `sums` of `score` are readable and both ends are writable.
        let (score, low, high) =
            unsafe { (score_of(score, "score")?, out(ci95_low, "ci95_low")?, out(ci95_high, "ci95_high")?) };
        low.put(score.ci95_low())?;
        high.put(score.ci95_high())
    })
}

/// The same for `adjusted_win_rate`, or NaN. This interval is too narrow if the players made only a few errors.
///
/// # Safety
/// Unless NULL, the `sums` of `score` are readable, and `ci95_low` and `ci95_high` are writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_score_adjusted_ci95(
    score: *const UrScore,
    ci95_low: *mut f64,
    ci95_high: *mut f64,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, the `sums` of `score` are readable and both ends are writable.
        let (adjusted, low, high) =
            unsafe { (score_of(score, "score")?.adjusted(), out(ci95_low, "ci95_low")?, out(ci95_high, "ci95_high")?) };
        low.put(adjusted.map_or(f64::NAN, |adjusted| adjusted.ci95_low))?;
        high.put(adjusted.map_or(f64::NAN, |adjusted| adjusted.ci95_high))
    })
}

/// The score of two parts of a match together. It reads only their `sums`, and `total` may be one of them.
/// A score does not know its pairs: see to it that the parts share none, or the interval will be too narrow.
///
/// # Safety
/// Unless NULL, the `sums` of `first` and `second` are readable, and `total` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_score_merge(
    first: *const UrScore,
    second: *const UrScore,
    total: *mut UrScore,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, the `sums` of `first` and `second` are readable.
        let (first, second) = unsafe { (score_of(first, "first")?, score_of(second, "second")?) };
        // SAFETY: unless NULL, `total` is writable. It may be one of the others, which have been copied.
        let total = unsafe { out(total, "total") }?;
        total.put(first.merged(second).into())
    })
}

/// Reads `sums` alone, since the caller need not have set the other fields.
///
/// # Safety
/// `score` is NULL, or points to a score whose `sums` are initialised.
unsafe fn score_of(score: *const UrScore, name: &str) -> Checked<Score> {
    if score.is_null() {
        return Err(null(name));
    }
    // SAFETY: `score` is not NULL, and the one field that is read is initialised.
    Ok(Score::from_words(unsafe { (*score).sums }))
}
