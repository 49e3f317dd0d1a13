//! The options of long work, its progress bar and Ctrl-C.

use crate::output::message;
use crate::ranks::Ranks;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hanoi::{Device, Job, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError::Timeout};
use std::time::Duration;

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub(crate) struct WorkArgs {
    /// The number of threads [default: one a core]
    #[arg(long, allow_negative_numbers = true, value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// The memory budget, such as 8G or 500M [default: most of what is available]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
    /// Where the four-peg matrix products run; auto takes an NVIDIA card if it is faster
    #[arg(long, default_value_t, ignore_case = true, value_parser = device())]
    device: Device,
    /// Keep results and checkpoints in this folder, and go on from those already there
    #[arg(long)]
    pub(crate) dir: Option<PathBuf>,
}

/// Leaves out of a command's help an option that it takes but has no use for.
pub(crate) fn unused(option: clap::Arg) -> clap::Arg {
    option.hide(true)
}

fn bytes(text: &str) -> std::result::Result<u64, String> {
    let parsed = parse_size::Config::new().with_binary().parse_size(text);
    parsed.map_err(|_| "write a size such as 8G or 500M".into())
}

fn device() -> impl TypedValueParser<Value = Device> {
    PossibleValuesParser::new(Device::ALL.map(Device::name)).try_map(|name| name.parse::<Device>())
}

impl WorkArgs {
    /// A job with these options that prints its notes. Ctrl-C simply ends the program.
    pub(crate) fn job(&self) -> Job {
        self.applied_to(Job::new().with_notes(message))
    }

    fn applied_to(&self, mut job: Job) -> Job {
        job = job.with_device(self.device);
        if let Some(threads) = self.threads {
            job = job.with_threads(threads.into());
        }
        if let Some(bytes) = self.memory {
            job = job.with_memory(bytes);
        }
        if let Some(dir) = &self.dir {
            job = job.with_dir(dir);
        }
        job
    }

    /// Runs `work` as a job with a progress bar. Ctrl-C cancels it, so that it can stop cleanly.
    pub(crate) fn run<T>(&self, work: impl FnOnce(&Job) -> Result<T>) -> Result<T> {
        self.run_on(&Ranks::default(), work)
    }

    /// Like [`Self::run`], as one of several ranks.
    pub(crate) fn run_on<T>(
        &self,
        ranks: &Ranks,
        work: impl FnOnce(&Job) -> Result<T>,
    ) -> Result<T> {
        let bar = ProgressBar::hidden();
        let above_bar = bar.clone();
        let mut job = ranks.job().map_or_else(|| self.job(), |share| self.applied_to(share));
        if ranks.speaks() {
            job = job.with_notes(move |note| above_bar.suspend(|| message(note)));
        }
        job.check_device()?;
        cancel_on_interrupt(job.clone());
        let (working, finished) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            if ranks.speaks() && std::io::stderr().is_terminal() {
                scope.spawn(|| draw(&job, &bar, finished));
            }
            let result = work(&job);
            drop(working);
            // From here on there is nothing to save, so the next Ctrl-C ends the program.
            job.cancel();
            result
        })
    }
}

/// A second Ctrl-C ends the program at once, which the store survives too.
fn cancel_on_interrupt(job: Job) {
    #[cfg(unix)]
    crate::caps::stop_cleanly();
    let _ = ctrlc::set_handler(move || match job.check() {
        Ok(()) => {
            // When a rank is lost the launcher stops the rest, which may get no further than this.
            if job.team().ranks() > 1 {
                job.note(
                    "the ranks are told to stop; the same command resumes from the last checkpoint",
                );
            }
            job.cancel();
        }
        Err(_) => std::process::exit(3),
    });
}

fn draw(job: &Job, bar: &ProgressBar, finished: Receiver<()>) {
    let mut pause = Duration::from_secs(1);
    while finished.recv_timeout(pause) == Err(Timeout) {
        pause = Duration::from_millis(100);
        let progress = job.progress();
        if bar.is_hidden() || bar.message() != progress.stage {
            let template = match progress.total {
                0 => "{msg} {spinner} {human_pos}, {rate}",
                _ => "{msg} {wide_bar} {percent}%, {rate}, {eta} left",
            };
            let style =
                ProgressStyle::with_template(template).expect("the template is well formed");
            bar.set_style(style.with_key("rate", write_rate));
            bar.set_length(progress.total);
            bar.set_message(progress.stage);
            bar.set_position(progress.done);
            bar.reset_eta();
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.set_position(progress.done);
        bar.tick();
    }
    bar.finish_and_clear();
}

fn write_rate(state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write) {
    let _ = write!(out, "{:.1e}/s", state.per_sec());
}
