//! A locked folder of checksummed files that survives being killed at any moment.
//!
//! A write has three steps: fill a partial file, list its checksum in the manifest, rename it.
//! Listing it is the moment it counts. Opening the folder finishes a write that got that far and
//! drops one that did not. So every file of ours is listed before it has its name, and a file that
//! is not listed is somebody else's and is left alone.

use super::manifest::{self, Manifest};
use crate::Job;
use hanoi_core::{Error, Result};
use sha2::{Digest, Sha256};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

const LOCK: &str = "hanoi.lock";
const PARTIAL: &str = ".hanoi-partial";
const BUFFER: usize = 1 << 20;

pub(super) struct Folder {
    path: PathBuf,
    manifest: Manifest,
    job: Job,
    _lock: File,
}

impl Folder {
    pub(super) fn open(path: &Path, job: &Job) -> Result<Self> {
        fs::create_dir_all(path).map_err(failure("make the folder", path))?;
        let lock = File::options().create(true).append(true).open(path.join(LOCK));
        let lock = lock.map_err(failure("write in", path))?;
        lock.try_lock().map_err(|cause| match cause {
            TryLockError::WouldBlock => {
                Error::Input(format!("another hanoi job is working in {}", path.display()))
            }
            TryLockError::Error(cause) => failure("lock", path)(cause),
        })?;
        let manifest = read_manifest(&path.join(manifest::NAME), job)?;
        let folder = Self { path: path.into(), manifest, job: job.clone(), _lock: lock };
        folder.settle_partial_files().map_err(failure("tidy", path))?;
        Ok(folder)
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.manifest.files.keys()
    }

    pub(super) fn checksum(&self, name: &str) -> Option<&str> {
        self.manifest.files.get(name).map(String::as_str)
    }

    pub(super) fn is_sound(&self, name: &str) -> Result<bool> {
        let Some(listed) = self.checksum(name) else { return Ok(false) };
        let path = self.path.join(name);
        let damage = match checksum_of(&path) {
            Ok(found) if found == listed => return Ok(true),
            Ok(_) => "was cut off or altered",
            Err(cause) if cause.kind() == ErrorKind::NotFound => "is missing",
            Err(cause) => return Err(failure("read", &path)(cause)),
        };
        self.job.note(&format!("{} {damage}, so it is not used", path.display()));
        Ok(false)
    }

    pub(super) fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<Option<T>> {
        if !self.is_sound(name)? {
            return Ok(None);
        }
        let path = self.path.join(name);
        let parsed =
            File::open(&path).and_then(|file| parse(&mut BufReader::with_capacity(BUFFER, file)));
        parsed.map(Some).map_err(failure("read", &path))
    }

    pub(super) fn write(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.path.join(name);
        let checksum = write_partial(&path, fill)?;
        // A file with these very bytes, or with our heading, is taken back. That mends a lost manifest.
        let is_foreign = self.checksum(name).is_none()
            && path.symlink_metadata().is_ok()
            && checksum_of(&path).ok().as_ref() != Some(&checksum)
            && heading_of(&path).is_none_or(|heading| Some(heading) != heading_of(&partial(&path)));
        let listed = if is_foreign {
            Err(Error::Input(format!(
                "{} is not a file that hanoi wrote there, going by the manifest; move it away, or use another folder",
                path.display()
            )))
        } else {
            self.change_manifest(|manifest| manifest.files.insert(name.into(), checksum))
        };
        listed.inspect_err(|_| drop(fs::remove_file(partial(&path))))?;
        fs::rename(partial(&path), &path).map_err(failure("write", &path))
    }

    pub(super) fn remove(&mut self, name: &str) -> Result<()> {
        if self.checksum(name).is_none() {
            return Ok(());
        }
        remove_if_there(&self.path.join(name))?;
        self.change_manifest(|manifest| manifest.files.remove(name))
    }

    /// Removes every file of ours, and the folder too if that empties it.
    pub(super) fn clear(self) -> Result<()> {
        for name in self.names().map(String::as_str).chain([manifest::NAME, LOCK]) {
            remove_if_there(&self.path.join(name))?;
        }
        let _ = fs::remove_dir(&self.path);
        Ok(())
    }

    fn change_manifest<T>(&mut self, change: impl FnOnce(&mut Manifest) -> T) -> Result<()> {
        let mut changed = self.manifest.clone();
        change(&mut changed);
        let path = self.path.join(manifest::NAME);
        write_partial(&path, |out| write!(out, "{changed}"))?;
        fs::rename(partial(&path), &path).map_err(failure("write", &path))?;
        self.manifest = changed;
        // Makes the rename outlast a power cut. Not every system can sync a folder.
        let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn settle_partial_files(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.path)? {
            let path = entry?.path();
            let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(PARTIAL));
            let Some(name) = name else { continue };
            match self.checksum(name) {
                Some(listed) if listed == checksum_of(&path)? => {
                    fs::rename(&path, self.path.join(name))?
                }
                _ => fs::remove_file(&path)?,
            }
        }
        Ok(())
    }
}

fn read_manifest(path: &Path, job: &Job) -> Result<Manifest> {
    let bytes = match fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Manifest::default()),
        other => other.map_err(failure("read", path))?,
    };
    let (manifest, whole) = Manifest::parse(&String::from_utf8_lossy(&bytes))?;
    if !whole {
        job.note(&format!(
            "{} was cut off or altered; only its whole lines are used",
            path.display()
        ));
    }
    Ok(manifest)
}

pub(super) fn partial(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(PARTIAL);
    name.into()
}

/// Fills the partial file of `path` and gives its checksum. A failure leaves nothing behind.
fn write_partial(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<String> {
    let written = File::create(partial(path)).and_then(|file| {
        let mut out = BufWriter::with_capacity(BUFFER, Hashing { file, hash: Sha256::new() });
        fill(&mut out)?;
        let Hashing { file, hash } = out.into_inner()?;
        file.sync_all()?;
        Ok(format!("{:x}", hash.finalize()))
    });
    written.inspect_err(|_| drop(fs::remove_file(partial(path)))).map_err(failure("write", path))
}

fn checksum_of(path: &Path) -> io::Result<String> {
    let mut hash = Sha256::new();
    io::copy(&mut BufReader::with_capacity(BUFFER, File::open(path)?), &mut hash)?;
    Ok(format!("{:x}", hash.finalize()))
}

/// The first line of a text file that says it is the product's.
fn heading_of(path: &Path) -> Option<String> {
    let line = BufReader::new(File::open(path).ok()?.take(200)).lines().next()?.ok()?;
    line.starts_with("# hanoi ").then_some(line)
}

fn remove_if_there(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        other => other.map_err(failure("remove", path)),
    }
}

fn failure<'a>(action: &'a str, path: &'a Path) -> impl Fn(io::Error) -> Error + 'a {
    use ErrorKind::{AlreadyExists, InvalidData, NotADirectory, NotFound, PermissionDenied};
    move |cause| {
        let text = format!("cannot {action} {}: {cause}", path.display());
        match cause.kind() {
            AlreadyExists | InvalidData | NotADirectory | NotFound | PermissionDenied => {
                Error::Input(text)
            }
            _ => Error::Machine(text),
        }
    }
}

struct Hashing {
    file: File,
    hash: Sha256,
}

impl Write for Hashing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // In pieces, so that the bytes are still in the cache when they are hashed.
        let written = self.file.write(&bytes[..bytes.len().min(BUFFER)])?;
        self.hash.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
