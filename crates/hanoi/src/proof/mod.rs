//! Proving by computation the fewest moves for a tower, and comparing it with Frame-Stewart.
//!
//! Three pegs go by the distances between corners, four by boundary matrices, and more by corridor
//! lifting. Only corridors leave a certificate, so with a folder the first two lift small ones too.

mod audit;
mod corners;

pub use audit::{Audit, audit};
pub use hanoi_audit::{Choice, Claim};
pub use hanoi_search::corridor::{Certificate, Corridor, Lemma};
pub use hanoi_search::{Halt, Link};

use crate::{Error, Job, Move, Result, UBig, frame_stewart};
use hanoi_search::boundary;
use hanoi_search::corridor::{self, Finding, Question};
use std::path::Path;

/// The outcome for one number of discs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Size {
    /// The number of discs.
    pub discs: usize,
    /// The fewest moves, as the search found them.
    pub minimum: UBig,
    /// The moves that the Frame-Stewart method takes.
    pub frame_stewart: UBig,
}

/// What [`verify`] proved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verification {
    /// The outcome for 1, 2, ... discs.
    pub sizes: Vec<Size>,
    /// A solution, from the first peg to the last, for the first size that beats Frame-Stewart, or
    /// that beats [`Method::beat`].
    pub counterexample: Option<Vec<Move>>,
    /// The lemmas and corridors, if any were lifted.
    pub certificate: Option<Certificate>,
    /// The SHA-256 of the certificate, if it was left in the job's folder.
    pub checksum: Option<String>,
}

impl Verification {
    /// Whether the proof is a count of moves alone, as it is past the 8 pegs that a search can hold.
    pub fn is_by_counting(&self) -> bool {
        let mut lemmas = self.certificate.iter().flat_map(|certificate| &certificate.lemmas);
        lemmas.any(|lemma| lemma.moves == 2)
    }

    /// Whether every minimum is the Frame-Stewart number, and nothing was beaten.
    pub fn verified(&self) -> bool {
        let agree = self.sizes.iter().all(|size| size.minimum == size.frame_stewart);
        agree && self.counterexample.is_none()
    }
}

/// Other ways to prove the same thing. Each of them lifts corridors, whatever the pegs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Method {
    /// Lift corridors on three and four pegs too, so that the certificate covers every size.
    pub corridors: bool,
    /// Set the bounds by averaging alone. It is far slower, and a check on the lemmas.
    pub no_lemmas: bool,
    /// Look for a solution with fewer moves than this, which is at least the Frame-Stewart number.
    pub beat: Option<u64>,
}

/// Computes the fewest moves for each of 1 to `discs` discs.
///
/// ```
/// let proof = hanoi::verify(5, 21, &hanoi::Job::new())?;
/// assert!(proof.verified());
/// assert_eq!(proof.sizes[20].minimum, 127u8.into());
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn verify(pegs: usize, discs: usize, job: &Job) -> Result<Verification> {
    Ok(verify_by(Method::default(), pegs, discs, job)?)
}

/// Like [`verify`], by a chosen method. If it is stopped, the smaller sizes that it proved are given
/// with the error.
pub fn verify_by(
    method: Method,
    pegs: usize,
    discs: usize,
    job: &Job,
) -> std::result::Result<Verification, Halt<Vec<Size>>> {
    hanoi_core::check_pegs(pegs)?;
    let question = Question { pegs, discs, lemmas: !method.no_lemmas, beat: method.beat };
    check_ranks_agree(&format!("{method:?} {pegs} {discs}"), job)?;
    // The sizes whose corridors take a few milliseconds.
    let (proof, certified) = match pegs {
        3 if method == Method::default() => (compared(3, corners::minima(discs)?)?, 8),
        4 if method == Method::default() => match boundary::prove_towers(discs, job) {
            Ok(towers) => (of_towers(&towers)?, 12),
            Err(Halt { error, proved }) => {
                return Err(Halt { error, proved: of_towers(&proved)?.sizes });
            }
        },
        _ => match corridor::verify(job, question) {
            Ok(found) => return Ok(by_corridors(pegs, found)?),
            Err(Halt { error, proved }) => {
                return Err(Halt { error, proved: agreeing(pegs, proved)?.sizes });
            }
        },
    };
    if job.dir().is_none() || !proof.verified() {
        return Ok(proof);
    }
    let small = Question { discs: discs.min(certified), ..question };
    match corridor::verify(&job.clone().with_notes(|_| {}), small) {
        Ok(Finding { certificate, checksum, .. }) => {
            Ok(Verification { certificate: Some(certificate), checksum, ..proof })
        }
        Err(Halt { error, .. }) => Err(Halt { error, proved: proof.sizes }),
    }
}

