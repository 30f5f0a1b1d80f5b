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

use super::disk::{DiskImage, SECTOR};
use super::dsk_layout::{self, SECTORS};
use super::tandy::{self, DATA, MACHINE_CODE, PROGRAM};
use super::{Container, name_of, padded_name, parse};
use crate::{Cause, Contents, File, Format, ReadError, WriteError, detect};

const TRACKS: usize = 35;
const TRACK: usize = SECTORS as usize * SECTOR;
const GRANULE_SECTORS: u8 = SECTORS / 2;
const GRANULE: usize = TRACK / 2;
const DIRECTORY_TRACK: u8 = 17;
const TABLE_SECTOR: u8 = 2;
const DIRECTORY_SECTORS: std::ops::Range<u8> = 3..12;
const GRANULES: usize = 68;
/// On a disk of 80 tracks.
const MOST_GRANULES: u8 = 160;
/// Two sides of 80 tracks, with all that a controller sees between the sectors, come to less.
const LARGEST_IMAGE: usize = 2 << 20;
const ENTRY: usize = 32;
const LAST_GRANULE: u8 = 0xC0;
const UNUSED: u8 = 0xFF;
const KILLED: u8 = 0;
const TOKENISED: u8 = 0xFF;
/// Where a program lies when Disk BASIC has started.
const PROGRAM_START: u16 = 0x2601;
const USUAL_EXTENSIONS: [(u8, &str); 3] = [(PROGRAM, "BAS"), (DATA, "DAT"), (MACHINE_CODE, "BIN")];

/// A side's table of granules, if Disk BASIC wrote it.
fn table(side: &DiskImage) -> Option<&[u8]> {
    let is_link = |&link: &u8| matches!(link, 0..MOST_GRANULES | LAST_GRANULE..=0xC9 | UNUSED);
    let is_table = |table: &[u8]| table.iter().all(is_link) && table.iter().any(|&link| link >= LAST_GRANULE);
    side.sector(DIRECTORY_TRACK, TABLE_SECTOR).filter(|table| is_table(&table[..GRANULES]))
}

fn entries(side: &DiskImage) -> impl Iterator<Item = &[u8]> {
    let sectors = DIRECTORY_SECTORS.map_while(|sector| side.sector(DIRECTORY_TRACK, sector));
    let entries = sectors.flat_map(|sector| sector.chunks(ENTRY));
    entries.take_while(|entry| entry[0] != UNUSED).filter(|entry| entry[0] != KILLED)
}

/// The sides of a disk that Disk BASIC has formatted. An unused track reads as an empty directory, so of two ways to
/// take an image the one with more files is right.
fn sides(bytes: &[u8]) -> Option<Vec<DiskImage>> {
    let readings = (bytes.len() <= LARGEST_IMAGE).then(|| dsk_layout::readings(bytes))?;
    let formatted = readings.into_iter().rev().filter(|sides| table(&sides[0]).is_some());
    formatted.max_by_key(|sides| entries(&sides[0]).count())
}

pub(super) fn is(bytes: &[u8]) -> bool {
    let is_whole = (bytes.len() - bytes.len() % SECTOR).is_multiple_of(TRACK) || dsk_layout::is_dmk(bytes);
    is_whole && sides(bytes).is_some()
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
    let sides = sides(bytes).ok_or_else(|| match bytes.len() / TRACK {
        tracks if tracks <= DIRECTORY_TRACK.into() => Cause::Truncated("the disk's tracks").at_byte(bytes.len()),
        _ => {
            Cause::NoProgram("a disk without Disk BASIC's directory, perhaps OS-9's or another machine's".into()).into()
        }
    })?;
    // Disk BASIC takes each side for a disk of its own.
    let formatted = sides.iter().filter_map(|side| Some((side, table(side)?)));
    let files = formatted.flat_map(|(side, table)| entries(side).map(move |entry| file(side, table, entry)));
    Ok(Container { disk: Some(sides[0].clone()), ..Container::of(Format::Dsk, &COCO_DISK, files) })
}

fn file(side: &DiskImage, table: &[u8], entry: &[u8]) -> Result<File, ReadError> {
    let (stem, extension) = (name_of(&COCO, &entry[..8]), name_of(&COCO, &entry[8..11]));
    let (kind, granule, last_bytes) = (entry[11], entry[13], u16::from_be_bytes([entry[14], entry[15]]));
    let is_usual = extension.is_empty() || USUAL_EXTENSIONS.contains(&(kind, &extension));
    let name = if is_usual { stem } else { format!("{stem}.{extension}") };
    let contents = chain(side, table, granule, last_bytes.into()).and_then(|bytes| match kind {
        PROGRAM if bytes.first() == Some(&TOKENISED) => program(&bytes).map(Contents::Program),
        PROGRAM => tandy::ascii(&COCO_DISK, &bytes).map(Contents::Program),
        MACHINE_CODE => Ok(machine_code(&bytes).unwrap_or(Contents::Data(bytes))),
        _ => Ok(Contents::Data(bytes)),
    });
    Ok(File { contents: contents.map_err(|cause| cause.in_file(&name))?, name })
}

