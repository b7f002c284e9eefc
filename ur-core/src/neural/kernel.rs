//! The network's forward pass.
//!
//! Sums of products are exact integers, and the rest is single-precision arithmetic in one fixed order. The vectors
//! have the same lanes on every processor, and take several registers where those are narrower.

use std::array;

use fearless_simd::{dispatch, f32x8, i16x32, i32x8, i32x16, prelude::*};

use super::{
    Network,
    features::{ACTIVE_ROWS, BUCKETS_MAX},
    layers::{ACTIVE_ONE, Aligned, BLOCK, Block, Bucket, Layers, MIDDLE, ROW_ONE, WIDE},
};
use crate::{Position, Simd, machine::Instructions};

/// The positions that are sorted by bucket at once.
const WINDOW: usize = u128::BITS as usize;
/// The most positions that go through a layer together, while its weights stay in the nearest cache.
const GROUP: usize = 32;
/// Fewer positions gain nothing from going together.
const FEW: usize = 4;

/// Writes the logit of each position, all of which have the network's rules.
pub(super) fn logits(network: &Network, simd: Simd, positions: &[Position], logits: &mut [f32]) {
    let mut by =
        |passes: &mut [Pass]| dispatch!(simd.level(), isa => in_groups(isa, network, positions, passes, logits));
    // Clearing the passes of a whole group takes about as long as an evaluation.
    match positions.len() {
        ..FEW => dispatch!(simd.level(), isa => one_by_one(isa, network, positions, logits)),
        FEW..GROUP => by(&mut [Pass::NEW; FEW]),
        _ => by(&mut [Pass::NEW; GROUP]),
    }
}

/// One position on its way through the layers.
#[derive(Clone, Copy)]
struct Pass {
    /// Its place in the window.
    place: usize,
    rows: [u16; ACTIVE_ROWS],
    /// What the rows add to the logit.
    direct: f32,
    /// The outputs of the first layer, two to a word.
    wide: Aligned<[i32; WIDE / 2]>,
    nonzero: Nonzero,
    /// The sums of the dense layer in hand, by block.
    sums: Aligned<[[i32; BLOCK]; MIDDLE / BLOCK]>,
    middle: Aligned<[i32; MIDDLE / 2]>,
    /// What the dense units add to the logit, summed in eight lanes.
    terms: [f32; 8],
}

impl Pass {
    const NEW: Self = Self {
        place: 0,
        rows: [0; _],
        direct: 0.0,
        wide: Aligned([0; _]),
        nonzero: Nonzero { places: [0; _], count: 0 },
        sums: Aligned([[0; _]; _]),
        middle: Aligned([0; _]),
        terms: [0.0; _],
    };
}

#[inline(always)]
fn one_by_one<S: Instructions>(isa: S, network: &Network, positions: &[Position], logits: &mut [f32]) {
    let Network { encoding, layers, .. } = network;
    let mut group = [Pass::NEW];
    for (place, &position) in positions.iter().enumerate() {
        let features = encoding.features_unchecked(position);
        (group[0].place, group[0].rows) = (place, features.rows);
        forward(isa, layers, &layers.buckets[usize::from(features.bucket)], &mut group, logits);
    }
}

/// Takes the positions through the layers in groups that share a bucket.
#[inline(always)]
fn in_groups<S: Instructions>(
    isa: S,
    network: &Network,
    positions: &[Position],
    passes: &mut [Pass],
    logits: &mut [f32],
) {
    let Network { encoding, layers, .. } = network;
    for (positions, logits) in positions.chunks(WINDOW).zip(logits.chunks_mut(WINDOW)) {
        let mut members = [0u128; BUCKETS_MAX];
        for (place, &position) in positions.iter().enumerate() {
            members[usize::from(encoding.bucket(position))] |= 1 << place;
        }
        for (bucket, mut left) in layers.buckets.iter().zip(members) {
            while left != 0 {
                let size = passes.len().min(left.count_ones() as usize);
                for pass in &mut passes[..size] {
                    pass.place = left.trailing_zeros() as usize;
                    pass.rows = encoding.features_unchecked(positions[pass.place]).rows;
                    left &= left - 1;
                }
                forward(isa, layers, bucket, &mut passes[..size], logits);
            }
        }
    }
}

/// Each step is a loop of its own, so that the processor works on one position while another waits for a result.
#[inline(always)]
fn forward<S: Instructions>(isa: S, layers: &Layers, bucket: &Bucket, group: &mut [Pass], logits: &mut [f32]) {
    for pass in &mut *group {
        pass.direct = pass.rows.iter().map(|row| layers.linear[usize::from(*row)]).sum();
        sum_rows(isa, layers, pass);
        pass.nonzero.find(isa, &pass.wide.0);
    }
    // 128-bit registers cannot hold the sums of both blocks, and 512-bit ones would idle on those of one.
    if S::i32s::LEN < 8 || S::i32s::LEN == 8 && group.len() >= FEW {
        for (half, block) in bucket.first.iter().enumerate() {
            for pass in &mut *group {
                [pass.sums.0[half]] = multiply(isa, array::from_ref(block), &pass.wide.0, pass.nonzero.places());
            }
        }
    } else {
        for pass in &mut *group {
            pass.sums.0 = multiply(isa, &bucket.first, &pass.wide.0, pass.nonzero.places());
        }
    }
    for pass in &mut *group {
        pass.terms = [0.0; _];
        for ((block, sums), outputs) in bucket.first.iter().zip(&pass.sums.0).zip(pass.middle.0.as_chunks_mut().0) {
            activate(isa, block, sums, &mut pass.terms).bitcast::<i32x16<S>>().store_array(outputs);
        }
    }
    for pass in &mut *group {
        [pass.sums.0[0]] = multiply(isa, array::from_ref(&bucket.second), &pass.middle.0, 0..MIDDLE / 2);
    }
    for pass in group {
        activate(isa, &bucket.second, &pass.sums.0[0], &mut pass.terms);
        logits[pass.place] = pass.terms.iter().sum::<f32>() + pass.direct + bucket.bias;
    }
}

