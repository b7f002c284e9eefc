//! The vector arithmetic on one tile.
//!
//! `FREE` is the mover's free pieces, with 5 standing for more too. It fixes the rows, and so every move among the
//! entry squares, when compiling.

use super::{
    kernel::{FullTile, Plan, Plans, Row},
    prefetch::prefetch,
    shape::{FILLING_RANKS, fillings},
    vector::Vector,
};

/// For each of the rolls 1 to 4, the value of the best move that leaves the tile, or minus infinity.
pub(super) type Onward = [FullTile; 4];

/// Repeats a statement with a constant for each of some numbers, by default from 15 down to 0.
macro_rules! unrolled {
    ($name:ident => $body:expr) => { unrolled!($name => $body; 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0) };
    ($name:ident => $body:expr; $($value:literal)+) => {$({
        const $name: usize = $value;
        $body;
    })+};
}

/// The address of one value of a tile.
#[inline(always)]
fn at(tile: *const Row, row: usize, column: usize) -> *mut f32 {
    tile.wrapping_add(row).cast::<f32>().wrapping_add(column).cast_mut()
}

#[inline(always)]
const fn row_of(filling: usize) -> usize {
    FILLING_RANKS[filling % 16] as usize
}

/// The first column of each vector in a row.
#[inline(always)]
fn strips<V: Vector>(plan: &Plan) -> impl Iterator<Item = usize> {
    (0..usize::from(plan.columns).clamp(1, 16).div_ceil(V::WIDTH)).map(|strip| strip * V::WIDTH)
}

#[inline(always)]
fn targets<'a>(plan: &Plan, plans: &'a Plans) -> &'a [*const Row] {
    &plans.targets[plan.first_target as usize..][..plan.target_counts.map(usize::from).iter().sum()]
}

/// Starts fetching the tiles that a plan reads.
#[inline(always)]
pub(super) fn prefetch_inputs(plan: &Plan, plans: &Plans) {
    #[inline(always)]
    fn rows<const ROWS: usize>(plan: &Plan, plans: &Plans) {
        let fetch = |&tile: &*const Row| (0..ROWS).for_each(|row| prefetch(at(tile, row, 0)));
        targets(plan, plans).iter().for_each(fetch);
        [plan.passed, plan.to_roll].iter().for_each(fetch);
    }
    match plan.free {
        0 => rows::<1>(plan, plans),
        1 => rows::<5>(plan, plans),
        2 => rows::<11>(plan, plans),
        _ => rows::<16>(plan, plans),
    }
}

/// Finds the best moves out of the tile.
///
/// # Safety
/// The processor has the instructions of `V`, and `FREE` is the plan's. The tiles that its moves lead to are alive,
/// and no other thread writes them.
#[inline(always)]
pub(super) unsafe fn gather<V: Vector, const FREE: u8>(plan: &Plan, plans: &Plans, onward: &mut Onward) {
    for column in strips::<V>(plan) {
        let mut targets = targets(plan, plans).iter();
        // SAFETY: a move from beyond the entry squares leads to a tile with the same rows, and one that leaves them to
        // a tile with the rows of one free piece fewer. Neither has fewer columns.
        unsafe {
            unrolled!(ROLL => {
                let mut best = [V::splat(f32::NEG_INFINITY); 16];
                // The moves that take a piece from an entry square onto a shared one.
                unrolled!(FILLING => unrolled!(FROM => if const {
                    FILLING.count_ones() as u8 <= FREE && FILLING >> (FROM - 1) & 1 == 1 && FROM + ROLL > 4
                } {
                    let (target, row) = (plan.onto_shared[(FROM + ROLL - 1) % 4], const { row_of(FILLING) });
                    best[row] = best[row].max(V::load(at(target, const { row_of(FILLING ^ 1 << (FROM - 1)) }, column)));
                }; 1 2 3 4));
                // The moves of pieces that are further on.
                for &target in targets.by_ref().take(plan.target_counts[ROLL - 1].into()) {
                    unrolled!(ROW => if const { ROW < fillings(FREE) } {
                        best[ROW] = best[ROW].max(V::load(at(target, ROW, column)));
                    });
                }
                let out = onward[ROLL - 1].0.as_mut_ptr();
                unrolled!(ROW => if const { ROW < fillings(FREE) } { best[ROW].store(at(out, ROW, column)) });
            }; 1 2 3 4);
        }
    }
}

