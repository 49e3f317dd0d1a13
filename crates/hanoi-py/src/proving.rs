//! Proofs, and the check of their certificates.

use crate::convert::{Big, Size};
use crate::session::{interruptibly, job_with};
use hanoi::proof::Choice;
use pyo3::prelude::*;
use std::path::PathBuf;

/// What `verify` proved.
#[pyclass(module = "hanoi", frozen, get_all)]
#[derive(FromPyObject)]
pub(crate) struct Verification {
    /// Whether every minimum is the Frame-Stewart number.
    verified: bool,
    /// (discs, minimum, Frame-Stewart number) for 1, 2, ... discs.
    results: Vec<(usize, Big, Big)>,
    /// The moves that beat Frame-Stewart, if any do, each (disc, from, to) with pegs from 0.
    counterexample: Option<Vec<(u32, u8, u8)>>,
    /// The SHA-256 of the certificate, if one was left in `dir`.
    sha256: Option<String>,
}

#[pymethods]
impl Verification {
    fn __repr__(&self) -> String {
        let outcome = if self.verified { "verified" } else { "refuted" };
        format!("<Verification: {outcome} up to {} discs>", self.results.len())
    }
}

/// Proves by computation the fewest moves for each of 1 to `discs` discs.
///
/// `memory` is in bytes. With `dir`, the work is kept there: a later call goes on from it, and
/// `audit` checks its certificate.
///
/// >>> proof = hanoi.verify(pegs=4, discs=10)
/// >>> proof.verified, proof.results[-1]
/// (True, (10, 49, 49))
#[pyfunction]
#[pyo3(signature = (*, pegs, discs, threads = None, memory = None, device = None, dir = None))]
pub(crate) fn verify(
    py: Python<'_>,
    pegs: Size,
    discs: Size,
    threads: Option<Size>,
    memory: Option<Size>,
    device: Option<&str>,
    dir: Option<PathBuf>,
) -> PyResult<Verification> {
    let job = job_with(threads, memory, device, dir)?;
    let proof = interruptibly(py, &job, || hanoi::verify(pegs.get(), discs.get(), &job))?;
    let triples = |moves: &Vec<hanoi::Move>| moves.iter().map(|m| (m.disc, m.from, m.to)).collect();
    Ok(Verification {
        verified: proof.verified(),
        results: proof
            .sizes
            .iter()
            .map(|size| (size.discs, Big(size.minimum.clone()), Big(size.frame_stewart.clone())))
            .collect(),
        counterexample: proof.counterexample.as_ref().map(triples),
        sha256: proof.checksum,
    })
}

/// The verdict on a certificate. It is true if the certificate is accepted.
#[pyclass(module = "hanoi", frozen, get_all)]
#[derive(Default, FromPyObject)]
pub(crate) struct Audit {
    /// Whether the certificate proves its claim.
    accepted: bool,
    /// The pegs of the claim.
    pegs: Option<usize>,
    /// Frame-Stewart is the minimum for up to this many discs.
    discs: Option<usize>,
    /// The minimum for that many.
    minimum: Option<u64>,
    /// The SHA-256 of the certificate.
    sha256: Option<String>,
    /// Why the certificate is rejected.
    reason: Option<String>,
}

#[pymethods]
impl Audit {
    fn __bool__(&self) -> bool {
        self.accepted
    }

    fn __repr__(&self) -> String {
        match self.pegs.zip(self.discs) {
            Some((pegs, discs)) => format!("<Audit: accepted, {pegs} pegs, up to {discs} discs>"),
            None => format!("<Audit: rejected, {}>", self.reason.as_deref().unwrap_or_default()),
        }
    }
}

/// Checks the certificate that `verify` left in `dir`, trusting nothing in it.
///
/// `pegs` picks one of several, and with `discs` it must prove at least that many.
///
/// >>> import tempfile
/// >>> with tempfile.TemporaryDirectory() as folder:
/// ...     proof = hanoi.verify(pegs=5, discs=12, dir=folder)
/// ...     hanoi.audit(folder)
/// <Audit: accepted, 5 pegs, up to 12 discs>
#[pyfunction]
#[pyo3(signature = (dir, *, pegs = None, discs = None, threads = None, memory = None))]
pub(crate) fn audit(
    py: Python<'_>,
    dir: PathBuf,
    pegs: Option<Size>,
    discs: Option<Size>,
    threads: Option<Size>,
    memory: Option<Size>,
) -> PyResult<Audit> {
    let job = job_with(threads, memory, None, None)?;
    let choice = Choice { pegs: pegs.map(Size::get), discs: discs.map(Size::get) };
    Ok(match interruptibly(py, &job, || hanoi::audit(&dir, choice, &job))? {
        hanoi::proof::Audit::Accepted(claim) => Audit {
            accepted: true,
            pegs: Some(claim.pegs),
            discs: Some(claim.discs),
            minimum: Some(claim.moves),
            sha256: Some(claim.checksum),
            reason: None,
        },
        hanoi::proof::Audit::Rejected(reason) => Audit { reason: Some(reason), ..Audit::default() },
    })
}
