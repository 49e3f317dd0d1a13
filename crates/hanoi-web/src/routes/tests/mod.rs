//! The server's replies, with no socket: each request is handed to the router with its addresses.

mod limits;

use super::*;
use axum::body::to_bytes;
use std::time::Duration;
use tempfile::TempDir;
use tower::ServiceExt;

const TEACHER: &str = "127.0.0.1";
const PUPIL: &str = "192.0.2.7";
const SERVER: &str = "192.0.2.1";

struct Site {
    router: Router,
    dir: TempDir,
}

impl Site {
    fn new() -> Self {
        Self::in_dir(tempfile::tempdir().unwrap())
    }

    fn in_dir(dir: TempDir) -> Self {
        let (names, proofs) = (vec!["teacher.example".into()], Some(dir.path().join("proofs")));
        let settings = Settings { names, dir: proofs, ..Settings::default() };
        Self { router: router(settings), dir }
    }

    fn send(
        &self,
        who: &str,
        line: &str,
        headers: &[(&str, &str)],
        body: String,
    ) -> (u16, Vec<u8>) {
        let (method, path) = line.split_once(' ').unwrap();
        let ours = if who == TEACHER { TEACHER } else { SERVER };
        let ends = Ends { ours: ours.parse().ok(), theirs: who.parse().unwrap() };
        let request = Request::builder().method(method).uri(path).extension(ConnectInfo(ends));
        let mut request = request.body(Body::from(body)).unwrap();
        for (name, value) in
            [("host", ours), ("content-type", "application/json")].iter().chain(headers)
        {
            let name: header::HeaderName = name.parse().unwrap();
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
            let response = self.router.clone().oneshot(request).await.unwrap();
            assert_eq!(response.headers()[header::CONTENT_SECURITY_POLICY], POLICY);
            let status = response.status().as_u16();
            (status, to_bytes(response.into_body(), usize::MAX).await.unwrap().into())
        })
    }

    fn call(&self, who: &str, line: &str, body: Value) -> (u16, Value) {
        let (status, body) = self.send(who, line, &[], body.to_string());
        (status, serde_json::from_slice(&body).unwrap_or_default())
    }

    fn ask(&self, question: Value) -> Value {
        let (status, answer) = self.call(PUPIL, "POST /api/ask", question);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    fn ending(&self) -> Value {
        loop {
            let job = self.call(TEACHER, "GET /api/job", Value::Null).1["job"].take();
            if job["state"] != "running" {
                return job;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

#[test]
fn only_our_own_host_and_origin_are_admitted() {
    let site = Site::new();
    for (who, host, origin, status) in [
        (TEACHER, "localhost:8064", None, 200),
        (TEACHER, "[::1]:8064", Some("http://[::1]:8064"), 200),
        (PUPIL, "192.0.2.1:8064", Some("http://192.0.2.1:8064"), 200),
        (PUPIL, "Teacher.example:8064", None, 200),
        (TEACHER, "other.example:8064", None, 403),
        (TEACHER, "localhost.other.example", None, 403),
        (TEACHER, "192.0.2.9", None, 403),
        (TEACHER, "", None, 403),
        (TEACHER, "localhost:8064", Some("http://other.example"), 403),
        (TEACHER, "localhost:8064", Some("http://localhost:3000"), 403),
        (TEACHER, "localhost:8064", Some("null"), 403),
    ] {
        let headers: Vec<_> =
            origin.map(|it| ("origin", it)).into_iter().chain([("host", host)]).collect();
        for line in ["GET /", "GET /api/job"] {
            assert_eq!(site.send(who, line, &headers, String::new()).0, status, "{headers:?}");
        }
    }
}

#[test]
fn a_pupil_can_watch_a_proof_but_not_start_or_cancel_one() {
    let (site, endless) = (Site::new(), json!({ "pegs": 4, "discs": 31 }));
    assert_eq!(site.call(PUPIL, "POST /api/job", endless.clone()).0, 403);
    assert_eq!(site.call(SERVER, "POST /api/job", endless.clone()).0, 200);
    assert_eq!(site.call(TEACHER, "POST /api/job", endless).0, 400, "one proof at a time");
    assert_eq!(site.call(PUPIL, "DELETE /api/job", Value::Null).0, 403);
    let seen = site.call(PUPIL, "GET /api/job", Value::Null).1;
    assert_eq!((&seen["local"], &seen["job"]["state"]), (&json!(false), &json!("running")));
    assert_eq!(site.call(PUPIL, "GET /api/proofs/4", Value::Null).0, 200);
    site.call(TEACHER, "DELETE /api/job", Value::Null);
    assert_eq!(site.ending()["state"], "cancelled");
}

#[test]
fn four_peg_minima_appear_while_their_proof_runs() {
    let site = Site::new();
    site.call(TEACHER, "POST /api/job", json!({ "pegs": 4, "discs": 31 }));
    let minimum = loop {
        let mut finished = site.call(PUPIL, "GET /api/proofs/4", Value::Null).1;
        match finished["sizes"].get_mut(14) {
            Some(size) => break size["minimum"].take(),
            None => std::thread::sleep(Duration::from_millis(5)),
        }
        assert_eq!(site.call(PUPIL, "GET /api/job", Value::Null).1["job"]["state"], "running");
    };
    site.call(TEACHER, "DELETE /api/job", Value::Null);
    assert_eq!((minimum, site.ending()["state"].take()), (json!("129"), json!("cancelled")));
}

#[test]
fn proofs_outlast_the_server_and_only_their_files_are_served() {
    let site = Site::new();
    for pegs in [3, 4, 5] {
        site.call(TEACHER, "POST /api/job", json!({ "pegs": pegs, "discs": 12 }));
        assert_eq!(site.ending()["state"], "verified");
    }
    let site = Site::in_dir(site.dir);
    for (pegs, minimum) in [(4, "81"), (5, "47")] {
        let finished = site.call(PUPIL, &format!("GET /api/proofs/{pegs}"), Value::Null).1;
        assert_eq!(finished["sizes"][11]["minimum"], minimum);
    }
    std::fs::write(site.dir.path().join("proofs/marks.txt"), "private").unwrap();
    let get = |path: &str| site.send(PUPIL, &format!("GET {path}"), &[], String::new());
    let stored = std::fs::read(site.dir.path().join("proofs/4-pegs/skew3.npy")).unwrap();
    assert_eq!(get("/api/proofs/4/skew3.npy"), (200, stored));
    std::fs::write(site.dir.path().join("proofs/4-pegs/own.txt"), "private").unwrap();
    for path in [
        "/api/proofs/4/own.txt",
        "/api/proofs/4/..%2Fmarks.txt",
        "/api/proofs/4/hanoi.lock",
        "/../Cargo.toml",
    ] {
        assert_eq!(get(path).0, 404, "{path}");
    }
}

#[test]
fn questions_past_a_limit_or_badly_put_are_refused_with_the_cause() {
    let site = Site::new();
    let long = "A B\nB A\n".repeat(5001);
    for (question, status, cause) in [
        (json!({ "ask": "hint", "pegs": 9, "from": "A" }), 422, "3 to 8 pegs"),
        (json!({ "ask": "hint", "pegs": 4, "from": "A".repeat(40) }), 422, "discs"),
        (json!({ "ask": "hint", "pegs": 3, "from": "AA", "to": "C" }), 400, "disc"),
        (json!({ "ask": "graph", "pegs": 4, "discs": 9 }), 422, "1 to 4 discs"),
        (json!({ "ask": "matrices", "discs": 18 }), 422, "1 to 9 discs"),
        (json!({ "ask": "split", "pegs": 4, "discs": 4, "piles": [9, 9] }), 400, "disc"),
        (json!({ "ask": "legend", "rate": 0, "seconds": 1 }), 400, "positive"),
        (json!({ "ask": "replay", "pegs": 3, "from": "AA", "text": long }), 422, "10000 moves"),
        (json!({ "ask": "replay", "text": " ".repeat(MAX_BYTES) }), 413, "1 MiB"),
        (json!({ "ask": "fortune" }), 400, "fortune"),
    ] {
        let (found, answer) = site.call(PUPIL, "POST /api/ask", question);
        assert!(found == status && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
}

#[test]
fn a_hint_is_exact_where_the_largest_disc_must_move_more_than_once() {
    let site = Site::new();
    for (pegs, from, to, distance) in [(3, "ABB", "BAA", 5), (4, "ABBADD", "BCCAAA", 11)] {
        let puzzle = |ask| json!({ "ask": ask, "pegs": pegs, "from": from, "to": to });
        let (hint, solution) = (site.ask(puzzle("hint")), site.ask(puzzle("solution")));
        assert_eq!(hint["distance"], distance);
        assert_eq!(solution["moves"].as_array().unwrap().len(), distance);
        assert!(hint["best"].as_array().unwrap().contains(&solution["moves"][0]));
    }
}

#[test]
fn a_list_exported_in_any_format_replays_with_its_waste_marked() {
    let site = Site::new();
    let moves = [(1, 0, 2), (1, 2, 1), (2, 0, 2), (1, 1, 0), (1, 0, 2)];
    let moves = moves.map(|(disc, from, to)| json!({ "disc": disc, "from": from, "to": to }));
    for format in site.ask(json!({ "ask": "limits" }))["formats"].as_array().unwrap() {
        let export =
            json!({ "ask": "export", "pegs": 3, "from": "AA", "moves": moves, "format": format });
        let text = site.ask(export)["text"].take();
        let replay = site.ask(json!({ "ask": "replay", "pegs": 3, "from": "AA", "text": text }));
        let found = [&replay["verdict"], &replay["moves"], &replay["wasteful"]];
        assert_eq!(found, [&json!("solved"), &json!(moves), &json!([1, 4])], "{format}");
    }
}

#[test]
fn a_cell_of_a_heat_map_is_the_distance_between_its_two_positions() {
    let site = Site::new();
    let matrices = site.ask(json!({ "ask": "matrices", "discs": 3 }));
    for (matrix, cell) in [&matrices["adj"], &matrices["skew"]]
        .into_iter()
        .flat_map(|it| (0..64).map(move |cell| (it, cell)))
    {
        let (from, to) = (&matrices["rows"][cell / 8], &matrix["columns"][cell % 8]);
        let hint = site.ask(json!({ "ask": "hint", "pegs": 4, "from": from, "to": to }));
        assert_eq!(hint["distance"], matrix["cells"][cell], "{from} to {to}");
    }
}

#[test]
fn a_port_in_use_is_named() {
    let first = crate::Server::bind(Settings::default()).unwrap();
    assert!(first.address().ip().is_loopback() && first.network_addresses().is_empty());
    let second = crate::Server::bind(Settings { address: first.address(), ..Settings::default() });
    let message = second.err().unwrap().to_string();
    assert!(message.starts_with(&format!("port {} is in use", first.address().port())));
}
