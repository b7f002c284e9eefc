//! The search proper: list the distinct nodes level by level, value the last level, and carry the values back.

use std::{cell::Cell, hint::select_unpredictable};

use super::{
    budget::{checkpoint, reserve},
    node::{Child, Node, list_children},
    numbering::{Edge, Numbering},
};
use crate::{Job, Position, Result, Roll, Rules, Scale};

/// The parents whose children are listed at once.
const PARENTS_AT_ONCE: usize = 1 << 10;
/// Edges take ten times the memory of their parents, so a wider level finds them again on the way back.
const PARENTS_WITH_EDGES_MAX: usize = 1 << 16;
/// The most memory that a thread keeps for its next search.
const KEPT_BYTES_MAX: usize = 16 << 20;
const NO_MOVE: f32 = f32::NEG_INFINITY;

/// Values the last level of a search.
pub(super) trait Leaves {
    /// The most nodes to give to one call of `evaluate`.
    const BATCH: usize;

    /// Writes the value of each node for its mover. `spare` is a list to use freely.
    fn evaluate(&self, nodes: &[Node], values: &mut [f32], spare: &mut Vec<Position>) -> Result<()>;
}

/// The distinct nodes at one distance from the roots.
#[derive(Default)]
struct Level {
    /// [`Node::LOST`], then the nodes.
    nodes: Vec<Node>,
    /// The edges from the level above, in a run for each chunk of parents.
    edges: Vec<Edge>,
    /// Where each run ends. Empty if the edges were not kept.
    run_ends: Vec<usize>,
}

/// Lists that outlive a search, so that the next one allocates nothing.
#[derive(Default)]
struct Scratch {
    levels: Vec<Level>,
    numbering: Numbering,
    children: Vec<Child>,
    /// The value of each node of one level for its mover and for its opponent.
    values: Vec<[f32; 2]>,
    values_above: Vec<[f32; 2]>,
    /// A value for each leaf of a batch, or for each roll of each parent of a chunk.
    floats: Vec<f32>,
    positions: Vec<Position>,
}

impl Scratch {
    /// The size of the lists that grow with the search.
    fn bytes(&self) -> usize {
        let words: usize = self.levels.iter().map(|level| level.nodes.capacity() + level.edges.capacity()).sum();
        8 * (words + self.values.capacity() + self.values_above.capacity()) + self.numbering.bytes()
    }
}

thread_local! {
    /// Empty during a search, so an evaluator that searches gets lists of its own.
    static SPARE: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// A search under way.
pub(super) struct Tree<'a> {
    rules: Rules,
    scale: Scale,
    job: &'a Job<'a>,
    /// The levels below the roots.
    depth: usize,
    scratch: &'a mut Scratch,
}

