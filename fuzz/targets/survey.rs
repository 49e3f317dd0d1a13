//! A survey from a forged checkpoint or result ends, and counts every position once.

#![no_main]

use hanoi::Position;
use hanoi_fuzz::Folder;
use std::sync::LazyLock;

static GENUINE: LazyLock<[Folder; 2]> = LazyLock::new(|| {
    let samples = Folder::sample("crates/hanoi-search/src/survey/samples");
    ["checkpoint", "result"].map(|kind| {
        let bytes = samples.0[&format!("version-1.{kind}")].clone();
        Folder([(format!("survey-4-pegs-6-discs-from-0.{kind}"), bytes)].into())
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [which, edits @ ..] = input else { return };
    let (_dir, job) = GENUINE[usize::from(*which) % 2].edited(edits).write();
    if let Ok(found) = hanoi::survey(&Position::tower(4, 6, 0).unwrap(), &job) {
        assert_eq!(found.positions(), 4096);
        assert!(found.widest() <= found.depth() && !found.levels.contains(&0));
    }
});
