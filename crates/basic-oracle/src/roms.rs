//! Finds ROMs among a user's dumps by checksum, whatever the files are called.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::error::{self, Error, Result};

const LARGEST_DUMP: u64 = 0x1_0000;

/// What identifies a ROM.
pub struct Rom {
    pub name: &'static str,
    pub size: usize,
    pub crc: u32,
}

pub const ALTAIR_BASIC: Rom = Rom { name: "Altair 8K BASIC 4.0", size: 0x2000, crc: 0xe279_131c };
pub const BASIC_80: Rom = Rom { name: "BASIC-80 5.21 (mbasic.com)", size: 24320, crc: 0x8494_9158 };
pub const COLOR_BASIC: Rom = Rom { name: "Color BASIC 1.2", size: 0x2000, crc: 0x5436_8805 };
pub const EXTENDED_BASIC: Rom = Rom { name: "Extended Color BASIC 1.1", size: 0x2000, crc: 0xa82a_6254 };
pub const DISK_BASIC: Rom = Rom { name: "Disk BASIC 1.1", size: 0x2000, crc: 0x0b9c_5415 };
pub const DRAGON_BASIC: Rom = Rom { name: "Dragon 32 BASIC 1.0", size: 0x4000, crc: 0xe387_9310 };
pub const MC10_BASIC: Rom = Rom { name: "Microcolor BASIC 1.0", size: 0x2000, crc: 0x11fd_a97e };
pub const C64_BASIC: Rom = Rom { name: "Commodore BASIC V2 (901226-01)", size: 0x2000, crc: 0xf833_d117 };
pub const C64_KERNAL: Rom = Rom { name: "KERNAL revision 3 (901227-03)", size: 0x2000, crc: 0xdbe3_e7c7 };
pub const C64_CHARACTERS: Rom = Rom { name: "C64 character set (901225-01)", size: 0x1000, crc: 0xec42_72ee };
pub const ZX81: Rom = Rom { name: "ZX81 ROM, third edition", size: 0x2000, crc: 0x4b1d_d6eb };
pub const SPECTRUM: Rom = Rom { name: "ZX Spectrum 48K ROM", size: 0x4000, crc: 0xddee_531f };

/// The files of a folder that are small enough to be dumps.
pub struct Dumps {
    folder: PathBuf,
    files: Vec<Vec<u8>>,
    /// The ROMs that [`Dumps::find`] has given, in a copy that is kept to learn them.
    found: Option<Mutex<Vec<Vec<u8>>>>,
}

impl Dumps {
    pub fn read(folder: &Path) -> Result<Self> {
        let entries = folder.read_dir().map_err(Error::about(folder))?;
        let files = entries
            .filter_map(|entry| Some(entry.ok()?.path()))
            .filter(|path| path.metadata().is_ok_and(|file| file.is_file() && file.len() <= LARGEST_DUMP))
            .map(|path| error::read(&path));
        Ok(Self { folder: folder.to_owned(), files: files.collect::<Result<_>>()?, found: None })
    }

    /// The ROM's bytes, which may be a whole file or an aligned part of one.
    pub fn look_for(&self, rom: &Rom) -> Option<&[u8]> {
        self.files.iter().flat_map(|file| file.chunks_exact(rom.size)).find(|part| crc32fast::hash(part) == rom.crc)
    }

    /// The same, for a ROM that the machine cannot do without.
    pub fn find(&self, rom @ &Rom { name, size, crc }: &Rom) -> Result<&[u8]> {
        let bytes =
            self.look_for(rom).ok_or_else(|| Error::MissingRom { folder: self.folder.clone(), name, size, crc })?;
        if let Some(Ok(mut found)) = self.found.as_ref().map(Mutex::lock) {
            found.push(bytes.to_vec());
        }
        Ok(bytes)
    }

    /// The ROMs that some work needs, such as switching a machine on.
    pub fn needed_by<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<Vec<Vec<u8>>> {
        let copy = Self { folder: self.folder.clone(), files: self.files.clone(), found: Some(Mutex::default()) };
        work(&copy)?;
        Ok(copy.found.and_then(|found| found.into_inner().ok()).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rom_is_found_as_an_aligned_part_of_a_file() {
        let dumps = Dumps { folder: "dumps".into(), files: vec![b"abcdefgh".to_vec()], found: None };
        let rom = |bytes: &[u8]| Rom { name: "BASIC", size: 4, crc: crc32fast::hash(bytes) };
        assert_eq!(dumps.find(&rom(b"efgh")).unwrap(), b"efgh");
        assert!(dumps.find(&rom(b"bcde")).unwrap_err().to_string().starts_with("dumps has no BASIC (4 bytes"));
    }
}
