//! Expectimax for every position at once, a ply deeper with each pass.

use std::{fmt, sync::atomic::Ordering::Relaxed};

use super::{
    Index,
    buffer::Buffer,
    kernel::{FullTile, Kernel, Plans, Row, Task},
    packing::{pack, unpack},
    pair::{Pair, Planner, Tile},
    shape::{Class, FILLINGS},
    stages::{self, PairWork, Stages},
};
use crate::{
    DEPTH_MAX, Error, ErrorKind, Evaluator, Job, Moves, Position, Result, Roll, Rules, Simd, board::army::sum_of_steps,
    expectimax::Steps, machine::memory,
};

/// Decisions whose moves are looked up together.
const DECISIONS_AT_ONCE: usize = 128;

/// The expectimax utilities of every move of a rule set, at one depth, with the very bits that the search gives.
///
/// ```
/// use ur_core::{Job, Position, Roll, expectimax, solver::Sweep};
///
/// let (rules, job) = ("pieces=3".parse()?, Job::new());
/// let (start, roll) = (Position::start(rules), Roll::ALL[2]);
/// let sweep = Sweep::new(rules, 5, &job)?;
/// assert_eq!(sweep.utilities(start, roll)?[0], expectimax::utilities(start, roll, 5, &job)?[0]);
/// # Ok::<(), ur_core::Error>(())
/// ```
pub struct Sweep {
    index: Index,
    depth: u8,
    win: f32,
    /// Each position's value, searched one ply less deep than `depth`.
    values: Buffer<f32>,
}

impl Sweep {
    /// Sweeps the game `depth - 1` times. Progress is in positions swept. Fails at once if the memory is not free.
    pub fn new(rules: Rules, depth: u8, job: &Job) -> Result<Self> {
        Self::with_simd(rules, depth, Simd::current(), job)
    }

    pub(super) fn with_simd(rules: Rules, depth: u8, simd: Simd, job: &Job) -> Result<Self> {
        if !(1..=DEPTH_MAX).contains(&depth) {
            return Err(Error::bad_argument(format!("a search depth is from 1 to {DEPTH_MAX}, not {depth}")));
        }
        memory::require(Self::memory_needed(rules), &format!("sweeping {}", rules.short_form()))?;
        let (index, win) = (Index::new(rules), Steps.scale(rules)?.win());
        let mut values = Buffer::zeroed(index.len())?;
        let (mut stages, kernel, won) = (Stages::new(&index)?, Kernel::new(rules, simd), FullTile([[win; 16]; 16]));
        let (passes, positions) = (u64::from(depth.max(2) - 1), index.len() as u64);
        for number in 0..passes {
            let pass = Pass { index: &index, kernel, won: &won, from_leaves: number == 0, deepens: depth > 1 };
            let progress = (number * positions, passes * positions);
            stages.pass(values.as_mut_slice(), job, progress, |pair, work| pass.visit(pair, work))?;
        }
        job.report(passes * positions, passes * positions)?;
        Ok(Self { index, depth, win, values })
    }

    /// The most bytes that [`new`](Self::new) holds at once, at any depth. Four a position stay.
    pub fn memory_needed(rules: Rules) -> u64 {
        let index = Index::new(rules);
        (size_of::<f32>() * index.len()) as u64 + stages::working_memory(&index.shape)
    }

    /// The rules that it serves.
    pub fn rules(&self) -> Rules {
        self.index.shape.rules
    }

    /// The depth of its utilities.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// The utility of each legal move, in move order; the rest of the array is unused.
    pub fn utilities(&self, position: Position, roll: Roll) -> Result<[f32; Moves::MAX]> {
        self.require_served(position)?;
        let values = self.values.as_slice();
        Ok(self.utilities_from(position, roll, |next| values[self.index.of(next)]))
    }

    /// Writes the [`utilities`](Self::utilities) of many decisions, several times faster than one by one.
    pub fn fill_utilities(&self, decisions: &[(Position, Roll)], utilities: &mut [[f32; Moves::MAX]]) -> Result<()> {
        if decisions.len() != utilities.len() {
            return Err(Error::bad_argument("there must be as many arrays of utilities as decisions"));
        }
        let (mut successors, mut values) = (Vec::new(), Vec::new());
        for (decisions, utilities) in decisions.chunks(DECISIONS_AT_ONCE).zip(utilities.chunks_mut(DECISIONS_AT_ONCE)) {
            successors.clear();
            values.clear();
            for &(position, roll) in decisions {
                self.require_served(position)?;
                let all = position.moves(roll).map(|chosen| position.play_unchecked(chosen));
                successors.extend(all.filter(|next| !next.is_won()));
            }
            self.index.gather(self.values.as_slice(), &successors, |_, value| values.push(value));
            let mut values = values.iter();
            for (&(position, roll), utilities) in decisions.iter().zip(utilities) {
                *utilities = self.utilities_from(position, roll, |_| *values.next().expect("a value for each move"));
            }
        }
        Ok(())
    }