/// The first layer, clipped and squared.
#[inline(always)]
fn sum_rows<S: Instructions>(isa: S, layers: &Layers, pass: &mut Pass) {
    let mut rows = [&[0; WIDE]; ACTIVE_ROWS];
    for (row, number) in rows.iter_mut().zip(pass.rows) {
        *row = &layers.rows[usize::from(number)].0;
    }
    for (part, outputs) in pass.wide.0.as_chunks_mut().0.iter_mut().enumerate() {
        let mut sums = i16x32::splat(isa, 0);
        for row in rows {
            sums = sums.saturating_add(i16x32::load_array_ref(isa, &row.as_chunks().0[part]));
        }
        // 1.0 is 2^11 in the sum, 2^15 after the shift, and 2^14 in the high half of the square.
        let clipped = (sums.max(0).min(ROW_ONE) << 4).cast_unsigned();
        // The vector layer has no high half of a product, but the compiler finds the instruction for this loop.
        let mut squares = clipped;
        for lane in squares.as_mut_slice() {
            *lane = (u32::from(*lane).wrapping_mul(u32::from(*lane)) >> 16) as u16;
        }
        squares.bitcast::<i32x16<S>>().store_array(outputs);
    }
}

/// The pairs of the first layer's outputs that are not both 0. The weights of the others need not be read.
#[derive(Clone, Copy)]
struct Nonzero {
    places: [u8; WIDE / 2],
    count: usize,
}

impl Nonzero {
    #[inline(always)]
    fn places(&self) -> impl Iterator<Item = usize> {
        self.places[..self.count].iter().map(|&place| place.into())
    }

    #[inline(always)]
    fn find<S: Instructions>(&mut self, isa: S, pairs: &[i32; WIDE / 2]) {
        /// For each byte, the places of its set bits, a byte each.
        static PLACES: [u64; 256] = {
            let mut places = [0; 256];
            let mut byte = 1usize;
            while byte < places.len() {
                places[byte] = places[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
                byte += 1;
            }
            places
        };
        let mut count = 0;
        for (first, eight) in (0..).step_by(8).zip(pairs.as_chunks().0) {
            // No output is negative.
            let bits = i32x8::load_array_ref(isa, eight).simd_gt(0).to_bitmask() as u8;
            let places = PLACES[usize::from(bits)] + u64::from_le_bytes([first; 8]);
            self.places[count..][..8].copy_from_slice(&places.to_le_bytes());
            count += bits.count_ones() as usize;
        }
        self.count = count;
    }
}

/// Each unit's sum of weights times inputs, over the pairs at these places.
#[inline(always)]
fn multiply<S: Instructions, const PAIRS: usize, const BLOCKS: usize>(
    isa: S,
    blocks: &[Block<PAIRS>; BLOCKS],
    pairs: &[i32; PAIRS],
    places: impl Iterator<Item = usize>,
) -> [[i32; BLOCK]; BLOCKS] {
    let mut totals = [[i32x16::splat(isa, 0); BLOCK / 16]; BLOCKS];
    for place in places {
        // The remainder changes no place, and spares the bounds checks.
        let place = place % PAIRS;
        let inputs: i16x32<S> = i32x16::splat(isa, pairs[place]).bitcast();
        for (totals, block) in totals.iter_mut().zip(blocks) {
            for (total, weights) in totals.iter_mut().zip(block.weights.0[place].as_chunks().0) {
                *total += inputs.pairwise_dot_product(i16x32::load_array_ref(isa, weights));
            }
        }
    }
    let mut sums = [[0; BLOCK]; BLOCKS];
    for (total, sums) in totals.as_flattened().iter().zip(sums.as_flattened_mut().as_chunks_mut().0) {
        total.store_array(sums);
    }
    sums
}

/// A block's outputs, clipped and squared. What they add to the logit is added to `terms`.
#[inline(always)]
fn activate<S: Instructions, const PAIRS: usize>(
    isa: S,
    block: &Block<PAIRS>,
    sums: &[i32; BLOCK],
    terms: &mut [f32; 8],
) -> i16x32<S> {
    // Adding 2^23 rounds to a whole number and leaves it in the low bits.
    const ROUNDER: f32 = (1 << 23) as f32;
    let (mut lanes, mut outputs) = (f32x8::load_array_ref(isa, terms), [i32x8::splat(isa, 0); BLOCK / 8]);
    for (part, outputs) in outputs.iter_mut().enumerate() {
        let sums: f32x8<S> = i32x8::load_array_ref(isa, &sums.as_chunks().0[part]).to_float();
        let scaled = sums * f32x8::load_array_ref(isa, &block.scales.as_chunks().0[part]);
        let clipped = (scaled + f32x8::load_array_ref(isa, &block.biases.as_chunks().0[part])).max(0.0).min(1.0);
        let active = clipped * clipped;
        lanes += active * f32x8::load_array_ref(isa, &block.to_logit.as_chunks().0[part]);
        *outputs = (active * ACTIVE_ONE + ROUNDER).bitcast::<i32x8<S>>() & 0xFFFF;
    }
    lanes.store_array(terms);
    outputs[0].combine(outputs[1]).saturating_narrow(outputs[2].combine(outputs[3]))
}
