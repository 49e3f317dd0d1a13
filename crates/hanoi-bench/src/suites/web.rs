//! Requests over HTTP at the largest sizes that the page offers. Hints are timed alone, beside a
//! proof, and for a class.

use crate::report::{figure, seconds, timed};
use hanoi::{Peg, Position};
use hanoi_web::{Server, Settings};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

const PUPILS: u64 = 30;

pub fn run() {
    let dir = tempfile::tempdir().unwrap();
    let settings = Settings { dir: Some(dir.path().into()), ..Settings::default() };
    let server = Server::bind(settings).unwrap();
    let address = server.address();
    std::thread::spawn(|| server.run());

    let limits = request(address, "POST /api/ask", &json!({ "ask": "limits" }));
    let size = |(pegs, discs): (&String, &Value)| {
        (pegs.parse().unwrap(), discs.as_u64().unwrap() as usize)
    };
    let sizes: Vec<(usize, usize)> = limits["play"].as_object().unwrap().iter().map(size).collect();
    largest_requests(address);
    let mut random = fastrand::Rng::with_seed(8);
    for beside in ["", ", beside a proof"] {
        if !beside.is_empty() {
            request(address, "POST /api/job", &json!({ "pegs": 4, "discs": 32 }));
        }
        for &(pegs, discs) in &sizes {
            let game = |_| play(address, &anywhere(pegs, discs, &mut random), &mut random);
            let work = format!("{pegs} pegs, {discs} discs, 5 goals of one's own{beside}");
            report(&work, (0..5).flat_map(game).collect());
        }
        for goals in ["the towers", "goals of their own"] {
            let pupil = |seed: u64| {
                let (pegs, discs) = sizes[seed as usize % sizes.len()];
                let mut random = fastrand::Rng::with_seed(seed);
                let goal = match goals {
                    "the towers" => Position::tower(pegs, discs, pegs as Peg - 1).unwrap(),
                    _ => anywhere(pegs, discs, &mut random),
                };
                std::thread::spawn(move || play(address, &goal, &mut random))
            };
            let class: Vec<_> = (0..PUPILS).map(pupil).collect();
            let times = class.into_iter().flat_map(|pupil| pupil.join().unwrap()).collect();
            report(&format!("{PUPILS} pupils, never pausing, to {goals}{beside}"), times);
        }
    }
    let status = request(address, "DELETE /api/job", &Value::Null);
    assert_eq!(status["job"]["discs"], 32);
    while request(address, "GET /api/job", &Value::Null)["job"]["state"] == "running" {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let ended = request(address, "GET /api/job", &Value::Null);
    assert_eq!(ended["job"]["state"], "cancelled", "the proof ran throughout");
}

/// Each other question at its dearest, with the length of one part of its answer as a check.
fn largest_requests(address: SocketAddr) {
    let (from, to, text) = ("ABCDEABCDE", "EDCBAEDCBA", "E B\nB E\n".repeat(5000));
    let tower = "A".repeat(12);
    for (work, question, part, length) in [
        (
            "a solution of 4095 moves",
            json!({ "ask": "solution", "pegs": 3, "from": tower }),
            "/moves",
            4095,
        ),
        (
            "10,000 pasted moves, 5 pegs, 10 discs",
            json!({ "ask": "replay", "pegs": 5, "from": from, "to": to, "text": text }),
            "/moves",
            10_000,
        ),
        ("the table to 64 discs", json!({ "ask": "table", "discs": 64 }), "/rows", 384),
        (
            "the best splits, 8 pegs, 64 discs",
            json!({ "ask": "splits", "pegs": 8, "discs": 64 }),
            "/best",
            12,
        ),
        (
            "the graph of 3 pegs, 6 discs",
            json!({ "ask": "graph", "pegs": 3, "discs": 6 }),
            "/words",
            729,
        ),
        ("heat maps of 9 discs", json!({ "ask": "matrices", "discs": 9 }), "/adj/cells", 1 << 18),
    ] {
        let (answer, time) = timed(|| request(address, "POST /api/ask", &question));
        assert_eq!(answer.pointer(part).and_then(Value::as_array).map(Vec::len), Some(length));
        figure(work, &seconds(time));
    }
}

fn report(work: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let (median, worst) = (seconds(times[times.len() / 2]), seconds(times[times.len() - 1]));
    figure(&format!("hint: {work}"), &format!("median {median}, worst {worst}"));
}

fn anywhere(pegs: usize, discs: usize, random: &mut fastrand::Rng) -> Position {
    Position::new(pegs, (0..discs).map(|_| random.u8(..pegs as Peg)).collect()).unwrap()
}

/// Follows hints from a random start for some moves, and gives the time of each.
fn play(address: SocketAddr, goal: &Position, random: &mut fastrand::Rng) -> Vec<f64> {
    let (mut here, mut times, mut expected) =
        (anywhere(goal.pegs(), goal.discs(), random), Vec::new(), None);
    while here != *goal && times.len() < 40 {
        let (from, to) = (here.to_string(), goal.to_string());
        let question = json!({ "ask": "hint", "pegs": goal.pegs(), "from": from, "to": to });
        let (hint, time) = timed(|| request(address, "POST /api/ask", &question));
        let distance = hint["distance"].as_u64().unwrap();
        assert_eq!(expected.replace(distance - 1).unwrap_or(distance), distance);
        let [disc, from, to] =
            ["disc", "from", "to"].map(|key| hint["best"][0][key].as_u64().unwrap());
        here.play(hanoi::Move { disc: disc as u32, from: from as Peg, to: to as Peg }).unwrap();
        times.push(time);
    }
    times
}

fn request(address: SocketAddr, line: &str, body: &Value) -> Value {
    let (mut stream, body) = (TcpStream::connect(address).unwrap(), body.to_string());
    let request = format!(
        "{line} HTTP/1.1\r\nhost: {address}\r\nconnection: close\r\n\
         content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(request.as_bytes()).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
}
