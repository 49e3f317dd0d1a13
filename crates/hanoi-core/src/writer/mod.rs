//! Writes moves as text, about as fast as memory can be copied.
//!
//! A line is a few pieces that are prepared once: the disc, the peg that it leaves and the peg that
//! it lands on. Each is copied as a block of fixed size, which is one or two instructions, and the
//! next piece overwrites the excess. Formats that name no disc repeat whole runs of text, so those
//! are kept and copied.

use crate::pddl::Names;
use crate::plan::{Labels, Run};
use crate::{Board, Format, Move, Moves, Peg, PegName, Position};
use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;

/// Text is handed on once there is this much of it.
const CHUNK: usize = 1 << 15;

/// The most bytes of runs that are kept for copying.
const MAX_KEPT: usize = 4 << 20;

const BLOCK: usize = 16;

/// The letters of a position that are kept in registers.
const TAIL: usize = 32;

/// A short text, with its length in the last byte.
type Piece = [u8; BLOCK];

/// Turns legal moves from a start into one of the [`Format`]s.
///
/// ```
/// # use hanoi_core::{Format, MoveWriter, Plan};
/// let (plan, mut text) = (Plan::tower(3, 2, 0, 2)?, Vec::new());
/// MoveWriter::new(Format::Letters, plan.start()).write_plan(plan.moves(), None, &mut text)?;
/// assert_eq!(text, b"[A B]\n[A C]\n[B C]\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct MoveWriter {
    lines: Lines,
    /// Opens the list, and takes the place of the first line's separator.
    opening: String,
    separator: usize,
    closing: &'static str,
    text: Text,
}

enum Lines {
    Pegs { from: Vec<Piece>, to: Vec<Piece> },
    Discs { before: Piece, discs: Vec<[u8; 8]>, from: Vec<Piece>, to: Vec<Piece> },
    Pddl { board: Board, names: Vec<u8>, starts: Vec<usize>, longest: usize },
    Words(Vec<u8>),
    Stacks(Position),
}

impl MoveWriter {
    /// A writer of moves that begin at `start`.
    pub fn new(format: Format, start: &Position) -> Self {
        let number = |peg: Peg| u32::from(peg) + 1;
        let pegs = |text: &dyn Fn(Peg) -> String| for_pegs(start, text);
        match format {
            Format::Plain => Self::of(Lines::Pegs {
                from: pegs(&|peg| format!("{} ", number(peg))),
                to: pegs(&|peg| format!("{}\n", number(peg))),
            }),
            Format::Letters => Self::of(Lines::Pegs {
                from: pegs(&|peg| format!("[{} ", PegName(peg))),
                to: pegs(&|peg| format!("{}]\n", PegName(peg))),
            }),
            Format::Words => Self::of(Lines::Discs {
                before: block("Move disk "),
                discs: numerals(start),
                from: pegs(&|peg| format!(" from Peg {}", number(peg))),
                to: pegs(&|peg| format!(" to Peg {}\n", number(peg))),
            }),
            Format::Triples => {
                let lines = Lines::Discs {
                    before: block(",\n  ["),
                    discs: numerals(start),
                    from: pegs(&|peg| format!(", {peg}")),
                    to: pegs(&|peg| format!(", {peg}]")),
                };
                Self {
                    opening: "moves = [".into(),
                    separator: 1,
                    closing: "\n]\n",
                    ..Self::of(lines)
                }
            }
            Format::Jsonl => Self::of(json_objects(start, "", "\n")),
            Format::Pddl => Self::pddl(start, &Names::standard(start.pegs(), start.discs())),
            Format::States => {
                let opening = format!("{start}\n");
                let lines = match start.pegs() {
                    ..=26 => Lines::Words(opening.clone().into_bytes()),
                    _ => Lines::Stacks(start.clone()),
                };
                Self { opening, ..Self::of(lines) }
            }
        }
    }

