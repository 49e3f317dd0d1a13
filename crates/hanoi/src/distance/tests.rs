use super::*;
use crate::Notation;
use crate::distance::sort_scrambled;
use crate::notation::{self, Stacks};
use fastrand::Rng;
use hanoi_core::plain;

/// The plain search's answers for one goal.
struct Truth(Vec<u32>);

impl Truth {
    fn new(goal: &Position) -> Self {
        Self(plain::distances(std::slice::from_ref(goal)).unwrap())
    }

    fn distance(&self, start: &Position) -> u32 {
        self.0[start.index().unwrap() as usize]
    }

    fn best_moves(&self, start: &Position) -> Vec<Move> {
        let nearer = |&step: &Move| self.distance(&start.after(step)) < self.distance(start);
        start.legal_moves().into_iter().filter(nearer).collect()
    }

    fn paths(&self, start: &Position) -> u64 {
        self.best_moves(start)
            .into_iter()
            .map(|step| self.paths(&start.after(step)))
            .sum::<u64>()
            .max(1)
    }
}

fn random(rng: &mut Rng, pegs: usize, discs: usize) -> Position {
    Position::new(pegs, (0..discs).map(|_| rng.u8(..pegs as u8)).collect()).unwrap()
}

fn replayed(start: &Position, moves: impl IntoIterator<Item = Move>) -> (Position, u32) {
    moves.into_iter().fold((start.clone(), 0), |(mut here, count), step| {
        here.play(step).unwrap();
        (here, count + 1)
    })
}

fn distance(from: &str, to: &str, pegs: usize) -> String {
    let (start, goal) = notation::pair(from, Some(to), Notation::Standard, Some(pegs)).unwrap();
    Solver::default().oracle(&goal).distance(&start).unwrap().to_string()
}

#[test]
fn all_pairs_of_small_graphs_match_the_plain_search() {
    for (pegs, discs) in [(3, 0), (4, 0), (3, 5), (4, 4), (5, 3), (6, 3)] {
        let all = || {
            (0..(pegs as u64).pow(discs as u32))
                .map(|index| Position::from_index(pegs, discs, index).unwrap())
        };
        for goal in all() {
            let (truth, mut oracle) = (Truth::new(&goal), Solver::default().oracle(&goal));
            for start in all() {
                let (distance, report) =
                    (truth.distance(&start), oracle.report(&start, Wanted::Paths).unwrap());
                let expected =
                    (distance.into(), truth.best_moves(&start), Some(truth.paths(&start).into()));
                assert_eq!(
                    (report.moves, report.best_moves.unwrap(), report.paths),
                    expected,
                    "{start} to {goal:?}"
                );
                assert_eq!(
                    replayed(&start, oracle.path(&start).unwrap()),
                    (goal.clone(), distance)
                );
                assert!(
                    oracle.bounds(&start).unwrap().at_most >= distance.into(),
                    "{start} to {goal:?}"
                );
            }
        }
    }
}

#[test]
fn the_largest_disc_may_move_two_or_three_times() {
    assert_eq!(distance("ABB", "BAA", 3), "5");
    assert_eq!(distance("ABBADD", "BCCAAA", 4), "11");
    assert_eq!(distance("AABBAABB", "CAAAAACC", 4), "25");
}

#[test]
fn the_formula_gives_every_best_first_move_between_towers() {
    for (pegs, most) in [(4, 9), (5, 7), (6, 7), (7, 7)] {
        for discs in 1..=most {
            let [start, goal] = [1, 2].map(|peg| Position::tower(pegs, discs, peg).unwrap());
            let found = Solver::default().oracle(&goal).best_moves(&start).unwrap();
            assert_eq!(found, Truth::new(&goal).best_moves(&start), "{start:?}");
        }
    }
}

#[test]
fn shortest_four_peg_solutions_are_counted_as_in_oeis_a143807() {
    for (discs, paths) in (1..).zip([1u32, 2, 2, 22, 40, 18, 2468, 11698, 11426, 2178, 74_056_628])
    {
        let [start, goal] = [0, 3].map(|peg| Position::tower(4, discs, peg).unwrap());
        assert_eq!(Solver::default().oracle(&goal).count_paths(&start).unwrap(), paths.into());
    }
}

/// Half of the moves are best ones, so the walk keeps leaving and joining the traced paths.
#[test]
fn the_four_peg_engine_is_right_all_along_a_wandering_game() {
    let (rng, solver) = (&mut Rng::with_seed(1), Solver::default());
    for discs in [2, 5, 9, 10] {
        let (mut here, goal) = (random(rng, 4, discs), random(rng, 4, discs));
        let (truth, mut engine) =
            (Truth::new(&goal), FourPegs::new(&goal, &solver.ladders, &solver.job));
        for _ in 0..150 {
            assert_eq!(engine.distance(&here).unwrap(), truth.distance(&here), "{here} to {goal}");
            if rng.bool() {
                assert_eq!(
                    engine.best_moves(&here).unwrap(),
                    truth.best_moves(&here),
                    "{here} to {goal}"
                );
            }
            let best = rng.choice(truth.best_moves(&here)).filter(|_| rng.bool());
            here = here.after(best.or(rng.choice(here.legal_moves())).unwrap());
            if rng.u8(..30) == 0 {
                here = random(rng, 4, discs);
            }
        }
    }
}

