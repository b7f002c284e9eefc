//! Linux's limits on memory. They are read here because `sysinfo` overlooks those of the process and its own group.

use std::{fs, path::Path};

/// Where one version of control groups keeps its figures.
struct Hierarchy {
    controller: &'static str,
    limit_file: &'static str,
    /// Cached files give way to us, so only anonymous memory counts as used.
    used_label: &'static str,
}

/// Versions 1 and 2. A machine may have both.
const HIERARCHIES: [Hierarchy; 2] = [
    Hierarchy { controller: "memory", limit_file: "memory.limit_in_bytes", used_label: "total_rss " },
    Hierarchy { controller: "", limit_file: "memory.max", used_label: "anon " },
];

pub(super) fn free_memory() -> Option<u64> {
    System(Path::new("/")).free()
}

/// What `ulimit -v` and `ulimit -d` leave. They count pages that are mapped, whether or not they are used.
pub(super) fn free_addresses() -> Option<u64> {
    System(Path::new("/")).free_addresses()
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
        let of_groups = HIERARCHIES.iter().map(|hierarchy| self.free_in_groups(hierarchy));
        of_groups.chain([self.free_addresses(), of_machine]).flatten().min()
    }

    fn free_addresses(&self) -> Option<u64> {
        let of_process = [self.free_under("Max address space", "VmSize:"), self.free_under("Max data size", "VmData:")];
        of_process.into_iter().flatten().min()
    }

    /// What one of the process's limits leaves, given the label of the kilobytes that count against it.
    fn free_under(&self, limit: &str, used: &str) -> Option<u64> {
        let (limit, used) = (self.figure("proc/self/limits", limit)?, self.figure("proc/self/status", used)?);
        Some(limit.saturating_sub(used * 1024))
    }

    /// What our control group and those above it leave. A container sees its own as the root, and a batch job or a
    /// service has one further down.
    fn free_in_groups(&self, hierarchy: &Hierarchy) -> Option<u64> {
        let groups = fs::read_to_string(self.0.join("proc/self/cgroup")).unwrap_or_default();
        let own = groups.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|controller| controller == hierarchy.controller).then_some(group)
        });
        let free_in = |group| {
            let folder = Path::new("sys/fs/cgroup").join(hierarchy.controller).join(group);
            let limit = self.figure(folder.join(hierarchy.limit_file), "")?;
            Some(limit.saturating_sub(self.figure(folder.join("memory.stat"), hierarchy.used_label).unwrap_or(0)))
        };
        Path::new(own.unwrap_or_default()).ancestors().filter_map(free_in).min()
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

        // Version 1, in a container that cannot see the folder of its group, and then in a batch job.
        let container = [
            ("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:hugetlb,memory:/job/step\n0::/"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "60000"),
        ];
        assert_eq!(free_with(&container), Some(60_000));
        let job = [
            ("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1"),
            ("sys/fs/cgroup/memory/job/step/memory.limit_in_bytes", "9223372036854771712"),
            ("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "50000"),
            ("sys/fs/cgroup/memory/job/memory.stat", "rss 1\ntotal_cache 9000\ntotal_rss_huge 2\ntotal_rss 300"),
        ];
        assert_eq!(free_with(&job), Some(49_700));
    }
}
