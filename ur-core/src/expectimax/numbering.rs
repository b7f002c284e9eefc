//! Gives each distinct node of a layer a number.

use std::hint::select_unpredictable;

use super::{
    node::{Child, Node},
    resources::{checkpoint, reserve},
};
use crate::{Job, Result};

/// A table of up to this many slots stays in cache, so it can afford to be sparse.
const CACHED_SLOTS: usize = 1 << 17;
/// The slots or nodes handled between two checks of the job.
const STRIDE: usize = 1 << 16;

/// A [`Child`] whose node has been numbered.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// Twice the node's number, plus 1 if the turn has passed.
    pub target: u32,
    pub choice: u32,
}

/// A hash table of indices into a list of nodes. The list starts with [`Node::LOST`], so 0 can mark a free slot.
#[derive(Default)]
pub(super) struct Numbering {
    slots: Vec<u32>,
    /// About how long the list will grow.
    expected: usize,
}

impl Numbering {
    /// Forgets the list, so as to serve another.
    pub fn reset(&mut self) {
        self.slots.clear();
        self.expected = 0;
    }

    /// Spares the table from being rebuilt on the way to about so many nodes.
    pub fn expect(&mut self, nodes: usize) {
        self.expected = nodes;
    }

    pub fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<u32>()
    }

    /// Appends an edge for each child, and to `nodes` those that it lacks.
    pub fn link(&mut self, children: &[Child], nodes: &mut Vec<Node>, edges: &mut Vec<Edge>, job: &Job) -> Result<()> {
        let mut count = nodes.len();
        reserve(nodes, children.len())?;
        self.make_room(nodes, count + children.len(), job)?;
        nodes.resize(count + children.len(), Node::LOST);
        let first_edge = edges.len();
        reserve(edges, children.len())?;
        edges.resize(first_edge + children.len(), Edge { target: 0, choice: 0 });
        let (slots, list) = (&mut self.slots[..], &mut nodes[..]);
        for (edge, &Child { node, choice, passes }) in edges[first_edge..].iter_mut().zip(children) {
            let mut number = 0;
            if node != Node::LOST {
                // Whether a node is new is a coin toss, so both cases run the same instructions: it is put at the end
                // of the list, a free slot leads there, and the list grows only if that is where it was found.
                list[count] = node;
                let mut slot = first_slot(node, slots.len());
                loop {
                    number = select_unpredictable(slots[slot] == 0, count as u32, slots[slot]);
                    if list[number as usize] == node {
                        break;
                    }
                    slot = (slot + 1) & (slots.len() - 1);
                }
                slots[slot] = number;
                count += usize::from(number as usize == count);
            }
            *edge = Edge { target: 2 * number + u32::from(passes), choice };
        }
        nodes.truncate(count);
        Ok(())
    }

    /// Rebuilds the table for `nodes` unless it could hold `most` nodes and stay half free.
    fn make_room(&mut self, nodes: &[Node], most: usize, job: &Job) -> Result<()> {
        if self.slots.len() >= 2 * most {
            return Ok(());
        }
        let sparse = (4 * most.max(self.expected)).min(CACHED_SLOTS);
        let size = sparse.max(2 * most).next_power_of_two();
        self.slots.clear();
        reserve(&mut self.slots, size)?;
        while self.slots.len() < size {
            checkpoint(job, self.slots.len())?;
            self.slots.resize(size.min(self.slots.len() + STRIDE), 0);
        }
        for (number, &node) in nodes.iter().enumerate().skip(1) {
            if number % STRIDE == 0 {
                job.check()?;
            }
            let mut slot = first_slot(node, size);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (size - 1);
            }
            self.slots[slot] = number as u32;
        }
        Ok(())
    }
}

/// A slot among a power of two. Nodes differ in few bits, and one multiplication would leave them in long runs.
#[inline(always)]
fn first_slot(node: Node, slots: usize) -> usize {
    const ODD: u64 = 0xD6E8_FEB8_6659_FD93;
    let mixed = node.0.wrapping_mul(ODD);
    ((mixed ^ mixed >> 32).wrapping_mul(ODD) >> (64 - slots.trailing_zeros())) as usize
}
