//! The *backup*, which the solver and the sweep both repeat: one ply of expectimax for a whole tile.

use std::mem;

use fearless_simd::{Level, dispatch, f32x4, f32x8, prelude::*};

use super::{
    backup::{Onward, Vector, back_up, gather, mirror},
    block::{Block, FullTile, STRIP, uniform_tile},
    method::Method,
    order::{Chunk, Visit},
    pair::Pair,
    successors::{PLACES, Successors},
};
use crate::{Roll, Rules, Simd, machine::Instructions};

/// What to do with each tile.
#[derive(Clone, Copy)]
pub(super) enum Task<'a> {
    /// Backs it up in place.
    Improve(Method),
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

    /// Does the task for one of the pair's own chunks. If it improves them, it returns the largest change.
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

    /// One loop serves both tasks, since each mention of a sized function adds much code.
    ///
    /// # Safety
    /// The conditions of [`Kernel::run`] hold.
    #[inline(always)]
    unsafe fn run(&mut self, pair: &Pair, chunk: &Chunk, task: Task) -> f32 {
        let (isa, improves) = (self.isa, matches!(task, Task::Improve(_)));
        let (mut change, mut waiting) = (V::splat(isa, 0.0), None);
        let [mut current, mut coming] = self.successors.each_mut();
        // Each visit's successors are found one visit early, so that they can be fetched meanwhile.
        for next in chunk.visits.iter().map(Some).chain([None]) {
            mem::swap(&mut current, &mut coming);
            if let Some(&Visit { group, slots: [own, mirror], .. }) = next {
                let plans = pair.plans(group);
                for (side, slots) in [[own, mirror], [mirror, own]].into_iter().enumerate() {
                    coming[side].find(&plans[side], plans[1 - side].tiles, slots, !improves);
                }
            }
            let Some(&Visit { group: [first, second], slots, .. }) = mem::replace(&mut waiting, next) else { continue };
            let plans = pair.plans([first, second]);
            // The tile that goes first reads stale values of the other, and with fewer free pieces it reads fewer.
            let leader = usize::from(plans[1].free < plans[0].free);
            let (written, exchanges) = match task {
                Task::Improve(method) => ([plans[0].tiles, plans[1].tiles], method.exchanges(plans[leader].free)),
                Task::DeepenInto([own, mirror]) => (
                    [own.tiles([first, second]), mirror.tiles([second, first])]
                        .map(|at| at.expect("the pair's layout")),
                    1,
                ),
            };
            let is_own_mirror = pair.is_one_block && first == second && slots[0] == slots[1];
            for backup in (0..2 * exchanges).filter(|backup| backup % 2 == 0 || !is_own_mirror) {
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
        change.reduce_max()
    }
}
