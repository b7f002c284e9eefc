//! Goes through the game from its end to its start, holding only the pairs that moves can still lead to.

use std::{
    cmp::Reverse,
    mem,
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    buffer::Buffer,
    index::Index,
    kernel::{Plan, Row},
    order::{self, Chunk},
    pair::{Pair, Tile},
    shape::{Class, Shape},
};
use crate::{Job, Result};

/// What the work on one pair is given besides the pair.
pub(super) struct PairWork<'a, T> {
    /// The finished pairs that its moves lead to.
    pub later: &'a [Pair],
    /// Its part of the array in index order: the block in which each of its classes moves.
    pub blocks: [&'a mut [T]; 2],
    /// The threads that it may use.
    pub threads: usize,
    /// To be checked often.
    pub job: &'a Job<'a>,
    /// The job's progress, to add to.
    pub done: &'a AtomicU64,
}

/// Where a pair's values are kept.
///
/// A pair needs its rows from its own stage on, and for as long as a move of a stage still to come can lead to it.
/// After that, other pairs use them.
struct Slot {
    classes: [Class; 2],
    /// The [advance](Shape::advance) of both classes, which its whole stage shares.
    advance: usize,
    tiles: usize,
    /// Its part of the workspace.
    rows: Range<usize>,
}

/// Every pair, the most advanced first.
fn slots(shape: &Shape) -> Vec<Slot> {
    let pairs = shape.classes().flat_map(|a| shape.classes().filter(move |b| a <= *b).map(move |b| [a, b]));
    let mut pairs: Vec<_> = pairs.map(|classes| (Pair::size(shape, classes), classes)).collect();
    // Placing the largest first leaves few gaps, and starting on them lets a stage's threads finish together.
    pairs.sort_by_key(|&((_, rows), _)| Reverse(rows));
    let mut slots: Vec<Slot> = Vec::new();
    for ((tiles, rows), classes) in pairs {
        let advance = shape.advance(classes[0]) + shape.advance(classes[1]);
        let live_together = slots.iter().filter(|other| other.advance.abs_diff(advance) <= shape.longest_advance());
        // The values are kept twice: to roll, and passed.
        let rows = first_gap(live_together.map(|other| other.rows.clone()).collect(), 2 * rows);
        slots.push(Slot { classes, advance, tiles, rows });
    }
    slots.sort_by_key(|slot| Reverse(slot.advance));
    slots
}

/// The lowest run of `length` rows that overlaps none of those that are `taken`.
fn first_gap(mut taken: Vec<Range<usize>>, length: usize) -> Range<usize> {
    taken.sort_by_key(|rows| rows.start);
    let mut start = 0;
    for rows in taken {
        if rows.start >= start + length {
            break;
        }
        start = start.max(rows.end);
    }
    start..start + length
}

fn workspace_rows(slots: &[Slot]) -> usize {
    slots.iter().map(|slot| slot.rows.end).max().unwrap_or(0)
}

/// An upper estimate of the bytes that a pass needs besides the array that it fills.
pub(super) fn working_memory(shape: &Shape) -> u64 {
    /// A tile, its plan and its targets, with room for their lists to grow.
    const PER_TILE: usize = 2 * size_of::<Tile>() + size_of::<Plan>() + 20 * size_of::<usize>();
    let slots = slots(shape);
    let lists = |stage: &[Slot]| -> usize {
        let per_pair = 2 * size_of::<u32>() * shape.numerals() * (shape.longest_advance() + 1);
        stage.iter().map(|slot| slot.tiles * PER_TILE + per_pair).sum()
    };
    let lists = slots.chunk_by(|a, b| a.advance == b.advance).map(lists).max().unwrap_or(0);
    workspace_rows(&slots) as u64 * size_of::<Row>() as u64 + lists as u64
}

/// The pairs of classes, in stages whose pairs lead only to earlier stages.
pub(super) struct Stages<'a> {
    index: &'a Index,
    order: Vec<Chunk>,
    slots: Vec<Slot>,
    /// Used over and over, since fresh memory costs as much as several backups.
    workspace: Buffer<Row>,
}

