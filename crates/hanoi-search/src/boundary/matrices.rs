//! The exact matrices, in memory or as the files `adj{d}.npy` and `skew{d}.npy` of a work folder.

use super::level::Level;
use super::recurrence;
use crate::{Job, Store, npy};
use hanoi_core::{Error, Result};
use minplus::{Cost, Matrix};

/// The most discs whose distances all fit a byte: a tower of 19 takes 257 moves.
const MAX_MATRIX_DISCS: usize = 18;

/// What [`write_matrices`] found and did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatrixRun {
    /// The level up to which the folder was already whole. It can be above the target.
    pub resumed_from: usize,
    /// The levels that were computed and written.
    pub written: Vec<usize>,
}

/// The boundary matrices of `discs` discs on four pegs.
pub fn matrices(discs: usize, job: &Job) -> Result<Level<u8>> {
    check_fits(discs, job)?;
    job.install(|| {
        (1..=discs).try_fold(Level::empty(), |below, discs| next_exact(&below, discs, job))
    })
}

/// Makes the job's folder hold every level up to `discs`. Levels that are whole are left alone, and
/// each other one is computed from the level below it.
pub fn write_matrices(discs: usize, job: &Job) -> Result<MatrixRun> {
    let dir =
        job.dir().ok_or_else(|| Error::Input("the matrices need a folder to go to".into()))?;
    if !dir.exists() {
        check_fits(discs, job)?;
    }
    let mut store = Store::open(job, "matrix")?;
    let mut missing = Vec::new();
    for level in 1..=discs.min(MAX_MATRIX_DISCS + 1) {
        job.check()?;
        if !is_whole(&store, level)? {
            missing.push(level);
        }
    }
    let Some(&first) = missing.first() else {
        let mut resumed_from = discs;
        while is_whole(&store, resumed_from + 1)? {
            resumed_from += 1;
        }
        return Ok(MatrixRun { resumed_from, written: missing });
    };
    check_fits(if discs > MAX_MATRIX_DISCS { discs } else { missing[missing.len() - 1] }, job)?;
    job.install(|| {
        let mut last = (0, Level::empty());
        for &level in &missing {
            let built = build(&mut store, last, level, job);
            let kept = format!(
                "the levels below {level} are finished; the same command goes on from there"
            );
            last = (level, built.inspect_err(|_| job.note(&kept))?);
        }
        Ok(())
    })?;
    Ok(MatrixRun { resumed_from: first - 1, written: missing })
}

fn build(
    store: &mut Store,
    last: (usize, Level<u8>),
    discs: usize,
    job: &Job,
) -> Result<Level<u8>> {
    let below = if last.0 == discs - 1 { last.1 } else { read(store, discs - 1)? };
    let level = next_exact(&below, discs, job)?;
    job.begin(format!("writing matrix level {discs}"), 2);
    for (name, matrix) in names(discs).iter().zip([&level.adj, &level.skew]) {
        store.write(name, |out| npy::write(out, &[1 << discs; 2], matrix.cells()))?;
    }
    Ok(level)
}

fn check_fits(discs: usize, job: &Job) -> Result<()> {
    let cells = recurrence::peak_cells(1 << discs.saturating_sub(1).min(40));
    drop(job.reserve(cells, &format!("matrix level {discs}"))?);
    if discs > MAX_MATRIX_DISCS {
        return Err(Error::Limit(format!(
            "matrix level {discs} is past the limit of {MAX_MATRIX_DISCS}"
        )));
    }
    Ok(())
}

/// Sums saturate, so a cell below infinity is exact and one at infinity is no distance at all.
pub(super) fn next_exact(below: &Level<u8>, discs: usize, job: &Job) -> Result<Level<u8>> {
    let level = recurrence::next(below, discs, job)?;
    if [&level.adj, &level.skew].iter().any(|matrix| matrix.cells().contains(&u8::INFINITY)) {
        return Err(Error::Limit(format!(
            "the distances of matrix level {discs} do not fit a byte"
        )));
    }
    Ok(level)
}

fn names(discs: usize) -> [String; 2] {
    [format!("adj{discs}.npy"), format!("skew{discs}.npy")]
}

/// Looks at both files, so that each damaged one is named.
fn is_whole(store: &Store, discs: usize) -> Result<bool> {
    let [adj, skew] = names(discs);
    Ok(store.is_sound(&adj)? & store.is_sound(&skew)?)
}

fn read(store: &Store, discs: usize) -> Result<Level<u8>> {
    let [adj, skew] = names(discs).map(|name| -> Result<_> {
        let mut cells = vec![0; 1 << (2 * discs)];
        let found = store.read(&name, |input| npy::read(input, &[1 << discs; 2], &mut cells))?;
        found.ok_or_else(|| Error::Machine(format!("{name} changed while the job was running")))?;
        Ok(Matrix::from_cells(1 << discs, 1 << discs, cells))
    });
    Ok(Level { adj: adj?, skew: skew? })
}
