//! The C64's coding.
//!
//! There are short, medium and long cycles. A block is recorded twice, and each copy mends the other.
//!
//! ```text
//! copy     leader of short cycles  countdown:9  bytes  checksum:1  long cycle
//! byte     long medium   eight bits, the lowest first, and their odd parity
//! bit      short medium for 0, medium short for 1
//! header   type:1  start:2  end:2  name, padded to 192 bytes in all
//! ```

use basic_syntax::{C64, Dialect, Model};

use super::pulses::{Clock, Level, Pulses, SECOND, bits_from_lowest, cycles};
use super::{Block, Coding, Detector, wav};
use crate::limits::MOST_TAPE_FILES;
use crate::native::{Container, name_of, padded_name, prg};
use crate::{Cause, Contents, File, Format, WriteError};

pub(super) const CODING: Coding = Coding { formats: &[Format::Prg], record, detector: Detector::Edges, hear, files };

// Cycles are whole samples long: the ROM follows the tape's speed, and is led astray by cycles that vary by rounding.
const SAMPLE: f32 = SECOND / wav::SAMPLE_RATE as f32;
const SHORT: f32 = 17.0 * SAMPLE;
const MEDIUM: f32 = 24.0 * SAMPLE;
const LONG: f32 = 31.0 * SAMPLE;
const CYCLES_PER_BYTE: usize = 20;
const COUNTDOWN: usize = 9;
/// The bit of the countdown that marks the first copy.
const FIRST_COPY: u8 = 0x80;
/// In cycles: about ten seconds before a header, two and a half before its data, and a moment before a second copy.
const LEADERS: [usize; 3] = [27_136, 6_656, 80];
/// No data has this many cycles in a row that are alike.
const FEWEST_IN_LEADER: usize = 24;

const HEADER_LENGTH: usize = 192;
// The types of block.
const RELOCATABLE: u8 = 1;
const DATA: u8 = 2;
const FIXED: u8 = 3;
const DATA_HEADER: u8 = 4;

pub(super) fn record(files: &[File], _: &Dialect, pulses: &mut Pulses) -> Result<(), WriteError> {
    for file in files {
        for (index, block) in blocks_of(file)?.iter().enumerate() {
            // The machine times the falling edges, so each cycle begins with one.
            for cycle in block_cycles(block, LEADERS[index.min(1)]) {
                pulses.hold(Level::Low, cycle / 2.0);
                pulses.hold(Level::High, cycle / 2.0);
            }
            pulses.hold(Level::Silent, SECOND);
            pulses.check_length()?;
        }
    }
    Ok(())
}

fn blocks_of(file: &File) -> Result<Vec<Vec<u8>>, WriteError> {
    /// Where the tape's buffer lies, which a data file's header gives as its addresses.
    const BUFFER: u16 = 828;
    let padded = |mut block: Vec<u8>| {
        block.resize(HEADER_LENGTH, b' ');
        block
    };
    let header = |kind: u8, start: u16, length: usize| {
        let end = u16::try_from(usize::from(start) + length).map_err(|_| WriteError::TooLarge(Format::Wav))?;
        Ok(padded(
            [&[kind][..], &start.to_le_bytes(), &end.to_le_bytes(), &padded_name::<16>(&C64, &file.name, b' ')]
                .concat(),
        ))
    };
    if let Contents::Data(bytes) = &file.contents {
        let ended = [bytes, &[0][..]].concat();
        let data = ended.chunks(HEADER_LENGTH - 1).map(|part| Ok(padded([&[DATA], part].concat())));
        return std::iter::once(header(DATA_HEADER, BUFFER, HEADER_LENGTH)).chain(data).collect();
    }
    let (start, bytes) = prg::image(file, Format::Wav)?;
    let kind = if matches!(file.contents, Contents::Program(_)) { RELOCATABLE } else { FIXED };
    Ok(vec![header(kind, start, bytes.len())?, bytes])
}

fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

fn block_cycles(bytes: &[u8], leader: usize) -> Vec<f32> {
    let mut cycles = vec![SHORT; leader];
    for copy in [FIRST_COPY, 0] {
        let countdown = (1..=COUNTDOWN as u8).rev().map(|count| copy | count);
        for byte in countdown.chain(bytes.iter().copied()).chain([checksum(bytes)]) {
            let bits = bits_from_lowest(byte).chain([byte.count_ones() % 2 == 0]);
            cycles.extend([LONG, MEDIUM]);
            cycles.extend(bits.flat_map(|bit| if bit { [MEDIUM, SHORT] } else { [SHORT, MEDIUM] }));
        }
        cycles.extend([LONG].into_iter().chain([SHORT; LEADERS[2]]));
    }
    cycles
}