#[test]
fn a_large_pair_has_the_same_distance_reversed_and_renamed() {
    let (rng, solver) = (&mut Rng::with_seed(2), Solver::default());
    for (pegs, discs) in [(3, 3000), (4, 15), (4, 16), (4, 17), (5, 12), (8, 10)] {
        let (start, goal) = (random(rng, pegs, discs), random(rng, pegs, discs));
        let mut names: Vec<u8> = (0..pegs as u8).collect();
        rng.shuffle(&mut names);
        let renamed = |end: &Position| {
            Position::new(pegs, end.places().iter().map(|&peg| names[usize::from(peg)]).collect())
                .unwrap()
        };
        let plan = solver.oracle(&goal).plan(&start).unwrap();
        assert_eq!(plan.skip(&plan.length()).0, goal);
        assert_eq!(solver.oracle(&start).distance(&goal).unwrap(), plan.length());
        assert_eq!(
            solver.oracle(&renamed(&goal)).distance(&renamed(&start)).unwrap(),
            plan.length()
        );
        replayed(&start, plan.moves().take(10_000));
    }
}

#[test]
fn past_the_budget_the_bounds_hold_the_distance() {
    let rng = &mut Rng::with_seed(3);
    let (start, goal) = (random(rng, 4, 17), random(rng, 4, 17));
    let distance = Solver::default().oracle(&goal).distance(&start).unwrap();
    let mut oracle = Solver::new(&Job::new().with_memory(1 << 19)).oracle(&goal);
    let unanswered = oracle.report(&start, Wanted::BestMoves).unwrap_err();
    let near = goal.after(goal.legal_moves()[0]);
    assert_eq!(oracle.bounds(&near).unwrap().at_least, UBig::ONE);
    let Bounds { at_least, at_most } = unanswered.bounds.unwrap();
    assert!(UBig::from(17u8) < at_least && at_least <= distance && distance <= at_most);
}

#[test]
fn a_scrambled_search_agrees_on_sorted_starts_and_sorts_the_others() {
    let (rng, job) = (&mut Rng::with_seed(4), Job::new());
    for pegs in [3, 3, 4, 4, 5] {
        let (start, goal) = (random(rng, pegs, 5), random(rng, pegs, 5));
        let (truth, mut stacks) = (Truth::new(&goal), start.stacks());
        let found = sort_scrambled(&Stacks::new(stacks.clone()).unwrap(), &goal, &job).unwrap();
        assert_eq!(replayed(&start, found.path), (goal.clone(), truth.distance(&start)));
        assert_eq!(
            (found.best_moves, found.paths),
            (truth.best_moves(&start), truth.paths(&start).into())
        );
        stacks.iter_mut().for_each(|stack| stack.reverse());
        for step in sort_scrambled(&Stacks::new(stacks.clone()).unwrap(), &goal, &job).unwrap().path
        {
            assert_eq!(stacks[usize::from(step.from)].pop(), Some(step.disc));
            assert!(stacks[usize::from(step.to)].last().is_none_or(|&top| top > step.disc));
            stacks[usize::from(step.to)].push(step.disc);
        }
        assert_eq!(stacks, goal.stacks());
    }
    // An upside-down tower comes off in just the order in which the goal is built.
    let upside_down = Stacks::new(vec![vec![1, 2, 3, 4], vec![], vec![]]).unwrap();
    assert_eq!(sort_scrambled(&upside_down, &"CCCC".parse().unwrap(), &job).unwrap().path.len(), 4);
}

#[test]
fn a_batch_reads_the_same_however_it_was_saved() {
    let puzzles = |text: &str| {
        let rows = batch::rows(text, Notation::Standard, None).map(Vec::from_iter).unwrap();
        rows.into_iter().map(|row| row.puzzle.unwrap()).collect::<Vec<_>>()
    };
    let clean = puzzles("pegs,from,to\n3,ABB,BAA\n4,AB,DD\n");
    for text in [
        "My pairs\r\n\r\nTo;FROM; Pegs ;note\r\nbaa;abb;3;x\r\n;;;\r\n;12;4.0;\r\n",
        "from\tto\n[[3],[2,1],[]]\tBAA\nAB\tDD",
        "{\"pegs\":3,\"from\":[[3],[2,1],[]],\"to\":\"BAA\"}\n\n{\"pegs\":4,\"from\":\"AB\",\"to\":null,\"minimum\":\"2\"}",
    ] {
        assert_eq!(puzzles(text), clean, "{text}");
    }
    assert!(
        batch::rows("from,goal\nABB,BAA", Notation::Standard, None).map(Vec::from_iter).is_err()
    );
    let rows = batch::rows("from,to\r\n\r\n[[1],[],[]],C\r\nA,B", Notation::Standard, None)
        .map(Vec::from_iter)
        .unwrap();
    assert_eq!(
        rows.iter().map(|row| (row.line, row.puzzle.is_ok())).collect::<Vec<_>>(),
        [(3, false), (4, true)]
    );
}
