use super::*;
use crate::rehearse;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

fn question(pegs: usize, discs: usize) -> Question {
    Question { pegs, discs, lemmas: true, beat: None }
}

/// The top corridor of a chain for `discs` discs with this slack over the Frame-Stewart clearing.
fn widened(job: &Job, pegs: usize, discs: usize, slack: u64) -> Finding {
    let bound = frame_stewart_clearing(pegs, discs).unwrap() + slack;
    verify(job, Question { beat: Some(2 * bound + 2), ..question(pegs, discs + 1) }).unwrap()
}

fn files(dir: &Path) -> BTreeMap<String, Vec<u8>> {
    let file = |path: std::path::PathBuf| {
        (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(&path).unwrap())
    };
    fs::read_dir(dir).unwrap().map(|entry| file(entry.unwrap().path())).collect()
}

#[test]
fn corridors_match_complete_search_member_by_member() {
    let job = Job::new().with_threads(2);
    let busy = [Lemma { discs: 6, moves: 4 }];
    for (pegs, discs, slack, lemmas) in [
        (3, 7, 9, &[][..]),
        (4, 8, 0, &[]),
        (4, 8, 3, &busy),
        (5, 7, 1, &[]),
        (5, 7, 4, &[]),
        (6, 6, 2, &[]),
        (7, 5, 1, &[]),
        (8, 5, 2, &[]),
    ] {
        let top = frame_stewart_clearing(pegs, discs).unwrap() + slack;
        let mut below = None;
        for level in chain::levels(pegs, discs, top, lemmas).unwrap() {
            let count = pegs.pow(level.discs as u32) as u64;
            let all: Vec<Position> =
                (0..count).map(|at| Position::from_index(pegs, level.discs, at).unwrap()).collect();
            let is_cleared = |position: &&Position| {
                let is_empty = |peg| !position.places().contains(&peg);
                is_empty(0) && (1..pegs as u8).any(is_empty)
            };
            let cleared: Vec<Position> = all.iter().filter(is_cleared).cloned().collect();
            let true_g = hanoi_core::plain::distances(&all[..1]).unwrap();
            let true_h = hanoi_core::plain::distances(&cleared).unwrap();
            let shape = Shape::new(pegs, level.discs);
            let lift = job.install(|| Lift::forward(&job, shape, level, 64, below)).unwrap();
            let rows: BTreeMap<_, _> = lift.shards.iter().flat_map(Shard::blocks).collect();
            let g = |position: &Position| {
                let (key, cell) = lift.shape.locate(position.places());
                u32::from(*rows.get(&key)?.get(cell)?).checked_sub(1)
            };
            let found_g: Vec<_> = all.iter().map(g).collect();
            let members = job.install(|| lift.backward()).unwrap();
            let found_h = walk::distances(job.team(), &members, &all).unwrap();
            for (at, position) in all.iter().enumerate() {
                let (g, h) = (true_g[at], true_h[at]);
                let expected = (g + h <= level.bound.into()).then_some((Some(g), h.into()));
                assert_eq!(found_h[at].map(|h| (found_g[at], h)), expected, "{position} {level:?}");
            }
            below = Some(members);
        }
    }
}

#[test]
fn corridors_match_the_plain_version_where_complete_search_is_too_slow() {
    for (pegs, discs, slack) in [(5, 11, 1), (6, 9, 1), (7, 8, 1)] {
        let found = widened(&Job::new(), pegs, discs, slack).certificate.corridors;
        let top = found.last().unwrap();
        let plain = plain::corridors(pegs as u8, discs, top.bound as u8).last().unwrap();
        assert_eq!(top.members, plain.len() as u64);
        assert_eq!(top.clearing, Some(plain[&0].1.into()));
    }
}

#[test]
fn corridors_have_the_reference_sizes() {
    // From two earlier programs, written independently of this one and of each other.
    for (pegs, discs, slack, members) in [
        (5, 9, 12, 81_950),
        (5, 14, 3, 129_633),
        (5, 19, 2, 2_215),
        (6, 13, 1, 2_475),
        (6, 16, 0, 1_507),
    ] {
        let found = widened(&Job::new(), pegs, discs, slack).certificate.corridors;
        assert_eq!(found[discs - 1].members, members, "{pegs} pegs, {discs} discs");
    }
}

#[test]
fn a_bound_that_is_too_high_is_beaten_by_a_legal_solution() {
    for (pegs, discs, minimum) in [(3, 6, 63), (4, 9, 41), (5, 12, 47), (6, 8, 21), (5, 2, 3)] {
        let ask = |moves| Question { beat: Some(moves), ..question(pegs, discs) };
        let moves = verify(&Job::new(), ask(minimum + 3)).unwrap().shorter.unwrap();
        assert_eq!(moves.len() as u64, minimum);
        let mut position = Position::tower(pegs, discs, 0).unwrap();
        moves.into_iter().for_each(|step| position.play(step).unwrap());
        assert_eq!(position.tower_peg(), Some(pegs as u8 - 1));
        assert!(verify(&Job::new(), ask(minimum + 1)).unwrap().shorter.is_some());
        assert_eq!(verify(&Job::new(), ask(minimum)).unwrap().shorter, None);
    }
}

