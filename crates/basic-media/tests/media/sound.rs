//! Cassette sound, clean and worn.

use std::io::Cursor;

use basic_media::{Contents, File, Format, write};
use basic_syntax::Dialect;
use basic_syntax::Model::{self, *};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use crate::{find, pick, program_file};

const RATE: f32 = 44_100.0;

fn lines(count: usize) -> String {
    (1..=count).map(|number| format!("{number} IF A>{number} THEN PRINT \"THE TIDE IS IN\"\n")).collect()
}

fn record(model: Model, files: &[File]) -> Vec<f32> {
    let bytes = write(files, Dialect::of(model), Format::Wav).unwrap();
    WavReader::new(&bytes[..]).unwrap().into_samples::<i8>().map(|sample| f32::from(sample.unwrap()) / 128.0).collect()
}

/// A recording with the sound in its last channel.
fn wav(samples: &[f32], sample_rate: u32, bits_per_sample: u16, channels: u16) -> Vec<u8> {
    let sample_format = if bits_per_sample == 32 { SampleFormat::Float } else { SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let mut writer =
        WavWriter::new(&mut file, WavSpec { channels, sample_rate, bits_per_sample, sample_format }).unwrap();
    for sample in samples.iter().flat_map(|&sample| (1..channels).map(|_| 0.0).chain([sample])) {
        match sample_format {
            SampleFormat::Float => writer.write_sample(sample),
            SampleFormat::Int => writer.write_sample((sample * 2_f32.powi(i32::from(bits_per_sample) - 1)) as i32),
        }
        .unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}

/// The sound at half the sample rate, inverted, dull, off centre and hissing.
fn worn(samples: &[f32]) -> Vec<f32> {
    let (mut level, mut seed) = (0.0, 1_u32);
    let wear = |&sample: &f32| {
        level += (sample - level) * 0.3;
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        0.1 - 0.5 * level + 0.08 * (seed as f32 / u32::MAX as f32 - 0.5)
    };
    samples.iter().map(wear).step_by(2).collect()
}

fn silence(samples: &mut [f32], from: f32, seconds: f32) {
    samples[(from * RATE) as usize..][..(seconds * RATE) as usize].fill(0.0);
}

fn lines_of(file: &File) -> &[basic_syntax::Line] {
    let Contents::Program(program) = &file.contents else { panic!("{file:?}") };
    &program.lines
}

#[test]
fn every_machines_worn_tape_gives_its_programs() {
    for (model, rate, bits, channels) in [
        (Coco, 23_500, 16, 2),
        (Mc10, 20_500, 8, 1),
        (C64, 23_000, 24, 1),
        (Zx81, 21_000, 32, 1),
        (Spectrum, 23_500, 16, 1),
    ] {
        let files = [program_file(model, "ONE", &lines(2)), program_file(model, "TWO", &lines(12))];
        let second = pick(&wav(&worn(&record(model, &files)), rate, bits, channels), "two").unwrap();
        assert_eq!((second.model(), second.files.len()), (model, 2));
        assert_eq!((lines_of(&second.files[0]), &second.program.lines[..]), (lines_of(&files[0]), lines_of(&files[1])));
    }
}

#[test]
fn damage_is_named_with_its_time() {
    for (model, from, seconds, message) in [
        (Coco, 6.0, 0.01, "at 0:05.9: the block's checksum is wrong"),
        (Spectrum, 10.0, 0.01, "at 0:09.0: the block's checksum is wrong"),
        (Zx81, 12.0, 0.01, "at 0:05.0: some bits of this ZX81 program cannot be made out"),
    ] {
        let mut samples = record(model, &[program_file(model, "TIDE", &lines(40))]);
        silence(&mut samples, from, seconds);
        assert_eq!(find(&wav(&samples, 44_100, 8, 1)).err().as_deref(), Some(message), "{model}");
    }
    assert!(find(&wav(&worn(&[0.0; 9000]), 8000, 8, 1)).unwrap_err().contains("nothing in the sound"));
}

#[test]
fn a_block_that_a_dropout_swallows_whole_is_missed() {
    let files = [program_file(Coco, "TIDE", &lines(40))];
    let tape = write(&files, Dialect::of(Coco), Format::Cas).unwrap();
    let seconds = |bytes: &[u8]| -> f32 {
        bytes.iter().map(|byte| byte.count_ones() as f32 / 2400.0 + byte.count_zeros() as f32 / 1200.0).sum()
    };
    // The sound has two more leaders than the bytes have, and 1.75 s of silence, before the second block of data.
    let (second_block, length) = (2 * 128 + 21 + 261, 261);
    let start = 1.75 + seconds(&[0x55; 256]) + seconds(&tape[..second_block]);
    let mut samples = record(Coco, &files);
    silence(&mut samples, start, seconds(&tape[second_block..][..length]));
    let error = find(&wav(&samples, 44_100, 8, 1)).unwrap_err();
    assert_eq!(error, "at 0:07.3: in \"TIDE\": a block before this one cannot be heard");
}

#[test]
fn each_of_a_c64s_copies_mends_the_other() {
    let file = program_file(C64, "TIDE", &lines(10));
    let mut samples = record(C64, std::slice::from_ref(&file));
    // The data's copies last 2.9 s each, and end a second before the recording does.
    let end = samples.len() as f32 / RATE - 1.0;
    silence(&mut samples, end - 1.0, 0.2);
    silence(&mut samples, end - 5.0, 0.2);
    assert_eq!(find(&wav(&samples, 44_100, 8, 1)).unwrap().files, [file]);
    silence(&mut samples, end - 2.4, 0.6);
    assert!(
        find(&wav(&samples, 44_100, 8, 1))
            .unwrap_err()
            .ends_with("in \"TIDE\": a block is damaged in both of its copies")
    );
}

#[test]
fn a_c64s_pulses_hold_data_files_too() {
    let data = File { name: "SCORES".into(), contents: Contents::Data(b"12\r".repeat(100)) };
    let files = [data, program_file(C64, "TIDE", &lines(1))];
    assert_eq!(find(&write(&files, Dialect::of(C64), Format::PulseTap).unwrap()).unwrap().files, files);
}

/// Both copies of a C64's block, as the lengths of their cycles in a `.tap`.
fn c64_cycles(block: &[u8]) -> Vec<u8> {
    const SHORT: u8 = 48;
    const MEDIUM: u8 = 66;
    const LONG: u8 = 86;
    let checksum = block.iter().fold(0, |sum, byte| sum ^ byte);
    let mut cycles = vec![SHORT; 100];
    for copy in [0x80_u8, 0] {
        for byte in (1..=9).rev().map(|count| copy | count).chain(block.iter().copied()).chain([checksum]) {
            let bits = (0..8).map(|bit| byte >> bit & 1 == 1).chain([byte.count_ones() % 2 == 0]);
            cycles.extend([LONG, MEDIUM]);
            cycles.extend(bits.flat_map(|bit| if bit { [MEDIUM, SHORT] } else { [SHORT, MEDIUM] }));
        }
        cycles.extend([LONG].into_iter().chain([SHORT; 80]));
    }
    cycles
}

#[test]
fn an_empty_block_of_a_c64s_data_file_is_damage_whatever_length_its_header_gives() {
    const DATA_HEADER: u8 = 4;
    for length in [0, 192] {
        let mut header = vec![DATA_HEADER, 0, 0, length, 0, b'A'];
        header.resize(192, b' ');
        let cycles = [c64_cycles(&header), c64_cycles(&[])].concat();
        let tape = [&b"C64-TAPE-RAW\x01\0\0\0"[..], &(cycles.len() as u32).to_le_bytes(), &cycles].concat();
        let error = find(&tape).unwrap_err();
        assert!(error.ends_with("in \"A\": a block is damaged in both of its copies"), "{error}");
    }
}
