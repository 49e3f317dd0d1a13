//! Looking into a folder without its lock, while a job may be writing there. Nothing is changed.

use super::folder::partial;
use super::manifest::{self, Manifest};
use sha2::{Digest, Sha256};
use std::fs::read_to_string;
use std::path::Path;

/// The names of the files that the product wrote in a folder.
pub fn stored_files(dir: &Path) -> Vec<String> {
    listed(dir)
        .map_or(Vec::new(), |it| it.files.into_keys().chain([manifest::NAME.into()]).collect())
}

/// A text file, if it is just as it was written.
pub(crate) fn peek_text(dir: &Path, name: &str) -> Option<String> {
    let (path, attempts) = (dir.join(name), 0..3);
    // A new text is listed before it has its name, and may be replaced again as it is looked at.
    attempts.filter_map(|_| listed(dir)?.files.remove(name)).find_map(|checksum| {
        let mut texts = [partial(&path), path.clone()].into_iter().flat_map(read_to_string);
        texts.find(|text| format!("{:x}", Sha256::digest(text)) == checksum)
    })
}

fn listed(dir: &Path) -> Option<Manifest> {
    Some(Manifest::parse(&read_to_string(dir.join(manifest::NAME)).ok()?).ok()?.0)
}
