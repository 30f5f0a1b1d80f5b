//! The memory map, and the system variables under the manual's names.
//!
//! ```text
//! 0     16384              16509     D_FILE         VARS        E_LINE                          RAMTOP
//! | ROM | system variables | program | display file | variables | workspace ->   <- GOSUB stack |
//! ```

use std::ops::Range;

pub const RAM: u16 = 16384;
pub const FLAGS: u16 = 16385;
pub const RAMTOP: u16 = 16388;
/// The first byte that SAVE writes.
pub const VERSN: u16 = 16393;
/// The line that has the listing's cursor.
pub const E_PPC: u16 = 16394;
pub const D_FILE: u16 = 16396;
/// Where the next character goes in the display file.
pub const DF_CC: u16 = 16398;
pub const VARS: u16 = 16400;
/// The variable that was last assigned to.
pub const DEST: u16 = 16402;
pub const E_LINE: u16 = 16404;
pub const CH_ADD: u16 = 16406;
pub const STKBOT: u16 = 16410;
pub const STKEND: u16 = 16412;
pub const BREG: u16 = 16414;
pub const MEM: u16 = 16415;
/// How many rows belong to the lower screen.
pub const DF_SZ: u16 = 16418;
/// The first line of an automatic listing.
pub const S_TOP: u16 = 16419;
pub const LAST_K: u16 = 16421;
pub const DEBOUNCE: u16 = 16423;
pub const MARGIN: u16 = 16424;
pub const NXTLIN: u16 = 16425;
/// How far the ROM has come in its table of statements and their syntax.
pub const T_ADDR: u16 = 16432;
pub const SEED: u16 = 16434;
pub const FRAMES: u16 = 16436;
pub const COORDS: u16 = 16438;
/// The low byte of the next address in the printer's buffer, with bit 7 set while that is empty.
pub const PR_CC: u16 = 16440;
pub const S_POSN: u16 = 16441;
/// The calculator's six memories.
const MEMBOT: Range<u16> = 16477..16507;
pub const CDFLAG: u16 = 16443;
pub const PRBUFF: u16 = 16444;
pub const PROGRAM: u16 = 16509;

/// In FLAGS: a keyword needs no space before it.
pub const AFTER_SPACE: u8 = 0x01;
/// In FLAGS: characters go to the printer.
pub const TO_PRINTER: u8 = 0x02;
/// In FLAGS: a line is being run, and not checked.
pub const RUNNING: u8 = 0x80;

/// In CDFLAG: a new key has been pressed.
pub const KEY_READY: u8 = 0x01;
/// In CDFLAG: the program wants SLOW.
pub const WANTS_SLOW: u8 = 0x40;
/// In CDFLAG: the machine is in SLOW.
pub const IS_SLOW: u8 = 0x80;

/// Whether only the ROM's own code has a use for an address. DEBOUNCE is one: the ROM resets it after each line.
pub fn is_scratch(address: u16) -> bool {
    matches!(address, BREG | DEBOUNCE | T_ADDR) || MEMBOT.contains(&address)
}