    /// `value_of` is asked for each unfinished successor in turn.
    #[inline]
    fn utilities_from(
        &self,
        position: Position,
        roll: Roll,
        mut value_of: impl FnMut(Position) -> f32,
    ) -> [f32; Moves::MAX] {
        let mut values = [0.0; Moves::MAX];
        for (value, next) in values.iter_mut().zip(position.moves(roll).map(|chosen| position.play_unchecked(chosen))) {
            let sign = if next.side == position.side { 1.0 } else { -1.0 };
            *value = if next.is_won() { self.win } else { sign * value_of(next) };
        }
        let before = leaf(position);
        values.map(|value| value - before)
    }

    #[inline]
    fn require_served(&self, position: Position) -> Result<()> {
        if position.rules != self.rules() {
            let message = format!("the sweep is of {}, not {}", self.rules().short_form(), position.rules.short_form());
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        position.require_no_strays().map(drop)
    }
}

impl fmt::Debug for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sweep").field("rules", &self.rules()).field("depth", &self.depth).finish_non_exhaustive()
    }
}

#[inline]
fn leaf(position: Position) -> f32 {
    let mut value = [0.0];
    Steps.evaluate(&[position], &mut value).expect("counting steps cannot fail");
    value[0]
}

/// One pass over the game. Pairs keep the values that it started from, while the array takes the new ones.
struct Pass<'a> {
    index: &'a Index,
    kernel: Kernel,
    won: &'a FullTile,
    /// Whether it starts from the leaf values, not from the array.
    from_leaves: bool,
    /// False if the leaf values are all that is wanted.
    deepens: bool,
}

impl Pass<'_> {
    fn visit(&self, pair: &mut Pair, work: PairWork<f32>) -> Result<()> {
        self.load(pair, &work)?;
        let (planner, mut plans) = (Planner::new(pair, work.later, self.won), Plans::default());
        for chunk in &pair.chunks {
            work.job.check()?;
            let tiles = &pair.tiles[chunk.tiles.clone()];
            let mut store = |tile: &Tile, rows: &[Row]| {
                let start = self.index.tile_start(tile.classes(pair.classes), tile.shared);
                pack(rows, tile.columns(), &mut work.blocks[usize::from(tile.mover)][start..], |value| value);
            };
            if self.deepens {
                planner.plan(tiles, &mut plans);
                let mut take = |at: usize, new: &FullTile| store(&tiles[at], &new.0[..tiles[at].rows()]);
                // SAFETY: the plans point into this pair, which is borrowed exclusively, and into later ones, which
                // nobody writes. A preview writes to none of them.
                unsafe { self.kernel.run(&plans, Task::Preview(&mut take)) };
            } else {
                tiles.iter().for_each(|tile| store(tile, pair.to_roll(tile)));
            }
            let positions: usize = tiles.iter().map(|tile| tile.rows() * tile.columns()).sum();
            work.done.fetch_add(positions as u64, Relaxed);
        }
        Ok(())
    }

    /// Gives the pair the values that the pass starts from.
    fn load(&self, pair: &mut Pair, work: &PairWork<f32>) -> Result<()> {
        let (classes, mut plans) = (pair.classes, Plans::default());
        for chunk in 0..pair.chunks.len() {
            work.job.check()?;
            let tiles = pair.chunks[chunk].tiles.clone();
            pair.fill(tiles.clone(), |tile, rows| {
                if self.from_leaves {
                    self.fill_leaves(tile.classes(classes), tile, rows);
                } else {
                    let start = self.index.tile_start(tile.classes(classes), tile.shared);
                    unpack(&work.blocks[usize::from(tile.mover)][start..], tile.columns(), rows);
                }
            });
            pair.plan_mirrors(&pair.tiles[tiles], &mut plans);
            // SAFETY: mirroring uses only this pair, which is borrowed exclusively, and no slice of it is alive.
            unsafe { self.kernel.run(&plans, Task::Mirror) };
        }
        Ok(())
    }

    /// A leaf's value is a sum over pieces, so a row and a column each add the steps on their entry squares.
    fn fill_leaves(&self, classes: [Class; 2], tile: &Tile, rows: &mut [Row]) {
        let steps = FILLINGS.map(|filling| sum_of_steps(filling.into()) as f32);
        let corner = leaf(self.index.shape.position(classes, tile.shared, [0, 0]));
        for (row, own) in rows.iter_mut().zip(steps) {
            *row = steps.map(|enemy| corner + own - enemy);
        }
    }
}
