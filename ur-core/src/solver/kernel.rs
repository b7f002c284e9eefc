//! One level of expectimax for a whole tile: the step that the solver and the sweep both repeat.
//!
//! Values are zero-sum and kept twice: *to roll*, for the mover before the roll, and *passed*, for the same side
//! when the other is to roll. No move touches the waiter's entry squares, so a move maps a row to a row.

use super::{
    shape::{FILLING_RANKS, fillings},
    vector::{Portable, Vector},
};
use crate::{Roll, Rules, Simd};

/// A row of a tile. Columns that the tile does not have hold finite numbers that mean nothing.
pub(super) type Row = [f32; 16];

/// Room for the largest tile, aligned for any vector.
#[repr(align(64))]
pub(super) struct FullTile(pub [Row; 16]);

/// Where a move that is not allowed leads.
pub(super) static BLOCKED: FullTile = FullTile([[f32::NEG_INFINITY; 16]; 16]);

/// Everything that one tile's values depend on. Each pointer is to the first row of a tile.
pub(super) struct Plan {
    pub to_roll: *mut Row,
    pub passed: *const Row,
    /// The passed values of the tile in which the sides have changed places.
    pub mirror: *mut Row,
    /// Where a move from an entry square onto each of the first four lane squares leads.
    pub into_lane: [*const Row; 4],
    /// Where in [`Plans::targets`] the moves of pieces beyond the entry squares start.
    pub first_target: u32,
    /// How many such moves each of the rolls 1 to 4 has.
    pub target_counts: [u8; 4],
    pub free: u8,
    pub columns: u8,
}

/// The plans of some tiles.
#[derive(Default)]
pub(super) struct Plans {
    pub tiles: Vec<Plan>,
    pub targets: Vec<*const Row>,
}

// SAFETY: plans are only addresses; whoever runs the kernel on them answers for the access.
unsafe impl Sync for Plans {}
// SAFETY: as above.
unsafe impl Send for Plans {}

/// What to do with each tile.
pub(super) enum Task<'a> {
    /// Steps it in place, and mirrors it.
    Improve,
    /// Only mirrors it.
    Mirror,
    /// Steps it, but hands its number and new values over instead of storing them.
    Preview(&'a mut dyn FnMut(usize, &FullTile)),
}

/// The step, for one rule set's dice and one instruction set.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    chances: [f32; 5],
    simd: Simd,
}

impl Kernel {
    /// Falls back to a narrower instruction set if the processor lacks `simd`.
    pub fn new(rules: Rules, simd: Simd) -> Self {
        let chances = Roll::ALL.map(|roll| f32::from(rules.weight(roll)) / f32::from(rules.throws()));
        Self { chances, simd: Simd::supported().take_while(|found| *found <= simd).last().unwrap_or(Simd::Portable) }
    }

