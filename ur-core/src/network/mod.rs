//! The small neural network.
