//! The four-peg matrices and proofs, through the command line.

use super::plain;
use crate::report::{comparison, figure, program, seconds, timed};

pub fn run() {
    let dir = tempfile::tempdir().unwrap();
    let (output, time) =
        timed(|| program("matrix --discs 14 --dir").arg(dir.path()).output().unwrap());
    let skew = std::fs::read(dir.path().join("skew14.npy")).unwrap();
    assert!(output.status.success());
    assert_eq!(skew[skew.len() - (1 << 28)], 113, "the tower-to-tower distance");
    figure("`matrix --discs 14`, with its 683 MiB of files", &seconds(time));
    let (_, time) = timed(|| hanoi::matrix::matrices(14, &hanoi::Job::new()).unwrap());
    figure("the same in memory", &seconds(time));
    for discs in [20, 22, 25, 30] {
        let arguments = format!("verify --pegs 4 --discs {discs}");
        let (output, time) = timed(|| program(&arguments).output().unwrap());
        assert!(output.status.success(), "every minimum is the Frame-Stewart number");
        let against = format!("one plain search of 12 discs, {}", seconds(*plain::SECONDS));
        comparison(&format!("`{arguments}`"), &seconds(time), &against, *plain::SECONDS / time);
    }
}
