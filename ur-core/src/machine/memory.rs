//! How much memory a job may plan on.

use std::sync::OnceLock;

use cfg_if::cfg_if;

use crate::{Detail, Error, ErrorKind, Result};

/// Asking the system for its free memory takes longer than filling a smaller list.
pub(crate) const UNASKED_BYTES: u64 = 16 << 20;

/// A thread's stack, and the arena that glibc reserves for it.
const ADDRESSES_OF_A_THREAD: u64 = 66 << 20;

/// The bytes that this process could still use without swapping or meeting a limit, where the system tells.
pub fn memory_available() -> Option<u64> {
    cfg_if! {
        if #[cfg(all(feature = "files", target_os = "linux"))] {
            super::linux::free_memory()
        } else if #[cfg(all(feature = "files", any(target_os = "macos", windows)))] {
            let mut system = sysinfo::System::new();
            system.refresh_memory();
            (system.total_memory() > 0).then(|| system.available_memory())
        } else if #[cfg(target_arch = "wasm32")] {
            // Half of its addresses, which is also the most that one allocation can have.
            Some(1 << 31)
        } else {
            None
        }
    }
}

/// Frees what is kept only to save time. It is set from above, since this module knows nothing of what that is.
static FREE_KEPT: OnceLock<fn()> = OnceLock::new();

/// Has [`require`] call `free_kept` before it refuses anything.
pub(crate) fn when_short(free_kept: fn()) {
    FREE_KEPT.get_or_init(|| free_kept);
}

/// What is `available`, but if that is fewer than `bytes`, it first frees the kept sweeps that no call is using.
fn make_room(bytes: u64, available: fn() -> Option<u64>) -> Option<u64> {
    let free = available()?;
    let Some(free_kept) = FREE_KEPT.get().filter(|_| free < bytes) else { return Some(free) };
    free_kept();
    available()
}

/// Fails, before anything is allocated, if `what` needs more bytes than can be made free.
pub(crate) fn require(bytes: u64, what: &str) -> Result<()> {
    require_of(memory_available, bytes, what)
}

/// The same for a job on so many threads that maps more bytes than it uses at once, where a limit counts them all.
pub(crate) fn require_addresses(bytes: u64, threads: usize, what: &str) -> Result<()> {
    fn available() -> Option<u64> {
        cfg_if! {
            if #[cfg(all(feature = "files", target_os = "linux"))] { super::linux::free_addresses() } else { None }
        }
    }
    require_of(available, bytes + (threads as u64 - 1) * ADDRESSES_OF_A_THREAD, what)
}

fn require_of(available: fn() -> Option<u64>, bytes: u64, what: &str) -> Result<()> {
    match make_room(bytes, available) {
        Some(free) if free < bytes => {
            let (needed, free) = (bytes.div_ceil(1_000_000), free / 1_000_000);
            let message = format!("{what} needs {needed} MB of memory, and {free} MB are free");
            Err(Error::new(ErrorKind::OutOfMemory, message).with(Detail::Bytes(bytes)))
        }
        _ => Ok(()),
    }
}

/// Like [`require`], for many small allocations that cannot fail softly, and are seldom enough to be worth asking about.
pub(crate) fn require_if_large(bytes: usize, what: &str) -> Result<()> {
    const LARGE: usize = 2 << 20;
    if bytes > LARGE { require(bytes as u64, what) } else { Ok(()) }
}

/// An empty list with room for `count` items, or an error where `Vec::with_capacity` would end the process.
#[doc(hidden)]
pub fn list_for<T>(count: usize, what: &str) -> Result<Vec<T>> {
    let mut list = Vec::new();
    reserve(&mut list, count, what).map(|()| list)
}

/// Makes room for `more` items, or fails and says that `what` does not fit.
#[doc(hidden)]
#[inline]
pub fn reserve<T>(list: &mut Vec<T>, more: usize, what: &str) -> Result<()> {
    if list.capacity() - list.len() >= more { Ok(()) } else { grow(list, more, what) }
}

#[cold]
fn grow<T>(list: &mut Vec<T>, more: usize, what: &str) -> Result<()> {
    let capacity = list.len().saturating_add(more.max(list.len() / 2));
    let bytes = (capacity as u64).saturating_mul(size_of::<T>() as u64);
    // Beyond the memory of the machine or of a control group, allocating succeeds and the process is killed later.
    if bytes > UNASKED_BYTES {
        require(bytes, what)?;
    }
    list.try_reserve_exact(capacity - list.len()).map_err(|cause| {
        let message = format!("{what} does not fit in memory");
        Error::new(ErrorKind::OutOfMemory, message).with(Detail::Bytes(bytes)).with_cause(cause)
    })
}

/// The most threads that leave room for the work under a limit on address space (`ulimit -v`).
pub(crate) fn room_for_threads() -> usize {
    #[cfg(all(feature = "files", target_os = "linux"))]
    if let Some(limit) = super::linux::address_space_limit() {
        // Threads get a quarter of it.
        return usize::try_from(1 + limit / (4 * ADDRESSES_OF_A_THREAD)).unwrap_or(usize::MAX);
    }
    usize::MAX
}

#[cfg(all(test, feature = "files", any(target_os = "linux", target_os = "macos", windows)))]
mod tests {
    use super::*;

    #[test]
    fn an_impossible_need_is_refused_and_a_small_one_is_not() {
        assert!(require(1_000, "a small job").is_ok());
        let error = require(u64::MAX / 2, "a huge job").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::OutOfMemory);
        assert!(error.to_string().starts_with("a huge job needs"));
        assert!(list_for::<u64>(1_000, "a short list").unwrap().capacity() >= 1_000);
        assert_eq!(list_for::<u64>(usize::MAX, "a long list").unwrap_err().kind(), ErrorKind::OutOfMemory);
    }
}