/// Whether some discs can be cleared with each moving less than `moves` times; forgets nothing.
fn can_clear(pegs: usize, discs: usize, moves: u8) -> bool {
    let mut waiting = vec![(Position::tower(pegs, discs, 0).unwrap(), vec![0; discs])];
    let mut seen = HashSet::new();
    while let Some((position, made)) = waiting.pop() {
        if position.top(0).is_none() && (1..pegs as u8).any(|peg| position.top(peg).is_none()) {
            return true;
        }
        for step in position.legal_moves() {
            let mut next = (position.after(step), made.clone());
            next.1[step.disc as usize - 1] += 1;
            if next.1[step.disc as usize - 1] < moves && seen.insert(next.clone()) {
                waiting.push(next);
            }
        }
    }
    false
}

#[test]
fn lemmas_hold_exactly_where_a_search_that_forgets_nothing_finds_no_clearing() {
    let holds =
        |pegs, discs, moves| lemma::holds(&Job::new(), pegs, Lemma { discs, moves }).unwrap();
    for (pegs, most_discs, moves) in
        [(3, 5, 3), (3, 5, 4), (3, 5, 5), (4, 7, 3), (4, 7, 4), (4, 6, 5)]
    {
        for discs in 1..=most_discs {
            assert_eq!(holds(pegs, discs, moves), !can_clear(pegs, discs, moves as u8));
        }
    }
    // Frame-Stewart itself clears one disc fewer, so these lemmas are sharp.
    assert!(holds(4, 10, 5) && !holds(4, 9, 5));
    assert!(holds(5, 10, 4) && !holds(5, 9, 4));
}

#[test]
fn threads_and_ranks_change_no_byte() {
    let ask = Question { lemmas: false, ..question(5, 13) };
    let run = |threads, ranks| {
        let dir = tempfile::tempdir().unwrap();
        let job = || Job::new().with_threads(threads).with_dir(dir.path());
        let findings = rehearse(ranks, |link| verify(&job().with_ranks(link), ask).unwrap());
        assert!(findings.iter().all(|finding| *finding == findings[0]));
        (findings[0].clone(), files(dir.path()))
    };
    let alone = run(1, 1);
    assert_eq!((alone.0.certificate.proved, alone.0.certificate.corridors.len()), (13, 12));
    assert!(
        [(2, 1), (1, 2), (2, 3)].into_iter().all(|(threads, ranks)| run(threads, ranks) == alone)
    );
    let shared =
        rehearse(3, |link| widened(&Job::new().with_threads(1).with_ranks(link), 5, 11, 1));
    assert_eq!(shared, vec![widened(&Job::new(), 5, 11, 1); 3]);
}

#[test]
fn a_run_stopped_by_its_budget_resumes_on_other_ranks_and_mends_damage() {
    let (dir, ask) = (tempfile::tempdir().unwrap(), question(5, 21));
    let job = || Job::new().with_threads(1).with_dir(dir.path());
    let stopped = verify(&job().with_memory(7 << 20), ask).unwrap_err().error;
    assert!(matches!(&stopped, Error::Limit(text) if text.contains("up to 20 discs")), "{stopped}");
    let text = fs::read_to_string(dir.path().join("5-pegs-21-discs.certificate")).unwrap();
    assert!((10..19).contains(&Certificate::parse(&text).unwrap().corridors.len()), "{text}");

    let resumed = rehearse(2, |link| verify(&job().with_ranks(link), ask).unwrap());
    assert_eq!(resumed[0].certificate.corridors[13].members, 129_633);
    let whole = files(dir.path());
    fs::write(dir.path().join("5-pegs-21-discs-level-17.g"), "cut").unwrap();
    assert_eq!(verify(&job(), ask).unwrap(), resumed[0]);
    assert!(files(dir.path()) == whole);
}

#[test]
fn sizes_past_a_limit_are_refused_at_once_and_those_below_need_no_corridor() {
    for (pegs, discs) in [(3, 9), (3, 100_000), (5, 1_000_000), (6, 46), (9, 38), (255, 40_000)] {
        assert!(matches!(
            verify(&Job::new(), question(pegs, discs)).unwrap_err().error,
            Error::Limit(_)
        ));
    }
    for (pegs, discs) in [(5, 0), (5, 1), (5, 4), (9, 36), (255, 300)] {
        let certificate = verify(&Job::new(), question(pegs, discs)).unwrap().certificate;
        assert_eq!((certificate.proved, certificate.corridors.len()), (discs, 0));
    }
}
