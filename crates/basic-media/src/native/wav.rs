//! The sound of a cassette, as each machine's ROM records it.

use std::io::Cursor;

use basic_syntax::{C64, Dialect};

use super::{cas, p, padded_name, prg, tap, tzx};
use crate::profile::Profile;
use crate::{Contents, File, Format, WriteError};

const SAMPLE_RATE: u32 = 44_100;
/// One side of the longest cassette. The sound is some 300 times the size of its bytes, and is made in memory.
const MOST_SECONDS: f64 = 3600.0;
const LEVEL: i8 = 100;
/// The clock in whose cycles the TZX specification gives the lengths of pulses.
const SPECTRUM_HZ: f64 = 3_500_000.0;

pub(crate) fn write(files: &[File], dialect: &Dialect) -> Result<Vec<u8>, WriteError> {
    let mut signal = Signal::default();
    signal.silence(1.0);
    match Profile::of(dialect.model).own_format() {
        Format::Cas | Format::C10 => {
            cas::stretches(files, dialect)?.iter().try_for_each(|bytes| signal.tandy(bytes))?
        }
        Format::Tap => tap::blocks(files)?.iter().try_for_each(|block| signal.spectrum(block))?,
        Format::P => files.iter().try_for_each(|file| signal.zx81(&p::write_named(file)?))?,
        Format::Prg => files.iter().try_for_each(|file| signal.commodore(file))?,
        _ => return Err(WriteError::Format { format: Format::Wav, model: dialect.model }),
    }
    signal.encode().map_err(|_| WriteError::TooLarge(Format::Wav))
}

/// A square wave.
#[derive(Default)]
struct Signal {
    samples: Vec<i8>,
    /// The exact time, of which the samples are a rounding.
    seconds: f64,
    is_high: bool,
}

fn bits_from_lowest(byte: u8) -> impl DoubleEndedIterator<Item = bool> {
    (0..8).map(move |bit| byte >> bit & 1 == 1)
}

impl Signal {
    fn hold(&mut self, level: i8, seconds: f64) {
        self.seconds += seconds;
        self.samples.resize((self.seconds.min(MOST_SECONDS) * f64::from(SAMPLE_RATE)).round() as usize, level);
    }

    fn check_length(&self) -> Result<(), WriteError> {
        if self.seconds > MOST_SECONDS { Err(WriteError::TooLong) } else { Ok(()) }
    }

    fn silence(&mut self, seconds: f64) {
        self.hold(0, seconds);
        self.is_high = false;
    }

    /// An edge, and the time until the next.
    fn pulse(&mut self, seconds: f64) {
        self.is_high = !self.is_high;
        self.hold(if self.is_high { LEVEL } else { -LEVEL }, seconds);
    }

    fn cycle(&mut self, seconds: f64) {
        self.pulse(seconds / 2.0);
        self.pulse(seconds / 2.0);
    }

    /// A bit is one cycle: 1200 Hz for 0 and 2400 Hz for 1.
    fn tandy(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        // A real recorder takes a while to come up to speed, so the leader is doubled.
        for bit in [cas::LEADER; cas::LEADER_LENGTH].iter().chain(bytes).flat_map(|&byte| bits_from_lowest(byte)) {
            self.cycle(if bit { 1.0 / 2400.0 } else { 1.0 / 1200.0 });
        }
        self.silence(0.75);
        self.check_length()
    }

