//! From the text of an answer to the moves of its final list, played on a [`Judge`].
//!
//! Up to [`MAX_HELD`] moves are held, so that drafts and remarks can be told from the list. A list
//! that is still going on then is judged as it comes, in constant memory, and gives way only to an
//! explicit new one.

mod actions;
mod choose;
mod doubts;
mod lexer;
mod phrase;
mod picture;
mod runs;
mod scanner;
mod states;
mod table;
mod terse;
mod trial;

use super::Options;
use super::judge::Judge;
use super::report::HowRead;
use super::ruler::Ruler;
use super::written::{Gap, Reading, Syntax, Written};
use crate::moves::Format;
use crate::{Error, Position, Result};
use choose::Chooser;
use scanner::Scanner;
use std::io::{ErrorKind, Read};
use trial::{Trial, readings};

/// The most moves among which the final list is chosen.
const MAX_HELD: usize = 1 << 16;

/// The bytes that are scanned between two turns of the judge.
const PIECE: usize = 1 << 15;

/// A list in play.
pub(super) struct Played {
    pub judge: Judge,
    pub how: HowRead,
    reading: Reading,
    in_states: bool,
    ended: bool,
}

/// What an answer came to.
pub(super) enum Found {
    List(Box<Played>),
    /// Why there is nothing to judge.
    Nothing(String),
    Ambiguous(String),
}

pub(super) struct Reader<'a, 'r> {
    start: &'a Position,
    goal: &'a Position,
    options: &'a Options,
    ruler: &'r mut Ruler<'a>,
    scanner: Scanner<'a>,
    /// The moves that were scanned and are no longer held.
    released: u64,
    /// The line of the first of them.
    first_line: Option<u64>,
    long: Option<Played>,
    /// A long list that a cue has followed, and that stands unless a new list does too.
    draft: Option<Played>,
}

impl<'a, 'r> Reader<'a, 'r> {
    pub fn new(options: &'a Options, ruler: &'r mut Ruler<'a>, length: usize) -> Self {
        let (start, goal) = (ruler.start, ruler.goal);
        let scanner = Scanner::new(start, options, (length / 31 + 1).min(MAX_HELD));
        Self {
            start,
            goal,
            options,
            ruler,
            scanner,
            released: 0,
            first_line: None,
            long: None,
            draft: None,
        }
    }

    pub fn read_text(mut self, text: &[u8]) -> Result<Found> {
        self.scan(text, text.len())?;
        self.finish()
    }

    pub fn read_stream(mut self, stream: &mut dyn Read) -> Result<Found> {
        let lookahead = self.scanner.lookahead;
        let (mut buffer, mut filled) = (vec![0; 2 * (lookahead + PIECE)], 0);
        loop {
            match stream.read(&mut buffer[filled..]) {
                Ok(0) => return self.read_text(&buffer[..filled]),
                Ok(count) => filled += count,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(Error::Input(format!("cannot read the answer: {cause}"))),
            }
            if filled > 2 * lookahead {
                let used = self.scan(&buffer[..filled], filled - lookahead)?;
                buffer.copy_within(used..filled, 0);
                filled -= used;
            }
        }
    }

    fn scan(&mut self, text: &[u8], until: usize) -> Result<usize> {
        let mut at = 0;
        while at < until {
            self.ruler.check()?;
            at = self.scanner.scan(text, at, until.min(at + PIECE));
            // The scanner may yet revise its last three moves.
            self.release(3)?;
        }
        Ok(at)
    }

    /// Plays what need not be held any longer, but for the last `spared` entries.
    fn release(&mut self, spared: usize) -> Result<()> {
        loop {
            let found = &mut self.scanner.found;
            let ready = found.len().saturating_sub(spared);
            if let Some(long) = &mut self.long {
                let end = found[..ready].iter().position(|w| w.gap >= Gap::Cue && !w.mentioned);
                let moves = &found[..end.unwrap_or(ready)];
                self.released += long.go_on(moves, self.ruler)?;
                found.drain(..moves.len());
                if end.is_none() {
                    return Ok(());
                }
                self.draft = self.long.take();
            } else if ready >= MAX_HELD {
                let held = found.drain(..MAX_HELD).collect();
                self.long = self.begin(held, false)?.ok();
            } else {
                return Ok(());
            }
        }
    }

