//! Archives, snapshots, disks, and tapes as other tools write them.

use std::io::{Cursor, Write};

use basic_media::{Contents, File, Format, read_files, write, write_file};
use basic_syntax::Model::{self, *};
use basic_syntax::{C64 as C64_BASIC, Dialect, SPECTRUM};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{find, listed, open, pick, program_file};

const HELLO: &str = "10 PRINT \"HI\"\n20 STOP\n";

fn image(model: Model, format: Format, text: &str) -> Vec<u8> {
    write(&[program_file(model, "HELLO", text)], Dialect::of(model), format).unwrap()
}

#[track_caller]
fn holds_hello(model: Model, bytes: &[u8]) {
    let listing = find(bytes).unwrap();
    assert_eq!((listing.model(), listing.program.lines), (model, open(model, HELLO).program.lines));
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn an_archives_programs_are_picked_by_number_name_or_path() {
    let tape = image(Spectrum, Format::Tap, HELLO);
    holds_hello(Spectrum, &gzip(&tape));
    assert_eq!(listed(&find(&gzip(b"10 PRNT 1\n")).unwrap()), "10 PRNT 1\n");
    let archive = zip(&[
        ("README.txt", b"1 Put the tape in\n2 Press play\n"),
        ("source/bells.bas", b"10 PMODE 4\n"),
        ("cover.png", b"\x89PNG"),
        ("game.tap.gz", &gzip(&tape)),
        ("other.prg", &image(C64, Format::Prg, "10 END")),
    ]);
    holds_hello(Spectrum, &archive);
    assert_eq!(find(&archive).unwrap().catalogue().0.len(), 3);
    for (wanted, text) in
        [("2", "10 end\n"), ("OTHER", "10 end\n"), ("bells.bas", "10 PMODE 4\n"), ("3", "10 PMODE 4\n")]
    {
        assert_eq!(listed(&pick(&archive, wanted).unwrap()), text);
    }
}

#[test]
fn an_archive_names_what_is_wrong_inside_it() {
    let tape = image(Spectrum, Format::Tap, HELLO);
    let archive = zip(&[("notes.txt", b"Enjoy"), ("game.tap", &tape[..30])]);
    assert_eq!(find(&archive).unwrap_err(), "in \"game.tap\": byte 21: the file is cut short inside a block");
    assert!(find(&gzip(&vec![b'1'; 17 << 20])).unwrap_err().contains("may have at most 16 MiB"));
    assert!(find(&archive[..archive.len() - 9]).unwrap_err().starts_with("cannot unpack this archive"));
}

#[test]
fn a_picture_that_cannot_be_read_says_what_to_save_it_as() {
    for start in [
        &b"GIF89a"[..],
        b"II*\0\x08\0\0\0",
        b"MM\0*\0\0\0\x08",
        b"RIFF\x24\0\0\0WEBPVP8 ",
        b"BM\x46\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0",
        b"\0\0\0\x18ftypheic",
        b"\0\0\0\x1cftypavif",
    ] {
        assert!(find(start).unwrap_err().starts_with("this is a picture (save it as PNG or JPEG"), "{start:?}");
    }
    assert_eq!(find(format!("BMX RACE\n{HELLO}").as_bytes()).unwrap().program.lines.len(), 2);
}

#[test]
fn a_snapshot_gives_its_program_and_variables() {
    const PROGRAM: usize = 23755;
    let program = open(Spectrum, &format!("Var a: Num = 7\n{HELLO}")).program;
    let lines = SPECTRUM.to_image(&program, 0);
    let mut memory = [vec![0; PROGRAM - 0x4000], lines.clone(), program.tail.clone(), vec![0x80]].concat();
    for (variable, value) in [(23635, PROGRAM), (23627, PROGRAM + lines.len()), (23641, 0x4000 + memory.len())] {
        memory[variable - 0x4000..][..2].copy_from_slice(&(value as u16).to_le_bytes());
    }
    memory.resize(0xC000, 0);
    let pack = |bytes: &[u8]| -> Vec<u8> {
        let runs = bytes.chunk_by(|one, next| one == next).flat_map(|run| run.chunks(255));
        runs.flat_map(|run| if run.len() > 4 { vec![0xED, 0xED, run.len() as u8, run[0]] } else { run.to_vec() })
            .collect()
    };
    let z80_page =
        |(page, number): (&[u8], u8)| [&(pack(page).len() as u16).to_le_bytes()[..], &[number], &pack(page)].concat();
    let szx_page = |(page, number): (&[u8], u8)| {
        let mut encoder = ZlibEncoder::new(vec![1, 0, number], Compression::fast());
        encoder.write_all(page).unwrap();
        let block = encoder.finish().unwrap();
        [b"RAMP", &(block.len() as u32).to_le_bytes()[..], &block].concat()
    };
    let pages = || memory.chunks(0x4000);
    for snapshot in [
        [&[0; 27][..], &memory].concat(),
        [&[0x20; 30][..], &pack(&memory)].concat(),
        [vec![0; 30], vec![54, 0], vec![0; 54], pages().zip([8, 4, 5]).flat_map(z80_page).collect()].concat(),
        [b"ZXST\x01\x04\x01\x00".to_vec(), pages().zip([5, 2, 0]).flat_map(szx_page).collect()].concat(),
    ] {
        assert_eq!(find(&snapshot).unwrap().program, program);
    }
}

#[test]
fn a_spectrums_file_may_have_a_plus3_header_or_a_byte_to_spare() {
    let lines = SPECTRUM.to_image(&open(Spectrum, HELLO).program, 0);
    let length = lines.len() as u8;
    holds_hello(
        Spectrum,
        &[b"PLUS3DOS\x1a", &[0; 7][..], &[length, 0, 0, 0x80, length, 0], &[0; 106], &lines].concat(),
    );
    let mut tape = [image(Spectrum, Format::Tap, HELLO), vec![0x80]].concat();
    tape[21] += 1;
    holds_hello(Spectrum, &tape);
}

#[test]
fn what_follows_a_sinclairs_last_whole_line_is_kept() {
    for (model, format) in [(Zx81, Format::P), (Spectrum, Format::Tap)] {
        let mut text = format!("Auto 20\n{HELLO}# code: 218240c9\n");
        assert_eq!(listed(&find(&image(model, format, &text)).unwrap()), text);
        let stop = open(model, "30 STOP").program.lines[0].text[0];
        text = text.replace("218240c9", &format!("001e0100{stop:02x}"));
        assert_eq!(listed(&find(&image(model, format, &text)).unwrap()), format!("Auto 20\n{HELLO}30 STOP\n"));
    }
}

#[test]
fn a_commodores_program_is_found_whatever_its_addresses_say() {
    let program = &image(C64, Format::Prg, HELLO)[2..];
    holds_hello(C64, &[&[0, 8, 0], program].concat());
    for end in [0, 0x080C, 0xC3C6_u16] {
        let header = [&b"C64S tape image file"[..], &[0; 12], &[0, 1, 1, 0, 1, 0], &[b' '; 26]].concat();
        holds_hello(C64, &[&header[..], &[1, 0x82, 1, 8], &end.to_le_bytes(), &[0, 0, 96], &[0; 23], program].concat());
    }
}

#[test]
fn a_cas_need_not_have_its_bits_in_step() {
    let tape = [image(Coco, Format::Cas, HELLO), vec![0]].concat();
    for shift in 1..8 {
        holds_hello(
            Coco,
            &Vec::from_iter(tape.windows(2).map(|two| (u16::from_le_bytes([two[0], two[1]]) >> shift) as u8)),
        );
    }
}

#[test]
fn a_cocos_disk_may_have_two_sides_or_whole_tracks() {
    let disk = image(Coco, Format::Dsk, HELLO);
    let both_sides: Vec<u8> = disk.chunks(18 * 256).flat_map(|track| [track, &[0xFF; 18 * 256]].concat()).collect();
    holds_hello(Coco, &both_sides);
    holds_hello(Coco, &[&[18, 2], &both_sides[..]].concat());

    let crc = |bytes: &[u8]| {
        let bits = bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| u16::from(byte >> bit & 1)));
        bits.fold(0xFFFF_u16, |crc, bit| crc << 1 ^ (0x1021 * (crc >> 15 ^ bit))).to_be_bytes()
    };
    let mut dmk = [&[0, 35, 0, 0x19, 0x10][..], &[0; 11]].concat();
    for (number, sectors) in (0..).zip(disk.chunks(18 * 256)) {
        let mut track = vec![0; 128];
        for (index, bytes) in sectors.chunks(256).enumerate() {
            let pointer = 0x8000 | track.len() as u16;
            track[2 * index..][..2].copy_from_slice(&pointer.to_le_bytes());
            let data = [&[0xA1, 0xA1, 0xA1, 0xFB], bytes].concat();
            track.extend([&[0xFE, number, 0, index as u8 + 1, 1, 0, 0][..], &[0x4E; 34], &data, &crc(&data)].concat());
        }
        track.resize(0x1900, 0x4E);
        dmk.extend(track);
    }
    holds_hello(Coco, &dmk);
    dmk[16 + 128 + 50] ^= 1;
    assert_eq!(find(&dmk).unwrap_err(), "in \"HELLO\": track 0, sector 1 is missing or damaged");
}

