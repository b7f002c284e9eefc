//! Labelled moves in bulk.
