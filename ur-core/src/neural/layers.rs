//! The quantised weights, as the kernel reads them.

use super::LAYER_WIDTHS;

pub(super) const WIDE: usize = LAYER_WIDTHS[0];
pub(super) const MIDDLE: usize = LAYER_WIDTHS[1];
pub(super) const NARROW: usize = LAYER_WIDTHS[2];
/// The dense units that are summed at once. They fill eight of the narrowest registers.
pub(super) const BLOCK: usize = NARROW;

/// What 1.0 is in a sum of input rows.
pub(super) const ROW_ONE: i16 = 1 << 11;
/// What 1.0 is after an activation. 256 of these times the largest weight fit in 32 bits.
pub(super) const ACTIVE_ONE: f32 = (1 << 14) as f32;

/// Keeps vector loads within cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Aligned<T>(pub T);

pub(super) struct Layers {
    /// Each row's bytes times its multiplier.
    pub rows: Vec<Aligned<[i16; WIDE]>>,
    /// For each row, what it adds to the logit directly.
    pub linear: Vec<f32>,
    pub buckets: Vec<Bucket>,
}

pub(super) struct Bucket {
    /// The first dense layer, in halves whose weights each fit in the nearest cache.
    pub first: [Block<{ WIDE / 2 }>; MIDDLE / BLOCK],
    pub second: Block<{ MIDDLE / 2 }>,
    pub bias: f32,
}

/// [`BLOCK`] units of a dense layer with so many pairs of inputs.
pub(super) struct Block<const PAIRS: usize> {
    /// For each pair of neighbouring inputs, each unit's two weights, which one instruction multiplies and adds.
    pub weights: Aligned<[[i16; 2 * BLOCK]; PAIRS]>,
    /// From each unit's integer sum to its real value.
    pub scales: [f32; BLOCK],
    pub biases: [f32; BLOCK],
    /// What each activated unit adds to the logit.
    pub to_logit: [f32; BLOCK],
}
