//! The sectors of a 1541 disk, track by track.
//!
//! ```text
//! sector   next track:1  next sector:1  bytes:254      the last has track 0, and the index of its last byte
//! entry    :2  type:1  track:1  sector:1  name:16  :11      eight to a sector, from track 18, sector 1
//! ```

use std::collections::HashSet;

use basic_syntax::C64;

use super::{Container, name_of, prg};
use crate::{Cause, Contents, File, Format, ReadError};

const SECTOR: usize = 256;
const ENTRY: usize = 32;
const DIRECTORY: (u8, u8) = (18, 1);
const MOST_ENTRIES: usize = 296;
/// 35 and 40 tracks, each with and without a byte for every sector's read error.
const SIZES: [usize; 4] = [174_848, 175_531, 196_608, 197_376];
const MOST_TRACKS: u8 = 40;
/// A shifted space, which fills a name's field.
const PADDING: u8 = 0xA0;
/// The bits of an entry's type.
const KIND: u8 = 7;
const CLOSED: u8 = 0x80;
const SEQUENTIAL: u8 = 1;
const PROGRAM: u8 = 2;
const USER: u8 = 3;

pub(super) fn is(bytes: &[u8]) -> bool {
    SIZES.contains(&bytes.len()) && sector(bytes, (DIRECTORY.0, 0)).is_some_and(|map| map[0] == DIRECTORY.0)
}

pub(super) fn read(bytes: &[u8]) -> Result<Container, ReadError> {
    if bytes.len() < SIZES[0] {
        return Err(Cause::Truncated("the disk's tracks").at_byte(bytes.len()));
    }
    let directory = chain(bytes, DIRECTORY).map_err(|cause| cause.in_file("$"))?;
    let entries = directory.iter().flat_map(|sector| sector.chunks(ENTRY)).take(MOST_ENTRIES);
    let is_file = |entry: &&[u8]| entry[2] & CLOSED != 0 && matches!(entry[2] & KIND, SEQUENTIAL | PROGRAM | USER);
    Ok(Container::of(Format::D64, &C64, entries.filter(is_file).map(|entry| file(bytes, entry))))
}

fn file(disk: &[u8], entry: &[u8]) -> Result<File, ReadError> {
    let name = name_of(&C64, entry[5..21].split(|&code| code == PADDING).next().unwrap_or_default());
    let sectors = chain(disk, (entry[3], entry[4])).map_err(|cause| cause.in_file(&name))?;
    let used = |sector: &&[u8]| if sector[0] == 0 { usize::from(sector[1].max(1)) + 1 } else { SECTOR };
    let bytes: Vec<u8> = sectors.iter().flat_map(|sector| &sector[2..used(sector)]).copied().collect();
    if entry[2] & KIND == PROGRAM {
        prg::file(name, &bytes)
    } else {
        Ok(File { name, contents: Contents::Data(bytes) })
    }
}

fn sectors_on(track: u8) -> usize {
    match track {
        ..=17 => 21,
        18..=24 => 19,
        25..=30 => 18,
        _ => 17,
    }
}

fn sector(disk: &[u8], (track, sector): (u8, u8)) -> Option<&[u8]> {
    let index = (1..track).map(sectors_on).sum::<usize>() + usize::from(sector);
    disk.chunks_exact(SECTOR).nth(index).filter(|_| track <= MOST_TRACKS && usize::from(sector) < sectors_on(track))
}

fn chain(disk: &[u8], mut next: (u8, u8)) -> Result<Vec<&[u8]>, Cause> {
    let (mut sectors, mut seen) = (Vec::new(), HashSet::new());
    while next.0 != 0 {
        if !seen.insert(next) {
            return Err(Cause::Loop("sector"));
        }
        let sector = sector(disk, next).ok_or(Cause::OffDisk("sector"))?;
        next = (sector[0], sector[1]);
        sectors.push(sector);
    }
    Ok(sectors)
}
