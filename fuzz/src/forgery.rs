//! Work folders with false contents under valid checksums.
//!
//! A fuzzer cannot guess a SHA-256, and would take long to find a whole format. So its input is a
//! list of small edits to a genuine folder, after which every checksum is made right again.

use hanoi::Job;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use tempfile::TempDir;

/// The name of a folder's list of checksums.
pub const MANIFEST: &str = "hanoi-manifest.txt";

/// The files of a work folder, without its manifest.
#[derive(Clone)]
pub struct Folder(pub BTreeMap<String, Vec<u8>>);

impl Folder {
    /// The files that a job leaves.
    pub fn left_by(work: impl FnOnce(&Job)) -> Self {
        let dir = tempfile::tempdir().unwrap();
        work(&Job::new().with_threads(1).with_dir(dir.path()));
        Self::read(dir.path())
    }

    /// A sample that the tests keep, by its path from the root of the project.
    pub fn sample(path: &str) -> Self {
        Self::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path))
    }

    fn read(dir: &Path) -> Self {
        let entries = fs::read_dir(dir).unwrap().map(Result::unwrap);
        let files = entries.map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path())));
        let is_listed = |(name, _): &(String, _)| name != MANIFEST && name != "hanoi.lock";
        Self(files.filter(is_listed).map(|(name, bytes)| (name, bytes.unwrap())).collect())
    }

    /// A copy with one edit for every five bytes: the file, the place, what to do, and a value.
    pub fn edited(&self, edits: &[u8]) -> Self {
        let mut forged = self.clone();
        for &[file, low, high, action, value] in edits.as_chunks().0.iter().take(24) {
            let bytes = forged.0.values_mut().nth(usize::from(file) % self.0.len()).unwrap();
            let at = usize::from(u16::from_le_bytes([low, high])) % (bytes.len() + 1);
            let span = at..bytes.len().min(at + usize::from(value));
            let one = at..bytes.len().min(at + 1);
            let (old, new) = match action % 8 {
                0 => (one, vec![value]),
                1 => (one.clone(), bytes[one].iter().map(|byte| byte ^ 1 << (value % 8)).collect()),
                2 => (one.clone(), bytes[one].iter().map(|b| b.wrapping_add(value)).collect()),
                3 => (at..at, vec![value; 1 + usize::from(action / 8)]),
                4 => (at..bytes.len().min(at + 1 + usize::from(action / 32)), {
                    vec![value; 1 + usize::from(action / 32)]
                }),
                5 => (span, Vec::new()),
                6 => (at..at, bytes[span].to_vec()),
                _ => (at..bytes.len(), Vec::new()),
            };
            bytes.splice(old, new);
        }
        // A certificate's text holds the checksums of the other files.
        let changed = self.0.values().zip(forged.0.values()).filter(|(old, new)| old != new);
        let sums: Vec<_> = changed.map(|(old, new)| (checksum(old), checksum(new))).collect();
        for (_, bytes) in forged.0.iter_mut().filter(|(name, _)| name.ends_with(".certificate")) {
            let text = String::from_utf8_lossy(bytes).into_owned();
            *bytes = sums.iter().fold(text, |text, (old, new)| text.replace(old, new)).into();
        }
        forged
    }

    /// The manifest that these files should have.
    pub fn manifest(&self) -> String {
        let lines = self.0.iter().map(|(name, bytes)| format!("{}  {name}\n", checksum(bytes)));
        format!("# hanoi work folder, version 1\n{}", lines.collect::<String>())
    }

    /// Writes the files and their manifest to a new folder, and gives a job that works there.
    pub fn write(&self) -> (TempDir, Job) {
        static JOB: LazyLock<Job> =
            LazyLock::new(|| Job::new().with_threads(1).with_memory(64 << 20));
        let dir = tempfile::tempdir().unwrap();
        self.0.iter().for_each(|(name, bytes)| fs::write(dir.path().join(name), bytes).unwrap());
        fs::write(dir.path().join(MANIFEST), self.manifest()).unwrap();
        let job = JOB.clone().with_dir(dir.path());
        (dir, job)
    }
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
