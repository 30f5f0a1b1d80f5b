//! The sectors of a 1541 disk, track by track.
//!
//! ```text
//! sector   next track:1  next sector:1  bytes:254      the last has track 0, and the index of its last byte
//! map      18 1 "A" 0  for each track: free sectors:1  a bit for each:3   name:16  :2  id:2  :1  "2A"      at track 18, sector 0
//! entry    :2  type:1  track:1  sector:1  name:16  :2  record length:1  :6  sectors:2    eight to a sector, from track 18, sector 1
//! ```

use std::collections::{BTreeMap, HashSet};

use basic_syntax::C64;

use super::disk::{DiskImage, SECTOR};
use super::{Container, name_of, padded_name, prg};
use crate::{Cause, Contents, File, Format, ReadError, WriteError};

/// A track and a sector.
type Address = (u8, u8);

const ENTRY: usize = 32;
const MAP: Address = (18, 0);
const DIRECTORY: Address = (18, 1);
const MOST_ENTRIES: usize = 296;
/// 35, 40 and 42 tracks, each with and without a byte for every sector's read error.
const SIZES: [usize; 6] = [174_848, 175_531, 196_608, 197_376, 205_312, 206_114];
const USUAL_TRACKS: u8 = 35;
const MOST_TRACKS: u8 = 42;
/// A shifted space, which fills a name's field.
const PADDING: u8 = 0xA0;
const NAME: usize = 16;
/// The bits of an entry's type.
const KIND: u8 = 7;
const CLOSED: u8 = 0x80;
const SEQUENTIAL: u8 = 1;
const PROGRAM: u8 = 2;
const RELATIVE: u8 = 4;

fn sectors_on(track: u8) -> u8 {
    match track {
        ..=17 => 21,
        18..=24 => 19,
        25..=30 => 18,
        _ => 17,
    }
}

/// Every sector of some tracks.
fn addresses(tracks: impl Iterator<Item = u8>) -> impl Iterator<Item = Address> {
    tracks.flat_map(|track| (0..sectors_on(track)).map(move |sector| (track, sector)))
}

pub(super) fn is(bytes: &[u8]) -> bool {
    let map = addresses(1..=USUAL_TRACKS).take_while(|&address| address != MAP).count();
    SIZES.contains(&bytes.len()) && bytes[map * SECTOR] == DIRECTORY.0
}

pub(super) fn read(bytes: &[u8]) -> Result<Container, ReadError> {
    if bytes.len() < SIZES[0] {
        return Err(Cause::Truncated("the disk's tracks").at_byte(bytes.len()));
    }
    // The bytes of read errors are no sectors.
    let size = SIZES
        .as_chunks()
        .0
        .iter()
        .find(|&&[_, with_errors]| with_errors == bytes.len())
        .map_or(bytes.len(), |it| it[0]);
    let disk = DiskImage::new(addresses(1..=MOST_TRACKS).zip(bytes[..size].as_chunks().0.iter().copied()));
    let directory = chain(&disk, DIRECTORY).map_err(|cause| cause.in_file("$"))?;
    let entries = directory.iter().flat_map(|sector| sector.chunks(ENTRY)).take(MOST_ENTRIES);
    let files =
        entries.filter(|entry| matches!(entry[2] & KIND, SEQUENTIAL..=RELATIVE)).map(|entry| file(&disk, entry));
    let container = Container::of(Format::D64, &C64, files);
    Ok(Container { disk: Some(disk), ..container })
}

fn file(disk: &DiskImage, entry: &[u8]) -> Result<File, ReadError> {
    let name = name_of(&C64, entry[5..5 + NAME].split(|&code| code == PADDING).next().unwrap_or_default());
    if entry[2] & CLOSED == 0 {
        return Err(Cause::Malformed("file, which was never closed").in_file(&name));
    }
    let sectors = chain(disk, (entry[3], entry[4])).map_err(|cause| cause.in_file(&name))?;
    let used = |sector: &&[u8]| if sector[0] == 0 { usize::from(sector[1].max(1)) + 1 } else { SECTOR };
    let bytes: Vec<u8> = sectors.iter().flat_map(|sector| &sector[2..used(sector)]).copied().collect();
    match entry[2] & KIND {
        PROGRAM => prg::file(name, &bytes),
        RELATIVE => Ok(File { name, contents: Contents::Records { length: entry[23].max(1), bytes } }),
        _ => Ok(File { name, contents: Contents::Data(bytes) }),
    }
}

