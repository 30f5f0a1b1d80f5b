//! The bytes of a cassette of the CoCo, the Dragon or the MC-10.
//!
//! ```text
//! file     leader  name block  leader  data block ...  end block
//! block    55 3C  kind:1  length:1  bytes  checksum:1  55
//! name     name:8  type:1  is ASCII:1  has gaps:1  entry:2  address:2
//! ```

use basic_syntax::{COCO, DRAGON, Dialect, MC10, Model, Program};
use nom::bytes::complete::take;
use nom::number::complete::{be_u16, u8 as byte};

use super::tandy::{self, ARRAY, DATA, MACHINE_CODE, PROGRAM};
use super::{Container, ENOUGH_TO_TELL, name_of, padded_name, parse};
use crate::limits::MOST_TAPE_FILES;
use crate::{Cause, Contents, File, Format, Place, ReadError, WriteError, detect, twin_of};

pub(super) const LEADER: u8 = 0x55;
pub(super) const SYNC: u8 = 0x3C;
pub(super) const LEADER_LENGTH: usize = 128;
const LONGEST_BLOCK: usize = 255;
const NAME_BLOCK: u8 = 0;
const DATA_BLOCK: u8 = 1;
const END_BLOCK: u8 = 0xFF;
const YES: u8 = 0xFF;

/// How the machines' tapes differ, besides their tokens.
struct TapeProfile {
    dialect: &'static Dialect,
    format: Format,
    /// Where a program lies after the machine is switched on.
    program_start: u16,
    /// The program always lies at `program_start`, so that address identifies the machine.
    is_start_fixed: bool,
    /// A file that has no address gives its length instead, so that the machine can see whether there is room.
    gives_length: bool,
}

/// A tape that might be any machine's is taken for the first's.
static PROFILES: [TapeProfile; 3] = [
    TapeProfile {
        dialect: &COCO,
        format: Format::Cas,
        program_start: 0x1E01,
        is_start_fixed: false,
        gives_length: false,
    },
    TapeProfile {
        dialect: &DRAGON,
        format: Format::Cas,
        program_start: 0x1E01,
        is_start_fixed: false,
        gives_length: false,
    },
    TapeProfile {
        dialect: &MC10,
        format: Format::C10,
        program_start: 0x4346,
        is_start_fixed: true,
        gives_length: true,
    },
];

impl TapeProfile {
    fn of(model: Option<Model>) -> &'static Self {
        PROFILES.iter().find(|profile| Some(profile.dialect.model) == model).unwrap_or(&PROFILES[0])
    }

    /// The machines that may have saved a file: those on which the fewest of its lines are in error.
    fn that_saved(file: &TapeFile) -> Vec<&'static Self> {
        let Some(Program { lines, .. }) = file.tokenised() else { return PROFILES.iter().collect() };
        let is_from_start = |it: &Self| it.is_start_fixed && tandy::saved_from(&file.bytes) == Some(it.program_start);
        let doubts = PROFILES.each_ref().map(|it| (it, (detect::faults(it.dialect, &lines), !is_from_start(it))));
        let least = doubts.iter().map(|&(_, doubt)| doubt).min();
        doubts.into_iter().filter(|&(_, doubt)| Some(doubt) == least).map(|(it, _)| it).collect()
    }
}

/// The bits of a tape from some bit on. A tape that was made from sound need not have its bytes in step with the file's.
fn bits(tape: &[u8], from: usize) -> impl Iterator<Item = bool> {
    (from..tape.len() * 8).map(|at| tape[at / 8] >> (at % 8) & 1 == 1)
}

/// The bit that follows the next leader's byte and sync byte.
fn after_sync(tape: &[u8], from: usize) -> Option<usize> {
    let mut recent = 0;
    let found = bits(tape, from).position(|bit| {
        recent = recent >> 1 | u16::from(bit) << 15;
        recent == u16::from_le_bytes([LEADER, SYNC])
    });
    found.map(|offset| from + offset + 1)
}

/// The kind, length, bytes and checksum with which some bits begin, and whether they are whole and right.
pub(super) fn block(mut bits: impl Iterator<Item = bool>) -> (Vec<u8>, bool) {
    let mut bytes = std::iter::from_fn(|| (0..8).try_fold(0, |byte, _| Some(byte >> 1 | u8::from(bits.next()?) << 7)));
    let mut block: Vec<u8> = bytes.by_ref().take(2).collect();
    block.extend(bytes.take(block.get(1).map_or(0, |&length| usize::from(length) + 1)));
    let is_intact = matches!(block[..], [kind @ (NAME_BLOCK | DATA_BLOCK | END_BLOCK), length, ref body @ .., sum]
        if body.len() == length.into() && sum == checksum(kind, body));
    (block, is_intact)
}

pub(super) fn is(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(ENOUGH_TO_TELL)];
    let mut syncs = std::iter::successors(after_sync(start, 0), |&at| after_sync(start, at));
    let first = syncs.find(|&at| bits(start, at).take(8).filter(|&bit| !bit).count() == 8).map(|at| at / 8 - 2);
    // What comes before the first block is leader, perhaps inverted or after a little noise.
    first.is_some_and(|at| start[..at].iter().filter(|&&byte| ![LEADER, !LEADER, 0].contains(&byte)).count() <= at / 8)
}

