//! Schnapsen.
