//! Where the system variables are (Commodore 64 Programmer's Reference Guide, chapter 5, whose labels are in brackets).

use std::ops::Range;

pub const PORT_DIRECTION: u16 = 0x00;
pub const PORT: u16 = 0x01;

// BASIC
/// Not zero if `LOAD` was really `VERIFY` [VERCK].
pub const BASIC_VERIFYING: u16 = 0x0A;
/// Bit 7 is set while `LIST` is between quotes [GARBFL].
pub const LISTING_QUOTED: u16 = 0x0F;
/// The last address or line number that was read [LINNUM].
pub const LINE_NUMBER: u16 = 0x14;
/// The next free descriptor for a temporary string [TEMPPT].
pub const NEXT_TEMPORARY: u16 = 0x16;
/// The characters of the string that was last freed [INDEX].
pub const STRING_POINTER: u16 = 0x22;
pub const PROGRAM_START: u16 = 0x2B;
pub const VARIABLES_START: u16 = 0x2D;
pub const ARRAYS_END: u16 = 0x31;
pub const STRINGS_START: u16 = 0x33;
/// The variable that is being set or looped over [FORPNT].
pub const ASSIGNED_VARIABLE: u16 = 0x49;
/// The line that has been found, or is being listed [LOWTR].
pub const FOUND_LINE: u16 = 0x5F;
/// The routine that fetches the next character of the program [CHRGET].
pub const NEXT_CHARACTER: u16 = 0x73;
/// The same for the present character [CHRGOT].
pub const THIS_CHARACTER: u16 = 0x79;
/// The address after CHRGET.
pub const NEXT_CHARACTER_END: u16 = 0x8B;
/// The address of the present character, which lies within CHRGET [TXTPTR].
pub const TEXT_POINTER: u16 = 0x7A;
/// The page of the processor's stack.
pub const STACK: u16 = 0x100;
/// The first byte and the size of each kind of frame on it.
pub const FOR_MARKER: u8 = 0x81;
pub const FOR_FRAME: u8 = 18;
pub const GOSUB_MARKER: u8 = 0x8D;
pub const GOSUB_FRAME: u16 = 7;
/// That marker, a line's number and a text address. The rest of the frame is `GOSUB`'s own return address.
pub const GOSUB_FIELDS: u16 = 5;
pub const INPUT_BUFFER: u16 = 0x200;
/// A, X, Y and the flags, before and after `SYS`.
pub const SYS_REGISTERS: u16 = 0x30C;
/// A jump to the routine for `USR`.
pub const USR_JUMP: u16 = 0x310;

// Files
/// What `ST` reads [STATUS].
pub const STATUS: u16 = 0x90;
pub const OPEN_FILES: u16 = 0x98;
pub const INPUT_DEVICE: u16 = 0x99;
pub const OUTPUT_DEVICE: u16 = 0x9A;
/// Bit 7 allows messages such as `SEARCHING` [MSGFLG].
pub const MESSAGES: u16 = 0x9D;
/// Not zero if a load only compares [VERCK].
pub const VERIFYING: u16 = 0x93;
/// The address after what is loaded or saved [EAL].
pub const TRANSFER_END: u16 = 0xAE;
/// The row that is being copied [SAL].
pub const COPIED_ROW: u16 = 0xAC;
pub const TAPE_BUFFER: u16 = 0xB2;
pub const NAME_LENGTH: u16 = 0xB7;
pub const FILE_NUMBER: u16 = 0xB8;
pub const SECONDARY_ADDRESS: u16 = 0xB9;
pub const DEVICE: u16 = 0xBA;
pub const NAME: u16 = 0xBB;
pub const TAPE_MOTOR_LOCK: u16 = 0xC0;
/// The first address to save [STAL].
pub const SAVE_START: u16 = 0xC1;
/// Where to load a file that does not choose for itself [MEMUSS].
pub const LOAD_START: u16 = 0xC3;
/// The numbers of the open files, followed by tables of their devices and secondary addresses [LAT].
pub const FILE_TABLE: u16 = 0x259;
pub const MEMORY_BOTTOM: u16 = 0x281;
pub const MEMORY_TOP: u16 = 0x283;
pub const BUS_TIMEOUT: u16 = 0x285;

// The clock and the keyboard
/// The column of keys that holds RUN/STOP [STKEY].
pub const STOP_COLUMN: u16 = 0x91;
/// Sixtieths of a second, in three bytes with the highest first [TIME].
pub const JIFFIES: u16 = 0xA0;
/// The key that was down at the scan before [LSTX].
pub const LAST_KEY: u16 = 0xC5;
pub const KEYS_WAITING: u16 = 0xC6;
/// The key that is down [SFDX].
pub const KEY: u16 = 0xCB;
/// The table that turns that key into a code [KEYTAB].
pub const KEY_TABLE: u16 = 0xF5;
pub const KEY_BUFFER: u16 = 0x277;
pub const KEY_BUFFER_SIZE: u16 = 0x289;
/// Bit 7 makes all keys repeat, and bit 6 none [RPTFLG].
pub const REPEATING_KEYS: u16 = 0x28A;
pub const REPEAT_COUNT: u16 = 0x28B;
pub const REPEAT_DELAY: u16 = 0x28C;
/// 1 for shift, 2 for the Commodore key and 4 for CTRL [SHFLAG].
pub const MODIFIERS: u16 = 0x28D;
pub const LAST_MODIFIERS: u16 = 0x28E;
/// The routine that decodes a key [KEYLOG].
pub const DECODE_VECTOR: u16 = 0x28F;
/// Bit 7 stops shift and the Commodore key from changing the character set [MODE].
pub const CASE_LOCK: u16 = 0x291;
pub const IS_PAL: u16 = 0x2A6;