pub(super) struct Block {
    /// Its kind, length, bytes and checksum.
    pub bytes: Vec<u8>,
    pub is_intact: bool,
    pub place: Place,
    /// The seconds since the block before, in a recording.
    pub gap: Option<f64>,
}

/// A file as it lies on the tape.
struct TapeFile {
    name: String,
    kind: u8,
    is_ascii: bool,
    has_gaps: bool,
    entry: u16,
    address: u16,
    bytes: Vec<u8>,
    /// The place of each block of a recording after the name's, and the seconds before it.
    gaps: Vec<(Place, f64)>,
}

impl TapeFile {
    fn tokenised(&self) -> Option<Program> {
        (self.kind == PROGRAM && !self.is_ascii).then(|| tandy::tokenised(&COCO, &self.bytes).ok()).flatten()
    }

    /// Blocks are not numbered, so one that a dropout has swallowed shows only in the time that it took, or in the
    /// links between a program's lines.
    fn whole(self) -> Result<Self, ReadError> {
        /// A little less than the shortest that a full block can last, in seconds.
        const BLOCK_TIME: f64 = 0.8;
        let Some(((first, first_gap), others)) = self.gaps.split_first() else { return Ok(self) };
        let usual = if self.has_gaps { *first_gap } else { 0.0 };
        let hole = others.iter().find(|(_, gap)| *gap > usual + BLOCK_TIME).map(|(place, _)| place);
        let lost = match self.tokenised().map(|program| tandy::consistent_links(&program, &self.bytes)) {
            Some((consistent, all)) if consistent == all => None,
            Some((consistent, _)) if consistent > 0 => hole.or(Some(first)),
            _ => hole,
        };
        match lost {
            Some(place) => Err(Cause::LostBlock.within(&self.name).at(place.clone())),
            None => Ok(self),
        }
    }
}

/// `expected` is the machine to take if the contents leave that open.
pub(super) fn read(tape: &[u8], expected: Option<Model>) -> Result<Container, ReadError> {
    let mut from = 0;
    let blocks = std::iter::from_fn(|| {
        let at = after_sync(tape, from)?;
        let (bytes, is_intact) = block(bits(tape, at));
        from = at + bytes.len() * 8;
        Some(Block { bytes, is_intact, place: Place::Byte((at / 8).saturating_sub(2)), gap: None })
    });
    let container = from_blocks(blocks, expected);
    if container.files.is_empty() && container.damage.is_empty() {
        let is_leader = tape.iter().rev().take(8).all(|&byte| byte == LEADER);
        let foreign = Cause::NoProgram(
            "a tape without the blocks of a CoCo, a Dragon or an MC-10, perhaps a TRS-80 Model I's".into(),
        );
        return Err(if is_leader { Cause::Truncated("the tape's leader").at_byte(tape.len()) } else { foreign.into() });
    }
    Ok(container)
}

pub(super) fn from_blocks(blocks: impl Iterator<Item = Block>, expected: Option<Model>) -> Container {
    let files = tape_files(blocks);
    let savers: Vec<Vec<&TapeProfile>> =
        files.iter().map(|file| file.as_ref().map(TapeProfile::that_saved).unwrap_or_default()).collect();
    // Each file narrows the choice, unless it contradicts those before it.
    let mut possible: Vec<&TapeProfile> = PROFILES.iter().collect();
    for savers in &savers {
        if possible.iter().any(|it| includes(savers, Some(it.dialect.model))) {
            possible.retain(|it| includes(savers, Some(it.dialect.model)));
        }
    }
    let &TapeProfile { format, dialect, .. } =
        if includes(&possible, expected) { TapeProfile::of(expected) } else { possible[0] };
    let mut container = Container::new(format, dialect);
    for (file, savers) in files.into_iter().zip(savers) {
        let file = file.and_then(|file| decode(file, dialect));
        if file.is_ok() && !includes(&savers, Some(dialect.model)) && includes(&savers, twin_of(dialect.model)) {
            container.twins.insert(container.files.len());
        }
        container.add(file);
    }
    container
}

fn includes(profiles: &[&TapeProfile], model: Option<Model>) -> bool {
    profiles.iter().any(|profile| Some(profile.dialect.model) == model)
}

