//! The vector arithmetic on one tile.
//!
//! `FREE` is the mover's free pieces, with 5 standing for more too. It fixes the rows, and so every move among the
//! entry squares, when compiling. No move touches the opponent's entry squares, so a move maps a row to a row.

use fearless_simd::{f32x4, prelude::*};

use super::{
    block::{FullTile, STRIP, Segment},
    prefetch::prefetch,
    shape::{FILLING_RANKS, fillings},
    successors::Successors,
};
use crate::machine::Instructions;

/// Four columns of a row, or eight.
pub(super) trait Vector<S: Instructions>: SimdFloat<S, Element = f32> {}

impl<S: Instructions, V: SimdFloat<S, Element = f32>> Vector<S> for V {}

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

/// Some neighbouring columns of a tile.
#[derive(Clone, Copy)]
struct Columns<S> {
    isa: S,
    top: *mut f32,
}

impl<S: Instructions> Columns<S> {
    #[inline(always)]
    fn new(isa: S, tile: *const Segment, rows: usize, first: usize) -> Self {
        Self { isa, top: tile.wrapping_add(first / STRIP * rows).cast::<f32>().wrapping_add(first % STRIP).cast_mut() }
    }

    #[inline(always)]
    fn prefetch(self, rows: usize) {
        // Two rows share a line of the cache.
        unrolled!(ROW => if ROW < rows { prefetch(self.top.wrapping_add(STRIP * ROW)) }; 0 2 4 6 8 10 12 14);
    }

    /// # Safety
    /// The tile is alive and has this row, the vector ends within the strip, and no other thread writes there.
    #[inline(always)]
    unsafe fn load<V: Vector<S>>(self, row: usize) -> V {
        // SAFETY: the caller vouches for the place.
        V::load_array(self.isa, unsafe { self.top.add(STRIP * row).cast::<V::Array>().read() })
    }

    /// # Safety
    /// The conditions of [`load`](Self::load) hold, the tile may be written, and no other thread reads there.
    #[inline(always)]
    unsafe fn store<V: Vector<S>>(self, row: usize, values: V) {
        // SAFETY: the caller vouches for the place.
        unsafe { self.top.add(STRIP * row).cast::<V::Array>().write(values.to_array()) }
    }
}

#[inline(always)]
const fn row_of(filling: usize) -> usize {
    FILLING_RANKS[filling % 16] as usize
}

/// The first column of each vector in a row.
#[inline(always)]
fn starts(columns: usize, width: usize) -> impl Iterator<Item = usize> {
    (0..columns.clamp(1, 16).div_ceil(width)).map(move |vector| vector * width)
}

/// Finds the best moves out of a tile. Meanwhile it fetches the next, which is usually as large, and its successors.
///
/// # Safety
/// The successors are alive, no other thread writes them, and none has fewer columns. Those of the entering piece have
/// the rows of one free piece fewer, and the others those of `FREE`.
#[inline(always)]
pub(super) unsafe fn gather<S: Instructions, V: Vector<S>, const FREE: u8>(
    isa: S,
    [successors, coming]: [&Successors; 2],
    columns: usize,
    onward: &mut Onward,
) {
    let (rows, rows_after_entering) = const { (fillings(FREE), fillings(FREE.saturating_sub(1))) };
    for first in starts(columns, V::LEN) {
        Columns::new(isa, coming.own, rows, first).prefetch(rows);
        // SAFETY: the caller vouches for the successors' rows and columns, and `onward` has room for any tile.
        unsafe {
            unrolled!(ROLL => {
                let mut best = [V::splat(isa, f32::NEG_INFINITY); 16];
                if FREE > 0 {
                    Columns::new(isa, coming.tiles[0][ROLL - 1], rows_after_entering, first).prefetch(rows_after_entering);
                }
                // The moves that take a piece from an entry square onto a shared one.
                unrolled!(FILLING => unrolled!(FROM => if const {
                    FILLING.count_ones() as u8 <= FREE && FILLING >> (FROM - 1) & 1 == 1 && FROM + ROLL > 4
                } {
                    let tile = Columns::new(isa, successors.tiles[0][(FROM + ROLL - 1) % 4], rows_after_entering, first);
                    let (row, value) = (const { row_of(FILLING) }, tile.load(const { row_of(FILLING ^ 1 << (FROM - 1)) }));
                    // The piece that is farthest back comes first, and needs no comparing.
                    let is_first = const { FILLING & ((1 << (FROM - 1)) - 1) & (0xF << (4 - ROLL)) == 0 };
                    best[row] = if is_first { value } else { best[row].max(value) };
                }; 1 2 3 4));
                // The moves of pieces that are further on.
                for (piece, coming) in successors.tiles[1..successors.counts[ROLL - 1]].iter().zip(&coming.tiles[1..]) {
                    Columns::new(isa, coming[ROLL - 1], rows, first).prefetch(rows);
                    let tile = Columns::new(isa, piece[ROLL - 1], rows, first);
                    unrolled!(ROW => if const { ROW < fillings(FREE) } { best[ROW] = best[ROW].max(tile.load::<V>(ROW)) });
                }
                let out = Columns::new(isa, onward[ROLL - 1].as_mut_ptr(), rows, first);
                unrolled!(ROW => if const { ROW < fillings(FREE) } { out.store(ROW, best[ROW]) });
            }; 1 2 3 4);
        }
    }
}

