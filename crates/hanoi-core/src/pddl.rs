//! Puzzles as PDDL problems, in and out.
//!
//! `(on a b)` facts give the positions, and whatever is never on something is a peg. Collections
//! disagree on which way `smaller` runs, but a peg is always on its large side, so the facts about
//! pegs settle it. A disc's number is then one more than the number of discs smaller than it.

use crate::{Board, Error, Peg, Position, Result, check_pegs};
use std::collections::{HashMap, HashSet};
use std::fmt::Write;

/// The most discs of a problem that is written, since it needs a fact for every two of them.
const MAX_WRITTEN_DISCS: usize = 1000;

/// Three times the largest problem that is written. Reading takes many times a text's memory.
const MAX_READ_BYTES: usize = 32 << 20;

/// The domain of the problems that [`Problem::to_pddl`] writes.
pub const DOMAIN: &str = "\
(define (domain hanoi)
  (:requirements :strips)
  ; (smaller ?below ?above): ?above is smaller than ?below, and so may lie on it.
  (:predicates (smaller ?below ?above) (on ?above ?below) (clear ?thing))
  (:action move
    :parameters (?disc ?old ?new)
    :precondition (and (clear ?disc) (on ?disc ?old) (clear ?new) (smaller ?new ?disc))
    :effect (and (not (on ?disc ?old)) (clear ?old) (on ?disc ?new) (not (clear ?new)))))
";

/// What a problem calls its discs and pegs, in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    things: Vec<String>,
}

impl Names {
    /// `d1`, `d2` and so on from the smallest disc, and `peg1`, `peg2` and so on.
    pub fn standard(pegs: usize, discs: usize) -> Self {
        let discs = (1..=discs).map(|disc| format!("d{disc}"));
        Self { things: discs.chain((1..=pegs).map(|peg| format!("peg{peg}"))).collect() }
    }

    /// The discs from the smallest, and then the pegs.
    pub fn things(&self) -> &[String] {
        &self.things
    }
}

/// A puzzle, with the names that its plans use.
///
/// ```
/// # use hanoi_core::pddl::Problem;
/// let problem = Problem::new("ABB".parse()?, "BAA".parse()?);
/// assert_eq!(Problem::parse(&problem.to_pddl("swap")?)?, problem);
/// # Ok::<(), hanoi_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The initial state.
    pub start: Position,
    /// The goal.
    pub goal: Position,
    /// The objects.
    pub names: Names,
}

impl Problem {
    /// A problem with the [standard names](Names::standard).
    pub fn new(start: Position, goal: Position) -> Self {
        Self { names: Names::standard(start.pegs(), start.discs()), start, goal }
    }

    /// Reads a problem file. The pegs are A, B, C and so on in the order of its objects.
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() > MAX_READ_BYTES {
            let mebibytes = MAX_READ_BYTES >> 20;
            return Err(Error::Limit(format!("the problem is past the limit of {mebibytes} MiB")));
        }
        let text = text.to_lowercase();
        let sections = Sections::read(&text)?;
        let lies_on: HashMap<&str, &str> = on_facts(&sections.init)?.into_iter().collect();
        let mut seen = HashSet::new();
        let mentioned = sections.init.iter().flat_map(|fact| &fact.words[1..]);
        let objects = sections.objects.iter().chain(mentioned).copied().filter(|&o| seen.insert(o));
        let (discs, pegs): (Vec<&str>, Vec<&str>) = objects.partition(|o| lies_on.contains_key(o));
        if let Some(name) = discs.iter().chain(&pegs).find(|name| !is_name(name)) {
            return bad(format!("{name:.40?} is no name: use letters, digits, '-' and '_'"));
        }
        // A problem in other words than 'on' must not pass for one without discs.
        let unread = sections.init.iter().chain(&sections.goal).find(|fact| fact.words.len() > 2);
        if let Some(Fact { words, line }) = unread.filter(|_| discs.is_empty()) {
            let word = words[0];
            return bad(format!(
                "line {line} has a '{word:.40}' fact, but no 'on' fact places a disc"
            ));
        }
        check_pegs(pegs.len())?;
        let discs = by_size(&sections.init, discs, &pegs)?;
        let things: Vec<&str> = discs.iter().chain(&pegs).copied().collect();
        Ok(Self {
            start: position(&sections.init, "initial state", &things, discs.len())?,
            goal: position(&sections.goal, "goal", &things, discs.len())?,
            names: Names { things: things.into_iter().map(String::from).collect() },
        })
    }

    /// The text of a problem file for [`DOMAIN`].
    pub fn to_pddl(&self, name: &str) -> Result<String> {
        let (things, count) = (self.names.things(), self.start.discs());
        if count > MAX_WRITTEN_DISCS {
            return Err(Error::Limit(format!(
                "{count} discs is past the limit of {MAX_WRITTEN_DISCS} for a PDDL problem"
            )));
        }
        let (discs, pegs) = things.split_at(count);
        let thing = |number: u32| &things[number as usize - 1];
        let stacked = |board: &Board| -> String {
            let fact = |disc| format!(" (on {} {})", thing(disc), thing(board.beneath(disc)));
            (1..=count as u32).map(fact).collect()
        };
        let objects = [pegs, discs].concat().join(" ");
        let mut text = format!(
            "(define (problem {name})\n  (:domain hanoi)\n  (:objects {objects})\n  (:init"
        );
        for (i, below) in things.iter().enumerate().skip(1) {
            text += "\n   ";
            for above in &discs[..i.min(count)] {
                let _ = write!(text, " (smaller {below} {above})");
            }
        }
        let start = Board::new(&self.start);
        let clear = (0..pegs.len()).map(|peg| format!(" (clear {})", thing(start.top(peg as Peg))));
        let (on, goal) = (stacked(&start), stacked(&Board::new(&self.goal)));
        Ok(format!("{text}\n   {on}\n   {})\n  (:goal (and{goal})))\n", clear.collect::<String>()))
    }
}