fn tape_files(blocks: impl Iterator<Item = Block>) -> Vec<Result<TapeFile, ReadError>> {
    let cut_short = |file: TapeFile| Err(Cause::Truncated("that file").in_file(&file.name));
    let (mut files, mut open) = (Vec::<Result<TapeFile, ReadError>>::new(), None::<TapeFile>);
    for Block { bytes, is_intact, place, gap } in blocks {
        if files.len() >= MOST_TAPE_FILES {
            files.push(Err(Cause::TooManyFiles(MOST_TAPE_FILES).at(place)));
            return files;
        }
        let (kind, length) = (bytes.first().copied(), bytes.get(1).map_or(0, |&length| usize::from(length)));
        if !is_intact {
            let cause = if bytes.len() < length + 3 { Cause::Truncated("a block") } else { Cause::Checksum };
            // The rest of a damaged file is passed over, as is noise between files.
            if open.take().is_some() || kind == Some(NAME_BLOCK) {
                files.push(Err(cause.at(place)));
            }
        } else if kind == Some(NAME_BLOCK) {
            files.extend(open.take().map(cut_short));
            open = name_block(&bytes[2..][..length]).map_err(|cause| files.push(Err(cause.at(place)))).ok();
        } else if let Some(file) = &mut open {
            file.bytes.extend(&bytes[2..][..length]);
            file.gaps.extend(gap.map(|gap| (place, gap)));
            files.extend(open.take_if(|_| kind == Some(END_BLOCK)).map(TapeFile::whole));
        } else if gap.is_some() && files.last().is_none_or(Result::is_ok) {
            files.push(Err(Cause::NoHeader.at(place)));
        }
    }
    files.extend(open.map(cut_short));
    files
}

fn name_block(body: &[u8]) -> Result<TapeFile, Cause> {
    // Some assemblers save their text under a name with nothing after it.
    if body.len() == 8 {
        return name_block(&[body, &[DATA, 0, 0, 0, 0, 0, 0]].concat());
    }
    let (_, (name, kind, ascii, gaps, entry, address)) =
        parse((take(8_u8), byte, byte, byte, be_u16, be_u16), body, "a name")?;
    let (name, is_ascii, has_gaps) = (name_of(&COCO, name), ascii != 0, gaps == YES || ascii != 0);
    Ok(TapeFile { name, kind, is_ascii, has_gaps, entry, address, bytes: Vec::new(), gaps: Vec::new() })
}

fn checksum(kind: u8, body: &[u8]) -> u8 {
    body.iter().fold(kind.wrapping_add(body.len() as u8), |sum, &byte| sum.wrapping_add(byte))
}

fn decode(file: TapeFile, dialect: &'static Dialect) -> Result<File, ReadError> {
    let TapeFile { name, kind, is_ascii, entry, address, bytes, .. } = file;
    let contents = match kind {
        PROGRAM if is_ascii => tandy::ascii(dialect, &bytes).map(Contents::Program),
        PROGRAM => tandy::tokenised(dialect, &bytes).map(Contents::Program),
        MACHINE_CODE => Ok(Contents::Memory { address, entry: Some(entry), bytes }),
        ARRAY => Ok(Contents::Array { name: 0, bytes }),
        _ => Ok(Contents::Data(bytes)),
    };
    Ok(File { contents: contents.map_err(|cause| cause.in_file(&name))?, name })
}

pub(crate) fn write(files: &[File], dialect: &Dialect) -> Result<Vec<u8>, WriteError> {
    Ok(stretches(files, dialect)?.concat())
}

/// The stretches of sound that make up a tape. Each begins with a leader, and a silence follows it.
pub(super) fn stretches(files: &[File], dialect: &Dialect) -> Result<Vec<Vec<u8>>, WriteError> {
    let profile = TapeProfile::of(Some(dialect.model));
    let mut stretches = Vec::new();
    for file in files {
        let (kind, entry, address, bytes) = match &file.contents {
            Contents::Program(program) => (PROGRAM, 0, None, dialect.to_image(program, profile.program_start)),
            Contents::Memory { address, entry, bytes } => {
                (MACHINE_CODE, entry.unwrap_or(*address), Some(*address), bytes.clone())
            }
            Contents::Array { bytes, .. } => (ARRAY, 0, None, bytes.clone()),
            Contents::Data(bytes) | Contents::Records { bytes, .. } => (DATA, 0, Some(0), bytes.clone()),
        };
        let length = || u16::try_from(bytes.len()).map_err(|_| WriteError::TooLarge(Format::Cas));
        let address = address.map_or_else(|| if profile.gives_length { length() } else { Ok(0) }, Ok)?;
        let flag = if kind == DATA { YES } else { 0 };
        let name = padded_name::<8>(dialect, &file.name.to_ascii_uppercase(), b' ');
        let header = [&name[..], &[kind, flag, flag], &entry.to_be_bytes(), &address.to_be_bytes()].concat();
        stretches.push(with_leader(framed(NAME_BLOCK, &header)));
        let blocks = bytes.chunks(LONGEST_BLOCK).map(|body| framed(DATA_BLOCK, body)).chain([framed(END_BLOCK, &[])]);
        if kind == DATA {
            stretches.extend(blocks.map(with_leader));
        } else {
            stretches.push(with_leader(blocks.flatten().collect()));
        }
    }
    Ok(stretches)
}

fn framed(kind: u8, body: &[u8]) -> Vec<u8> {
    [&[LEADER, SYNC, kind, body.len() as u8], body, &[checksum(kind, body), LEADER]].concat()
}

fn with_leader(blocks: Vec<u8>) -> Vec<u8> {
    [vec![LEADER; LEADER_LENGTH], blocks].concat()
}
