//! Arrays as NumPy's .npy files. `npyz` writes the header; the cells go through as one block.

use npyz::{AutoSerialize, WriteOptions, WriterBuilder};
use std::io::{self, Read, Write};

/// Writes an array in row-major order.
pub(crate) fn write<T>(out: &mut dyn Write, shape: &[u64], cells: &[T]) -> io::Result<()>
where
    T: AutoSerialize + bytemuck::Pod,
{
    write_header::<T>(out, shape)?;
    out.write_all(bytemuck::cast_slice(cells))
}

fn write_header<T: AutoSerialize>(out: &mut dyn Write, shape: &[u64]) -> io::Result<()> {
    let options = WriteOptions::new_header_only().dtype(T::default_dtype());
    options.shape(shape).writer(out).write_header_only().map(drop)
}

/// Reads an array that must have this shape and cell type.
///
/// Its header is compared with the one that is due, but for spacing. A parser of Python literals
/// would allocate what the header asks for, and take exponential time over nested brackets.
pub(crate) fn read<T>(input: &mut dyn Read, shape: &[u64], cells: &mut [T]) -> io::Result<()>
where
    T: AutoSerialize + bytemuck::Pod,
{
    let mut due = Vec::new();
    write_header::<T>(&mut due, shape)?;
    if header(input)? != header(&mut &due[..])? {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "it holds another kind of array"));
    }
    input.read_exact(bytemuck::cast_slice_mut(cells))
}

/// The magic word, the version and the text of a header of version 1, without optional spacing.
fn header(input: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut opening = [0; 10];
    input.read_exact(&mut opening)?;
    let mut text = vec![0; u16::from_le_bytes([opening[8], opening[9]]).into()];
    input.read_exact(&mut text)?;
    let text = String::from_utf8_lossy(&text).replace([' ', '\n'], "");
    Ok([&opening[..8], text.replace(",)", ")").replace(",}", "}").as_bytes()].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_header_that_is_due_is_read() {
        let (mut file, mut cells) = (Vec::new(), [0u8; 4]);
        write(&mut file, &[2, 2], &[1u8, 2, 3, 4]).unwrap();
        read(&mut &file[..], &[2, 2], &mut cells).unwrap();
        assert_eq!(cells, [1, 2, 3, 4]);
        assert!(read(&mut &file[..], &[4], &mut cells).is_err());
        file[10..70].fill(b'(');
        assert!(read(&mut &file[..], &[2, 2], &mut cells).is_err());
    }
}
