//! A survey in the work folder: the search so far, or its result.
//!
//! Both files are little-endian, and start with the format version, the number of levels and the
//! positions at each, all as 64-bit numbers. A result goes on with the number of farthest positions
//! and their indices. A checkpoint goes on with its tiers, so that it outlives any change of tuning,
//! and then a stage for each shard: a tag byte, and after it the depth of a full one or the contents of
//! a growing one. A shard's contents are a stage for each block, and a block's are its words.

use super::Survey;
use super::layout::{Frame, Tiers};
use super::shard::{Bits, Shard, Stage};
use super::wave::Wave;
use crate::{Job, Store};
use hanoi_core::{Error, Position, Result};
use sha2::{Digest, Sha256};
use std::io::{self, ErrorKind::InvalidData, Read, Write};
use std::time::Instant;

const VERSION: u64 = 1;

/// The search gets a second to itself for each so many bytes of a checkpoint. On a disk that takes
/// 500 MB a second, saving is then a twentieth of the time.
const BYTES_A_SECOND: f64 = 25e6;

pub(super) struct Checkpoints {
    store: Store,
    job: Job,
    start: Position,
    checkpoint: String,
    result: String,
    saved: Instant,
}

impl Checkpoints {
    pub(super) fn open(frame: &Frame, starts: &[Position], job: &Job) -> Result<Self> {
        let mut indices: Vec<u64> = starts.iter().filter_map(Position::index).collect();
        indices.sort_unstable();
        indices.dedup();
        let from = match indices[..] {
            [index] => index.to_string(),
            _ => format!("set-{:.32x}", Sha256::digest(bytemuck::cast_slice(&indices))),
        };
        let name = format!("survey-{}-pegs-{}-discs-from-{from}", frame.pegs, frame.discs);
        Ok(Self {
            store: Store::open(job, &name)?,
            job: job.clone(),
            start: starts[0].clone(),
            checkpoint: format!("{name}.checkpoint"),
            result: format!("{name}.result"),
            saved: Instant::now(),
        })
    }

    pub(super) fn result(&self) -> Result<Option<Survey>> {
        let positions = (self.start.pegs() as u64).pow(self.start.discs() as u32);
        let read = |input: &mut dyn Read| {
            let (levels, farthest) = (read_levels(input)?, read_list(input)?);
            let are_positions = farthest.iter().all(|&index| index < positions);
            require(total(&levels) == Some(positions) && are_positions)?;
            Ok((levels, farthest))
        };
        let Some((levels, farthest)) = self.store.read(&self.result, read)? else {
            return Ok(None);
        };
        let position = |index| Position::from_index(self.start.pegs(), self.start.discs(), index);
        Ok(Some(Survey {
            levels,
            farthest: farthest.into_iter().map(position).collect::<Result<_>>()?,
        }))
    }

    pub(super) fn resume(&self, frame: &Frame, starts: &[Position]) -> Result<Option<Wave>> {
        let read = |input: &mut dyn Read| read_wave(input, frame, starts, &self.job);
        let wave = self.store.read(&self.checkpoint, read)?.transpose()?;
        if let Some(wave) = &wave {
            self.job.note(&format!("going on from depth {}", wave.levels.len().saturating_sub(1)));
        }
        Ok(wave)
    }

    pub(super) fn save_if_due(&mut self, wave: &Wave) -> Result<()> {
        // The graph is connected, so only a search that was resumed from a false state can stall.
        if wave.levels.last() == Some(&0) {
            let cause = "is not a checkpoint of this search; remove it to start again";
            return Err(Error::Input(format!("{} {cause}", self.checkpoint)));
        }
        let elapsed = self.saved.elapsed();
        let is_worth_it = elapsed.as_secs_f64() * BYTES_A_SECOND >= (wave.front_words() * 8) as f64;
        if wave.unreached() > 0 && elapsed >= self.job.checkpoint_after() && is_worth_it {
            self.save(wave)?;
        }
        Ok(())
    }

