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

/// A file whose words come through to the output, so that none of them may be lost.
pub(crate) fn text(path: &Path) -> Result<String> {
    String::from_utf8(bytes(path)?).map_err(|not| {
        let sound = &not.as_bytes()[..not.utf8_error().valid_up_to()];
        let (name, line) = (path.display(), sound.split(|&byte| byte == b'\n').count());
        Error::Input(format!("line {line} of {name} is not UTF-8; save the file as CSV UTF-8"))
    })
}

pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open_text(path)?.take(MAX_TEXT + 1).read_to_end(&mut bytes).map_err(unreadable(path))?;
    if bytes.len() as u64 > MAX_TEXT {
        let (name, mebibytes) = (path.display(), MAX_TEXT >> 20);
        return Err(Error::Limit(format!("{name} is past the limit of {mebibytes} MiB")));
    }
    Ok(bytes)
}