    /// A writer of a PDDL plan that uses the names of a problem.
    pub fn pddl(start: &Position, names: &Names) -> Self {
        let (mut text, mut starts) = (b"(move".to_vec(), vec![0, 5]);
        for name in names.things() {
            text.extend([b" ", name.as_bytes()].concat());
            starts.push(text.len());
        }
        text.extend([0; BLOCK]);
        let longest = starts.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0);
        Self::of(Lines::Pddl { board: Board::new(start), names: text, starts, longest })
    }

    /// A writer of one JSON array, of the objects that [`Format::Jsonl`] has a line each.
    #[doc(hidden)]
    pub fn json_array(start: &Position) -> Self {
        let lines = json_objects(start, ",", "");
        Self { opening: "[".into(), separator: 1, closing: "]", ..Self::of(lines) }
    }

    fn of(lines: Lines) -> Self {
        Self { lines, opening: String::new(), separator: 0, closing: "", text: Text::default() }
    }

    /// Writes a whole list from any source.
    pub fn write(
        mut self,
        moves: impl IntoIterator<Item = Move>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let labels: Labels = std::array::from_fn(|peg| peg as Peg);
        let (mut moves, mut batch) = (moves.into_iter(), Vec::new());
        out.write_all(self.opening.as_bytes())?;
        loop {
            batch.clear();
            batch.extend(moves.by_ref().take(self.lines.most_at_once().min(1024)));
            if batch.is_empty() {
                return self.finish(out);
            }
            let run = Run { pattern: &batch, labels: &labels, smaller: 0, key: None };
            self.lines.render(&run, &mut self.text);
            self.hand_on(CHUNK, out)?;
        }
    }

    /// Writes a whole list of at most `limit` of a plan's moves, faster than [`write`](Self::write).
    pub fn write_plan(
        mut self,
        mut moves: Moves,
        limit: Option<u64>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (mut kept, mut spans) = (Text::default(), HashMap::<_, Range<usize>>::new());
        let (mut left, most) = (limit.unwrap_or(u64::MAX), self.lines.most_at_once());
        out.write_all(self.opening.as_bytes())?;
        while let Some(run) = moves.next_run(left.min(most as u64) as usize) {
            left -= run.pattern.len() as u64;
            match run.key.filter(|_| matches!(self.lines, Lines::Pegs { .. })) {
                Some(key) => {
                    if kept.length + spans.len() * size_of::<[usize; 8]>() > MAX_KEPT {
                        kept.length = 0;
                        spans.clear();
                    }
                    let span = spans.entry(key).or_insert_with(|| {
                        let begin = kept.length;
                        self.lines.render(&run, &mut kept);
                        begin..kept.length
                    });
                    self.text.push(&kept.bytes[span.clone()]);
                }
                None => self.lines.render(&run, &mut self.text),
            }
            self.hand_on(CHUNK, out)?;
        }
        self.finish(out)
    }

    fn hand_on(&mut self, at_least: usize, out: &mut dyn Write) -> io::Result<()> {
        if self.text.length >= at_least {
            let skipped = std::mem::take(&mut self.separator);
            out.write_all(&self.text.bytes[skipped..std::mem::take(&mut self.text.length)])?;
        }
        Ok(())
    }

    fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.hand_on(1, out)?;
        let is_empty_list = self.separator > 0;
        let closing = if is_empty_list { self.closing.trim_start() } else { self.closing };
        out.write_all(closing.as_bytes())
    }
}

impl Lines {
    /// The most moves that are rendered before the text is handed on.
    fn most_at_once(&self) -> usize {
        match self {
            Self::Pegs { .. } => 1 << 12,
            Self::Discs { .. } => 1 << 9,
            Self::Pddl { longest, .. } => CHUNK / (4 * longest) + 1,
            Self::Words(word) => CHUNK / word.len() + 1,
            Self::Stacks(_) => 1,
        }
    }

    fn render(&mut self, run: &Run<'_>, text: &mut Text) {
        let count = run.pattern.len();
        match self {
            Self::Pegs { from, to } => text.append(count * 9, |pen| {
                for step in run.moves() {
                    pen.piece(&from[usize::from(step.from)]);
                    pen.piece(&to[usize::from(step.to)]);
                }
            }),
            Self::Discs { before, discs, from, to } => text.append(count * 4 * BLOCK, |pen| {
                for step in run.moves() {
                    pen.piece(before);
                    pen.piece(&discs[step.disc as usize]);
                    pen.piece(&from[usize::from(step.from)]);
                    pen.piece(&to[usize::from(step.to)]);
                }
            }),
            Self::Pddl { board, names, starts, longest } => {
                text.append(count * (4 * *longest + 2), |pen| {
                    for step in run.moves() {
                        for thing in [0, step.disc, board.beneath(step.disc), board.top(step.to)] {
                            let (begin, end) = (starts[thing as usize], starts[thing as usize + 1]);
                            pen.padded(&names[begin..], end - begin);
                        }
                        pen.padded(b")\n", 2);
                        board.make(step);
                    }
                });
            }
            Self::Words(word) => text.append(count * word.len(), |pen| positions(run, word, pen)),
            Self::Stacks(position) => run.moves().for_each(|step| {
                *position = position.after(step);
                text.push(format!("{position}\n").as_bytes());
            }),
        }
    }
}

