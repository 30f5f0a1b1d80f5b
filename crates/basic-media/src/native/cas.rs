//! The bytes of a CoCo's or an MC-10's cassette.
//!
//! ```text
//! file     leader  name block  leader  data block ...  end block
//! block    55 3C  kind:1  length:1  bytes  checksum:1  55
//! name     name:8  type:1  is ASCII:1  has gaps:1  entry:2  address:2
//! ```

use basic_syntax::{COCO, Dialect, MC10};
use nom::bytes::complete::take;
use nom::multi::length_data;
use nom::number::complete::{be_u16, u8 as byte};

use super::tandy::{self, ARRAY, DATA, MACHINE_CODE, PROGRAM};
use super::{Container, ENOUGH_TO_TELL, name_of, padded_name, parse};
use crate::limits::MOST_TAPE_FILES;
use crate::profile::Profile;
use crate::{Cause, Contents, File, Format, ReadError, WriteError, detect};

pub(super) const LEADER: u8 = 0x55;
const SYNC: u8 = 0x3C;
pub(super) const LEADER_LENGTH: usize = 128;
const LONGEST_BLOCK: usize = 255;
const NAME_BLOCK: u8 = 0;
const DATA_BLOCK: u8 = 1;
const END_BLOCK: u8 = 0xFF;
const YES: u8 = 0xFF;

/// The machines' tapes are alike but for their tokens, and this.
struct Recorder {
    dialect: &'static Dialect,
    format: Format,
    /// Where a program lies after the machine is switched on.
    program_start: u16,
    /// Nothing moves the program, so that its address is a sign of the machine.
    is_start_fixed: bool,
    /// A file that has no address gives its length instead, so that the machine can see whether there is room.
    gives_length: bool,
}

/// A tape that might be any machine's is taken for the first's.
static RECORDERS: [Recorder; 2] = [
    Recorder { dialect: &COCO, format: Format::Cas, program_start: 0x1E01, is_start_fixed: false, gives_length: false },
    Recorder { dialect: &MC10, format: Format::C10, program_start: 0x4346, is_start_fixed: true, gives_length: true },
];

impl Recorder {
    fn of(format: Option<Format>) -> &'static Self {
        RECORDERS.iter().find(|recorder| Some(recorder.format) == format).unwrap_or(&RECORDERS[0])
    }

    /// The machine that saved a file, if the file shows it.
    fn that_saved(file: &Recorded) -> Option<&'static Self> {
        if file.kind != PROGRAM || file.is_ascii {
            return None;
        }
        let lines = tandy::tokenised(&COCO, &file.bytes).ok()?.lines;
        let faults = RECORDERS.each_ref().map(|recorder| (recorder, detect::faults(recorder.dialect, &lines)));
        let fewest = faults.iter().map(|&(_, count)| count).min()?;
        let best: Vec<&Self> = faults.iter().filter(|&&(_, count)| count == fewest).map(|&(it, _)| it).collect();
        match best[..] {
            [only] => Some(only),
            _ => best
                .into_iter()
                .find(|it| it.is_start_fixed && tandy::saved_from(&file.bytes) == Some(it.program_start)),
        }
    }
}

pub(super) fn is(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(ENOUGH_TO_TELL)];
    let first = start.windows(3).position(|three| three == [LEADER, SYNC, NAME_BLOCK]);
    // What comes before the first block is leader, perhaps inverted or after a little noise.
    first.is_some_and(|at| start[..at].iter().filter(|&&byte| ![LEADER, !LEADER, 0].contains(&byte)).count() <= at / 8)
}

/// A file as it lies on the tape.
struct Recorded {
    name: String,
    kind: u8,
    is_ascii: bool,
    entry: u16,
    address: u16,
    bytes: Vec<u8>,
}

/// `expected` is the format to take if the contents leave that open.
pub(super) fn read(bytes: &[u8], expected: Option<Format>) -> Result<Container, ReadError> {
    let recorded = recordings(bytes);
    if recorded.is_empty() {
        return Err(Cause::Truncated("the tape's leader").at_byte(bytes.len()));
    }
    let shown = recorded.iter().flatten().find_map(Recorder::that_saved);
    let &Recorder { format, dialect, .. } = shown.unwrap_or(Recorder::of(expected));
    Ok(Container::of(format, dialect, recorded.into_iter().map(|file| decode(file?, dialect))))
}

