//! The two files in which the four-peg proof keeps its progress.

use super::field::{Arrival, Field, take, words};
use super::ranks::{owner, unpack};
use super::search::{Search, Stage};
use super::towers::{TowerProof, known_opening};
use super::vector::FAR;
use crate::store::peek_text;
use crate::{Job, Store};
use hanoi_core::{Error, Move, PegName, Position, Result};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

const PROOFS: &str = "four-pegs.txt";
const PROOFS_HEADING: &str =
    "# hanoi four-peg minima, version 1: discs, minimum, first half of a solution";
const STAGE: &str = "four-pegs-sweep.bin";
const STAGE_VERSION: u16 = 1;
/// The side vectors that go between a rank and the file at a time.
const PIECE: usize = 1 << 12;

pub(super) fn write_proofs(store: &mut Store, proofs: &[TowerProof]) -> Result<()> {
    store.write(PROOFS, |out| {
        writeln!(out, "{PROOFS_HEADING}")?;
        for (discs, proof) in (1..).zip(proofs) {
            write!(out, "{discs} {}", proof.minimum())?;
            for step in &proof.opening {
                write!(out, " {}{}", PegName(step.from), PegName(step.to))?;
            }
            writeln!(out)?;
        }
        Ok(())
    })
}

pub(super) fn read_proofs(store: &Store) -> Result<Vec<TowerProof>> {
    parse_proofs(store.read_text(PROOFS)?)
}

/// The proofs for 1, 2, ... discs that a folder holds. A job may be working there.
pub fn proved_towers(dir: &Path) -> Result<Vec<TowerProof>> {
    parse_proofs(peek_text(dir, PROOFS))
}

fn parse_proofs(text: Option<String>) -> Result<Vec<TowerProof>> {
    let Some(text) = text else { return Ok(Vec::new()) };
    let lines = text.strip_prefix(PROOFS_HEADING).map(|rest| rest.trim().lines());
    let proofs = lines.and_then(|lines| (1..).zip(lines).map(replayed).collect());
    proofs.ok_or_else(|| Error::Input(format!("{PROOFS} is not a list of four-peg minima")))
}

fn replayed((discs, line): (usize, &str)) -> Option<TowerProof> {
    let mut fields = line.strip_prefix(&format!("{discs} "))?.split(' ');
    let minimum: u64 = fields.next()?.parse().ok()?;
    let mut position = Position::tower(4, discs, 0).ok()?;
    let play = |field: &str| {
        let [from, to] =
            <[u8; 2]>::try_from(field.as_bytes()).ok()?.map(|peg| peg.wrapping_sub(b'A'));
        let step = Move { disc: position.top(from)?, from, to };
        position.play(step).ok().map(|()| step)
    };
    let proof = TowerProof { opening: fields.map(play).collect::<Option<_>>()? };
    // Real moves show that so many are enough, and more than the known ones are no minimum.
    let is_short = proof.opening.len() <= known_opening(discs).ok()?.len();
    (proof.opening.last()?.disc as usize == discs && proof.minimum() == minimum && is_short)
        .then_some(proof)
}

/// What a stage must share with a search to be of use to it.
fn identity(search: &Search) -> [u16; 3] {
    [STAGE_VERSION, search.discs as u16, search.ladder.window() as u16]
}

pub(super) fn write_stage(
    store: &mut Store,
    search: &Search,
    stage: &Stage,
    job: &Job,
) -> Result<()> {
    let (team, arrivals) = (job.team(), stage.field.arrivals());
    let ([all], [most]) = (team.sum([arrivals.len() as u64])?, team.most([arrivals.len() as u64])?);
    let words = identity(search).into_iter().chain([stage.level as u16, stage.bound]);
    let heading: Vec<u8> = words.flat_map(u16::to_le_bytes).chain(all.to_le_bytes()).collect();
    store.write_pieces(STAGE, &heading, (most as usize).div_ceil(PIECE) * team.ranks(), |piece| {
        let mut bytes = Vec::new();
        let own = arrivals.chunks(PIECE).nth(piece / team.ranks()).unwrap_or_default();
        own.iter().for_each(|arrival| arrival.write(&mut bytes));
        bytes
    })
}

