//! One sweep: the side vectors of all nodes at one level, from one end towards the other.
//!
//! The sweep before it ran one level up and the other way, so its field bounds from below what is
//! left of any path. Each of its nodes is now a cell, whose exits get their [`super::ceilings`] from
//! that field. A position of a shortest path that is within the bound is below its ceiling, and so
//! gets a value no larger than its true distance.
//!
//! Values are passed on roughly in rising order, in rounds. The order, and so the number of threads,
//! changes the work but never the values.

use super::cell::{Cell, Door, doors};
use super::end::End;
use super::field::{Arrival, Field};
use super::ladder::Ladder;
use super::node::{Node, Renaming};
use super::ranks::{least, owner, route};
use super::side::Side;
use super::vector::{FAR, Vector, flipped, meet};
use crate::{Job, Reservation};
use hanoi_core::{Error, Result};
use rayon::prelude::*;
use std::sync::{Mutex, MutexGuard};

/// The range of values that one round passes on. A wider one makes fewer and fuller vectors, but
/// passes on more values that are lowered again later.
const STRIDE: u16 = 32;

/// Fewer cells than this are not worth waking another thread for.
const CELLS_A_TASK: usize = 4;

pub(super) struct Sweep<'a> {
    pub(super) job: &'a Job,
    pub(super) ladder: &'a Ladder,
    /// The number of small discs.
    pub(super) level: usize,
    pub(super) origin: &'a End,
    pub(super) target: &'a End,
    /// The renamings of the pegs that leave both ends as they are.
    pub(super) renamings: &'a [Renaming],
    /// The longest path that counts.
    pub(super) bound: u16,
    /// The field of the sweep before.
    pub(super) ahead: &'a Field,
}

/// A cell that paths have reached.
struct Opened {
    cell: Cell,
    memory: Reservation,
}

/// This rank's cells that paths may reach, in order of their nodes.
struct Cells {
    nodes: Vec<Node>,
    opened: Vec<Mutex<Option<Box<Opened>>>>,
    due: Vec<u16>,
}

impl Cells {
    fn lock(&self, at: usize) -> MutexGuard<'_, Option<Box<Opened>>> {
        self.opened[at].lock().expect("a thread that panics ends the sweep")
    }
}

