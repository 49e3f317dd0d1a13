//! Runs the program and keeps what it said.

use std::io::Write;
use std::process::{Command, Stdio};

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON in {self:?}"))
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, message: &str) {
        assert!(self.status == status && self.stderr.contains(message), "{self:?}");
    }
}

/// The program with these arguments, which are split at white space.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    command.args(arguments.split_whitespace()).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    piped(&mut command);
    command
}

fn piped(command: &mut Command) -> &mut Command {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())
}

pub fn hanoi(arguments: &str) -> Run {
    hanoi_fed(arguments, "")
}

pub fn hanoi_fed(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run(&mut command(arguments), input)
}

/// With these variables in its environment.
pub fn hanoi_with(variables: &[(&str, &str)], arguments: &str) -> Run {
    run(command(arguments).envs(variables.iter().copied()), "")
}

/// In a scratch folder, under these options of `ulimit` and a minute of processor time.
#[cfg(target_os = "linux")]
pub fn capped(ulimit: &str, arguments: &str) -> Run {
    let (mut shell, scratch) = (Command::new("sh"), tempfile::tempdir().unwrap());
    shell.args(["-c", &format!(r#"ulimit -t 60 && ulimit {ulimit} && exec "$@""#), "sh"]);
    shell.arg(env!("CARGO_BIN_EXE_hanoi")).args(arguments.split_whitespace());
    shell.env("XDG_CACHE_HOME", scratch.path()).env("RAYON_NUM_THREADS", "2").current_dir(&scratch);
    run(piped(&mut shell), "")
}

fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Runs a command again and again, killing it a little later each time, until it ends by itself.
/// Gives the number of kills.
pub fn kill_until_done(arguments: &str, step: std::time::Duration) -> u32 {
    let ends_within = |time| {
        let mut child = command(arguments).spawn().unwrap();
        std::thread::sleep(time);
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(matches!(output.status.code(), None | Some(0)), "{output:?}");
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            !said.contains("not used") && !said.contains("altered"),
            "a kill left damage: {said}"
        );
        output.status.success()
    };
    (0..).find(|&kills| ends_within(step * kills)).unwrap()
}
