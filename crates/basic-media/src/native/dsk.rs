//! The sectors of a CoCo's disk, and Disk BASIC's files.
//!
//! A granule is half a track. Track 17 has none: its second sector gives each granule's successor, or C0 plus the
//! number of sectors used if it is the last, and the next nine sectors are the directory.
//!
//! ```text
//! entry          name:8  extension:3  type:1  is ASCII:1  granule:1  bytes in the last sector:2  :16
//! program        FF  length:2  bytes
//! machine code   00  length:2  address:2  bytes   ...   FF  0:2  entry:2
//! ```

use basic_syntax::{COCO, COCO_DISK, Program};
use nom::bytes::complete::take;
use nom::multi::length_data;
use nom::number::complete::{be_u16, u8 as byte};

use super::tandy::{self, DATA, MACHINE_CODE, PROGRAM};
use super::{Container, name_of, parse};
use crate::{Cause, Contents, File, Format, ReadError, detect};

const SECTOR: usize = 256;
const TRACK: usize = 18 * SECTOR;
const GRANULE: usize = TRACK / 2;
const DIRECTORY_TRACK: usize = 17;
const GRANULES: usize = 68;
/// On a disk of 80 tracks.
const MOST_GRANULES: u8 = 160;
const ENTRY: usize = 32;
const LAST_GRANULE: u8 = 0xC0;
const UNUSED: u8 = 0xFF;
const KILLED: u8 = 0;
const TOKENISED: u8 = 0xFF;

/// The tracks, without the few bytes of header that some emulators put first.
fn tracks(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.len() % SECTOR..]
}

fn system_track(disk: &[u8]) -> Option<&[u8]> {
    disk.chunks_exact(TRACK).nth(DIRECTORY_TRACK)
}

pub(super) fn is(bytes: &[u8]) -> bool {
    let disk = tracks(bytes);
    let is_link = |&link: &u8| matches!(link, 0..MOST_GRANULES | LAST_GRANULE..=0xC9 | UNUSED);
    let is_table = |table: &[u8]| table.iter().all(is_link) && table.iter().any(|&link| link >= LAST_GRANULE);
    disk.len().is_multiple_of(TRACK) && system_track(disk).is_some_and(|track| is_table(&track[SECTOR..][..GRANULES]))
}

pub(super) fn is_tokenised(bytes: &[u8]) -> bool {
    matches!(bytes, [TOKENISED, high, ..] if *high < 0x80)
}

pub(super) fn read_tokenised(bytes: &[u8]) -> Result<Container, ReadError> {
    let program = program(bytes)?;
    let needs_disk = detect::faults(&COCO_DISK, &program.lines) < detect::faults(&COCO, &program.lines);
    let file = File { name: String::new(), contents: Contents::Program(program) };
    Ok(Container::of(Format::TokenisedBas, if needs_disk { &COCO_DISK } else { &COCO }, [Ok(file)]))
}

pub(super) fn read(bytes: &[u8]) -> Result<Container, ReadError> {
    let disk = tracks(bytes);
    let system = system_track(disk).ok_or_else(|| Cause::Truncated("the disk's tracks").at_byte(bytes.len()))?;
    let table = &system[SECTOR..2 * SECTOR];
    let entries = system[2 * SECTOR..11 * SECTOR].chunks(ENTRY).take_while(|entry| entry[0] != UNUSED);
    let files = entries.filter(|entry| entry[0] != KILLED).map(|entry| file(disk, table, entry));
    Ok(Container::of(Format::Dsk, &COCO_DISK, files))
}

fn file(disk: &[u8], table: &[u8], entry: &[u8]) -> Result<File, ReadError> {
    let (stem, extension) = (name_of(&COCO, &entry[..8]), name_of(&COCO, &entry[8..11]));
    let (kind, granule, last_bytes) = (entry[11], entry[13], u16::from_be_bytes([entry[14], entry[15]]));
    let is_usual =
        matches!((kind, extension.as_str()), (_, "") | (PROGRAM, "BAS") | (DATA, "DAT") | (MACHINE_CODE, "BIN"));
    let name = if is_usual { stem } else { format!("{stem}.{extension}") };
    let contents = chain(disk, table, granule, last_bytes.into()).and_then(|bytes| match kind {
        PROGRAM if bytes.first() == Some(&TOKENISED) => program(&bytes).map(Contents::Program),
        PROGRAM => tandy::ascii(&COCO_DISK, &bytes).map(Contents::Program),
        MACHINE_CODE => Ok(machine_code(&bytes).unwrap_or(Contents::Data(bytes))),
        _ => Ok(Contents::Data(bytes)),
    });
    Ok(File { contents: contents.map_err(|cause| cause.in_file(&name))?, name })
}

fn chain(disk: &[u8], table: &[u8], mut granule: u8, last_bytes: usize) -> Result<Vec<u8>, Cause> {
    let (mut bytes, mut seen) = (Vec::new(), [false; 256]);
    loop {
        let index = usize::from(granule);
        if std::mem::replace(&mut seen[index], true) {
            return Err(Cause::Loop("granule"));
        }
        let place = if index < 2 * DIRECTORY_TRACK { index } else { index + 2 };
        let sectors = disk.chunks_exact(GRANULE).nth(place).ok_or(Cause::OffDisk("granule"))?;
        granule = table[index];
        match granule {
            UNUSED => return Err(Cause::OffDisk("granule")),
            LAST_GRANULE.. => {
                let used =
                    (usize::from(granule - LAST_GRANULE) * SECTOR + last_bytes.min(SECTOR)).saturating_sub(SECTOR);
                bytes.extend(&sectors[..used.min(GRANULE)]);
                return Ok(bytes);
            }
            _ => bytes.extend(sectors),
        }
    }
}

fn program(bytes: &[u8]) -> Result<Program, Cause> {
    let (_, (_, image)) = parse((byte, length_data(be_u16)), bytes, "the program")?;
    tandy::tokenised(&COCO_DISK, image)
}

/// A file whose segments lie end to end in memory.
fn machine_code(mut rest: &[u8]) -> Option<Contents> {
    let (mut start, mut bytes) = (None, Vec::new());
    loop {
        let (after, (kind, length, address)) = parse((byte, be_u16, be_u16), rest, "a segment").ok()?;
        if kind != 0 {
            return Some(Contents::Memory { address: start?, entry: Some(address), bytes });
        }
        if usize::from(*start.get_or_insert(address)) + bytes.len() != address.into() {
            return None;
        }
        let (after, segment) = parse(take(length), after, "a segment").ok()?;
        bytes.extend(segment);
        rest = after;
    }
}
