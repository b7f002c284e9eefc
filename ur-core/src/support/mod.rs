//! What the game needs from the machine: threads, vector units, memory and files.

mod draft;
pub(crate) mod files;
pub(crate) mod job;
pub(crate) mod memory;
pub(crate) mod simd;
