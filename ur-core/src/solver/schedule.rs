//! The order in which the solver takes the pairs, and how long it holds each finished block.
//!
//! A pair starts as soon as the blocks that it reads are finished, and a block is freed with its last reader.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use super::{
    block::{Layouts, Segment},
    buffer::Buffer,
    format::Stored,
    index::Index,
    pages::Pages,
    shape::{Class, Shape},
    stages::{Tiling, blocks_of, stages},
    warm_start,
};
use crate::{Job, Result};

const POLL: Duration = Duration::from_micros(200);

/// A block, shared by the pair that solves it and those that read it.
#[derive(Clone, Default)]
pub(super) struct SharedBlock(Arc<OnceLock<Buffer<Segment>>>);

impl SharedBlock {
    /// Empty until the block is finished.
    pub fn values(&self) -> &[Segment] {
        self.0.get().map_or(&[], Buffer::as_slice)
    }
}

/// The solving of one pair.
pub(super) struct Step {
    pub pair: [Class; 2],
    inputs: Vec<([Class; 2], SharedBlock)>,
    outputs: Vec<SharedBlock>,
}

impl Step {
    /// The values of the blocks that the pair reads. Steps are taken in order, so other threads are at work on them.
    pub fn wait_for_inputs(&self, job: &Job) -> Result<HashMap<[Class; 2], &[Segment]>> {
        while self.inputs.iter().any(|(_, block)| block.values().is_empty()) {
            job.check()?;
            thread::sleep(POLL);
        }
        Ok(self.inputs.iter().map(|(classes, block)| (*classes, block.values())).collect())
    }

    /// Hands the pair's blocks to their readers, and lets go of the inputs.
    pub fn finish(self, blocks: Vec<Buffer<Segment>>) -> Vec<SharedBlock> {
        for (output, values) in self.outputs.iter().zip(blocks) {
            output.0.get_or_init(|| values);
        }
        self.outputs
    }
}

/// Every pair, after all that it reads.
pub(super) fn schedule(shape: &Shape, layouts: &Layouts) -> Vec<Step> {
    let (mut blocks, mut steps) = (HashMap::<_, SharedBlock>::new(), Vec::new());
    for stage in stages(shape, layouts) {
        for &pair in &stage.pairs {
            let inputs = inputs_of(shape, pair).into_iter().map(|block| (block, blocks[&block].clone())).collect();
            let outputs = blocks_of(pair).map(|block| blocks.entry(block).or_default().clone()).collect();
            steps.push(Step { pair, inputs, outputs });
        }
    }
    steps
}

/// The finished blocks that a pair's moves lead to, and that its first guess is made from.
fn inputs_of(shape: &Shape, pair: [Class; 2]) -> HashSet<[Class; 2]> {
    let of_block = |[mover, opponent]: [Class; 2]| {
        let next = shape.next_classes(mover);
        let reached = next.map(move |(next, keeps_turn)| if keeps_turn { [opponent, next] } else { [next, opponent] });
        reached.chain(warm_start::neighbours(shape, [mover, opponent]))
    };
    blocks_of(pair).flat_map(of_block).collect()
}

/// Upper estimates of the bytes that a solve needs at once, its table included.
pub(super) struct Needs {
    /// The table counts only as far as it is written, since its other pages take up no memory yet.
    pub memory: u64,
    pub addresses: u64,
}

impl Needs {
    pub fn of(index: &Index) -> Self {
        let (shape, layouts) = (&index.shape, Layouts::new(index.shape));
        let written = |unwritten: usize| (size_of::<Stored>() * (index.len() - unwritten)) as u64;
        let (mut unwritten, mut held, mut memory, mut addresses) = (0, HashSet::new(), 0, 0);
        let mut note = |held: &HashSet<[Class; 2]>, unwritten| {
            let footprints = || held.iter().map(|&block| Buffer::<Segment>::footprint(layouts.of(block).length));
            // The short route's many small stages overlap when there are many threads.
            let with_overlap = |bytes: u64| if shape.has_exits() { bytes + bytes / 2 } else { bytes };
            memory = memory.max(written(unwritten) + with_overlap(footprints().sum()));
            addresses = addresses.max(written(0) + with_overlap(footprints().map(Pages::addresses).sum()));
        };
        // From the last stage back, which shows what each must keep for those after it.
        for stage in stages(shape, &layouts).iter().rev() {
            held.extend(stage.blocks());
            note(&held, unwritten);
            unwritten += stage.blocks().map(|block| index.block_range(block).len()).sum::<usize>();
            held.extend(stage.pairs.iter().flat_map(|&pair| inputs_of(shape, pair)));
            note(&held, unwritten);
            held.retain(|block| stage.blocks().all(|own| own != *block));
        }
        let lists = Tiling::memory(shape) as u64;
        Self { memory: memory + lists, addresses: addresses + lists }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn the_named_games_fit_in_their_memory_limits() {
        for (rules, limit) in [(Rules::FINKEL, 600_000_000), (Rules::MASTERS, 2_000_000_000)] {
            let needed = Needs::of(&Index::new(rules)).memory;
            assert!(needed < limit, "{rules} needs {needed} bytes");
        }
    }

    #[test]
    fn a_block_is_freed_with_its_last_reader() {
        let shape = Shape::new(Rules::FINKEL);
        let mut steps = schedule(&shape, &Layouts::new(shape));
        let last = steps.pop().unwrap();
        drop(steps);
        assert!(!last.inputs.is_empty());
        assert!(last.inputs.iter().all(|(_, block)| Arc::strong_count(&block.0) == 1));
    }
}
