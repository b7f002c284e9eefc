//! The pairs of a game, in *stages* whose moves lead only to their own pairs and to more advanced stages.

use std::{
    cmp::Reverse,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    block::Layouts,
    index::Index,
    method::Method,
    order::{self, Chunk, Slots},
    shape::{Class, Shape},
    targets::Targets,
};
use crate::{Job, Progress};

/// Pairs whose two classes have the same [advance](Shape::advance) in all. None of them leads to another.
pub(super) struct Stage {
    /// The largest first, so that threads finish together.
    pub pairs: Vec<[Class; 2]>,
}

impl Stage {
    pub fn blocks(&self) -> impl Iterator<Item = [Class; 2]> {
        self.pairs.iter().copied().flat_map(blocks_of)
    }
}

/// The classes of a pair's two blocks, or of its one.
pub(super) fn blocks_of([first, second]: [Class; 2]) -> impl Iterator<Item = [Class; 2]> {
    [[first, second], [second, first]].into_iter().take(if first == second { 1 } else { 2 })
}

/// Every stage, from the end of the game to its start.
pub(super) fn stages(shape: &Shape, layouts: &Layouts) -> Vec<Stage> {
    let pairs = shape.classes().flat_map(|a| shape.classes().filter(move |b| a <= *b).map(move |b| [a, b]));
    let mut pairs: Vec<_> = pairs.map(|[a, b]| (shape.advance(a) + shape.advance(b), [a, b])).collect();
    pairs.sort_by_key(|&(advance, pair)| Reverse((advance, layouts.length_of(blocks_of(pair)))));
    let stages = pairs.chunk_by(|a, b| a.0 == b.0);
    stages.map(|stage| Stage { pairs: stage.iter().map(|&(_, pair)| pair).collect() }).collect()
}

/// What the work on every pair shares.
pub(super) struct Tiling<'a> {
    pub index: &'a Index,
    pub layouts: &'a Layouts,
    pub chunks: Vec<Chunk>,
    pub slots: Slots,
    pub targets: Targets,
}

impl<'a> Tiling<'a> {
    pub fn new(index: &'a Index, layouts: &'a Layouts, method: Method) -> Self {
        let (chunks, slots) = order::chunks(&index.shape, method);
        Self { index, layouts, chunks, targets: Targets::new(&index.shape, &slots), slots }
    }

    /// The positions of a pair.
    pub fn positions(&self, pair: [Class; 2]) -> u64 {
        blocks_of(pair).map(|block| self.index.block_range(block).len() as u64).sum()
    }

    /// An upper estimate of its bytes. The order of the fillings, and sorting them, take less than their targets.
    pub fn memory(shape: &Shape) -> usize {
        2 * Targets::memory(shape)
    }
}

/// A job on the same threads that reports what they add to `done`. The end is the caller's to report.
pub(super) fn reporting<'a>(job: &'a Job, done: &'a AtomicU64, total: u64) -> Job<'a> {
    job.relaying(move |_| Progress { done: done.load(Relaxed).min(total - 1), total })
}
