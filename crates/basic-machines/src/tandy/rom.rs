//! What a program finds when it reads the ROM.
//!
//! A user's own dump is copied into the interpreter's memory at its address, where nothing else lies. Without one, only
//! the bytes that programs are known to want are there.

use basic_syntax::Dialect;
use basic_vm::Ram;

use crate::rom::Gap;

/// Every ROM chip of the family is this long.
pub(crate) const CHIP: usize = 0x2000;

/// What tells a chip from others: an offset in it, and the bytes that lie there.
pub(crate) type Mark = (usize, [u8; 2]);

/// The ROMs of one machine.
pub(crate) struct RomBytes {
    /// Each chip's address and mark.
    pub chips: &'static [(u16, Mark)],
    /// Runs of bytes that programs read, with the address of each.
    pub known: &'static [(u16, &'static [u8])],
    /// The tables of keywords: each one's address, its first token and its last.
    pub keyword_tables: &'static [(u16, u16, u16)],
}

impl RomBytes {
    /// The address of the chip that has these bytes.
    pub fn address_of(&self, chip: &[u8]) -> Option<u16> {
        self.chips.iter().find(|(_, (at, mark))| chip[*at..].starts_with(mark)).map(|&(address, _)| address)
    }

    /// The byte at an address, if it is one that we have without a dump.
    pub fn byte(&self, address: u16, dialect: &Dialect) -> Option<u8> {
        let known = self.known.iter().find_map(|(at, bytes)| bytes.get(usize::from(address.wrapping_sub(*at))));
        known.copied().or_else(|| self.letter_of_keyword(address, dialect))
    }

    /// A table holds its keywords one after another, with the top bit set in the last letter of each.
    fn letter_of_keyword(&self, address: u16, dialect: &Dialect) -> Option<u8> {
        self.keyword_tables.iter().find_map(|&(start, first, last)| {
            let words = dialect.keywords().filter(|(.., token)| (first..=last).contains(token));
            let mut letters = words.flat_map(|(_, word, _)| {
                (1..).zip(word.bytes()).map(|(count, letter)| if count == word.len() { letter | 0x80 } else { letter })
            });
            letters.nth(address.checked_sub(start)?.into())
        })
    }

    /// Whether an address is in a chip, and only a dump has its byte.
    pub fn gap(&self, address: u16, dialect: &Dialect) -> Option<Gap> {
        let is_in_chip = self.chips.iter().any(|&(start, _)| usize::from(address.wrapping_sub(start)) < CHIP);
        (is_in_chip && self.byte(address, dialect).is_none()).then_some(Gap::Rom)
    }

    /// Puts the user's dumps in memory. Of two for the same chip, the first counts.
    pub fn install(&self, dumps: &[Vec<u8>], ram: &mut Ram) {
        for chip in dumps.iter().flat_map(|dump| dump.chunks_exact(CHIP)).rev() {
            self.address_of(chip).into_iter().for_each(|address| ram.write_all(address, chip));
        }
    }
}
