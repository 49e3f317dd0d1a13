//! `hanoi audit`.

use crate::number;
use crate::outcome::{Outcome, Verdict};
use crate::output::{counted, results};
use crate::work::{WorkArgs, unused};
use hanoi::proof::{Audit, Choice, Claim};
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;

/// Check a certificate that verify left, trusting nothing in it
#[derive(clap::Args)]
#[command(mut_arg("dir", |dir| unused(dir).conflicts_with("folder")), mut_arg("device", unused))]
#[command(after_help = "Examples:
  hanoi verify --pegs 5 --discs 22 --dir proof
  hanoi audit proof
  hanoi audit proofs --pegs 6 --json")]
pub(crate) struct Args {
    /// The folder that verify was given with --dir
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Of several certificates, take one for this many pegs
    #[arg(long, allow_negative_numbers = true, value_parser = number::word::<usize>)]
    pegs: Option<usize>,
    /// Accept only a certificate that proves at least this many discs
    #[arg(long, alias = "disks", allow_negative_numbers = true, value_parser = number::word::<usize>)]
    discs: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    work: WorkArgs,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let choice = Choice { pegs: self.pegs, discs: self.discs };
        let audit = self.work.run(|job| hanoi::audit(&self.folder, choice, job))?;
        results(|out| match &audit {
            _ if self.json => writeln!(out, "{}", report(&audit)),
            Audit::Accepted(claim) => write_claim(out, claim),
            Audit::Rejected(reason) => writeln!(out, "Rejected: {reason}."),
        })?;
        Ok(if matches!(audit, Audit::Accepted(_)) { Verdict::Done } else { Verdict::Negative })
    }
}

fn report(audit: &Audit) -> serde_json::Value {
    match audit {
        Audit::Rejected(reason) => {
            json!({ "accepted": false, "pegs": null, "discs": null, "reason": reason })
        }
        Audit::Accepted(claim) => json!({
            "accepted": true,
            "pegs": claim.pegs,
            "discs": claim.discs,
            "minimum": claim.moves.to_string(),
            "goal": claim.goal,
            "lemmas": Vec::from_iter(claim.lemmas.iter().map(|it| json!({ "discs": it.0, "moves": it.1 }))),
            "members": Vec::from_iter(claim.members.iter().map(u64::to_string)),
            "file": claim.file,
            "sha256": claim.checksum,
        }),
    }
}

fn write_claim(out: &mut dyn Write, claim: &Claim) -> io::Result<()> {
    let Claim { pegs, goal, file, checksum, .. } = claim;
    writeln!(out, "Certificate {file}, SHA-256 {checksum}")?;
    for (discs, moves) in &claim.lemmas {
        let ground = if *moves == 2 { "By counting" } else { "Proved again" };
        writeln!(out, "{ground}: clearing {discs} discs moves some disc at least {moves} times.")?;
    }
    let members = counted(claim.members.iter().sum::<u64>(), "position");
    writeln!(out, "Checked {} with {members}.", counted(claim.members.len(), "corridor"))?;
    if claim.discs < *goal {
        writeln!(out, "The search for {goal} discs is unfinished, and that size is not proved.")?;
    }
    let (discs, moves) = (counted(claim.discs, "disc"), counted(claim.moves, "move"));
    writeln!(
        out,
        "Accepted: on {pegs} pegs, Frame-Stewart is the minimum for up to {discs} ({moves})."
    )
}
