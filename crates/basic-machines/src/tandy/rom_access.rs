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
        rom.byte(address, self.basic.dialect()).unwrap_or_else(|| {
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
}
