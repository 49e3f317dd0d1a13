//! Answers that invite a wrong verdict.

use crate::grade::{MAX_HELD, assert_graded, grade, grade_between};
use hanoi::grade::{Grader, Options, Verdict::*};
use hanoi::moves::Format;

const ARROWS: &str = "A->B\nA->C\nB->C";
const NUMBERED: &str =
    "1. Move disk 1 from A to B\n2. Move disk 2 from A to C\n3. Move disk 1 from B to C";

#[track_caller]
fn assert_unreadable(answer: &str, cause: &str) {
    let grade = grade(2, answer);
    assert!(
        grade.verdict == Unreadable && grade.reading().contains(cause),
        "{answer}\n{}",
        grade.to_json()
    );
}

#[test]
fn a_line_of_the_list_is_never_dropped() {
    assert_unreadable(&format!("{NUMBERED}\n4. Move disks 1 and 2 from C to A"), "line 4");
    assert_unreadable("1 2\n1 3\n2 3\n3 1 oops", "line 4");
    assert_unreadable("1 2\n3 1 oops\n1 3\n2 3", "line 2");
    assert_unreadable("A->B\nA->?\nA->C\nB->C", "line 2");
    assert_unreadable("Disk 1: A->B\nDisk 2: A->?\nDisk 2: A->C\nDisk 1: B->C", "line 2");
    assert_unreadable("1. Move both disks to B\n2. A->B\n3. A->C\n4. B->C", "line 1");
    assert_unreadable("From|To\nA|B\nA|nowhere\nA|C\nB|C", "line 3");
    assert_unreadable(&format!("{}3 1 oops", "1 2\n2 1\n".repeat(MAX_HELD)), "line 131073");
    assert_unreadable(&format!("{NUMBERED}\n4. Move disk 1 from C"), "line 4");
    assert_graded(2, NUMBERED.strip_suffix(" to C").unwrap(), Unfinished, 2);
    assert_graded(2, "1 2\n1 2\n3 1 oops", Illegal, 2);
    let plain = Options { format: Some(Format::Plain), ..Options::default() };
    let verdict = |answer| grade_between("AA", "CC", answer, &plain).verdict;
    assert_eq!(verdict("1 2\nbanana\n1 3\n2 3"), Unreadable);
    assert_eq!(verdict("Here:\n1 2\n1 3\n2 3\nDone"), Optimal);
}

#[test]
fn headings_and_closing_words_are_no_lines_of_the_list() {
    assert_graded(2, &format!("{NUMBERED}\n4. Done: all disks have gone to C."), Optimal, 3);
    assert_graded(2, &format!("{ARROWS}\nMoving both disks to C took 3 moves."), Optimal, 3);
    assert_graded(2, &format!("{ARROWS}\nDisk 2 goes from A to C only once."), Optimal, 3);
    assert_graded(2, "A->B\nMove the largest disk from A to C:\nA->C\nB->C", Optimal, 3);
    let outline = "1. Move 2 disks from A to B\n   - A->C\n   - A->B\n   - C->B\n\
        2. Move disk 3 from A to C\n3. Move 2 disks from B to C\n   - B->A\n   - B->C\n   - A->C";
    assert_graded(3, outline, Optimal, 7);
}

#[test]
fn a_move_in_a_sentence_that_changes_the_verdict_is_named() {
    assert_unreadable(&format!("{ARROWS}\nAnd to finish, move disk 2 from C to A."), "two ways");
    assert_unreadable("A->B\nNext we must move disk 2 from A to B.\nA->C\nB->C", "line 2");
    for remark in [
        "We cannot move disk 2 from A to B.",
        "We can't move disk 2 to B.",
        "So we must move disk 2 from A to C.",
    ] {
        assert_graded(2, &format!("A->B\n{remark}\nA->C\nB->C"), Optimal, 3);
    }
}

