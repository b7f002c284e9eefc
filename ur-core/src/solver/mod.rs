//! The solved game.