    /// Chooses among the moves held and plays the list, or says what there is instead.
    fn begin(
        &mut self,
        mut held: Vec<Written>,
        is_whole: bool,
    ) -> Result<std::result::Result<Played, Found>> {
        let (start, goal, format) = (self.start, self.goal, self.options.format);
        let first_peg =
            self.options.first_peg.map(i32::from).or(format.map(|f| (f != Format::Triples).into()));
        self.released += held.iter().filter(|written| !written.syntax.is_mark()).count() as u64;
        let earlier = self.first_line;
        self.first_line = earlier.or(doubts::first_set_aside(&held, &[]));
        let is_program = self.scanner.saw_program;
        if is_program {
            held.retain(|written| written.syntax != Syntax::Empty);
        }
        let mark = held.iter().rposition(|w| matches!(w.syntax, Syntax::Answer | Syntax::Empty));
        let (withdrawn, standing) =
            (mark.map(|at| held[at].line), &held[mark.map_or(0, |at| at + 1)..]);
        self.draft.take_if(|_| withdrawn.is_some());
        let mentions = if is_whole { doubts::mentions(standing) } else { Vec::new() };
        let distrust_mentions = is_program || self.draft.is_some();
        let list = Chooser { start, goal, first_peg, distrust_mentions }.choose(standing);
        let Some(first) = list.moves.iter().find(|written| written.syntax != Syntax::Garbled)
        else {
            return Ok(Err(Found::Nothing(match (format, withdrawn) {
                _ if is_program => {
                    "it holds a program and no list of moves; programs are never run".into()
                }
                (_, Some(line)) => format!(
                    "its final answer, from line {line}, holds no list of moves, and those before it are a draft"
                ),
                (Some(format), _) => format!("it holds no moves in the {format} format"),
                (None, _) => match self.scanner.first_unread {
                    Some(line) => format!(
                        "line {line} moves a disc, but does not name both pegs by letter or number"
                    ),
                    None => "it holds no list of moves".into(),
                },
            })));
        };
        let reading = match readings(&list.moves, first_peg, start.pegs()).is_empty() {
            true => Reading { first_peg, rows_are_numbered: false },
            false => Trial::new(start, goal).reading(&list.moves, first_peg),
        };
        if !mentions.is_empty()
            && let Some(line) = doubts::first(mentions, &list, reading, Trial::new(start, goal))
        {
            return Ok(Err(Found::Ambiguous(format!(
                "it can be read in two ways: the move in the sentence on line {line} may be a remark \
                 or part of the list, and the grade depends on which"
            ))));
        }
        let numbered_from = first.to.is_number().then(|| reading.first_peg_of(first) as u8);
        let lines = (list.moves[0].line, list.moves[list.moves.len() - 1].line);
        let has_others = list.moves.len() < held.len();
        let how = HowRead {
            format: format.unwrap_or(first.syntax.format()),
            first_peg: numbered_from,
            lines,
            cut_short: list.cut,
            set_aside: 0,
            first_set_aside: earlier
                .or_else(|| has_others.then(|| doubts::first_set_aside(&held, &list.moves))?),
            illegal_draft: (has_others && earlier.is_none())
                .then(|| doubts::fault_in_draft(&held, lines.0, first_peg, Trial::new(start, goal)))
                .flatten(),
            declared: self.scanner.declared,
        };
        let mut judge = Judge::new(start, self.options, list.moves.len());
        judge.play(&list.moves, reading, self.ruler)?;
        if let (Some(usual), None, true) =
            (numbered_from, first_peg, is_whole && !judge.solved(goal))
        {
            let other = Reading { first_peg: Some(1 - i32::from(usual)), ..reading };
            if Trial::new(start, goal).solves(&list.moves, other) {
                return Ok(Err(Found::Ambiguous(format!(
                    "it can be read in two ways: with pegs from {usual}, as is usual for {}, it fails, and \
                     with pegs from {} it solves the puzzle; say which with --format or --first-peg",
                    how.format,
                    1 - usual
                ))));
            }
        }
        let (in_states, ended) = (first.syntax == Syntax::State, list.cut || list.closed);
        Ok(Ok(Played { judge, how, reading, in_states, ended }))
    }

    fn finish(mut self) -> Result<Found> {
        self.scanner.finish();
        self.release(0)?;
        let held = std::mem::take(&mut self.scanner.found);
        let mut played = match (self.begin(held, true)?, self.long.or(self.draft)) {
            (Ok(played), _) | (Err(Found::Nothing(_)), Some(played)) => played,
            (Err(instead), _) => return Ok(instead),
        };
        // What comes after an illegal move cannot change the verdict.
        let matters =
            |&line: &u64| played.judge.first_illegal_line().is_none_or(|fault| line < fault);
        if let Some(line) = self
            .scanner
            .stray_among(played.how.lines, played.judge.solved(self.goal))
            .filter(matters)
        {
            return Ok(Found::Nothing(format!(
                "line {line} stands in the list, and cannot be read as one move"
            )));
        }
        // A contest's judge would not pass a solution under a false count.
        let (listed, is_strict) =
            (played.judge.listed(), self.options.format == Some(Format::Plain));
        if let Some(count) = played.how.declared.filter(|&count| is_strict && count != listed)
            && played.judge.solved(self.goal)
        {
            return Ok(Found::Nothing(format!(
                "its count says {count}, but it holds {listed} moves"
            )));
        }
        played.how.set_aside = self.released - played.judge.listed();
        Ok(Found::List(Box::new(played)))
    }
}

impl Played {
    /// Plays more of a long list, and counts the moves among these entries.
    fn go_on(&mut self, entries: &[Written], ruler: &mut Ruler<'_>) -> Result<u64> {
        let in_states = self.in_states;
        let belongs = |w: &Written| {
            !w.mentioned && !w.syntax.is_mark() && (w.syntax == Syntax::State) == in_states
        };
        let mut moves = 0;
        for part in entries.split_inclusive(|written| !belongs(written)) {
            let other = part.last().filter(|last| !belongs(last));
            let run = &part[..part.len() - usize::from(other.is_some())];
            if let (false, Some(last)) = (self.ended, run.last()) {
                self.judge.play(run, self.reading, ruler)?;
                self.how.lines.1 = last.line;
            }
            let mark = other.map(|other| other.syntax).filter(|syntax| syntax.is_mark());
            self.how.cut_short |= mark == Some(Syntax::Ellipsis) && !self.ended;
            self.ended |= mark.is_some();
            moves += (part.len() - usize::from(mark.is_some())) as u64;
        }
        Ok(moves)
    }
}