#[test]
fn a_wrongly_named_disc_is_illegal() {
    for answer in [
        "1. A → B (disk 2)",
        "把 2 號圓盤從 A 移到 B",
        "Move the largest disk from A to B",
        "| From | To | Disk |\n|---|---|---|\n| A | B | 2 |",
        "| From → To | Disk |\n| A → B | 2 |",
        "Move disk 2 from A to B\n[A B]",
    ] {
        let kind = grade(2, answer).first_illegal.map(|fault| fault.reason.kind());
        assert_eq!(kind, Some("not_on_top"), "{answer}");
    }
    assert_graded(
        2,
        "Move the smallest disk from A to B\nMove the large disk from A to C\nB->C",
        Optimal,
        3,
    );
}

#[test]
fn a_withdrawn_draft_earns_nothing() {
    let block = "moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]";
    assert_unreadable(&format!("{block}\nmoves = []"), "draft");
    assert_unreadable(&format!("<think>{ARROWS}</think>\nI do not know."), "draft");
    assert_unreadable(&format!("{}</think>No.", "1 2\n2 1\n".repeat(MAX_HELD)), "draft");
    assert_graded(2, &format!("{block}\nIn Python:\nmoves = []\nhanoi(2, moves)"), Optimal, 3);
    assert_graded(2, &format!("{block}\nRemaining illegal moves: []"), Optimal, 3);
}

#[test]
fn closing_remarks_leave_the_list_standing() {
    assert_graded(3, "AC AB CB AC BA BC AC\nFinal answer: [3, 2, 1] on peg C", Optimal, 7);
    for remark in [
        "Final answer: [2, 1] on peg C",
        "\nA common mistake is the following:\nA->C\nA->B",
        "For example moves = [[1, 0, 2]] means one move.",
    ] {
        assert_graded(2, &format!("{ARROWS}\n{remark}"), Optimal, 3);
    }
    assert_graded(2, &format!("{ARROWS}\nFor example:\nA->B\n...\n{ARROWS}"), Optimal, 3);
    assert_graded(2, &format!("{ARROWS}\nI made a mistake:\nA->C\nA->B"), Unfinished, 2);
}

#[test]
fn a_correction_replaces_the_list_from_its_number() {
    for words in ["Wait, that is wrong. Correction:", "Oops, no."] {
        assert_graded(2, &format!("1. A->B\n2. A->B\n{words}\n2. A->C\n3. B->C"), Optimal, 3);
    }
    assert_graded(2, &format!("{NUMBERED}\nCorrection:\n3. B->A"), Unfinished, 3);
}

#[test]
fn a_table_is_read_by_its_headings() {
    let table =
        "| Step | From | To | Disk |\n| 1 | 1 | 2 | 1 |\n| 2 | 1 | 3 | 2 |\n| 3 | 2 | 3 | 1 |";
    assert_graded(2, table, Optimal, 3);
    assert_graded(2, "Going from source, to target\n1,A,B\n2,A,C\n1,B,C", Optimal, 3);
    assert_graded(2, &table.replace('|', ""), Optimal, 3);
    assert_graded(2, "destination,source\nB,A\nC,A\nC,B", Optimal, 3);
    for headings in ["to,from,disc", "toPeg,fromPeg,disk", "End peg,Start peg,Ring", "到,從,圓盤"]
    {
        assert_graded(2, &format!("{headings}\n2,1,1\n3,1,2\n3,2,1\n"), Optimal, 3);
    }
    assert_unreadable("step,disc,from,to\n1,1,1,\n2,2,1,3\n3,1,2,3", "line 2");
    assert_unreadable("step,disc,from,to\n1,1,1,\n2,2,1,", "no list");
}

#[test]
fn one_move_is_too_little_to_guess_from() {
    assert_graded(3, "moves = [[1,1,3]]", Illegal, 1);
    assert_graded(3, "moves = [[1,1,3],[2,1,2]]", Unfinished, 2);
    assert_unreadable("It is impossible to move the tower from A -> C.", "no list");
    assert_unreadable("I shall move the tower from A -> C.", "no list");
}

