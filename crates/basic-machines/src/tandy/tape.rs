//! The cassette recorder. Its files are the host's, and take as long as a tape would.

use basic_media::{Contents, File};
use basic_time::Cycles;
use basic_vm::microsoft::Error;

use super::arguments::Arguments;
use super::board::{Board, Firmware};
use crate::host::{FileError, FileKind};

const NAME_LENGTH: usize = 8;
/// A byte is eight waves, of 1,200 Hz for a 0 and 2,400 Hz for a 1. This is the mean.
const BYTE: Cycles = Cycles(8 * 560);
/// The half second of silence, and then the bytes of the leader, before a run of blocks.
const GAP: Cycles = Cycles(8 * 65_536).plus(BYTE.times(128));
/// The most bytes in a block. In a file of data, each block starts and stops the motor.
pub(crate) const TAPE_BLOCK: usize = 255;
/// The bytes around each block: sync, kind, length and checksum.
const BLOCK_FRAME: usize = 6;
const HEADER_LENGTH: usize = 15;

/// The name that comes next, if any. Only eight characters count.
pub(crate) fn file_name(arguments: &mut Arguments) -> Result<String, Error> {
    let name = if arguments.is_empty() { &[] } else { arguments.text()? };
    Ok(name.iter().take(NAME_LENGTH).map(|&code| char::from(code)).collect::<String>().trim_end().to_owned())
}

/// `?FM ERROR`, for a file that is not what the statement loads.
pub(crate) fn wrong_kind(name: &str) -> Error {
    Error::device("FM", format!("the file \"{name}\" is not of the kind that this statement loads"))
}

impl<B: Board> Firmware<'_, B> {
    /// Lets the tape run over a gap and that many bytes in blocks.
    pub fn wind(&mut self, bytes: usize) {
        let framed = bytes + (bytes.div_ceil(TAPE_BLOCK) + 1) * BLOCK_FRAME;
        self.uninterrupted(|firmware| firmware.charge(GAP + BYTE * framed as u64));
    }

    /// Finds a file and reads its header. The original would search for ever for one that is not there.
    pub fn find_on_tape(&mut self, name: &str, kind: FileKind) -> Result<File, Error> {
        let file = self.read_file(name, kind).map_err(|error| match error {
            FileError::NotFound if name.is_empty() => Error::device("IO", "the tape has no more files of this kind"),
            _ => Error::device("IO", format!("\"{name}\" cannot be read from tape: {error}")),
        })?;
        self.wind(HEADER_LENGTH);
        self.publish_header(&file);
        Ok(file)
    }

    /// Leaves a header where programs look for the name of a file, and for the addresses of machine code.
    fn publish_header(&mut self, file: &File) {
        let letters = file.name.chars().map(|letter| u8::try_from(letter).unwrap_or(b'?').to_ascii_uppercase());
        let mut header: Vec<u8> = letters.chain(std::iter::repeat(b' ')).take(NAME_LENGTH).collect();
        match file.contents {
            Contents::Program(_) => header.extend([0, 0, 0]),
            Contents::Data(_) | Contents::Records { .. } => header.extend([1, 0xff, 0xff]),
            Contents::Array { .. } => header.extend([4, 0, 0]),
            Contents::Memory { address, entry, .. } => {
                header.extend([2, 0, 0]);
                header.extend([entry.unwrap_or(address), address].map(u16::to_be_bytes).concat());
            }
        }
        self.basic.ram.write_all(self.layout.tape_header, &header);
    }

    /// Records a file, of which `bytes` have not been wound over yet.
    pub fn record_on_tape(&mut self, file: File, bytes: usize) -> Result<(), Error> {
        self.hand_to_host(file)?;
        self.wind(HEADER_LENGTH);
        self.wind(bytes);
        Ok(())
    }

    /// Gives a file to the host. This takes no emulated time.
    pub fn hand_to_host(&mut self, file: File) -> Result<(), Error> {
        let name = file.name.clone();
        self.host.write_file(file).map_err(|error| Error::device("IO", format!("\"{name}\" cannot be saved: {error}")))
    }
}
