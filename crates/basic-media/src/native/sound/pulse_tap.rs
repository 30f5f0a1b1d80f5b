//! A Commodore cassette as the lengths of its cycles.
//!
//! ```text
//! header   "C64-TAPE-RAW"  version:1  machine:1  :2  length:4
//! cycle    its length in eights of clock ticks:1, or 0 and its length in ticks:3
//! ```

use basic_syntax::C64;

use super::commodore::{blocks, files, hear, record};
use super::merge;
use super::pulses::{Level, Pulses, SECOND};
use crate::native::Container;
use crate::{Cause, File, Format, ReadError, WriteError};

const SIGNATURE: &[u8] = b"C64-TAPE-RAW";
const HEADER: usize = 20;
/// The tick of a PAL machine's clock, in microseconds.
const TICK: f32 = SECOND / 985_248.0;

pub(crate) fn is(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub(crate) fn read(bytes: &[u8]) -> Result<Container, ReadError> {
    let (header, mut rest) = bytes.split_at_checked(HEADER).ok_or(Cause::Truncated("its header"))?;
    let version = header[SIGNATURE.len()];
    let mut lengths = Vec::with_capacity(rest.len());
    while let Some((&eights, after)) = rest.split_first() {
        let (ticks, after) = match after.split_first_chunk() {
            Some((&[low, middle, high], after)) if eights == 0 && version > 0 => {
                (u32::from_le_bytes([low, middle, high, 0]), after)
            }
            _ => (8 * if eights == 0 { 256 } else { u32::from(eights) }, after),
        };
        lengths.push(ticks as f32 * TICK);
        rest = after;
    }
    // Version 2 holds pulses, and not whole cycles.
    let heard = merge(Vec::new(), if version == 2 { hear(&lengths) } else { blocks(&lengths) });
    if heard.is_empty() {
        return Err(Cause::NoSignal.into());
    }
    Ok(Container { format: Format::PulseTap, ..files(&heard, None) })
}

pub(crate) fn write(files: &[File]) -> Result<Vec<u8>, WriteError> {
    let mut pulses = Pulses::default();
    record(files, &C64, &mut pulses)?;
    let mut body = Vec::new();
    for (&length, level) in pulses.lengths.iter().zip(pulses.levels) {
        match level {
            Level::Low => body.push((2.0 * length / TICK / 8.0).round() as u8),
            Level::Silent => body.extend((((length / TICK) as u32) << 8).to_le_bytes()),
            Level::High => {}
        }
    }
    Ok([SIGNATURE, &[1, 0, 0, 0], &(body.len() as u32).to_le_bytes(), &body].concat())
}
