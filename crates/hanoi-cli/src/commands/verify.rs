//! `hanoi verify`.

use crate::number;
use crate::outcome::{Outcome, Verdict};
use crate::output::{counted, results, table};
use crate::ranks::Ranks;
use crate::work::WorkArgs;
use hanoi::Error;
use hanoi::proof::{Corridor, Halt, Method, Size, Verification};
use serde_json::{Value, json};
use std::io::{self, Write};

/// Prove the fewest moves for a tower by computation, and compare it with Frame-Stewart
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hanoi verify --pegs 5 --discs 22
  hanoi verify --pegs 5 --discs 24 --dir proof && hanoi audit proof
  hanoi verify --pegs 5 --discs 12 --beat 50
  hanoi verify --pegs 4 --discs 32 --dir proof --memory 8G")]
pub(crate) struct Args {
    /// The number of pegs
    #[arg(long, default_value = "3", allow_negative_numbers = true, value_parser = number::word::<usize>)]
    pegs: usize,
    /// Prove every size up to this many discs
    #[arg(long, alias = "disks", allow_negative_numbers = true, value_parser = number::word::<usize>)]
    discs: usize,
    /// Lift corridors on 3 and 4 pegs too, so that the certificate covers every size
    #[arg(long)]
    corridors: bool,
    /// Set the corridors' bounds by averaging alone: far slower, and a check on the lemmas
    #[arg(long)]
    no_lemmas: bool,
    /// Look for a solution shorter than this, in place of the Frame-Stewart number
    #[arg(long, value_name = "MOVES", conflicts_with = "dir", allow_negative_numbers = true, value_parser = number::word::<u64>)]
    beat: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    work: WorkArgs,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let method =
            Method { corridors: self.corridors, no_lemmas: self.no_lemmas, beat: self.beat };
        let ranks = Ranks::join()?;
        let proof = self
            .work
            .run_on(&ranks, |job| Ok(hanoi::proof::verify_by(method, self.pegs, self.discs, job)));
        // All ranks end alike. Were another to fail too, the launcher might cut rank 0 short.
        if !ranks.speaks() {
            return Ok(Verdict::Done);
        }
        let proof = match proof? {
            Ok(proof) => proof,
            Err(Halt { error, proved }) => {
                match error {
                    Error::Input(_) => {}
                    // A machine that has shown a fault may have had others before it.
                    Error::Machine(_) => results(|out| self.write_halt(out, &error, Vec::new()))?,
                    _ => results(|out| self.write_halt(out, &error, proved))?,
                }
                return Err(error.into());
            }
        };
        results(|out| {
            if self.json {
                writeln!(out, "{}", self.report(&proof))
            } else {
                self.write_text(out, &proof)
            }
        })?;
        Ok(if proof.verified() { Verdict::Done } else { Verdict::Negative })
    }

    fn write_halt(&self, out: &mut dyn Write, error: &Error, sizes: Vec<Size>) -> io::Result<()> {
        if !self.json {
            return if sizes.is_empty() { Ok(()) } else { write_sizes(out, &sizes) };
        }
        let mut report = self.report(&Verification { sizes, ..Default::default() });
        report["verified"] = false.into();
        report["stopped"] = error.to_string().into();
        writeln!(out, "{report}")
    }

    fn report(&self, proof: &Verification) -> Value {
        let row = |size: &Size| {
            json!({
                "discs": size.discs,
                "minimum": size.minimum.to_string(),
                "frame_stewart": size.frame_stewart.to_string(),
            })
        };
        let moves = proof
            .counterexample
            .as_ref()
            .map(|moves| moves.iter().map(|step| [step.from + 1, step.to + 1]).collect::<Vec<_>>());
        let corridor = |it: &Corridor| json!({ "discs": it.discs, "bound": it.bound, "members": it.members.to_string() });
        let corridors = proof.certificate.iter().flat_map(|it| &it.corridors).map(corridor);
        let kept = proof.certificate.as_ref().zip(proof.checksum.as_ref());
        json!({
            "pegs": self.pegs,
            "discs": self.discs,
            "verified": proof.verified(),
            "method": if proof.is_by_counting() { "counting" } else { "search" },
            "results": proof.sizes.iter().map(row).collect::<Vec<_>>(),
            "counterexample": moves,
            "corridors": corridors.collect::<Vec<_>>(),
            "certificate": kept.map(|(it, sha256)| json!({ "discs": it.proved, "sha256": sha256 })),
        })
    }

    fn write_text(&self, out: &mut dyn Write, proof: &Verification) -> io::Result<()> {
        write_sizes(out, &proof.sizes)?;
        let pegs = self.pegs;
        let differing = proof.sizes.iter().find(|size| size.minimum != size.frame_stewart);
        let Some(size) = differing.or(proof.counterexample.as_ref().and(proof.sizes.last())) else {
            let discs = counted(self.discs, "disc");
            let way =
                if proof.is_by_counting() { "counting moves, with no search" } else { "search" };
            writeln!(
                out,
                "Verified by {way}: on {pegs} pegs, Frame-Stewart is the minimum for up to {discs}."
            )?;
            let Some((certificate, checksum)) =
                proof.certificate.as_ref().zip(proof.checksum.as_ref())
            else {
                return Ok(());
            };
            let discs = counted(certificate.proved, "disc");
            return writeln!(
                out,
                "The certificate covers up to {discs}; its SHA-256 is {checksum}."
            );
        };
        let Size { discs, minimum, frame_stewart } = size;
        let beaten = match self.beat {
            Some(moves) if differing.is_none() => format!("which beats {moves}"),
            _ => format!("not Frame-Stewart's {frame_stewart}"),
        };
        writeln!(out, "On {pegs} pegs, {discs} discs take {minimum} moves, {beaten}:")?;
        let mut moves = proof.counterexample.iter().flatten();
        moves.try_for_each(|step| writeln!(out, "{} {}", step.from + 1, step.to + 1))
    }
}

fn write_sizes(out: &mut dyn Write, sizes: &[Size]) -> io::Result<()> {
    let row = |size: &Size| {
        let agree = if size.minimum == size.frame_stewart { "yes" } else { "NO" };
        vec![
            size.discs.to_string(),
            size.minimum.to_string(),
            size.frame_stewart.to_string(),
            agree.into(),
        ]
    };
    let rows: Vec<_> = sizes.iter().map(row).collect();
    table(out, &["discs", "minimum", "Frame-Stewart", "agree"], &rows)
}
