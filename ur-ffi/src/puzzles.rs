//! Puzzles, generated or made of any decision.

use libc::c_char;
use ur_core::coach::{Puzzle, Puzzles, Theme};

use crate::{
    boundary::{borrow, borrow_mut, free, guard, out, out_sized, put_text, seed, text},
    coach::{UrExplanation, fixed_text},
    error::UrStatus,
    job::{UrJob, job_of},
    moves::UrMove,
    player::decision_of,
    position::UrPosition,
    resolver::UrResolver,
    rules::{UrRules, rules_of},
};

/// A sequence of puzzles, which the rules and the seed fix.
pub struct UrPuzzles(Puzzles);

/// A decision with two or more moves, and its answer.
pub struct UrPuzzle(Puzzle);

/// What a puzzle asks, and its answer. Later releases may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrPuzzleInfo {
    /// Set this to `sizeof(UrPuzzleInfo)` before the call. It comes back as the number of bytes filled.
    pub size: usize,
    /// The position.
    pub position: UrPosition,
    /// The best move's win chance minus the second best's.
    pub margin: f64,
    /// The answer.
    pub best: UrMove,
    /// The roll to play.
    pub roll: i32,
    /// Such as `middle_rosette`, or `other` if it has none.
    pub theme: [c_char; 32],
    /// `easy`, `medium` or `hard`.
    pub difficulty: [c_char; 32],
}

/// Begins a sequence of puzzles. Each has light to move, a theme, and one move that is best by 3 points or more.
/// `theme` and `difficulty` are names such as `capture` and `hard`, or empty for any. Progress counts the positions of
/// any solve.
///
/// # Safety
/// Unless NULL, `resolver` is a live handle, `seed_bytes` holds `seed_length` bytes, both names end in a NUL, `job` is a
/// live handle that no thread is changing, and `puzzles` is writable.
/// The caller owns `*puzzles` and frees it with `ur_puzzles_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_puzzles_new(
    resolver: *const UrResolver,
    rules: UrRules,
    seed_bytes: *const u8,
    seed_length: usize,
    theme: *const c_char,
    difficulty: *const c_char,
    job: *const UrJob,
    puzzles: *mut *mut UrPuzzles,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `resolver` and `job` are live handles, and `puzzles` is writable.
        let (resolver, job, made) = unsafe { (borrow(resolver, "resolver")?, job_of(job), out(puzzles, "puzzles")?) };
        // SAFETY: unless NULL, `seed_bytes` holds `seed_length` bytes, and both names end in a NUL.
        let (seed, theme, difficulty) =
            unsafe { (seed(seed_bytes, seed_length)?, text(theme, "theme")?, text(difficulty, "difficulty")?) };
        let theme = (!theme.is_empty()).then(|| theme.parse()).transpose()?;
        let difficulty = (!difficulty.is_empty()).then(|| difficulty.parse()).transpose()?;
        let rules = rules_of(rules)?;
        let all = Puzzles::new(rules, seed, resolver.0.win_chances(rules, &job)?)?;
        made.put_new(UrPuzzles(all.with_theme(theme).with_difficulty(difficulty)))
    })
}

/// Frees a sequence. Its puzzles live on.
///
/// # Safety
/// Unless NULL, `puzzles` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_puzzles_free(puzzles: *mut UrPuzzles) {
    // SAFETY: unless NULL, `puzzles` is a live handle in its last use.
    unsafe { free(puzzles) }
}

/// The next puzzle; UR_UNSUPPORTED if the rules have no more of the kind that is wanted.
///
/// # Safety
/// Unless NULL, `puzzles` is a live handle that no other thread is using, `job` is a live handle that no thread is
/// changing, and `puzzle` is writable.
/// The caller owns `*puzzle` and frees it with `ur_puzzle_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_puzzles_next(
    puzzles: *mut UrPuzzles,
    job: *const UrJob,
    puzzle: *mut *mut UrPuzzle,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `puzzles` is a live handle in no other use, `job` is one too, and `puzzle` is writable.
        let (puzzles, job, made) = unsafe { (borrow_mut(puzzles, "puzzles")?, job_of(job), out(puzzle, "puzzle")?) };
        made.put_new(UrPuzzle(puzzles.0.find(&job)?))
    })
}

/// Makes a puzzle of any decision with two or more moves, such as a mistake that a review has found.
///
/// # Safety
/// Unless NULL, `resolver` is a live handle, `job` is a live handle that no thread is changing, and `puzzle` is writable.
/// The caller owns `*puzzle` and frees it with `ur_puzzle_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_puzzle_new(
    resolver: *const UrResolver,
    position: UrPosition,
    roll: i32,
    job: *const UrJob,
    puzzle: *mut *mut UrPuzzle,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `resolver` and `job` are live handles, and `puzzle` is writable.
        let (resolver, job, made) = unsafe { (borrow(resolver, "resolver")?, job_of(job), out(puzzle, "puzzle")?) };
        let decision = decision_of(position, roll)?;
        let chances = resolver.0.win_chances(decision.position.rules(), &job)?;
        made.put_new(UrPuzzle(Puzzle::of(decision, &chances, &job)?))
    })
}

/// Frees a puzzle.
///
/// # Safety
/// Unless NULL, `puzzle` is a live handle that no other thread is using. It must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_puzzle_free(puzzle: *mut UrPuzzle) {
    // SAFETY: unless NULL, `puzzle` is a live handle in its last use.
    unsafe { free(puzzle) }
}

/// What the puzzle asks, and its answer.
///
/// # Safety
/// Unless NULL, `puzzle` is a live handle, and `info` has its `size` set and is writable for so many bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_puzzle_info(puzzle: *const UrPuzzle, info: *mut UrPuzzleInfo) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `puzzle` is a live handle, and `info` begins with the number of bytes that may be written.
        let (puzzle, info) = unsafe { (&borrow(puzzle, "puzzle")?.0, out_sized(info, "info")?) };
        info.put(UrPuzzleInfo {
            size: size_of::<UrPuzzleInfo>(),
            position: puzzle.decision().position.code(),
            margin: puzzle.margin(),
            best: puzzle.best().candidate.into(),
            roll: puzzle.decision().roll.steps().into(),
            theme: fixed_text(puzzle.theme().map_or(Theme::OTHER, Theme::code)),
            difficulty: fixed_text(puzzle.difficulty().code()),
        })
    })
}

/// Every move of the puzzle, with its reasons. A move solves it if its grade is UR_GRADE_BEST or UR_GRADE_GOOD.
///
/// # Safety
/// Unless NULL, `puzzle` is a live handle and `explanation` is writable.
/// The caller owns `*explanation` and frees it with `ur_explanation_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_puzzle_explanation(
    puzzle: *const UrPuzzle,
    explanation: *mut *mut UrExplanation,
) -> UrStatus {
    // SAFETY: unless NULL, `puzzle` is a live handle and `explanation` is writable.
    guard(|| unsafe {
        out(explanation, "explanation")?.put_new(UrExplanation(borrow(puzzle, "puzzle")?.0.explanation().clone()))
    })
}

/// The puzzle as one JSON object on one line, as `ur puzzles --json` writes it.
///
/// # Safety
/// Unless NULL, `puzzle` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_puzzle_json(
    puzzle: *const UrPuzzle,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> UrStatus {
    // SAFETY: unless NULL, `puzzle` is a live handle, `buffer` has room for `capacity` bytes, and `length` is writable.
    guard(|| unsafe { put_text(&borrow(puzzle, "puzzle")?.0.to_json(), buffer, capacity, length) })
}
