use super::oracle;
use crate::boundary::field::Field;
use crate::boundary::ladder::Ladder;
use crate::boundary::search::{Search, Stage};
use crate::boundary::{Ladders, checkpoint, prove_towers, towers};
use crate::{Job, Store, rehearse};
use fastrand::Rng;
use hanoi_core::{Move, Position, frame_stewart, plain};

fn random(rng: &mut Rng, discs: usize) -> Position {
    // Long runs on one peg make the far pairs that uniform positions seldom are.
    let (sticks, mut peg) = (rng.u8(0..9), 0);
    let next = |_| {
        peg = if rng.u8(0..10) < sticks { peg } else { rng.u8(0..4) };
        peg
    };
    Position::new(4, (0..discs).map(next).collect()).unwrap()
}

fn random_pair(rng: &mut Rng, discs: usize) -> (Position, Position) {
    let pairs = std::iter::repeat_with(|| (random(rng, discs), random(rng, discs)));
    { pairs }.find(|(start, goal)| start.places().last() != goal.places().last()).unwrap()
}

fn all_positions(discs: usize) -> impl Iterator<Item = Position> {
    (0..1 << (2 * discs)).map(move |index| Position::from_index(4, discs, index).unwrap())
}

fn frame_stewart(discs: usize) -> u64 {
    frame_stewart::moves(4, discs as u64).unwrap().try_into().unwrap()
}

fn swept(search: &Search, bound: u16, down_to: usize, job: &Job) -> Option<Stage> {
    search.down_to(down_to, search.begin(bound, job).unwrap(), job).unwrap()
}

/// A lower bound that was too high anywhere would lose a position of some shortest path.
#[test]
fn every_position_of_every_shortest_path_is_kept_at_every_window() {
    let (rng, job, pairs) = (&mut Rng::with_seed(1), Job::new(), Ladders::default());
    for (discs, count) in [(1, 5), (2, 20), (4, 40), (6, 60), (7, 40), (8, 20), (9, 6)] {
        for (start, goal) in (0..count).map(|_| random_pair(rng, discs)) {
            let (behind, ahead) = (oracle(&start), oracle(&goal));
            let on_paths =
                all_positions(discs).filter(|at| behind(at) + ahead(at) == ahead(&start));
            let on_paths: Vec<Position> = on_paths.collect();
            for window in 0..discs {
                let answer = pairs
                    .solve_in_windows(&start, &goal, &mut (0..=u32::MAX), &|_| window, &job)
                    .unwrap();
                assert_eq!(answer.distance(), ahead(&start), "{start} to {goal}, window {window}");
                let paths = answer.into_paths(&job).unwrap();
                for at in &on_paths {
                    assert_eq!(
                        paths.moves_left(at),
                        Some(ahead(at)),
                        "{start} to {goal} at {at}, window {window}"
                    );
                }
            }
        }
    }
}

/// Too large for the plain search, and large enough for many tiles and for coarse tables.
#[test]
fn wide_and_narrow_windows_agree_on_large_pairs() {
    let (rng, job, pairs) = (&mut Rng::with_seed(2), Job::new(), Ladders::default());
    for (start, goal) in (0..12).map(|_| random_pair(rng, 14)) {
        let distance = |from, to, window| {
            pairs
                .solve_in_windows(from, to, &mut (0..=u32::MAX), &|_| window, &job)
                .unwrap()
                .distance()
        };
        let found =
            [distance(&start, &goal, 11), distance(&goal, &start, 9), distance(&start, &goal, 6)];
        assert_eq!(found, [found[0]; 3], "{start} to {goal}");
    }
}

