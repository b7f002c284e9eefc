//! Goes through the game from its end to its start, holding only the pairs that moves can still lead to.

use std::{
    cmp::Reverse,
    mem,
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    index::Index,
    kernel::{Plan, Row},
    order::{self, Chunk},
    pair::{Pair, Tile},
    shape::{Class, Shape},
};
use crate::{Job, Result};

/// What the work on one pair is given besides the pair.
pub(super) struct Visit<'a, T> {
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

/// The pairs of classes, in stages whose pairs lead only to earlier stages.
pub(super) struct Stages<'a> {
    index: &'a Index,
    order: Vec<Chunk>,
    stages: Vec<Vec<[Class; 2]>>,
}

fn stages(shape: &Shape) -> Vec<Vec<[Class; 2]>> {
    let pairs = shape.classes().flat_map(|a| shape.classes().filter(move |b| a <= *b).map(move |b| [a, b]));
    let mut pairs: Vec<_> = pairs.collect();
    let advance = |pair: &[Class; 2]| shape.advance(pair[0]) + shape.advance(pair[1]);
    // The largest pairs of a stage go first, so that its threads finish together.
    pairs.sort_by_cached_key(|pair| Reverse((advance(pair), Pair::size(shape, *pair))));
    pairs.chunk_by(|a, b| advance(a) == advance(b)).map(<[_]>::to_vec).collect()
}

/// An upper estimate of the bytes that a pass needs besides the array that it fills.
pub(super) fn working_memory(shape: &Shape) -> u64 {
    /// The plan of a tile, its targets, and room for their lists to grow.
    const PLAN: usize = size_of::<Plan>() + 20 * size_of::<usize>();
    let sum = |stage: &[[Class; 2]], bytes: &dyn Fn((usize, usize)) -> usize| {
        stage.iter().map(|pair| bytes(Pair::size(shape, *pair)) as u64).sum::<u64>()
    };
    let held = |(tiles, rows)| 2 * (rows * size_of::<Row>() + tiles * size_of::<Tile>()) + 8 * shape.numerals();
    let stages = stages(shape);
    let peak = |last: usize| {
        let alive = &stages[last.saturating_sub(shape.longest_advance())..=last];
        alive.iter().map(|stage| sum(stage, &held)).sum::<u64>() + sum(&stages[last], &|(tiles, _)| tiles * PLAN)
    };
    // A tenth more for rounding up to huge pages.
    (0..stages.len()).map(peak).max().unwrap_or(0) / 10 * 11
}

impl<'a> Stages<'a> {
    pub fn new(index: &'a Index) -> Self {
        Self { index, order: order::chunks(&index.shape), stages: stages(&index.shape) }
    }

    /// Calls `work` on every pair, after all that it leads to, and returns the last: the one with the start in it.
    ///
    /// `items` has an item for each position. Progress goes on from `progress`, which is done and total.
    pub fn pass<T: Send>(
        &self,
        items: &mut [T],
        job: &Job,
        progress: (u64, u64),
        work: impl Fn(&mut Pair, Visit<T>) -> Result<()> + Sync,
    ) -> Result<Pair> {
        let (shape, done) = (self.index.shape, AtomicU64::new(progress.0));
        let reporting = Job::new().with_threads(job.threads()).with_progress(|_| {
            // The end is the caller's to report.
            let report = job.report(done.load(Relaxed).min(progress.1 - 1), progress.1);
            if report.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let mut blocks = self.split(items);
        let mut take = |[mover, waiter]: [Class; 2]| mem::take(&mut blocks[mover * shape.class_bound() + waiter]);
        let mut later: Vec<Pair> = Vec::new();
        let advance = |[first, second]: [Class; 2]| shape.advance(first) + shape.advance(second);
        for stage in &self.stages {
            later.retain(|pair| advance(pair.classes) <= advance(stage[0]) + shape.longest_advance());
            let parts: Vec<_> = stage.iter().map(|&[a, b]| ([a, b], [take([a, b]), take([b, a])])).collect();
            let threads = job.threads().div_ceil(stage.len());
            let finished = reporting.map(parts.into_iter(), |(classes, blocks), job| {
                let mut pair = Pair::new(shape, classes, &self.order)?;
                work(&mut pair, Visit { later: &later, blocks, threads, job, done: &done })?;
                Ok(pair)
            })?;
            later.extend(finished);
        }
        Ok(later.pop().expect("the last stage has the start"))
    }

    /// The items of each block, by the mover's class and the waiter's.
    fn split<'b, T>(&self, mut items: &'b mut [T]) -> Vec<&'b mut [T]> {
        let bound = self.index.shape.class_bound();
        let next = |block: usize| {
            let length = self.index.block_range([block / bound, block % bound]).len();
            items.split_off_mut(..length).expect("an item for each position")
        };
        (0..bound * bound).map(next).collect()
    }
}

impl<T> Visit<'_, T> {
    /// The number of positions in the pair.
    pub fn positions(&self) -> u64 {
        (self.blocks[0].len() + self.blocks[1].len()) as u64
    }
}

/// Stores a tile's rows, without their unused columns, at the start of `items`.
#[inline]
pub(super) fn pack<T>(rows: &[Row], columns: usize, items: &mut [T], convert: impl Fn(f32) -> T) {
    #[inline(always)]
    fn fixed<T, const COLUMNS: usize>(rows: &[Row], items: &mut [T], convert: impl Fn(f32) -> T) {
        for (packed, row) in items.as_chunks_mut::<COLUMNS>().0.iter_mut().zip(rows) {
            *packed = std::array::from_fn(|column| convert(row[column]));
        }
    }
    // Constant widths turn each row into a few vector instructions.
    match columns {
        1 => fixed::<T, 1>(rows, items, convert),
        5 => fixed::<T, 5>(rows, items, convert),
        11 => fixed::<T, 11>(rows, items, convert),
        15 => fixed::<T, 15>(rows, items, convert),
        _ => fixed::<T, 16>(rows, items, convert),
    }
}

/// The reverse of [`pack`]. The unused columns are left alone.
#[inline]
pub(super) fn unpack(items: &[f32], columns: usize, rows: &mut [Row]) {
    #[inline(always)]
    fn fixed<const COLUMNS: usize>(items: &[f32], rows: &mut [Row]) {
        for (packed, row) in items.as_chunks::<COLUMNS>().0.iter().zip(rows) {
            row[..COLUMNS].copy_from_slice(packed);
        }
    }
    match columns {
        1 => fixed::<1>(items, rows),
        5 => fixed::<5>(items, rows),
        11 => fixed::<11>(items, rows),
        15 => fixed::<15>(items, rows),
        _ => fixed::<16>(items, rows),
    }
}
