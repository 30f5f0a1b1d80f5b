//! Where things are in each ROM.

use basic_chips::cpu::{Intel8080, Mc6803, Mc6809, Mos6502};
use basic_number::microsoft::{self, Arithmetic, NumberError};

use super::processors::Processor;
use crate::roms;

pub struct Rom {
    pub arithmetic: &'static Arithmetic,
    /// Which of a routine's entries is this ROM's.
    pub column: usize,
    /// Each chip and its address.
    pub chips: &'static [(&'static roms::Rom, u16)],
    pub processor: fn() -> Box<dyn Processor>,
    /// What a cold start copies to RAM: from, to and how many bytes.
    pub copies: &'static [(u16, u16, u16)],
    pub hooks: &'static [(u16, &'static [u8])],
    /// Where a cold start finds RND's state.
    pub first_seed: u16,

    pub accumulator: u16,
    /// Nothing if the accumulator is packed, and the operand is in registers.
    pub unpacked: Option<Unpacked>,
    /// Whether all eight bits of a sign byte can reach a result.
    pub whole_sign_bytes: bool,
    /// The routine that fetches a character, and its pointer, unless that is in a register.
    pub fetch: Option<(u16, u16)>,
    /// Pointers that routines expect to find set to their operand.
    pub operand_pointers: &'static [u16],
    pub text_buffer: u16,
    /// Where the comparison of an operand ends, if not in a return.
    pub compared: Option<u16>,
    pub error_handler: u16,
    pub error_codes: [(u8, NumberError); 4],
    pub plus_token: u8,
}

pub struct Unpacked {
    pub operand: u16,
    pub signs_compared: u16,
    pub rounding_byte: u16,
}

const TWO_LETTER_ERRORS: [(u8, NumberError); 4] = [
    (2, NumberError::Syntax),
    (8, NumberError::IllegalQuantity),
    (10, NumberError::Overflow),
    (20, NumberError::DivisionByZero),
];

pub static ALTAIR: Rom = Rom {
    arithmetic: &microsoft::ALTAIR,
    column: 0,
    chips: &[(&roms::ALTAIR_BASIC, 0)],
    processor: || Box::new(Intel8080::default()),
    copies: &[],
    hooks: &[],
    first_seed: 0x1843,
    accumulator: 0x0253,
    unpacked: None,
    whole_sign_bytes: false,
    fetch: None,
    operand_pointers: &[],
    text_buffer: 0x0258,
    compared: None,
    error_handler: 0x02D1,
    error_codes: TWO_LETTER_ERRORS,
    plus_token: 0xA4,
};

pub static COCO: Rom = Rom {
    arithmetic: &microsoft::COCO,
    column: 1,
    chips: &[(&roms::EXTENDED_BASIC, 0x8000), (&roms::COLOR_BASIC, 0xA000)],
    processor: || Box::new(Mc6809::default()),
    copies: &[(0xA11D, 0x009F, 12)],
    hooks: &[(0x0197, &[0x7E, 0x87, 0xE5])],
    first_seed: 0xA133,
    accumulator: 0x4F,
    unpacked: Some(Unpacked { operand: 0x5C, signs_compared: 0x62, rounding_byte: 0x63 }),
    whole_sign_bytes: true,
    fetch: Some((0x9F, 0xA6)),
    operand_pointers: &[0x3B],
    text_buffer: 0x03DA,
    compared: Some(0xB307),
    error_handler: 0xAC46,
    error_codes: TWO_LETTER_ERRORS,
    plus_token: 0xAB,
};

pub static DRAGON: Rom = Rom {
    arithmetic: &microsoft::DRAGON,
    column: 4,
    chips: &[(&roms::DRAGON_BASIC, 0x8000)],
    copies: &[(0xB489, 0x009F, 12)],
    hooks: &[],
    first_seed: 0xB49F,
    unpacked: Some(Unpacked { operand: 0x5C, signs_compared: 0x62, rounding_byte: 0x63 }),
    compared: Some(0x8A44),
    error_handler: 0x8344,
    plus_token: 0xC3,
    ..COCO
};

pub static MC10: Rom = Rom {
    arithmetic: &microsoft::MC10,
    column: 2,
    chips: &[(&roms::MC10_BASIC, 0xE000)],
    processor: || Box::new(Mc6803::default()),
    copies: &[(0xF7D0, 0x00EB, 14)],
    hooks: &[(0x429D, &[0x39])],
    first_seed: 0xF7F7,
    accumulator: 0xC9,
    unpacked: Some(Unpacked { operand: 0xD6, signs_compared: 0xDC, rounding_byte: 0xDD }),
    whole_sign_bytes: true,
    fetch: Some((0xEB, 0xF4)),
    operand_pointers: &[0xB5],
    text_buffer: 0x4335,
    compared: Some(0xEAC1),
    error_handler: 0xE238,
    error_codes: TWO_LETTER_ERRORS,
    plus_token: 0xA7,
};

pub static C64: Rom = Rom {
    arithmetic: &microsoft::C64,
    column: 3,
    chips: &[(&roms::C64_BASIC, 0xA000), (&roms::C64_KERNAL, 0xE000)],
    processor: || Box::new(Mos6502::default()),
    copies: &[(0xE3A2, 0x0073, 24)],
    hooks: &[],
    first_seed: 0xE3BA,
    accumulator: 0x61,
    unpacked: Some(Unpacked { operand: 0x69, signs_compared: 0x6F, rounding_byte: 0x70 }),
    whole_sign_bytes: false,
    fetch: Some((0x73, 0x7A)),
    operand_pointers: &[0x24, 0x49],
    text_buffer: 0x0100,
    compared: Some(0xB02A),
    error_handler: 0xA437,
    error_codes: [
        (11, NumberError::Syntax),
        (14, NumberError::IllegalQuantity),
        (15, NumberError::Overflow),
        (20, NumberError::DivisionByZero),
    ],
    plus_token: 0xAA,
};