#[test]
fn the_symmetric_search_keeps_every_shortest_clearing_and_finds_none_below() {
    let job = Job::new();
    for discs in 1..=9 {
        let moved: Vec<Position> =
            all_positions(discs).filter(|at| at.places()[discs - 1] != 0).collect();
        let to_moved = plain::distances(&moved).unwrap();
        let behind = oracle(&Position::tower(4, discs, 0).unwrap());
        let on_paths = all_positions(discs)
            .zip(&to_moved)
            .filter(|(at, ahead)| behind(at) + *ahead == to_moved[0]);
        let on_paths: Vec<_> = on_paths.collect();
        for window in 0..discs {
            let mut ladder = Ladder::new(window);
            ladder.raise(discs, &job).unwrap();
            let (search, shortest) =
                (Search::clearing(&ladder, discs, &job).unwrap(), to_moved[0] as u16);
            assert!(swept(&search, shortest - 1, 0, &job).is_none());
            for slack in [0, 5] {
                let last = swept(&search, shortest + slack, 0, &job).unwrap();
                assert_eq!(last.bound, shortest);
                for &(ref at, &ahead) in &on_paths {
                    assert_eq!(
                        search.moves_left(&last, at),
                        Some(ahead as u16),
                        "{at}, window {window}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_threads_never_change_a_minimum() {
    let expected = prove_towers(15, &Job::new().with_threads(1)).unwrap();
    assert_eq!(prove_towers(15, &Job::new().with_threads(2)).unwrap(), expected);
    for (discs, proof) in (1..).zip(expected) {
        let mut position = Position::tower(4, discs, 0).unwrap();
        proof.solution().into_iter().for_each(|step| position.play(step).unwrap());
        assert_eq!(position.tower_peg(), Some(3));
        assert_eq!([proof.minimum(), proof.solution().len() as u64], [frame_stewart(discs); 2]);
    }
}

#[test]
fn a_search_resumes_from_the_checkpoint_of_any_sweep() {
    let dir = tempfile::tempdir().unwrap();
    let job = Job::new().with_dir(dir.path());
    let mut store = Store::open(&job, "test").unwrap();
    let mut ladder = Ladder::new(6);
    ladder.raise(13, &job).unwrap();
    let search = Search::clearing(&ladder, 12, &job).unwrap();
    let expected = towers::opening(&search, &swept(&search, 41, 0, &job).unwrap(), &job).unwrap();
    for level in 0..12 {
        checkpoint::write_stage(
            &mut store,
            &search,
            &swept(&search, 41, level, &job).unwrap(),
            &job,
        )
        .unwrap();
        let resumed = checkpoint::read_stage(&store, &search, &job).unwrap().unwrap();
        let last = (0..level).fold(resumed, |stage, _| search.step(stage, &job).unwrap().unwrap());
        assert_eq!(towers::opening(&search, &last, &job).unwrap(), expected);
    }
    assert!(
        checkpoint::read_stage(&store, &Search::clearing(&ladder, 13, &job).unwrap(), &job)
            .unwrap()
            .is_none()
    );
}

#[test]
fn ranks_share_the_field_of_one_process_and_resume_each_others_checkpoints() {
    let (dir, level) = (tempfile::tempdir().unwrap(), 9);
    // Gives each rank's part of the field, and the path that the rest of the search finds.
    let run = |ranks, resumes: bool| {
        rehearse(ranks, |link| {
            let job = Job::new().with_threads(1).with_dir(dir.path()).with_ranks(link);
            let mut store = Store::open(&job, "test").unwrap();
            let mut ladder = Ladder::new(8);
            ladder.raise(16, &job).unwrap();
            let search = Search::clearing(&ladder, 16, &job).unwrap();
            let stage = match resumes {
                true => checkpoint::read_stage(&store, &search, &job).unwrap().unwrap(),
                false => swept(&search, 81, level, &job).unwrap(),
            };
            checkpoint::write_stage(&mut store, &search, &stage, &job).unwrap();
            let part = stage.field.arrivals().to_vec();
            let last = search.down_to(0, stage, &job).unwrap().unwrap();
            (part, towers::opening(&search, &last, &job).unwrap())
        })
    };
    let (whole, path) = run(1, false).remove(0);
    for (ranks, resumes) in [(2, true), (3, false), (2, true), (1, true)] {
        let (parts, paths): (Vec<_>, Vec<_>) = run(ranks, resumes).into_iter().unzip();
        assert!(ranks == 1 || parts.iter().all(|part| part.len() < whole.len()));
        assert!(
            Field::new(parts.concat()).arrivals() == whole && paths == vec![path.clone(); ranks]
        );
    }
}

#[test]
fn a_rank_that_meets_its_budget_stops_them_all() {
    let endings = rehearse(2, |link| {
        let job = Job::new().with_threads(1).with_memory(64 << 20);
        let _taken = job.reserve(link.rank() as u128 * (63 << 20), "something else");
        prove_towers(20, &job.with_ranks(link)).unwrap_err().error.to_string()
    });
    let is_clear =
        |text: &String| text.starts_with("on rank 1, ") && text.contains("proved for up to");
    assert!(endings.iter().all(is_clear), "{endings:?}");
}

/// Every position on a shortest path, as the last sweep has them.
fn corridor(search: &Search, last: &Stage) -> Vec<Position> {
    let (mut all, mut layer) = (Vec::new(), vec![Position::tower(4, search.discs, 0).unwrap()]);
    for left in (0..last.bound).rev() {
        let after = |at: &Position| {
            at.legal_moves().into_iter().map(|step| at.after(step)).collect::<Vec<_>>()
        };
        layer = layer
            .iter()
            .flat_map(after)
            .filter(|at| search.moves_left(last, at) == Some(left))
            .collect();
        layer.sort();
        layer.dedup();
        all.extend_from_slice(&layer);
    }
    all
}

/// These are the windows of the large proofs, with many tiles to flip and coarse tables of several.
#[test]
fn wide_windows_and_symmetry_keep_the_very_same_shortest_clearings() {
    let job = Job::new();
    let ladders = [7, 9, 11].map(|window| {
        let mut ladder = Ladder::new(window);
        ladder.raise(19, &job).unwrap();
        ladder
    });
    for discs in [13, 17, 19] {
        let shortest = frame_stewart(discs) as u16 / 2 + 1;
        let mut plainest = Search::clearing(&ladders[0], discs, &job).unwrap();
        plainest.renamings = &plainest.renamings[..1];
        let expected = corridor(&plainest, &swept(&plainest, shortest + 3, 0, &job).unwrap());
        for search in ladders.iter().map(|ladder| Search::clearing(ladder, discs, &job).unwrap()) {
            assert!(swept(&search, shortest - 1, 0, &job).is_none());
            let found = corridor(&search, &swept(&search, shortest, 0, &job).unwrap());
            assert!(found == expected, "{discs} discs, window {}", search.ladder.window());
        }
    }
}

#[test]
fn a_known_solution_that_is_beaten_or_lost_is_noticed() {
    let job = Job::new();
    let mut ladder = Ladder::new(5);
    ladder.raise(9, &job).unwrap();
    let search = Search::clearing(&ladder, 9, &job).unwrap();
    let down =
        |known: &[Move]| towers::sweep_down(&search, known, &[], &mut Store::none(&job), &job);
    let mut known = towers::known_opening(9).unwrap();
    // A wasted move of disc 1 makes a solution that the search beats.
    let first = known[0];
    let via = 1 + first.to % 3;
    let longer = [&[Move { to: via, ..first }, Move { from: via, ..first }], &known[1..]].concat();
    assert_eq!(usize::from(down(&longer).unwrap().bound), known.len());
    // No sweep can hold a largest disc that moves too early.
    known.swap(0, 20);
    assert!(down(&known).is_err_and(|error| error.to_string().contains("lost a path")));
}
