//! The coding of the CoCo, the Dragon and the MC-10. A bit is one cycle, 1200 Hz for 0 and 2400 Hz for 1, and the lowest comes first.

use basic_syntax::{Dialect, Model};

use super::pulses::{Clock, Level, Pulses, SECOND, bits_from_lowest, cycles};
use super::{Block, Coding, Detector};
use crate::limits::MOST_TAPE_FILES;
use crate::native::{Container, cas};
use crate::{File, Format, WriteError};

pub(super) const CODING: Coding =
    Coding { formats: &[Format::Cas, Format::C10], record, detector: Detector::Edges, hear, files };

const ZERO: f32 = SECOND / 1200.0;
const ONE: f32 = SECOND / 2400.0;
/// How many cycles of the leader's alternating bits give the tape's speed.
const MEASURED: usize = 12;
/// The last half of a leader's byte and the sync byte, with the latest bit highest. A pause between blocks can spoil
/// the first half.
const SYNC: u16 = u16::from_le_bytes([cas::LEADER, cas::SYNC]) >> 4;

fn record(files: &[File], dialect: &Dialect, pulses: &mut Pulses) -> Result<(), WriteError> {
    cas::stretches(files, dialect)?.iter().try_for_each(|bytes| {
        // A real recorder takes a while to come up to speed, so the leader is doubled.
        for bit in [cas::LEADER; cas::LEADER_LENGTH].iter().chain(bytes).flat_map(|&byte| bits_from_lowest(byte)) {
            (0..2).for_each(|_| pulses.pulse(if bit { ONE } else { ZERO } / 2.0));
        }
        pulses.hold(Level::Silent, 0.75 * SECOND);
        pulses.check_length()
    })
}

fn hear(pulses: &[f32]) -> Vec<Block> {
    [0, 1].into_iter().flat_map(|phase| blocks(&cycles(pulses, phase))).collect()
}

/// The lengths of a 1 and a 0, if some cycles are a leader.
fn leader_lengths(cycles: &[f32]) -> Option<[f32; 2]> {
    let pairs = cycles.as_chunks::<2>().0;
    if !pairs.iter().all(|&[one, zero]| one * 1.2 < zero && zero < one * 3.0) {
        return None;
    }
    let mean = |bit: usize| pairs.iter().map(|pair| pair[bit]).sum::<f32>() / pairs.len() as f32;
    let (one, zero) = (mean(0), mean(1));
    let is_steady = pairs.iter().all(|pair| (pair[0] + pair[1] - one - zero).abs() < 0.2 * (one + zero));
    // A tape that was saved at the CoCo's double speed is read too.
    (is_steady && (0.4 * ZERO..1.6 * ZERO).contains(&zero)).then_some([one, zero])
}

fn blocks(cycles: &[f32]) -> Vec<Block> {
    let clock = Clock::new(cycles);
    let (mut blocks, mut speed, mut recent, mut at) = (Vec::new(), None, 0_u16, MEASURED);
    let mut last_heard = 0;
    while at < cycles.len() && blocks.len() <= MOST_TAPE_FILES {
        if let Some(lengths) = leader_lengths(&cycles[at - MEASURED..at]) {
            (speed, last_heard) = (Some(lengths), at);
        }
        let Some([one, zero]) = speed else {
            at += 1;
            continue;
        };
        recent = recent >> 1 | u16::from(cycles[at] * 2.0 < one + zero) << 15;
        at += 1;
        if recent >> 4 != SYNC {
            continue;
        }
        let (bytes, is_intact) = cas::block(bits(&cycles[at..], [one, zero]));
        let end = at + bytes.len() * 8;
        // Noise and damaged data hold the sync's bits by chance, but seldom after a leader or a block.
        if is_intact || at - last_heard.min(at) < 4 * MEASURED {
            blocks.push(Block { seconds: clock.seconds(at..end), bytes, is_intact });
        }
        if is_intact {
            (at, last_heard) = (end, end);
        }
    }
    blocks
}

/// The bits of some cycles, following the tape's speed.
fn bits(cycles: &[f32], mut lengths: [f32; 2]) -> impl Iterator<Item = bool> {
    cycles.iter().map(move |&cycle| {
        let is_one = cycle * 2.0 < lengths[0] + lengths[1];
        let drift = (cycle / lengths[usize::from(!is_one)]).clamp(0.8, 1.2);
        lengths = lengths.map(|length| length * (1.0 + (drift - 1.0) / 64.0));
        is_one
    })
}

fn files(blocks: &[Block], expected: Option<Model>) -> Container {
    let ends = std::iter::once(0.0).chain(blocks.iter().map(|block| block.seconds.end));
    let block = |(block, end): (&Block, f64)| cas::Block {
        bytes: block.bytes.clone(),
        is_intact: block.is_intact,
        place: block.place(),
        gap: Some(block.seconds.start - end),
    };
    cas::from_blocks(blocks.iter().zip(ends).map(block), expected)
}