pub(super) fn read_stage(store: &Store, search: &Search, job: &Job) -> Result<Option<Stage>> {
    // Rank 0 alone sees the level, the bound, and how many vectors are left to read.
    let (mut heading, known) = (None, known_opening(search.discs)?.len());
    let deal = |input: &mut dyn Read, parcels: &mut [Vec<u8>]| {
        let (level, _, left) = match &mut heading {
            Some(heading) => heading,
            None => {
                let [version, discs, window, level, bound] = words(input)?;
                if version > STAGE_VERSION {
                    return Err(io::Error::new(
                        ErrorKind::InvalidData,
                        "it is from a newer release",
                    ));
                }
                if usize::from(discs) == search.discs
                    && usize::from(window) != search.ladder.window()
                {
                    job.note(&format!(
                        "the memory budget has changed, so {discs} discs start again"
                    ));
                }
                // Any other bound than the known one would decide the minimum on a file's word.
                if [version, discs, window] != identity(search)
                    || level >= discs
                    || usize::from(bound) != known
                {
                    return Ok(false);
                }
                heading.insert((usize::from(level), bound, u64::from_le_bytes(take(input)?)))
            }
        };
        for _ in 0..(*left).min(PIECE as u64) {
            let arrival = Arrival::read(input)?;
            if !is_possible(&arrival, search, *level, known) {
                return Err(io::Error::new(ErrorKind::InvalidData, "it is not of this search"));
            }
            arrival.write(&mut parcels[owner(arrival.node, parcels.len())]);
            *left -= 1;
        }
        Ok(*left > 0)
    };
    let mut arrivals = Vec::new();
    store.read_pieces(STAGE, deal, |parcel| unpack(parcel, &mut arrivals))?;
    let found = heading.map_or([0; 3], |(level, bound, _)| [1, level as u64, bound.into()]);
    let [1, level, bound] = job.team().sum(found)? else { return Ok(None) };
    Stage::new(level as usize, bound as u16, Field::new(arrivals), job).map(Some)
}

/// Whether a sweep of this level, for paths of at most `bound` moves, can have left an arrival.
fn is_possible(arrival: &Arrival, search: &Search, level: usize, bound: usize) -> bool {
    let Arrival { node, side, vector } = arrival;
    let can_cross = |disc: usize| !side.pegs().contains(&((node.0 >> (2 * disc)) as u8 & 3));
    let mut values = vector.iter().flat_map(|tile| tile.values);
    arrival.fits(search.discs - level, search.ladder.rung(level).fine.tiles())
        && node.canonical(search.renamings) == *node
        && (0..search.discs - level).any(can_cross)
        && !vector.is_empty()
        && vector.is_sorted_by(|a, b| a.index < b.index)
        && values.all(|value| value == FAR || usize::from(value) <= bound + 1)
}

pub(super) fn remove_stage(store: &mut Store) -> Result<()> {
    store.remove(STAGE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boundary::prove_towers;

    fn minima_after(name: &str, bytes: &[u8]) -> Result<Vec<u64>> {
        let dir = tempfile::tempdir().unwrap();
        let job = Job::new().with_dir(dir.path());
        let mut store = Store::open(&job, "")?;
        store
            .write(PROOFS, |out| out.write_all(include_bytes!("tests/version-1/four-pegs.txt")))?;
        store.write(name, |out| out.write_all(bytes))?;
        drop(store);
        let proofs = prove_towers(5, &job).map_err(|halt| halt.error)?;
        Ok(proofs.iter().map(TowerProof::minimum).collect())
    }

    #[test]
    fn a_stored_detour_is_no_minimum() {
        let detour = format!("{PROOFS_HEADING}\n1 1 AB\n2 5 AB BC AD\n");
        assert!(matches!(minima_after(PROOFS, detour.as_bytes()), Err(Error::Input(_))));
    }

    #[test]
    fn a_stored_bound_or_vector_never_changes_the_minimum() {
        let sweep = *include_bytes!("tests/version-1/four-pegs-sweep.bin");
        for (level, bound) in [(0, 0), (0, 3), (3, 200)] {
            let mut forged = sweep;
            (forged[6], forged[8]) = (level, bound);
            assert_eq!(minima_after(STAGE, &forged).unwrap(), [1, 3, 5, 9, 13]);
        }
        let mut astray = sweep;
        astray[120] ^= 1;
        assert!(matches!(minima_after(STAGE, &astray), Err(Error::Input(_))));
        let no_tiles = [&sweep[..36], &[0, 0], &sweep[104..]].concat();
        assert!(matches!(minima_after(STAGE, &no_tiles), Err(Error::Input(_))));
    }
}
