//! PEBL logs: no solved trial beats its minimum, and no name becomes a formula.

#![no_main]

use hanoi::grade::pebl;
use hanoi_fuzz::GRADER;

libfuzzer_sys::fuzz_target!(|log: &str| {
    let Ok(trials) = GRADER.grade_pebl(log, None) else { return };
    for trial in &trials {
        assert_eq!(trial.excess().is_some(), trial.solved() && trial.minimum.is_some());
        assert_eq!(trial.first_move_time.is_some(), trial.moves > 0);
        assert_eq!(trial.to_json()["total_ms"].as_f64(), Some(trial.total_time));
    }
    let mut sheet = Vec::new();
    pebl::write_csv(&trials, &mut sheet).unwrap();
    let mut rows = csv::Reader::from_reader(&sheet[..]).into_records().map(Result::unwrap);
    let mut next_is_safe =
        || !rows.next().unwrap().iter().any(|it| it.starts_with(['=', '+', '@']));
    assert!(trials.iter().all(|_| next_is_safe()));
});
