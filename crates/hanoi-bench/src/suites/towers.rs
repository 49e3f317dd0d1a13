//! Counting, and streaming moves: against a pipe full of zeros, and against a recursive solver.

use crate::report::{best_of, comparison, figure, program, rate, seconds};
use hanoi::moves::{Format, MoveWriter};
use hanoi::{Plan, frame_stewart};
use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};

pub fn run() {
    for (pegs, discs) in [(3, 1_000_000), (8, 10u64.pow(12)), (4, 20)] {
        let count = || program(&format!("count --pegs {pegs} --discs {discs}")).output().unwrap();
        let (output, time) = best_of(3, count);
        let expected = format!(" {} moves", frame_stewart::moves(pegs, discs).unwrap());
        assert!(String::from_utf8_lossy(&output.stdout).contains(&expected));
        figure(&format!("`count`, {pegs} pegs, {discs} discs"), &seconds(time));
    }
    for (pegs, discs) in [(3, 27), (4, 250), (8, 20_000), (20, 500_000)] {
        let solve = || program(&format!("solve --pegs {pegs} --discs {discs}"));
        let moves = frame_stewart::moves(pegs, discs).unwrap();
        let counts = piped(solve(), Command::new("wc").args(["-l", "-c"]));
        let (lines, bytes) = counts.trim().split_once(' ').unwrap();
        assert_eq!(lines, moves.to_string());
        let zeros = || {
            let mut head = Command::new("head");
            head.args(["-c", bytes.trim(), "/dev/zero"]);
            head
        };
        let drained = |source: &dyn Fn() -> Command| {
            best_of(3, || piped(source(), Command::new("cat").stdout(Stdio::null()))).1
        };
        let (ours, theirs) = (drained(&solve), drained(&zeros));
        comparison(
            &format!("`solve \\| cat`, {pegs} pegs, {discs} discs"),
            &rate(moves.to_f64().value() / ours, "moves"),
            &format!(
                "as many zero bytes from `head`, {}",
                rate(bytes.trim().parse::<f64>().unwrap() / theirs, "B")
            ),
            theirs / ours,
        );
    }
    Format::ALL.into_iter().for_each(against_recursion);
}

fn piped(mut source: Command, sink: &mut Command) -> String {
    let mut source = source.stdout(Stdio::piped()).spawn().unwrap();
    let output = sink.stdin(source.stdout.take().unwrap()).output().unwrap();
    assert!(source.wait().unwrap().success());
    String::from_utf8(output.stdout).unwrap()
}

fn against_recursion(format: Format) {
    const DISCS: usize = 22;
    let plan = Plan::tower(3, DISCS, 0, 2).unwrap();
    let ours = |out: &mut dyn Write| {
        MoveWriter::new(format, plan.start()).write_plan(plan.moves(), None, out).unwrap();
    };
    let theirs = |out: &mut dyn Write| {
        let mut solver = Recursive {
            format,
            out: BufWriter::with_capacity(1 << 16, out),
            stacks: plan.start().stacks(),
            word: vec![b'A'; DISCS],
        };
        solver.solve(DISCS, 0, 2);
        solver.out.flush().unwrap();
    };
    let [our_text, their_text] = [&ours as &dyn Fn(&mut dyn Write), &theirs].map(|write| {
        let mut text = Vec::new();
        write(&mut text);
        text
    });
    let framing = our_text.len() - their_text.len();
    assert!((0..=framing + 1).any(|skipped| our_text[skipped..].starts_with(&their_text[1..])));
    let mut null = std::fs::File::create("/dev/null").unwrap();
    let (ours, theirs) = (best_of(3, || ours(&mut null)).1, best_of(2, || theirs(&mut null)).1);
    let speed = |time: f64| rate((1 << DISCS) as f64 / time, "moves");
    let against = format!("a recursive solver, {}", speed(theirs));
    comparison(
        &format!("`{format}` to /dev/null, {DISCS} discs"),
        &speed(ours),
        &against,
        theirs / ours,
    );
}

/// The textbook solver, with formatted and buffered output.
struct Recursive<W: Write> {
    format: Format,
    out: BufWriter<W>,
    stacks: Vec<Vec<u32>>,
    word: Vec<u8>,
}

impl<W: Write> Recursive<W> {
    fn solve(&mut self, disc: usize, from: u8, to: u8) {
        if disc > 0 {
            self.solve(disc - 1, from, 3 - from - to);
            self.write(disc, from, to).unwrap();
            self.solve(disc - 1, 3 - from - to, to);
        }
    }

    fn write(&mut self, disc: usize, from: u8, to: u8) -> std::io::Result<()> {
        let (out, a, b) = (&mut self.out, char::from(b'A' + from), char::from(b'A' + to));
        match self.format {
            Format::Plain => writeln!(out, "{} {}", from + 1, to + 1),
            Format::Words => {
                writeln!(out, "Move disk {disc} from Peg {} to Peg {}", from + 1, to + 1)
            }
            Format::Triples => write!(out, ",\n  [{disc}, {from}, {to}]"),
            Format::Letters => writeln!(out, "[{a} {b}]"),
            Format::Jsonl => writeln!(out, "{{\"disc\":{disc},\"from\":\"{a}\",\"to\":\"{b}\"}}"),
            Format::States => {
                let at = self.word.len() - disc;
                self.word[at] = b'A' + to;
                writeln!(out, "{}", std::str::from_utf8(&self.word).unwrap())
            }
            Format::Pddl => {
                self.stacks[usize::from(from)].pop();
                let thing = |peg: u8| match self.stacks[usize::from(peg)].last() {
                    Some(&disc) => ("d", disc),
                    None => ("peg", u32::from(peg) + 1),
                };
                let ((old, i), (new, j)) = (thing(from), thing(to));
                self.stacks[usize::from(to)].push(disc as u32);
                writeln!(out, "(move d{disc} {old}{i} {new}{j})")
            }
        }
    }
}
