//! How much memory a job may plan on.

use cfg_if::cfg_if;

use crate::{Detail, Error, ErrorKind, Result};

/// The bytes that this process could still use without swapping or meeting a limit, where the system tells.
pub fn memory_available() -> Option<u64> {
    cfg_if! {
        if #[cfg(all(feature = "files", target_os = "linux"))] {
            super::linux::free_memory()
        } else if #[cfg(all(feature = "files", any(target_os = "macos", windows)))] {
            let mut system = sysinfo::System::new();
            system.refresh_memory();
            (system.total_memory() > 0).then(|| system.available_memory())
        } else {
            None
        }
    }
}

/// Fails, before anything is allocated, if `what` needs more bytes than are free.
pub(crate) fn require(bytes: u64, what: &str) -> Result<()> {
    match memory_available() {
        Some(free) if free < bytes => {
            let (needed, free) = (bytes.div_ceil(1_000_000), free / 1_000_000);
            let message = format!("{what} needs {needed} MB of memory, and {free} MB are free");
            Err(Error::new(ErrorKind::OutOfMemory, message).with(Detail::Bytes(bytes)))
        }
        _ => Ok(()),
    }
}

/// The most threads that leave room for the work under a limit on address space (`ulimit -v`).
pub(crate) fn room_for_threads() -> usize {
    #[cfg(all(feature = "files", target_os = "linux"))]
    if let Some(limit) = super::linux::address_space_limit() {
        // A thread's stack and the arena that glibc reserves for it take a quarter of this.
        const ADDRESS_SPACE_FOR_A_THREAD: u64 = 4 * (66 << 20);
        return usize::try_from(1 + limit / ADDRESS_SPACE_FOR_A_THREAD).unwrap_or(usize::MAX);
    }
    usize::MAX
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn an_impossible_need_is_refused_and_a_small_one_is_not() {
        assert!(require(1_000, "a small job").is_ok());
        let error = require(u64::MAX / 2, "a huge job").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutOfMemory);
        assert!(error.to_string().starts_with("a huge job needs"));
    }
}