pub(super) fn hear(pulses: &[f32]) -> Vec<Block> {
    [0, 1].into_iter().flat_map(|phase| blocks(&cycles(pulses, phase))).collect()
}

/// One of a block's two recordings.
struct BlockCopy {
    cycles: std::ops::Range<usize>,
    is_first: bool,
    /// With the checksum. `None` for each byte that was not heard clearly.
    bytes: Vec<Option<u8>>,
}

pub(super) fn blocks(cycles: &[f32]) -> Vec<Block> {
    /// The copies of a block are never further apart than this, in seconds.
    const NEAR: f64 = 1.0;
    let clock = Clock::new(cycles);
    let (mut copies, mut blocks) = (copies(cycles).into_iter().peekable(), Vec::new());
    while let Some(first) = copies.next() {
        let is_second_copy = |next: &BlockCopy| {
            let gap = clock.seconds(first.cycles.end..next.cycles.start);
            let lost =
                next.bytes.len().saturating_sub(first.bytes.len()) as f64 * f64::from(10.0 * (SHORT + LONG) / SECOND);
            first.is_first && !next.is_first && gap.end - gap.start < NEAR + lost
        };
        let second = copies.next_if(is_second_copy);
        let second = second.as_ref().unwrap_or(&first);
        let length = first.bytes.len().max(second.bytes.len());
        let mend = |one: &BlockCopy, other: &BlockCopy| -> Vec<Option<u8>> {
            (0..length)
                .map(|at| one.bytes.get(at).copied().flatten().or(other.bytes.get(at).copied().flatten()))
                .collect()
        };
        let versions = [mend(&first, second), mend(second, &first), first.bytes.clone(), second.bytes.clone()];
        let whole = versions.iter().filter_map(|bytes| bytes.iter().copied().collect::<Option<Vec<u8>>>());
        let intact = whole.into_iter().find(|bytes| !bytes.is_empty() && checksum(bytes) == 0);
        let is_intact = intact.is_some();
        let mut bytes = intact.unwrap_or_else(|| versions[0].iter().map(|byte| byte.unwrap_or(0)).collect());
        bytes.pop();
        blocks.push(Block { seconds: clock.seconds(first.cycles.start..second.cycles.end), bytes, is_intact });
    }
    blocks
}

/// The length of a short cycle, if some cycles begin with a leader.
fn leader(cycles: &[f32]) -> Option<f32> {
    let start = cycles.get(..FEWEST_IN_LEADER)?;
    let is_alike = |cycle: &f32| (cycle - start[0]).abs() < 0.22 * start[0];
    ((0.6 * SHORT..1.3 * SHORT).contains(&start[0]) && start.iter().all(is_alike))
        .then(|| start.iter().sum::<f32>() / FEWEST_IN_LEADER as f32)
}

/// The byte with which some cycles begin. Within a bit only the order of the two lengths counts, whatever the speed.
fn byte(cycles: &[f32], short: f32) -> Option<u8> {
    let ([long, medium], bits) =
        cycles.get(..CYCLES_PER_BYTE)?.split_first_chunk().map(|(&marker, bits)| (marker, bits))?;
    let bits = bits.as_chunks::<2>().0;
    let is_bit = |[one, other]: &[f32; 2]| (1.9 * short..long + medium - 0.2 * short).contains(&(one + other));
    if long < medium || long + medium > 4.2 * short || !bits.iter().all(is_bit) {
        return None;
    }
    let word = bits.iter().rfold(0_u16, |word, [one, other]| word << 1 | u16::from(one > other));
    (word.count_ones() % 2 == 1).then_some(word as u8)
}

