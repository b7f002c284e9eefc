//! Why a move is good or bad, and a player's progress.

use libc::c_char;
use ur_core::coach::{ExplainedMove, Explanation, Stats};

use crate::{
    boundary::{Checked, borrow, check_each, choice, free, guard, item, items, out, out_sized, put_text},
    error::UrStatus,
    job::{UrJob, job_of},
    moves::UrMove,
    player::decision_of,
    position::UrPosition,
    resolver::UrResolver,
    review::UrReview,
    squares::side_of,
};

/// A few lines of text for people.
pub const UR_COACH_TEXT: i32 = 0;
/// One JSON object on one line.
pub const UR_COACH_JSON: i32 = 1;

/// A sentence on why the best move beats this one, or the next if this is the best.
pub const UR_WORDS_WHY: i32 = 0;
/// What a tutor says of it: its grade and what it gives away, without naming the best move.
pub const UR_WORDS_VERDICT: i32 = 1;

/// The legal moves of one roll, best first, with what each is worth and why.
pub struct UrExplanation(pub(crate) Explanation);

/// One move of an explanation. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrExplainedMove {
    /// Set this to `sizeof(UrExplainedMove)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// The mover's win chance after it.
    pub chance: f64,
    /// What it gives away of that, against the best move.
    pub regret: f64,
    /// The chance that the opponent's next roll lets it capture; 0 if the move keeps the turn or wins.
    pub exposure: f64,
    /// The move.
    pub candidate: UrMove,
    /// A UR_GRADE.
    pub grade: i32,
    /// How many moves the explanation has.
    pub move_count: u32,
    /// How many reasons this move has.
    pub reason_count: u32,
}

/// A fact about a move that sets it apart. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct UrReason {
    /// Set this to `sizeof(UrReason)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// 1 if it speaks for the move, and 0 if against it.
    pub good: i32,
    /// The name to match on, such as `leaves_middle_rosette`. Later releases may add more.
    pub code: [c_char; 32],
    /// Words that follow the move's name, such as `brings on a new piece`.
    pub text: [c_char; 128],
}

impl Default for UrReason {
    fn default() -> Self {
        Self { size: 0, good: 0, code: fixed_text(""), text: fixed_text("") }
    }
}

/// How one side played in a reviewed game. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrReviewPlay {
    /// Set this to `sizeof(UrReviewPlay)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// 1 for perfect play and about 0 for moves at random, or less for worse ones; NaN if no choice mattered.
    pub accuracy: f64,
    /// How often it rolled 0, 1, 2, 3 and 4.
    pub rolls: [u32; 5],
    /// The pieces that it captured.
    pub captures: u32,
}

/// As much of the text as leaves room for its NUL.
pub(crate) fn fixed_text<const N: usize>(text: &str) -> [c_char; N] {
    std::array::from_fn(|index| text.as_bytes().get(index).filter(|_| index + 1 < N).map_or(0, |&byte| byte as c_char))
}

impl UrExplanation {
    fn at(&self, rank: usize) -> Checked<&ExplainedMove> {
        item(&self.0.moves, rank, "rank")
    }
}

/// Explains every move of a roll, by the win chances that a review would use. Progress counts the positions of any solve.
///
/// # Safety
/// Unless NULL, `resolver` is a live handle, `job` is a live handle that no thread is changing, and `explanation` is
/// writable.
/// The caller owns `*explanation` and frees it with `ur_explanation_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_resolver_explain(
    resolver: *const UrResolver,
    position: UrPosition,
    roll: i32,
    job: *const UrJob,
    explanation: *mut *mut UrExplanation,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `resolver` and `job` are live handles, and `explanation` is writable.
        let (resolver, job, made) =
            unsafe { (borrow(resolver, "resolver")?, job_of(job), out(explanation, "explanation")?) };
        let decision = decision_of(position, roll)?;
        let chances = resolver.0.win_chances(decision.position.rules(), &job)?;
        made.put_new(UrExplanation(Explanation::of(decision, &chances, &job)?))
    })
}

/// Frees an explanation.
///
/// # Safety
/// Unless NULL, `explanation` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_explanation_free(explanation: *mut UrExplanation) {
    // SAFETY: unless NULL, `explanation` is a live handle in its last use.
    unsafe { free(explanation) }
}

/// The move at `rank`, from 0 for the best; UR_BAD_ARGUMENT past the last, and so for any if the turn is lost.
///
/// # Safety
/// Unless NULL, `explanation` is a live handle, and `explained` has its `size` set and is writable for so many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_explanation_move(
    explanation: *const UrExplanation,
    rank: usize,
    explained: *mut UrExplainedMove,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `explanation` is a live handle, and `explained` begins with the bytes that may be written.
        let (explanation, explained) =
            unsafe { (borrow(explanation, "explanation")?, out_sized(explained, "explained")?) };
        let found = explanation.at(rank)?;
        explained.put(UrExplainedMove {
            size: size_of::<UrExplainedMove>(),
            chance: found.chance,
            regret: found.regret,
            exposure: found.exposure,
            candidate: found.candidate.into(),
            grade: found.grade() as i32,
            move_count: explanation.0.moves.len() as u32,
            reason_count: found.reasons.len() as u32,
        })
    })
}

