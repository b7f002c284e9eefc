//! Value iteration, a pair of blocks at a time. A win is 1 and a loss -1.

use std::{ops::Range, sync::atomic::Ordering::Relaxed};

use super::{
    format::{self, Stored},
    index::Index,
    kernel::{FullTile, Kernel, Plans, Task},
    packing::pack,
    pair::{Pair, Planner},
    stages::{Stages, Visit},
};
use crate::{Job, Result, Simd};

/// A pair is solved when all further rounds together would change no value by this much.
const TOLERANCE: f32 = 4e-6;

/// A change this small is taken for rounding, which never dies away.
const NOISE: f32 = 5e-7;

/// Fewer tiles than this are done sooner than a thread is started.
const TILES_WORTH_SHARING: usize = 2000;
const ROWS_CLEARED_AT_ONCE: usize = 1 << 15;

static WON: FullTile = FullTile([[1.0; 16]; 16]);

/// Fills in every position's value, and returns the chance that the first mover wins.
pub(super) fn solve(index: &Index, values: &mut [Stored], simd: Simd, job: &Job) -> Result<f64> {
    let kernel = Kernel::new(index.shape.rules, simd);
    let start = Stages::new(index)?.pass(values, job, (0, index.len() as u64), |pair, visit| {
        for rows in pair.values_mut().chunks_mut(ROWS_CLEARED_AT_ONCE) {
            visit.job.check()?;
            rows.fill([0.0; 16]);
        }
        converge(pair, &kernel, &visit)?;
        store(pair, index, visit)
    })?;
    Ok((1.0 + f64::from(start)) / 2.0)
}

/// Improves the pair's values in place until they stand still.
fn converge(pair: &mut Pair, kernel: &Kernel, visit: &Visit<Stored>) -> Result<()> {
    let levels = plan_levels(pair, visit)?;
    let team = Job::new().with_threads(visit.threads);
    // SAFETY: the plans point into this pair, which is ours alone, and into later ones, which nobody writes.
    // Only chunks of one level run at once, and none of those reads another.
    let improve = |chunk: &Plans| unsafe { kernel.run(chunk, Task::Improve) };
    let (mut reported, mut last_change) = (0, 0.0);
    loop {
        let mut change = 0.0;
        for level in &levels {
            visit.job.check()?;
            let tiles: usize = level.iter().map(|chunk| chunk.tiles.len()).sum();
            change = if visit.threads > 1 && tiles >= TILES_WORTH_SHARING {
                team.map(level.iter(), |chunk, _| Ok(improve(chunk)))?.into_iter().fold(change, f32::max)
            } else {
                level.iter().map(improve).fold(change, f32::max)
            };
        }
        // The change falls by about the same factor each round, so what is to come is a geometric series.
        let solved = change < NOISE || (change < TOLERANCE && change * change < TOLERANCE * (last_change - change));
        let share = if solved { 1.0 } else { f64::from(change.clamp(TOLERANCE, 1.0).ln() / TOLERANCE.ln()) };
        let done = ((share * visit.positions() as f64) as u64).max(reported);
        visit.done.fetch_add(done - reported, Relaxed);
        (reported, last_change) = (done, change);
        if solved {
            return Ok(());
        }
    }
}

/// The plans of the pair's chunks, level by level.
fn plan_levels(pair: &Pair, visit: &Visit<Stored>) -> Result<Vec<Vec<Plans>>> {
    let planner = Planner::new(pair, visit.later, &WON);
    let plan_level = |level: &[(i32, Range<usize>)]| {
        visit.job.check()?;
        let plan_chunk = |(_, tiles): &(i32, Range<usize>)| {
            let mut plans = Plans::default();
            planner.plan(&pair.tiles[tiles.clone()], &mut plans);
            plans
        };
        Ok(level.iter().map(plan_chunk).collect())
    };
    pair.chunks.chunk_by(|a, b| a.0 == b.0).map(plan_level).collect()
}

fn store(pair: &Pair, index: &Index, visit: Visit<Stored>) -> Result<()> {
    for (_, tiles) in &pair.chunks {
        visit.job.check()?;
        for tile in &pair.tiles[tiles.clone()] {
            let start = index.tile_start(tile.classes(pair.classes), tile.lane);
            let items = &mut visit.blocks[usize::from(tile.mover)][start..];
            pack(pair.to_roll(tile), tile.columns(), items, format::store_zero_sum);
        }
    }
    Ok(())
}
