//! Where things are in the two ROMs.

use basic_number::sinclair::{Arithmetic, Contention};

use crate::roms;

pub struct Rom {
    pub chip: &'static roms::Rom,
    /// Which of a pair of calculator codes is this ROM's.
    pub column: usize,
    /// Ours, for each memory layout that [`Timing::stalls`](super::bench::Timing::stalls) tells apart.
    pub arithmetics: fn() -> Vec<&'static Arithmetic>,
    pub small_integers: bool,
    pub encode: fn(u8) -> u8,

    pub error_number: u16,
    pub text_pointer: u16,
    pub stack_end: u16,
    pub memory_pointer: u16,
    pub memories: u16,
    pub seed: u16,

    pub stack_word: u16,
    pub round_to_word: u16,
    pub round_to_byte: u16,
    pub demand_word: u16,
    pub demand_byte: u16,
    pub parse: u16,
    pub print: u16,
    /// RND is not a subroutine: where it starts and ends.
    pub random: (u16, u16),
    /// Where all printed characters go, and the T-states that `RST 10h` takes to get there.
    pub send_character: (u16, u32),
}

pub static ZX81: Rom = Rom {
    chip: &roms::ZX81,
    column: 0,
    arithmetics: || vec![Arithmetic::zx81()],
    small_integers: false,
    encode: |ascii| match ascii {
        b'0'..=b'9' => ascii - b'0' + 28,
        b'E' => 42,
        b'.' => 27,
        b'+' => 21,
        b'-' => 22,
        b' ' => 0,
        _ => 118,
    },
    error_number: 0x4000,
    text_pointer: 0x4016,
    stack_end: 0x401C,
    memory_pointer: 0x401F,
    memories: 0x405D,
    seed: 0x4032,
    stack_word: 0x1520,
    round_to_word: 0x158A,
    round_to_byte: 0x15CD,
    demand_word: 0x0EA7,
    demand_byte: 0x0C02,
    parse: 0x14D9,
    print: 0x15DB,
    random: (0x0F62, 0x0F8A),
    send_character: (0x07F1, 25),
};

pub static SPECTRUM: Rom = Rom {
    chip: &roms::SPECTRUM,
    column: 1,
    arithmetics: || {
        [(false, false), (true, false), (true, true)]
            .map(|(workspace, stack)| Arithmetic::spectrum(Contention { workspace, stack }))
            .to_vec()
    },
    small_integers: true,
    encode: |ascii| ascii,
    error_number: 0x5C3A,
    text_pointer: 0x5C5D,
    stack_end: 0x5C65,
    memory_pointer: 0x5C68,
    memories: 0x5C92,
    seed: 0x5C76,
    stack_word: 0x2D2B,
    round_to_word: 0x2DA2,
    round_to_byte: 0x2DD5,
    demand_word: 0x1E99,
    demand_byte: 0x1E94,
    parse: 0x2C9B,
    print: 0x2DE3,
    random: (0x25FD, 0x2625),
    send_character: (0x15F2, 21),
};
