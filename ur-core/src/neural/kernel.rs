//! The network's forward pass for each family of vector instructions.

use super::{
    Network,
    layers::{Multiplier, PairWeights},
};
use crate::{Position, Simd};

/// Writes the logit of each position, all of which have the network's rules.
pub(super) fn logits(network: &Network, simd: Simd, positions: &[Position], logits: &mut [f32]) {
    match simd.min(Simd::supported().last().unwrap_or(Simd::Portable)) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the family is at most the widest that is supported, so the processor has AVX-512, BMI1 and BMI2.
        Simd::Avx512 => unsafe { x86::with_avx512(network, positions, logits) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the family is at most the widest that is supported, so the processor has AVX2, BMI1 and BMI2.
        Simd::Avx2 => unsafe { x86::with_avx2(network, positions, logits) },
        _ => forward(network, Portable, positions, logits),
    }
}

#[inline(always)]
fn forward(network: &Network, multiplier: impl Multiplier, positions: &[Position], logits: &mut [f32]) {
    for (position, logit) in positions.iter().zip(logits) {
        *logit = network.layers.logit(&network.encoding.features_unchecked(*position), multiplier);
    }
}

#[derive(Clone, Copy)]
struct Portable;

impl Multiplier for Portable {
    #[inline(always)]
    fn products<const OUTPUTS: usize>(self, weights: &[PairWeights<OUTPUTS>], inputs: &[[i16; 2]]) -> [i32; OUTPUTS] {
        let mut sums = [0i32; OUTPUTS];
        for (weights, inputs) in weights.iter().zip(inputs).filter(|(_, inputs)| **inputs != [0, 0]) {
            for (sum, weights) in sums.iter_mut().zip(&weights.0) {
                let product = |at: usize| i32::from(weights[at]) * i32::from(inputs[at]);
                *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
            }
        }
        sums
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Multiplier, Network, PairWeights, Position, forward};
    use crate::neural::layers::MIDDLE;

    /// Bit `n` is set if pair `n` is not zero, so that its weights must be read.
    ///
    /// There are at most 64 pairs, and their number is a multiple of eight.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn nonzero_pairs(pairs: &[[i16; 2]]) -> u64 {
        let mut bits = 0;
        for (number, eight) in pairs.as_chunks::<8>().0.iter().enumerate() {
            // SAFETY: eight pairs are the 32 bytes that this reads, and it needs no alignment.
            let vector = unsafe { _mm256_loadu_si256(eight.as_ptr().cast()) };
            // No activation is negative.
            let positive = _mm256_cmpgt_epi32(vector, _mm256_setzero_si256());
            bits |= (_mm256_movemask_ps(_mm256_castsi256_ps(positive)) as u64) << (8 * number);
        }
        bits
    }

    /// Defines an entry point, and a multiplier that only it makes, which proves that the instructions exist.
    macro_rules! family {
        ($entry:ident, $name:ident, $features:literal, $lanes:literal, skips_zeros: $skips_zeros:literal,
         $splat:ident, $load:ident, $store:ident, $multiply:ident, $add:ident) => {
            #[target_feature(enable = $features)]
            pub fn $entry(network: &Network, positions: &[Position], logits: &mut [f32]) {
                forward(network, $name, positions, logits);
            }

            #[derive(Clone, Copy)]
            struct $name;

            impl Multiplier for $name {
                #[inline(always)]
                fn products<const OUTPUTS: usize>(
                    self,
                    weights: &[PairWeights<OUTPUTS>],
                    inputs: &[[i16; 2]],
                ) -> [i32; OUTPUTS] {
                    let mut sums = [0; OUTPUTS];
                    // SAFETY: only the entry point makes this multiplier, and it enables the instructions. Each load
                    // and store covers one chunk of a vector's size, and two `i16`s are the bytes of an `i32`.
                    unsafe {
                        let mut totals = [$splat(0); MIDDLE / $lanes];
                        let weights = &weights[..inputs.len()];
                        for (weights, inputs) in weights.chunks(64).zip(inputs.chunks(64)) {
                            let mut left = nonzero_pairs(inputs);
                            let mut next = 0;
                            while if $skips_zeros { left != 0 } else { next < inputs.len() } {
                                let at = if $skips_zeros { left.trailing_zeros() as usize } else { next };
                                (left, next) = (left & left.wrapping_sub(1), next + 1);
                                let inputs = $splat(std::mem::transmute::<[i16; 2], i32>(inputs[at]));
                                for (total, weights) in totals.iter_mut().zip(weights[at].0.as_chunks::<$lanes>().0) {
                                    *total = $add(*total, $multiply(inputs, $load(weights.as_ptr().cast())));
                                }
                            }
                        }
                        for (sums, total) in sums.as_chunks_mut::<$lanes>().0.iter_mut().zip(totals) {
                            $store(sums.as_mut_ptr().cast(), total);
                        }
                    }
                    sums
                }
            }
        };
    }

    family! {
        with_avx2, Avx2, "avx2,bmi1,bmi2", 8, skips_zeros: true,
        _mm256_set1_epi32, _mm256_loadu_si256, _mm256_storeu_si256, _mm256_madd_epi16, _mm256_add_epi32
    }
    family! {
        with_avx512, Avx512, "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2", 16, skips_zeros: false,
        _mm512_set1_epi32, _mm512_loadu_si512, _mm512_storeu_si512, _mm512_madd_epi16, _mm512_add_epi32
    }
}
