//! Expectimax: the value of a move when both sides make the best of every roll, a fixed number of plies ahead.
//!
//! Every move and every lost turn is one ply. Each call runs on the calling thread, and fails for a depth above
//! [`DEPTH_MAX`], for a position with strays, when the job is cancelled, or when the search outgrows free memory.

mod horizon;
mod kernel;
mod lanes;
mod model;
mod node;
mod numbering;
mod resources;
mod scalar;
mod steps;
mod ties;
mod tree;

use horizon::Horizon;
use model::Model;
use node::Node;
pub use steps::Steps;
pub(crate) use ties::tie_order;
use tree::Tree;

use crate::{DEPTH_MAX, Error, Evaluator, Job, Moves, Position, Result, Roll, Scale, Simd};

/// About how many leaves [`position_values`] aims for in one search.
const LEAVES_OF_A_GROUP: usize = 1 << 17;

/// The utility that the published dataset gives each legal move, in move order; the rest of the array is unused.
///
/// It is the move's value by [`Steps`], less that of the position before it. Zero can come with either sign.
///
/// ```
/// use ur_core::{Job, Roll, expectimax};
///
/// let position = "2d1xx2/8/2l1xx2 l 6 0 6 0".parse()?;
/// assert_eq!(expectimax::utilities(position, Roll::ALL[1], 8, &Job::new())?[0], -0.15874124);
/// # Ok::<(), ur_core::Error>(())
/// ```
pub fn utilities(position: Position, roll: Roll, depth: u8, job: &Job) -> Result<[f32; Moves::MAX]> {
    utilities_with(Simd::current(), position, roll, depth, job)
}

/// [`utilities`] by kernels no wider than `simd`, for tests and benchmarks.
pub fn utilities_with(simd: Simd, position: Position, roll: Roll, depth: u8, job: &Job) -> Result<[f32; Moves::MAX]> {
    require_depth(depth, 1)?;
    let (rules, scale) = (position.rules, Steps.scale(position.rules)?);
    let values = value_moves(position, roll, scale, |roots, values| {
        let mut plies = depth - 1;
        if let Some(horizon) = Horizon::at(plies, roots.len(), rules, simd) {
            let mut nodes = [Node::LOST; Moves::MAX];
            nodes.iter_mut().zip(roots).for_each(|(node, &root)| *node = Node::of(root));
            horizon.values(&nodes[..roots.len()], values);
            return Ok(());
        }
        Tree::search((rules, scale), roots, values, job, |tree| {
            loop {
                tree.descend()?;
                plies -= 1;
                if let Some(horizon) = Horizon::at(plies, tree.width(), rules, simd) {
                    return Ok(horizon);
                }
            }
        })
    })?;
    let before = Steps::lead(position) as f32;
    Ok(values.map(|value| value - before))
}

/// The value of each legal move for the mover, on the evaluator's scale, in move order; the rest of the array is
/// unused. Depth 1 is one evaluation per move.
///
/// The evaluator sees each distinct leaf once, with light to move, in batches of up to 65,536. Its errors come back
/// unchanged, and a value that is not finite is an [`Evaluator`](crate::ErrorKind::Evaluator) error.
pub fn move_values(
    evaluator: &dyn Evaluator,
    position: Position,
    roll: Roll,
    depth: u8,
    job: &Job,
) -> Result<[f32; Moves::MAX]> {
    Ok(move_values_within(evaluator, position, roll, depth, usize::MAX, job)?.0)
}

/// [`move_values`] and their depth, for a search that deepens until `max_depth`, or until one more ply would have
/// over `leaf_budget` distinct leaves. It always makes depth 1.
pub fn move_values_within(
    evaluator: &dyn Evaluator,
    position: Position,
    roll: Roll,
    max_depth: u8,
    leaf_budget: usize,
    job: &Job,
) -> Result<([f32; Moves::MAX], u8)> {
    require_depth(max_depth, 1)?;
    let (rules, scale) = (position.rules, evaluator.scale(position.rules)?);
    let mut depth = 1;
    let values = value_moves(position, roll, scale, |roots, values| {
        Tree::search((rules, scale), roots, values, job, |tree| {
            while depth < max_depth && tree.descend_within(leaf_budget)? {
                depth += 1;
            }
            Ok(Model { evaluator, rules })
        })
    })?;
    Ok((values, depth))
}

/// Writes the value of each position for its side to move, before that side rolls. Depth 0 is the evaluator's own
/// value, and a finished game is worth the win or the loss.
///
/// The positions must share their rules. Neighbours are searched together, so they share leaves and calls of the
/// evaluator, which is treated as in [`move_values`].
pub fn position_values(
    evaluator: &dyn Evaluator,
    positions: &[Position],
    depth: u8,
    values: &mut [f32],
    job: &Job,
) -> Result<()> {
    require_depth(depth, 0)?;
    require_batch(positions, values)?;
    let Some(rules) = positions.first().map(|first| first.rules) else { return Ok(()) };
    let scale = evaluator.scale(rules)?;
    // Groups keep memory from growing with the number of positions. Each ply makes a search some eight times
    // as wide.
    let leaves_of_a_root = 8usize.pow(depth.min(5).into());
    let together = (LEAVES_OF_A_GROUP / leaves_of_a_root).clamp(Moves::MAX * 4, 1 << 16);
    for (roots, values) in positions.chunks(together).zip(values.chunks_mut(together)) {
        job.check()?;
        Tree::search((rules, scale), roots, values, job, |tree| {
            (0..depth).try_for_each(|_| tree.descend())?;
            Ok(Model { evaluator, rules })
        })?;
        // The search counts any finished game as lost, but a given position can be won for its side to move.
        for (value, _) in values.iter_mut().zip(roots).filter(|(_, root)| root.mover.home() == rules.pieces()) {
            *value = scale.win();
        }
    }
    Ok(())
}

/// The mover's value of each move, given a search that values the positions after them for their own movers.
#[inline]
fn value_moves(
    position: Position,
    roll: Roll,
    scale: Scale,
    search: impl FnOnce(&[Position], &mut [f32]) -> Result<()>,
) -> Result<[f32; Moves::MAX]> {
    let moves = position.require_no_strays()?.moves(roll);
    let (count, mut roots, mut values) = (moves.len(), [position; Moves::MAX], [0.0; Moves::MAX]);
    roots.iter_mut().zip(moves).for_each(|(root, chosen)| *root = position.play_unchecked(chosen));
    search(&roots[..count], &mut values[..count])?;
    for (value, root) in values.iter_mut().zip(&roots[..count]) {
        let own = if root.side == position.side { *value } else { scale.for_opponent(*value) };
        *value = if root.is_won() { scale.win() } else { own };
    }
    Ok(values)
}

fn require_depth(depth: u8, least: u8) -> Result<()> {
    if (least..=DEPTH_MAX).contains(&depth) {
        return Ok(());
    }
    Err(Error::bad_argument(format!("a search depth is from {least} to {DEPTH_MAX}, not {depth}")))
}

fn require_batch(positions: &[Position], values: &[f32]) -> Result<()> {
    if positions.len() != values.len() {
        let (positions, values) = (positions.len(), values.len());
        return Err(Error::bad_argument(format!("{positions} positions need as many values, not {values}")));
    }
    Position::shared_rules(positions).map(drop)
}
