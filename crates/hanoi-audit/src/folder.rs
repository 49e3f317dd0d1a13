//! Finds a certificate in a folder, reads its text, and reads files against their checksums.
//!
//! Checksums only tell damage from a false proof. A certificate with valid ones is still checked.

use crate::{Choice, Refusal, Result, fits, require};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

const LIST: &str = "hanoi-manifest.txt";
const LIST_HEADING: &str = "# hanoi work folder, version 1\n";
const TEXT_HEADING: &str = "hanoi corridor certificate, version 1\n";
const MOST_TEXT: u64 = 1 << 24;
/// How the name of a certificate's text ends.
pub const TEXT: &str = ".certificate";

/// What the text of a certificate states. None of it is believed yet.
#[derive(Default)]
pub struct Text {
    pub file: String,
    pub checksum: String,
    pub pegs: usize,
    pub goal: usize,
    pub proved: usize,
    pub lemmas: Vec<(usize, u64)>,
    pub levels: Vec<Line>,
}

pub struct Line {
    pub discs: usize,
    pub bound: u64,
    pub members: u64,
    pub clearing: Option<u64>,
    pub g: String,
    pub h: String,
}

pub struct Folder<'a> {
    dir: &'a Path,
    checksums: BTreeMap<String, String>,
}

impl<'a> Folder<'a> {
    pub fn open(dir: &'a Path) -> Result<Self> {
        // A search that stopped before its first result leaves such a folder.
        require!(dir.join(LIST).exists(), "the folder holds no certificate: {LIST} is missing");
        let list = String::from_utf8_lossy(&read(dir, LIST, None)?).into_owned();
        let lines = list.strip_prefix(LIST_HEADING).filter(|_| list.ends_with('\n'));
        let entry = |line: &str| {
            let (checksum, name) = line.split_once("  ")?;
            let is_plain =
                name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
            (is_plain && checksum.len() == 64).then(|| (name.to_owned(), checksum.to_owned()))
        };
        let checksums = lines.and_then(|lines| lines.lines().map(entry).collect());
        let unreadable =
            || Refusal::Rejected(format!("{LIST} is cut off, altered or of another version"));
        Ok(Self { dir, checksums: checksums.ok_or_else(unreadable)? })
    }

    pub fn choose(&self, choice: Choice) -> Result<Text> {
        let mut texts = Vec::new();
        for (name, checksum) in self.checksums.iter().filter(|(name, _)| name.ends_with(TEXT)) {
            let text = parse(&String::from_utf8_lossy(&self.read(name, None, None)?));
            let unreadable =
                || Refusal::Rejected(format!("{name} is not a certificate of version 1"));
            texts.push(Text {
                file: name.clone(),
                checksum: checksum.clone(),
                ..text.ok_or_else(unreadable)?
            });
        }
        texts.retain(|text| choice.pegs.is_none_or(|pegs| pegs == text.pegs));
        texts.retain(|text| choice.discs.is_none_or(|discs| discs <= text.proved));
        if texts.iter().any(|text| text.pegs != texts[0].pegs) {
            let names: Vec<&str> = texts.iter().map(|text| text.file.as_str()).collect();
            return Err(Refusal::Ambiguous(format!("the folder holds {}", names.join(" and "))));
        }
        let rank =
            |text: &Text| (Some(text.goal) == choice.discs, text.proved, text.proved == text.goal);
        let best = texts.into_iter().max_by_key(rank);
        best.ok_or_else(|| {
            Refusal::Rejected(format!("{LIST} lists no certificate that claims this"))
        })
    }

    /// The bytes of a file, which must have the checksum in the list and any that the text states.
    pub fn read(&self, name: &str, stated: Option<&str>, memory: Option<u64>) -> Result<Vec<u8>> {
        let listed = self.checksums.get(name).map(String::as_str);
        require!(listed.is_some(), "{name} is not in {LIST}");
        require!(
            stated.is_none() || stated == listed,
            "{name} is not the file that the certificate names"
        );
        let bytes = read(self.dir, name, memory)?;
        let found = format!("{:x}", Sha256::digest(&bytes));
        require!(
            listed == Some(&found),
            "{name} is cut off, altered or foreign: its checksum is wrong"
        );
        Ok(bytes)
    }
}

/// Reads a table within `memory`, or else a text.
fn read(dir: &Path, name: &str, memory: Option<u64>) -> Result<Vec<u8>> {
    let unreadable = |cause: std::io::Error| match cause.kind() {
        std::io::ErrorKind::NotFound => Refusal::Rejected(format!("{name} is missing")),
        _ => Refusal::Rejected(format!("{name} cannot be read: {cause}")),
    };
    let facts = fs::metadata(dir.join(name)).map_err(unreadable)?;
    require!(facts.is_file(), "{name} is not a plain file");
    match memory {
        Some(memory) => fits(facts.len(), memory, name)?,
        None => {
            require!(facts.len() <= MOST_TEXT, "{name} is too long for a text of this kind");
        }
    }
    let mut bytes = Vec::with_capacity(facts.len() as usize);
    let file = File::open(dir.join(name)).map_err(unreadable)?;
    file.take(facts.len()).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

fn parse(text: &str) -> Option<Text> {
    let lines: Vec<&str> =
        text.strip_prefix(TEXT_HEADING)?.strip_suffix('\n')?.split('\n').collect();
    let [pegs, goal, middle @ .., proved] = &lines[..] else { return None };
    let mut text = Text {
        pegs: pegs.strip_prefix("pegs ")?.parse().ok()?,
        goal: goal.strip_prefix("goal ")?.parse().ok()?,
        proved: proved.strip_prefix("proved ")?.parse().ok()?,
        ..Text::default()
    };
    for line in middle {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["lemma", "discs", discs, "moves", moves] if text.lemmas.len() < 16 => {
                text.lemmas.push((discs.parse().ok()?, moves.parse().ok()?));
            }
            [
                "level",
                discs,
                "bound",
                bound,
                "members",
                members,
                "clearing",
                clearing,
                "g",
                g,
                "h",
                h,
            ] => {
                text.levels.push(Line {
                    discs: discs.parse().ok()?,
                    bound: bound.parse().ok()?,
                    members: members.parse().ok()?,
                    clearing: if clearing == "none" { None } else { Some(clearing.parse().ok()?) },
                    g: g.into(),
                    h: h.into(),
                });
            }
            _ => return None,
        }
    }
    Some(text)
}
