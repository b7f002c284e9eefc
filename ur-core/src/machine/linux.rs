//! Linux's limits on memory. They are read here because `sysinfo` overlooks those of the process and its own group.

use std::{
    fs,
    path::{Path, PathBuf},
};

pub(super) fn free_memory() -> Option<u64> {
    System(Path::new("/")).free()
}

/// The limit that `ulimit -v` sets, in bytes.
pub(super) fn address_space_limit() -> Option<u64> {
    System(Path::new("/")).figure("proc/self/limits", "Max address space")
}

/// The root under which Linux describes itself.
struct System<'a>(&'a Path);

impl System<'_> {
    fn free(&self) -> Option<u64> {
        let of_machine = self.figure("proc/meminfo", "MemAvailable:").map(|size| size * 1024);
        let of_process = [self.free_under("Max address space", "VmSize:"), self.free_under("Max data size", "VmData:")];
        let group = self.control_group();
        let of_groups = group.ancestors().map(|group| self.free_in_group(group));
        of_groups.chain(of_process).chain([of_machine]).flatten().min()
    }

    /// What one of the process's limits leaves, given the label of the kilobytes that count against it.
    fn free_under(&self, limit: &str, used: &str) -> Option<u64> {
        let (limit, used) = (self.figure("proc/self/limits", limit)?, self.figure("proc/self/status", used)?);
        Some(limit.saturating_sub(used * 1024))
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

#[cfg(test)]
mod tests {
    use super::*;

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
