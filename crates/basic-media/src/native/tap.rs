//! The blocks of a Spectrum's cassette. A file is a header block and a data block.
//!
//! ```text
//! block    length:2  flag:1  bytes  checksum:1
//! header   type:1  name:10  length:2  start line, array name or address:2  length without variables:2
//! +3DOS    "PLUS3DOS" 1A  :6  type:1  the header's three words  :106  bytes
//! ```

use basic_syntax::{Program, SPECTRUM};
use nom::bytes::complete::take;
use nom::multi::length_data;
use nom::number::complete::{le_u16, u8 as byte};

use super::{Container, name_of, padded_name, parse, sinclair};
use crate::limits::MOST_TAPE_FILES;
use crate::{Cause, Contents, File, Format, Place, ReadError, WriteError};

const PLUS3_SIGNATURE: &[u8] = b"PLUS3DOS\x1a";
const HEADER: u8 = 0;
const DATA: u8 = 0xFF;
const HEADER_LENGTH: usize = 17;
const PROGRAM: u8 = 0;
const NUMBER_ARRAY: u8 = 1;
const TEXT_ARRAY: u8 = 2;
const CODE: u8 = 3;
/// A start line of this or more means that the program does not start itself.
const NO_LINES_FROM: u16 = 0x4000;
const UNUSED: u16 = 0x8000;
/// The bit of an array's name that marks it as one of characters.
const IS_TEXT: u8 = 0x40;

/// A block's flag, bytes and checksum, and where it lies.
pub(super) type Block<'a> = (&'a [u8], Place);

pub(super) fn is(bytes: &[u8]) -> bool {
    let is_intact = |block: &[u8]| block.len() > 2 && block[0] == DATA && parity(block) == 0;
    matches!(bytes, [19, 0, HEADER, PROGRAM..=CODE, ..])
        || parse(length_data(le_u16), bytes, "a block").is_ok_and(|(_, block)| is_intact(block))
}

fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |parity, byte| parity ^ byte)
}

pub(super) fn read(bytes: &[u8]) -> Container {
    let (mut blocks, mut rest, mut fault) = (Vec::new(), bytes, None);
    while !rest.is_empty() && fault.is_none() {
        let at = bytes.len() - rest.len();
        match parse(length_data(le_u16), rest, "a block") {
            Ok(_) if blocks.len() == MOST_TAPE_FILES => fault = Some(Cause::TooManyFiles(MOST_TAPE_FILES).at_byte(at)),
            Ok((after, block)) => {
                blocks.extend((!block.is_empty()).then_some((block, Place::Byte(at))));
                rest = after;
            }
            Err(cause) => fault = Some(cause.at_byte(at)),
        }
    }
    from_blocks(Format::Tap, &blocks, fault)
}

/// The files in some blocks. `fault` is what put an early end to them.
pub(super) fn from_blocks(format: Format, blocks: &[Block], mut fault: Option<ReadError>) -> Container {
    let mut container = Container::new(format, &SPECTRUM);
    let is_header = |(block, _): &&Block| is_header(block);
    let mut blocks = blocks.iter().peekable();
    while let Some(block) = blocks.next() {
        if !is_header(&block) && format == Format::Wav && parity(block.0) != 0 {
            container.add(Err(Cause::Checksum.at(block.1.clone())));
        } else if !is_header(&block) {
            // Only a program's own loader reads a block without a header, so its checksum may follow other rules.
            let bytes = block.0.get(1..block.0.len().saturating_sub(1)).unwrap_or_default();
            if block.0[0] != DATA || parity(block.0) != 0 {
                container
                    .left_out
                    .insert("the flags and checksums of blocks that only the tape's own loader reads".into());
            }
            container.add(Ok(File { name: String::new(), contents: Contents::Data(bytes.to_vec()) }));
        } else if let Some(data) = blocks.next_if(|next| !is_header(next)) {
            container.add(file(block, data));
        } else {
            let cut_short = blocks.peek().is_none().then(|| fault.take()).flatten();
            container.add(Err(cut_short.unwrap_or(Cause::Truncated("a file, after its header").at(block.1.clone()))));
        }
    }
    container.damage.extend(fault);
    container
}

/// A header may be a byte or two too long, since the ROM stops reading at the length that it expects.
fn is_header(block: &[u8]) -> bool {
    (HEADER_LENGTH + 2..=HEADER_LENGTH + 4).contains(&block.len()) && block[0] == HEADER
}

/// How many bytes a header says that its file has.
pub(super) fn stated_length(header: &[u8]) -> Option<usize> {
    is_header(header).then(|| u16::from_le_bytes([header[12], header[13]]).into())
}

