//! Solved tables.
