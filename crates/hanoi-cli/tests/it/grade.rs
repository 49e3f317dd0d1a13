use crate::program::{hanoi, hanoi_fed};
use serde_json::{Value, json};

#[test]
fn the_exit_status_follows_the_verdict() {
    for (answer, status, verdict, moves, remaining, illegal, wasteful) in [
        ("1 2\n1 3\n2 3", 0, "optimal", "3", "0", None, None),
        ("1 3\n3 2\n1 3\n2 3", 0, "solved", "4", "0", None, Some(1)),
        ("1 2", 1, "unfinished", "1", "2", None, None),
        ("[A B] [A B] [A C] [B C]", 1, "illegal", "4", "2", Some(2), None),
        (" \n", 1, "unreadable", "0", "3", None, None),
    ] {
        let run = hanoi_fed("grade --discs 2 --json -", answer);
        let keys = ["verdict", "moves", "minimum", "remaining", "first_illegal", "first_wasteful"];
        assert_eq!(
            (run.status, json!(keys.map(|key| run.json()[key].clone()))),
            (status, json!([verdict, moves, "3", remaining, illegal, wasteful]))
        );
    }
    hanoi_fed("grade --from B --to C -", "1 2").assert_fails(2, "--format");
    hanoi("grade --discs 2 missing.txt").assert_fails(2, "missing.txt");
}

#[test]
fn an_answer_saved_as_utf_16_is_read() {
    let answer: Vec<u8> = "\u{feff}A → C\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(hanoi_fed("grade --discs 1 -", answer).status, 0);
}

#[test]
fn a_conjectured_count_is_not_called_the_minimum() {
    let solution = hanoi("solve --pegs 5 --discs 64 --with-count").stdout;
    let report = hanoi_fed("grade --pegs 5 --discs 64 -", solution).stdout;
    assert!(
        report.starts_with("optimal")
            && report.contains("conjecture")
            && !report.contains("minimum")
    );
}

#[test]
fn a_batch_keeps_its_order_and_its_good_lines() {
    let batch = r#"{"id":"a","pegs":3,"from":"AA","to":"CC","minimum":"9","answer":"1 3\n3 2\n1 3\n2 3"}
        {"pegs":3,"from":"AA","answer":

        {"from":[[1],[],[]],"answer":[[1,0,2]]}
        {"discs":1,"answer":null}
        {"metadata":{"num_pegs":4,"num_disks":2,"start_peg":3,"target_peg":1},"answer":"Move disk 1 from Peg 3 to Peg 4"}
        {"discs":1}"#;
    let run = hanoi_fed("grade --batch - --json --threads 2", batch);
    let rows: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let column = |key: &str| json!(rows.iter().map(|row| &row[key]).collect::<Vec<_>>());
    assert_eq!(column("line"), json!([1, 2, 4, 5, 6, 7]));
    assert_eq!(column("score"), json!([0.75, null, 1.0, 0.0, 0.05, null]));
    assert_eq!(rows[0]["id"], "a");
    run.assert_fails(2, "2 lines could not be graded");
    assert!(run.stderr.contains("0.450"), "{run:?}");
}

#[test]
fn a_pebl_log_becomes_a_row_a_trial() {
    let log = "sub,trial,size,current,end,step,abstime,trialtime,clicktime,done
=1+1,1,2,11,33,0,5000,0,0,0
=1+1,1,2,11,33,1,5900,900,900,0
=1+1,1,2,13,33,2,6500,1500,600,0
=1+1,1,2,12,33,3,7000,2000,500,0
=1+1,1,2,32,33,4,7400,2400,400,0
=1+1,1,2,33,33,5,8000,3000,600,1
7,1,3,122,211,0,100,0,0,0
";
    let expected = "\
sub,trial,pegs,discs,from,to,solved,moves,minimum,excess,first_move_ms,total_ms,put_backs,illegal_moves
'=1+1,1,3,2,AA,CC,1,4,3,1,1500,3000,1,0
7,1,3,3,ABB,BAA,0,0,5,,,0,0,0
";
    assert_eq!(hanoi_fed("grade --pebl -", log).stdout, expected);
    let saved = format!(
        "Study 2\r\n\r\n{};;;\r\n",
        log.to_uppercase().replace(',', ";").replace('\n', "\r\n")
    );
    assert_eq!(hanoi_fed("grade --pebl -", saved).stdout, expected);
    hanoi_fed("grade --pebl -", log.replace(",1500,", ",1.5s,"))
        .assert_fails(2, "line 4: trialtime");
    hanoi_fed("grade --pebl -", log.replace("211,0", "211,1")).assert_fails(2, "no step 0");
}
