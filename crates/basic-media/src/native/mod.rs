//! The machines' own formats, told apart by their contents.

pub(crate) mod archive;
pub(crate) mod basic80;
pub(crate) mod cas;
mod container;
pub(crate) mod d64;
mod disk;
pub(crate) mod dsk;
mod dsk_layout;
mod fields;
pub(crate) mod p;
pub(crate) mod prg;
mod sinclair;
mod snapshot;
pub(crate) mod sound;
mod t64;
mod tandy;
pub(crate) mod tap;
pub(crate) mod tzx;

use basic_syntax::Model;
use encoding_rs::Encoding;

pub(crate) use self::container::Container;
pub use self::disk::DiskImage;
use self::fields::{microsoft_program, name_of, padded_name, parse};
use crate::limits::{MOST_BYTES, MOST_SOUND_BYTES, MOST_UNPACKED_BYTES};
use crate::profile::Profile;
use crate::{Cause, Format, ReadError};

/// How much of a file is looked at to tell its kind.
pub(crate) const ENOUGH_TO_TELL: usize = 4096;

const COMPRESSED_SOUND: &str = "compressed sound (save it as a .wav)";
const OTHER_PICTURE: &str = "a picture (save it as PNG or JPEG for `basic-run fix`)";
/// How the kinds of file begin that may show a printed listing.
const PAGES: &[(&[u8], &str)] =
    &[(b"\x89PNG", "a PNG picture"), (b"\xff\xd8\xff", "a JPEG picture"), (b"%PDF", "a PDF document")];
/// How other kinds of file begin that are no listing, tape or disk of ours.
const FOREIGN: &[(&[u8], &str)] = &[
    (b"{\\rtf", "an RTF document (save it as plain text)"),
    (b"7z\xbc\xaf", "a 7-Zip archive (unpack it first)"),
    (b"Rar!\x1a", "a RAR archive (unpack it first)"),
    (b"\x7fELF", "a Linux program"),
    (b"ID3\x03", COMPRESSED_SOUND),
    (b"ID3\x04", COMPRESSED_SOUND),
    (b"fLaC", COMPRESSED_SOUND),
    (b"OggS", COMPRESSED_SOUND),
    (b"Compressed Square Wave", COMPRESSED_SOUND),
    (b"C16-TAPE-RAW", "a Commodore 16's cassette"),
    (b"GCR-1541", "a .g64 disk (convert it to .d64)"),
    (b"MV - CPC", "a disk of the Spectrum +3 or the Amstrad CPC"),
    (b"EXTENDED CPC", "a disk of the Spectrum +3 or the Amstrad CPC"),
    (b"\x1f\xa6\xde\xba\xcc\x13\x7d\x74", "an MSX's tape"),
    (b"UEF File!", "a BBC Micro's or an Electron's tape"),
    (b"dk\x0c\x00", "a Dragon's disk"),
    (b"C64 CARTRIDGE", "a C64 cartridge"),
    (b"version https://git-lfs", "a Git LFS pointer"),
];

/// Reads a file in any native format, or gives `None` for what may be text. The extension and the machine only
/// settle what the contents leave open.
pub(crate) fn read(bytes: &[u8], extension: &str, machine: Option<Model>) -> Result<Option<Container>, ReadError> {
    check_kind(bytes)?;
    let named = Format::from_extension(extension).or(["dmk", "jvc"].contains(&extension).then_some(Format::Dsk));
    let expected = machine.or(named.and_then(Profile::owner_of));
    let container = match recognise(bytes) {
        None if is_text(bytes) => return Ok(None),
        // A snapshot has no signature, and its registers may pass for the start of anything.
        _ if matches!(named, Some(Format::Sna | Format::Z80)) && !snapshot::is_szx(bytes) && !tzx::is(bytes) => {
            snapshot::read(bytes, if snapshot::is_sna(bytes) { Format::Sna } else { named.unwrap_or(Format::Z80) })
        }
        known => match known.or(named) {
            Some(Format::Prg) => prg::read(bytes),
            Some(Format::P00) => prg::read_p00(bytes, extension.starts_with(['s', 'u'])),
            Some(Format::T64) => t64::read(bytes),
            Some(Format::D64) => d64::read(bytes),
            Some(Format::Cas | Format::C10) => cas::read(bytes, expected),
            Some(Format::TokenisedBas) if basic80::is(bytes) => basic80::read(bytes, machine),
            Some(Format::TokenisedBas) => dsk::read_tokenised(bytes),
            Some(Format::Dsk) => dsk::read(bytes),
            Some(Format::P) => p::read(bytes),
            Some(Format::Tap) => Ok(tap::read(bytes)),
            Some(Format::Tzx) => tzx::read(bytes),
            Some(Format::Plus3) => tap::read_plus3(bytes),
            Some(format @ (Format::Sna | Format::Z80 | Format::Szx)) => snapshot::read(bytes, format),
            Some(Format::PulseTap) => sound::pulse_tap::read(bytes),
            Some(Format::Wav) => sound::read(bytes, expected),
            _ => Err(Cause::Foreign("a binary file of an unknown kind").into()),
        },
    };
    container.map(Some)
}