struct Fact<'a> {
    words: Vec<&'a str>,
    line: usize,
}

#[derive(Default)]
struct Sections<'a> {
    objects: Vec<&'a str>,
    init: Vec<Fact<'a>>,
    goal: Vec<Fact<'a>>,
}

impl<'a> Sections<'a> {
    /// Collects the innermost lists, each under the section that it lies in.
    fn read(text: &'a str) -> Result<Self> {
        let (mut sections, mut problems) = (Self::default(), 0);
        let (mut depth, mut section, mut words) = (0usize, "", None::<Vec<&str>>);
        for (line, token) in tokens(text) {
            match token {
                "(" => (depth, words) = (depth + 1, Some(Vec::new())),
                ")" if depth == 0 => return bad(format!("line {line}: a ')' closes nothing")),
                ")" => {
                    depth -= 1;
                    match (section, words.take().filter(|words| !words.is_empty())) {
                        (":objects", Some(words)) => sections.objects = untyped(&words[1..]),
                        (":init", Some(words)) => sections.init.push(Fact { words, line }),
                        (":goal", Some(words)) => sections.goal.push(Fact { words, line }),
                        _ => {}
                    }
                    section = if depth < 2 { "" } else { section };
                }
                word => {
                    let Some(words) = &mut words else { continue };
                    match (words.is_empty(), depth, word) {
                        (true, 2, "problem") => problems += 1,
                        (true, 2, _) => section = word,
                        (true, _, "not" | "or" | "imply" | "forall" | "exists")
                            if matches!(section, ":init" | ":goal") =>
                        {
                            return bad(format!("line {line}: a position cannot use '{word}'"));
                        }
                        _ => {}
                    }
                    words.push(word);
                }
            }
        }
        match problems {
            0 => bad("there is no (define (problem ...)); give the problem, not the domain".into()),
            2.. => bad(format!("there are {problems} problems; give one at a time")),
            _ if depth > 0 => bad("the text ends before its brackets are closed".into()),
            _ => Ok(sections),
        }
    }
}

fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.split_terminator('\n')).flat_map(|(number, line)| {
        let code = line.split('\r').map(|part| part.split(';').next().unwrap_or_default());
        let pieces =
            code.flat_map(str::split_whitespace).flat_map(|w| w.split_inclusive(['(', ')']));
        let halves = pieces.flat_map(|piece| {
            let (word, bracket) = piece.split_at(piece.find(['(', ')']).unwrap_or(piece.len()));
            [word, bracket]
        });
        halves.filter(|token| !token.is_empty()).map(move |token| (number, token))
    })
}

/// Whether a plan can use this name.
fn is_name(name: &str) -> bool {
    let fits = |symbol: char| symbol.is_alphanumeric() || "-_".contains(symbol);
    name.len() <= 200 && !name.starts_with('-') && name.chars().all(fits)
}

/// The objects of a list such as `d1 d2 - disc`.
fn untyped<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let is_type = |i: usize| words[i].starts_with('-') || i > 0 && words[i - 1] == "-";
    (0..words.len()).filter(|&i| !is_type(i)).map(|i| words[i]).collect()
}

fn on_facts<'a>(facts: &[Fact<'a>]) -> Result<Vec<(&'a str, &'a str)>> {
    let on = facts.iter().filter(|fact| fact.words[0] == "on");
    on.map(|fact| match fact.words[1..] {
        [above, below] => Ok((above, below)),
        _ => bad(format!("line {}: an 'on' fact names two things", fact.line)),
    })
    .collect()
}

