//! How much memory a job may plan on.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{Detail, Error, ErrorKind, Result};

/// A thread's stack and the arena that glibc reserves for it take a quarter of this.
const ADDRESS_SPACE_FOR_A_THREAD: u64 = 4 * (66 << 20);

/// The bytes that this process could still use without swapping or meeting a limit, where the system tells.
pub fn memory_available() -> Option<u64> {
    #[cfg(any(target_os = "macos", windows))]
    {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        Some(system.available_memory()).filter(|_| system.total_memory() > 0)
    }
    #[cfg(not(any(target_os = "macos", windows)))]
    System(Path::new("/")).free()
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
    let limit = System(Path::new("/")).figure("proc/self/limits", "Max address space");
    limit.and_then(|limit| usize::try_from(1 + limit / ADDRESS_SPACE_FOR_A_THREAD).ok()).unwrap_or(usize::MAX)
}

/// The root under which Linux describes itself.
struct System<'a>(&'a Path);

impl System<'_> {
    fn free(&self) -> Option<u64> {
        let machine = self.figure("proc/meminfo", "MemAvailable:").map(|size| size * 1024);
        let process = [("Max address space", "VmSize:"), ("Max data size", "VmData:")].map(|(limit, used)| {
            Some(self.figure("proc/self/limits", limit)?.saturating_sub(self.figure("proc/self/status", used)? * 1024))
        });
        let group = self.control_group();
        let groups = group.ancestors().map(|group| self.free_in_group(group));
        groups.chain(process).chain([machine]).flatten().min()
    }

    /// A container sees its group as the root. A batch job or a service has one further down.
    fn control_group(&self) -> PathBuf {
        let groups = fs::read_to_string(self.0.join("proc/self/cgroup")).unwrap_or_default();
        groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default().into()
    }

    fn free_in_group(&self, group: &Path) -> Option<u64> {
        let folder = Path::new("sys/fs/cgroup").join(group);
        let limit = self.figure(folder.join("memory.max"), "")?;
        // Cached files give way to us, so only anonymous memory counts as used.
        Some(limit.saturating_sub(self.figure(folder.join("memory.stat"), "anon ")?))
    }

    /// The first number after `label` at the start of a line of the file.
    fn figure(&self, file: impl AsRef<Path>, label: &str) -> Option<u64> {
        let text = fs::read_to_string(self.0.join(file)).ok()?;
        text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
    }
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

    #[test]
    fn the_tightest_limit_counts() {
        let root = tempfile::tempdir().unwrap();
        let free_with = |files: &[(&str, &str)]| {
            for (name, text) in files {
                let path = root.path().join(name);
                fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
            }
            System(root.path()).free()
        };
        assert_eq!(free_with(&[]), None);
        assert_eq!(free_with(&[("proc/meminfo", "MemFree: 1 kB\nMemAvailable: 100 kB")]), Some(102_400));
        let container = [("sys/fs/cgroup/memory.max", "90000"), ("sys/fs/cgroup/memory.stat", "file 5\nanon 1000")];
        assert_eq!(free_with(&container), Some(89_000));
        let job = [
            ("proc/self/cgroup", "0::/job/step"),
            ("sys/fs/cgroup/job/step/memory.max", "max"),
            ("sys/fs/cgroup/job/memory.max", "80000"),
            ("sys/fs/cgroup/job/memory.stat", "anon 500"),
        ];
        assert_eq!(free_with(&job), Some(79_500));
        let limits = "Max data size  70000  unlimited\nMax address space  unlimited  unlimited";
        assert_eq!(free_with(&[("proc/self/limits", limits), ("proc/self/status", "VmData: 1 kB")]), Some(68_976));
    }
}