fn kind_and_limit(start: &[u8]) -> (&'static str, usize) {
    if sound::wav::is(start) {
        ("a recording", MOST_SOUND_BYTES)
    } else if archive::is(start) {
        ("an archive", MOST_UNPACKED_BYTES)
    } else {
        ("a tape or disk image", MOST_BYTES)
    }
}

/// How large a file may be, given its first twelve bytes or more.
pub fn most_bytes(start: &[u8]) -> usize {
    kind_and_limit(start).1
}

/// Refuses a file that begins so and has this size.
pub(crate) fn check_size(start: &[u8], size: usize) -> Result<(), Cause> {
    let (what, most) = kind_and_limit(start);
    if size > most { Err(Cause::FileTooLarge { what, mebibytes: most >> 20 }) } else { Ok(()) }
}

/// Refuses a file whose start shows it to be a picture, a document or the like.
pub(crate) fn check_kind(start: &[u8]) -> Result<(), Cause> {
    let kind = |kinds: &[(&[u8], &'static str)]| kinds.iter().find(|it| start.starts_with(it.0)).map(|it| it.1);
    let foreign = kind(FOREIGN).or(is_other_picture(start).then_some(OTHER_PICTURE));
    kind(PAGES).map(Cause::Page).or(foreign.map(Cause::Foreign)).map_or(Ok(()), Err)
}

/// Whether this begins a GIF, TIFF, WebP, BMP, HEIC or AVIF picture, as scanners and phones make them.
fn is_other_picture(start: &[u8]) -> bool {
    let has = |at: usize, mark: &[u8]| start.get(at..).is_some_and(|rest| rest.starts_with(mark));
    [b"GIF8", b"II*\0", b"MM\0*"].iter().any(|mark| has(0, *mark))
        || has(0, b"RIFF") && has(8, b"WEBP")
        // Two letters prove little, so a BMP's header must also have one of the known sizes.
        || has(0, b"BM") && [12, 40, 108, 124].iter().any(|&size| has(14, &[size, 0, 0, 0]))
        || has(4, b"ftyp") && [b"heic", b"heix", b"mif1", b"avif"].iter().any(|brand| has(8, *brand))
}

fn recognise(bytes: &[u8]) -> Option<Format> {
    type Test = fn(&[u8]) -> bool;
    // Signatures first, then sizes, then what only has a likely shape.
    const TESTS: [(Format, Test); 17] = [
        (Format::Wav, sound::wav::is),
        (Format::PulseTap, sound::pulse_tap::is),
        (Format::Plus3, tap::is_plus3),
        (Format::Szx, snapshot::is_szx),
        (Format::Tzx, tzx::is),
        (Format::P00, prg::is_p00),
        (Format::T64, t64::is),
        (Format::D64, d64::is),
        (Format::Dsk, dsk::is),
        (Format::Sna, snapshot::is_sna),
        (Format::Z80, snapshot::is_z80),
        (Format::TokenisedBas, basic80::is),
        (Format::Cas, cas::is),
        (Format::Tap, tap::is),
        (Format::P, p::is),
        (Format::TokenisedBas, dsk::is_tokenised),
        (Format::Prg, prg::is),
    ];
    TESTS.into_iter().find(|(_, test)| test(bytes)).map(|(format, _)| format)
}

/// Text has next to none of the lowest codes before its padding, unless a byte-order mark says that it is Unicode.
fn is_text(bytes: &[u8]) -> bool {
    let end = bytes.iter().rposition(|byte| !matches!(byte, 0 | 0x1A)).map_or(0, |last| last + 1);
    let start = &bytes[..end.min(ENOUGH_TO_TELL)];
    let stray = start.iter().filter(|byte| matches!(byte, 0..=4)).count();
    Encoding::for_bom(bytes).is_some()
        || stray * 100 <= start.len()
        || stray < 3 && start.first().is_some_and(|&it| it > 8)
}
