//! One Commodore file.
//!
//! ```text
//! .prg   address:2  bytes
//! .p00   "C64File" 0  name:16  0  record size:1  and then a .prg
//! .s00   the same header, and then data; a .r00 has records
//! ```

use basic_syntax::{C64, Program};
use nom::bytes::complete::take;
use nom::number::complete::{le_u16, u8 as byte};

use super::{Container, microsoft_program, name_of, padded_name, parse};
use crate::{Cause, Contents, File, Format, ReadError, WriteError};

pub(super) const PROGRAM_START: u16 = 0x0801;
const P00_SIGNATURE: &[u8] = b"C64File\0";

pub(super) fn is(bytes: &[u8]) -> bool {
    bytes.split_first_chunk().is_some_and(|(&address, image)| {
        let (address, image) = without_leading_zero(u16::from_le_bytes(address), image);
        is_basic(address, image)
    })
}

pub(super) fn is_p00(bytes: &[u8]) -> bool {
    bytes.starts_with(P00_SIGNATURE)
}

/// A machine-code monitor saves a program from the zero that lies before it.
fn without_leading_zero(address: u16, image: &[u8]) -> (u16, &[u8]) {
    match image {
        [0, program @ ..] if address.is_multiple_of(256) && is_linked(address + 1, program) => (address + 1, program),
        _ => (address, image),
    }
}

/// A program can have been saved from anywhere, as on another Commodore; its first link then gives it away.
pub(super) fn is_basic(address: u16, image: &[u8]) -> bool {
    address == PROGRAM_START || address % 256 == 1 && is_linked(address, image)
}

fn is_linked(address: u16, image: &[u8]) -> bool {
    let end_of_line = image.iter().skip(4).take(256).position(|&byte| byte == 0);
    let next = end_of_line.map(|length| address.wrapping_add(length as u16 + 5).to_le_bytes());
    next.is_some_and(|next| image.starts_with(&next))
}

pub(crate) fn read(bytes: &[u8]) -> Result<Container, ReadError> {
    Ok(Container::of(Format::Prg, &C64, [file(String::new(), bytes)]))
}

/// `is_data`: its extension says that it is a sequential file.
pub(super) fn read_p00(bytes: &[u8], is_data: bool) -> Result<Container, ReadError> {
    let (rest, (_, name, _, length)) =
        parse((take(P00_SIGNATURE.len()), take(16_u8), byte, byte), bytes, "its header")?;
    let name = name_of(&C64, name);
    let file = match length {
        0 if is_data => Ok(File { name, contents: Contents::Data(rest.to_vec()) }),
        0 => file(name, rest),
        _ => Ok(File { name, contents: Contents::Records { length, bytes: rest.to_vec() } }),
    };
    Ok(Container::of(Format::P00, &C64, [file]))
}

/// A file that begins with its address.
pub(super) fn file(name: String, bytes: &[u8]) -> Result<File, ReadError> {
    let (image, address) = parse(le_u16, bytes, "its load address").map_err(|cause| cause.in_file(&name))?;
    loaded_at(name, address, image)
}

pub(super) fn loaded_at(name: String, address: u16, image: &[u8]) -> Result<File, ReadError> {
    if image.len() > usize::from(u16::MAX) {
        return Err(Cause::Malformed("file, which is larger than the machine's memory").in_file(&name));
    }
    let (address, image) = without_leading_zero(address, image);
    let system = if address == PROGRAM_START { Vec::new() } else { address.to_le_bytes().to_vec() };
    let program = is_basic(address, image).then(|| microsoft_program(&C64, image, address)).transpose();
    let contents = match program.map_err(|cause| cause.in_file(&name))? {
        Some(program) if !program.lines.is_empty() || program.tail.is_empty() => {
            Contents::Program(Program { system, ..program })
        }
        _ => Contents::Memory { address, entry: None, bytes: image.to_vec() },
    };
    Ok(File { name, contents })
}

fn saved_from(program: &Program) -> u16 {
    program.system.first_chunk().map_or(PROGRAM_START, |&address| u16::from_le_bytes(address))
}

pub(crate) fn write_records(name: &str, length: u8, records: &[u8]) -> Vec<u8> {
    [P00_SIGNATURE, &padded_name::<16>(&C64, name, 0), &[0, length], records].concat()
}

/// Where a file loads, and its bytes.
pub(super) fn image(file: &File, format: Format) -> Result<(u16, Vec<u8>), WriteError> {
    match &file.contents {
        Contents::Program(program) => Ok((saved_from(program), C64.to_image(program, saved_from(program)))),
        Contents::Memory { address, bytes, .. } => Ok((*address, bytes.clone())),
        other => Err(WriteError::Contents(format, other.kind())),
    }
}

pub(crate) fn write(file: &File) -> Result<Vec<u8>, WriteError> {
    let (address, bytes) = image(file, Format::Prg)?;
    Ok([&address.to_le_bytes()[..], &bytes].concat())
}