// The screen editor
pub const REVERSE: u16 = 0xC7;
/// The column after the last character of the line being read [INDX].
pub const INPUT_END: u16 = 0xC8;
/// The row and column at which input began [LXSP].
pub const INPUT_ROW: u16 = 0xC9;
pub const INPUT_COLUMN: u16 = 0xCA;
/// Zero while the cursor blinks [BLNSW].
pub const CURSOR_OFF: u16 = 0xCC;
pub const BLINK_COUNT: u16 = 0xCD;
pub const UNDER_CURSOR: u16 = 0xCE;
/// Not zero while the cursor has reversed its character [BLNON].
pub const CURSOR_SHOWN: u16 = 0xCF;
/// Not zero while a line is being read back from the screen [CRSW].
pub const READING_SCREEN: u16 = 0xD0;
/// The address of the cursor's logical line [PNT].
pub const LINE: u16 = 0xD1;
/// The cursor's place in its logical line [PNTR].
pub const COLUMN: u16 = 0xD3;
pub const QUOTE_MODE: u16 = 0xD4;
/// 39 or 79 [LNMX].
pub const LAST_COLUMN: u16 = 0xD5;
pub const ROW: u16 = 0xD6;
pub const LAST_CHARACTER: u16 = 0xD7;
/// The inserted places that have not been filled [INSRT].
pub const INSERTS: u16 = 0xD8;
/// For each row, its page in memory, with bit 7 set if it starts a logical line [LDTB1].
pub const ROW_LINKS: u8 = 0xD9;
/// The address of the colours of the cursor's logical line [USER].
pub const LINE_COLOURS: u16 = 0xF3;
pub const INK: u16 = 0x286;
pub const INK_UNDER_CURSOR: u16 = 0x287;
/// The page at which the editor takes the screen to be [HIBASE].
pub const SCREEN_PAGE: u16 = 0x288;
/// Not zero if a line that grows pushes the rows below it down [AUTODN].
pub const PUSHES_ROWS: u16 = 0x292;

// Vectors
/// The first of BASIC's six [IERROR].
pub const ERROR_VECTOR: u16 = 0x300;
pub const COMMAND_VECTOR: u16 = 0x302;
pub const TOKENISE_VECTOR: u16 = 0x304;
pub const LIST_VECTOR: u16 = 0x306;
pub const STATEMENT_VECTOR: u16 = 0x308;
pub const OPERAND_VECTOR: u16 = 0x30A;
/// The first of the KERNAL's sixteen.
pub const IRQ_VECTOR: u16 = 0x314;
pub const BRK_VECTOR: u16 = 0x316;
pub const NMI_VECTOR: u16 = 0x318;
pub const OPEN_VECTOR: u16 = 0x31A;
pub const CLOSE_VECTOR: u16 = 0x31C;
pub const SELECT_INPUT_VECTOR: u16 = 0x31E;
pub const SELECT_OUTPUT_VECTOR: u16 = 0x320;
pub const DESELECT_VECTOR: u16 = 0x322;
pub const INPUT_VECTOR: u16 = 0x324;
pub const OUTPUT_VECTOR: u16 = 0x326;
pub const STOP_VECTOR: u16 = 0x328;
pub const GET_VECTOR: u16 = 0x32A;
pub const FORGET_FILES_VECTOR: u16 = 0x32C;
pub const LOAD_VECTOR: u16 = 0x330;
pub const SAVE_VECTOR: u16 = 0x332;
/// No system variable lies here or above.
pub const SYSTEM_END: u16 = 0x334;

pub const BASIC_ROM: std::ops::Range<u16> = 0xA000..0xC000;

// Chips
pub const VIC: u16 = 0xD000;
pub const VIC_MEMORY_POINTERS: u16 = 0xD018;
pub const VIC_INTERRUPT_MASK: u16 = 0xD01A;
/// The address after its last register.
pub const VIC_END: u16 = 0xD02F;
pub const SID: u16 = 0xD400;
pub const SID_VOLUME: u16 = 0xD418;
pub const COLOUR_RAM: u16 = 0xD800;
pub const CIA_1: u16 = 0xDC00;
pub const CIA_2: u16 = 0xDD00;
/// Where a cartridge's chips would be.
pub const EXPANSION: u16 = 0xDE00;

// The offsets of a CIA's registers
pub const CIA_DIRECTION_A: u16 = 2;
pub const CIA_DIRECTION_B: u16 = 3;
/// The low byte, which the high one follows.
pub const CIA_TIMER_A: u16 = 4;
pub const CIA_TENTHS: u16 = 8;
pub const CIA_SECONDS: u16 = 9;
pub const CIA_INTERRUPTS: u16 = 13;
pub const CIA_CONTROL_A: u16 = 14;
pub const CIA_CONTROL_B: u16 = 15;

/// The addresses of CHRGET's code, without the text pointer in its middle.
pub const CHRGET_CODE: [Range<u16>; 2] = [NEXT_CHARACTER..TEXT_POINTER, TEXT_POINTER + 2..NEXT_CHARACTER_END];

/// Whether an address is working space of the ROM's interpreter, which ours does not keep up. CHRGET's code counts too.
pub fn is_scratch(address: u16) -> bool {
    matches!(address, 7..=12 | 15..=18 | 23..=34 | 36..=42 | 53..=54 | 75..=94 | 97..NEXT_CHARACTER)
        || CHRGET_CODE.iter().any(|part| part.contains(&address))
}
