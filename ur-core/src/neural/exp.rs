//! The exponential function, with the same bits on every machine.
//!
//! `f32::exp` is the platform's own, and what seeds give was first fixed with glibc's. This follows its method, in
//! plain arithmetic, and turns every logit into the same win chance. The `libm` crate's `expf` changes 3 % of the
//! chances, and its `exp` 0.02 %.

use std::f64::consts::{LN_2, LOG2_E};

/// A power of two is split into a whole power, so many 32nds, and a small rest.
const PARTS: i32 = 32;

/// 2 to the power of each number of 32nds.
const POWERS: [f64; PARTS as usize] = {
    let mut powers = [1.0; PARTS as usize];
    let mut part = 1;
    while part < powers.len() {
        // The series of e^x, from its last term back.
        let x = LN_2 * part as f64 / PARTS as f64;
        let mut term = 20;
        while term > 0 {
            powers[part] = 1.0 + powers[part] * x / term as f64;
            term -= 1;
        }
        part += 1;
    }
    powers
};

/// The coefficients of r, r² and r³ in a cubic that is close to 2^r for a small r. They are those that glibc uses.
const CUBIC: [f64; 3] = [0.693_147_180_691_620_3, 0.240_228_452_244_572_2, 0.055_503_615_593_415_35];

/// e to the power of `x`.
#[inline]
pub(crate) fn exp(x: f32) -> f32 {
    // Adding this rounds to a whole number and leaves it in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    // Beyond these the result is 0 or infinite.
    let x = x.clamp(-104.0, 89.0);
    let exact_parts = f64::from(x) * (LOG2_E * f64::from(PARTS));
    let rounded = exact_parts + ROUNDER;
    let parts = rounded.to_bits() as i32;
    let rest = (exact_parts - (rounded - ROUNDER)) / f64::from(PARTS);

    let of_parts = power_of_two(parts.div_euclid(PARTS)) * POWERS[parts.rem_euclid(PARTS) as usize];
    let of_rest = 1.0 + rest * (CUBIC[0] + rest * (CUBIC[1] + rest * CUBIC[2]));
    (of_parts * of_rest) as f32
}

/// Exact, for an exponent from -1022 to 1023.
#[inline]
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_within_a_last_place_of_the_true_value() {
        let inputs = (0..=u32::MAX).step_by(4099).map(f32::from_bits).filter(|x| !x.is_nan());
        for x in inputs.chain([0.0, f32::INFINITY, f32::NEG_INFINITY]) {
            let nearest = f64::from(x).exp() as f32;
            assert!(exp(x).to_bits().abs_diff(nearest.to_bits()) <= 1, "{x}");
        }
    }
}
