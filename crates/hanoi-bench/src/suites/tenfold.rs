//! Each feature through the library and the command, at a usual size and at ten times the work.
//!
//! Nothing was tuned to these sizes. Both interfaces must give the same answer.

use crate::report::{best_of, program, row, seconds};
use hanoi::distance::Wanted;
use hanoi::distance::batch::{self, Batch};
use hanoi::generate::{Request, generate};
use hanoi::grade::{Grader, Options};
use hanoi::graph::{self, Graph};
use hanoi::moves::{Format, MoveWriter};
use hanoi::{Job, Plan, Position, Solver, frame_stewart};
use std::fmt::Write;
use std::path::Path;

pub const COLUMNS: &[&str] = &["sizes", "library", "command"];

/// The arguments of the command, and the library's way to a text that the command must print.
type Case = (String, Box<dyn Fn() -> String>);

pub fn run() {
    let dir = tempfile::tempdir().unwrap();
    compare("`count`, 3 pegs", "discs", [70_000, 700_000], |discs| {
        let count = move || frame_stewart::moves(3, discs as u64).unwrap().to_string();
        (format!("count --discs {discs}"), Box::new(count))
    });
    compare("`table`, 7 pegs", "rows", [30_000, 300_000], |rows| {
        let table = move || {
            let table = frame_stewart::Table::new(7..=7, 1..=rows as u64).unwrap();
            table.rows().map(|row| format!("{} {}\n", row.discs, row.moves)).collect()
        };
        (format!("table --pegs 7 --discs 1..{rows} --format bfile"), Box::new(table))
    });
    compare("`solve`, 6 pegs, `words`", "moves", [300_000, 3_000_000], |moves| {
        let arguments = format!("solve --pegs 6 --discs 5000 --format words --limit {moves}");
        (arguments, Box::new(move || solution(moves)))
    });
    compare("`grade`, those moves", "moves", [300_000, 3_000_000], |moves| {
        let answer = solution(moves);
        let file = saved(dir.path(), &answer);
        let grade = move || {
            let [start, goal] = [0, 5].map(|peg| Position::tower(6, 5000, peg).unwrap());
            let options = Options { search_time: Some(Default::default()), ..Options::default() };
            let grade = Grader::new(&Job::new()).grade(&start, &goal, &answer, &options).unwrap();
            format!("\"moves\":\"{}\"", grade.moves)
        };
        (format!("grade --pegs 6 --discs 5000 --search-time 0 --json {file}"), Box::new(grade))
    });
    for (pegs, discs, sizes) in [(3, 40, [7_000, 70_000]), (4, 11, [700, 7_000]), (6, 9, [70, 700])]
    {
        let work = format!("`distance --batch`, {pegs} pegs, {discs} discs");
        compare(&work, "pairs", sizes, |pairs| distances(dir.path(), pegs, discs, pairs));
    }
    compare("`generate`, 5 pegs, 9 discs", "puzzles", [30_000, 300_000], |count| {
        let lines = move || {
            let made = generate(&Request::new(5, 9, count), &Job::new()).unwrap();
            made.puzzles.iter().map(|puzzle| puzzle.json_line(false)).collect()
        };
        (format!("generate --pegs 5 --discs 9 --count {count}"), Box::new(lines))
    });
    compare("`graph`, 10 pegs", "discs", [4, 5], |discs| {
        let edges = move || {
            let (graph, mut text) = (Graph::new(10, discs).unwrap(), Vec::new());
            graph
                .export(graph::Format::Edges, None, &Job::new())
                .unwrap()
                .write(&mut text)
                .unwrap();
            String::from_utf8(text).unwrap()
        };
        (format!("graph --pegs 10 --discs {discs}"), Box::new(edges))
    });
    compare("`survey`, 10 pegs", "discs", [11, 12], |discs| {
        let survey = move || {
            let tower = Position::tower(10, discs, 0).unwrap();
            format!("{:?}", hanoi::survey(&tower, &Job::new()).unwrap().levels).replace(' ', "")
        };
        (format!("survey --pegs 10 --discs {discs} --json"), Box::new(survey))
    });
    for (pegs, sizes) in [(4, [19, 24]), (5, [21, 22])] {
        compare(&format!("`verify`, {pegs} pegs"), "discs", sizes, |discs| {
            let verify = move || {
                let proof = hanoi::verify(pegs, discs, &Job::new()).unwrap();
                format!("\"discs\":{discs},\"minimum\":\"{}\"", proof.sizes[discs - 1].minimum)
            };
            (format!("verify --pegs {pegs} --discs {discs} --json"), Box::new(verify))
        });
    }
}

fn compare(work: &str, unit: &str, sizes: [usize; 2], case: impl Fn(usize) -> Case) {
    let [usual, tenfold] = sizes.map(|size| {
        let (arguments, library) = case(size);
        let (expected, library) = best_of(2, library);
        let (output, command) = best_of(2, || program(&arguments).output().unwrap());
        assert!(String::from_utf8(output.stdout).unwrap().contains(&expected), "{arguments}");
        [library, command].map(seconds)
    });
    let [library, command] = [0, 1].map(|at| format!("{}, {}", usual[at], tenfold[at]));
    row(&[work, &format!("{} and {} {unit}", sizes[0], sizes[1]), &library, &command]);
}

fn solution(moves: usize) -> String {
    let (plan, mut text) = (Plan::tower(6, 5000, 0, 5).unwrap(), Vec::new());
    let writer = MoveWriter::new(Format::Words, plan.start());
    writer.write_plan(plan.moves(), Some(moves as u64), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn distances(dir: &Path, pegs: usize, discs: usize, pairs: usize) -> Case {
    let (mut random, mut text) = (fastrand::Rng::with_seed(10), String::from("pegs,from,to\n"));
    let mut any = || Position::new(pegs, (0..discs).map(|_| random.u8(..pegs as u8)).collect());
    (0..pairs)
        .for_each(|_| writeln!(text, "{pegs},{},{}", any().unwrap(), any().unwrap()).unwrap());
    let arguments = format!("distance --csv --batch {}", saved(dir, &text));
    let last_answer = move || {
        let rows = batch::rows(&text, Default::default(), None).map(Vec::from_iter).unwrap();
        let last = Batch::new(&Solver::new(&Job::new()), Wanted::Distance)
            .answer(&rows)
            .unwrap()
            .pop()
            .unwrap();
        format!("{},{},", rows[pairs - 1].puzzle.as_ref().unwrap().1, last.unwrap().moves)
    };
    (arguments, Box::new(last_answer))
}

fn saved(dir: &Path, text: &str) -> String {
    let path = dir.join("input");
    std::fs::write(&path, text).unwrap();
    path.display().to_string()
}
