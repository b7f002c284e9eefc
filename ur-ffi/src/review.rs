//! Luck and skill in a game.

use libc::c_char;
use ur_core::{
    WinChances,
    draw::TextStyle,
    network::Network,
    review::{Fortune, Grade, Review, SideReview, TurnReview},
    solver::Cost,
};

use crate::{
    board::UrOutcome,
    boundary::{borrow, borrow_mut, choice, free, guard, out, out_of_range, put_items, put_text, text},
    dice::UrCast,
    error::UrStatus,
    game::UrGame,
    job::{UrJob, job_of},
    moves::{UR_MOVES_MAX, UrMove},
    position::UrPosition,
    rules::UrRules,
    squares::{UR_NONE, side_of},
    table::UrTable,
};

/// No move was better.
pub const UR_GRADE_BEST: i32 = 0;
/// A regret below 0.015.
pub const UR_GRADE_GOOD: i32 = 1;
/// A regret of 0.015 or more.
pub const UR_GRADE_DOUBTFUL: i32 = 2;
/// A regret of 0.03 or more.
pub const UR_GRADE_BAD: i32 = 3;
/// A regret of 0.06 or more.
pub const UR_GRADE_VERY_BAD: i32 = 4;
/// The number of grades.
pub const UR_GRADES: usize = 5;
/// The most decisive turns that a side has.
pub const UR_DECISIVE_MAX: usize = 3;

/// Every turn and then the summary, as ASCII text.
pub const UR_REVIEW_TEXT: i32 = 0;
/// The summary alone, as ASCII text.
pub const UR_REVIEW_SUMMARY: i32 = 1;
/// One JSON object on one line.
pub const UR_REVIEW_JSON: i32 = 2;
/// A self-contained web page.
pub const UR_REVIEW_HTML: i32 = 3;
/// The same as one element, for a notebook or another page.
pub const UR_REVIEW_HTML_FRAGMENT: i32 = 4;

const _: () = assert!(UR_GRADES == Grade::ALL.len() && UR_DECISIVE_MAX == SideReview::DECISIVE_MAX);

const FORMS: [fn(&Review) -> String; 5] = [
    |review| review.to_text(TextStyle::ASCII),
    |review| review.to_summary(TextStyle::ASCII),
    Review::to_json,
    Review::to_html,
    Review::to_html_fragment,
];

/// A game measured against win chances. Every figure is a chance from 0 to 1, or a difference of two.
pub struct UrReview(pub(crate) Review);

/// What a review says of the game as a whole.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrReviewInfo {
    /// Light's win chance before the first roll.
    pub light_chance_at_start: f64,
    /// That, plus light's luck and dark's regret, minus dark's luck and light's regret: 1 or 0 in a game won on
    /// the board. A resignation does not change it.
    pub light_chance_at_end: f64,
    /// The rules.
    pub rules: UrRules,
    /// The number of turns.
    pub turns: u32,
    /// How the game ended.
    pub outcome: UrOutcome,
    /// 1 if the figures are estimates, not those of perfect play.
    pub estimated: u8,
}

/// One roll, and the move that was made of it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrReviewTurn {
    /// The position before it.
    pub position: UrPosition,
    /// Light's win chance before the roll.
    pub light_chance_before: f64,
    /// Light's win chance after the move.
    pub light_chance_after: f64,
    /// What the roll added to its side's win chance, had the best move followed.
    pub luck: f64,
    /// What the move gave away of its side's win chance.
    pub regret: f64,
    /// The mover's win chance after each of `candidates`.
    pub mover_chances: [f64; UR_MOVES_MAX],
    /// The legal moves, best first. The played move leads its equals.
    pub candidates: [UrMove; UR_MOVES_MAX],
    /// The move, unless the turn was lost.
    pub played: UrMove,
    /// The best move, unless the turn was lost.
    pub best: UrMove,
    /// Its number in the game's record, from 1.
    pub number: u32,
    /// What was rolled.
    pub cast: UrCast,
    /// Who rolled.
    pub side: u8,
    /// How many `candidates` there are: 0 if the turn was lost.
    pub candidate_count: u8,
    /// A UR_GRADE, or UR_NONE with fewer than two candidates.
    pub grade: i8,
    /// From -2 (a very unlucky roll) to 2 (a very lucky one).
    pub fortune: i8,
}

impl From<&TurnReview> for UrReviewTurn {
    fn from(turn: &TurnReview) -> Self {
        let candidate = |index: usize| turn.candidates.get(index);
        Self {
            position: turn.position.code(),
            light_chance_before: turn.light_chance_before,
            light_chance_after: turn.light_chance_after,
            luck: turn.luck,
            regret: turn.regret,
            mover_chances: std::array::from_fn(|index| candidate(index).map_or(0.0, |it| it.mover_chance)),
            candidates: std::array::from_fn(|index| candidate(index).map(|it| it.candidate.into()).unwrap_or_default()),
            played: turn.played.map(UrMove::from).unwrap_or_default(),
            best: turn.best().map(UrMove::from).unwrap_or_default(),
            number: turn.number,
            cast: turn.cast.into(),
            side: turn.side() as u8,
            candidate_count: turn.candidates.len() as u8,
            grade: turn.grade().map_or(UR_NONE as i8, |grade| grade as i8),
            fortune: turn.fortune() as i8 - Fortune::Ordinary as i8,
        }
    }
}

/// What the dice gave one side, and what it made of that.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrReviewSide {
    /// The win chance that its own rolls gave it, in all.
    pub luck: f64,
    /// The win chance that its moves gave away, in all.
    pub regret: f64,
    /// The mean regret of its decisions; NaN if it had none.
    pub error_rate: f64,
    /// The share of its decisions in which it played a best move; NaN if it had none.
    pub best_share: f64,
    /// Its turns with two or more moves to choose from.
    pub decisions: u32,
    /// How many of them had each UR_GRADE.
    pub grades: [u32; UR_GRADES],
    /// The numbers of its turns that changed the win chance most, the largest change first; then zeros.
    pub decisive_turns: [u32; UR_DECISIVE_MAX],
}

