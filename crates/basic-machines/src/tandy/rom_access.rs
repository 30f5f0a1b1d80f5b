//! What a program finds when it reads the ROM, or changes a byte in RAM that only the ROM would obey.

use super::board::{Board, Firmware};
use super::rom::CHIP;

impl<B: Board> Firmware<'_, B> {
    #[cold]
    pub fn read_rom(&mut self, address: u16) -> u8 {
        if self.is_dumped(address - address % CHIP as u16) {
            return self.basic.ram[address];
        }
        self.board.rom().byte(address, self.basic.dialect()).unwrap_or_else(|| {
            self.host.note(
                "the program reads the ROM, which basic-run does not have, and finds zeros there; --rom supplies your \
                 own dump of it",
            );
            0
        })
    }

    /// Whether the user has supplied any of the ROM.
    pub fn has_dump(&self) -> bool {
        self.board.rom().chips.iter().any(|&(chip, _)| self.is_dumped(chip))
    }

    /// Whether the user's dump of the chip at an address lies there.
    fn is_dumped(&self, chip: u16) -> bool {
        self.board.rom().address_of(self.basic.ram.slice(chip, CHIP)) == Some(chip)
    }

    /// Tells the user if the program has changed a byte that the ROM would obey and we do not.
    pub fn note_if_unfollowed(&mut self, address: u16) {
        if let Some(reason) = self.board.spec().rom.unfollowed(address) {
            self.host.note(&format!("the program pokes memory to no effect: {reason}"));
        }
    }
}
