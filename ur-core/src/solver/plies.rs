//! The passes of a sweep, and the values that they leave.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    block::{Block, Layouts, STRIP, Segment, uniform_tile},
    buffer::Buffer,
    index::Index,
    kernel::{Kernel, Task},
    method::Method,
    order::Slots,
    pair::Pair,
    prefetch::look_up_many,
    shape::{Class, FILLING_RANKS, FILLINGS, Shape},
    stages::{Stage, Tiling, blocks_of, reporting, stages},
};
use crate::{Evaluator, Job, Position, Result, Rules, Simd, board::army::sum_of_steps, expectimax::Steps};

const SEGMENTS_COPIED_AT_ONCE: usize = 1 << 19;

/// Every position's value by [`Steps`], searched so many plies deep.
pub(super) struct Plies {
    index: Index,
    layouts: Layouts,
    slots: Slots,
    /// Where each block starts, by its [number](Shape::block_number). A stage's blocks are side by side.
    starts: Vec<usize>,
    values: Buffer<Segment>,
    /// The value of a win.
    pub win: f32,
}

impl Plies {
    /// Makes a pass for each ply. Progress is in positions swept.
    pub fn new(index: Index, plies: u8, simd: Simd, job: &Job) -> Result<Self> {
        let (shape, layouts) = (index.shape, Layouts::new(index.shape));
        let (stages, win) = (stages(&shape, &layouts), Steps.scale(shape.rules)?.win());
        let (mut starts, mut length) = (vec![0; shape.class_bound().pow(2)], 0);
        for block in stages.iter().flat_map(Stage::blocks) {
            starts[shape.block_number(block)] = length;
            length += layouts.of(block).length;
        }
        let mut values = Buffer::zeroed(length)?;
        let (done, total) = (AtomicU64::new(0), u64::from(plies.max(1)) * index.len() as u64);
        let tiling = Tiling::new(&index, &layouts, Method::Fastest);
        let passes =
            Passes { tiling: &tiling, kernel: Kernel::new(shape.rules, simd), starts: &starts, win, done: &done };
        let team = reporting(job, &done, total);
        passes.fill_leaves(&stages, values.as_mut_slice(), &team)?;
        let mut deeper = Buffer::zeroed(longest_stage(&stages, &layouts))?;
        for _ in 0..plies {
            // From the start of the game on, so that moves lead to stages that the pass has not changed yet.
            for stage in stages.iter().rev() {
                passes.deepen(stage, values.as_mut_slice(), deeper.as_mut_slice(), &team)?;
            }
        }
        job.report(total, total)?;
        let slots = tiling.slots;
        Ok(Self { index, layouts, slots, starts, values, win })
    }

    /// An upper estimate of the most bytes that [`new`](Self::new) holds at once.
    pub fn memory_needed(rules: Rules) -> u64 {
        let (shape, footprint) = (Shape::new(rules), Buffer::<Segment>::footprint);
        let layouts = Layouts::new(shape);
        let deeper = footprint(longest_stage(&stages(&shape, &layouts), &layouts));
        Self::memory_kept(rules) + deeper + Tiling::memory(&shape) as u64
    }

    /// The bytes of the values, which stay.
    pub fn memory_kept(rules: Rules) -> u64 {
        let shape = Shape::new(rules);
        let layouts = Layouts::new(shape);
        let blocks = shape.classes().flat_map(|mover| shape.classes().map(move |opponent| [mover, opponent]));
        Buffer::<Segment>::footprint(layouts.length_of(blocks))
    }

    pub fn rules(&self) -> Rules {
        self.index.shape.rules
    }

    /// The value of an unfinished position without strays, for its side to move.
    #[inline]
    pub fn of(&self, position: Position) -> f32 {
        to_roll(Segment::flatten(self.values.as_slice())[self.place_of(position.passed())])
    }

    /// Passes `take` the same for each position, in order.
    #[inline]
    pub fn of_many(&self, positions: &[Position], mut take: impl FnMut(f32)) {
        let values = Segment::flatten(self.values.as_slice());
        look_up_many(values, positions, |position| self.place_of(position.passed()), |_, passed| take(to_roll(passed)));
    }

    /// Where a position's passed value is.
    #[inline(always)]
    fn place_of(&self, position: Position) -> usize {
        let (shape, armies) = (&self.index.shape, [position.mover, position.opponent]);
        let (classes, shared) = (armies.map(|army| shape.class_of(army)), shape.shared_of(position));
        let group = self.layouts.of(classes).group(self.index.group_of(shared)).expect("a group for each position");
        let [row, column] = armies.map(|army| usize::from(FILLING_RANKS[army.0 as usize % 16]));
        let strip = self.starts[shape.block_number(classes)]
            + group.tile(self.slots.of(shared)).start
            + column / STRIP * usize::from(group.rows);
        (strip + row) * STRIP + column % STRIP
    }
}

/// The search never gives a negative zero, and unlike a negation nor does this.
#[inline]
fn to_roll(passed: f32) -> f32 {
    0.0 - passed
}