/// The reason at `index`, from 0 for the weightiest, of the move at `rank`.
///
/// # Safety
/// Unless NULL, `explanation` is a live handle, and `reason` has its `size` set and is writable for so many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_explanation_reason(
    explanation: *const UrExplanation,
    rank: usize,
    index: usize,
    reason: *mut UrReason,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `explanation` is a live handle, and `reason` begins with the bytes that may be written.
        let (explanation, reason) = unsafe { (borrow(explanation, "explanation")?, out_sized(reason, "reason")?) };
        let fact = item(&explanation.at(rank)?.reasons, index, "index")?.fact;
        let (code, text) = (fixed_text(fact.code()), fixed_text(&fact.to_string()));
        reason.put(UrReason { size: size_of::<UrReason>(), good: fact.is_good().into(), code, text })
    })
}

/// A sentence about the move at `rank`: UR_WORDS_WHY or UR_WORDS_VERDICT.
///
/// # Safety
/// Unless NULL, `explanation` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_explanation_words(
    explanation: *const UrExplanation,
    rank: usize,
    words: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        let words: fn(&ExplainedMove) -> String =
            choice(&[|it: &ExplainedMove| it.why.clone(), ExplainedMove::verdict], words, "words")?;
        // SAFETY: unless NULL, `explanation` is a live handle, `buffer` has room for `capacity` bytes, and `length` is
        // writable.
        unsafe { put_text(&words(borrow(explanation, "explanation")?.at(rank)?), buffer, capacity, length) }
    })
}

/// The whole explanation, as UR_COACH_TEXT or UR_COACH_JSON.
///
/// # Safety
/// Unless NULL, `explanation` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_explanation_format(
    explanation: *const UrExplanation,
    form: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        let format = choice(&[Explanation::to_string, Explanation::to_json], form, "form")?;
        // SAFETY: unless NULL, `explanation` is a live handle, `buffer` has room for `capacity` bytes, and `length` is
        // writable.
        unsafe { put_text(&format(&borrow(explanation, "explanation")?.0), buffer, capacity, length) }
    })
}

/// A side's accuracy, rolls and captures in a reviewed game.
///
/// # Safety
/// Unless NULL, `review` is a live handle that no thread is changing, and `play` has its `size` set and is writable for
/// so many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_review_play(review: *const UrReview, side: i32, play: *mut UrReviewPlay) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `review` is a live handle, and `play` begins with the number of bytes that may be written.
        let (review, play) = unsafe { (borrow(review, "review")?, out_sized(play, "play")?) };
        let totals = &review.0.sides()[side_of(side)?];
        let accuracy = totals.accuracy().unwrap_or(f64::NAN);
        play.put(UrReviewPlay {
            size: size_of::<UrReviewPlay>(),
            accuracy,
            rolls: totals.rolls,
            captures: totals.captures,
        })
    })
}

/// Why the best move of the turn at `index`, from 0, beats the played one; empty unless that gave away half a point.
///
/// # Safety
/// Unless NULL, `review` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_review_why(
    review: *const UrReview,
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `review` is a live handle.
        let comparison = item(unsafe { borrow(review, "review") }?.0.turns(), index, "index")?.comparison();
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(&comparison.map(|it| it.to_string()).unwrap_or_default(), buffer, capacity, length) }
    })
}

/// The game in a few sentences, on one line.
///
/// # Safety
/// Unless NULL, `review` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_review_story(
    review: *const UrReview,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `review` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(review, "review")?.0.story(), buffer, capacity, length) })
}

/// One player's progress and commonest kind of mistake, as UR_COACH_TEXT or UR_COACH_JSON. The reviews are of its
/// games, oldest first, and `sides` has its side in each.
///
/// # Safety
/// Unless NULL, `reviews` holds `count` items that are NULL or live handles that no thread is changing, `sides` holds
/// `count` items, `buffer` has room for `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_stats_format(
    reviews: *const *const UrReview,
    sides: *const u8,
    count: usize,
    form: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        let format = choice(&[Stats::to_string, Stats::to_json], form, "form")?;
        // SAFETY: unless NULL, both arrays hold `count` items, and each review is NULL or a live handle.
        let (reviews, sides) = unsafe {
            (
                check_each(items(reviews, count, "reviews")?, |&it| borrow(it, "a review"))?,
                items(sides, count, "sides")?,
            )
        };
        let mut stats = Stats::new();
        for (review, &side) in reviews.into_iter().zip(sides) {
            stats.add(&review.0, side_of(side)?, None);
        }
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(&format(&stats), buffer, capacity, length) }
    })
}
