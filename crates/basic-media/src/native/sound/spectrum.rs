//! The Spectrum's coding: a pilot tone, longer for a header, two pulses of sync, and two equal pulses for each bit, the
//! highest first.

use basic_syntax::{Dialect, Model, SPECTRUM};

use super::pulses::{Clock, Level, Pulses, SECOND, bits_from_lowest};
use super::{Block, Coding, Detector};
use crate::native::{Container, tap, tzx};
use crate::{Cause, File, Format, WriteError};

pub(super) const CODING: Coding = Coding { formats: &[Format::Tap], record, detector: Detector::Edges, hear, files };

// The TZX specification's standard block, in cycles of its clock.
const PILOT: f32 = 2168.0;
const HEADER_PILOTS: usize = 8063;
const DATA_PILOTS: usize = 3223;
const SYNC: [f32; 2] = [667.0, 735.0];
const ZERO: f32 = 855.0;
const ONE: f32 = 1710.0;
/// A millisecond, to make the edge that ends the last bit.
const CLOSING: f32 = 3500.0;
/// The pulses of pilot that are enough to tell a block from other sound. The ROM asks for twice as many.
const FEWEST_PILOTS: usize = 256;

fn record(files: &[File], _: &Dialect, pulses: &mut Pulses) -> Result<(), WriteError> {
    tap::blocks(files)?.iter().try_for_each(|block| {
        let pilot = vec![PILOT; if block[0] < 128 { HEADER_PILOTS } else { DATA_PILOTS }];
        let bits = block.iter().flat_map(|&byte| bits_from_lowest(byte).rev());
        let data = bits.flat_map(|bit| [if bit { ONE } else { ZERO }; 2]);
        let cycles = pilot.into_iter().chain(SYNC).chain(data).chain([CLOSING]);
        cycles.for_each(|cycles| pulses.pulse(cycles * tzx::CYCLE_MICROSECONDS));
        pulses.hold(Level::Silent, SECOND);
        pulses.check_length()
    })
}

fn hear(pulses: &[f32]) -> Vec<Block> {
    let (clock, usual) = (Clock::new(pulses), PILOT * tzx::CYCLE_MICROSECONDS);
    let (mut blocks, mut at) = (Vec::<Block>::new(), 0);
    let (mut pilots, mut pilot) = (0, usual);
    while let Some(&[first, second]) = pulses[at..].first_chunk() {
        // Pulses are taken in pairs, since an offset lengthens one of them by as much as it shortens the other.
        let mean = (first + second) / 2.0;
        if (0.75 * usual..1.3 * usual).contains(&mean) && (pilots < 8 || (mean - pilot).abs() < 0.15 * pilot) {
            pilots += 1;
            pilot += (mean - pilot) / pilots.min(32) as f32;
        } else if pilots >= FEWEST_PILOTS && mean < 0.5 * pilot {
            let start = at + SYNC.len();
            let mut bytes = bytes(&pulses[start..], pilot);
            let stated = blocks.last().and_then(|header| tap::stated_length(&header.bytes));
            let length = tap::intact_length(&bytes, stated);
            bytes.truncate(length.unwrap_or(bytes.len()));
            at = (start + bytes.len() * 16).min(pulses.len()) - 1;
            blocks.extend((bytes.len() > 2).then(|| Block {
                seconds: clock.seconds(start..at),
                bytes,
                is_intact: length.is_some(),
            }));
            pilots = 0;
        } else {
            // A click in the pilot, or the pair that ends in the sync, does not undo what has been heard.
            pilots = pilots.min(4 * FEWEST_PILOTS).saturating_sub(FEWEST_PILOTS / 4);
        }
        at += 1;
    }
    blocks
}

/// The bytes up to the first pulse that is no bit's.
fn bytes(pulses: &[f32], mut pilot: f32) -> Vec<u8> {
    let (mut bytes, mut byte) = (Vec::new(), 0);
    for (index, &[first, second]) in pulses.as_chunks().0.iter().enumerate() {
        // The last pulse of all may run on into the silence.
        let is_open = first + second > 2.3 * pilot;
        let length = if is_open { first } else { (first + second) / 2.0 } / pilot * PILOT;
        if length > 1.15 * PILOT || is_open && index % 8 != 7 {
            break;
        }
        let is_one = length * 2.0 > ZERO + ONE;
        pilot *= 1.0 + ((length / if is_one { ONE } else { ZERO }).clamp(0.8, 1.2) - 1.0) / 256.0;
        byte = byte << 1 | u8::from(is_one);
        bytes.extend((index % 8 == 7).then_some(byte));
        if is_open {
            break;
        }
    }
    bytes
}

fn files(blocks: &[Block], _: Option<Model>) -> Container {
    /// The Jupiter Ace records with nearly the same pulses, but its headers are longer.
    const ACE_HEADER: usize = 27;
    let is_aces = |block: &Block| block.is_intact && block.bytes.len() == ACE_HEADER && block.bytes[0] == 0;
    if blocks.iter().any(is_aces) && !blocks.iter().any(|block| tap::stated_length(&block.bytes).is_some()) {
        return Container::of(Format::Wav, &SPECTRUM, [Err(Cause::Foreign("a Jupiter Ace's tape").into())]);
    }
    let placed: Vec<tap::Block> = blocks.iter().map(|block| (&block.bytes[..], block.place())).collect();
    tap::from_blocks(Format::Wav, &placed, None)
}
