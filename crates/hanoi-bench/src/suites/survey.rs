//! Complete searches, distance tables and graph exports, against the rate of the plain search.

use super::plain;
use crate::report::{comparison, figure, rate, seconds, timed};
use hanoi::graph::{Format, Graph};
use hanoi::survey::DistanceTable;
use hanoi::{Job, Position};

fn against_plain(work: &str, positions: u64, time: f64) {
    let (ours, theirs) = (positions as f64 / time, plain::POSITIONS / *plain::SECONDS);
    let measured = format!("{}, {}", seconds(time), rate(ours, "positions"));
    comparison(
        work,
        &measured,
        &format!("plain search, {}", rate(theirs, "positions")),
        ours / theirs,
    );
}

fn size(start: &Position) -> u64 {
    (start.pegs() as u64).pow(start.discs() as u32)
}

pub fn run() {
    let job = Job::new();
    // On these graphs the greatest depth is the Frame-Stewart number.
    for (pegs, discs, depth) in
        [(3, 17, 131071), (4, 18, 225), (5, 15, 71), (6, 14, 45), (8, 13, 37)]
    {
        let tower = Position::tower(pegs, discs, 0).unwrap();
        let (found, time) = timed(|| hanoi::survey(&tower, &job).unwrap());
        assert_eq!((found.depth(), found.positions()), (depth, size(&tower)));
        against_plain(&format!("{pegs} pegs, {discs} discs, from a tower"), size(&tower), time);
    }

    let scattered = Position::new(4, (0..16).map(|disc| disc * 7 % 11 % 4).collect()).unwrap();
    let (found, time) = timed(|| hanoi::survey(&scattered, &job).unwrap());
    assert_eq!(found.positions(), size(&scattered));
    against_plain("4 pegs, 16 discs, with no symmetry", size(&scattered), time);

    let tower = [Position::tower(4, 14, 0).unwrap()];
    let (table, time) = timed(|| DistanceTable::new(&tower, &job).unwrap());
    assert_eq!(table.distance(&Position::tower(4, 14, 3).unwrap()), Ok(113));
    against_plain("distance table, 4 pegs, 14 discs", size(&tower[0]), time);

    let (extent, time) = timed(|| hanoi::survey::extent(4, 9, &job).unwrap());
    assert_eq!((extent.radius, extent.diameter), (30, 41));
    figure("radius and diameter, 4 pegs, 9 discs", &seconds(time));

    let (graph, mut text) = (Graph::new(4, 10).unwrap(), Vec::with_capacity(1 << 26));
    let export = graph.export(Format::Edges, None, &job).unwrap();
    let ((), time) = timed(|| export.write(&mut text).unwrap());
    let edges = text.iter().filter(|&&byte| byte == b'\n').count();
    assert_eq!(edges, 3 * ((1 << 20) - (1 << 10)));
    figure(
        "edge list, 4 pegs, 10 discs",
        &format!("{}, {}", seconds(time), rate(edges as f64 / time, "edges")),
    );
}
