//! Checks a certificate that the Frame-Stewart number is the fewest moves for a Tower of Hanoi.
//!
//! The checker believes nothing that it reads. It proves the lemmas again (`lemma`), works out the
//! bounds from them (`bounds`), and tests each level's distances (`table`, `block`) against local
//! conditions (`level`). The manual's page on the proof shows why those conditions are enough.

#![forbid(unsafe_code)]

mod block;
mod bounds;
mod folder;
mod lemma;
mod level;
mod table;

use block::Layout;
use bounds::Bounds;
use folder::{Folder, Text};
use std::path::Path;
use table::Table;

/// Why a certificate was not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It does not prove its claim, for this reason.
    Rejected(String),
    /// The folder has certificates for several numbers of pegs.
    Ambiguous(String),
    /// Checking it needs more memory than was allowed.
    TooLarge(String),
    /// The host asked to stop.
    Stopped,
}

type Result<T> = std::result::Result<T, Refusal>;

/// Rejects the certificate unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err($crate::Refusal::Rejected(format!($($reason)+)));
        }
    };
}
use require;

/// What the checker asks of the program that runs it. None of it can make a certificate pass.
pub trait Host: Sync {
    /// The bytes of memory that the checker may use.
    fn memory(&self) -> u64;

    /// A stage of `total` units begins.
    fn begin(&self, stage: String, total: u64);

    /// Some units are done. Gives `false` to stop the checker.
    fn advance(&self, units: u64) -> bool;
}

/// Which of a folder's certificates to check. Of those that fit, the one that claims most is taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choice {
    /// Only those for this many pegs.
    pub pegs: Option<usize>,
    /// Only those that claim at least this many discs. One made for just that many comes first.
    pub discs: Option<usize>,
}

/// An accepted claim: on `pegs` pegs, Frame-Stewart is the minimum for 1 to `discs` discs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The number of pegs.
    pub pegs: usize,
    /// The largest number of discs.
    pub discs: usize,
    /// The minimum for that many discs.
    pub moves: u64,
    /// The discs that the search was aiming for. More than `discs` if it has not finished.
    pub goal: usize,
    /// The lemmas that were proved again, as discs and moves of the busiest disc.
    pub lemmas: Vec<(usize, u64)>,
    /// The number of members of each corridor, from one disc up.
    pub members: Vec<u64>,
    /// The name of the certificate's text.
    pub file: String,
    /// Its SHA-256. It holds those of all the other files.
    pub checksum: String,
}

/// Checks a certificate in a folder, on rayon's current threads.
pub fn audit(dir: &Path, choice: Choice, host: &dyn Host) -> Result<Claim> {
    let folder = Folder::open(dir)?;
    let Text { file, checksum, pegs, goal, proved, lemmas, levels } = folder.choose(choice)?;
    require!((3..=255).contains(&pegs), "{file} is for {pegs} pegs");
    require!(proved <= goal && goal <= 1_000_000, "{file} claims {proved} of {goal} discs");
    require!(levels.len() < goal.max(1), "{file} has more levels than discs to clear");
    let (stem, due) = (file.trim_end_matches(folder::TEXT), format!("{pegs}-pegs-{goal}-discs"));
    require!(
        matches!(file.strip_prefix(&due), Some(folder::TEXT | "-averaging.certificate")),
        "{file} is misnamed: it is for {pegs} pegs and {goal} discs"
    );
    for &(discs, moves) in &lemmas {
        lemma::check(pegs, discs, moves, host)?;
    }
    let bounds = Bounds::new(pegs, goal, &lemmas);
    let mut below = None;
    for (line, discs) in levels.iter().zip(1..) {
        let (bound, quorum) = (bounds.bound[discs], bounds.quorum(discs));
        require!(line.discs == discs, "{file} has level {} in place of {discs}", line.discs);
        require!(line.bound == bound, "level {discs} has the bound {}, not {bound}", line.bound);
        require!(bound <= 250, "level {discs} has a bound past 250, which the format cannot hold");
        let layout = Layout::new(pegs, discs)?;
        let mut memory = host.memory().saturating_sub(below.as_ref().map_or(0, Table::bytes));
        let mut read = |kind: char, checksum: &str| {
            let name = format!("{stem}-level-{discs:02}.{kind}");
            host.begin(format!("reading {name}"), 0);
            let bytes = folder.read(&name, Some(checksum), Some(memory))?;
            let heading = format!("hanoi corridor {kind}, version 1, pegs {pegs}, discs {discs}\n");
            let table = Table::parse(&name, &bytes, &heading, &layout, memory)?;
            memory -= table.bytes();
            Ok(table)
        };
        let (g, h) = (read('g', &line.g)?, read('h', &line.h)?);
        let bound = bound as u8;
        let level =
            level::Level { layout: &layout, bound, quorum, g: &g, h: &h, below: below.as_ref() };
        let (members, clearing) = level.check(host)?;
        require!(
            (members, clearing) == (line.members, line.clearing),
            "level {discs} does not have the members and the clearing that {file} states"
        );
        require!(
            clearing.is_none_or(|moves| moves >= bounds.clearing[discs]),
            "level {discs} has a clearing that beats Frame-Stewart"
        );
        below = Some(h);
    }
    // The sizes up to `settled` have no clearing shorter than Frame-Stewart's; one disc plainly has
    // none. A larger size has none if deleting discs from one would give such a clearing.
    let (settled, claimed) = (levels.len().max(1), Bounds::new(pegs, proved, &lemmas));
    require!(
        proved <= settled + 1 || claimed.bound[settled] < claimed.clearing[settled],
        "{file} claims {proved} discs, which does not follow from its {} levels",
        levels.len()
    );
    let moves = proved.checked_sub(1).map_or(0, |upper| 2 * bounds.clearing[upper] + 1);
    let members = levels.iter().map(|line| line.members).collect();
    Ok(Claim { pegs, discs: proved, moves, goal, lemmas, members, file, checksum })
}

fn fits(bytes: u64, memory: u64, what: &str) -> Result<()> {
    if bytes <= memory {
        return Ok(());
    }
    let lacking = (bytes - memory).div_ceil(1 << 20);
    Err(Refusal::TooLarge(format!("checking {what} needs at least {lacking} MiB more memory")))
}
