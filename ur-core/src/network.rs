//! A small quantised [`Network`] that values positions, and what a trainer needs to make one.

pub use crate::{
    neural::{ACTIVE_ROWS, Encoding, Features, LAYER_WIDTHS, Network},
    teaching::{Example, Sampling, Teacher},
};
