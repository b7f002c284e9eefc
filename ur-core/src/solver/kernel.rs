//! The *backup*, which the solver and the sweep both repeat: one ply of expectimax for a whole tile.

use std::mem;

use fearless_simd::{Level, dispatch, f32x4, f32x8, prelude::*};

use super::{
    backup::{Onward, Vector, back_up, gather, mirror},
    block::{Block, FullTile, STRIP, uniform_tile},
    order::{Chunk, Run},
    pair::Pair,
    successors::{PLACES, Successors},
};
use crate::{Roll, Rules, Simd, machine::Instructions};

/// How often a tile and its mirror tile are backed up in turn at one visit, by the free pieces of the side that has
/// fewer. Lost turns and moves among the entry squares go back and forth between the two tiles, and settling them
/// here, in the cache, saves half of the rounds.
const EXCHANGES: [usize; 3] = [1, 2, 3];

/// What to do with each tile.
#[derive(Clone, Copy)]
pub(super) enum Task<'a> {
    /// Backs it up in place.
    Improve,
    /// Backs it up once, and writes the new values into these blocks, which are laid out like the pair's.
    DeepenInto([Block<'a>; 2]),
}

/// Calls the version of a function that was compiled for a number of free pieces, or for a number of rows.
macro_rules! sized {
    (free: $free:expr, $function:ident $arguments:tt) => { sized!($free, $function $arguments, 0 1 2 3 4, 5) };
    (rows: $rows:expr, $function:ident $arguments:tt) => { sized!($rows, $function $arguments, 1 5 11 15, 16) };
    ($size:expr, $function:ident $arguments:tt, $($smaller:literal)+, $largest:literal) => {
        match $size {
            $($smaller => $function::<S, V, $smaller> $arguments,)+
            _ => $function::<S, V, $largest> $arguments,
        }
    };
}

/// The backup, for one rule set's dice and one set of instructions.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    chances: [f32; 5],
    level: Level,
}

impl Kernel {
    pub fn new(rules: Rules, simd: Simd) -> Self {
        let chances = Roll::ALL.map(|roll| f32::from(rules.weight(roll)) / f32::from(rules.throws()));
        Self { chances, level: simd.level() }
    }

    /// Does the task for the pair's tiles in one chunk. If it improves them, it returns the largest change.
    ///
    /// # Safety
    /// - The blocks that the task writes, the pair's own or those that it names, are [writable](Block::writable).
    /// - No other thread uses their tiles in this chunk, or writes a tile that a move leads to from there.
    pub unsafe fn run(&self, pair: &Pair, chunk: &Chunk, task: Task) -> f32 {
        /// A vector is never wider than a strip.
        #[inline(always)]
        unsafe fn run<S: Instructions>(isa: S, chances: [f32; 5], pair: &Pair, chunk: &Chunk, task: Task) -> f32 {
            // SAFETY: the conditions are the caller's.
            unsafe {
                if const { S::f32s::LEN < STRIP } {
                    Worker::<S, f32x4<S>>::new(isa, chances).run(pair, chunk, task)
                } else {
                    Worker::<S, f32x8<S>>::new(isa, chances).run(pair, chunk, task)
                }
            }
        }
        // SAFETY: the conditions are the caller's.
        dispatch!(self.level, isa => unsafe { run(isa, self.chances, pair, chunk, task) })
    }
}

/// What one thread keeps in its cache.
struct Worker<S, V> {
    isa: S,
    chances: [V; 5],
    /// Of this visit and of the next, in turn: for a tile, and for its mirror tile.
    successors: [[Successors; 2]; 2],
    onward: [Onward; 2],
    /// The values to roll of the successors in which the mover keeps the turn.
    turned: [FullTile; PLACES],
    to_roll: FullTile,
}

