//! Known moves, legal or not, in everyday spellings: the grade is that of a plain replay.

#![no_main]

use hanoi::grade::{Detail, Options};
use hanoi::{Move, PegName};
use hanoi_fuzz::{GRADER, check_grade, puzzle};

const SPELLINGS: [&str; 14] = [
    "{f} {t}\n",
    "Move disk {d} from Peg {f} to Peg {t}\n",
    "[{d}, {f0}, {t0}],\n",
    "[{A} {B}]\n",
    "{\"disc\":{d},\"from\":\"{A}\",\"to\":\"{B}\"}\n",
    "{n}. **Move disc {d}** from {A} to {B}.\r\n\r\n",
    "{A}->{B}, ",
    "{A} -> {B}\n",
    "- Step {n}: Disk {d}: {A} → {B}  # next\n",
    "{n}) {f} => {t}\n",
    "| {n} | {d} | {A} | {B} |\n",
    "({d}, '{A}', '{B}')\n",
    "將圓盤{d}從{A}柱移到{B}柱\n",
    "{d},{A},{B}\n",
];

const FRAMES: [(&str, &str); 4] = [
    ("", ""),
    ("Here are the moves:\n```text\n", "\n```\nThat is all."),
    ("<think>\nA->B\nA->C\n</think>\n", ""),
    ("Draft:\n1 2\n\nFinal answer:\n<answer>\n", "</answer>"),
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[size, from, to, style, ref choices @ ..] = input else { return };
    let (start, goal) = puzzle([size, from, to]);
    if start.discs() == 0 || choices.is_empty() {
        return;
    }
    let line = SPELLINGS[usize::from(style % 32) % SPELLINGS.len()];
    let (mut here, mut legal, mut list) = (start.clone(), Vec::new(), String::new());
    for (number, &choice) in (1..).zip(choices) {
        let (pegs, moves) = (start.pegs() as u8, here.legal_moves());
        let (from, to) = (choice % pegs, choice / 4 % pegs);
        let step = match choice {
            ..192 => moves[usize::from(choice) % moves.len()],
            _ => Move { disc: here.top(from).unwrap_or(1), from, to },
        };
        if legal.len() + 1 == number && here.play(step).is_ok() {
            legal.push(step);
        }
        let fields = [
            ("{n}", number.to_string()),
            ("{d}", step.disc.to_string()),
            ("{A}", PegName(step.from).to_string()),
            ("{B}", PegName(step.to).to_string()),
            ("{f0}", step.from.to_string()),
            ("{t0}", step.to.to_string()),
            ("{f}", (step.from + 1).to_string()),
            ("{t}", (step.to + 1).to_string()),
        ];
        list += &fields.iter().fold(line.to_owned(), |line, (key, value)| line.replace(key, value));
    }
    let (before, after) = FRAMES[usize::from(style / 32) % FRAMES.len()];
    let answer = format!("{before}{list}{after}");
    let options = Options { detail: Detail::EveryMove, ..Options::default() };
    let grade = GRADER.grade(&start, &goal, &answer, &options).unwrap();
    check_grade(&start, &goal, &grade);
    // A faulty list of numbers may be a solution with its pegs counted the other way.
    if !(grade.is_ambiguous && line.contains("{f")) {
        let expected = (choices.len() as u64, legal);
        assert_eq!((grade.moves, grade.made), expected, "{start} to {goal}:\n{answer}");
    }
});
