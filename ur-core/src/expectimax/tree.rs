//! The search proper: list the distinct nodes layer by layer, value the last layer, and carry the values back.

use std::{cell::Cell, hint::select_unpredictable};

use super::{
    node::{Child, Node, list_children},
    numbering::{Edge, Numbering},
    resources::{checkpoint, reserve},
};
use crate::{Job, Position, Result, Roll, Rules, Scale};

/// The parents whose children are listed at once: few, so that a layer that outgrows its budget is soon given up.
const PARENTS_AT_ONCE: usize = 1 << 6;
/// About how many times wider a layer is than the one above.
const GROWTH: usize = 5;
/// Edges take ten times the memory of their parents, so a wider layer finds them again on the way back.
const PARENTS_WITH_EDGES_MAX: usize = 1 << 16;
/// The most memory that a thread keeps for its next search.
const KEPT_BYTES_MAX: usize = 16 << 20;
const NO_MOVE: f32 = f32::NEG_INFINITY;

/// Values the last layer of a search.
pub(super) trait Leaves {
    /// The most nodes to give to one call of `evaluate`.
    const BATCH: usize;

    /// Writes the value of each node for its mover. `spare` is a list to use freely.
    fn evaluate(&self, nodes: &[Node], values: &mut [f32], spare: &mut Vec<Position>) -> Result<()>;
}

/// The distinct nodes at one distance from the roots.
#[derive(Default)]
struct Layer {
    /// [`Node::LOST`], then the nodes.
    nodes: Vec<Node>,
    /// The edges from the layer above, in a run for each chunk of parents.
    edges: Vec<Edge>,
    /// Where each run ends. Empty if the edges were not kept.
    run_ends: Vec<usize>,
}

/// Lists that outlive a search, so that the next one allocates nothing.
#[derive(Default)]
struct Scratch {
    layers: Vec<Layer>,
    numbering: Numbering,
    children: Vec<Child>,
    /// The value of each node of one layer for its mover and for its opponent.
    values: Vec<[f32; 2]>,
    values_above: Vec<[f32; 2]>,
    /// A value for each leaf of a batch, or for each roll of each parent of a chunk.
    floats: Vec<f32>,
    positions: Vec<Position>,
}

impl Scratch {
    /// The size of the lists that grow with the search.
    fn bytes(&self) -> usize {
        let words: usize = self.layers.iter().map(|layer| layer.nodes.capacity() + layer.edges.capacity()).sum();
        8 * (words + self.values.capacity() + self.values_above.capacity()) + self.numbering.bytes()
    }
}

thread_local! {
    /// Empty during a search, so an evaluator that searches gets lists of its own.
    static KEPT_SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// A search under way.
pub(super) struct Tree<'a> {
    rules: Rules,
    scale: Scale,
    job: &'a Job<'a>,
    /// The plies from the roots to the last layer.
    depth: usize,
    scratch: &'a mut Scratch,
}

