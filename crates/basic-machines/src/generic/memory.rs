//! The memory map. The original is loaded into RAM, with its variables in the middle of its code.
//!
//! ```text
//! 0 | code | variables | code, with RND's seed | program ... | RAM_END
//! ```

use std::ops::RangeInclusive;

use basic_vm::Ram;

use crate::rom::{Dump, Gap, Rom};
use crate::teletype::ORIGINAL_CODE;

pub(super) const PROGRAM_START: u16 = 6457;
pub(super) const RAM_END: u16 = 0xFD00;
/// One more than the NULs that follow each line.
pub(super) const NULLS: u16 = 0x26;
pub(super) const COLUMN: u16 = 0x27;

/// What the original's search for the end of memory leaves in each byte.
const TESTED_MEMORY: u8 = 0xFF;

/// The parts below the program that hold no variable of the original's.
const ORIGINAL: &[(RangeInclusive<u16>, &str)] = &[
    (0..=0x25, ORIGINAL_CODE),
    (0x28..=0x48, ORIGINAL_CODE),
    (0x49..=0x4A, "the address of the routine for USR"),
    (0x4B..=0x1D1, ORIGINAL_CODE),
    (0x258..=0x1842, ORIGINAL_CODE),
    (0x186A..=PROGRAM_START - 2, ORIGINAL_CODE),
];

/// A dump of 8K BASIC 4.0 is known by the start of its table of keywords.
const KEYWORDS: (usize, [u8; 2]) = (0x73, [b'E' | 0x80, b'N']);

pub(super) const ROM: Rom = Rom {
    dumps: &[Dump { size: 0x2000, marks: &[KEYWORDS] }],
    unfollowed: ORIGINAL,
    gap: |address| ORIGINAL.iter().any(|(part, _)| part.contains(&address)).then_some(Gap::Rom),
    ..Rom::NONE
};

/// Fills memory as it is once the original has started, with its code if the user has a dump.
pub(super) fn fill(ram: &mut Ram, dump: Option<&[u8]>) {
    ram.bytes_mut()[PROGRAM_START.into()..RAM_END.into()].fill(TESTED_MEMORY);
    let Some(dump) = dump else { return };
    for address in ORIGINAL.iter().flat_map(|(part, _)| part.clone()) {
        ram[address] = dump[usize::from(address)];
    }
}

/// Whether the original has a byte of its own at an address, and no dump has supplied it.
pub(super) fn is_missing(ram: &Ram, address: u16) -> bool {
    ROM.unfollowed(address).is_some() && ram.array(KEYWORDS.0 as u16) != KEYWORDS.1
}
