//! The classic search: expectiminimax in integers, deepened under a budget of nodes.

use std::hint::select_unpredictable;

use super::evaluate::{Evaluation, Weights};
use crate::{Board, DEPTH_MAX, Error, Job, Moves, Outcome, PLY_CAP, Position, Result, Roll, Rules};

/// The value of a win, to which the search adds the plies that it had left.
pub const WIN: i64 = 1_000_000;

/// Subtrees this deep take long enough to be worth a look at the job.
const CHECK_DEPTH: u8 = 4;

/// What a search may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Search {
    /// The greatest depth, from 1 to [`DEPTH_MAX`]. Depth 1 looks only at the moves themselves.
    pub depth: u8,
    /// The most nodes, over all depths. Depth 1 always finishes.
    pub budget: u64,
    /// The weights of the evaluation.
    pub weights: Weights,
}

impl Search {
    /// The largest budget.
    pub const BUDGET_MAX: u64 = 2_000_000_000;
}

/// How much a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The greatest depth that finished.
    pub depth: u8,
    /// The positions visited, over all depths.
    pub nodes: u64,
    /// Whether the budget cut a depth short.
    pub stopped: bool,
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thought {
    /// The value of each move for the mover, in the order of the moves.
    pub values: Vec<i64>,
    /// How much it did.
    pub effort: Effort,
}

impl Thought {
    /// The index and value of the best move; of equals, the last.
    pub fn best(&self) -> Option<(usize, i64)> {
        self.values.iter().copied().enumerate().max_by_key(|(_, value)| *value)
    }
}

/// Searches the [moves](Board::moves) of a roll. There are none to value if the game is over.
pub fn search(board: &Board, roll: Roll, rules: Rules, limits: Search, job: &Job) -> Result<Thought> {
    if !(1..=DEPTH_MAX).contains(&limits.depth) || limits.budget > Search::BUDGET_MAX {
        let message = format!("a search goes 1 to {DEPTH_MAX} plies deep, with at most {} nodes", Search::BUDGET_MAX);
        return Err(Error::bad_argument(message));
    }
    search_moves(board.under(rules), board.ply, &board.moves(roll, rules), limits, false, job)
}

/// A forced move needs no search to be chosen, so it gets one only if it `values_forced` moves.
pub(crate) fn search_moves(
    position: Position,
    ply: u64,
    moves: &Moves,
    limits: Search,
    values_forced: bool,
    job: &Job,
) -> Result<Thought> {
    let mut thought = Thought::default();
    if moves.is_empty() || Outcome::of(position, ply).is_some() {
        return Ok(thought);
    }
    let evaluation = Evaluation::new(position.rules, limits.weights);
    let mut tree = Tree { evaluation, job, nodes: 0, budget: u64::MAX, draw_at: 0, failure: None };
    for depth in 1..=limits.depth {
        tree.draw_at = i64::from(depth) - (PLY_CAP - ply) as i64;
        let values = moves.clone().map(|chosen| tree.visit(position, position.play_unchecked(chosen), depth - 1));
        let Some(values) = values.collect() else {
            thought.effort.stopped = true;
            break;
        };
        (thought.values, thought.effort.depth) = (values, depth);
        // Depth 1 always finishes, so the budget applies only after it.
        tree.budget = limits.budget;
        if tree.nodes >= limits.budget || (moves.len() == 1 && !values_forced) {
            break;
        }
    }
    thought.effort.nodes = tree.nodes;
    tree.failure.map_or(Ok(thought), Err)
}

struct Tree<'a> {
    evaluation: Evaluation,
    job: &'a Job<'a>,
    nodes: u64,
    budget: u64,
    /// The number of plies left to search at which the ply cap is reached.
    draw_at: i64,
    failure: Option<Error>,
}

impl Tree<'_> {
    /// The value of `position` for whoever was to move in its `parent`, or `None` if the search must stop.
    #[inline(always)]
    fn visit(&mut self, parent: Position, position: Position, left: u8) -> Option<i64> {
        if self.nodes >= self.budget {
            return None;
        }
        self.nodes += 1;
        if position.is_won() {
            return Some(WIN + i64::from(left));
        }
        let value = match left {
            _ if i64::from(left) == self.draw_at => 0,
            0 => self.evaluation.of(position),
            1 => self.expect_leaves(position)?,
            _ => self.expect_deeper(position, left)?,
        };
        Some(select_unpredictable(position.side == parent.side, value, -value))
    }

    /// Most nodes are leaves, so their parents get a copy of the loop with the evaluation inlined.
    #[inline(never)]
    fn expect_leaves(&mut self, position: Position) -> Option<i64> {
        self.expect(position, 1)
    }

    #[inline(never)]
    fn expect_deeper(&mut self, position: Position, left: u8) -> Option<i64> {
        if left >= CHECK_DEPTH
            && let Err(error) = self.job.check()
        {
            self.failure = Some(error);
            return None;
        }
        self.expect(position, left)
    }

    /// The mean over the rolls of the best value for the side to move, with `left` plies to search.
    #[inline(always)]
    fn expect(&mut self, position: Position, left: u8) -> Option<i64> {
        let mut sum = 0;
        for roll in Roll::ALL {
            let chance = self.evaluation.chances[usize::from(roll.steps())];
            if chance == 0 {
                continue;
            }
            let mut origins = position.origins(roll);
            let mut best = if origins == 0 { self.visit(position, position.passed(), left - 1)? } else { i64::MIN };
            while origins != 0 {
                best = best.max(self.visit(position, position.advanced(origins.trailing_zeros(), roll), left - 1)?);
                origins &= origins - 1;
            }
            sum += i64::from(chance) * best;
        }
        Some(sum / 16)
    }
}
