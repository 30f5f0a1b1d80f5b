//! What the ZX81 and the Spectrum have in common.

mod spectrum;
mod spectrum_text;
mod spectrum_ula;
mod tokenise;
mod zx81;
mod zx81_text;
mod zx81_ula;

use basic_chips::cpu::Z80;
pub use spectrum::MODEL as SPECTRUM;
pub use zx81::MODEL as ZX81;

use crate::computer::code_at;
use crate::keys::Chord;
use crate::memory::Memory;

/// By quadrant: bit 0 is top left, 1 top right, 2 bottom left, 3 bottom right.
const BLOCKS: [char; 16] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

const SHIFT: (u8, u8) = (0, 0);
/// SHIFT with 7, 6, 5 and 8.
const ARROWS: [Chord; 4] =
    [Chord::of([SHIFT, (4, 3)]), Chord::of([SHIFT, (4, 4)]), Chord::of([SHIFT, (3, 4)]), Chord::of([SHIFT, (4, 2)])];

/// The keys of the two machines differ only in the last half row.
const fn plain_keys(last: &'static str) -> [&'static str; 8] {
    ["~ZXCV", "ASDFG", "QWERT", "12345", "09876", "POIUY", "\rLKJH", last]
}

fn describe(&Z80 { a, f, bc, de, hl, sp, pc, .. }: &Z80, memory: &Memory) -> String {
    format!("{}  A={a:02X} F={f:02X} BC={bc:04X} DE={de:04X} HL={hl:04X} SP={sp:04X}", code_at(memory, pc))
}
