//! The files of a run: the certificate's text, and g and h for each level.
//!
//! A file of g or h is a line of text and then one record for each block: the key, a bit for each
//! cell that has a value, and those values. Records go shard by shard and then by key, so the bytes
//! do not depend on the threads or ranks that found them.

use super::certificate::{Certificate, EXTENSION};
use super::chain::MAX_BOUND;
use super::members::{self, Members, Shelf};
use super::shape::{Cells, Key, MAX_CELLS, Shape, each};
use super::table::{BATCH, filled, hash, prefetch_row, shard_of};
use crate::{Job, Store};
use hanoi_core::{Error, Result};
use std::io::{self, ErrorKind, Read};

/// The records that rank 0 hands out at a time when it reads a file.
const RECORDS: usize = 1 << 14;

/// Which distances a file holds.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    G,
    H,
}

impl Kind {
    fn letter(self) -> char {
        ['g', 'h'][self as usize]
    }
}

/// Every rank must make the same calls.
pub(super) struct Archive<'a> {
    job: &'a Job,
    store: Store,
    stem: String,
}

impl<'a> Archive<'a> {
    /// The files whose names start with `stem`.
    pub fn open(job: &'a Job, stem: String) -> Result<Self> {
        Ok(Self { job, store: Store::open(job, &stem)?, stem })
    }

    /// An archive that holds nothing and keeps nothing.
    pub fn none(job: &'a Job) -> Self {
        Self { job, store: Store::none(job), stem: String::new() }
    }

    /// The certificate that an earlier run left, without the levels whose files are damaged.
    pub fn recall(&self) -> Result<Option<Certificate>> {
        let (store, mut text) = (&self.store, None);
        if let Some(found) = store.read(&self.text_name(), |file| io::read_to_string(file))? {
            let mut certificate = Certificate::parse(&found).ok_or_else(|| {
                Error::Input(format!(
                    "{} is not a certificate that this release reads",
                    self.text_name()
                ))
            })?;
            let is_sound = |level: usize, kind: Kind| -> Result<_> {
                let (name, corridor) = (self.name(level + 1, kind), &certificate.corridors[level]);
                let listed = corridor.checksums[kind as usize].as_deref();
                Ok(listed == store.checksum(&name) && store.is_sound(&name)?)
            };
            let (listed, mut sound) = (certificate.corridors.len(), 0);
            if self.job.dir().is_some() {
                while sound < listed && is_sound(sound, Kind::G)? && is_sound(sound, Kind::H)? {
                    sound += 1;
                }
            } else if listed > 0 && is_sound(listed - 1, Kind::H)? {
                sound = listed;
            }
            certificate.corridors.truncate(sound);
            text = Some(certificate.to_string());
        }
        Ok(store.announce(text.as_deref())?.and_then(|text| Certificate::parse(&text)))
    }

    /// Writes the certificate's text, and gives its checksum if it is in the user's folder.
    pub fn note(&mut self, certificate: &Certificate) -> Result<Option<String>> {
        let name = self.text_name();
        // A checkpoint in the cache needs only the last corridor.
        let spare = self.name(certificate.corridors.len().saturating_sub(1), Kind::H);
        self.store.write(&name, |out| write!(out, "{certificate}"))?;
        if self.job.dir().is_none() {
            self.store.remove(&spare)?;
        }
        Ok(self.checksum(&name)?.filter(|_| self.job.dir().is_some()))
    }

