//! How much memory a job may plan on.

use std::fs;

use crate::{Error, ErrorKind, Result};

/// The bytes that this process could still use without swapping or meeting a limit, where the system tells.
pub(crate) fn available() -> Option<u64> {
    [machine_available(), container_available(), address_space_available()].into_iter().flatten().min()
}

/// Fails, before anything is allocated, if `what` needs more bytes than are free.
pub(crate) fn require(bytes: u64, what: &str) -> Result<()> {
    match available() {
        Some(free) if free < bytes => {
            let (needed, free) = (bytes.div_ceil(1_000_000), free / 1_000_000);
            let message = format!("{what} needs {needed} MB of memory, and {free} MB are free");
            Err(Error::new(ErrorKind::OutOfMemory, message).with_detail("bytes", bytes))
        }
        _ => Ok(()),
    }
}

/// The first number after `label` at the start of a line of the file.
fn figure(path: &str, label: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

fn machine_available() -> Option<u64> {
    Some(figure("/proc/meminfo", "MemAvailable:")? * 1024)
}

fn container_available() -> Option<u64> {
    let limit = figure("/sys/fs/cgroup/memory.max", "")?;
    // Cached files give way to us, so only anonymous memory counts as used.
    Some(limit.saturating_sub(figure("/sys/fs/cgroup/memory.stat", "anon ")?))
}

fn address_space_available() -> Option<u64> {
    let limit = figure("/proc/self/limits", "Max address space")?;
    Some(limit.saturating_sub(figure("/proc/self/status", "VmSize:")? * 1024))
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
