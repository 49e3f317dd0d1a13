//! Results on standard output and messages on standard error. Neither panics on a closed pipe.

pub(crate) use hanoi::shell::counted;
use std::io::{self, BufWriter, Write};

/// Gives `write` a buffered standard output, and flushes it even if `write` fails.
pub(crate) fn results<T, E: From<io::Error>>(
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = write(&mut out);
    out.flush()?;
    written
}

/// Standard output for text that comes in large blocks, without the search for line ends.
#[cfg(unix)]
pub(crate) fn stream() -> io::Result<impl Write> {
    use std::os::fd::AsFd;
    // A pipe of the usual 64 KiB holds one block, so the reader and the writer would take turns.
    #[cfg(target_os = "linux")]
    // SAFETY: it takes no pointer, and does nothing to an output that is not a pipe.
    unsafe {
        libc::fcntl(libc::STDOUT_FILENO, libc::F_SETPIPE_SZ, 1 << 20);
    }
    Ok(std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?))
}

#[cfg(not(unix))]
pub(crate) fn stream() -> io::Result<impl Write> {
    Ok(io::stdout().lock())
}

pub(crate) fn message(text: &str) {
    let _ = writeln!(io::stderr(), "hanoi: {text}");
}

/// Writes rows under their headings, with every column aligned to the right.
pub(crate) fn table(
    out: &mut dyn Write,
    headings: &[&str],
    rows: &[Vec<String>],
) -> io::Result<()> {
    let headings: Vec<String> = headings.iter().map(|&heading| heading.into()).collect();
    let lines = || std::iter::once(&headings).chain(rows);
    let width = |column: usize| lines().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headings.len()).map(width).collect();
    lines().try_for_each(|line| {
        let pad =
            |(cell, width): (&String, &usize)| " ".repeat(width - cell.chars().count()) + cell;
        writeln!(
            out,
            "{}",
            line.iter().zip(&widths).map(pad).collect::<Vec<_>>().join("  ").trim_end()
        )
    })
}

/// A JSON object without its closing brace, for a last key whose value is streamed.
pub(crate) fn left_open(object: &serde_json::Value) -> String {
    let mut text = object.to_string();
    text.pop();
    text
}