impl Tree<'_> {
    /// Writes the value of each root for its mover, where a finished game counts as lost.
    ///
    /// `grow` makes the tree as deep as it should be, and says how to value its last layer.
    pub fn search<L: Leaves>(
        (rules, scale): (Rules, Scale),
        roots: &[Position],
        values: &mut [f32],
        job: &Job,
        grow: impl FnOnce(&mut Tree) -> Result<L>,
    ) -> Result<()> {
        let mut scratch = KEPT_SCRATCH.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let mut tree = Tree { rules, scale, job, depth: 0, scratch: &mut scratch };
        tree.add_roots(roots)?;
        let leaves = grow(&mut tree)?;
        tree.value_leaves(&leaves)?;
        while tree.depth > 0 {
            tree.ascend()?;
        }
        for (value, edge) in values.iter_mut().zip(&scratch.layers[0].edges) {
            *value = scratch.values.as_flattened()[edge.target as usize];
        }
        if scratch.bytes() <= KEPT_BYTES_MAX {
            KEPT_SCRATCH.try_with(|kept| kept.set(Some(scratch))).ok();
        }
        Ok(())
    }

    /// The number of unfinished nodes on the last layer.
    pub fn width(&self) -> usize {
        self.scratch.layers[self.depth].nodes.len() - 1
    }

    /// Adds a layer.
    pub fn descend(&mut self) -> Result<()> {
        self.descend_within(usize::MAX).map(drop)
    }

    /// Adds a layer unless it would be wider than `width_max`, and says whether it did.
    pub fn descend_within(&mut self, width_max: usize) -> Result<bool> {
        let width = self.width();
        let keeps_edges = width <= PARENTS_WITH_EDGES_MAX;
        self.open_layer(self.depth + 1);
        let Scratch { layers, numbering, children, .. } = self.scratch;
        let (above, below) = layers.split_at_mut(self.depth + 1);
        let layer = &mut below[0];
        numbering.expect(width_max.min(GROWTH * width));
        for (chunk, parents) in above[self.depth].nodes[1..].chunks(PARENTS_AT_ONCE).enumerate() {
            checkpoint(self.job, chunk * PARENTS_AT_ONCE)?;
            let children = list_children(self.rules, parents, children);
            numbering.link(children, &mut layer.nodes, &mut layer.edges, self.job)?;
            if layer.nodes.len() - 1 > width_max {
                return Ok(false);
            }
            if keeps_edges {
                layer.run_ends.push(layer.edges.len());
            } else {
                layer.edges.clear();
            }
        }
        self.depth += 1;
        Ok(true)
    }

    fn open_layer(&mut self, depth: usize) {
        if self.scratch.layers.len() == depth {
            self.scratch.layers.push(Layer::default());
        }
        let layer = &mut self.scratch.layers[depth];
        layer.nodes.clear();
        layer.nodes.push(Node::LOST);
        layer.edges.clear();
        layer.run_ends.clear();
        self.scratch.numbering.reset();
    }

    fn add_roots(&mut self, roots: &[Position]) -> Result<()> {
        self.open_layer(0);
        let Scratch { layers, numbering, children, .. } = self.scratch;
        let Layer { nodes, edges, .. } = &mut layers[0];
        children.clear();
        reserve(children, roots.len())?;
        children.extend(roots.iter().map(|&root| Child { node: Node::of(root), choice: 0, passes: false }));
        numbering.link(children, nodes, edges, self.job)
    }

    fn value_leaves<L: Leaves>(&mut self, leaves: &L) -> Result<()> {
        let Scratch { layers, values, floats, positions, .. } = self.scratch;
        let nodes = &layers[self.depth].nodes;
        start_values(values, nodes.len(), self.scale)?;
        for batch in nodes[1..].chunks(L::BATCH) {
            checkpoint(self.job, batch.len())?;
            floats.clear();
            reserve(floats, batch.len())?;
            floats.resize(batch.len(), 0.0);
            leaves.evaluate(batch, floats, positions)?;
            values.extend(floats.iter().map(|&value| [value, self.scale.for_opponent(value)]));
        }
        Ok(())
    }

    /// Turns the values of the last layer into those of the layer above, which becomes the last.
    fn ascend(&mut self) -> Result<()> {
        let Scratch { layers, numbering, children, values, values_above, floats, .. } = self.scratch;
        let (above, below) = layers.split_at_mut(self.depth);
        let (nodes, layer) = (&above[self.depth - 1].nodes, &mut below[0]);
        let chances = Roll::ALL.map(|roll| f32::from(self.rules.weight(roll)) / f32::from(self.rules.throws()));
        start_values(values_above, nodes.len(), self.scale)?;
        numbering.reset();
        let mut run = 0..0;
        for (chunk, parents) in nodes[1..].chunks(PARENTS_AT_ONCE).enumerate() {
            checkpoint(self.job, chunk * PARENTS_AT_ONCE)?;
            if let Some(&end) = layer.run_ends.get(chunk) {
                run = run.end..end;
            } else {
                layer.edges.clear();
                let children = list_children(self.rules, parents, children);
                numbering.link(children, &mut layer.nodes, &mut layer.edges, self.job)?;
                run = 0..layer.edges.len();
            }
            floats.clear();
            reserve(floats, Roll::ALL.len() * parents.len())?;
            floats.resize(Roll::ALL.len() * parents.len(), NO_MOVE);
            choose(&layer.edges[run.clone()], values.as_flattened(), floats);
            let means = floats.as_chunks().0.iter().map(|best| mean(best, &chances));
            values_above.extend(means.map(|value| [value, self.scale.for_opponent(value)]));
        }
        std::mem::swap(values, values_above);
        self.depth -= 1;
        Ok(())
    }
}

/// Starts a layer's values with those of [`Node::LOST`].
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
