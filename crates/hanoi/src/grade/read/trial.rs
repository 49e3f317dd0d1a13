//! Tries moves out without judging them, to see what a list was meant to be and how it counts pegs.

use crate::grade::written::{Place, Reading, Syntax, Written};
use crate::{Move, Position};
use hanoi_core::Board;

/// How far some moves go.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Reach {
    pub legal: usize,
    pub at_goal: bool,
}

/// A board on which moves are tried and taken back, in time that does not grow with the discs.
pub(super) struct Trial<'a> {
    board: Board,
    goal: &'a Position,
    misplaced: usize,
    pub made: Vec<Move>,
}

impl<'a> Trial<'a> {
    pub fn new(start: &Position, goal: &'a Position) -> Self {
        let misplaced = start.places().iter().zip(goal.places()).filter(|(a, b)| a != b).count();
        Self { board: Board::new(start), goal, misplaced, made: Vec::new() }
    }

    fn make(&mut self, step: Move) {
        let home = self.goal.places()[step.disc as usize - 1];
        self.misplaced =
            self.misplaced + usize::from(step.from == home) - usize::from(step.to == home);
        self.board.make(step);
    }

    /// Plays up to the first illegal move, or to the goal if `until_goal`.
    pub fn play(&mut self, moves: &[Written], reading: Reading, until_goal: bool) -> Reach {
        let before = self.made.len();
        for written in moves {
            let Ok(step) = reading.resolve(written, &self.board) else { break };
            self.make(step);
            self.made.push(step);
            if until_goal && self.misplaced == 0 {
                break;
            }
        }
        Reach { legal: self.made.len() - before, at_goal: self.is_at_goal() }
    }

    pub fn is_at_goal(&self) -> bool {
        self.misplaced == 0
    }

    pub fn rewind(&mut self, length: usize) {
        while self.made.len() > length {
            let step = self.made.pop().expect("there is a move to take back");
            self.make(step.reversed());
        }
    }

    /// How far the moves would go, leaving the board as it is.
    pub fn probe(&mut self, moves: &[Written], reading: Reading, until_goal: bool) -> Reach {
        let before = self.made.len();
        let reach = self.play(moves, reading, until_goal);
        self.rewind(before);
        reach
    }

    pub fn solves(&mut self, moves: &[Written], reading: Reading) -> bool {
        self.probe(moves, reading, false) == Reach { legal: moves.len(), at_goal: true }
    }

    /// Departs from custom only where the list shows a need, and then gets further. One move is
    /// too little to count pegs anew for: it may as well name a peg that does not exist.
    pub fn reading(&mut self, moves: &[Written], first_peg: Option<i32>) -> Reading {
        let custom = Reading { first_peg, rows_are_numbered: false };
        let (mut best, mut furthest) = (custom, None);
        for reading in readings(moves, first_peg, self.goal.pegs()) {
            let old = *furthest.get_or_insert_with(|| self.probe(moves, custom, false).legal);
            let new = self.probe(moves, reading, false);
            let is_bold = reading.first_peg != best.first_peg && !new.at_goal;
            if new.legal > old + usize::from(is_bold) {
                (best, furthest) = (reading, Some(new.legal));
            }
        }
        best
    }
}

/// The readings other than the customary one that a list shows a sign of.
pub(super) fn readings(moves: &[Written], first_peg: Option<i32>, pegs: usize) -> Vec<Reading> {
    let custom = Reading::default();
    let unusual = |written: &Written| {
        let (other, stray) =
            if custom.first_peg_of(written) == 0 { (1, pegs as i32) } else { (0, 0) };
        (written.from == Place::Number(stray) || written.to == Place::Number(stray))
            .then_some(other)
    };
    let other = if first_peg.is_none() { moves.iter().find_map(unusual) } else { None };
    let counts = (1..).zip(moves).all(|(i, row)| row.syntax == Syntax::Row && row.disc == Some(i));
    let mut readings = Vec::new();
    readings
        .extend(other.map(|other| Reading { first_peg: Some(other), rows_are_numbered: false }));
    if counts {
        readings.extend(
            [first_peg, other.or(first_peg)]
                .map(|first_peg| Reading { first_peg, rows_are_numbered: true }),
        );
    }
    readings
}
