//! The quantised weights, as the kernels read them, and the arithmetic that every kernel shares.
//!
//! Sums of products are exact integers, and the rest is single-precision arithmetic in one fixed order, so the
//! result does not depend on the width of the vectors.

use super::{
    LAYER_WIDTHS,
    features::{ACTIVE_ROWS, Features},
};

pub(super) const WIDE: usize = LAYER_WIDTHS[0];
pub(super) const MIDDLE: usize = LAYER_WIDTHS[1];
pub(super) const NARROW: usize = LAYER_WIDTHS[2];

/// What 1.0 is in a sum of input rows.
pub(super) const ROW_ONE: i16 = 1 << 11;
/// What 1.0 is after an activation. 256 of these times the largest weight fit in 32 bits.
pub(super) const ACTIVE_ONE: f32 = (1 << 14) as f32;

/// The lanes in which the terms of the logit are summed.
const LANES: usize = 8;

/// Keeps vector loads within cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Aligned<T>(pub T);

pub(super) struct Layers {
    pub rows: Vec<Aligned<[i8; WIDE]>>,
    /// For each row, what its weights are multiplied by.
    pub multipliers: Vec<u8>,
    /// For each row, what it adds to the logit directly.
    pub linear: Vec<f32>,
    pub buckets: Vec<Bucket>,
}

pub(super) struct Bucket {
    pub first: Dense<MIDDLE>,
    pub second: Dense<NARROW>,
    pub bias: f32,
}

/// Each output's weights for two neighbouring inputs, which one instruction multiplies and adds.
pub(super) type PairWeights<const OUTPUTS: usize> = Aligned<[[i16; 2]; OUTPUTS]>;

pub(super) struct Dense<const OUTPUTS: usize> {
    pub weights: Vec<PairWeights<OUTPUTS>>,
    /// From each output's integer sum to its real value.
    pub scales: [f32; OUTPUTS],
    pub biases: [f32; OUTPUTS],
    /// What each activated output adds to the logit.
    pub to_logit: [f32; OUTPUTS],
}

/// The one operation that each family of vector instructions does in its own way.
pub(super) trait Multiplier: Copy {
    /// Each output's sum of weights times inputs.
    fn products<const OUTPUTS: usize>(self, weights: &[PairWeights<OUTPUTS>], inputs: &[[i16; 2]]) -> [i32; OUTPUTS];
}

impl Layers {
    #[inline(always)]
    pub fn logit(&self, features: &Features, multiplier: impl Multiplier) -> f32 {
        let bucket = &self.buckets[usize::from(features.bucket)];
        let direct: f32 = features.rows.iter().map(|row| self.linear[usize::from(*row)]).sum();
        let (middle, middle_terms) = bucket.first.apply(&self.sum_rows(features).0, multiplier);
        let (_, narrow_terms) = bucket.second.apply(&middle, multiplier);
        sum_in_lanes(&middle_terms, &narrow_terms) + direct + bucket.bias
    }

    /// The first layer, clipped and squared.
    #[inline(always)]
    fn sum_rows(&self, features: &Features) -> Aligned<[i16; WIDE]> {
        let mut rows = [(&[0; WIDE], 0); ACTIVE_ROWS];
        for (slot, row) in rows.iter_mut().zip(features.rows) {
            *slot = (&self.rows[usize::from(row)].0, i16::from(self.multipliers[usize::from(row)]));
        }
        let mut outputs = Aligned([0; WIDE]);
        for (unit, output) in outputs.0.iter_mut().enumerate() {
            let mut sum = 0i16;
            for (weights, multiplier) in &rows {
                sum = sum.saturating_add(i16::from(weights[unit]).wrapping_mul(*multiplier));
            }
            // 1.0 is 2^11 in the sum, 2^15 after the shift, and 2^14 in the high half of the square.
            let clipped = u32::from((sum.clamp(0, ROW_ONE) as u16) << 4);
            *output = (clipped.wrapping_mul(clipped) >> 16) as i16;
        }
        outputs
    }
}

impl<const OUTPUTS: usize> Dense<OUTPUTS> {
    /// The outputs, clipped and squared. Beside them is what each adds to the logit.
    #[inline(always)]
    fn apply(&self, inputs: &[i16], multiplier: impl Multiplier) -> ([i16; OUTPUTS], [f32; OUTPUTS]) {
        // Adding 2^23 rounds to a whole number and leaves it in the low bits, which vectorises where a cast does not.
        const ROUNDER: f32 = (1 << 23) as f32;
        let sums = multiplier.products(&self.weights, inputs.as_chunks().0);
        let (mut outputs, mut terms) = ([0; OUTPUTS], [0.0; OUTPUTS]);
        for unit in 0..OUTPUTS {
            let clipped = (sums[unit] as f32 * self.scales[unit] + self.biases[unit]).clamp(0.0, 1.0);
            let active = clipped * clipped;
            terms[unit] = active * self.to_logit[unit];
            outputs[unit] = (active * ACTIVE_ONE + ROUNDER).to_bits() as i16;
        }
        (outputs, terms)
    }
}

/// Kept out of line, where it vectorises; inlined, it breaks its callers' vectors into single numbers.
#[inline(never)]
fn sum_in_lanes(middle: &[f32; MIDDLE], narrow: &[f32; NARROW]) -> f32 {
    let mut sums = [0.0; LANES];
    for layer in [&middle[..], narrow] {
        for terms in layer.as_chunks::<LANES>().0 {
            sums = std::array::from_fn(|lane| sums[lane] + terms[lane]);
        }
    }
    sums.iter().sum()
}