/// The length of a block up to a checksum that is right. The ROM reads as many bytes as it was told to expect, and
/// never looks at any more.
pub(super) fn intact_length(block: &[u8], stated: Option<usize>) -> Option<usize> {
    let expected = if is_header(block) { Some(HEADER_LENGTH) } else { stated };
    let mut lengths = expected.map(|length| length + 2).into_iter().chain([block.len()]);
    lengths.find(|&length| length >= 2 && block.get(..length).is_some_and(|block| parity(block) == 0))
}

fn checked<'a>((block, place): &Block<'a>, stated: Option<usize>) -> Result<&'a [u8], ReadError> {
    intact_length(block, stated).map(|length| &block[1..length - 1]).ok_or(Cause::Checksum.at(place.clone()))
}

fn file(header: &Block, data: &Block) -> Result<File, ReadError> {
    let fields = (byte, take(10_u8), le_u16, le_u16, le_u16);
    let (_, (kind, name, length, first, second)) = parse(fields, checked(header, None)?, "a header")?;
    let name = name_of(&SPECTRUM, name);
    let bytes = checked(data, Some(length.into()))?;
    let bytes = bytes.get(..length.into()).ok_or_else(|| Cause::Truncated("that file").in_file(&name))?;
    Ok(File { name, contents: contents(kind, [first, second], bytes) })
}

/// What a file holds, given its type and the last two words of its header.
fn contents(kind: u8, [first, second]: [u16; 2], bytes: &[u8]) -> Contents {
    match kind {
        PROGRAM => {
            let (area, variables) = bytes.split_at(bytes.len().min(second.into()));
            let start_line = (first < NO_LINES_FROM).then_some(first);
            Contents::Program(Program { start_line, tail: variables.to_vec(), ..sinclair::program(&SPECTRUM, area) })
        }
        NUMBER_ARRAY | TEXT_ARRAY => Contents::Array { name: first.to_le_bytes()[1], bytes: bytes.to_vec() },
        _ => Contents::Memory { address: first, entry: None, bytes: bytes.to_vec() },
    }
}

pub(super) fn is_plus3(bytes: &[u8]) -> bool {
    bytes.starts_with(PLUS3_SIGNATURE)
}

pub(super) fn read_plus3(bytes: &[u8]) -> Result<Container, ReadError> {
    let header = (take(15_u8), byte, le_u16, le_u16, le_u16, take(106_u8));
    let (rest, (_, kind, length, first, second, _)) = parse(header, bytes, "its header")?;
    let (_, bytes) = parse(take(length), rest, "the program")?;
    let file = File { name: String::new(), contents: contents(kind, [first, second], bytes) };
    Ok(Container::of(Format::Plus3, &SPECTRUM, [Ok(file)]))
}

pub(crate) fn write(files: &[File]) -> Result<Vec<u8>, WriteError> {
    Ok(blocks(files)?.iter().flat_map(|block| with_length(block)).collect())
}

pub(super) fn with_length(block: &[u8]) -> Vec<u8> {
    [&(block.len() as u16).to_le_bytes(), block].concat()
}

/// The blocks of some files, each with its flag and checksum.
pub(super) fn blocks(files: &[File]) -> Result<Vec<Vec<u8>>, WriteError> {
    let block = |flag: u8, bytes: &[u8]| [&[flag], bytes, &[flag ^ parity(bytes)]].concat();
    let mut blocks = Vec::new();
    for file in files {
        let (header, bytes) = match &file.contents {
            Contents::Program(program) => {
                let image = SPECTRUM.to_image(program, 0);
                let header = (PROGRAM, program.start_line.unwrap_or(UNUSED), image.len() as u16);
                (Some(header), [&image[..], &program.tail].concat())
            }
            Contents::Array { name, bytes } => {
                let kind = if name & IS_TEXT == 0 { NUMBER_ARRAY } else { TEXT_ARRAY };
                (Some((kind, u16::from(*name) << 8, UNUSED)), bytes.clone())
            }
            Contents::Memory { address, bytes, .. } => (Some((CODE, *address, UNUSED)), bytes.clone()),
            Contents::Data(bytes) | Contents::Records { bytes, .. } => (None, bytes.clone()),
        };
        let length = u16::try_from(bytes.len() + 2).map_err(|_| WriteError::TooLarge(Format::Tap))? - 2;
        if let Some((kind, first, second)) = header {
            let words = [length, first, second].map(u16::to_le_bytes);
            let name = padded_name::<10>(&SPECTRUM, &file.name, b' ');
            blocks.push(block(HEADER, &[&[kind], &name[..], words.as_flattened()].concat()));
        }
        blocks.push(block(DATA, &bytes));
    }
    Ok(blocks)
}
