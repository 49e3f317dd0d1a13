//! The radius and diameter of a whole graph.
//!
//! The *eccentricity* of a position is its greatest distance from any other; the radius is the least
//! eccentricity and the diameter the greatest. Renaming pegs keeps it, so one position of each class
//! is enough, and most classes need no search of their own. If w has eccentricity e and lies d from
//! v, then v's is at least d, at least e - d and at most e + d, and any member of v's class may stand
//! for v. Searches go on until no class could still beat the least or the greatest found.

use super::classes::Classes;
use super::layout::{Frame, Tiers};
use super::table::Table;
use crate::Job;
use hanoi_core::{Error, Position, Result};
use rayon::prelude::*;

/// The most positions of a graph whose radius and diameter are sought.
const MAX_EXTENT_POSITIONS: u64 = 1 << 24;

/// How many searches run side by side. It is fixed, so that the examples do not depend on threads.
const BATCH: usize = 8;

/// The radius and diameter of a graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The fewest moves within which some position reaches all others.
    pub radius: u32,
    /// Such a position.
    pub centre: Position,
    /// The greatest distance between two positions.
    pub diameter: u32,
    /// Two positions that far apart.
    pub ends: [Position; 2],
}

/// One search, as seen by the classes.
struct Sweep {
    source: Position,
    farthest: Position,
    eccentricity: u32,
    /// The distances to the nearest and the farthest member of each class.
    spans: Vec<(u16, u16)>,
}

/// The radius and diameter of the graph with this many pegs and discs.
pub fn extent(pegs: usize, discs: usize, job: &Job) -> Result<Extent> {
    let tower = Position::tower(pegs, discs, 0)?;
    let positions =
        (pegs as u64).checked_pow(discs as u32).filter(|&all| all <= MAX_EXTENT_POSITIONS);
    let positions = positions.ok_or_else(|| {
        Error::Limit(format!(
            "the radius and diameter are found for up to {MAX_EXTENT_POSITIONS} positions, and \
             {pegs} pegs and {discs} discs make {pegs}^{discs}"
        ))
    })?;
    let frame = Frame::new(&tower, |_| false)?;
    let classes = Classes::new(pegs, 0, discs);
    let bytes = 4 * u128::from(positions) + (classes.count() * (12 + 4 * BATCH)) as u128;
    let _reservation = job.reserve(bytes, "the radius and diameter")?;
    job.begin("radius and diameter", classes.count() as u64);
    job.install(|| {
        let class =
            |index| Ok(classes.find(Position::from_index(pegs, discs, index)?.places()).0 as u32);
        let class_of = (0..positions).into_par_iter().map(class).collect::<Result<_>>()?;
        Graph { tiers: frame.best_tiers(), frame, classes, class_of }.narrow(job)
    })
}

struct Graph {
    frame: Frame,
    tiers: Tiers,
    classes: Classes,
    class_of: Vec<u32>,
}

/// A class that may yet hold a centre or an end, with bounds on its eccentricity.
struct Candidate {
    class: usize,
    least: u32,
    most: u32,
}

impl Graph {
    fn narrow(&self, job: &Job) -> Result<Extent> {
        let unknown = |class| Candidate { class, least: 0, most: u32::MAX };
        let mut open: Vec<Candidate> = (0..self.classes.count()).map(unknown).collect();
        let (mut batch, mut found) = (vec![0], None::<Extent>);
        loop {
            let sweeps = batch.par_iter().map(|&class| self.sweep(class, job));
            for sweep in sweeps.collect::<Result<Vec<_>>>()? {
                let Sweep { source, farthest, eccentricity, spans } = sweep;
                for candidate in &mut open {
                    let (near, far) = spans[candidate.class];
                    let (near, far) = (u32::from(near), u32::from(far));
                    candidate.least = candidate.least.max(far).max(eccentricity - near);
                    candidate.most = candidate.most.min(eccentricity + near);
                }
                let (centre, ends) = (source.clone(), [source, farthest]);
                let this = Extent { radius: eccentricity, centre, diameter: eccentricity, ends };
                found = Some(found.map_or(this.clone(), |found| found.widened(this)));
            }
            let extent = found.as_ref().expect("a batch is never empty");
            let before = open.len();
            open.retain(|class| class.least < extent.radius || class.most > extent.diameter);
            job.advance((before - open.len()) as u64)?;
            if open.is_empty() {
                return Ok(extent.clone());
            }
            batch = choose(&open);
        }
    }

    fn sweep(&self, class: usize, job: &Job) -> Result<Sweep> {
        let Frame { pegs, discs, .. } = self.frame;
        let source = Position::new(pegs, self.classes.arrangement(class))?;
        let table =
            Table::<u16>::fill(self.frame.clone(), self.tiers, std::slice::from_ref(&source), job)?;
        let table = table.expect("no distance reaches 2^discs, and there are at most 15 discs");
        let mut spans = vec![(u16::MAX, 0); self.classes.count()];
        for (&class, &distance) in self.class_of.iter().zip(table.cells()) {
            let (near, far) = &mut spans[class as usize];
            (*near, *far) = (distance.min(*near), distance.max(*far));
        }
        let eccentricity = table.depth();
        let index = table.cells().iter().position(|&distance| u32::from(distance) == eccentricity);
        let farthest = Position::from_index(pegs, discs, index.unwrap_or(0) as u64)?;
        Ok(Sweep { source, farthest, eccentricity, spans })
    }
}

impl Extent {
    fn widened(mut self, other: Self) -> Self {
        if other.radius < self.radius {
            (self.radius, self.centre) = (other.radius, other.centre);
        }
        if other.diameter > self.diameter {
            (self.diameter, self.ends) = (other.diameter, other.ends);
        }
        self
    }
}

/// The classes to search next: from each stretch of the list, its most central or its most outlying.
/// Classes that are close in rank are close in the graph, so the stretches keep the searches apart.
fn choose(open: &[Candidate]) -> Vec<usize> {
    let stretches = open.chunks(open.len().div_ceil(BATCH)).enumerate();
    let picks = stretches.filter_map(|(at, stretch)| match (at + open.len()) % 4 {
        0 => stretch.iter().max_by_key(|class| (class.most, class.least)),
        _ => stretch.iter().min_by_key(|class| (class.least, !class.most)),
    });
    picks.map(|candidate| candidate.class).collect()
}