/// A granule's track, and its first sector there.
fn place_of(granule: u8) -> (u8, u8) {
    let track = granule / 2;
    (track + u8::from(track >= DIRECTORY_TRACK), 1 + granule % 2 * GRANULE_SECTORS)
}

fn chain(side: &DiskImage, table: &[u8], mut granule: u8, last_bytes: usize) -> Result<Vec<u8>, Cause> {
    let (mut bytes, mut seen) = (Vec::new(), [false; 256]);
    loop {
        if std::mem::replace(&mut seen[usize::from(granule)], true) {
            return Err(Cause::Loop("granule"));
        }
        let (track, first) = place_of(granule);
        granule = table[usize::from(granule)];
        let count = match granule {
            UNUSED => return Err(Cause::OffDisk("granule")),
            LAST_GRANULE.. => (granule - LAST_GRANULE).min(GRANULE_SECTORS),
            _ => GRANULE_SECTORS,
        };
        for sector in first..first + count {
            bytes.extend(side.sector(track, sector).ok_or(Cause::BadSector(track, sector))?);
        }
        if granule >= LAST_GRANULE {
            bytes.truncate(bytes.len() - if count == 0 { 0 } else { SECTOR.saturating_sub(last_bytes) });
            return Ok(bytes);
        }
    }
}

/// A file's type and bytes.
fn encode(contents: &Contents) -> Result<(u8, Vec<u8>), WriteError> {
    let length =
        |bytes: &[u8]| u16::try_from(bytes.len()).map(u16::to_be_bytes).map_err(|_| WriteError::TooLarge(Format::Dsk));
    Ok(match contents {
        Contents::Program(program) => {
            let image = COCO_DISK.to_image(program, PROGRAM_START);
            (PROGRAM, [&[TOKENISED][..], &length(&image)?, &image].concat())
        }
        Contents::Memory { address, entry, bytes } => {
            let entry = entry.unwrap_or(*address).to_be_bytes();
            (MACHINE_CODE, [&[0][..], &length(bytes)?, &address.to_be_bytes(), bytes, &[0xFF, 0, 0], &entry].concat())
        }
        Contents::Data(bytes) => (DATA, bytes.clone()),
        other => return Err(WriteError::Contents(Format::Dsk, other.kind())),
    })
}

pub(crate) fn write(files: &[File]) -> Result<Vec<u8>, WriteError> {
    let offset = |(track, sector): (u8, u8)| usize::from(track) * TRACK + usize::from(sector - 1) * SECTOR;
    let (mut disk, mut table, mut directory) = (vec![UNUSED; TRACKS * TRACK], Vec::<u8>::new(), Vec::new());
    for file in files {
        let (kind, bytes) = encode(&file.contents)?;
        let (first, sectors) = (table.len(), bytes.len().div_ceil(SECTOR).max(1));
        let granules = sectors.div_ceil(GRANULE_SECTORS.into());
        if first + granules > GRANULES {
            return Err(WriteError::TooLarge(Format::Dsk));
        }
        for (part, granule) in bytes.chunks(GRANULE).zip(first as u8..) {
            disk[offset(place_of(granule))..][..part.len()].copy_from_slice(part);
        }
        let last_sectors = sectors - (granules - 1) * usize::from(GRANULE_SECTORS);
        table.extend((first + 1..first + granules).map(|next| next as u8).chain([LAST_GRANULE + last_sectors as u8]));
        let name = file.name.to_ascii_uppercase();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, USUAL_EXTENSIONS[usize::from(kind)].1));
        let last_bytes = ((bytes.len() - (sectors - 1) * SECTOR) as u16).to_be_bytes();
        let (stem, extension) = (padded_name::<8>(&COCO, stem, b' '), padded_name::<3>(&COCO, extension, b' '));
        let is_ascii = if kind == DATA { 0xFF } else { 0 };
        directory.extend([&stem[..], &extension, &[kind, is_ascii, first as u8], &last_bytes, &[0; 16]].concat());
    }
    table.resize(GRANULES, UNUSED);
    table.resize(SECTOR, 0);
    table.extend(directory);
    disk[offset((DIRECTORY_TRACK, TABLE_SECTOR))..][..table.len()].copy_from_slice(&table);
    Ok(disk)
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
