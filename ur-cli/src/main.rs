//! The `ur` program.

fn main() {}
