//! The conditions on one level. Each looks only at a position, its neighbours and its deletions.
//!
//! An *entry* is a position with a g, and a *member* is one with an h. If the conditions hold here
//! and on the levels below, then the members are exactly the positions on clearings within the
//! bound, and their g and h are the true distances from the tower and to a cleared position.

use crate::block::{Key, Layout};
use crate::table::{EMPTY, NONE, Table};
use crate::{Host, Refusal, Result, require};
use rayon::prelude::*;

pub struct Level<'a> {
    pub layout: &'a Layout,
    pub bound: u8,
    pub quorum: usize,
    pub g: &'a Table,
    pub h: &'a Table,
    /// The h of the level below.
    pub below: Option<&'a Table>,
}

/// A position that is next to an entry but is no entry, and so has to be barred.
struct Absent {
    cell: usize,
    /// One more than the least g next to it.
    depth: usize,
    /// How many of its deletions are known not to be members.
    misses: usize,
}

impl Level<'_> {
    /// Gives the number of members and the h of the tower.
    pub fn check(&self, host: &dyn Host) -> Result<(u64, Option<u64>)> {
        let discs = self.layout.small + self.layout.large;
        host.begin(format!("checking the corridor of {discs} discs"), self.g.blocks.len() as u64);
        let tower = |table: &Table| table.row(0).unwrap_or(EMPTY)[0];
        require!(tower(self.g) == 0, "level {discs}: the tower does not have g = 0");
        let are_listed = self.h.blocks.par_iter().all(|&(key, _)| self.g.row(key).is_some());
        require!(are_listed, "level {discs}: a block of members is not a block of entries");
        let check_all = |blocks: &[(Key, usize)]| {
            host.advance(blocks.len() as u64).then_some(()).ok_or(Refusal::Stopped)?;
            blocks.iter().map(|&(key, _)| self.check_block(key)).sum::<Result<u64>>()
        };
        let members =
            self.g.blocks.par_chunks(1024).with_max_len(1).map(check_all).sum::<Result<u64>>()?;
        Ok((members, Some(tower(self.h)).filter(|&h| h != NONE).map(u64::from)))
    }

    /// Checks every position of a block, and counts its members up to renaming.
    fn check_block(&self, key: Key) -> Result<u64> {
        let (layout, bound) = (self.layout, usize::from(self.bound));
        let at =
            |cell| format!("level {}: {}", layout.small + layout.large, layout.word(key, cell));
        let (gs, hs) = (self.g.row(key).unwrap_or(EMPTY), self.h.row(key).unwrap_or(EMPTY));
        let (least_g, least_h) = self.least_neighbours(key, gs, hs)?;
        let (used, is_a_clear) = (layout.used(key), layout.discs_on(key, 0) == 0);
        let (mut members, mut absent) = (0, Vec::with_capacity(layout.cells));
        for (cell, &twin) in layout.first_twin[used].iter().enumerate() {
            let are_alike = (gs[cell], hs[cell]) == (gs[twin], hs[twin]);
            require!(are_alike, "{} has other values when its pegs are renamed", at(cell));
            let (is_entry, is_member) = (gs[cell] != NONE, hs[cell] != NONE);
            let (g, h) = (usize::from(gs[cell]), usize::from(hs[cell]));
            let (depth, back) = (usize::from(least_g[cell]) + 1, usize::from(least_h[cell]) + 1);
            if !is_entry {
                require!(!is_member, "{} is a member but no entry", at(cell));
                if depth <= bound {
                    absent.push(Absent { cell, depth, misses: 0 });
                }
                continue;
            }
            require!(g <= depth, "{} has a g more than 1 above a neighbour's", at(cell));
            require!(
                g == depth || (key, cell) == (0, 0),
                "{} has no neighbour with g - 1",
                at(cell)
            );
            let is_empty = |peg: usize| !layout.pegs_of[cell].contains(&peg);
            let is_cleared = is_a_clear && is_empty(0) && (used..layout.pegs).any(is_empty);
            require!(
                is_cleared == (h == 0),
                "{} must have h = 0 exactly if it is cleared",
                at(cell)
            );
            require!(h <= back || g + back > bound, "{} needs an h of at most {back}", at(cell));
            if is_member {
                require!(g + h <= bound, "{} has g + h above the bound", at(cell));
                require!(h == back || is_cleared, "{} has no neighbour with h - 1", at(cell));
                members += u64::from(cell == twin);
            }
        }
        let unbarred = self.unbarred(key, absent);
        require!(
            unbarred.is_empty(),
            "{} is next to an entry, yet neither listed nor barred",
            at(unbarred[0].cell)
        );
        Ok(members)
    }

    /// For each cell of a block, the least g among its neighbours, and for each entry the least h.
    fn least_neighbours(&self, key: Key, gs: &[u8], hs: &[u8]) -> Result<([u8; 128], [u8; 128])> {
        let layout = self.layout;
        let (mut least_g, mut least_h) = ([NONE; 128], [NONE; 128]);
        let has_entries = gs.iter().any(|&g| g != NONE);
        for cell in (0..layout.cells).filter(|&cell| gs[cell] != NONE) {
            for &next in &layout.neighbours[cell] {
                least_g[next] = least_g[next].min(gs[cell]);
                least_h[next] = least_h[next].min(hs[cell]);
            }
        }
        // The place in the key of each peg's top large disc, or 128 if it has none.
        let mut tops = [128; 8];
        (0..layout.pegs).for_each(|peg| tops[peg] = layout.discs_on(key, peg).trailing_zeros());
        for from in 0..layout.pegs {
            for to in (0..layout.pegs).filter(|&to| tops[from] < tops[to]) {
                let moved = key ^ (((from ^ to) as Key) << tops[from]);
                let ((other, renaming), cells) = (layout.canonical(moved), &layout.free[from][to]);
                let Some(other_gs) = self.g.row(other) else {
                    // A block is checked only if it is listed, so all next to an entry must be.
                    let entry = cells.iter().find(|&&cell| gs[cell] != NONE);
                    let word = |cell: Option<&usize>| layout.word(moved, *cell.unwrap_or(&0));
                    require!(
                        entry.is_none(),
                        "the block of {} is next to an entry but not listed",
                        word(entry)
                    );
                    continue;
                };
                let other_hs = has_entries.then(|| self.h.row(other)).flatten().unwrap_or(EMPTY);
                for &cell in cells {
                    let there = layout.rename(cell, &renaming);
                    least_g[cell] = least_g[cell].min(other_gs[there]);
                    least_h[cell] = least_h[cell].min(other_hs[there]);
                }
            }
        }
        Ok((least_g, least_h))
    }

    /// Those of some positions of a block that the level below does not bar at their depths.
    fn unbarred(&self, key: Key, mut absent: Vec<Absent>) -> Vec<Absent> {
        let (layout, discs) = (self.layout, self.layout.small + self.layout.large);
        let Some(below) = self.below.filter(|_| layout.large > 0) else { return absent };
        let peg_of = |large: usize| (key >> (3 * large)) as usize % 8;
        let mut found = (Key::MAX, None, EMPTY);
        for disc in 0..discs {
            if absent.is_empty() {
                break;
            }
            // When a small disc is deleted, the smallest large disc leaves the key for the cell.
            let digit = disc.saturating_sub(layout.small);
            let lower = (1 << (3 * digit)) - 1;
            let shorter = key & lower | key >> 3 & !lower;
            if found.0 != shorter {
                let (canonical, renaming) = layout.canonical(shorter);
                found = (shorter, renaming, below.row(canonical).unwrap_or(EMPTY));
            }
            let (_, renaming, hs) = &found;
            absent.retain_mut(|position| {
                let on = &layout.pegs_of[position.cell];
                let (peg, cell) = match on.get(disc) {
                    None => (peg_of(digit), position.cell),
                    Some(&peg) => {
                        let others = on[..disc].iter().chain(&on[disc + 1..]).copied();
                        (peg, layout.cell(others.chain([peg_of(0)])))
                    }
                };
                let h = hs[layout.rename(cell, renaming)];
                position.misses += usize::from(h == NONE);
                let too_few = discs - position.misses < self.quorum;
                let least = position.depth + usize::from(h) + usize::from(peg == 0);
                !(too_few || h != NONE && least > self.bound.into())
            });
        }
        absent
    }
}