/// Writes `word`, which ends in a newline, after each move.
///
/// Its end, where nearly all moves fall, stays in registers: copying a word in memory just after
/// changing one of its letters would stall the processor.
fn positions(run: &Run<'_>, word: &mut [u8], pen: &mut Pen<'_>) {
    static ONE_LETTER: [u8; 2 * TAIL] = {
        let mut masks = [0; 2 * TAIL];
        masks[TAIL] = 0xff;
        masks
    };
    let (head, end) = word.split_at_mut(word.len().saturating_sub(TAIL));
    let lanes = |bytes: &[u8]| -> [u64; TAIL / 8] {
        let lanes = bytes[..TAIL].as_chunks().0;
        std::array::from_fn(|i| u64::from_ne_bytes(lanes[i]))
    };
    let mut last = [0; TAIL];
    last[..end.len()].copy_from_slice(end);
    let (mut tail, mut local) = (lanes(&last), Pen { bytes: pen.bytes, at: pen.at });
    for Move { disc, from, to } in run.moves() {
        match (end.len() - 1).checked_sub(disc as usize) {
            Some(at) => {
                let change = u64::from_ne_bytes([(b'A' + from) ^ (b'A' + to); 8]);
                let mask = lanes(&ONE_LETTER[TAIL - at..]);
                tail = std::array::from_fn(|i| tail[i] ^ (mask[i] & change));
            }
            None => head[head.len() + TAIL - 1 - disc as usize] = b'A' + to,
        }
        if !head.is_empty() {
            local.padded(head, head.len());
        }
        let line = local.bytes[local.at..][..TAIL].as_chunks_mut().0;
        (0..TAIL / 8).for_each(|i| line[i] = tail[i].to_ne_bytes());
        local.at += end.len();
    }
    pen.at = local.at;
    end.copy_from_slice(&tail.map(u64::to_ne_bytes).as_flattened()[..end.len()]);
}

fn json_objects(start: &Position, before: &str, after: &str) -> Lines {
    Lines::Discs {
        before: block(&format!("{before}{{\"disc\":")),
        discs: numerals(start),
        from: for_pegs(start, &|peg| format!(",\"from\":\"{}\"", PegName(peg))),
        to: for_pegs(start, &|peg| format!(",\"to\":\"{}\"}}{after}", PegName(peg))),
    }
}

/// The numbers of the discs, from 0, each with its length in its last byte.
fn numerals(start: &Position) -> Vec<[u8; 8]> {
    (0..=start.discs()).map(|disc| block(&disc.to_string())).collect()
}

fn block<const N: usize>(text: &str) -> [u8; N] {
    let mut block = [text.len() as u8; N];
    block[..N - 1][..text.len()].copy_from_slice(text.as_bytes());
    block
}

fn for_pegs(start: &Position, text: &dyn Fn(Peg) -> String) -> Vec<Piece> {
    (0..start.pegs()).map(|peg| block(&text(peg as Peg))).collect()
}

/// Text so far, in a buffer that has initialised room after it.
#[derive(Default)]
struct Text {
    bytes: Vec<u8>,
    length: usize,
}

impl Text {
    /// Lets `write` add at most `most` bytes.
    #[inline]
    fn append(&mut self, most: usize, write: impl FnOnce(&mut Pen<'_>)) {
        let needed = self.length + most + TAIL;
        if self.bytes.len() < needed {
            self.bytes.resize(needed, 0);
        }
        let mut pen = Pen { bytes: &mut self.bytes, at: self.length };
        write(&mut pen);
        self.length = pen.at;
    }

    fn push(&mut self, text: &[u8]) {
        self.append(text.len(), |pen| pen.padded(text, text.len()));
    }
}

struct Pen<'a> {
    bytes: &'a mut [u8],
    at: usize,
}

impl Pen<'_> {
    #[inline]
    fn piece<const N: usize>(&mut self, block: &[u8; N]) {
        self.bytes[self.at..self.at + N].copy_from_slice(block);
        self.at += usize::from(block[N - 1]);
    }

    /// Copies the first `length` bytes of `text`, as one block if there are bytes to fill one.
    #[inline]
    fn padded(&mut self, text: &[u8], length: usize) {
        match text.first_chunk::<BLOCK>() {
            Some(block) if length <= BLOCK => {
                self.bytes[self.at..self.at + BLOCK].copy_from_slice(block);
            }
            _ => self.bytes[self.at..self.at + length].copy_from_slice(&text[..length]),
        }
        self.at += length;
    }
}

#[cfg(test)]
mod tests;
