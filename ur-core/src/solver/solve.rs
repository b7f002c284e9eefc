//! Value iteration, a pair of blocks at a time. A win is 1 and a loss -1.

use std::{
    collections::HashMap,
    mem,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::{
    block::{Block, FullTile, Layouts, STRIP, Segment, uniform_tile},
    buffer::Buffer,
    format::{self, Stored},
    index::Index,
    kernel::{Kernel, Task},
    method::Method,
    order::Chunk,
    pair::Pair,
    schedule::{Step, schedule},
    shape::Class,
    stages::{Tiling, blocks_of, reporting},
    warm_start,
};
use crate::{Job, Result, Simd};

/// A change this small is taken for rounding, which never dies away.
const NOISE: f32 = 5e-7;

/// Fewer tiles than this, with their mirror tiles, are done sooner than a thread is started.
const TILES_WORTH_SHARING: usize = 1000;

static WON: FullTile = uniform_tile(1.0);

/// Fills in every position's value, and returns the chance that the first mover wins.
pub(super) fn solve(index: &Index, values: &mut [Stored], method: Method, simd: Simd, job: &Job) -> Result<f64> {
    let (shape, layouts, done) = (&index.shape, Layouts::new(index.shape), AtomicU64::new(0));
    let (tiling, mut unwritten) = (Tiling::new(index, &layouts, method), split(index, values));
    let steps = schedule(shape, &layouts).into_iter().map(|step| {
        let stored: Vec<_> = blocks_of(step.pair).map(|at| mem::take(&mut unwritten[shape.block_number(at)])).collect();
        (step, stored)
    });
    let (kernel, threads) = (Kernel::new(shape.rules, simd), job.threads());
    let solver = Solver { tiling: &tiling, kernel, method, threads, pairs_at_work: 0.into(), done: &done };
    let team = reporting(job, &done, index.len() as u64);
    let corners = team.map(steps, |(step, stored), job| solver.solve(step, stored, job))?;
    let passed_start = corners.last().expect("the start is in the last pair");
    Ok((1.0 - f64::from(*passed_start)) / 2.0)
}

/// The values of each block, by its [number](Shape::block_number).
fn split<'a>(index: &Index, mut values: &'a mut [Stored]) -> Vec<&'a mut [Stored]> {
    let bound = index.shape.class_bound();
    let next = |block: usize| {
        let length = index.block_range([block / bound, block % bound]).len();
        values.split_off_mut(..length).expect("a value for each position")
    };
    (0..bound * bound).map(next).collect()
}

/// Solves pairs, on any thread.
struct Solver<'a> {
    tiling: &'a Tiling<'a>,
    kernel: Kernel,
    method: Method,
    threads: usize,
    /// They share the threads of those that still wait.
    pairs_at_work: AtomicUsize,
    done: &'a AtomicU64,
}

