//! The text of a certificate: what it claims, its lemmas, and a line for each finished level.
//!
//! It is rewritten after every level, so it is also the checkpoint. The manual gives the format.

use super::lemma::Lemma;
use crate::store::{peek_text, stored_files};
use hanoi_core::MAX_DISCS;
use std::fmt;
use std::path::Path;

pub(super) const EXTENSION: &str = "certificate";
const HEADING: &str = "hanoi corridor certificate, version 1";

/// One finished corridor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Corridor {
    /// The discs of its positions.
    pub discs: usize,
    /// It holds the positions on clearings of at most this many moves.
    pub bound: u64,
    /// The number of those positions, up to renaming the pegs other than A.
    pub members: u64,
    /// The length of the shortest clearing, if that is within the bound.
    pub clearing: Option<u64>,
    /// The SHA-256 of its files of g and of h, where they were kept.
    pub checksums: [Option<String>; 2],
}

/// What a run has proved, whether it is finished or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    /// The number of pegs.
    pub pegs: usize,
    /// The discs of the puzzle that the bounds were chosen for.
    pub goal: usize,
    /// Frame-Stewart is the minimum for every number of discs up to this.
    pub proved: usize,
    /// The lemmas that the bounds rest on.
    pub lemmas: Vec<Lemma>,
    /// The corridors from one disc up.
    pub corridors: Vec<Corridor>,
}

/// The certificates in a folder that are as they were written. A job may be working there.
pub fn certificates(dir: &Path) -> impl Iterator<Item = Certificate> {
    let names = stored_files(dir).into_iter();
    let names =
        names.filter(|name| Path::new(name).extension().is_some_and(|end| end == EXTENSION));
    names
        .filter_map(|name| Certificate::parse(&peek_text(dir, &name)?))
        .filter(|it| it.proved <= it.goal)
}

impl Certificate {
    /// Reads the text of a certificate, if it is one.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Self> {
        let mut certificate =
            Self { pegs: 0, goal: 0, proved: 0, lemmas: Vec::new(), corridors: Vec::new() };
        for line in text.strip_prefix(HEADING)?.lines().skip(1) {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["pegs", pegs] => certificate.pegs = pegs.parse().ok()?,
                ["goal", goal] => certificate.goal = goal.parse().ok()?,
                ["proved", proved] => certificate.proved = proved.parse().ok()?,
                ["lemma", "discs", discs, "moves", moves] => {
                    let (discs, moves) = (discs.parse().ok()?, moves.parse().ok()?);
                    certificate.lemmas.push(Lemma { discs, moves });
                }
                [
                    "level",
                    k,
                    "bound",
                    bound,
                    "members",
                    members,
                    "clearing",
                    h,
                    "g",
                    gs,
                    "h",
                    hs,
                ] => {
                    certificate.corridors.push(Corridor {
                        discs: k.parse().ok()?,
                        bound: bound.parse().ok()?,
                        members: members.parse().ok()?,
                        clearing: h.parse().ok(),
                        checksums: [gs, hs].map(|sum| (sum != "none").then(|| sum.into())),
                    });
                }
                _ => return None,
            }
        }
        (certificate.to_string() == text && certificate.proved <= MAX_DISCS).then_some(certificate)
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING}\npegs {}\ngoal {}", self.pegs, self.goal)?;
        for Lemma { discs, moves } in &self.lemmas {
            writeln!(f, "lemma discs {discs} moves {moves}")?;
        }
        for Corridor { discs, bound, members, clearing, checksums } in &self.corridors {
            let clearing = clearing.map_or("none".into(), |moves| moves.to_string());
            let [g, h] = checksums.each_ref().map(|sum| sum.as_deref().unwrap_or("none"));
            writeln!(
                f,
                "level {discs} bound {bound} members {members} clearing {clearing} g {g} h {h}"
            )?;
        }
        writeln!(f, "proved {}", self.proved)
    }
}
