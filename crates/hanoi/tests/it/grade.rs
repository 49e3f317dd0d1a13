use crate::spellings::{WORDS, spelled};
use hanoi::grade::{Detail, Grade, Grader, Options, Verdict, Verdict::*};
use hanoi::moves::{Format, MoveWriter};
use hanoi::{Job, Move, PegName, Plan, Position, Solver, UBig};

/// The moves after which a list is judged as it comes.
pub const MAX_HELD: usize = 1 << 16;

pub fn grade_between(from: &str, to: &str, answer: &str, options: &Options) -> Grade {
    let (start, goal) = hanoi::notation::pair(from, Some(to), Default::default(), None).unwrap();
    Grader::default().grade(&start, &goal, answer, options).unwrap()
}

/// Grades an answer for the tower of `discs` discs on 3 pegs.
pub fn grade(discs: usize, answer: &str) -> Grade {
    grade_between(&"A".repeat(discs), &"C".repeat(discs), answer, &Options::default())
}

#[track_caller]
pub fn assert_graded(discs: usize, answer: &str, verdict: Verdict, moves: u64) {
    let grade = grade(discs, answer);
    assert_eq!((grade.verdict, grade.moves), (verdict, moves), "{answer}\n{}", grade.to_json());
}

#[test]
fn illegal_moves_are_found_with_their_reason() {
    for (answer, number, kind) in [
        ("[A B] [A B] [A C] [B C]", 2, "on_smaller"),
        ("1 1", 1, "same_peg"),
        ("2 3", 1, "empty_peg"),
        ("moves = [[1, 1, 2]]", 1, "empty_peg"),
        ("1 4", 1, "no_such_peg"),
        ("1 2\n1 0", 2, "no_such_peg"),
        ("[A D]", 1, "no_such_peg"),
        ("moves = [[1, 0, 3]]", 1, "no_such_peg"),
        ("moves = [[1, 0, -1]]", 1, "no_such_peg"),
        ("1 99999999999999999999", 1, "no_such_peg"),
        ("Move disk 2 from Peg 1 to Peg 3", 1, "not_on_top"),
        ("Move disk 7 from Peg 1 to Peg 3", 1, "no_such_disc"),
        ("1 2\n1 3\n2 3\n1 3", 4, "empty_peg"),
        ("```\nA->B\nA->C\nB->C\n```\nMove disk 2 from C to A", 4, "not_on_top"),
        ("moves = [[1, 0, 1], [2, 0], [2, 0, 2], [1, 1, 2]]", 2, "not_a_move"),
        ("moves = [[1, 0, 1], [2, 0, 2, 1], [1, 1, 2]]", 2, "not_a_move"),
        (r#"{"disc":null,"from":"A","to":"B"} {"disc":1,"from":"A","to":"B"}"#, 1, "not_a_move"),
        ("(move d1 peg1 peg2)", 1, "not_beneath"),
        ("(move d1 d2 peg2) (move d2 peg1 peg3) (move d1 peg2 peg3)", 3, "not_clear"),
        ("(move d1 d2 table)", 1, "unknown_name"),
        ("AA\nCC", 1, "several_discs"),
        ("AA\nBA", 1, "not_on_top"),
        ("AA\nAD", 1, "no_such_peg"),
    ] {
        let grade = grade(2, answer);
        let fault = grade.first_illegal.as_ref().map(|fault| (fault.number, fault.reason.kind()));
        assert_eq!((grade.verdict, fault), (Illegal, Some((number, kind))), "{answer}");
        assert_eq!(grade.score(), Some(0.0));
    }
    let fault = grade(2, "My moves:\n\n1 2\n3 1").first_illegal.unwrap();
    assert_eq!(
        (fault.line, &*fault.explanation, &*fault.position.to_string()),
        (4, "peg 3 is empty", "AB")
    );
}

#[test]
fn only_the_final_list_counts() {
    let (right, wrong) = ("[1, 0, 1], [2, 0, 2], [1, 1, 2]", "[1, 0, 2], [2, 0, 2], [1, 2, 1]");
    for template in [
        "moves = [OLD]\nOn second thoughts:\nmoves = [  # 3 moves: [1, 0, 2]\nNEW # 1, 0, 2\n]\nThe first is\n[1, 0, 1]",
        "{\"moves\": [OLD]} {\"moves\": [NEW]}",
        "<think>OLD</think><answer>NEW</answer>\nOLD",
        "Draft:\nOLD\n\nFinal answer:\nNEW",
        "OLD\nHmm, once more.\nNEW",
        "```\nOLD\n```\n```\nNEW\n```",
        "Use moves = [[disk id, from peg, to peg], ...].\nmoves = [OLD]\nmoves = [NEW]",
    ] {
        assert_graded(2, &template.replace("OLD", wrong).replace("NEW", right), Optimal, 3);
        assert_graded(2, &template.replace("OLD", right).replace("NEW", wrong), Illegal, 3);
    }
    let lines: Vec<String> = spelled(WORDS).lines().map(|line| format!("{line}\n")).collect();
    let phases = format!(
        "{}Now the big one.\n{}Final phase:\n{}",
        lines[..3].concat(),
        lines[3],
        lines[4..].concat()
    );
    assert_graded(3, &phases, Optimal, 7);
    assert_graded(3, &format!("{phases}The key move was this one:\n{}", lines[3]), Optimal, 7);
    assert_graded(3, &phases.replace("disk 3", "disk 2"), Illegal, 7);
}

#[test]
fn a_list_that_trails_off_is_cut_short() {
    for answer in [
        "moves = [[1, 0, 2], [2, 0, 1], ...]",
        "moves = [[1, 0, 2], [2, 0, 1],\n  # ... and so on\n  [2, 1, 2], [1, 0, 2]]",
        "moves = [[1, 0, 2], [2, 0, 1], [1, 2",
        "1 3\n1 2\n…\n2 3\n1 3",
        "A -> C\nA -> B...",
        "1. A to C\n2. A to B\n(... five more)",
    ] {
        assert_graded(3, answer, Unfinished, 2);
        assert!(grade(3, answer).reading().contains("cut short"), "{answer}");
        assert_eq!(
            (grade(3, answer).score(), grade(3, answer).remaining),
            (Some(0.05), Some(5u8.into()))
        );
    }
}

#[test]
fn an_answer_without_a_list_is_unreadable() {
    let program = "```python\ndef hanoi(n, a, b, c):\n    if n == 1:\n        return [[1, 0, 2]]\n    \
                   move(a, c)\n\nmoves = []\npegs = [1, 0, 2]\nhanoi(1, 0, 2)\n\
                   print('Move disk 1 from A to C')\n```";
    for answer in [
        "",
        " \n\t\n",
        "I cannot do that. It takes 7 moves.",
        "7",
        "moves = []",
        program,
        "[[3, 2, 1], [], []]\n[[], [], [3, 2, 1]]",
        "Pegs: 1, 3\nDiscs: 1, 1, 3",
    ] {
        assert_graded(3, answer, Unreadable, 0);
        assert_eq!(grade(3, answer).score(), Some(0.0));
    }
    assert!(grade(3, program).reading().contains("never run"));
    assert_graded(0, "", Optimal, 0);
}

#[test]
fn two_possible_readings_are_named() {
    let unsure = grade_between("B", "C", "1 2", &Options::default());
    assert!(unsure.is_ambiguous && unsure.reading().contains("--format"), "{unsure:?}");
    let plain = Options { format: Some(Format::Plain), ..Options::default() };
    assert_eq!(grade_between("B", "C", "1 2", &plain).verdict, Illegal);
    let from_zero = Options { first_peg: Some(0), ..Options::default() };
    assert_eq!(grade_between("B", "C", "1 2", &from_zero).verdict, Optimal);
}

#[test]
fn going_on_counts_the_illegal_moves() {
    let options = Options { keep_going: true, ..Options::default() };
    let grade = grade_between("AA", "CC", "[A B] [A B] [A C] [C B] [B C]", &options);
    assert_eq!((grade.verdict, grade.illegal_moves, grade.excess()), (Illegal, 2, Some(0)));
}

#[test]
fn walks_in_every_format_are_measured_as_the_plain_search_measures_them() {
    let (mut random, grader) = (fastrand::Rng::with_seed(7), Grader::default());
    for _ in 0..300 {
        let (pegs, discs) = (random.usize(3..=5), random.usize(..=5));
        let mut position = || Position::from_index(pegs, discs, random.u64(..)).unwrap();
        let (start, goal) = (position(), position());
        let table = hanoi_core::plain::distances(std::slice::from_ref(&goal)).unwrap();
        let distance = |position: &Position| table[position.index().unwrap() as usize];
        let (mut here, mut moves, mut distances) = (start.clone(), Vec::new(), Vec::new());
        let (mut wasteful, erratic) = (None, random.u8(..3) * 40);
        while here != goal && (moves.is_empty() || random.u8(..) > erratic / 8) {
            let mut choices = here.legal_moves();
            if random.u8(..) >= erratic {
                choices.retain(|&step| distance(&here.after(step)) < distance(&here));
            }
            let step = random.choice(choices).unwrap();
            moves.push(step);
            if distance(&here.after(step)) >= distance(&here) {
                wasteful.get_or_insert(moves.len() as u64);
            }
            here = here.after(step);
            distances.push(UBig::from(distance(&here)));
        }
        let verdict = if here != goal { Unfinished } else { wasteful.map_or(Optimal, |_| Solved) };
        for format in Format::ALL {
            let mut text = Vec::new();
            MoveWriter::new(format, &start).write(moves.iter().copied(), &mut text).unwrap();
            // An unfinished list may happen to be a solution with its pegs numbered the other way.
            let format = Some(format).filter(|_| verdict == Unfinished);
            let options = Options { format, detail: Detail::EveryMove, ..Options::default() };
            let grade = grader.grade(&start, &goal, &text, &options).unwrap();
            assert_eq!(
                (
                    grade.verdict,
                    grade.first_wasteful.map(|waste| waste.number),
                    grade.distances.as_ref()
                ),
                (verdict, wasteful, Some(&distances)),
                "{start:?} to {goal}:\n{}",
                String::from_utf8_lossy(&text)
            );
            assert_eq!(
                (grade.minimum, grade.remaining),
                (Some(distance(&start).into()), Some(distance(&here).into()))
            );
        }
    }
}

#[test]
fn towers_of_any_size_are_optimal_in_every_format_without_a_search() {
    let grader = Grader::new(&Job::new().with_memory(0));
    for (pegs, discs) in [(3, 1), (3, 2), (4, 100), (12, 2), (12, 40), (30, 40), (255, 20)] {
        let plan = Plan::tower(pegs, discs, 0, pegs as u8 - 1).unwrap();
        let goal = Position::tower(pegs, discs, pegs as u8 - 1).unwrap();
        for format in Format::ALL {
            let mut text = Vec::new();
            MoveWriter::new(format, plan.start())
                .write_plan(plan.moves(), None, &mut text)
                .unwrap();
            let grade = grader
                .grade_stream(plan.start(), &goal, &mut &text[..], &Options::default())
                .unwrap();
            assert_eq!(
                (grade.verdict, &grade.limit),
                (Optimal, &None),
                "{format} {pegs} {discs}: {grade:?}"
            );
        }
    }
}

#[test]
fn a_long_list_is_judged_as_it_comes() {
    let plan = Plan::tower(3, 17, 0, 2).unwrap();
    let mut moves: Vec<Move> = plan.moves().collect();
    let detour = MAX_HELD + 12_345;
    moves.splice(detour..detour, [moves[detour], moves[detour].reversed()]);
    let mut text = Vec::new();
    MoveWriter::new(Format::Plain, plan.start()).write(moves, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let waste =
        grade(17, &format!("Here goes.\n{text}That is my final answer.")).first_wasteful.unwrap();
    assert_eq!((waste.number, waste.line), (detour as u64 + 2, detour as u64 + 3));
    assert_graded(17, &format!("{text}1 2"), Illegal, (1 << 17) + 2);
    assert_graded(17, &format!("{text}Final answer:\n1 2"), Unfinished, 1);
}

#[test]
fn any_text_gives_one_grade_however_it_arrives() {
    let pieces: Vec<&str> = "1 3\n~1 2\n~3 2\n~2 1\n~Move disk 1 from Peg 1 to Peg 3\n~Move disk 2 from Peg 1 to Peg 2\n~\
        moves = [~[~]~(~)~{~}~[1,0,2]~,~ ~\n~\n~...~#~##~**~```\n~final answer~</think>~</answer>~def ~so~\
        AAC~AAA~1.~2.~Step~-~->~A~C~0~4294967296~d1~peg3~move~disc~:~to~from~;~→~é~[[3,2],[],[1]]"
        .split('~')
        .collect();
    let (mut random, grader) = (fastrand::Rng::with_seed(8), Grader::default());
    let (start, goal) = ("AAA".parse().unwrap(), "CCC".parse().unwrap());
    for round in 0..8000 {
        let length = if round % 500 == 0 { 9000 } else { random.usize(..24) };
        let text: String = (0..length).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let options = Options { keep_going: random.bool(), ..Options::default() };
        let whole = grader.grade(&start, &goal, &text, &options).unwrap();
        // A space before a line end takes the line off the fast path.
        let spaced = text.replace("3\n", "3 \n").replace("2\n", "2 \n").replace("1\n", "1 \n");
        let (head, tail) = spaced.as_bytes().split_at(random.usize(..=spaced.len()));
        let streamed =
            grader.grade_stream(&start, &goal, &mut std::io::Read::chain(head, tail), &options);
        assert_eq!(whole, streamed.unwrap(), "{text}");
    }
}

#[test]
fn a_pair_whose_largest_disc_moves_twice() {
    let (start, goal) = ("[[3],[2,1],[]]", "[[2,1],[3],[]]");
    let mut oracle = Solver::default().oracle(&goal.parse().unwrap());
    let path = oracle.path(&start.parse().unwrap()).unwrap();
    let answer: String = path.map(|step| format!("{step}\n")).collect();
    let grade = grade_between(start, goal, &answer, &Options::default());
    assert_eq!((grade.verdict, grade.moves), (Optimal, 5));
}

#[test]
fn a_hopeless_search_leaves_the_verdict_standing() {
    for (pegs, discs) in [(4, 26), (5, 20)] {
        let (start, goal) = ("A".repeat(discs), PegName(pegs - 1).to_string().repeat(discs));
        let options = Options {
            search_time: Some(std::time::Duration::from_millis(20)),
            ..Options::default()
        };
        let grade = grade_between(&start, &goal, "1 2\n2 3\n1 2\n1 2", &options);
        assert_eq!((grade.verdict, grade.first_illegal.unwrap().number), (Illegal, 4));
        assert!(grade.minimum.is_some() && grade.remaining.is_none() && !grade.waste_is_known);
        assert!(grade.limit.is_some());
    }
}
