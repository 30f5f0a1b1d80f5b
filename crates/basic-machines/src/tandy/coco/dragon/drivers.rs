//! The routines that were written for the Dragon: its keyboard, cursor and printer, and the start of its main loop.
//!
//! The keyboard has the CoCo's rows, but the two with the digits come first. The ROM scans it only when all its columns
//! together read otherwise than they did, so a key goes unseen while another in its row is down.

use super::costs;
use super::layout::{BLINK_COUNT, CAPITALS, LINE_ENDING, PRINTER_COLUMN, PRINTER_WIDTH, PRINTER_WRAPS};
use crate::tandy::coco::Firmware;
use crate::tandy::coco::edition::Drivers;
use crate::tandy::coco::hooks::MainLoop;
use crate::tandy::coco::keys::BLINK_DELAY;
use crate::tandy::coco::layout::{ALL_ROWS, KEY_TABLE};
use crate::tandy::{Chord, key_code};

/// The scans between two changes of the cursor.
pub const BLINK_PERIOD: u8 = 50;
/// The bit of a cell that is clear for an inverse character.
const UPRIGHT: u8 = 0x40;
/// For each input of the PIA, the CoCo's row that has the same keys.
const ROWS: [u8; 7] = [4, 5, 0, 1, 2, 3, 6];

pub const DRIVERS: Drivers = Drivers {
    wiring: |rows| (0..).zip(ROWS).map(|(input, row)| (rows >> row & 1) << input).sum(),
    scan: |firmware| scan_if_changed(firmware).unwrap_or(0),
    scan_if_any: scan_if_changed,
    blink,
    print_on_printer,
    between_statements,
};

fn scan_if_changed(firmware: &mut Firmware) -> Option<u8> {
    firmware.charge(costs::QUICK_LOOK);
    firmware.board.columns.write_data(0);
    let all_rows = firmware.key_rows() | 0x80;
    if all_rows == firmware.basic.ram[ALL_ROWS] {
        return None;
    }
    // A fire button reads as a key in every column, even with none selected, so nothing can be told while it is down.
    firmware.charge(costs::LOOK_AT_BUTTONS);
    if firmware.scan_rows(0xff) != 0xff {
        return Some(0);
    }
    firmware.basic.ram[ALL_ROWS] = all_rows;
    firmware.charge(costs::SCAN);
    for column in 0..8 {
        let rows = firmware.scan_rows(!(1 << column));
        firmware.charge(costs::SCAN_COLUMN);
        let before = std::mem::replace(&mut firmware.basic.ram[KEY_TABLE + u16::from(column)], rows);
        if before & !rows != 0 {
            return Some(new_key(firmware, column, (before & !rows).trailing_zeros() as u8, rows));
        }
        firmware.charge(costs::NEXT_COLUMN);
    }
    firmware.charge(costs::SCAN_FINDS_NOTHING);
    firmware.strobe(0xff);
    Some(0)
}

/// A key counts if its column reads the same after the delay. The scan ends by looking at SHIFT.
fn new_key(firmware: &mut Firmware, column: u8, input: u8, rows: u8) -> u8 {
    firmware.charge(costs::CONFIRM_KEY);
    firmware.debounce();
    let is_steady = firmware.scan_rows(!(1 << column)) == rows;
    let Some(place) = ROWS.get(usize::from(input)).filter(|_| is_steady).map(|row| row * 8 + column) else { return 0 };
    let decoding = match place {
        1..=26 => costs::DECODE_LETTER,
        33..=43 => costs::DECODE_DIGIT,
        _ => costs::DECODE_OTHER,
    };
    firmware.charge(costs::KEY_ROW * u64::from(input + 1) + decoding);
    firmware.strobe(0x7f);
    firmware.type_key(place, firmware.parts.keyboard.is_down(Chord::SHIFT), CAPITALS)
}

/// The cursor is the cell's own character, turned inverse and back.
fn blink(firmware: &mut Firmware) {
    firmware.charge(costs::BLINK);
    firmware.basic.ram[BLINK_COUNT] = firmware.basic.ram[BLINK_COUNT].wrapping_sub(1);
    if firmware.basic.ram[BLINK_COUNT] == 0 {
        firmware.charge(costs::INVERT_CURSOR);
        firmware.basic.ram[BLINK_COUNT] = BLINK_PERIOD;
        firmware.store(firmware.cursor(), firmware.basic.ram[firmware.cursor()] ^ UPRIGHT);
    }
    firmware.delay(BLINK_DELAY);
}

/// The printer is on a parallel port, and is never busy.
fn print_on_printer(firmware: &mut Firmware, code: u8) {
    if code == key_code::ENTER {
        return end_printed_line(firmware);
    }
    firmware.charge(costs::PRINT_CHARACTER + costs::SEND_BYTE);
    if (b' '..=b'~').contains(&code) {
        firmware.host.printer(char::from(code).encode_utf8(&mut [0; 4]));
    }
    let ram = &mut firmware.basic.ram;
    ram[PRINTER_COLUMN] = ram[PRINTER_COLUMN].wrapping_add(u8::from(code >= b' '));
    match (ram[PRINTER_COLUMN] >= ram[PRINTER_WIDTH], ram[PRINTER_WRAPS]) {
        (false, _) => {}
        (true, 0) => end_printed_line(firmware),
        (true, _) => ram[PRINTER_COLUMN] = 0,
    }
}

/// An empty line is sent as a space, since some printers ignore a return that has nothing before it.
fn end_printed_line(firmware: &mut Firmware) {
    let is_empty = std::mem::take(&mut firmware.basic.ram[PRINTER_COLUMN]) == 0;
    let codes = u64::from(firmware.basic.ram[LINE_ENDING]);
    firmware
        .charge(costs::END_LINE + costs::LINE_ENDING_CODE * codes + costs::SEND_BYTE * (codes + u64::from(is_empty)));
    firmware.host.printer("\n");
}

/// There is only one main loop, so a program's hook is called before every statement.
fn between_statements(firmware: &mut Firmware, _has_jumped: bool) {
    if std::mem::replace(&mut firmware.board.main_loop, MainLoop::Color) != MainLoop::PastHook {
        firmware.parts.clock.refund(costs::RETURN);
        firmware.enter_statement_hook();
    } else if firmware.check_break() {
        firmware.basic.interrupt();
    }
}
