//! Distances on 3 and 4 pegs, against a plain search from both ends. Every path is replayed.
//!
//! The pairs are random. To use others, name CSV files in `HANOI_PAIRS_14` and `HANOI_PAIRS_20`.

use crate::report::{best_of, comparison, figure, program, seconds, timed};
use fastrand::Rng;
use hanoi::distance::batch;
use hanoi::{Job, Notation, Position, Solver};
use rustc_hash::FxHashSet;

fn random(rng: &mut Rng, pegs: u8, discs: usize) -> Position {
    Position::new(pegs.into(), (0..discs).map(|_| rng.u8(..pegs)).collect()).unwrap()
}

/// The pairs as a file's text and as positions.
fn pairs(discs: usize, count: usize) -> (String, Vec<(Position, Position)>) {
    let rng = &mut Rng::with_seed(discs as u64);
    let text = match std::env::var(format!("HANOI_PAIRS_{discs}")) {
        Ok(path) => std::fs::read_to_string(path).unwrap(),
        Err(_) => (0..count).fold("pegs,from,to\n".into(), |text, _| {
            format!("{text}4,{},{}\n", random(rng, 4, discs), random(rng, 4, discs))
        }),
    };
    let rows = batch::rows(&text, Notation::Standard, None).map(Vec::from_iter).unwrap();
    (text, rows.into_iter().map(|row| row.puzzle.unwrap()).collect())
}

/// Hash sets of four-peg positions, grown a layer at a time from whichever end has the smaller one.
fn plain_bidirectional(start: &Position, goal: &Position) -> usize {
    let mut ends = [start, goal]
        .map(|end| end.index().unwrap())
        .map(|end| (FxHashSet::from_iter([end]), vec![end]));
    let mut distance = 0;
    while !ends[0].1.iter().any(|position| ends[1].0.contains(position)) {
        ends.sort_by_key(|(_, layer)| layer.len());
        let (seen, layer) = &mut ends[0];
        for position in std::mem::take(layer) {
            let mut covered = 0;
            for shift in (0..2 * start.discs()).step_by(2) {
                let from = position >> shift & 3;
                if covered & 1 << from == 0 {
                    covered |= 1 << from;
                    let after = (0..4)
                        .filter(|to| covered & 1 << to == 0)
                        .map(|to| position ^ (from ^ to) << shift);
                    layer.extend(after.filter(|&after| seen.insert(after)));
                }
            }
        }
        distance += 1;
    }
    distance
}

fn replayed_length(solver: &Solver, (start, goal): &(Position, Position)) -> usize {
    let mut here = start.clone();
    let length =
        solver.oracle(goal).path(start).unwrap().map(|step| here.play(step).unwrap()).count();
    assert_eq!(&here, goal);
    length
}

fn batch_of_14() {
    let (text, pairs) = pairs(14, 25);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let (output, time) =
        best_of(3, || program("distance --csv --batch").arg(file.path()).output().unwrap());
    let moves = |line: &str| line.split(',').nth(4).unwrap().parse().unwrap();
    let found: Vec<usize> =
        String::from_utf8(output.stdout).unwrap().lines().skip(1).map(moves).collect();
    let (expected, plain) = timed(|| {
        Vec::from_iter(pairs.iter().map(|(start, goal)| plain_bidirectional(start, goal)))
    });
    assert_eq!(found, expected);
    let each = |time: f64| format!("{} a pair", seconds(time / pairs.len() as f64));
    let work = format!("`distance --batch`, {} pairs, 4 pegs, 14 discs", pairs.len());
    comparison(
        &work,
        &each(time),
        &format!("plain search from both ends, {}", each(plain)),
        plain / time,
    );
}

fn paths_from_cold(discs: usize, count: usize) {
    let time = |pair| timed(|| replayed_length(&Solver::new(&Job::new()), pair)).1;
    let (_, pairs) = pairs(discs, count);
    let times: Vec<f64> = pairs.iter().map(time).collect();
    let (mean, worst) =
        (times.iter().sum::<f64>() / times.len() as f64, times.iter().copied().fold(0.0, f64::max));
    let work = format!("a shortest path from cold, {} pairs, 4 pegs, {discs} discs", times.len());
    figure(&work, &format!("mean {}, worst {}", seconds(mean), seconds(worst)));
}

/// A player who asks for a hint at every move, and makes every `astray`th move at random.
fn hints(pegs: u8, discs: usize, astray: usize, player: &str) {
    let rng = &mut Rng::with_seed(1);
    let (mut here, goal) = (random(rng, pegs, discs), random(rng, pegs, discs));
    let (mut oracle, mut times) = (Solver::new(&Job::new()).oracle(&goal), Vec::new());
    while here != goal && times.len() < 10_000 {
        let (best, time) = timed(|| oracle.best_moves(&here).unwrap());
        times.push(time);
        let choice = if times.len() % astray == 0 { here.legal_moves() } else { best };
        here.play(rng.choice(choice).unwrap()).unwrap();
    }
    times.remove(0);
    times.sort_by(f64::total_cmp);
    let measured = format!(
        "median {}, worst {}",
        seconds(times[times.len() / 2]),
        seconds(times[times.len() - 1])
    );
    figure(&format!("hints after the first, {pegs} pegs, {discs} discs, {player}"), &measured);
}

pub fn run() {
    batch_of_14();
    paths_from_cold(20, 20);
    paths_from_cold(24, 5);
    hints(4, 20, usize::MAX, "all followed");
    hints(4, 12, 4, "every fourth move random");
    hints(4, 16, 4, "every fourth move random");
    hints(3, 64, 4, "every fourth move random");
    let rng = &mut Rng::with_seed(3);
    for (pegs, discs) in [(4, 8), (3, 10_000)] {
        let (start, goal) = (random(rng, pegs, discs), random(rng, pegs, discs));
        let arguments = format!("distance --pegs {pegs} --from {start} --to {goal}");
        let (output, time) = best_of(5, || program(&arguments).output().unwrap());
        assert!(output.status.success());
        figure(
            &format!("`distance`, {pegs} pegs, {discs} discs, the whole process"),
            &seconds(time),
        );
    }
}