impl Tree<'_> {
    /// Writes the value of each root for its mover, where a finished game counts as lost.
    ///
    /// `grow` makes the tree as deep as it should be, and says how to value its last level.
    pub fn search<L: Leaves>(
        (rules, scale): (Rules, Scale),
        roots: &[Position],
        values: &mut [f32],
        job: &Job,
        grow: impl FnOnce(&mut Tree) -> Result<L>,
    ) -> Result<()> {
        let mut scratch = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let mut tree = Tree { rules, scale, job, depth: 0, scratch: &mut scratch };
        tree.plant(roots)?;
        let leaves = grow(&mut tree)?;
        tree.value_leaves(&leaves)?;
        while tree.depth > 0 {
            tree.ascend()?;
        }
        for (value, edge) in values.iter_mut().zip(&scratch.levels[0].edges) {
            *value = scratch.values.as_flattened()[edge.target as usize];
        }
        if scratch.bytes() <= KEPT_BYTES_MAX {
            SPARE.try_with(|spare| spare.set(Some(scratch))).ok();
        }
        Ok(())
    }

    /// The number of unfinished nodes on the last level.
    pub fn width(&self) -> usize {
        self.scratch.levels[self.depth].nodes.len() - 1
    }

    /// Adds a level.
    pub fn descend(&mut self) -> Result<()> {
        self.descend_within(usize::MAX).map(drop)
    }

    /// Adds a level unless it would be wider than `width_max`, and says whether it did.
    pub fn descend_within(&mut self, width_max: usize) -> Result<bool> {
        let keeps_edges = self.width() <= PARENTS_WITH_EDGES_MAX;
        self.open_level(self.depth + 1);
        let Scratch { levels, numbering, children, .. } = self.scratch;
        let (above, below) = levels.split_at_mut(self.depth + 1);
        let level = &mut below[0];
        for parents in above[self.depth].nodes[1..].chunks(PARENTS_AT_ONCE) {
            checkpoint(self.job, parents.len())?;
            list_children(self.rules, parents, children);
            numbering.link(children, &mut level.nodes, &mut level.edges, self.job)?;
            if level.nodes.len() - 1 > width_max {
                return Ok(false);
            }
            if keeps_edges {
                level.run_ends.push(level.edges.len());
            } else {
                level.edges.clear();
            }
        }
        self.depth += 1;
        Ok(true)
    }

    fn open_level(&mut self, depth: usize) {
        if self.scratch.levels.len() == depth {
            self.scratch.levels.push(Level::default());
        }
        let level = &mut self.scratch.levels[depth];
        level.nodes.clear();
        level.nodes.push(Node::LOST);
        level.edges.clear();
        level.run_ends.clear();
        self.scratch.numbering.reset();
    }

    fn plant(&mut self, roots: &[Position]) -> Result<()> {
        self.open_level(0);
        let Scratch { levels, numbering, children, .. } = self.scratch;
        let Level { nodes, edges, .. } = &mut levels[0];
        children.clear();
        children.extend(roots.iter().map(|&root| Child { node: Node::of(root), choice: 0, passes: false }));
        numbering.link(children, nodes, edges, self.job)
    }

    fn value_leaves<L: Leaves>(&mut self, leaves: &L) -> Result<()> {
        let Scratch { levels, values, floats, positions, .. } = self.scratch;
        let nodes = &levels[self.depth].nodes;
        start_values(values, nodes.len(), self.scale)?;
        for batch in nodes[1..].chunks(L::BATCH) {
            checkpoint(self.job, batch.len())?;
            floats.clear();
            floats.resize(batch.len(), 0.0);
            leaves.evaluate(batch, floats, positions)?;
            values.extend(floats.iter().map(|&value| [value, self.scale.for_opponent(value)]));
        }
        Ok(())
    }

    /// Turns the values of the last level into those of the level above, which becomes the last.
    fn ascend(&mut self) -> Result<()> {
        let Scratch { levels, numbering, children, values, values_above, floats, .. } = self.scratch;
        let (above, below) = levels.split_at_mut(self.depth);
        let (nodes, level) = (&above[self.depth - 1].nodes, &mut below[0]);
        let chances = Roll::ALL.map(|roll| f32::from(self.rules.weight(roll)) / f32::from(self.rules.throws()));
        start_values(values_above, nodes.len(), self.scale)?;
        numbering.reset();
        let mut run = 0..0;
        for (chunk, parents) in nodes[1..].chunks(PARENTS_AT_ONCE).enumerate() {
            checkpoint(self.job, parents.len())?;
            if let Some(&end) = level.run_ends.get(chunk) {
                run = run.end..end;
            } else {
                level.edges.clear();
                list_children(self.rules, parents, children);
                numbering.link(children, &mut level.nodes, &mut level.edges, self.job)?;
                run = 0..level.edges.len();
            }
            floats.clear();
            floats.resize(Roll::ALL.len() * parents.len(), NO_MOVE);
            choose(&level.edges[run.clone()], values.as_flattened(), floats);
            let means = floats.as_chunks().0.iter().map(|best| mean(best, &chances));
            values_above.extend(means.map(|value| [value, self.scale.for_opponent(value)]));
        }
        std::mem::swap(values, values_above);
        self.depth -= 1;
        Ok(())
    }
}

/// Starts a level's values with those of [`Node::LOST`].
fn start_values(values: &mut Vec<[f32; 2]>, nodes: usize, scale: Scale) -> Result<()> {
    values.clear();
    reserve(values, nodes)?;
    values.push([scale.for_opponent(scale.win()), scale.win()]);
    Ok(())
}

/// Raises each choice to the value of its best edge.
fn choose(edges: &[Edge], values: &[f32], best: &mut [f32]) {
    for edge in edges {
        let (value, best) = (values[edge.target as usize], &mut best[edge.choice as usize]);
        *best = if value > *best { value } else { *best };
    }
}

/// The mean over the rolls. The order of the sum decides the last bit, and is the published dataset's.
#[inline(always)]
fn mean(best: &[f32; 5], chances: &[f32; 5]) -> f32 {
    // Where no turn can be lost, roll 0 has no chance, and any finite value will do for it.
    let lost_turn = if best[0] > f32::MIN { best[0] } else { f32::MIN };
    let or_lost_turn =
        |best: f32| select_unpredictable(best.to_bits() == NO_MOVE.to_bits(), lost_turn.to_bits(), best.to_bits());
    best.iter().zip(chances).fold(0.0, |sum, (&best, chance)| sum + chance * f32::from_bits(or_lost_turn(best)))
}
