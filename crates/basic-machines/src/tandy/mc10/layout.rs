//! Where Micro Color BASIC keeps things, other than the interpreter's own pointers.

use std::ops::Range;

use crate::tandy::Layout;

pub const SHARED: Layout = Layout {
    screen: SCREEN,
    cursor: 0x4280,
    scrolls_beyond_screen: false,
    last_key: 0x427f,
    debounce: 0x421d,
    exec_address: 0x421f,
    value_type: 0x84,
    usr_gives_text: false,
    accumulator: 0xc9,
    rounding: 0xdd,
    prompt_text: 0xe1bd,
    signature: b"MICROSOFT\r",
    line_buffer: 0x42b2,
    line_length: 127,
    printer_settings: 0x4227,
    printer_delays: 0x4223,
    console_in: 0xf865,
    input_hook: 0x4285,
    past_input_hook: 0xf868,
    error_hooks: [0x4297, 0x429a],
    error_routine: [0xe238, 0xe23b, 0xe23e],
    current_line: 0xe2,
    line_number: 0xa5,
    data_pointer: 0xad,
    device_settings: 0xe4,
    tape_header: 0x425f,
    tape_pointer: 0x4278,
};

/// The RAM inside the processor.
pub const INNER_RAM: Range<u16> = 0x80..0x100;
/// Says whether a reset would keep the program.
pub const WARM_FLAG: u16 = 0xea;
/// The jump into ROM at the end of the routine that reads the program.
pub const CHRGET_EXIT: u16 = 0xf6;
pub const SCREEN: u16 = 0x4000;
/// The video chip sees only the 4K that is built in.
pub const VIDEO_ADDRESS_LINES: u16 = 0x4fff;
/// Seven times three bytes that interrupts jump to.
pub const INTERRUPT_HOOKS: u16 = 0x4200;
/// The jump that `USR` takes.
pub const USR_HOOK: u16 = 0x4215;
/// Not zero while letters are capitals without SHIFT, and blocks with it.
pub const CAPITALS: u16 = 0x421c;
pub const WARM_VECTOR: u16 = 0x4221;
pub const BLINK_COUNT: u16 = 0x422b;
pub const TAPE_SETTINGS: u16 = 0x422c;
/// Each column of the keyboard as it was last scanned.
pub const KEY_TABLE: u16 = 0x4231;
/// The column at which the last scan stopped.
pub const LAST_COLUMN: u16 = 0x4239;
/// Not zero if CONTROL was down with the last key, and if BREAK was down at the last scan.
pub const CONTROL_DOWN: u16 = 0x423a;
pub const BREAK_DOWN: u16 = 0x423b;
pub const TOP_OF_RAM: u16 = 0x4250;
/// The colour of the cursor and of typed blocks, and in the low four bits whether the cursor is lit.
pub const CURSOR_COLOUR: u16 = 0x4282;
/// Fourteen times three bytes that the ROM calls, so that it can be extended.
pub const HOOKS: Range<u16> = 0x4285..0x42af;
/// Those that are called for each character that is put out, each statement, and each scan of the keyboard.
pub const OUTPUT_HOOK: u16 = 0x4288;
pub const STATEMENT_HOOK: u16 = 0x42a0;
pub const SCAN_HOOK: u16 = 0x42a9;
pub const PROGRAM: u16 = 0x4346;

pub const ROM_START: u16 = 0xe000;
/// The ROM answers from here on too.
pub const ROM_MIRROR: u16 = 0xc000;
/// Where `EXEC` and `USR` go until they are told otherwise.
pub const ILLEGAL_CALL: u16 = 0xec2e;
pub const WARM_START: u16 = 0xf7c3;
