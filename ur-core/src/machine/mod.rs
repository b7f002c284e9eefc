//! What this machine offers: free memory and vector instructions.

#[cfg(all(feature = "files", target_os = "linux"))]
mod linux;
pub(crate) mod memory;
mod simd;

pub use memory::memory_available;
pub use simd::Simd;