/// A position's value at no plies.
#[inline]
pub(super) fn leaf(position: Position) -> f32 {
    let mut value = [0.0];
    Steps.evaluate(&[position], &mut value).expect("counting steps cannot fail");
    value[0]
}

fn longest_stage(stages: &[Stage], layouts: &Layouts) -> usize {
    stages.iter().map(|stage| layouts.length_of(stage.blocks())).max().unwrap_or(0)
}

/// What all passes share.
struct Passes<'a> {
    tiling: &'a Tiling<'a>,
    kernel: Kernel,
    starts: &'a [usize],
    win: f32,
    done: &'a AtomicU64,
}

impl Passes<'_> {
    fn range_of(&self, block: [Class; 2]) -> Range<usize> {
        let start = self.starts[self.tiling.index.shape.block_number(block)];
        start..start + self.tiling.layouts.of(block).length
    }

    /// Gives each of these blocks, which are side by side, its part of `values`.
    fn split<'b>(
        &self,
        blocks: impl Iterator<Item = [Class; 2]>,
        mut values: &'b mut [Segment],
    ) -> Vec<([Class; 2], &'b mut [Segment])> {
        let part = |block| (block, values.split_off_mut(..self.range_of(block).len()).expect("room for each block"));
        blocks.map(part).collect()
    }

    fn fill_leaves(&self, stages: &[Stage], values: &mut [Segment], job: &Job) -> Result<()> {
        let (tiling, shape) = (self.tiling, self.tiling.index.shape);
        // A leaf's value is a sum over pieces, so a row and a column each add the steps on their entry squares.
        let steps = FILLINGS.map(|filling| sum_of_steps(filling.into()) as f32);
        let blocks = self.split(stages.iter().flat_map(Stage::blocks), values);
        job.map(blocks.into_iter().rev(), |(classes, values), job| {
            let layout = tiling.layouts.of(classes);
            for (number, visit) in tiling.chunks.iter().flat_map(|chunk| &chunk.visits).enumerate() {
                job.check_at(number)?;
                let Some(group) = layout.group(visit.group) else { continue };
                let corner = leaf(shape.position(classes, visit.shared, [0, 0]).passed());
                let strips = values[group.tile(visit.slots[0])].chunks_mut(group.rows.into());
                for (strip, enemy) in strips.zip(steps.as_chunks::<STRIP>().0) {
                    for (segment, own) in strip.iter_mut().zip(steps) {
                        segment.0 = enemy.map(|enemy| -(corner + enemy - own));
                    }
                }
            }
            Ok(())
        })?;
        Ok(())
    }

    /// Makes a stage's values one ply deeper. A pair's wait in `deeper` until none of its old ones is needed.
    fn deepen(&self, stage: &Stage, values: &mut [Segment], deeper: &mut [Segment], job: &Job) -> Result<()> {
        let (later, mut own) = values.split_at_mut(self.range_of(stage.pairs[0]).start);
        let mut deeper = &mut deeper[..];
        let parts = stage.pairs.iter().map(|&pair| {
            let length = self.tiling.layouts.length_of(blocks_of(pair));
            (pair, [&mut own, &mut deeper].map(|values| values.split_off_mut(..length).expect("room for each pair")))
        });
        let threads = job.threads().div_ceil(stage.pairs.len());
        job.map(parts, |(pair, [old, new]), job| {
            let team = job.relaying(|progress| progress).with_threads(threads);
            self.back_up(pair, later, old, new, &team)?;
            let parts = old.chunks_mut(SEGMENTS_COPIED_AT_ONCE).zip(new.chunks(SEGMENTS_COPIED_AT_ONCE));
            team.map(parts, |(old, new), _| {
                old.copy_from_slice(new);
                Ok(())
            })?;
            self.done.fetch_add(self.tiling.positions(pair), Relaxed);
            Ok(())
        })?;
        Ok(())
    }

    /// Writes a pair's `new` values, given its `old` ones and those of all `later` stages.
    fn back_up(
        &self,
        classes: [Class; 2],
        later: &[Segment],
        old: &[Segment],
        new: &mut [Segment],
        job: &Job,
    ) -> Result<()> {
        let (layouts, kernel) = (self.tiling.layouts, self.kernel);
        let (won, own_start) = (uniform_tile(self.win), self.range_of(classes).start);
        let block_of = |block| {
            let start = self.range_of(block).start;
            Block::finished(
                layouts.of(block),
                start.checked_sub(own_start).map_or_else(|| &later[start..], |own| &old[own..]),
            )
        };
        let pair = Pair::new(self.tiling, classes, &won, block_of);
        let new = self.split(blocks_of(classes), new).into_iter();
        let new: Vec<_> = new.map(|(block, values)| Block::writable(layouts.of(block), values)).collect();
        let task = Task::DeepenInto([new[0], new[new.len() - 1]]);
        // SAFETY: the new blocks are writable, each of their tiles is in one chunk, and nobody writes the old ones.
        job.map(pair.chunks.iter(), |chunk, _| Ok(unsafe { kernel.run(&pair, chunk, task) })).map(drop)
    }
}
