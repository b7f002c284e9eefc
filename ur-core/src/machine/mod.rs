//! What this machine offers: free memory and vector instructions.

pub(crate) mod memory;
mod simd;

pub use memory::memory_available;
pub use simd::Simd;
