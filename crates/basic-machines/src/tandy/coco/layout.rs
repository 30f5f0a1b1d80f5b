//! Where Color BASIC keeps things, other than the interpreter's own pointers. The usual names are in brackets.

use crate::tandy::{JUMP, Layout};

pub const SHARED: Layout = Layout {
    screen: SCREEN,
    cursor: 0x88,
    scrolls_beyond_screen: true,
    last_key: 0x87,
    debounce: DEBOUNCE,
    exec_address: EXEC_ADDRESS,
    value_type: VALUE_TYPE,
    usr_gives_text: true,
    accumulator: ACCUMULATOR,
    rounding: 0x63,
    prompt_text: 0xabee,
    signature: b"MICROSOFT\r",
    line_buffer: 0x2dd,
    line_length: 249,
    printer_settings: PRINTER_SETTINGS,
    printer_delays: PRINTER_DELAYS,
    console_in: 0xa171,
    input_hook: 0x16a,
    past_input_hook: 0xa179,
    error_hooks: [0x18e, 0x191],
    error_routine: [0xac46, 0xac49, 0xac4c],
    current_line: 0x68,
    line_number: 0x2b,
    data_pointer: 0x33,
    device_settings: 0x6a,
    tape_header: 0x1da,
    tape_pointer: 0x7e,
};

/// The high byte of the current line's link (ENDFLG). Programs read it by accident, as `PEEK(X)` with X unset.
pub const LINE_LINK: u16 = 0x00;
/// Whether the accumulator holds a string (VALTYP).
pub const VALUE_TYPE: u16 = 0x06;
/// The first array (ARYTAB).
pub const ARRAYS: u16 = 0x1d;
/// The bottom of the space for strings (FRETOP).
pub const STRING_SPACE: u16 = 0x21;
/// The exponent, four bytes of mantissa and the sign of the accumulator (FPA0).
pub const ACCUMULATOR: u16 = 0x4f;
/// Says whether a reset would keep the program (RSTFLG).
pub const WARM_FLAG: u16 = 0x71;
pub const WARM_VECTOR: u16 = 0x72;
pub const TOP_OF_RAM: u16 = 0x74;
/// Always zero, unless a program pokes it (ZERO).
pub const ZERO: u16 = 0x8a;
pub const SOUND_PITCH: u16 = 0x8c;
/// The interrupts that a `SOUND` still has to last (SNDDUR).
pub const SOUND_LEFT: u16 = 0x8d;
pub const TAPE_SETTINGS: u16 = 0x8f;
pub const BLINK_COUNT: u16 = 0x94;
pub const PRINTER_DELAYS: u16 = 0x95;
pub const PRINTER_SETTINGS: u16 = 0x99;
pub const EXEC_ADDRESS: u16 = 0x9d;
/// Points at the ten addresses of `USR` (USRADR).
pub const USR_TABLE: u16 = 0xb0;

pub const FOREGROUND: u16 = 0xb2;
pub const BACKGROUND: u16 = 0xb3;
/// The colour that is being drawn with (WCOLOR), and a byte full of it (ALLCOL).
pub const INK: u16 = 0xb4;
pub const PATTERN: u16 = 0xb5;
pub const PMODE: u16 = 0xb6;
pub const PAGE_END: u16 = 0xb7;
pub const ROW_BYTES: u16 = 0xb9;
pub const PAGE_START: u16 = 0xba;
/// The high byte of the first graphics page's address (GRPRAM).
pub const FIRST_PAGE: u16 = 0xbc;
/// The point that was last worked on, in the mode's pixels (HORBEG, VERBEG).
pub const POINT: u16 = 0xbd;
/// 8 for the second set of colours (CSSVAL).
pub const COLOUR_SET: u16 = 0xc1;
/// Where `LINE` and `DRAW` left off (HORDEF, VERDEF).
pub const PEN_X: u16 = 0xc7;
pub const PEN_Y: u16 = 0xc9;
/// What each interrupt takes off the time that a note has left.
pub const NOTE_STEP: u16 = 0xd5;
/// The bits that have changed in any byte that was plotted on, since this was last cleared (CHGFLG).
pub const CHANGED: u16 = 0xdb;
pub const OCTAVE: u16 = 0xde;
pub const VOLUME_HIGH: u16 = 0xdf;
pub const VOLUME_LOW: u16 = 0xe0;
pub const NOTE_LENGTH: u16 = 0xe1;
pub const TEMPO: u16 = 0xe2;
/// The time that a note has left (PLYTMR).
pub const NOTE_LEFT: u16 = 0xe3;
pub const DOTS: u16 = 0xe5;
pub const DOWNLOAD_SETTINGS: u16 = 0xe6;
pub const ANGLE: u16 = 0xe8;
pub const SCALE: u16 = 0xe9;
/// What DSKCON is asked for: operation, drive, track, sector and the address of a buffer; and then its status.
pub const SECTOR_REQUEST: u16 = 0xea;

/// Each of these is three bytes that are run: a jump, or a return.
pub const IRQ_HOOK: u16 = 0x10c;
pub const FIRQ_HOOK: u16 = 0x10f;
pub const FIRST_HOOK: u16 = 0x15e;
pub const PRINT_HOOK: u16 = 0x167;
pub const STATEMENT_HOOK: u16 = 0x19a;
pub const HOOKS_END: u16 = 0x1a9;

pub const TIMER: u16 = 0x112;
/// Not zero while letters are capitals without SHIFT (CASFLG).
pub const CAPITALS: u16 = 0x11a;
pub const DEBOUNCE: u16 = 0x11b;
/// Five bytes for each table of keywords (COMVEC).
pub const KEYWORD_POINTERS: u16 = 0x120;
/// The rows of all the keyboard's columns together, as the Dragon last scanned them.
pub const ALL_ROWS: u16 = 0x151;
/// Each column of the keyboard as it was last scanned (KEYBUF).
pub const KEY_TABLE: u16 = 0x152;
/// The four axes as they were last measured (POTVAL).
pub const JOYSTICK_AXES: u16 = 0x15a;
pub const SCREEN: u16 = 0x400;
/// Disk BASIC's buffer for a sector (DBUF0).
pub const SECTOR_BUFFER: u16 = 0x600;
/// The end of the room for records (FCBADR).
pub const RECORDS_END: u16 = 0x94a;
/// The drive that is meant if none is named (DEFDRV), and the highest channel (FCBACT).
pub const USUAL_DRIVE: u16 = 0x95a;
pub const DISK_CHANNELS: u16 = 0x95b;
/// Not zero after `VERIFY ON` (DVERFL).
pub const VERIFIES: u16 = 0x987;
/// Where Disk BASIC keeps the records of direct files (DFLBUF).
pub const RECORD_BUFFERS: u16 = 0x989;

pub const ROM_START: u16 = 0x8000;
pub const ILLEGAL_CALL: u16 = 0xb44a;
pub const SYNTAX_ERROR: u16 = 0xb277;
pub const RESET: u16 = 0xa027;

/// The instruction that a hook holds when it leads to that routine.
pub(super) fn jump_to(routine: u16) -> [u8; 3] {
    let [high, low] = routine.to_be_bytes();
    [JUMP, high, low]
}
