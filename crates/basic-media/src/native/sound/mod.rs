//! The sound of a cassette, as each machine's ROM records it.
//!
//! ```text
//! samples  <-- wav -->  pulses  <-- tandy, spectrum, zx81, commodore -->  blocks  <-->  files
//! ```
//!
//! A worn recording is heard several times, through different filters and on each channel, and every block is taken
//! from a hearing in which it is intact.

mod commodore;
pub(crate) mod pulse_tap;
mod pulses;
mod spectrum;
mod tandy;
pub(super) mod wav;
mod zx81;

use std::ops::Range;

use basic_syntax::{Dialect, Model};

use self::pulses::{Level, Pulses, SECOND};
use self::wav::Detector;
use super::Container;
use crate::limits::MOST_TAPE_FILES;
use crate::profile::Profile;
use crate::{Cause, File, Format, Place, ReadError, WriteError};

/// A stretch of tape that holds bytes.
#[derive(Clone)]
struct Block {
    seconds: Range<f64>,
    bytes: Vec<u8>,
    /// It is whole, and its checksum is right.
    is_intact: bool,
}

impl Block {
    fn place(&self) -> Place {
        Place::Time((self.seconds.start * 10.0) as u64)
    }
}

/// How one family of machines records.
struct Coding {
    /// The formats whose bytes it records.
    formats: &'static [Format],
    record: fn(&[File], &Dialect, &mut Pulses) -> Result<(), WriteError>,
    detector: Detector,
    /// The blocks in some pulses. They may overlap, and need not be in order.
    hear: fn(&[f32]) -> Vec<Block>,
    /// The files in some blocks, given the machine to take if their contents leave that open.
    files: fn(&[Block], Option<Model>) -> Container,
}

const CODINGS: [Coding; 4] = [tandy::CODING, spectrum::CODING, commodore::CODING, zx81::CODING];

pub(crate) fn write(files: &[File], dialect: &Dialect) -> Result<Vec<u8>, WriteError> {
    let own = Profile::of(dialect.model).own_format();
    let coding = CODINGS.iter().find(|coding| coding.formats.contains(&own));
    let coding = coding.ok_or(WriteError::Format { format: Format::Wav, model: dialect.model })?;
    let mut pulses = Pulses::default();
    pulses.hold(Level::Silent, SECOND);
    (coding.record)(files, dialect, &mut pulses)?;
    wav::write(&pulses).map_err(|_| WriteError::TooLarge(Format::Wav))
}

pub(super) fn read(bytes: &[u8], expected: Option<Model>) -> Result<Container, ReadError> {
    let channels = wav::channels(bytes)?;
    let mut heard: [Vec<Block>; CODINGS.len()] = Default::default();
    let mut best = None;
    // A block that one filter misses altogether is not reported as damage, so the search ends only when the next
    // filter finds no more bytes.
    let mut found_before = 0;
    for filter in wav::FILTERS {
        for channel in 0..channels {
            let mut detected: Option<(Detector, Vec<f32>)> = None;
            // Once a machine's blocks have been heard, the tape is taken for that machine's.
            let is_known = found_before > 0;
            for (coding, blocks) in
                CODINGS.iter().zip(&mut heard).filter(|(_, blocks)| !is_known || bytes_in(blocks, true) > 0)
            {
                let pulses = match detected.take().filter(|(detector, _)| *detector == coding.detector) {
                    Some((_, pulses)) => pulses,
                    None => wav::pulses(bytes, channel, coding.detector, filter)?,
                };
                *blocks = merge(std::mem::take(blocks), (coding.hear)(&pulses));
                detected = Some((coding.detector, pulses));
            }
        }
        let worth = |blocks: &[Block]| (bytes_in(blocks, true), bytes_in(blocks, false));
        let Some((coding, blocks)) = CODINGS.iter().zip(&heard).max_by_key(|(_, blocks)| worth(blocks)) else { break };
        let tape = (coding.files)(blocks, expected);
        let found = bytes_in(blocks, true);
        let is_done = tape.damage.is_empty() && found > 0 && found == found_before;
        (best, found_before) = (Some(tape), found);
        if is_done {
            break;
        }
    }
    let tape = best.filter(|tape| !tape.files.is_empty() || !tape.damage.is_empty()).ok_or(Cause::NoSignal)?;
    if let Some(first) = tape.damage.first().filter(|first| found_before == 0 && first.cause != Cause::Garbled) {
        return Err(Cause::NothingIntact.at(first.place.clone()));
    }
    Ok(Container { format: Format::Wav, ..tape })
}

fn bytes_in(blocks: &[Block], are_intact: bool) -> usize {
    blocks.iter().filter(|block| block.is_intact == are_intact).map(|block| block.bytes.len()).sum()
}

/// The blocks of two hearings in the order of the tape. Where two overlap, the intact one or else the longer is kept.
fn merge(mut blocks: Vec<Block>, more: Vec<Block>) -> Vec<Block> {
    blocks.extend(more);
    blocks.sort_by(|one, other| one.seconds.start.total_cmp(&other.seconds.start));
    let (mut merged, worth) = (Vec::<Block>::new(), |block: &Block| (block.is_intact, block.bytes.len()));
    for block in blocks {
        match merged.last_mut().filter(|last| block.seconds.start < last.seconds.end) {
            Some(last) if worth(&block) > worth(last) => *last = block,
            Some(_) => {}
            None => merged.push(block),
        }
    }
    merged.truncate(MOST_TAPE_FILES + 1);
    merged
}
