//! How much more memory this process can take before something stops it.
//!
//! That is the least of what the machine has free, what each control group above the process has
//! left, and what `ulimit -v` and `-d` allow. A container, a Slurm job and a systemd unit are all
//! control groups, but only a container makes its own group look like the root.

use std::path::Path;
use sysinfo::{MemoryRefreshKind, System};

/// The address space that a thread takes for its stack and its heap, however little it uses.
const ADDRESSES_A_THREAD: u64 = 66 << 20;

/// The bytes that are left for a job with this many threads.
pub(super) fn available(threads: usize) -> u64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let root = Path::new("/");
    let limits = left_in_groups(root).into_iter().chain(left_of_ulimits(root, threads));
    limits.fold(system.available_memory(), u64::min)
}

/// Returns freed memory to the system. Other allocators than glibc's do so by themselves.
pub(super) fn hand_back_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, is thread-safe, and touches only blocks that are free.
    unsafe {
        libc::malloc_trim(0);
    }
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_default()
}

/// The number that follows `key` at the start of a line. "max" and "unlimited" are no numbers.
fn number_after(key: &str, text: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

/// A group's file cache is not counted as used, since the kernel gives it back on demand.
fn left_in_groups(root: &Path) -> Vec<u64> {
    let mut left = Vec::new();
    for line in read(&root.join("proc/self/cgroup")).lines() {
        let (mount, limit, used, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", ["anon ", "shmem "], group),
            [_, controllers, group] if controllers.split(',').any(|name| name == "memory") => {
                let used = ["total_rss ", "total_shmem "];
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes", used, group)
            }
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let folder = root.join(mount).join(group);
            let Some(limit) = number_after("", &read(&folder.join(limit))) else { continue };
            let usage = read(&folder.join("memory.stat"));
            let used: u64 = used.iter().filter_map(|key| number_after(key, &usage)).sum();
            left.push(limit.saturating_sub(used));
        }
    }
    left
}

fn left_of_ulimits(root: &Path, threads: usize) -> Vec<u64> {
    let limits = read(&root.join("proc/self/limits"));
    let bytes = |key| number_after(key, &read(&root.join("proc/self/status"))).map(|kib| kib << 10);
    let data = || Some(number_after("Max data size", &limits)?.saturating_sub(bytes("VmData:")?));
    let addresses = || {
        let limit = number_after("Max address space", &limits)?;
        // The threads may have started or not. Where their heaps do not fit, they share fewer.
        let heaps = ((threads as u64 + 1) * ADDRESSES_A_THREAD).min(limit / 2);
        Some(limit.saturating_sub(bytes("VmSize:")?.max(bytes("VmData:")? + heaps)))
    };
    addresses().into_iter().chain(data()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn machine(files: &[(&str, &str)]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        root
    }

    #[test]
    fn a_limit_on_any_group_above_the_process_counts() {
        let slurm = machine(&[
            ("proc/self/cgroup", "0::/slurm/job_7/step_0\n"),
            ("sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n"),
            ("sys/fs/cgroup/slurm/job_7/memory.max", "1000\n"),
            ("sys/fs/cgroup/slurm/job_7/memory.stat", "anon_thp 7\nanon 100\nfile 800\nshmem 50\n"),
        ]);
        assert_eq!(left_in_groups(slurm.path()), [850]);
    }

    #[test]
    fn a_container_shows_its_own_group_as_the_root() {
        let second_version =
            machine(&[("proc/self/cgroup", "0::/\n"), ("sys/fs/cgroup/memory.max", "500\n")]);
        assert_eq!(left_in_groups(second_version.path()), [500]);
        let first_version = machine(&[
            ("proc/self/cgroup", "5:cpu,cpuacct:/docker/ab\n4:memory:/docker/ab\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "500\n"),
            ("sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 600\n"),
        ]);
        assert_eq!(left_in_groups(first_version.path()), [0]);
    }

    #[test]
    fn a_ulimit_counts_what_is_already_mapped() {
        let limits = "Max data size  unlimited  unlimited  bytes\n\
                      Max address space  1073741824  unlimited  bytes\n";
        let status = "VmSize:\t  102400 kB\nVmData:\t  2048 kB\n";
        let shell = machine(&[("proc/self/limits", limits), ("proc/self/status", status)]);
        assert_eq!(left_of_ulimits(shell.path(), 2), [(1024 - 2 - 3 * 66) << 20]);
        assert_eq!(left_of_ulimits(shell.path(), 0), [(1024 - 100) << 20]);
        assert!(left_of_ulimits(machine(&[]).path(), 2).is_empty());
    }
}
