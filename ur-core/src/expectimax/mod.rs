//! Expectimax search.
