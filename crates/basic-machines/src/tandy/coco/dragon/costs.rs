//! The processor cycles that the Dragon's ROM spends on the machine's own work, where they are not the CoCo's. They are
//! counted instruction by instruction, and those of a driver include the jump to it from the table at $8000.

use basic_time::Cycles;

use crate::tandy::Costs;
use crate::tandy::coco::costs::{self as coco, OwnCosts};

pub const SHARED: Costs = Costs {
    // The screen's driver, $BCAB. It scrolls by blanking the last row as a return does, and not by filling it.
    print_return: Cycles(22),
    scroll: Cycles(5242),
    // SET, $B9D2, RESET and POINT, which call no hook.
    find_block: Cycles(85),
    // The check for BREAK, $851B.
    check_break: Cycles(23),
    ..coco::SHARED
};

pub const OWN: OwnCosts = OwnCosts {
    // CHROUT, $B54D.
    choose_screen: Cycles(47),
    // CLOSE, $B65C, and RUN, $85A5.
    close_all: Cycles(70),
    run: Cycles(65),
    // TIMER, $9D59 and $9D51; PPOINT, $A6C7; USR, $9D1D.
    timer: Cycles(33),
    set_timer: Cycles(26),
    ppoint: Cycles(18),
    usr: Cycles(68),
    // JOYIN, $BD52.
    measure_axes: Cycles(32),
    axis: Cycles(87),
    measurement: Cycles(195),
    lower_guess: Cycles(3),
    count_try: Cycles(10),
};

/// The `RTS` of a hook that no program has taken.
pub const RETURN: Cycles = Cycles(5);

// POLCAT, $BBE5: looking at all the keys together, and returning.
pub const QUICK_LOOK: Cycles = Cycles(71);
// If they have changed: looking for a fire button, starting the scan, each column, and going on to the next.
pub const LOOK_AT_BUTTONS: Cycles = Cycles(47);
pub const SCAN: Cycles = Cycles(19);
pub const SCAN_COLUMN: Cycles = Cycles(58);
pub const NEXT_COLUMN: Cycles = Cycles(18);
pub const SCAN_FINDS_NOTHING: Cycles = Cycles(5);
// For a new key: reading its column again, but for the delay; finding its row; and telling what it types.
pub const CONFIRM_KEY: Cycles = Cycles(70);
pub const KEY_ROW: Cycles = Cycles(7);
pub const DECODE_LETTER: Cycles = Cycles(70);
pub const DECODE_DIGIT: Cycles = Cycles(52);
pub const DECODE_OTHER: Cycles = Cycles(75);

// Blinking the cursor, $BBB5.
pub const BLINK: Cycles = Cycles(40);
pub const INVERT_CURSOR: Cycles = Cycles(21);

// The printer's driver, $BD1A: a character and the end of a line, but for sending them; and sending a byte, $BCF5.
pub const PRINT_CHARACTER: Cycles = Cycles(80);
pub const END_LINE: Cycles = Cycles(99);
pub const LINE_ENDING_CODE: Cycles = Cycles(16);
pub const SEND_BYTE: Cycles = Cycles(50);
