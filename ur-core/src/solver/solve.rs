//! Value iteration, a pair of blocks at a time. A win is 1 and a loss -1.

use std::{
    collections::HashMap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    block::{Block, FullTile, Layouts, STRIP, Segment, uniform_tile},
    buffer::Buffer,
    format::{self, Stored},
    index::Index,
    kernel::Task,
    order::Chunk,
    pair::Pair,
    shape::{Class, Shape},
    stages::{Stage, Tiling, blocks_of, reporting, stages},
    warm_start,
};
use crate::{Job, Result, Simd};

/// A pair is solved when all further rounds together would change no value by this much.
const TOLERANCE: f32 = 6e-6;

/// A change this small is taken for rounding, which never dies away.
const NOISE: f32 = 5e-7;

/// Fewer tiles than this, with their mirror tiles, are done sooner than a thread is started.
const TILES_WORTH_SHARING: usize = 1000;

static WON: FullTile = uniform_tile(1.0);

/// The values of some blocks, by their classes.
type Blocks = HashMap<[Class; 2], Buffer<Segment>>;

/// Fills in every position's value, and returns the chance that the first mover wins.
pub(super) fn solve(index: &Index, values: &mut [Stored], simd: Simd, job: &Job) -> Result<f64> {
    let (shape, layouts, done) = (&index.shape, Layouts::new(index.shape), AtomicU64::new(0));
    let (tiling, job) = (Tiling::new(index, &layouts, simd), reporting(job, &done, index.len() as u64));
    let (mut unwritten, mut finished) = (split(index, values), Blocks::new());
    for stage in stages(shape, &layouts) {
        finished.retain(|&block, _| is_read(shape, block, stage.advance));
        let threads = job.threads().div_ceil(stage.pairs.len());
        let solver = Solver { tiling: &tiling, finished: &finished, threads, done: &done };
        let solved = job.map(stage.pairs.iter(), |&classes, job| solver.solve(classes, job))?;
        // The table's pages count only once they are written, so room is made for them first.
        finished.retain(|&block, _| is_read(shape, block, stage.advance.saturating_sub(1)));
        finished.extend(solved.into_iter().flatten());
        let parts = stage.blocks().map(|block| (block, std::mem::take(&mut unwritten[shape.block_number(block)])));
        job.map(parts, |([mover, opponent], stored), job| {
            store(&tiling, [mover, opponent], finished[&[opponent, mover]].as_slice(), stored, job)
        })?;
    }
    let passed_start = finished[&[0, 0]].as_slice()[0].0[0];
    Ok((1.0 - f64::from(passed_start)) / 2.0)
}

/// An upper estimate of the most bytes that a solve holds at once, its table included.
pub(super) fn memory_needed(index: &Index) -> u64 {
    let (shape, layouts) = (&index.shape, Layouts::new(index.shape));
    let bytes = |blocks: &[[Class; 2]]| -> u64 {
        blocks.iter().map(|&block| Buffer::<Segment>::footprint(layouts.of(block).length)).sum()
    };
    let (mut held, mut table, mut most) = (Vec::new(), 0, 0);
    for stage in stages(shape, &layouts) {
        held.retain(|&block| is_read(shape, block, stage.advance));
        let own: Vec<_> = Stage::blocks(&stage).collect();
        most = most.max(table + bytes(&held) + bytes(&own));
        held.retain(|&block| is_read(shape, block, stage.advance.saturating_sub(1)));
        held.extend(&own);
        table += own.iter().map(|&block| (size_of::<Stored>() * index.block_range(block).len()) as u64).sum::<u64>();
        most = most.max(table + bytes(&held));
    }
    most + Tiling::memory(shape) as u64
}

/// Whether the stage of this advance, or one after it, can read a finished block.
fn is_read(shape: &Shape, [mover, opponent]: [Class; 2], advance: usize) -> bool {
    // A mover comes to the first class by no move. Only the exit squares' rosette reads such a block, as a mirror.
    let is_reached = mover != 0 || shape.has_exits();
    is_reached && shape.advance(mover) + shape.advance(opponent) <= advance + shape.longest_advance()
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

/// Solves the pairs of one stage.
struct Solver<'a> {
    tiling: &'a Tiling<'a>,
    finished: &'a Blocks,
    /// The threads that one pair may use.
    threads: usize,
    done: &'a AtomicU64,
}

impl Solver<'_> {
    fn solve(&self, classes: [Class; 2], job: &Job) -> Result<Blocks> {
        let Tiling { index, layouts, targets, .. } = self.tiling;
        let mut blocks = Blocks::new();
        for block in blocks_of(classes) {
            let mut values = Buffer::zeroed(layouts.of(block).length)?;
            warm_start::guess(&index.shape, block, |other| self.finished[&other].as_slice(), values.as_mut_slice());
            blocks.insert(block, values);
        }
        let own = blocks.iter_mut().map(|(&at, values)| (at, Block::writable(layouts.of(at), values.as_mut_slice())));
        let own: HashMap<_, _> = own.collect();
        let finished = |block| Block::finished(layouts.of(block), self.finished[&block].as_slice());
        let block_of = |block| own.get(&block).copied().unwrap_or_else(|| finished(block));
        self.converge(&Pair::new(&index.shape, targets, classes, &WON, block_of), self.tiling.positions(classes), job)?;
        Ok(blocks)
    }

    /// Improves the pair's values in place until they stand still.
    fn converge(&self, pair: &Pair, positions: u64, job: &Job) -> Result<()> {
        let (mut reported, mut last_change) = (0, 0.0);
        loop {
            let change = self.improve(pair, job)?;
            // The change falls by about the same factor each round, so what is to come is a geometric series.
            // With a factor of `change / last_change`, its sum is `change² / (last_change - change)`.
            let little_to_come = change * change < TOLERANCE * (last_change - change);
            let solved = change < NOISE || (change < 2.0 * TOLERANCE && little_to_come);
            // Progress goes by the digits that have settled.
            let share = if solved { 1.0 } else { f64::from(change.clamp(TOLERANCE, 1.0).ln() / TOLERANCE.ln()) };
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
        let team = Job::new().with_threads(self.threads);
        // SAFETY: the pair's own blocks are writable, and nobody writes the finished ones. Only chunks with one sum of
        // far steps are worked on at once, and no move or lost turn leads from one of them to another.
        let improve = |chunk: &Chunk| unsafe { self.tiling.kernel.run(pair, chunk, Task::Improve) };
        let mut change = 0.0;
        for chunks in self.tiling.chunks.chunk_by(|a, b| a.far_steps == b.far_steps) {
            job.check()?;
            change = match chunks.iter().map(|chunk| pair.visits_in(chunk)).sum() {
                0 => change,
                TILES_WORTH_SHARING.. if self.threads > 1 && chunks.len() > 1 => {
                    team.map(chunks.iter(), |chunk, _| Ok(improve(chunk)))?.into_iter().fold(change, f32::max)
                }
                _ => chunks.iter().map(improve).fold(change, f32::max),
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
        for run in &chunk.runs {
            let Some(group) = layout.group([run.group[1], run.group[0]]) else { continue };
            let (rows, columns) = (usize::from(group.columns), usize::from(group.rows));
            for visit in &run.visits {
                let tile = &mut stored[tiling.index.tile_start(classes, visit.shared)..][..rows * columns];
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
    }
    Ok(())
}
