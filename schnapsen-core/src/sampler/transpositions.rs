//! What the solver has already proved about nodes.

use super::node::Node;

/// Small enough to stay in a core's own cache.
const BITS: u32 = 13;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: (u64, u16, u32),
    bounds: (i8, i8),
}

#[derive(Default)]
pub(super) struct Transpositions {
    entries: Vec<Entry>,
    /// Tells apart the sampled deals, whose talons differ.
    deal: u32,
}

impl Transpositions {
    /// Forgets the previous deal.
    pub fn start_deal(&mut self) {
        self.entries.resize(1 << BITS, Entry::default());
        self.deal += 1;
    }

    /// The least and the most that the node is known to be worth.
    pub fn get(&self, node: &Node) -> Option<(i8, i8)> {
        let (slot, key) = self.locate(node);
        let entry = &self.entries[slot];
        (entry.key == key).then_some(entry.bounds)
    }

    pub fn put(&mut self, node: &Node, bounds: (i8, i8)) {
        let (slot, key) = self.locate(node);
        self.entries[slot] = Entry { key, bounds };
    }

    fn locate(&self, node: &Node) -> (usize, (u64, u16, u32)) {
        let (sides, rest) = node.key();
        let hash = (sides ^ sides >> 29 ^ u64::from(rest) << 20).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((hash >> (64 - BITS)) as usize, (sides, rest, self.deal))
    }
}