    /// Saves a search that has to stop, and adds to a limit's message what is known so far.
    pub(super) fn stop(&mut self, wave: &Wave, cause: Error) -> Error {
        let Some(depth) = wave.levels.len().checked_sub(1) else { return cause };
        if let Err(failure) = self.save(wave) {
            return failure;
        }
        let Error::Limit(cause) = cause else { return cause };
        let (all, left) = (wave.layout.frame.positions(), wave.unreached());
        let advice = match self.store.path() {
            Some(path) => {
                format!("it is saved in {}, and goes on with a larger budget", path.display())
            }
            None => "run it again with a larger budget".into(),
        };
        Error::Limit(format!(
            "{cause}. The search has found that {} of {all} positions lie within {depth} moves; {advice}",
            all - left
        ))
    }

    pub(super) fn finish(mut self, survey: &Survey) -> Result<()> {
        if self.job.dir().is_some() {
            let farthest: Vec<u64> = survey.farthest.iter().filter_map(Position::index).collect();
            self.store.write(&self.result, |out| {
                write_levels(out, &survey.levels)?;
                write_list(out, &farthest)
            })?;
            self.store.remove(&self.checkpoint)?;
        }
        self.store.finish()
    }

    fn save(&mut self, wave: &Wave) -> Result<()> {
        self.store.write(&self.checkpoint, |out| write_wave(out, wave))?;
        self.saved = Instant::now();
        Ok(())
    }
}

fn write_wave(out: &mut dyn Write, wave: &Wave) -> io::Result<()> {
    write_levels(out, &wave.levels)?;
    write_list(out, &[wave.layout.tiers.small as u64, wave.layout.tiers.middle as u64])?;
    let write_bits =
        |out: &mut dyn Write, bits: &Bits| out.write_all(bytemuck::cast_slice(&bits.words));
    let write_shard = |out: &mut dyn Write, shard: &Shard| {
        shard.blocks.iter().try_for_each(|block| write_stage(out, block, write_bits))
    };
    wave.shards.iter().try_for_each(|shard| write_stage(out, shard, write_shard))
}

/// The outer error is the file's, and the inner one the budget's.
fn read_wave(
    input: &mut dyn Read,
    frame: &Frame,
    starts: &[Position],
    job: &Job,
) -> io::Result<Result<Wave>> {
    let (levels, stored) = (read_levels(input)?, read_list(input)?);
    let is_stored = |tiers: &Tiers| stored == [tiers.small as u64, tiers.middle as u64];
    let tiers = frame.possible_tiers().find(is_stored).ok_or_else(damaged)?;
    let mut wave = match Wave::new(frame.clone(), tiers, starts, job) {
        Ok(wave) => wave,
        Err(limit) => return Ok(Err(limit)),
    };
    let (layout, mut reservations) = (&wave.layout, Vec::new());
    let read_bits = |input: &mut dyn Read| {
        let mut words: Box<[u64]> = layout.shape.empty[..].into();
        input.read_exact(bytemuck::cast_slice_mut(&mut words))?;
        require(words.iter().zip(&layout.shape.full).all(|(bits, all)| bits & !all == 0))?;
        Ok(Bits { count: layout.shape.count(&words), words })
    };
    let read_shard = |input: &mut dyn Read| {
        let blocks = (0..layout.blocks()).map(|_| read_stage(input, read_bits));
        Ok(Shard::new(blocks.collect::<io::Result<_>>()?))
    };
    for stage in &mut wave.shards {
        *stage = read_stage(input, read_shard)?;
        if let Stage::Growing(shard) = stage {
            match job.reserve(shard.holdings().bytes(frame, tiers), "the saved search") {
                Ok(reservation) => reservations.push(reservation),
                Err(_) => return Ok(Err(too_large(levels.len(), job))),
            }
        }
    }
    require(reached(&wave, levels.len()).is_some_and(|reached| total(&levels) == Some(reached)))?;
    wave.levels = levels;
    wave.recount();
    Ok(Ok(wave))
}

/// The positions of some levels, unless there is none, one is empty or the sum overflows.
fn total(levels: &[u64]) -> Option<u64> {
    let add = |sum: u64, &level: &u64| sum.checked_add(level).filter(|_| level > 0);
    levels.iter().try_fold(0, add).filter(|&sum| sum > 0)
}

/// The positions that a search's shards hold, unless one was filled after its last level.
fn reached(wave: &Wave, levels: usize) -> Option<u64> {
    let (layout, in_block) = (&wave.layout, wave.layout.shape.positions() as u64);
    let in_blocks = |shard: &Shard| {
        shard
            .blocks
            .iter()
            .map(|block| count(block, levels, in_block, |bits| Some(bits.count.into())))
            .sum()
    };
    let in_shard =
        |(rank, shard)| match count(shard, levels, in_block * layout.blocks() as u64, in_blocks)? {
            0 => Some(0),
            positions => Some(positions * layout.classes.size(rank)),
        };
    wave.shards.iter().enumerate().map(in_shard).sum()
}

