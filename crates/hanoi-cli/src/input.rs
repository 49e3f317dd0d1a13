//! File arguments, where `-` is standard input.

use hanoi::{Error, Result};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(unreadable(path))?))
}

pub(crate) fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error + '_ {
    move |cause| Error::Input(format!("cannot read {}: {cause}", path.display()))
}

/// The most bytes of a file that is read whole.
const MAX_TEXT: u64 = 256 << 20;

/// A file as UTF-8, whether it was saved as that or as UTF-16 with a byte order mark.
pub(crate) fn open_text(path: &Path) -> Result<impl Read + Send + use<>> {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    Ok(decoder.utf8_passthru(true).strip_bom(true).build(open(path)?))
}

pub(crate) fn text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    open_text(path)?.take(MAX_TEXT + 1).read_to_end(&mut bytes).map_err(unreadable(path))?;
    if bytes.len() as u64 > MAX_TEXT {
        let (name, mebibytes) = (path.display(), MAX_TEXT >> 20);
        return Err(Error::Limit(format!("{name} is past the limit of {mebibytes} MiB")));
    }
    // A whole file is not copied unless it has to be mended.
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|not| String::from_utf8_lossy(not.as_bytes()).into()))
}
