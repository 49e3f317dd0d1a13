//! Positions in every notation: what is read writes back and reads the same.

#![no_main]

use hanoi::{Notation, Statement, notation};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (from, to) = text.split_once('\n').map_or((text, None), |(from, to)| (from, Some(to)));
    for notation in [Notation::Standard, Notation::Sage, Notation::Gym] {
        for (pegs, discs) in [(None, None), (Some(4), None), (None, Some(3)), (Some(30), Some(2))] {
            let statement = Statement { pegs, discs, from: Some(from), to, notation };
            let Ok((start, goal)) = statement.positions() else { continue };
            start.check_same_puzzle(&goal).unwrap();
            assert!(pegs.is_none_or(|pegs| pegs == start.pegs()));
            assert!(discs.is_none_or(|discs| discs == start.discs()));
            for (written, notation) in [
                (start.to_string(), Notation::Standard),
                (format!("{:?}", start.stacks()), Notation::Standard),
                (format!("{:?}", start.places()), Notation::Gym),
            ] {
                let again = notation::position(&written, notation, Some(start.pegs()));
                assert_eq!(again.as_ref(), Ok(&start), "{written}");
            }
        }
        if let Ok((stacks, goal)) = notation::scrambled_pair(from, to, notation, None) {
            let again = notation::Stacks::parse(&stacks.to_string(), Notation::Standard).unwrap();
            assert_eq!(again.lists(), stacks.lists());
            stacks.sorted(goal.pegs()).unwrap();
        }
    }
});