fn recordings(tape: &[u8]) -> Vec<Result<Recorded, ReadError>> {
    let cut_short = |file: Recorded| Err(Cause::Truncated("that file").in_file(&file.name));
    let (mut files, mut open, mut rest) = (Vec::new(), None::<Recorded>, tape);
    while let Some(sync) = rest.windows(2).position(|two| two == [LEADER, SYNC]) {
        let at = tape.len() - rest.len() + sync;
        let block = match files.len() {
            MOST_TAPE_FILES.. => Err(Cause::TooManyFiles(MOST_TAPE_FILES)),
            _ => parse((byte, length_data(byte), byte), &rest[sync + 2..], "a block"),
        };
        let (after, (kind, body, sum)) = match block {
            Ok(block) => block,
            Err(cause) => {
                files.push(Err(cause.at_byte(at)));
                return files;
            }
        };
        rest = after;
        if sum != checksum(kind, body) {
            // The rest of a damaged file is passed over, as is noise between files.
            if open.take().is_some() || kind == NAME_BLOCK {
                files.push(Err(Cause::Checksum.at_byte(at)));
            }
        } else if kind == NAME_BLOCK {
            files.extend(open.take().map(cut_short));
            open = name_block(body).map_err(|cause| files.push(Err(cause.at_byte(at)))).ok();
        } else if let Some(file) = &mut open {
            file.bytes.extend(body);
            files.extend(open.take_if(|_| kind == END_BLOCK).map(Ok));
        }
    }
    files.extend(open.map(cut_short));
    files
}

fn name_block(body: &[u8]) -> Result<Recorded, Cause> {
    let (_, (name, kind, ascii, _, entry, address)) =
        parse((take(8_u8), byte, byte, byte, be_u16, be_u16), body, "a name")?;
    Ok(Recorded { name: name_of(&COCO, name), kind, is_ascii: ascii != 0, entry, address, bytes: Vec::new() })
}

fn checksum(kind: u8, body: &[u8]) -> u8 {
    body.iter().fold(kind.wrapping_add(body.len() as u8), |sum, &byte| sum.wrapping_add(byte))
}

fn decode(file: Recorded, dialect: &'static Dialect) -> Result<File, ReadError> {
    let Recorded { name, kind, is_ascii, entry, address, bytes } = file;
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
    let recorder = Recorder::of(Some(Profile::of(dialect.model).own_format()));
    let mut stretches = Vec::new();
    for file in files {
        let (kind, entry, address, bytes) = match &file.contents {
            Contents::Program(program) => (PROGRAM, 0, None, dialect.to_image(program, recorder.program_start)),
            Contents::Memory { address, entry, bytes } => {
                (MACHINE_CODE, entry.unwrap_or(*address), Some(*address), bytes.clone())
            }
            Contents::Array { bytes, .. } => (ARRAY, 0, None, bytes.clone()),
            Contents::Data(bytes) => (DATA, 0, Some(0), bytes.clone()),
        };
        let length = || u16::try_from(bytes.len()).map_err(|_| WriteError::TooLarge(Format::Cas));
        let address = address.map_or_else(|| if recorder.gives_length { length() } else { Ok(0) }, Ok)?;
        let flag = if kind == DATA { YES } else { 0 };
        let name = padded_name::<8>(dialect, &file.name.to_ascii_uppercase());
        let header = [&name[..], &[kind, flag, flag], &entry.to_be_bytes(), &address.to_be_bytes()].concat();
        stretches.push(with_leader(block(NAME_BLOCK, &header)));
        let blocks = bytes.chunks(LONGEST_BLOCK).map(|body| block(DATA_BLOCK, body)).chain([block(END_BLOCK, &[])]);
        if kind == DATA {
            stretches.extend(blocks.map(with_leader));
        } else {
            stretches.push(with_leader(blocks.flatten().collect()));
        }
    }
    Ok(stretches)
}

fn block(kind: u8, body: &[u8]) -> Vec<u8> {
    [&[LEADER, SYNC, kind, body.len() as u8], body, &[checksum(kind, body), LEADER]].concat()
}

fn with_leader(blocks: Vec<u8>) -> Vec<u8> {
    [vec![LEADER; LEADER_LENGTH], blocks].concat()
}