impl From<&SideReview> for UrReviewSide {
    fn from(side: &SideReview) -> Self {
        Self {
            luck: side.luck,
            regret: side.regret,
            error_rate: side.error_rate().unwrap_or(f64::NAN),
            best_share: side.best_share().unwrap_or(f64::NAN),
            decisions: side.decisions,
            grades: Grade::ALL.map(|grade| side.count(grade)),
            decisive_turns: std::array::from_fn(|index| side.decisive_turns.get(index).copied().unwrap_or(0)),
        }
    }
}

/// Reviews every turn of a game by the table for its rules. The review keeps neither. Progress counts turns.
///
/// With a NULL `table` a network gives estimates. Rules that solve in a moment are UR_UNSUPPORTED then: pass their
/// table, or let ur_resolver_review find it.
///
/// # Safety
/// Unless NULL, `game` and `job` are live handles that no thread is changing, `table` is a live handle, and `review` is
/// writable.
/// The caller owns `*review` and frees it with `ur_review_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_review_new(
    game: *const UrGame,
    table: *const UrTable,
    job: *const UrJob,
    review: *mut *mut UrReview,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `game` is a live handle and `review` is writable.
        let (game, review) = unsafe { (&borrow(game, "game")?.0, out(review, "review")?) };
        // SAFETY: unless NULL, `table` and `job` are live handles.
        let (table, job) = unsafe { (table.as_ref(), job_of(job)) };
        review.put_new(UrReview(match table {
            Some(table) => Review::of(game, &*table.0, &job)?,
            None if Cost::of(game.rules(), &job).is_quick => Review::of(game, Network::embedded(game.rules())?, &job)?,
            None => WinChances::estimated(game.rules())?.review(game, &job)?,
        }))
    })
}

/// Frees a review.
///
/// # Safety
/// Unless NULL, `review` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_review_free(review: *mut UrReview) {
    // SAFETY: unless NULL, `review` is a live handle in its last use.
    unsafe { free(review) }
}

/// Heads the text and the page with a title, which is shown as plain text.
///
/// # Safety
/// Unless NULL, `review` is a live handle that no other thread is using, and `title` ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_review_set_title(review: *mut UrReview, title: *const c_char) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `review` is a live handle in no other use and `title` ends in a NUL.
        let (review, title) = unsafe { (&mut borrow_mut(review, "review")?.0, text(title, "title")?) };
        *review = review.clone().with_title(title);
        Ok(())
    })
}

/// What the review says of the game as a whole.
///
/// # Safety
/// Unless NULL, `review` is a live handle that no thread is changing, and `info` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_review_info(review: *const UrReview, info: *mut UrReviewInfo) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `review` is a live handle and `info` is writable.
        let (review, info) = unsafe { (&borrow(review, "review")?.0, out(info, "info")?) };
        info.put(UrReviewInfo {
            light_chance_at_start: review.light_chance_at_start(),
            light_chance_at_end: review.light_chance_at_end(),
            rules: review.rules().code(),
            turns: review.turns().len() as u32,
            outcome: review.outcome().into(),
            estimated: review.is_estimated().into(),
        })
    })
}

/// Every turn, the lost ones too.
///
/// # Safety
/// Unless NULL, `review` is a live handle that no thread is changing, `turns` has room for `capacity` items, and
/// `count` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_review_turns(
    review: *const UrReview,
    turns: *mut UrReviewTurn,
    capacity: usize,
    count: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `review` is a live handle, `turns` has room for `capacity` items, and `count` is writable.
    guard(|| unsafe {
        put_items(borrow(review, "review")?.0.turns().iter().map(UrReviewTurn::from), turns, capacity, count)
    })
}

/// One side's totals.
///
/// # Safety
/// Unless NULL, `review` is a live handle that no thread is changing, and `totals` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_review_side(review: *const UrReview, side: i32, totals: *mut UrReviewSide) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `review` is a live handle and `totals` is writable.
        let (totals, review) = unsafe { (out(totals, "totals")?, borrow(review, "review")?) };
        let side = side_of(side)?;
        totals.put((&review.0.sides()[side]).into())
    })
}

/// The review in one of the UR_REVIEW forms. Text and HTML show the figures multiplied by 100.
///
/// # Safety
/// Unless NULL, `review` is a live handle that no thread is changing, `buffer` has room for `capacity` bytes, and
/// `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_review_format(
    review: *const UrReview,
    form: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        let format = choice(&FORMS, form, "form")?;
        // SAFETY: unless NULL, `review` is a live handle, `buffer` has room for `capacity` bytes, and `length` is
        // writable.
        unsafe { put_text(&format(&borrow(review, "review")?.0), buffer, capacity, length) }
    })
}

/// The name of a UR_GRADE, such as `very_bad`.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_grade_name(
    grade: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
    guard(|| unsafe { put_text(choice(&Grade::ALL, grade, "grade")?.code(), buffer, capacity, length) })
}

/// The name of a fortune from -2 to 2, such as `very_lucky`.
///
/// # Safety
/// Unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_fortune_name(
    fortune: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    guard(|| {
        let named = Fortune::ALL.into_iter().find(|&named| named as i32 - Fortune::Ordinary as i32 == fortune);
        let named = named.ok_or_else(|| out_of_range("fortune", fortune))?;
        // SAFETY: unless NULL, `buffer` has room for `capacity` bytes and `length` is writable.
        unsafe { put_text(named.code(), buffer, capacity, length) }
    })
}