    /// Does the task for each tile in turn, and returns the largest change that it made to a passed value.
    ///
    /// # Safety
    /// The plans point to live tiles of the right sizes. No other thread writes what they read or uses what the
    /// task writes.
    pub unsafe fn run(&self, plans: &Plans, task: Task) -> f32 {
        // SAFETY: the caller's promise, and `new` checked the instruction set.
        unsafe {
            match self.simd {
                #[cfg(target_arch = "x86_64")]
                Simd::Avx512 => self.run_avx512(plans, task),
                #[cfg(target_arch = "x86_64")]
                Simd::Avx2 => self.run_avx2(plans, task),
                _ => self.run_with::<Portable>(plans, task),
            }
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
    unsafe fn run_avx512(&self, plans: &Plans, task: Task) -> f32 {
        // SAFETY: as for `run`.
        unsafe { self.run_with::<std::arch::x86_64::__m512>(plans, task) }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    unsafe fn run_avx2(&self, plans: &Plans, task: Task) -> f32 {
        // SAFETY: as for `run`.
        unsafe { self.run_with::<std::arch::x86_64::__m256>(plans, task) }
    }

    #[inline(always)]
    unsafe fn run_with<V: Vector>(&self, plans: &Plans, mut task: Task) -> f32 {
        let mut spare = FullTile([[0.0; 16]; 16]);
        // SAFETY: as for `run`; `spare` has room for any tile.
        unsafe {
            let mut change = V::splat(0.0);
            for (number, plan) in plans.tiles.iter().enumerate() {
                let tile = Tile { plan, targets: plans.targets.as_ptr(), chances: &self.chances };
                let spare_rows = spare.0.as_mut_ptr();
                change = change.max(match plan.free {
                    0 => tile.run::<V, 0>(&task, spare_rows),
                    1 => tile.run::<V, 1>(&task, spare_rows),
                    2 => tile.run::<V, 2>(&task, spare_rows),
                    3 => tile.run::<V, 3>(&task, spare_rows),
                    4 => tile.run::<V, 4>(&task, spare_rows),
                    _ => tile.run::<V, 5>(&task, spare_rows),
                });
                if let Task::Preview(take) = &mut task {
                    take(number, &spare);
                }
            }
            change.store(spare.0[0].as_mut_ptr());
            spare.0[0][..V::WIDTH].iter().copied().fold(0.0, f32::max)
        }
    }
}

/// Repeats a statement with a constant from 15 down to 0, so that all that depends on it is settled when compiling.
macro_rules! unrolled {
    ($name:ident => $body:expr) => { unrolled!($name => $body; 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0) };
    ($name:ident => $body:expr; $($value:literal)+) => {$({
        const $name: usize = $value;
        $body;
    })+};
}

#[inline(always)]
unsafe fn load<V: Vector>(tile: *const Row, row: usize, column: usize) -> V {
    // SAFETY: the caller names a place in the tile.
    unsafe { V::load(tile.add(row).cast::<f32>().add(column)) }
}

#[inline(always)]
const fn row_of(filling: usize) -> usize {
    FILLING_RANKS[filling % 16] as usize
}

/// The work on one tile. In its methods `FREE` is the mover's free pieces, with 5 standing for more too, and the
/// safety conditions are those of [`Kernel::run`].
struct Tile<'a> {
    plan: &'a Plan,
    targets: *const *const Row,
    chances: &'a [f32; 5],
}

impl Tile<'_> {
    #[inline(always)]
    unsafe fn run<V: Vector, const FREE: u8>(&self, task: &Task, spare: *mut Row) -> V {
        let previews = matches!(task, Task::Preview(_));
        // SAFETY: see the type.
        unsafe {
            if !matches!(task, Task::Mirror) {
                let mut column = 0;
                while column < usize::from(self.plan.columns).min(16) {
                    self.step::<V, FREE>(column, if previews { spare } else { self.plan.to_roll });
                    column += V::WIDTH;
                }
            }
            if previews { V::splat(0.0) } else { self.mirror::<V, FREE>() }
        }
    }

    /// Steps the vector that starts at `column` in every row.
    #[inline(always)]
    unsafe fn step<V: Vector, const FREE: u8>(&self, column: usize, out: *mut Row) {
        // SAFETY: see the type.
        unsafe {
            let mut targets = self.targets.add(self.plan.first_target as usize);
            let counts = self.plan.target_counts;
            let onward = [
                best_of::<V, FREE>(&mut targets, counts[0], column),
                best_of::<V, FREE>(&mut targets, counts[1], column),
                best_of::<V, FREE>(&mut targets, counts[2], column),
                best_of::<V, FREE>(&mut targets, counts[3], column),
            ];
            // Moves among the entry squares raise the filling, so in place they find values of this very step.
            unrolled!(FILLING => if const { FILLING.count_ones() as u8 <= FREE } {
                let value = self.value::<V, FREE, FILLING>(&onward, column);
                value.store(out.add(row_of(FILLING)).cast::<f32>().add(column));
            });
        }
    }

    /// The mean over the rolls, in the order and with the roundings of the search.
    #[inline(always)]
    unsafe fn value<V: Vector, const FREE: u8, const FILLING: usize>(&self, onward: &[[V; 16]; 4], column: usize) -> V {
        let (plan, row) = (self.plan, row_of(FILLING));
        // Bit `step` is set for each step up to 4, the hand included, that holds a piece.
        let origins = const { FILLING << 1 | ((FILLING.count_ones() as u8) < FREE) as usize };
        // SAFETY: see the type. A move into the lane leaves one free piece fewer, and a row that such a tile has.
        unsafe {
            let lost_turn: V = load(plan.passed, row, column);
            let mut sum = V::splat(0.0).add(lost_turn.mul(V::splat(self.chances[0])));
            unrolled!(ROLL => {
                let (mut best, mut surely_moves) = (onward[ROLL - 1][row], false);
                unrolled!(FROM => if origins >> FROM & 1 == 1 {
                    let (to, left) = (FROM + ROLL, FILLING & !(1 << FROM >> 1));
                    if to > 4 {
                        best = best.max(load(plan.into_lane[(to - 1) % 4], row_of(left), column));
                    } else if origins >> to & 1 == 0 {
                        // The last entry square is a rosette on both routes.
                        let tile = if to == 4 { plan.to_roll.cast_const() } else { plan.passed };
                        best = best.max(load(tile, row_of(left | 1 << to >> 1), column));
                        surely_moves = true;
                    }
                }; 0 1 2 3 4);
                let outcome = if surely_moves { best } else { best.or_else(lost_turn) };
                sum = sum.add(outcome.mul(V::splat(self.chances[ROLL])));
            }; 1 2 3 4);
            sum
        }
    }

    /// Writes the tile, negated and transposed, as the passed values of its mirror tile. Returns the changes.
    #[inline(always)]
    unsafe fn mirror<V: Vector, const FREE: u8>(&self) -> V {
        let (plan, columns) = (self.plan, usize::from(self.plan.columns).min(16));
        // SAFETY: see the type. The mirror tile has a row for each of this tile's columns.
        unsafe {
            let (mut change, mut column) = (V::splat(0.0), 0);
            while column < columns {
                unrolled!(TOP => if const { TOP.is_multiple_of(V::WIDTH) && TOP < fillings(FREE) } {
                    let mut square = [V::splat(0.0); 16];
                    unrolled!(AT => if const { AT < V::WIDTH && TOP + AT < fillings(FREE) } {
                        square[AT] = load::<V>(plan.to_roll, TOP + AT, column).neg();
                    });
                    V::transpose(&mut square);
                    for (at, new) in square[..V::WIDTH].iter().enumerate().take(columns - column) {
                        let place = plan.mirror.add(column + at).cast::<f32>().add(TOP);
                        change = change.max(V::load(place).add(new.neg()).abs());
                        new.store(place);
                    }
                }; 0 4 8 12);
                column += V::WIDTH;
            }
            change
        }
    }
}

/// For each row, the best of the next `count` targets, which are consumed.
#[inline(always)]
unsafe fn best_of<V: Vector, const FREE: u8>(targets: &mut *const *const Row, count: u8, column: usize) -> [V; 16] {
    // SAFETY: the caller has that many targets. These moves leave the free pieces, and so the rows, as they are.
    unsafe {
        let mut best = [V::splat(f32::NEG_INFINITY); 16];
        for _ in 0..count {
            let target = targets.read();
            *targets = targets.add(1);
            unrolled!(ROW => if const { ROW < fillings(FREE) } {
                best[ROW] = best[ROW].max(load(target, ROW, column));
            });
        }
        best
    }
}
