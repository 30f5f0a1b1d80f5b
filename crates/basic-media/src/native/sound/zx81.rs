//! The ZX81's coding. A bit is a burst of tone and a rest, four cycles for 0 and nine for 1, and the highest comes
//! first. There is no leader and no checksum.

use std::ops::Range;

use basic_syntax::{Dialect, Model, ZX81};

use super::pulses::{Clock, Level, Pulses, SECOND, bits_from_lowest};
use super::{Block, Coding, Detector};
use crate::native::{Container, p, tzx};
use crate::{Cause, File, Format, WriteError};

pub(super) const CODING: Coding =
    Coding { formats: &[Format::P], record, detector: Detector::Bursts(TONE_HZ), hear, files };

const TONE_HZ: f32 = 3300.0;
// In microseconds. A 0's burst lasts 1200, a 1's 2700, and a rest 1300.
/// With no burst for this long, the file has ended.
const LONGEST_REST: f32 = 10_000.0;
/// A shorter burst is a click, and a shorter rest is a flaw in a burst.
const SHORTEST: f32 = 450.0;
const UNCLEAR: Range<f32> = 1750.0..2050.0;
const LONGEST_BURST: f32 = 3700.0;
/// A file has at least its system variables.
const FEWEST_BITS: usize = 116 * 8;

fn record(files: &[File], _: &Dialect, pulses: &mut Pulses) -> Result<(), WriteError> {
    files.iter().try_for_each(|file| {
        pulses.hold(Level::Low, 4.0 * SECOND);
        let bits = p::write_named(file)?.into_iter().flat_map(|byte| bits_from_lowest(byte).rev());
        bits.flat_map(tzx::zx81_bit).for_each(|cycles| pulses.pulse(f32::from(cycles) * tzx::CYCLE_MICROSECONDS));
        pulses.hold(Level::Low, SECOND);
        pulses.check_length()
    })
}

fn hear(pulses: &[f32]) -> Vec<Block> {
    let clock = Clock::new(pulses);
    let (mut blocks, mut bursts, mut start, mut rest) = (Vec::new(), Vec::<f32>::new(), 0, 0.0);
    for (at, &length) in pulses.iter().enumerate() {
        let is_burst = at % 2 == 1;
        match bursts.last_mut() {
            Some(last) if is_burst && rest < SHORTEST => *last += std::mem::take(&mut rest) + length,
            _ if is_burst && length >= SHORTEST => {
                start = if bursts.is_empty() { at } else { start };
                bursts.push(length);
                rest = 0.0;
            }
            _ => rest += length,
        }
        if rest > LONGEST_REST && !bursts.is_empty() {
            let block = |(bytes, is_intact)| Block { seconds: clock.seconds(start..at), bytes, is_intact };
            blocks.extend(file(&std::mem::take(&mut bursts)).map(block));
        }
    }
    blocks
}

/// The file in some bursts, and whether it is intact: every bit clear, and its pointers and its end where they belong.
fn file(bursts: &[f32]) -> Option<(Vec<u8>, bool)> {
    if bursts.len() < FEWEST_BITS {
        return None;
    }
    let bit = |&length: &f32| u8::from(length * 2.0 > UNCLEAR.start + UNCLEAR.end);
    // Noise before the file may have passed for a few bits.
    (0..8).find_map(|skipped| {
        let bursts = &bursts[skipped..];
        let bytes: Vec<u8> =
            bursts.chunks_exact(8).map(|bits| bits.iter().fold(0, |byte, it| byte << 1 | bit(it))).collect();
        let found = if p::is_named(&bytes) { &bytes } else { p::find_named(&bytes)? };
        let whole = p::whole_named(found);
        let mut own = bursts[(bytes.len() - found.len()) * 8..].iter().take(whole.unwrap_or(found).len() * 8);
        let is_clear = own.all(|length| !UNCLEAR.contains(length) && *length < LONGEST_BURST);
        Some((whole.unwrap_or(found).to_vec(), is_clear && whole.is_some()))
    })
}

fn files(blocks: &[Block], _: Option<Model>) -> Container {
    let file = |block: &Block| {
        if block.is_intact { p::named_file(&block.bytes) } else { Err(Cause::Garbled.at(block.place())) }
    };
    Container::of(Format::Wav, &ZX81, blocks.iter().map(file))
}
