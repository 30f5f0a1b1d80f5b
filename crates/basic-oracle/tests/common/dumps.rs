//! The user's ROMs, found by checksum as the oracle finds them.

use std::{env, fs};

/// A ROM's size and CRC-32.
pub type Checksum = (usize, u32);

/// The ROM, which may be an aligned part of a file. `None` if `BASIC_ROMS` is not set.
pub fn find((size, crc): Checksum) -> Option<Vec<u8>> {
    let Some(folder) = env::var_os("BASIC_ROMS") else {
        eprintln!("skipped: BASIC_ROMS is not set");
        return None;
    };
    let mut files = fs::read_dir(folder).expect("BASIC_ROMS").filter_map(|entry| fs::read(entry.ok()?.path()).ok());
    let rom = files.find_map(|file| file.chunks_exact(size).find(|part| crc32fast::hash(part) == crc).map(Vec::from));
    Some(rom.unwrap_or_else(|| panic!("BASIC_ROMS has no ROM of {size} bytes with the CRC-32 {crc:08x}")))
}