impl<S: Instructions, V: Vector<S>> Worker<S, V> {
    #[inline(always)]
    fn new(isa: S, chances: [f32; 5]) -> Self {
        let (empty, mut vectors) = (uniform_tile(0.0), [V::splat(isa, 0.0); 5]);
        for (vector, chance) in vectors.iter_mut().zip(chances) {
            *vector = V::splat(isa, chance);
        }
        let successors = [[Successors::NONE; 2]; 2];
        Self { isa, chances: vectors, successors, onward: [[empty; 4]; 2], turned: [empty; PLACES], to_roll: empty }
    }

    /// # Safety
    /// The conditions of [`Kernel::run`] hold.
    #[inline(always)]
    unsafe fn run(&mut self, pair: &Pair, chunk: &Chunk, task: Task) -> f32 {
        let mut change = V::splat(self.isa, 0.0);
        for run in chunk.runs.iter().filter(|run| pair.visits(run.group)) {
            // SAFETY: the conditions are the caller's.
            change = change.max(unsafe { self.visit_all(pair, run, task) });
        }
        change.reduce_max()
    }

    /// One loop serves both tasks, since each mention of a sized function adds much code.
    ///
    /// # Safety
    /// The conditions of [`Kernel::run`] hold for the run's chunk, and the pair visits its group.
    #[inline(always)]
    unsafe fn visit_all(&mut self, pair: &Pair, run: &Run, task: Task) -> V {
        let (isa, plans, [first, second]) = (self.isa, pair.plans(run.group), run.group);
        // The tile that goes first reads stale values of the other, and with fewer free pieces it reads fewer.
        let leader = usize::from(plans[1].free < plans[0].free);
        let (written, exchanges) = match task {
            Task::Improve => ([plans[0].tiles, plans[1].tiles], EXCHANGES[usize::from(plans[leader].free).min(2)]),
            Task::DeepenInto([own, mirror]) => (
                [own.tiles([first, second]), mirror.tiles([second, first])].map(|at| at.expect("the pair's layout")),
                1,
            ),
        };
        let (improves, has_each_twice) = (matches!(task, Task::Improve), pair.is_one_block && first == second);
        let visits =
            run.visits.iter().map(|visit| visit.slots).filter(|[own, mirror]| !has_each_twice || own <= mirror);
        let (mut change, mut waiting) = (V::splat(isa, 0.0), None);
        let [mut current, mut coming] = self.successors.each_mut();
        // Each visit's successors are found one visit early, so that they can be fetched meanwhile.
        for next in visits.map(Some).chain([None]) {
            mem::swap(&mut current, &mut coming);
            if let Some([own, mirror]) = next {
                for side in 0..2 {
                    let slots = if side == 0 { [own, mirror] } else { [mirror, own] };
                    coming[side].find(&plans[side], plans[1 - side].tiles, slots, !improves);
                }
            }
            let Some(slots) = mem::replace(&mut waiting, next) else { continue };
            for backup in 0..2 * exchanges {
                let (side, is_first) = ((leader + backup) % 2, backup < 2);
                let (plan, successors, onward) = (&plans[side], &mut current[side], &mut self.onward[side]);
                let (new, to) = (self.to_roll.as_mut_ptr(), written[1 - side].at(slots[1 - side]));
                // SAFETY: the plans' tiles have the sizes that they state, and the slots are within their groups.
                // The caller vouches for the threads, and the worker's own tiles have room for any.
                unsafe {
                    if is_first {
                        for turned in &mut self.turned {
                            let to = turned.as_mut_ptr();
                            let Some(turn) = successors.next_turn(plan, slots[side], to) else { break };
                            sized!(rows: turn.rows, mirror(isa, turn.from, turn.columns.into(), to, false));
                        }
                        sized!(free: plan.free, gather(isa, [successors, &coming[side]], plan.columns, onward));
                    }
                    let own = [successors.own, if improves { new } else { successors.own_to_roll() }];
                    sized!(free: plan.free, back_up(isa, own, plan.columns, onward, &self.chances, new));
                    let measures = improves && is_first;
                    change = change.max(sized!(rows: plan.tiles.rows, mirror(isa, new, plan.columns, to, measures)));
                }
            }
        }
        change
    }
}