impl Sweep<'_> {
    pub(super) fn run(&self) -> Result<Field> {
        let arrivals = self.ahead.arrivals().iter().map(|arrival| arrival.node);
        // No path comes back into the node that it started in, so the field lacks that one.
        let mut nodes: Vec<Node> = arrivals.chain(self.target.node(self.level + 1)).collect();
        let team = self.job.team();
        nodes.extend((!team.any(!nodes.is_empty())?).then_some(Node::ROOT));
        nodes.retain(|&node| owner(node, team.ranks()) == team.rank());
        nodes.sort();
        nodes.dedup();
        let _index = self.reserve(nodes.len() * 40)?;
        let opened = nodes.iter().map(|_| Mutex::default()).collect();
        let mut cells = Cells { due: vec![FAR; nodes.len()], nodes, opened };
        self.start(&mut cells)?;
        let mut horizon = 0;
        let soonest = |cells: &Cells| least(team, cells.due.iter().copied().fold(FAR, u16::min));
        while let Some(now) = Some(soonest(&cells)?).filter(|&now| now != FAR) {
            if now >= horizon {
                self.job.advance((now + STRIDE - horizon).into())?;
                horizon = now + STRIDE;
            }
            let mut arrivals =
                route(team, self.harvest(&mut cells, horizon), |node| node.split().0)?;
            let _passing = self.reserve(arrivals.iter().map(Arrival::bytes).sum())?;
            arrivals.par_sort_unstable_by_key(|arrival| arrival.node);
            self.deliver(&mut cells, &arrivals, now)?;
        }
        route(team, self.gather(cells), |node| node).map(Field::new)
    }

    /// The length of the shortest path that a field of this sweep holds, or a lower bound on it.
    pub(super) fn shortest(&self, field: &Field) -> u16 {
        let (is_target, rest) = (self.target.holder(self.level), self.target.distances(self.level));
        let there = field.arrivals().iter().filter(|arrival| is_target(arrival.node));
        there.map(|arrival| meet(&arrival.vector, &rest[arrival.side.index()])).fold(FAR, u16::min)
    }

    fn start(&self, cells: &mut Cells) -> Result<()> {
        let is_origin = self.origin.holder(self.level);
        let each = cells.due.par_iter_mut().zip(&mut cells.opened).zip(&cells.nodes);
        each.with_min_len(256).try_for_each(|((due, place), &node)| {
            let is_start =
                |&peg: &u8| is_origin(node.child(peg)) && self.is_canonical(node.child(peg));
            if (0..4).any(|peg| is_start(&peg)) {
                let mut opened = self.open(node, 0)?;
                (0..4)
                    .filter(is_start)
                    .for_each(|peg| opened.cell.start(peg, self.origin.distances(self.level)));
                opened.memory = self.reserve(opened.cell.bytes())?;
                *due = opened.cell.due();
                *place = Mutex::new(Some(opened));
            }
            Ok(())
        })
    }

    /// Takes the values below `horizon` out of every cell. A path ends in the target's node.
    fn harvest(&self, cells: &mut Cells, horizon: u16) -> Vec<Arrival> {
        let is_target = self.target.holder(self.level);
        let ripe: Vec<usize> = (0..cells.due.len()).filter(|&at| cells.due[at] < horizon).collect();
        let each = ripe.par_iter().with_min_len(8 * CELLS_A_TASK).map(|&at| {
            let mut place = cells.lock(at);
            let cell = &mut place.as_mut().expect("a cell that is due is open").cell;
            let mut arrivals = Vec::new();
            for door in doors() {
                if let Some(vector) = cell.harvest(door, horizon) {
                    self.cross(cells.nodes[at], door, vector, &mut arrivals);
                }
            }
            arrivals.retain(|arrival| !is_target(arrival.node));
            (cell.due(), arrivals)
        });
        let (due, arrivals): (Vec<u16>, Vec<Vec<Arrival>>) = each.unzip();
        ripe.into_iter().zip(due).for_each(|(at, due)| cells.due[at] = due);
        arrivals.into_iter().flatten().collect()
    }

    fn deliver(&self, cells: &mut Cells, arrivals: &[Arrival], now: u16) -> Result<()> {
        let tables = &self.ladder.rung(self.level).fine;
        let by_cell: Vec<&[Arrival]> =
            arrivals.chunk_by(|a, b| a.node.split().0 == b.node.split().0).collect();
        let each = by_cell.into_par_iter().with_min_len(CELLS_A_TASK).map(|arrivals| {
            self.job.check()?;
            let node = arrivals[0].node.split().0;
            // Exits lead only into the field, unless that came from a false checkpoint.
            let astray = |_| Error::Input("the saved sweep is not one of this search".into());
            let at = cells.nodes.binary_search(&node).map_err(astray)?;
            let mut place = cells.lock(at);
            let opened = match &mut *place {
                Some(opened) => opened,
                None => place.insert(self.open(node, now)?),
            };
            for Arrival { node, side, vector } in arrivals {
                opened.cell.receive(tables, (node.split().1, *side), vector);
            }
            opened.memory.resize(opened.cell.bytes() as u128, SUBJECT)?;
            Ok((at, opened.cell.due()))
        });
        for (at, due) in each.collect::<Result<Vec<_>>>()? {
            cells.due[at] = due;
        }
        Ok(())
    }

    fn gather(&self, cells: Cells) -> Vec<Arrival> {
        let each = cells.opened.into_par_iter().zip(cells.nodes).with_min_len(8 * CELLS_A_TASK);
        let arrivals = each.flat_map_iter(|(place, node)| {
            let mut arrivals = Vec::new();
            if let Ok(Some(opened)) = place.into_inner() {
                for door in doors() {
                    let vector = opened.cell.reached(door, 1);
                    if !vector.is_empty() {
                        self.cross(node, door, vector, &mut arrivals);
                    }
                }
            }
            arrivals
        });
        arrivals.collect()
    }

    /// Takes a vector through a door of the cell `node`, to the canonical form of the node beyond.
    /// Where several renamings give that form, the vector arrives under each.
    fn cross(
        &self,
        node: Node,
        (peg, side): Door,
        mut vector: Vector,
        arrivals: &mut Vec<Arrival>,
    ) {
        let beyond = node.child(peg).across(side);
        let node = beyond.canonical(self.renamings);
        let mut fitting =
            self.renamings.iter().filter(|names| beyond.renamed(names) == node).peekable();
        while let Some(names) = fitting.next() {
            let [low, high] = side.pegs().map(|peg| names[usize::from(peg)]);
            let vector = match fitting.peek() {
                _ if low > high => flipped(&vector, self.ladder.rung(self.level).fine.tiles()),
                Some(_) => vector.clone(),
                None => std::mem::take(&mut vector),
            };
            arrivals.push(Arrival { node, side: Side::of(low, high), vector });
        }
    }

    fn open(&self, node: Node, now: u16) -> Result<Box<Opened>> {
        let cell = self.cell_with_ceilings(node, now);
        Ok(Box::new(Opened { memory: self.reserve(cell.bytes())?, cell }))
    }

    pub(super) fn is_canonical(&self, node: Node) -> bool {
        node.canonical(self.renamings) == node
    }

    fn reserve(&self, bytes: usize) -> Result<Reservation> {
        self.job.reserve(bytes as u128, SUBJECT)
    }
}

pub(super) const SUBJECT: &str = "the next step of the four-peg search";
