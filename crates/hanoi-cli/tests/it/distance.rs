use crate::program::{hanoi, hanoi_fed};
use serde_json::{Value, json};

#[test]
fn the_report_has_the_fixed_keys() {
    let report = hanoi("distance --from [[3],[2,1],[]] --to [[2,1],[3],[]] --paths --json").json();
    assert_eq!((&report["moves"], &report["paths"]), (&json!("5"), &json!("1")));
    assert_eq!(report["best_moves"], json!([{"disc": 3, "from": "A", "to": "C"}]));
}

#[test]
fn towers_of_any_size_are_answered_with_their_basis() {
    let report = hanoi("distance --pegs 5 --discs 64 --json").json();
    assert_eq!((&report["moves"], &report["basis"]), (&json!("1535"), &json!("conjecture")));
}

#[test]
fn bad_positions_are_bad_input() {
    hanoi("distance --from ABB --to BA").assert_fails(2, "number of discs: 3 and 2");
    hanoi("distance --from (0,1,1)").assert_fails(2, "--notation");
    hanoi("distance --from [[1,2],[],[]]").assert_fails(2, "--irregular");
}

#[test]
fn a_scrambled_start_is_sorted_on_request() {
    assert_eq!(hanoi("distance --from [[1,2],[],[]] --irregular --json").json()["moves"], "2");
    assert_eq!(hanoi("solve --from [[1,2],[],[]] --irregular").stdout, "1 3\n1 3\n");
    hanoi("solve --from [[1,2],[],[]] --irregular --format states").assert_fails(2, "scrambled");
}

#[test]
fn a_pair_past_the_budget_gives_bounds_and_no_distance() {
    let run =
        hanoi("distance --from ABCDABCDABCDABCDABCD --to DCBADCBADCBADCBADCBA --memory 1M --json");
    run.assert_fails(3, "the distance is at least");
    let report = run.json();
    assert!(
        report["moves"].is_null()
            && report["at_least"].is_string()
            && report["at_most"].is_string()
    );
}

#[test]
fn a_distance_is_kept_when_its_paths_cannot_be_counted() {
    let run = hanoi("distance --pegs 4 --discs 40 --paths --memory 2M --json");
    assert_eq!(
        (run.status, &run.json()["moves"], &run.json()["paths"]),
        (3, &json!("2817"), &Value::Null)
    );
}

#[test]
fn a_sage_vertex_number_needs_the_size_of_its_graph() {
    hanoi("distance --from 12 --to 21 --notation sage").assert_fails(2, "--pegs and --discs");
    hanoi("distance --from 64 --notation sage --pegs 4 --discs 3").assert_fails(2, "vertex 64");
    assert_eq!(
        hanoi("distance --from 19 --notation sage --pegs 4 --discs 3 --json").json()["from"],
        "BAD"
    );
}

#[test]
fn a_batch_keeps_its_order_and_reports_a_bad_row_in_place() {
    let run = hanoi_fed(
        "distance --batch - --json",
        "pegs,from,to\n4,ABBADD,BCCAAA\n3,=AB,AAA\n3,ABB,BAA\n",
    );
    run.assert_fails(2, "no answer for 1 of 3 rows; line 3");
    let moves = |line| serde_json::from_str::<Value>(line).unwrap()["moves"].clone();
    assert_eq!(run.stdout.lines().map(moves).collect::<Value>(), json!(["11", null, "5"]));
}

#[test]
fn a_name_in_another_encoding_is_refused_and_not_lost() {
    let big5 = b"id,from,to\n\xa4\xfd\xa9\xfa,AB,CC\n";
    hanoi_fed("distance --batch -", big5).assert_fails(2, "line 2 of - is not UTF-8");
}

#[test]
fn the_other_columns_of_a_batch_come_through_as_text() {
    let sheet = ",from,to,moves,=note,x,x\n007,AB,CC,-2,=1+1,a,\"b,\u{1b}\"\n";
    assert_eq!(
        hanoi_fed("distance --batch - --csv", sheet).stdout,
        "line,pegs,from,to,moves,basis,error,column_1,input_moves,'=note,x,x_7\n\
         2,3,AB,CC,2,theorem,,007,-2,'=1+1,a,\"b,\u{1b}\"\n"
    );
    assert!(!hanoi_fed("distance --batch -", sheet).stdout.contains('\u{1b}'));
    let row = hanoi_fed("distance --batch - --json", r#"{"id":7,"Discs":2,"basis":"mine"}"#).json();
    assert_eq!(json!([row["id"], row["moves"], row["input_basis"]]), json!([7, "3", "mine"]));
}
