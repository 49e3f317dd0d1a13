//! The many ways in which people and models spell one list.

use crate::grade::{assert_graded, grade};
use hanoi::grade::{Detail, Grader, Options, Verdict::*};
use hanoi::{Move, PegName, Plan, Position};

/// The solution for 3 discs, with `line` filled in for each move.
pub fn spelled(line: &str) -> String {
    spelled_moves(line, Plan::tower(3, 3, 0, 2).unwrap().moves())
}

fn spelled_moves(line: &str, moves: impl IntoIterator<Item = Move>) -> String {
    let mut position: Position = "AAA".parse().unwrap();
    let spell = |(number, step @ Move { disc, from, to }): (u8, Move)| {
        position = position.after(step);
        line.replace("{n}", &number.to_string())
            .replace("{d}", &disc.to_string())
            .replace("{A}", &PegName(from).to_string())
            .replace("{B}", &PegName(to).to_string())
            .replace("{f0}", &from.to_string())
            .replace("{t0}", &to.to_string())
            .replace("{f}", &(from + 1).to_string())
            .replace("{t}", &(to + 1).to_string())
            .replace("{word}", &position.to_string())
            .replace("{stacks}", &format!("{:?}", position.stacks()))
    };
    (1..).zip(moves).map(spell).collect()
}

pub const WORDS: &str = "Move disk {d} from Peg {f} to Peg {t}\n";

const SPELLINGS: &[&str] = &[
    WORDS,
    "Move disk {d} from Peg {f} to Peg {t}.\r\n\r\n",
    "{n}. **Move disc {d}** from **peg {A}** to **peg {B}**\n",
    "- move ring {d} from rod {f0} to rod {t0}\r",
    "* Step {n}: MOVE DISK #{d} FROM TOWER {A} TO TOWER {B}  # step {n} of 7\n",
    "Move {n}: Disk {d}: {A} → {B}\n",
    "Move {n} - {A} to {B}\n",
    "### Move {n}: disk {d} from {A} to {B}\n",
    "{n}) {A}->{B}\n",
    "({n}) {f} => {t} // disc {d}\n",
    "{A}-{B}, ",
    "{A}{B} ",
    "{n}. {A} -> {B} ",
    "Move {d} from {A} to {B}\n",
    "Move disk {d} to {B}\n",
    "Move disk {d} to Peg {t} from Peg {f}\n",
    "Move disk {d} from source {A} to destination {B}\n",
    "Move the top disk from {A} to {B}\n",
    "move {A} {B}\n",
    "Then I move disk {d} from {A} to {B}, which is legal. ",
    "We should carefully move disk {d} from {A} to {B} at this point.\n",
    "將圓盤{d}從{A}柱移到{B}柱\n",
    "${A} \\rightarrow {B}$\n",
    "\"Move disk {d} from Peg {f} to Peg {t}\",\n",
    "<li>Move disk {d} from {A} to {B}</li>",
    "{f} {t}\n",
    "{f0}\t{t0}\n",
    "{f},{t}\n",
    "{f};{t};;\n",
    "{f} {t} ",
    "{f} {t}, ",
    "{n}. {f} {t}\n",
    "{n}: {A} {B}\n",
    "{d} {f} {t}\n",
    "{d}.0,{A},{B}\n",
    "{n} {f} {t}\n",
    "{n},{d},{f},{t}\n",
    "| {n} | {d} | {A} | {B} | {word} |\n",
    "| {n} | Disk {d} | {A} | {B} |\n",
    "[{A} {B}] ",
    "[{A}, {B}]\n",
    "({f0}, {t0}), ",
    "[{d}, {f0}, {t0}],\n",
    "[{d}, {f}, {t}],\n",
    "({d}, '{A}', '{B}')\n",
    "[\n  {d},\n  {f0},\n  {t0}\n],\n",
    "{\"disc\":{d},\"from\":\"{A}\",\"to\":\"{B}\"}\n",
    "{\n \"step\": {n},\n \"to_peg\": {t},\n \"from_peg\": {f},\n \"disk\": {d}\n},\n",
    "{word}\n",
    "{n}. {word}\n",
    "{stacks}\n",
    "- Move disk {d} from {f0} to {t0}: `[{d}, {f0}, {t0}]`\n",
    "Move disk {d} from {f0} to {t0}\n[{d}, {f0}, {t0}]\n",
    "[{d}, {f0}, {t0}] -> {stacks}\n",
    "[{d}, {f0}, {t0}]\n[3, 2, 1] [] []\nAfter these moves, peg 2: [3, 2, 1]\n",
    "{A} -> {B}\n{word}\n",
    "Move disk {d} from {A} to {B}\nState: {stacks}\n",
    "Move disk {d} from {A} to {B}\nPeg A: [3, 2, 1]\nPeg B: [2, 1]\nPeg C: 3 2\n",
    "Move disk {d} from {A} to {B}\nThis frees some room.\n\n",
    "**Step {n}: Move disk {d} from {A} to {B}**\n- Move disk {d} from {A} to {B}\n",
    "Move disk {d} from {A} to {B}...\n",
    "{n}. Move disk {d} (the red one) from {A} to {B}\n",
    "{n}. {A} → {B} (disk {d})\n",
    "把 {d} 號圓盤從 {A} 移到 {B}\n",
    "### Step {n}: Move disk {d} to {B}\n- Move disk {d} from {A} to {B}.\n",
    "Move disk {d} from {A} to {B}.\n[{A} {B}]\n",
    "| {n} | {d} | Peg {f} | Peg {t} |\n",
    "Disk {d} goes from {A} to {B}\n",
    "Take disk {d} from {A} and place it on {B}\n",
    "Move the top disk of {A} to {B}\n",
    "{A} –> {B}\n",
];