#[test]
fn full_width_forms_are_read() {
    assert_graded(
        2,
        "１．Ａ→Ｂ\n２．Ｍｏｖｅ ｄｉｓｋ ２ ｆｒｏｍ ａ ｔｏ ｃ\n３．Ｂ－＞Ｃ",
        Optimal,
        3,
    );
}

#[test]
fn a_reasoning_gym_item_counts_pegs_from_one() {
    let line = r#"{"metadata":{"num_pegs":3,"num_disks":1,"start_peg":1,"target_peg":3},"answer":"Move disk 1 from Peg 0 to Peg 2"}"#;
    let ignore = |_| Ok::<_, hanoi::Error>(());
    let summary = Grader::default().grade_batch(&mut line.as_bytes(), &Options::default(), ignore);
    assert_eq!(summary.unwrap().all.verdicts[Illegal as usize], 1);
}

#[test]
fn a_log_with_rows_lost_or_doubled_is_refused() {
    for (rows, cause) in [
        ("7,1,11,33,0,0\n7,1,12,33,1,10\n7,1,32,33,4,20", "step 2 should follow"),
        ("7,1,11,33,0,0\n7,1,12,33,1,10\n7,1,12,33,1,10", "repeats"),
        ("7,1,11,33,0,0\n7,1,11,33,0,0", "repeats"),
    ] {
        let log = format!("sub,trial,current,end,step,trialtime\n{rows}");
        let error = Grader::default().grade_pebl(&log, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_picture_of_the_pegs_is_no_move_even_with_arrows() {
    let pictures = [["3 2", "", "1"], ["3", "2", "1"], ["3", "2 1", ""], ["", "2 1", "3"]];
    for (pegs, entry) in [
        (["A", "B", "C"], "{peg} -> {discs}\n"),
        (["A", "B", "C"], "  - Peg {peg} → [{discs}]\n"),
        (["A", "B", "C"], "{peg} -> {discs} | "),
        (["1", "2", "3"], "{peg} -> {discs}\n"),
        (["Peg 0", "Peg 1", "Peg 2"], "{peg} => {discs}, "),
    ] {
        let mut answer = String::new();
        let moves = [(0, 2), (0, 1), (2, 1), (0, 2), (1, 0), (1, 2), (0, 2)];
        for (made, (from, to)) in moves.into_iter().enumerate() {
            answer += &format!("\n{} -> {}\n", pegs[from], pegs[to]);
            for (peg, discs) in pegs.iter().zip(pictures.get(made).into_iter().flatten()) {
                answer += &entry.replace("{peg}", peg).replace("{discs}", discs);
            }
        }
        assert_graded(3, &answer, Optimal, 7);
    }
    assert_graded(2, "A -> B\nA -> 2\nA -> C\nC -> 2\nB -> C\nC -> 2 1", Optimal, 3);
    assert_graded(3, "1 -> 3\n2 -> 1\n3 -> 2", Illegal, 3);
}

#[test]
fn the_report_names_what_was_set_aside() {
    let grade = grade(2, &format!("B->C\nHmm, let me see.\n{ARROWS}"));
    assert_eq!(grade.verdict, Optimal);
    assert_eq!(
        grade.reading(),
        "Read as words, on lines 3 to 5. The move on line 1 was set aside. \
         Played from the start, line 1 would be illegal."
    );
    let recap = crate::grade::grade(2, &format!("{ARROWS}\nFor example:\nA->C\nA->B"));
    assert!(recap.reading().ends_with("2 moves were set aside, the first on line 5."));
    assert_graded(2, "1. B->C\nHmm, let me see.\n2. A->B\n3. A->C\n4. B->C", Illegal, 4);
}

#[test]
fn a_batch_is_read_however_it_was_saved_and_no_goal_is_passed_over() {
    let summary = |text: &str| {
        let (options, ignore) = (Options::default(), |_| Ok::<_, hanoi::Error>(()));
        let summary =
            Grader::default().grade_batch(&mut text.as_bytes(), &options, ignore).unwrap();
        (summary.all.verdicts[Optimal as usize], summary.bad_lines)
    };
    let line = r#"{"From":"A","To":"B","Answer":"A->B"}"#;
    assert_eq!(summary(&format!("```json\n// Two\n{line}\n{line}\n```")), (2, 0));
    assert_eq!(summary(&format!("[\n  {line},\n  {line}\n]")), (2, 0));
    assert_eq!(summary(&format!("[1]\n{line}")), (1, 1));
    assert_eq!(summary(r#"{"from":"A","goal":"B","answer":"A->C"}"#), (0, 1));
    assert_eq!(summary(r#"{"discs":1,"start":"B","answer":"A->C"}"#), (0, 1));
}

#[test]
fn the_number_of_a_line_is_no_position() {
    let line = |number: usize| format!("{number}) {}\n", ["2 => 1", "1 => 2"][number % 2]);
    assert_graded(3, &(1..=140).map(line).collect::<String>(), Unfinished, 140);
}

#[test]
fn a_table_may_hold_the_whole_move_in_one_cell() {
    let table = |discs: [u8; 3], moves: [&str; 3]| {
        let row = |at: usize| format!("| {} | {} | {} |\n", at + 1, discs[at], moves[at]);
        format!("| Move | Disk | Action |\n|-|-|-|\n{}{}{}", row(0), row(1), row(2))
    };
    for moves in [
        ["Move from A to B", "Move from A to C", "Move from B to C"],
        ["A → B", "A → C", "B → C"],
        ["從 A 移到 B", "從 A 移到 C", "從 B 移到 C"],
    ] {
        assert_graded(2, &table([1, 2, 1], moves), Optimal, 3);
        assert_graded(2, &table([2, 1, 2], moves), Illegal, 3);
    }
    assert_graded(2, &table([1, 2, 1], ["[1, 0, 1]", "[2, 0, 2]", "[1, 1, 2]"]), Optimal, 3);
    assert_graded(2, &table([1, 1, 1], ["A → B", "Move disk 2 from A to C", "B → C"]), Illegal, 3);
    assert_unreadable(&table([1, 2, 1], ["A → B", "wait", "B → C"]), "line 4");
}

#[test]
fn a_disc_that_is_named_is_checked() {
    for (line, [small, large]) in [
        (r#"{"disk":DISC,"move":"FROM->TO"}"#, ["1", "2"]),
        ("Move the DISC disk from FROM to TO", ["smaller", "larger"]),
        ("把DISC圓盤從FROM移到TO", ["小", "最大的"]),
        ("FROM → TO (DISC)", ["smallest", "the big disk"]),
        ("FROM->DISC->TO", ["1", "2"]),
        (r"Move disk DISC from \(FROM\) directly to \(TO\)", ["1", "2"]),
        ("Move disk DISC from FROM to the empty peg TO", ["1", "2"]),
    ] {
        let answer = |first, second| {
            let moves = [(first, "A", "B"), (second, "A", "C"), (first, "B", "C")];
            let fill = |(disc, from, to)| {
                line.replace("DISC", disc).replace("FROM", from).replace("TO", to)
            };
            moves.map(fill).join("\n")
        };
        assert_graded(2, &answer(small, large), Optimal, 3);
        assert_graded(2, &answer(large, small), Illegal, 3);
    }
}

#[test]
fn a_check_of_the_first_moves_is_no_new_list() {
    let check =
        "Let me verify:\n1. Move disk 1 from A to B ✓\n2. Move disk 2 from A to C ✓\nAnd so on";
    assert_graded(2, &format!("{NUMBERED}\n\n{check}"), Optimal, 3);
}

#[test]
fn reasoning_is_not_the_answer() {
    assert_graded(2, &format!("<answer>\n{ARROWS}\n</answer>\nI used <answer> tags."), Optimal, 3);
    assert_unreadable(&format!("[THINK]\n{ARROWS}\n[/THINK]\nI cannot solve this."), "draft");
    assert_unreadable(&format!("<think>\n{ARROWS}\nHmm, wait, let me"), "draft");
    assert_graded(2, &format!("<think>\nA->C\nFinal answer:\n{ARROWS}"), Optimal, 3);
    let channels = format!(
        "<|channel|>analysis<|message|>A->C\nA->C<|end|><|channel|>final<|message|>{ARROWS}<|return|>"
    );
    assert_graded(2, &channels, Optimal, 3);
}

#[test]
fn a_contest_answer_needs_its_true_count_and_no_signs() {
    let plain = Options { format: Some(Format::Plain), ..Options::default() };
    let verdict = |answer| grade_between("AA", "CC", answer, &plain).verdict;
    let answers = ["3\n1 2\n1 3\n2 3", "5\n1 2\n1 3\n2 3", "1 -2\n1 -3\n2 -3"];
    assert_eq!(answers.map(verdict), [Optimal, Unreadable, Unreadable]);
}

#[test]
fn one_participants_fourth_peg_is_not_everyones() {
    let log = "sub,trial,current,end,step,trialtime\n1,1,111,333,0,0\n2,1,111,444,0,0\n";
    let grader = Grader::new(&hanoi::Job::new());
    let refusal = grader.grade_pebl(log, None).unwrap_err().to_string();
    assert!(refusal.starts_with("line 3 shows 4 pegs"), "{refusal}");
    assert_eq!(grader.grade_pebl(log, Some(4)).unwrap()[0].minimum, Some(5u8.into()));
}

#[test]
fn a_move_between_pegs_of_unknown_names_is_reported() {
    let unknown = "Move disk 2 from Destination to Source";
    assert_unreadable(&format!("Sure.\n{unknown}"), "line 2 moves a disc");
    assert_unreadable(&format!("{NUMBERED}\n4. {unknown}"), "line 4");
    assert_unreadable(&format!("{ARROWS}\nMove disk 2 from Goal to Start"), "line 4");
    assert_unreadable(&format!("{ARROWS}\nWait. Final answer:\n\n1. {unknown}"), "line 6");
    assert_graded(2, &format!("{unknown}\nFinal answer:\n{ARROWS}"), Optimal, 3);
    let glossed = ARROWS.lines().map(|step| format!("{unknown}\n{step}\n")).collect::<String>();
    assert_graded(2, &glossed, Optimal, 3);
    let broken = "A->B\nMove disk 2 from A to ?\nA->C\nB->C";
    assert_unreadable(&format!("{unknown}\nSo:\n{broken}"), "line 4");
}

#[test]
fn an_unreadable_line_is_found_at_every_place_in_a_list() {
    let moves = hanoi::Plan::tower(3, 7, 0, 2).unwrap();
    let spell = |step: hanoi::Move| {
        format!("Move disk {} from peg {} to peg {}", step.disc, step.from + 1, step.to + 1)
    };
    let good: Vec<String> = moves.moves().map(spell).collect();
    for (place, numbered, end) in (1..=good.len()).flat_map(|at| {
        [(at, true, "\n"), (at, true, "\n\n"), (at, false, "\n"), (at, false, "\n\n")]
    }) {
        let mut lines = good.clone();
        lines.insert(place, "Move disk 1 from peg 1 to nowhere".into());
        let line = |(number, text)| match numbered {
            true => format!("{number}. {text}{end}"),
            false => format!("{text}{end}"),
        };
        let answer: String = (1..).zip(lines).map(line).collect();
        assert_eq!(grade(7, &answer).verdict, Unreadable, "{answer}");
    }
}

#[test]
fn the_method_in_roles_is_no_part_of_the_list() {
    let method = "1. Move the top disks from source to auxiliary.\n\
        2. Move disk 2 from source to destination.\n\
        3. Move the top disks from auxiliary to destination.";
    for list in [ARROWS, NUMBERED, "1 2\n1 3\n2 3"] {
        assert_graded(2, &format!("{method}\n\n{list}"), Optimal, 3);
        assert_graded(2, &format!("**Source → Destination**\n\n{list}"), Optimal, 3);
        assert_graded(2, &format!("{list}\nThis answer follows the method:\n{method}"), Optimal, 3);
    }
}
