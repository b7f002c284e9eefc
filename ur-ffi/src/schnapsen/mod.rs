//! Schnapsen and Sixty-Six.
