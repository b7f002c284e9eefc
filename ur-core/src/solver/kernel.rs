//! The *backup*, which the solver and the sweep both repeat: one ply of expectimax for a whole tile.
//!
//! Values are zero-sum and kept twice: *to roll*, for the mover before the roll, and *passed*, for the same side
//! when the other is to roll. No move touches the opponent's entry squares, so a move maps a row to a row.

use super::{
    backup::{back_up, gather, mirror, prefetch_inputs},
    vector::{Portable, Vector},
};
use crate::{Roll, Rules, Simd};

/// How often a tile and its mirror tile are backed up in turn at one visit: if a side has no free piece, and if both
/// have some. Lost turns and moves among the entry squares go back and forth between the two tiles, and settling
/// them here, in the cache, saves half of the rounds.
const EXCHANGES: [usize; 2] = [1, 3];

/// A row of a tile. Columns that the tile does not have hold finite numbers that mean nothing.
pub(super) type Row = [f32; 16];

/// Room for the largest tile, aligned for any vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct FullTile(pub [Row; 16]);

impl FullTile {
    const ZERO: Self = Self([[0.0; 16]; 16]);
}

/// Where a move that is not allowed leads.
pub(super) static BLOCKED: FullTile = FullTile([[f32::NEG_INFINITY; 16]; 16]);

/// Everything that one tile's values depend on. Each pointer is to the first row of a tile.
pub(super) struct Plan {
    pub to_roll: *mut Row,
    pub passed: *const Row,
    /// The passed values of the tile in which the sides have changed places.
    pub mirror: *mut Row,
    /// Where a move from an entry square onto each of the first four shared squares leads.
    pub onto_shared: [*const Row; 4],
    /// Where in [`Plans::targets`] the moves of pieces beyond the entry squares start.
    pub first_target: u32,
    /// How many such moves each of the rolls 1 to 4 has.
    pub target_counts: [u8; 4],
    /// The mover's free pieces.
    pub free: u8,
    pub columns: u8,
}

/// The plans of some tiles. Each tile is next to its mirror tile, unless it is its own.
#[derive(Default)]
pub(super) struct Plans {
    pub tiles: Vec<Plan>,
    pub targets: Vec<*const Row>,
}

// SAFETY: plans are only addresses, which nothing but the unsafe `Kernel::run` follows.
unsafe impl Sync for Plans {}
// SAFETY: plans own nothing that they point to, so any thread may hold or drop them.
unsafe impl Send for Plans {}

/// What to do with each tile.
pub(super) enum Task<'a> {
    /// Backs it up in place, and mirrors it.
    Improve,
    /// Only mirrors it.
    Mirror,
    /// Backs it up, but hands its number and new values over instead of storing them.
    Preview(&'a mut dyn FnMut(usize, &FullTile)),
}

/// Calls the version of a function that was compiled for the plan's number of free pieces.
macro_rules! sized {
    ($plan:ident, $function:ident::<$vector:ty> $arguments:tt) => {
        match $plan.free {
            0 => $function::<$vector, 0> $arguments,
            1 => $function::<$vector, 1> $arguments,
            2 => $function::<$vector, 2> $arguments,
            3 => $function::<$vector, 3> $arguments,
            4 => $function::<$vector, 4> $arguments,
            _ => $function::<$vector, 5> $arguments,
        }
    };
}

/// The backup, for one rule set's dice and one instruction set.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    chances: [f32; 5],
    /// Never more than the processor has.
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
    /// - The plans were made by a `Pair` or a `Planner`, and the pairs that they point into are still alive.
    /// - No other thread writes a tile that they point to.
    /// - Unless the task is a preview, it writes the planned tiles and their mirrors. No other thread uses those, and
    ///   no slice of their pair's values is alive.
    pub unsafe fn run(&self, plans: &Plans, task: Task) -> f32 {
        // SAFETY: `new` chose an instruction set that the processor has, and the caller vouches for the tiles.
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

    /// # Safety
    /// The conditions of [`run`](Self::run) hold, and the processor has AVX-512.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
    unsafe fn run_avx512(&self, plans: &Plans, task: Task) -> f32 {
        // SAFETY: this vector's instructions are enabled here, and the caller vouches for the tiles.
        unsafe { self.run_with::<std::arch::x86_64::__m512>(plans, task) }
    }

    /// # Safety
    /// The conditions of [`run`](Self::run) hold, and the processor has AVX2.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    unsafe fn run_avx2(&self, plans: &Plans, task: Task) -> f32 {
        // SAFETY: this vector's instructions are enabled here, and the caller vouches for the tiles.
        unsafe { self.run_with::<std::arch::x86_64::__m256>(plans, task) }
    }

    /// One loop serves all tasks, since each mention of a sized function adds much code.
    ///
    /// # Safety
    /// The conditions of [`run`](Self::run) hold, and the processor has the instructions of `V`.
    #[inline(always)]
    unsafe fn run_with<V: Vector>(&self, plans: &Plans, mut task: Task) -> f32 {
        let (mut onward, mut spare) = ([[FullTile::ZERO; 4]; 2], FullTile::ZERO);
        let (improves, backs_up) = (matches!(task, Task::Improve), !matches!(task, Task::Mirror));
        // SAFETY: the caller vouches for the instructions and the tiles. `sized!` passes each plan's own number of free
        // pieces, and `spare` is aligned and has room for any tile.
        unsafe {
            let (mut change, mut next) = (V::splat(0.0), 0);
            while let Some(first) = plans.tiles.get(next) {
                // A tile and its mirror tile are taken together.
                let is_own_mirror = first.mirror.cast_const() == first.passed;
                let (start, count) = (next, if is_own_mirror { 1 } else { 2 });
                let exchanges = if improves { EXCHANGES[usize::from(first.free).min(EXCHANGES.len() - 1)] } else { 1 };
                next += count;
                for exchange in 0..exchanges {
                    for (twin, plan) in plans.tiles[start..next].iter().enumerate() {
                        let out = if improves { plan.to_roll } else { spare.0.as_mut_ptr() };
                        if backs_up && exchange == 0 {
                            sized!(plan, gather::<V>(plan, plans, &mut onward[twin]));
                        }
                        // The fetches for the next two tiles are spread over the exchanges.
                        if let Some(coming) = plans.tiles.get(next + twin).filter(|_| exchange == twin % exchanges) {
                            prefetch_inputs(coming, plans);
                        }
                        if backs_up {
                            sized!(plan, back_up::<V>(plan, &onward[twin], &self.chances, out));
                        }
                        match &mut task {
                            Task::Preview(take) => take(start + twin, &spare),
                            _ => change = change.max(sized!(plan, mirror::<V>(plan, exchange == 0))),
                        }
                    }
                }
            }
            change.store(spare.0[0].as_mut_ptr());
            spare.0[0][..V::WIDTH].iter().copied().fold(0.0, f32::max)
        }
    }
}