/// Writes a tile's next values to roll to `out`, given its own values, `[passed, to_roll]`.
///
/// # Safety
/// All three tiles are alive, with the rows of `FREE` and these columns. No other thread writes them or reads `out`.
#[inline(always)]
pub(super) unsafe fn back_up<S: Instructions, V: Vector<S>, const FREE: u8>(
    isa: S,
    own: [*const Segment; 2],
    columns: usize,
    onward: &Onward,
    chances: &[V; 5],
    out: *mut Segment,
) {
    let (rows, chances) = (const { fillings(FREE) }, *chances);
    for first in starts(columns, V::LEN) {
        let own = [Columns::new(isa, own[0], rows, first), Columns::new(isa, own[1], rows, first)];
        let (onward, out) =
            (Columns::new(isa, onward.as_ptr().cast(), rows, first), Columns::new(isa, out, rows, first));
        // SAFETY: the caller vouches for the tiles, which have a row for each filling of up to `FREE` pieces.
        unsafe {
            // Moves among the entry squares raise the filling. So if `out` is `to_roll`, they read only new values.
            unrolled!(FILLING => if const { FILLING.count_ones() as u8 <= FREE } {
                out.store(row_of(FILLING), mean::<S, V, FREE, FILLING>(own, onward, chances));
            });
        }
    }
}

/// The mean over the rolls, in the order and with the roundings of the search. A zero may have either sign.
///
/// # Safety
/// The tile is alive with the rows of `FREE` pieces, among which is `FILLING`'s. `onward` is in an [`Onward`]'s first.
#[inline(always)]
unsafe fn mean<S: Instructions, V: Vector<S>, const FREE: u8, const FILLING: usize>(
    [passed, to_roll]: [Columns<S>; 2],
    onward: Columns<S>,
    chances: [V; 5],
) -> V {
    // Bit `step` is set for each step up to 4, the hand included, that holds a piece.
    let origins = const { FILLING << 1 | ((FILLING.count_ones() as u8) < FREE) as usize };
    // SAFETY: a move among the entry squares leads to another row of the tile.
    unsafe {
        let lost_turn: V = passed.load(row_of(FILLING));
        let mut sum = lost_turn * chances[0];
        unrolled!(ROLL => {
            let mut best: V = onward.load((ROLL - 1) * size_of::<FullTile>() / size_of::<Segment>() + row_of(FILLING));
            let mut surely_moves = false;
            unrolled!(FROM => if FROM + ROLL <= 4 && origins >> FROM & 1 == 1 && origins >> (FROM + ROLL) & 1 == 0 {
                // The last entry square is a rosette on both routes.
                let tile = if FROM + ROLL == 4 { to_roll } else { passed };
                best = best.max(tile.load::<V>(row_of((origins ^ 1 << FROM ^ 1 << (FROM + ROLL)) >> 1)));
                surely_moves = true;
            }; 0 1 2 3);
            let outcome = if surely_moves { best } else { best.simd_eq(f32::NEG_INFINITY).select(lost_turn, best) };
            sum += outcome * chances[ROLL];
        }; 1 2 3 4);
        sum
    }
}