    /// Writes the blocks of every rank's shards, if they are to be kept, and gives the checksum.
    pub fn write<'s, S: Sync, I: Iterator<Item = (Key, &'s [u8])>>(
        &mut self,
        kind: Kind,
        shape: &Shape,
        shards: &'s [S],
        blocks: impl Fn(&'s S) -> I + Sync,
    ) -> Result<Option<String>> {
        if self.job.dir().is_none() && matches!(kind, Kind::G) {
            return Ok(None);
        }
        let name = self.name(shape.small + shape.large, kind);
        let records = |shard: usize| encode(shape, blocks(&shards[shard]));
        self.store.write_pieces(&name, heading(kind, shape).as_bytes(), shards.len(), records)?;
        self.checksum(&name)
    }

    /// Reads the h of a finished level into this many shards.
    pub fn read(&self, shape: Shape, shards: usize) -> Result<Members> {
        let name = self.name(shape.small + shape.large, Kind::H);
        let mut unread = heading(Kind::H, &shape).into_bytes();
        let deal = |file: &mut dyn Read, parcels: &mut [Vec<u8>]| {
            let (due, mut found) = (std::mem::take(&mut unread), Vec::new());
            file.take(due.len() as u64).read_to_end(&mut found)?;
            if found != due {
                return Err(damaged());
            }
            for _ in 0..RECORDS {
                let Some((key, row)) = decode(&shape, file)? else { return Ok(false) };
                let parcel = &mut parcels[shard_of(hash(key), shards) % parcels.len()];
                parcel.extend(key.to_le_bytes());
                parcel.extend(&row[..shape.width]);
            }
            Ok(true)
        };
        let mut shelves: Vec<Shelf> = (0..shards).map(|_| Shelf::new(&shape, 0)).collect();
        let shelve = |parcel: &[u8]| {
            for (&key, row) in parcel.chunks(16 + shape.width).filter_map(<[u8]>::split_first_chunk)
            {
                let key = Key::from_le_bytes(key);
                shelves[shard_of(hash(key), shards)].push(key, row);
            }
            members::reserve(self.job, &shape, &shelves).map(drop)
        };
        if !self.store.read_pieces(&name, deal, shelve)? {
            return Err(Error::Machine(format!("{name} changed while it was in use")));
        }
        Members::new(self.job, shape, shelves)
    }

    /// Ends a run that succeeded.
    pub fn finish(self) -> Result<()> {
        self.store.finish()
    }

    fn text_name(&self) -> String {
        format!("{}.{EXTENSION}", self.stem)
    }

    fn name(&self, discs: usize, kind: Kind) -> String {
        format!("{}-level-{discs:02}.{}", self.stem, kind.letter())
    }

    fn checksum(&self, name: &str) -> Result<Option<String>> {
        self.store.announce(self.store.checksum(name))
    }
}

fn heading(kind: Kind, shape: &Shape) -> String {
    let (kind, pegs, discs) = (kind.letter(), shape.pegs, shape.small + shape.large);
    format!("hanoi corridor {kind}, version 1, pegs {pegs}, discs {discs}\n")
}

/// The bytes of a record's key, and of its bits.
fn lengths(shape: &Shape) -> (usize, usize) {
    ((3 * shape.large).div_ceil(8), shape.cells.div_ceil(8))
}

fn encode<'s>(shape: &Shape, blocks: impl Iterator<Item = (Key, &'s [u8])>) -> Vec<u8> {
    let mut blocks: Vec<_> = blocks.collect();
    blocks.sort_unstable_by_key(|&(key, _)| key);
    let (key_bytes, bit_bytes) = lengths(shape);
    let mut records = Vec::new();
    for (at, &(key, row)) in blocks.iter().enumerate() {
        prefetch_row(blocks.get(at + BATCH / 4).map_or(&[], |later| later.1));
        let (cells, mut record, mut end) =
            (filled(row), [0; 32 + MAX_CELLS], key_bytes + bit_bytes);
        record[..16].copy_from_slice(&key.to_le_bytes());
        record[key_bytes..][..16].copy_from_slice(&cells.to_le_bytes());
        each(cells, |cell| {
            record[end] = row[cell] - 1;
            end += 1;
        });
        records.extend_from_slice(&record[..end]);
    }
    records
}

/// The next record of a file, or nothing at its end.
fn decode(shape: &Shape, file: &mut dyn Read) -> io::Result<Option<(Key, [u8; MAX_CELLS])>> {
    let (key_bytes, bit_bytes) = lengths(shape);
    let (mut key, mut bits, mut values, mut row) = ([0; 16], [0; 16], [0; MAX_CELLS], [0; _]);
    let mut first = [0];
    // Only between two records may the file end.
    if file.read(&mut first)? == 0 {
        return Ok(None);
    }
    let mut record = first.chain(file);
    record.read_exact(&mut key[..key_bytes])?;
    record.read_exact(&mut bits[..bit_bytes])?;
    let (cells, mut at) = (Cells::from_le_bytes(bits), 0);
    record.read_exact(&mut values[..cells.count_ones() as usize])?;
    let is_past_the_block = cells.checked_shr(shape.cells as u32).is_some_and(|beyond| beyond != 0);
    if is_past_the_block || values.iter().any(|&value| value > MAX_BOUND) {
        return Err(damaged());
    }
    each(cells, |cell| {
        row[cell] = values[at] + 1;
        at += 1;
    });
    Ok(Some((Key::from_le_bytes(key), row)))
}

fn damaged() -> io::Error {
    io::Error::new(ErrorKind::InvalidData, "it is not a table of this corridor")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_is_whole_and_within_its_block_or_refused() {
        // A key of one byte, and eleven bytes of bits for 81 cells.
        let read =
            |record: &[u8]| decode(&Shape::new(3, 5), &mut &record[..]).map(|it| it.is_some());
        let record = |last_bits: u8, value: u8| [&[1][..], &[0; 10], &[last_bits, value]].concat();
        assert!(read(&record(1, 9)).unwrap() && !read(&[]).unwrap());
        for bad in [record(2, 9), record(1, 255), vec![1, 0]] {
            assert!(read(&bad).is_err(), "{bad:?}");
        }
    }
}
