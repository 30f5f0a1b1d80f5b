//! What the ZX81 and the Spectrum have in common.

mod spectrum;
mod tokenise;
mod zx81;

use basic_chips::cpu::Z80;
pub use spectrum::SPEC as SPECTRUM;
pub use zx81::SPEC as ZX81;

use self::tokenise::Spelling;
use crate::emulator::{Emulator, code_at};
use crate::error::{Error, Result};
use crate::keys::Chord;
use crate::listing::latin1;
use crate::memory::Memory;

/// The block graphics, by their inked quadrants: bit 0 is top left, 1 top right, 2 bottom left, 3 bottom right.
const BLOCKS: [char; 16] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// SHIFT's half row and bit in the keyboard's matrix.
const SHIFT: (u8, u8) = (0, 0);
/// SHIFT with 7, 6, 5 and 8.
const ARROWS: [Chord; 4] =
    [Chord::of([SHIFT, (4, 3)]), Chord::of([SHIFT, (4, 4)]), Chord::of([SHIFT, (3, 4)]), Chord::of([SHIFT, (4, 2)])];

/// A machine that takes a text in through its edit line, as if each line had been typed.
trait Sinclair: Emulator {
    /// Where the ROM goes on with a line whose syntax is right.
    const LINE_CHECKED: u16;

    /// Whether the ROM is about to wait for a line to be typed.
    fn wants_command(&self) -> bool;

    /// Leaves these codes in the edit line, with the ROM's pointers set as typing would leave them.
    fn fill_edit_line(&mut self, codes: &[u8]);

    /// From one wait for a command to the next, has the ROM check a line and store it.
    fn enter_line(&mut self, spelling: &Spelling, line: &[u8]) -> Result<()> {
        self.fill_edit_line(&spelling.tokenise(line)?);
        self.run_until(|sinclair| sinclair.pc() == Self::LINE_CHECKED || sinclair.wants_command())?;
        if self.wants_command() {
            return Err(Error::LineRefused(latin1(line)));
        }
        self.run_until(Self::wants_command)
    }
}

/// The keys of the two machines differ only in the last half row.
const fn plain_keys(last: &'static str) -> [&'static str; 8] {
    ["~ZXCV", "ASDFG", "QWERT", "12345", "09876", "POIUY", "\rLKJH", last]
}

fn describe(&Z80 { a, f, bc, de, hl, sp, pc, .. }: &Z80, memory: &Memory) -> String {
    format!("{}  A={a:02X} F={f:02X} BC={bc:04X} DE={de:04X} HL={hl:04X} SP={sp:04X}", code_at(memory, pc))
}