fn copies(cycles: &[f32]) -> Vec<BlockCopy> {
    let (mut copies, mut at, mut short) = (Vec::new(), 0, None);
    while at < cycles.len() && copies.len() <= 2 * MOST_TAPE_FILES {
        if let Some(length) = leader(&cycles[at..]) {
            (short, at) = (Some(length), at + FEWEST_IN_LEADER / 2);
            continue;
        }
        let counted = |at: usize| {
            byte(cycles.get(at..)?, short?).filter(|byte| (1..=COUNTDOWN as u8).contains(&(byte & !FIRST_COPY)))
        };
        match (short, counted(at)) {
            (Some(length), Some(count)) if counted(at + CYCLES_PER_BYTE) == Some(count - 1) => {
                let (mut bytes, taken) = run_of_bytes(&cycles[at..], length);
                bytes.drain(..bytes.len().min((count & !FIRST_COPY).into()));
                copies.push(BlockCopy { cycles: at..at + taken, is_first: count & FIRST_COPY != 0, bytes });
                (at, short) = (at + taken, Some(length));
            }
            _ => at += 1,
        }
    }
    copies
}

/// The bytes up to the next leader, and how many cycles they take. Every byte takes the same time, so the time across
/// a dropout tells how many were lost.
fn run_of_bytes(cycles: &[f32], short: f32) -> (Vec<Option<u8>>, usize) {
    const LONGEST_DROPOUT: f32 = 2.0 * SECOND;
    const MOST_BYTES: usize = 0x10000 + COUNTDOWN;
    let (mut bytes, mut at, mut end, mut lost) = (Vec::new(), 0, 0, 0.0_f32);
    let mut period: f32 = cycles.iter().take(CYCLES_PER_BYTE).sum();
    let first_period = period;
    while at < cycles.len() && lost < LONGEST_DROPOUT && bytes.len() < MOST_BYTES && leader(&cycles[at..]).is_none() {
        let missed = lost / period;
        // What looks like a byte but is out of step with those before it is noise.
        let is_in_step = (missed - missed.round()).abs() < 0.15 + missed / 100.0;
        if let Some(byte) = byte(&cycles[at..], short * period / first_period).filter(|_| is_in_step) {
            bytes.extend(std::iter::repeat_n(None, missed.round() as usize).chain([Some(byte)]));
            period += (cycles[at..at + CYCLES_PER_BYTE].iter().sum::<f32>() - period) / 16.0;
            at += CYCLES_PER_BYTE;
            (end, lost) = (at, 0.0);
        } else {
            lost += cycles[at];
            at += 1;
        }
    }
    (bytes, end)
}

pub(super) fn files(blocks: &[Block], _: Option<Model>) -> Container {
    let mut tape = Container::new(Format::Wav, &C64);
    let is_header = |block: &&Block| {
        block.is_intact
            && block.bytes.len() == HEADER_LENGTH
            && matches!(block.bytes[0], RELOCATABLE | FIXED | DATA_HEADER)
    };
    let mut blocks = blocks.iter().peekable();
    while let Some(header) = blocks.next() {
        if !is_header(&header) {
            let is_end_of_tape =
                header.is_intact && header.bytes.len() == HEADER_LENGTH && header.bytes[0] == DATA_HEADER + 1;
            let cause = if header.is_intact { Cause::NoHeader } else { Cause::BothCopies };
            tape.damage.extend((!is_end_of_tape).then(|| cause.at(header.place())));
            continue;
        }
        let word = |at: usize| u16::from_le_bytes([header.bytes[at], header.bytes[at + 1]]);
        let (name, length) = (name_of(&C64, &header.bytes[5..21]), usize::from(word(3).wrapping_sub(word(1))));
        let is_data = header.bytes[0] == DATA_HEADER;
        let is_part = |block: &&Block| !is_header(block) || !is_data && block.bytes.len() == length;
        let most = if is_data { usize::MAX } else { 1 };
        let parts: Vec<&Block> = std::iter::from_fn(|| blocks.next_if(is_part)).take(most).collect();
        let shortest = if is_data { 1 } else { length };
        let damaged = parts.iter().find(|block| !block.is_intact || block.bytes.len() < shortest);
        tape.add(match (damaged, parts.first()) {
            (Some(block), _) => Err(Cause::BothCopies.within(&name).at(block.place())),
            (_, None) => Err(Cause::Truncated("a file, after its header").within(&name).at(header.place())),
            (_, Some(block)) if !is_data => prg::loaded_at(name, word(1), &block.bytes[..length]),
            _ => {
                let bytes = parts.iter().filter_map(|block| block.bytes.strip_prefix(&[DATA])).flatten();
                Ok(File { name, contents: Contents::Data(bytes.copied().take_while(|&byte| byte != 0).collect()) })
            }
        });
    }
    tape
}
