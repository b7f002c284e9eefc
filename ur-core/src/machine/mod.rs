//! What this machine offers: free memory and vector instructions.

#[cfg(all(feature = "files", target_os = "linux"))]
mod linux;
pub(crate) mod memory;
mod simd;

pub use memory::{list_for, memory_available, reserve};
pub(crate) use simd::Instructions;
pub use simd::Simd;