#[test]
fn a_disk_holds_every_file_and_shows_its_sectors() {
    for (model, format, entry, directory) in [(C64, Format::D64, None, (18, 1)), (Coco, Format::Dsk, Some(7), (17, 3))]
    {
        let data = |size: usize| File { name: format!("D{size}"), contents: Contents::Data(vec![b'X'; size]) };
        let code =
            File { name: "CODE".into(), contents: Contents::Memory { address: 30_000, entry, bytes: vec![9; 5000] } };
        let files = [
            vec![program_file(model, "HELLO", HELLO), code],
            [0, 1, 254, 255, 256, 2304, 2305, 9999].map(data).to_vec(),
        ]
        .concat();
        let listing = find(&write(&files, Dialect::of(model), format).unwrap()).unwrap();
        assert_eq!(listing.files, files);
        assert!(
            listing.disk.unwrap().sector(directory.0, directory.1).unwrap().windows(5).any(|name| name == b"HELLO")
        );
        assert!(write(&[data(200_000)], Dialect::of(model), format).is_err());
    }
}

#[test]
fn a_relative_file_keeps_the_length_of_its_records() {
    let file = File { name: "LIST".into(), contents: Contents::Records { length: 3, bytes: b"ONETWO".into() } };
    let (extension, bytes) = write_file(&file, &C64_BASIC).unwrap();
    assert_eq!((extension, read_files(&bytes, &C64_BASIC, "LIST.r00")), ("r00", Ok(vec![file])));
}
