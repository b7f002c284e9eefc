//! Expectimax by plain recursion.
