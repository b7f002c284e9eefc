//! Value iteration, a pair of blocks at a time. A win is 1 and a loss -1.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    format::{self, Stored},
    index::Index,
    kernel::{FullTile, Kernel, Plans, Task},
    packing::pack,
    pair::{ChunkTiles, Pair, Planner},
    stages::{PairWork, Stages},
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
    let start = Stages::new(index)?.pass(values, job, (0, index.len() as u64), |pair, work| {
        for rows in pair.values_mut().chunks_mut(ROWS_CLEARED_AT_ONCE) {
            work.job.check()?;
            rows.fill([0.0; 16]);
        }
        converge(pair, &kernel, &work)?;
        store(pair, index, work)
    })?;
    Ok((1.0 + f64::from(start)) / 2.0)
}

/// Improves the pair's values in place until they stand still.
fn converge(pair: &mut Pair, kernel: &Kernel, work: &PairWork<Stored>) -> Result<()> {
    let runs = plan_runs(pair, work)?;
    let team = Job::new().with_threads(work.threads);
    // SAFETY: the plans point into this pair, which is borrowed exclusively, and into later ones, which nobody writes.
    // Only the chunks of one run are worked on at once, and no move or lost turn leads from one of them to another.
    let improve = |chunk: &Plans| unsafe { kernel.run(chunk, Task::Improve) };
    let (mut reported, mut last_change) = (0, 0.0);
    loop {
        let mut change = 0.0;
        for run in &runs {
            work.job.check()?;
            let tiles: usize = run.iter().map(|chunk| chunk.tiles.len()).sum();
            change = if work.threads > 1 && tiles >= TILES_WORTH_SHARING {
                team.map(run.iter(), |chunk, _| Ok(improve(chunk)))?.into_iter().fold(change, f32::max)
            } else {
                run.iter().map(improve).fold(change, f32::max)
            };
        }
        // The change falls by about the same factor each round, so what is to come is a geometric series.
        // With a factor of `change / last_change`, its sum is `change² / (last_change - change)`.
        let little_to_come = change * change < TOLERANCE * (last_change - change);
        let solved = change < NOISE || (change < TOLERANCE && little_to_come);
        // Progress goes by the digits that have settled.
        let share = if solved { 1.0 } else { f64::from(change.clamp(TOLERANCE, 1.0).ln() / TOLERANCE.ln()) };
        let done = ((share * work.positions() as f64) as u64).max(reported);
        work.done.fetch_add(done - reported, Relaxed);
        (reported, last_change) = (done, change);
        if solved {
            return Ok(());
        }
    }
}

/// The plans of the pair's chunks, in runs whose chunks do not depend on each other.
fn plan_runs(pair: &Pair, work: &PairWork<Stored>) -> Result<Vec<Vec<Plans>>> {
    let planner = Planner::new(pair, work.later, &WON);
    let plan_chunk = |chunk: &ChunkTiles| {
        let mut plans = Plans::default();
        planner.plan(&pair.tiles[chunk.tiles.clone()], &mut plans);
        plans
    };
    let mut runs = Vec::new();
    for run in pair.chunks.chunk_by(|a, b| a.far_steps == b.far_steps) {
        work.job.check()?;
        runs.push(run.iter().map(plan_chunk).collect());
    }
    Ok(runs)
}

fn store(pair: &Pair, index: &Index, work: PairWork<Stored>) -> Result<()> {
    for chunk in &pair.chunks {
        work.job.check()?;
        for tile in &pair.tiles[chunk.tiles.clone()] {
            let start = index.tile_start(tile.classes(pair.classes), tile.shared);
            let items = &mut work.blocks[usize::from(tile.mover)][start..];
            pack(pair.to_roll(tile), tile.columns(), items, format::store_zero_sum);
        }
    }
    Ok(())
}
