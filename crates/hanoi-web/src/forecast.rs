//! The proofs that the page offers, and roughly what each takes.
//!
//! The page goes up to the largest runs that have been finished, so it never offers what no machine
//! could do. The costs of some sizes were measured. Between two of them a cost grows by a steady
//! factor with each disc. It is not always the larger size that is dearer, since lemmas set in.

use serde_json::{Value, json};

/// Discs, and the seconds of processor time, megabytes of memory and megabytes of files for them.
type Measured = (usize, [f64; 3]);

const TRIFLE: [f64; 3] = [0.02, 10.0, 0.05];

/// Each is `/usr/bin/time hanoi verify --dir` on the machine of `docs/performance.md`, rounded.
fn measured(pegs: usize) -> &'static [Measured] {
    match pegs {
        3 => &[(64, TRIFLE)],
        4 => &[
            (16, TRIFLE),
            (20, [0.4, 20.0, 3.0]),
            (24, [2.0, 120.0, 3.0]),
            (29, [22.0, 480.0, 3.0]),
            (30, [28.0, 550.0, 3.0]),
            (36, [515.0, 8600.0, 3.0]),
            (37, [800.0, 10_200.0, 3.0]),
            (38, [1960.0, 18_000.0, 3.0]),
        ],
        5 => &[
            (20, TRIFLE),
            (21, [0.3, 20.0, 7.0]),
            (22, [3.0, 120.0, 85.0]),
            (23, [23.0, 700.0, 590.0]),
            (24, [37.0, 700.0, 600.0]),
            (25, [94.0, 2300.0, 2200.0]),
            (26, [324.0, 6700.0, 7400.0]),
        ],
        6 => &[
            (15, TRIFLE),
            (18, [1.7, 85.0, 18.0]),
            (19, [1.7, 88.0, 18.0]),
            (20, [2.2, 43.0, 0.05]),
            (35, [2.2, 43.0, 0.05]),
            (36, [520.0, 5800.0, 6500.0]),
        ],
        7 => &[(21, TRIFLE), (22, [2.2, 80.0, 29.0]), (23, [8.0, 290.0, 120.0])],
        _ => &[(28, TRIFLE)],
    }
}

/// The most discs that the page will prove.
pub(crate) fn most_discs(pegs: usize) -> usize {
    measured(pegs).last().map_or(0, |last| last.0)
}

/// A forecast for each of 1, 2, ... discs, when the first `proved` are finished already.
pub(crate) fn all(pegs: usize, proved: usize, threads: usize) -> Value {
    // Only on four pegs does a proof go on from a smaller one.
    let spent = if pegs == 4 { cost(pegs, proved)[0] } else { 0.0 };
    let forecast = |discs| {
        let [seconds, memory, disk] = cost(pegs, discs);
        let seconds = (seconds - spent).max(0.0) / threads as f64;
        json!({ "seconds": seconds, "memory": memory * 1e6, "disk": disk * 1e6 })
    };
    (1..=most_discs(pegs)).map(forecast).collect()
}

fn cost(pegs: usize, discs: usize) -> [f64; 3] {
    let known = measured(pegs);
    let next = known.partition_point(|it| it.0 < discs);
    let ((from, below), (to, above)) = (known[next.max(1) - 1], known[next.min(known.len() - 1)]);
    let share = if from == to { 0.0 } else { (discs - from) as f64 / (to - from) as f64 };
    std::array::from_fn(|part| below[part] * (above[part] / below[part]).powf(share))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forecast_meets_the_measured_runs_and_leaves_out_finished_work() {
        let seconds = |pegs, proved, discs: usize| {
            all(pegs, proved, 2)[discs - 1]["seconds"].as_f64().unwrap().round()
        };
        assert_eq!([seconds(5, 0, 1), seconds(5, 0, 26), seconds(5, 25, 26)], [0.0, 162.0, 162.0]);
        assert_eq!([seconds(4, 0, 33), seconds(4, 30, 33), seconds(4, 40, 37)], [60.0, 46.0, 0.0]);
    }
}