#[test]
fn everyday_spellings_are_read() {
    for line in SPELLINGS {
        let list = spelled(line);
        assert_graded(3, &list, Optimal, 7);
        let reply = format!(
            "## Plan\n1. Move 2 disks from A to B.\n2. Move disk 3 from A to C.\n3. Move 2 disks \
             from B to C.\n\nHere are the moves:\n```text\n{list}\n```\nThat takes 2^3 - 1 = 7 \
             moves. For example, [1, 0, 2] means to move disk 1 from A to C."
        );
        assert_graded(3, &reply, Optimal, 7);
    }
    assert_graded(3, &format!("7\n{}", spelled("{f} {t}\n")), Optimal, 7);
    assert_graded(3, &format!("The answer is {}.", spelled("[{A} {B}]")), Optimal, 7);
    assert_graded(2, "11\n12\n32\n33", Optimal, 3);
    assert_graded(
        2,
        "0.000: (MOVE D1 D2 PEG2) ; (move d1 d2 peg3)\n1: (move d2 peg1 peg3) [1]\nmove(d1, peg2, d2)",
        Optimal,
        3,
    );
}

#[test]
fn no_spelling_makes_a_faulty_list_a_solution_or_hides_its_first_fault() {
    let right: Vec<Move> = Plan::tower(3, 3, 0, 2).unwrap().moves().collect();
    let mut faults = Vec::new();
    for line in SPELLINGS.iter().filter(|line| line.contains("{A}") && line.contains("{d}")) {
        for (at, change) in (0..right.len()).flat_map(|at| (0..3).map(move |change| (at, change))) {
            let mut moves = right.clone();
            match change {
                0 => drop(moves.remove(at)),
                1 => moves[at].to = 3 - moves[at].from - moves[at].to,
                // Before the first move, a stray one and then prose would be an outline.
                _ => moves.insert(at + 1, right[(at + 3) % 7]),
            }
            let outcome = |line| {
                let grade = grade(3, &spelled_moves(line, moves.clone()));
                (grade.verdict, grade.legal_moves)
            };
            if outcome(line) != outcome(WORDS) {
                faults.push(format!(
                    "{line:?} {at} {change} {:?} {:?}",
                    outcome(line),
                    outcome(WORDS)
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn lines_that_repeat_are_read_as_they_were_the_first_time() {
    let (mut random, grader) = (fastrand::Rng::with_seed(9), Grader::default());
    let (start, goal): (Position, _) = ("AAA".parse().unwrap(), "CCC".parse().unwrap());
    let breaks = ["moves = [\n", "]\n", "So:\n", "...\n", "\n", "to,from\n", "1 -> 3\n", "AAD\n"];
    let options = Options { keep_going: true, detail: Detail::EveryMove, ..Options::default() };
    for line in SPELLINGS.iter().filter(|line| !line.contains('\r')) {
        let mut here = start.clone();
        let walk = std::iter::repeat_with(|| {
            let step = random.choice(here.legal_moves()).unwrap();
            here = here.after(step);
            step
        });
        let list = spelled_moves(line, walk.take(250).collect::<Vec<_>>());
        for round in 0..6 {
            let mut lines: Vec<&str> = list.split_inclusive('\n').collect();
            (0..round).for_each(|_| {
                lines.insert(random.usize(..lines.len()), breaks[random.usize(..breaks.len())])
            });
            let text = lines.concat();
            // Only a line feed ends a line that is remembered.
            let grade = |text: &str| grader.grade(&start, &goal, text, &options).unwrap();
            assert_eq!(grade(&text), grade(&text.replace('\n', "\r")), "{text}");
        }
    }
}