/// What a work folder holds for a number of pegs, even while a job is working there. Only the
/// checksums are checked; evidence from someone else goes to [`audit`].
pub fn proved_so_far(pegs: usize, dir: &Path) -> Result<Verification> {
    hanoi_core::check_pegs(pegs)?;
    let found = corridor::certificates(dir).filter(|certificate| certificate.pegs == pegs);
    let certificate = found.max_by_key(|it| (it.proved, it.corridors.len()));
    let proved = certificate.as_ref().map_or(0, |certificate| certificate.proved);
    let towers = if pegs == 4 { boundary::proved_towers(dir)? } else { Vec::new() };
    let proof = if towers.len() > proved { of_towers(&towers)? } else { agreeing(pegs, proved)? };
    Ok(Verification { certificate, ..proof })
}

/// Ranks with different jobs would take different steps, and misread one another's messages.
fn check_ranks_agree(question: &str, job: &Job) -> Result<()> {
    let own = format!("{} {question} {}", env!("CARGO_PKG_VERSION"), job.dir().is_some());
    let all = job.team().together(|| job.team().share(own.clone().into_bytes()))?;
    if all.iter().any(|other| other != own.as_bytes()) {
        let rule = "every rank needs the same release of hanoi and the same arguments, --dir too";
        return Err(Error::Input(format!("the ranks were given different jobs; {rule}")));
    }
    Ok(())
}

fn of_towers(towers: &[boundary::TowerProof]) -> Result<Verification> {
    let proof = compared(4, towers.iter().map(|tower| tower.minimum().into()))?;
    let beaten = proof.sizes.iter().position(|size| size.minimum < size.frame_stewart);
    Ok(Verification { counterexample: beaten.map(|at| towers[at].solution()), ..proof })
}

fn by_corridors(pegs: usize, found: Finding) -> Result<Verification> {
    let Finding { certificate, checksum, shorter } = found;
    let discs = if shorter.is_some() { certificate.corridors.len() + 1 } else { certificate.goal };
    let mut proof = agreeing(pegs, discs)?;
    if let (Some(moves), Some(last)) = (&shorter, proof.sizes.last_mut()) {
        last.minimum = moves.len().into();
    }
    Ok(Verification { counterexample: shorter, certificate: Some(certificate), checksum, ..proof })
}

/// Sizes for which the search left no room under Frame-Stewart, whose method gives the moves.
fn agreeing(pegs: usize, discs: usize) -> Result<Verification> {
    let minima = (1..=discs as u64).map(|discs| frame_stewart::moves(pegs as u64, discs));
    compared(pegs, minima.collect::<Result<Vec<_>>>()?)
}

fn compared(pegs: usize, minima: impl IntoIterator<Item = UBig>) -> Result<Verification> {
    let size = |(discs, minimum)| {
        Ok(Size { discs, minimum, frame_stewart: frame_stewart::moves(pegs as u64, discs as u64)? })
    };
    Ok(Verification {
        sizes: (1..).zip(minima).map(size).collect::<Result<_>>()?,
        ..Default::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_with_different_jobs_are_refused() {
        let endings = hanoi_search::rehearse(2, |link| {
            verify(5, 8 + link.rank(), &Job::new().with_ranks(link))
        });
        assert!(
            endings
                .iter()
                .all(|it| matches!(it, Err(Error::Input(text)) if text.contains("different jobs")))
        );
    }

    #[test]
    fn an_altered_certificate_shows_nothing() {
        let dir = tempfile::tempdir().unwrap();
        verify(5, 12, &Job::new().with_dir(dir.path())).unwrap();
        assert_eq!(proved_so_far(5, dir.path()).unwrap().sizes.len(), 12);
        let path = dir.path().join("5-pegs-12-discs.certificate");
        let text = std::fs::read_to_string(&path).unwrap();
        std::fs::write(path, text.replace("goal 12", "goal 99").replace("proved 12", "proved 99"))
            .unwrap();
        assert_eq!(proved_so_far(5, dir.path()).unwrap(), Verification::default());
    }

    #[test]
    fn a_stored_lemma_is_not_believed() {
        let dir = tempfile::tempdir().unwrap();
        let job = Job::new().with_dir(dir.path());
        let honest = verify(5, 12, &job).unwrap();
        let lemmas = vec![Lemma { discs: 1, moves: 200 }];
        let forged = Certificate { pegs: 5, goal: 12, proved: 12, lemmas, corridors: Vec::new() };
        let mut store = hanoi_search::Store::open(&job, "").unwrap();
        store.write("5-pegs-12-discs.certificate", |out| write!(out, "{forged}")).unwrap();
        drop(store);
        assert_eq!(verify(5, 12, &job).unwrap(), honest);
    }
}