fn count<T>(
    stage: &Stage<T>,
    levels: usize,
    all: u64,
    some: impl Fn(&T) -> Option<u64>,
) -> Option<u64> {
    match stage {
        Stage::Asleep | Stage::Waiting => Some(0),
        Stage::Growing(inner) => some(inner),
        Stage::Full(depth) => ((*depth as usize) < levels).then_some(all),
    }
}

fn too_large(levels: usize, job: &Job) -> Error {
    Error::Limit(format!(
        "the search that was saved at depth {} does not fit the memory budget of {}",
        levels.saturating_sub(1),
        crate::show_bytes(job.memory().into())
    ))
}

fn write_stage<T>(
    out: &mut dyn Write,
    stage: &Stage<T>,
    contents: impl Fn(&mut dyn Write, &T) -> io::Result<()>,
) -> io::Result<()> {
    match stage {
        Stage::Asleep => out.write_all(&[0]),
        Stage::Waiting => out.write_all(&[1]),
        Stage::Growing(inner) => out.write_all(&[2]).and_then(|()| contents(out, inner)),
        Stage::Full(depth) => {
            out.write_all(&[3]).and_then(|()| out.write_all(&depth.to_le_bytes()))
        }
    }
}

fn read_stage<T>(
    input: &mut dyn Read,
    contents: impl Fn(&mut dyn Read) -> io::Result<T>,
) -> io::Result<Stage<T>> {
    match read_bytes(input)? {
        [0] => Ok(Stage::Asleep),
        [1] => Ok(Stage::Waiting),
        [2] => contents(input).map(Stage::Growing),
        [3] => Ok(Stage::Full(u32::from_le_bytes(read_bytes(input)?))),
        _ => Err(damaged()),
    }
}

fn write_levels(out: &mut dyn Write, levels: &[u64]) -> io::Result<()> {
    out.write_all(&VERSION.to_le_bytes())?;
    write_list(out, levels)
}

fn read_levels(input: &mut dyn Read) -> io::Result<Vec<u64>> {
    match u64::from_le_bytes(read_bytes(input)?) {
        VERSION => read_list(input),
        other => {
            let text = format!("it has format version {other}, and this release reads {VERSION}");
            Err(io::Error::new(InvalidData, text))
        }
    }
}

fn write_list(out: &mut dyn Write, list: &[u64]) -> io::Result<()> {
    out.write_all(&(list.len() as u64).to_le_bytes())?;
    out.write_all(bytemuck::cast_slice(list))
}

fn read_list(input: &mut dyn Read) -> io::Result<Vec<u64>> {
    let length = u64::from_le_bytes(read_bytes(input)?);
    (0..length).map(|_| read_bytes(input).map(u64::from_le_bytes)).collect()
}

fn read_bytes<const N: usize>(input: &mut dyn Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

fn require(condition: bool) -> io::Result<()> {
    condition.then_some(()).ok_or_else(damaged)
}

fn damaged() -> io::Error {
    io::Error::new(InvalidData, "it is not a checkpoint of this search")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_false_file_under_a_valid_checksum_is_refused_or_counts_every_position() {
        let samples: [(&str, &[u8]); 2] = [
            ("checkpoint", include_bytes!("samples/version-1.checkpoint")),
            ("result", include_bytes!("samples/version-1.result")),
        ];
        for (kind, sample) in samples {
            for at in (8..sample.len()).step_by(7) {
                let (dir, mut bytes) = (tempfile::tempdir().unwrap(), sample.to_vec());
                bytes[at] ^= 1;
                let job = Job::new().with_dir(dir.path());
                let name = format!("survey-4-pegs-6-discs-from-0.{kind}");
                Store::open(&job, "").unwrap().write(&name, |out| out.write_all(&bytes)).unwrap();
                let found = crate::survey::survey(&Position::tower(4, 6, 0).unwrap(), &job);
                assert!(found.ok().is_none_or(|found| found.positions() == 4096), "{kind} {at}");
            }
        }
    }
}