impl<'a> Stages<'a> {
    pub fn new(index: &'a Index) -> Result<Self> {
        let slots = slots(&index.shape);
        let workspace = Buffer::zeroed(workspace_rows(&slots))?;
        Ok(Self { index, order: order::chunks(&index.shape), slots, workspace })
    }

    /// Calls `visit` on every pair, after all that it leads to, and returns the starting position's value to roll.
    ///
    /// `items` has an item for each position. `progress` is what was done before this pass, and the total.
    pub fn pass<T: Send>(
        &mut self,
        items: &mut [T],
        job: &Job,
        progress: (u64, u64),
        visit: impl Fn(&mut Pair, PairWork<T>) -> Result<()> + Sync,
    ) -> Result<f32> {
        let (shape, done) = (self.index.shape, AtomicU64::new(progress.0));
        let total = progress.1;
        let reporting = Job::new().with_threads(job.threads()).with_progress(|_| {
            // The end is the caller's to report.
            let report = job.report(done.load(Relaxed).min(total - 1), total);
            if report.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let mut blocks = self.split(items);
        let mut take = |[mover, opponent]: [Class; 2]| mem::take(&mut blocks[mover * shape.class_bound() + opponent]);
        let mut later: Vec<Pair> = Vec::new();
        for stage in self.slots.chunk_by(|a, b| a.advance == b.advance) {
            let farthest = stage[0].advance + shape.longest_advance();
            later.retain(|pair| shape.advance(pair.classes[0]) + shape.advance(pair.classes[1]) <= farthest);
            let parts = stage.iter().map(|slot| (slot, [take(slot.classes), take([slot.classes[1], slot.classes[0]])]));
            let threads = job.threads().div_ceil(stage.len());
            let finished = reporting.map(parts, |(slot, blocks), job| {
                let values = self.workspace.pointer().wrapping_add(slot.rows.start);
                // SAFETY: the workspace is zeroed, starts on a page, holds every slot and outlives the pairs. The slot
                // has twice the pair's rows. The other live pairs, of this stage and in `later`, are within one move's
                // advance of it, so `slots` gave them other rows.
                let mut pair = unsafe { Pair::new(shape, slot.classes, &self.order, values) };
                visit(&mut pair, PairWork { later: &later, blocks, threads, job, done: &done })?;
                Ok(pair)
            })?;
            later.extend(finished);
        }
        let last = later.last().expect("the start is in the last pair");
        let tile = last.tiles.last().expect("the start is in the last tile");
        Ok(last.to_roll(tile)[0][0])
    }

    /// The items of each block, by the mover's class and the opponent's.
    fn split<'b, T>(&self, mut items: &'b mut [T]) -> Vec<&'b mut [T]> {
        let bound = self.index.shape.class_bound();
        let next = |block: usize| {
            let length = self.index.block_range([block / bound, block % bound]).len();
            items.split_off_mut(..length).expect("an item for each position")
        };
        (0..bound * bound).map(next).collect()
    }
}

impl<T> PairWork<'_, T> {
    /// The number of positions in the pair.
    pub fn positions(&self) -> u64 {
        (self.blocks[0].len() + self.blocks[1].len()) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    /// Pairs write to the workspace without locks on the strength of this.
    #[test]
    fn pairs_that_live_together_share_no_row() {
        for rules in [Rules::FINKEL, Rules::MASTERS, Rules::BLITZ] {
            let shape = Shape::new(rules);
            let slots = slots(&shape);
            for (index, slot) in slots.iter().enumerate() {
                for other in slots[..index].iter().filter(|at| at.advance <= slot.advance + shape.longest_advance()) {
                    assert!(other.rows.end <= slot.rows.start || slot.rows.end <= other.rows.start, "{rules}");
                }
            }
        }
    }

    #[test]
    fn the_named_games_fit_in_their_memory_limits() {
        for (rules, limit) in [(Rules::FINKEL, 1_500_000_000), (Rules::MASTERS, 6_000_000_000)] {
            let index = Index::new(rules);
            let needed = 2 * index.len() as u64 + working_memory(&index.shape);
            assert!(needed < limit, "{rules} needs {needed} bytes");
        }
    }
}