fn chain(disk: &DiskImage, mut next: Address) -> Result<Vec<&[u8]>, Cause> {
    let (mut sectors, mut seen) = (Vec::new(), HashSet::new());
    while next.0 != 0 {
        if !seen.insert(next) {
            return Err(Cause::Loop("sector"));
        }
        let sector = disk.sector(next.0, next.1).ok_or(Cause::OffDisk("sector"))?;
        next = (sector[0], sector[1]);
        sectors.push(sector);
    }
    Ok(sectors)
}

/// The sectors that have been written.
#[derive(Default)]
struct Writer(BTreeMap<Address, Vec<u8>>);

impl Writer {
    /// Writes bytes as a chain through some free sectors, and gives those that it took.
    fn chain(&mut self, bytes: &[u8], free: impl Iterator<Item = Address>) -> Result<Vec<Address>, WriteError> {
        let count = bytes.len().div_ceil(SECTOR - 2).max(1);
        let taken: Vec<Address> = free.filter(|address| !self.0.contains_key(address)).take(count).collect();
        if taken.len() < count {
            return Err(WriteError::TooLarge(Format::D64));
        }
        for (index, &address) in taken.iter().enumerate() {
            let part = bytes.chunks(SECTOR - 2).nth(index).unwrap_or_default();
            let (track, sector) = taken.get(index + 1).copied().unwrap_or((0, part.len() as u8 + 1));
            self.0.insert(address, [&[track, sector], part].concat());
        }
        Ok(taken)
    }

    /// Writes a file, and gives its entry in the directory.
    fn file(&mut self, file: &File) -> Result<Vec<u8>, WriteError> {
        let (kind, bytes) = match &file.contents {
            Contents::Data(bytes) => (SEQUENTIAL, bytes.clone()),
            Contents::Records { .. } => return Err(WriteError::Contents(Format::D64, file.contents.kind())),
            _ => (PROGRAM, prg::write(file)?),
        };
        // The drive works outwards from the directory.
        let tracks = (1..MAP.0).rev().chain(MAP.0 + 1..=USUAL_TRACKS);
        let taken = self.chain(&bytes, addresses(tracks))?;
        let start = [0, 0, CLOSED | kind, taken[0].0, taken[0].1];
        Ok([&start[..], &padded(&file.name), &[0; 9], &(taken.len() as u16).to_le_bytes()].concat())
    }

    fn map(&self, name: &str) -> Vec<u8> {
        let track = |track: u8| {
            let free = (0..sectors_on(track))
                .filter(|&sector| (track, sector) != MAP && !self.0.contains_key(&(track, sector)));
            let bits: u32 = free.map(|sector| 1 << sector).sum();
            (bits << 8 | bits.count_ones()).to_le_bytes()
        };
        let tracks: Vec<u8> = (1..=USUAL_TRACKS).flat_map(track).collect();
        [&[DIRECTORY.0, DIRECTORY.1, b'A', 0], &tracks[..], &padded(name), b"\xa0\xa001\xa02A\xa0\xa0\xa0\xa0"].concat()
    }
}

fn padded(name: &str) -> [u8; NAME] {
    padded_name(&C64, name, PADDING)
}

pub(crate) fn write(files: &[File]) -> Result<Vec<u8>, WriteError> {
    let mut disk = Writer::default();
    let entries = files.iter().map(|file| disk.file(file)).collect::<Result<Vec<_>, _>>()?;
    // The first two bytes of a sector's first entry are the sector's link.
    let sector = |entries: &[Vec<u8>]| entries.concat().into_iter().chain(std::iter::repeat(0)).take(SECTOR).skip(2);
    let directory: Vec<u8> = entries.chunks(SECTOR / ENTRY).flat_map(sector).collect();
    disk.chain(&directory, (DIRECTORY.1..sectors_on(DIRECTORY.0)).map(|sector| (DIRECTORY.0, sector)))?;
    let map = disk.map(files.first().map_or("", |file| &file.name));
    disk.0.insert(MAP, map);
    let sector = |address| disk.0.get(&address).into_iter().flatten().copied().chain(std::iter::repeat(0)).take(SECTOR);
    Ok(addresses(1..=USUAL_TRACKS).flat_map(sector).collect())
}
