//! The network's forward pass in plain floating point, from a trainer's weights.

use ur_core::{
    Position,
    network::{Encoding, LAYER_WIDTHS},
};

use crate::Sampler;

/// Weights spread evenly from `-size` to `size`.
pub fn random_weights(encoding: &Encoding, size: f32, sampler: &mut Sampler) -> Vec<f32> {
    (0..encoding.weight_count()).map(|_| size * (sampler.below(2001) as f32 / 1000.0 - 1.0)).collect()
}

/// The sigmoid of an unfinished position's logit.
pub fn chance(encoding: &Encoding, weights: &[f32], position: Position) -> f32 {
    let activate = |sum: f32| sum.clamp(0.0, 1.0).powi(2);
    let features = encoding.features(position).expect("an unfinished position");
    let wide = LAYER_WIDTHS[0];
    let (rows, buckets) = weights.split_at(encoding.rows() * (wide + 1));
    let sum = |unit: usize| features.rows.iter().map(|row| rows[usize::from(*row) * (wide + 1) + unit]).sum::<f32>();
    let (mut logit, mut inputs) = (sum(wide), (0..wide).map(sum).map(activate).collect::<Vec<_>>());
    let mut rest = &buckets[buckets.len() / encoding.buckets() * usize::from(features.bucket)..];
    for outputs in &LAYER_WIDTHS[1..] {
        let count = inputs.len();
        let units = rest.split_off(..outputs * (count + 2)).expect("a whole layer").chunks(count + 2);
        let output = |unit: &[f32]| {
            let active = activate(unit.iter().zip(&inputs).map(|(a, b)| a * b).sum::<f32>() + unit[count]);
            logit += active * unit[count + 1];
            active
        };
        inputs = units.map(output).collect();
    }
    1.0 / (1.0 + (-logit - rest[0]).exp())
}
