//! A program's reads of the ROM.

use super::board::{Board, Firmware};
use super::rom::CHIP;

impl<B: Board> Firmware<'_, B> {
    #[cold]
    pub fn read_rom(&mut self, address: u16) -> u8 {
        let (rom, chip) = (self.board.rom(), address - address % CHIP as u16);
        if rom.address_of(self.basic.ram.slice(chip, CHIP)) == Some(chip) {
            return self.basic.ram[address];
        }
        let known = rom.known.iter().find_map(|(at, bytes)| bytes.get(usize::from(address.wrapping_sub(*at))));
        known.copied().or_else(|| self.letter_of_keyword(address)).unwrap_or_else(|| {
            self.host.note(
                "the program reads the ROM, which basic-run does not have, and finds zeros there; --rom supplies your \
                 own dump of it",
            );
            0
        })
    }

    /// Whether the user has supplied any of the ROM.
    pub fn has_dump(&self) -> bool {
        let rom = self.board.rom();
        rom.chips.iter().any(|&(chip, _)| rom.address_of(self.basic.ram.slice(chip, CHIP)) == Some(chip))
    }

    /// A table holds its keywords one after another, with the top bit set in the last letter of each.
    fn letter_of_keyword(&self, address: u16) -> Option<u8> {
        self.board.rom().keyword_tables.iter().find_map(|&(start, first, last)| {
            let words = self.basic.dialect().keywords().filter(|(.., token)| (first..=last).contains(token));
            let mut letters = words.flat_map(|(_, word, _)| {
                (1..).zip(word.bytes()).map(|(count, letter)| if count == word.len() { letter | 0x80 } else { letter })
            });
            letters.nth(address.checked_sub(start)?.into())
        })
    }
}
