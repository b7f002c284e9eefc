//! The classic bot's parts, on any board.

use ur_core::classic::{self, Effort, Search, Weights};

use crate::{
    board::UrBoard,
    boundary::{borrow, guard, narrow, out, out_of_range},
    dice::roll_of,
    error::UrStatus,
    job::{UrJob, job_of},
    rules::{UrRules, rules_of},
    squares::{UR_NONE, side_of},
};

/// The highest classic level.
pub const UR_CLASSIC_LEVELS: i32 = 4;
/// The classic search's value of a win, to which it adds the depth that it had left.
pub const UR_CLASSIC_WIN: i64 = 1000000;
/// The budget of nodes that a level has unless its name gives one.
pub const UR_CLASSIC_BUDGET_DEFAULT: u64 = 1000000;
/// The largest budget of nodes.
pub const UR_CLASSIC_BUDGET_MAX: u64 = 2000000000;

const _: () = assert!(
    UR_CLASSIC_LEVELS == classic::LEVELS as i32
        && UR_CLASSIC_WIN == classic::WIN
        && UR_CLASSIC_BUDGET_DEFAULT == classic::DEFAULT_BUDGET
        && UR_CLASSIC_BUDGET_MAX == Search::BUDGET_MAX
);

/// How much the classic evaluation cares for each thing besides progress, of which a step is worth 16.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrWeights {
    /// The cost of a step that is certain to be lost to a capture.
    pub exposed: i32,
    /// The worth of a piece on a shared rosette.
    pub rosette: i32,
    /// The cost of a piece in the hand.
    pub entry: i32,
}

impl From<UrWeights> for Weights {
    fn from(UrWeights { exposed, rosette, entry }: UrWeights) -> Self {
        Self { exposed, rosette, entry }
    }
}

/// What a classic search may do.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrSearch {
    /// The most nodes, over all depths. Depth 1 always finishes.
    pub budget: u64,
    /// The greatest depth, from 1 to UR_DEPTH_MAX.
    pub depth: i32,
    /// The weights of the evaluation.
    pub weights: UrWeights,
}

/// How much a classic search did.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrEffort {
    /// The positions visited, over all depths.
    pub nodes: u64,
    /// The greatest depth that finished.
    pub depth: i32,
    /// 1 if the budget cut a depth short.
    pub stopped: i32,
}

impl From<Effort> for UrEffort {
    fn from(effort: Effort) -> Self {
        Self { nodes: effort.nodes, depth: effort.depth.into(), stopped: effort.stopped.into() }
    }
}

/// What a classic search found.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct UrThought {
    /// How much it did.
    pub effort: UrEffort,
    /// The best move's value for the mover.
    pub value: i64,
    /// Its index among ur_board_moves; UR_NONE, with the rest 0, if there is no move or the game is over.
    pub index: i32,
}

/// How a level from 1 up searches. Level 1 is greedy, and gives all zeroes; a level above the top gives the top.
///
/// # Safety
/// Unless NULL, `search` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_classic_rung(rules: UrRules, level: i32, search: *mut UrSearch) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `search` is writable.
        let search = unsafe { out(search, "search") }?;
        if level < 1 {
            return Err(out_of_range("level", level));
        }
        let level = u8::try_from(level).unwrap_or(u8::MAX);
        let Some(Search { depth, budget, weights }) = classic::rung(level, rules_of(rules)?.route()) else {
            return search.put(UrSearch::default());
        };
        let Weights { exposed, rosette, entry } = weights;
        search.put(UrSearch { budget, depth: depth.into(), weights: UrWeights { exposed, rosette, entry } })
    })
}

/// The classic evaluation of a board for one side.
///
/// # Safety
/// Unless NULL, `board` is readable and `value` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_classic_evaluate(
    board: *const UrBoard,
    rules: UrRules,
    side: i32,
    weights: UrWeights,
    value: *mut i64,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `board` is readable and `value` is writable.
        let (board, value) = unsafe { (borrow(board, "board")?, out(value, "value")?) };
        let board = board.checked()?;
        value.put(classic::evaluate(&board, side_of(side)?, rules_of(rules)?, weights.into()))
    })
}

/// The index among ur_board_moves of the last capture, else the last rosette, else the last move; or UR_NONE.
///
/// # Safety
/// Unless NULL, `board` is readable and `index` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_classic_greedy(
    board: *const UrBoard,
    rules: UrRules,
    roll: i32,
    index: *mut i32,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `board` is readable and `index` is writable.
        let (board, index) = unsafe { (borrow(board, "board")?, out(index, "index")?) };
        let found = classic::greedy(&board.checked()?, roll_of(roll)?, rules_of(rules)?);
        index.put(found.map_or(UR_NONE, |found| found as i32))
    })
}

/// Searches the moves of a roll, on the calling thread.
///
/// # Safety
/// Unless NULL, `board` is readable, `job` is a live handle that no thread is changing, and `thought` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ur_classic_search(
    board: *const UrBoard,
    rules: UrRules,
    roll: i32,
    search: UrSearch,
    job: *const UrJob,
    thought: *mut UrThought,
) -> UrStatus {
    guard(|| {
        // SAFETY: unless NULL, `board` is readable, `job` is a live handle, and `thought` is writable.
        let (board, thought, job) = unsafe { (borrow(board, "board")?, out(thought, "thought")?, job_of(job)) };
        let board = board.checked()?;
        let limits =
            Search { depth: narrow(search.depth, "depth")?, budget: search.budget, weights: search.weights.into() };
        let found = classic::search(&board, roll_of(roll)?, rules_of(rules)?, limits, &job)?;
        let (index, value) = found.best().map_or((UR_NONE, 0), |(index, value)| (index as i32, value));
        thought.put(UrThought { effort: found.effort.into(), value, index })
    })
}