/// The discs from the smallest.
fn by_size<'a>(init: &[Fact<'a>], mut discs: Vec<&'a str>, pegs: &[&str]) -> Result<Vec<&'a str>> {
    let mut facts: HashSet<(&str, &str)> = HashSet::new();
    for fact in init {
        if let ["smaller" | "larger" | "bigger" | "smaller-than", first, second] = fact.words[..] {
            facts.insert((first, second));
        }
    }
    let Some(&some_disc) = discs.first() else { return Ok(discs) };
    let large_first = pegs.iter().any(|&peg| facts.contains(&(peg, some_disc)));
    let fits = |small: &str, large: &str| {
        facts.contains(&if large_first { (large, small) } else { (small, large) })
    };
    let mut smaller_things: HashMap<&str, usize> = HashMap::new();
    for &(first, second) in facts.iter().filter(|fact| fact.0 != fact.1) {
        *smaller_things.entry(if large_first { first } else { second }).or_default() += 1;
    }
    discs.sort_by_key(|disc| smaller_things.get(disc));
    for (i, &small) in discs.iter().enumerate() {
        for &large in discs[i + 1..].iter().chain(pegs) {
            if fits(small, large) == fits(large, small) {
                let fault = if fits(small, large) { "disagree on" } else { "do not give" };
                return bad(format!(
                    "the 'smaller' facts {fault} the order of {small} and {large}"
                ));
            } else if fits(large, small) {
                return bad(format!("the 'smaller' facts on {small} and {large} fit no order"));
            }
        }
    }
    Ok(discs)
}

fn position(facts: &[Fact<'_>], part: &str, things: &[&str], discs: usize) -> Result<Position> {
    let numbers: HashMap<&str, usize> = things.iter().copied().zip(0..).collect();
    let (mut beneath, mut covering) = (vec![None; discs], vec![None; things.len()]);
    for (above, below) in on_facts(facts)? {
        let cause = match (numbers.get(above), numbers.get(below)) {
            (Some(&disc), Some(&thing)) if disc < discs => {
                if thing <= disc {
                    "puts a disc on one that is no larger"
                } else if *beneath[disc].get_or_insert(thing) != thing {
                    "puts a disc in a second place"
                } else if *covering[thing].get_or_insert(disc) != disc {
                    "puts a second disc on one thing"
                } else {
                    continue;
                }
            }
            _ => "does not put a known disc on a known disc or peg",
        };
        return bad(format!("in the {part}, (on {above} {below}) {cause}"));
    }
    let mut places = vec![0; discs];
    for disc in (0..discs).rev() {
        let Some(thing) = beneath[disc] else {
            return bad(format!("the {part} does not say what {} is on", things[disc]));
        };
        places[disc] = if thing < discs { places[thing] } else { (thing - discs) as Peg };
    }
    Position::new(things.len() - discs, places)
}

fn bad<T>(cause: String) -> Result<T> {
    Err(Error::Input(cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL_FIRST: &str = "; two rings\r\n(DEFINE (PROBLEM Rings) (:domain towers)
        (:objects Big Tiny - ring Left Mid Right - rod)
        (:init (smaller Tiny Big) (smaller Tiny Left) (smaller Tiny Mid) (smaller Tiny Right)
          (smaller Big Left)(smaller Big Mid) (smaller Big Right) ; (on Big Right)
          (on Tiny Mid) (on Big Left) (clear Tiny) (clear Big) (clear Right))
        (:goal (and (on Tiny Big) (on Big Right))))";

    #[test]
    fn the_facts_about_pegs_show_which_way_smaller_runs() {
        let problem = Problem::parse(SMALL_FIRST).unwrap();
        assert_eq!([problem.start.to_string(), problem.goal.to_string()], ["AB", "CC"]);
        assert_eq!(problem.names.things(), ["tiny", "big", "left", "mid", "right"]);
        assert_eq!(Problem::parse(&problem.to_pddl("again").unwrap()).unwrap(), problem);
    }

    #[test]
    fn written_problems_are_read_back() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..100 {
            let (pegs, discs) = (random.usize(3..13), random.usize(..13));
            let mut position = || Position::from_index(pegs, discs, random.u64(..)).unwrap();
            let problem = Problem::new(position(), position());
            assert_eq!(Problem::parse(&problem.to_pddl("p").unwrap()).unwrap(), problem);
        }
    }

    #[test]
    fn faults_are_named() {
        for (old, new, message) in [
            ("(on Tiny Big)", "", "the goal does not say what tiny is on"),
            ("(on Tiny Mid) (on Big Left)", "(on Tiny Mid) (on Big Tiny)", "no larger"),
            ("(on Tiny Mid)", "(on Tiny Left)", "a second disc"),
            ("(smaller Tiny Big)", "", "do not give the order of"),
            ("(on Tiny Big)", "(not (on Tiny Big))", "line 7: a position cannot use 'not'"),
            ("Right))))", "Right)))", "before its brackets are closed"),
            ("(on ", "(above ", "no 'on' fact places a disc"),
            ("Mid", "M[d", "is no name"),
            ("(PROBLEM", "(DOMAIN", "give the problem"),
        ] {
            let error = Problem::parse(&SMALL_FIRST.replace(old, new)).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