/// Writes the tile's next values to roll to `out`.
///
/// # Safety
/// The processor has the instructions of `V`, and `FREE` is the plan's. The plan's tile is alive and no other thread
/// writes it. `out` is aligned, has room for the tile's rows, and is not in use elsewhere.
#[inline(always)]
pub(super) unsafe fn back_up<V: Vector, const FREE: u8>(
    plan: &Plan,
    onward: &Onward,
    chances: &[f32; 5],
    out: *mut Row,
) {
    let (own, chances) = ([plan.passed, plan.to_roll], *chances);
    for column in strips::<V>(plan) {
        // SAFETY: the tile and `out` have a row for each filling of up to `FREE` pieces, and each row holds the strip.
        unsafe {
            // Moves among the entry squares raise the filling, so in place they find values of this very backup.
            unrolled!(FILLING => if const { FILLING.count_ones() as u8 <= FREE } {
                value::<V, FREE, FILLING>(own, onward, chances, column).store(at(out, row_of(FILLING), column));
            });
        }
    }
}

/// The mean over the rolls, in the order and with the roundings of the search.
///
/// # Safety
/// The processor has the instructions of `V`. Both pointers are to a live tile with the rows of `FREE` pieces, among
/// which is `FILLING`'s, and `column` is one of its [`strips`].
#[inline(always)]
unsafe fn value<V: Vector, const FREE: u8, const FILLING: usize>(
    [passed, to_roll]: [*const Row; 2],
    onward: &Onward,
    chances: [f32; 5],
    column: usize,
) -> V {
    // Bit `step` is set for each step up to 4, the hand included, that holds a piece.
    let origins = const { FILLING << 1 | ((FILLING.count_ones() as u8) < FREE) as usize };
    // SAFETY: a move among the entry squares leads to another row of the tile.
    unsafe {
        let lost_turn = V::load(at(passed, row_of(FILLING), column));
        let mut sum = V::splat(0.0).add(lost_turn.mul(V::splat(chances[0])));
        unrolled!(ROLL => {
            let mut best = V::load(at(onward[ROLL - 1].0.as_ptr(), row_of(FILLING), column));
            let mut surely_moves = false;
            unrolled!(FROM => if FROM + ROLL <= 4 && origins >> FROM & 1 == 1 && origins >> (FROM + ROLL) & 1 == 0 {
                // The last entry square is a rosette on both routes.
                let tile = if FROM + ROLL == 4 { to_roll } else { passed };
                let filling = (origins ^ 1 << FROM ^ 1 << (FROM + ROLL)) >> 1;
                best = best.max(V::load(at(tile, row_of(filling), column)));
                surely_moves = true;
            }; 0 1 2 3);
            let outcome = if surely_moves { best } else { best.or_else(lost_turn) };
            sum = sum.add(outcome.mul(V::splat(chances[ROLL])));
        }; 1 2 3 4);
        sum
    }
}

/// Writes the tile, negated and transposed, as the passed values of its mirror tile.
///
/// Returns the changes if it `measures` them.
///
/// # Safety
/// The processor has the instructions of `V`, and `FREE` is the plan's. The plan's tile is alive and no other thread
/// writes it. The mirror tile's passed values are alive, and not in use elsewhere.
#[inline(always)]
pub(super) unsafe fn mirror<V: Vector, const FREE: u8>(plan: &Plan, measures: bool) -> V {
    let (from, to, columns) = (plan.to_roll, plan.mirror, usize::from(plan.columns));
    // SAFETY: the mirror tile has a row for each of this tile's columns.
    unsafe {
        let mut change = V::splat(0.0);
        for column in strips::<V>(plan) {
            unrolled!(TOP => if const { TOP.is_multiple_of(V::WIDTH) && TOP < fillings(FREE) } {
                let mut square = [V::splat(0.0); 16];
                unrolled!(ROW => if const { ROW < V::WIDTH && TOP + ROW < fillings(FREE) } {
                    square[ROW] = V::load(at(from, TOP + ROW, column)).neg();
                });
                V::transpose(&mut square);
                for (row, new) in square[..V::WIDTH].iter().enumerate() {
                    if column + row >= columns {
                        break;
                    }
                    let place = at(to, column + row, TOP);
                    if measures {
                        change = change.max(V::load(place).add(new.neg()).abs());
                    }
                    new.store(place);
                }
            }; 0 4 8 12);
        }
        change
    }
}