/// Writes a tile of `ROWS` rows, transposed and negated, to `to`. Returns the changes if it `measures` them.
///
/// # Safety
/// Both tiles are alive and apart, and `to` has a row for each of the `columns`. No other thread writes `from` or uses
/// `to`.
#[inline(always)]
pub(super) unsafe fn mirror<S: Instructions, V: Vector<S>, const ROWS: usize>(
    isa: S,
    from: *const Segment,
    columns: usize,
    to: *mut Segment,
    measures: bool,
) -> V {
    let mut change = V::splat(isa, 0.0);
    for first in starts(columns, 4) {
        let from = Columns::new(isa, from, ROWS, first);
        // SAFETY: only rows that the tiles have are read and written.
        unsafe {
            unrolled!(TOP => if const { TOP.is_multiple_of(V::LEN) && TOP < ROWS } {
                let mut rows = [V::splat(isa, 0.0); 4];
                unrolled!(ROW => rows[ROW] = fours::<S, V, ROWS>(from, TOP + ROW); 0 1 2 3);
                let (new, to) = (transposed_fours(rows), Columns::new(isa, to, columns, TOP));
                unrolled!(ROW => if first + ROW < columns {
                    if measures {
                        change = change.max((to.load::<V>(first + ROW) + new[ROW]).abs());
                    }
                    to.store(first + ROW, -new[ROW]);
                }; 0 1 2 3);
            }; 0 4 8 12);
        }
    }
    change
}

/// Four columns of a row, followed in a wider vector by those of the row four below. Rows beyond the tile are zeros.
///
/// # Safety
/// The tile is alive with `ROWS` rows, and no other thread writes it.
#[inline(always)]
unsafe fn fours<S: Instructions, V: Vector<S>, const ROWS: usize>(from: Columns<S>, row: usize) -> V {
    let mut halves = [f32x4::splat(from.isa, 0.0); 2];
    // SAFETY: the tile has each row that is read.
    unrolled!(HALF => if row + 4 * HALF < ROWS { halves[HALF] = unsafe { from.load(row + 4 * HALF) } }; 0 1);
    V::from_slice(from.isa, &halves[0].combine(halves[1]).as_slice()[..V::LEN])
}

/// Transposes each square of four lanes by four vectors.
#[inline(always)]
fn transposed_fours<S: Instructions, V: Vector<S>>(rows: [V; 4]) -> [V; 4] {
    let ([a, b], [c, d]) = (interleave_fours(rows[0], rows[2]), interleave_fours(rows[1], rows[3]));
    let ([first, second], [third, fourth]) = (interleave_fours(a, c), interleave_fours(b, d));
    [first, second, third, fourth]
}

/// Interleaves within each four lanes. Across a wider vector it would take twice the instructions.
#[inline(always)]
fn interleave_fours<S: Instructions, V: Vector<S>>(a: V, b: V) -> [V; 2] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.token().level().as_avx2() {
        use std::arch::x86_64::{_mm256_unpackhi_ps, _mm256_unpacklo_ps};

        use fearless_simd::{Avx2, f32x8};
        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack(avx2: Avx2, a: f32x8<Avx2>, b: f32x8<Avx2>) -> [f32x8<Avx2>; 2] {
                let (a, b) = (a.into(), b.into());
                [_mm256_unpacklo_ps(a, b).simd_into(avx2), _mm256_unpackhi_ps(a, b).simd_into(avx2)]
            }
        );
        let [low, high] = unpack(avx2, f32x8::from_slice(avx2, a.as_slice()), f32x8::from_slice(avx2, b.as_slice()));
        return [V::from_slice(a.token(), low.as_slice()), V::from_slice(a.token(), high.as_slice())];
    }
    a.interleave(b).into()
}
