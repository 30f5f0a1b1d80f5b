//! Where the Dragon keeps the things that the CoCo keeps elsewhere, or does not have.

use crate::tandy::{Layout, coco};

pub const SHARED: Layout = Layout {
    debounce: DEBOUNCE,
    usr_gives_text: false,
    prompt_text: 0x82ec,
    signature: b"(C) 1982 BY MICROSOFT\r\r",
    console_in: 0xb505,
    past_input_hook: 0xb50d,
    error_routine: [0x8344, 0x8347, 0x834a],
    ..coco::layout::SHARED
};

pub const BLINK_COUNT: u16 = 0x8f;
/// The length of a leader, and three limits on the length of a pulse.
pub const TAPE_SETTINGS: u16 = 0x90;
pub const MOTOR_DELAY: u16 = 0x95;
pub const DEBOUNCE: u16 = 0x97;
pub const PRINTER_WIDTH: u16 = 0x9b;
pub const PRINTER_COLUMN: u16 = 0x9c;
/// Not zero if the printer starts a new line by itself when one is full.
pub const PRINTER_WRAPS: u16 = 0x148;
/// Not zero while letters are capitals without SHIFT.
pub const CAPITALS: u16 = 0x149;
/// How many codes end a printed line, and then the codes.
pub const LINE_ENDING: u16 = 0x14a;

pub const PAST_STATEMENT_HOOK: u16 = 0x84a2;
pub const SYNTAX_ERROR: u16 = 0x89b4;
pub const ILLEGAL_CALL: u16 = 0x8b8d;
pub const IRQ_HANDLER: u16 = 0x9d3d;
pub const RESET: u16 = 0xb3b4;
pub const WARM_START: u16 = 0xb44f;