impl Solver<'_> {
    /// Fills in each of the pair's `stored` blocks, and returns its first passed value.
    fn solve(&self, step: Step, stored: Vec<&mut [Stored]>, job: &Job) -> Result<f32> {
        let Tiling { index, layouts, .. } = self.tiling;
        let (inputs, mut blocks) = (step.wait_for_inputs(job)?, Vec::new());
        self.pairs_at_work.fetch_add(1, Relaxed);
        for block in blocks_of(step.pair) {
            let mut values = Buffer::zeroed(layouts.of(block).length)?;
            if self.method == Method::Fastest {
                warm_start::guess(&index.shape, block, |at| inputs[&at], values.as_mut_slice());
            }
            blocks.push(values);
        }
        let own = blocks_of(step.pair).zip(&mut blocks);
        let own = own.map(|(at, values)| (at, Block::writable(layouts.of(at), values.as_mut_slice())));
        let finished = inputs.iter().map(|(&at, values)| (at, Block::finished(layouts.of(at), values)));
        let all: HashMap<_, _> = own.chain(finished).collect();
        let pair = Pair::new(self.tiling, step.pair, &WON, |block| all[&block]);
        self.converge(&pair, self.tiling.positions(step.pair), job)?;

        // The table's pages count only once they are written, so the inputs make room first.
        let (classes, outputs) = (step.pair, step.finish(blocks));
        for ((block, stored), mirror) in blocks_of(classes).zip(stored).zip(outputs.iter().rev()) {
            store(self.tiling, block, mirror.values(), stored, job)?;
        }
        self.pairs_at_work.fetch_sub(1, Relaxed);
        Ok(outputs[0].values()[0].0[0])
    }

    /// Improves the pair's values in place until they stand still.
    fn converge(&self, pair: &Pair, positions: u64, job: &Job) -> Result<()> {
        let ([in_last_round, to_come], mut reported, mut last_change) = (self.method.tolerances(), 0, 0.0);
        loop {
            let change = self.improve(pair, job)?;
            // The change falls by about the same factor each round, so what is to come is a geometric series.
            // With a factor of `change / last_change`, its sum is `change² / (last_change - change)`.
            let little_to_come = change * change < to_come * (last_change - change);
            let solved = change < NOISE || (change < in_last_round && little_to_come);
            // Progress goes by the digits that have settled.
            let share = if solved { 1.0 } else { f64::from(change.clamp(to_come, 1.0).ln() / to_come.ln()) };
            let done = ((share * positions as f64) as u64).max(reported);
            self.done.fetch_add(done - reported, Relaxed);
            (reported, last_change) = (done, change);
            if solved {
                return Ok(());
            }
        }
    }

    /// Makes one round, and returns its largest change.
    fn improve(&self, pair: &Pair, job: &Job) -> Result<f32> {
        // SAFETY: the pair's own blocks are writable, and nobody writes the finished ones. Only chunks with one sum of
        // far steps are worked on at once, and no move or lost turn leads from one of them to another.
        let improve = |chunk: &Chunk| unsafe { self.kernel.run(pair, chunk, Task::Improve(self.method)) };
        let mut change = 0.0;
        for chunks in pair.chunks.chunk_by(|a, b| a.far_steps == b.far_steps) {
            job.check()?;
            let tiles: usize = chunks.iter().map(|chunk| chunk.visits.len()).sum();
            let threads = chunks.len().min(self.threads / self.pairs_at_work.load(Relaxed));
            change = if threads > 1 && tiles >= TILES_WORTH_SHARING {
                let team = Job::new().with_threads(threads);
                team.map(chunks.iter(), |chunk, _| Ok(improve(chunk)))?.into_iter().fold(change, f32::max)
            } else {
                chunks.iter().map(improve).fold(change, f32::max)
            };
        }
        Ok(change)
    }
}

/// Writes a block's values to roll as the table has them, given the passed values of its mirror image.
fn store(tiling: &Tiling, classes: [Class; 2], mirror: &[Segment], stored: &mut [Stored], job: &Job) -> Result<()> {
    let layout = tiling.layouts.of([classes[1], classes[0]]);
    for chunk in &tiling.chunks {
        job.check()?;
        for visit in &chunk.visits {
            let Some(group) = layout.group([visit.group[1], visit.group[0]]) else { continue };
            let (rows, columns) = (usize::from(group.columns), usize::from(group.rows));
            let tile = &mut stored[tiling.index.tile_start(classes, visit.shared)..][..rows * columns];
            // Each strip of the mirror tile has the values of eight rows.
            for (rows, strip) in
                tile.chunks_mut(STRIP * columns).zip(mirror[group.tile(visit.slots[1])].chunks(columns))
            {
                for (at, row) in rows.chunks_mut(columns).enumerate() {
                    for (value, segment) in row.iter_mut().zip(strip) {
                        *value = format::store_zero_sum(-segment.0[at % STRIP]);
                    }
                }
            }
        }
    }
    Ok(())
}
