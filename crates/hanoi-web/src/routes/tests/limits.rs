//! Each limit of the page from just below and just above, and what must stay bounded over a long day.

use super::*;

fn refusal(site: &Site, line: &str, body: Value) -> String {
    let (status, answer) = site.call(TEACHER, line, body.clone());
    assert_eq!(status, 422, "{body:.80}");
    answer["error"].as_str().unwrap().into()
}

#[test]
fn every_size_that_is_offered_is_answered_and_the_next_is_refused() {
    let site = Site::new();
    let limits = site.ask(json!({ "ask": "limits" }));
    let edge = |most: &Value, question: &dyn Fn(usize) -> Value| {
        let most = most.as_u64().unwrap() as usize;
        site.ask(question(1));
        site.ask(question(most));
        for past in [0, most + 1] {
            let cause = refusal(&site, "POST /api/ask", question(past));
            assert!(cause.ends_with(&format!("1 to {most} discs here, not {past}")), "{cause}");
        }
    };
    for pegs in 3..=8 {
        let most = |view: &str| &limits[view][pegs.to_string()];
        let word = |discs| "BCA".chars().cycle().take(discs).collect::<String>();
        let puzzle = |ask, discs| json!({ "ask": ask, "pegs": pegs, "from": word(discs) });
        let sized = |ask, discs| json!({ "ask": ask, "pegs": pegs, "discs": discs });
        edge(most("play"), &|discs| puzzle("solution", discs));
        edge(most("graph"), &|discs| sized("graph", discs));
        edge(&limits["split"], &|discs| sized("splits", discs));
        let past = json!({ "pegs": pegs, "discs": most("proof").as_u64().unwrap() + 1 });
        assert!(refusal(&site, "POST /api/job", past).contains("discs here"));
    }
    edge(&limits["split"], &|discs| json!({ "ask": "table", "discs": discs }));
    edge(&limits["matrices"], &|discs| json!({ "ask": "matrices", "discs": discs }));
}

#[test]
fn a_list_may_have_just_so_many_moves_and_bytes() {
    let site = Site::new();
    let replay = |text: String| json!({ "ask": "replay", "pegs": 3, "from": "AA", "text": text });
    let longest = "A B\nB A\n".repeat(5000);
    let moves = site.ask(replay(longest.clone()))["moves"].take();
    let export = |moves| json!({ "ask": "export", "pegs": 3, "from": "AA", "moves": moves, "format": "plain" });
    let mut moves = moves.as_array().unwrap().clone();
    assert_eq!(site.ask(export(moves.clone()))["text"].as_str().unwrap().lines().count(), 10_000);
    moves.push(moves[0].clone());
    for question in [export(moves), replay(longest + "A B")] {
        assert!(refusal(&site, "POST /api/ask", question).ends_with("moves here, not 10001"));
    }
    let room = MAX_BYTES - replay(String::new()).to_string().len();
    for (bytes, status) in [(room, 200), (room + 1, 413)] {
        assert_eq!(site.call(PUPIL, "POST /api/ask", replay(" ".repeat(bytes))).0, status);
    }
}

#[test]
fn numbers_at_the_end_of_their_range_are_no_fault_of_the_server() {
    let site = Site::new();
    let step = |disc: u32, to: u8| {
        let moves = [json!({ "disc": disc, "from": 0, "to": to })];
        json!({ "ask": "export", "pegs": 3, "from": "A", "moves": moves, "format": "plain" })
    };
    for (question, status) in [
        (json!({ "ask": "split", "pegs": 4, "discs": 4, "piles": [u64::MAX, 4] }), 400),
        (json!({ "ask": "split", "pegs": 8, "discs": 64, "piles": [0, 0, 0, 0, 0, 63] }), 200),
        (json!({ "ask": "legend", "rate": 1e308, "seconds": 1e308 }), 200),
        (json!({ "ask": "graph", "pegs": u64::MAX, "discs": u64::MAX }), 422),
        (step(0, 1), 400),
        (step(u32::MAX, 1), 400),
        (step(1, u8::MAX), 400),
    ] {
        assert_eq!(site.call(PUPIL, "POST /api/ask", question.clone()).0, status, "{question}");
    }
}

#[test]
fn abandoned_proofs_do_not_get_in_the_way_of_the_next() {
    let site = Site::new();
    for (pegs, discs) in [(4, 30), (5, 25), (6, 36), (4, 30), (7, 23)] {
        let target = json!({ "pegs": pegs, "discs": discs });
        assert_eq!(site.call(TEACHER, "POST /api/job", target).0, 200);
        site.call(TEACHER, "DELETE /api/job", Value::Null);
        assert_eq!(site.ending()["state"], "cancelled");
    }
    site.call(TEACHER, "POST /api/job", json!({ "pegs": 4, "discs": 14 }));
    assert_eq!(site.ending()["state"], "verified");
}