    /// A pilot tone, longer for a header, two pulses of sync, and a cycle for each bit.
    fn spectrum(&mut self, block: &[u8]) -> Result<(), WriteError> {
        // The lengths of the TZX specification's standard block.
        const PILOT: u16 = 2168;
        const HEADER_PILOTS: usize = 8063;
        const DATA_PILOTS: usize = 3223;
        const SYNC: [u16; 2] = [667, 735];
        const ZERO: u16 = 855;
        const ONE: u16 = 1710;
        // A millisecond, to make the edge that ends the last bit.
        const CLOSING: u16 = 3500;
        let pilot = vec![PILOT; if block[0] < 128 { HEADER_PILOTS } else { DATA_PILOTS }];
        let bits = block.iter().flat_map(|&byte| bits_from_lowest(byte).rev());
        let data = bits.flat_map(|bit| [if bit { ONE } else { ZERO }; 2]);
        for cycles in pilot.into_iter().chain(SYNC).chain(data).chain([CLOSING]) {
            self.pulse(f64::from(cycles) / SPECTRUM_HZ);
        }
        self.silence(1.0);
        self.check_length()
    }

    fn zx81(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        self.hold(-LEVEL, 4.0);
        let bits = bytes.iter().flat_map(|&byte| bits_from_lowest(byte).rev());
        bits.flat_map(tzx::zx81_bit).for_each(|cycles| self.pulse(f64::from(cycles) / SPECTRUM_HZ));
        self.hold(-LEVEL, 1.0);
        self.check_length()
    }

    /// ```text
    /// header   type:1  start:2  end:2  name, padded to 192 bytes in all
    /// ```
    fn commodore(&mut self, file: &File) -> Result<(), WriteError> {
        const RELOCATABLE: u8 = 1;
        const FIXED: u8 = 3;
        const HEADER_LENGTH: usize = 192;
        // In cycles: about ten seconds, and two and a half.
        const FIRST_LEADER: usize = 27_136;
        const SECOND_LEADER: usize = 6_656;
        let (start, bytes) = prg::image(file, Format::Wav)?;
        let end = u16::try_from(usize::from(start) + bytes.len()).map_err(|_| WriteError::TooLarge(Format::Wav))?;
        let kind = if matches!(file.contents, Contents::Program(_)) { RELOCATABLE } else { FIXED };
        let name = padded_name::<16>(&C64, &file.name);
        let mut header = [&[kind][..], &start.to_le_bytes(), &end.to_le_bytes(), &name].concat();
        header.resize(HEADER_LENGTH, b' ');
        self.commodore_block(&header, FIRST_LEADER);
        self.commodore_block(&bytes, SECOND_LEADER);
        self.check_length()
    }

    /// A block is recorded twice, each time behind a countdown. A byte is a marker, eight bits and their parity, and
    /// each of those is two cycles of different lengths.
    fn commodore_block(&mut self, bytes: &[u8], leader: usize) {
        // In whole samples: the ROM follows the tape's speed, and is led astray by cycles that vary by rounding.
        const SHORT: u8 = 17;
        const MEDIUM: u8 = 24;
        const LONG: u8 = 31;
        let checksum = bytes.iter().fold(0, |sum, byte| sum ^ byte);
        let mut cycles = vec![SHORT; leader];
        for copy in [0x80, 0] {
            for byte in (1..=9).rev().map(|count| copy | count).chain(bytes.iter().copied()).chain([checksum]) {
                let bits = bits_from_lowest(byte).chain([byte.count_ones() % 2 == 0]);
                cycles.extend([LONG, MEDIUM]);
                cycles.extend(bits.flat_map(|bit| if bit { [MEDIUM, SHORT] } else { [SHORT, MEDIUM] }));
            }
            cycles.extend([LONG].into_iter().chain([SHORT; 80]));
        }
        // The machine times the falling edges, so each cycle begins with one.
        self.is_high = true;
        cycles.into_iter().for_each(|samples| self.cycle(f64::from(samples) / f64::from(SAMPLE_RATE)));
        self.silence(1.0);
    }

    fn encode(&self) -> hound::Result<Vec<u8>> {
        const HEADER_ROOM: usize = 128;
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 8, sample_format };
        let mut file = Cursor::new(Vec::with_capacity(HEADER_ROOM + self.samples.len()));
        let mut writer = hound::WavWriter::new(&mut file, spec)?;
        self.samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
        writer.finalize()?;
        Ok(file.into_inner())
    }
}
