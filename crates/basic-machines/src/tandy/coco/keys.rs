//! The ROM's scan of the keyboard.

use super::layout::{BLINK_COUNT, CAPITALS, KEY_TABLE};
use super::{Firmware, costs};
use crate::input::Key;
use crate::tandy::{Chord, key_code};

// The places of keys.
const UP: u8 = 27;
const DOWN: u8 = 28;
const LEFT: u8 = 29;
const RIGHT: u8 = 30;
const ZERO: u8 = 32;
const ENTER: u8 = 48;
const CLEAR: u8 = 49;
/// What SHIFT and `0` give, which turns the capitals on or off.
const CASE_LOCK: u8 = 0x12;
/// The scans between two colours of the cursor.
const BLINK_PERIOD: u8 = 11;
pub(super) const BLINK_DELAY: u16 = 1118;

pub(super) fn chord(key: Key) -> Option<Chord> {
    let shifted = |place| Chord::of(place).with(Chord::SHIFT);
    Some(match key {
        Key::Up | Key::Symbol('^' | '↑') => Chord::of(UP),
        Key::Down => Chord::of(DOWN),
        Key::Left | Key::Backspace => Chord::of(LEFT),
        Key::Right | Key::Tab => Chord::of(RIGHT),
        Key::Enter => Chord::of(ENTER),
        Key::Home => Chord::of(CLEAR),
        Key::Delete => shifted(LEFT),
        Key::Insert => shifted(ZERO),
        Key::End => shifted(0),
        Key::Symbol('_' | '←') => shifted(UP),
        Key::Symbol('[') => shifted(DOWN),
        Key::Symbol(']') => shifted(RIGHT),
        Key::Symbol('\\') => shifted(CLEAR),
        _ => return Chord::common(key),
    })
}

/// What a key types.
fn decode(place: u8, shifted: bool, capitals: bool) -> u8 {
    let (plain, with_shift) = match place {
        1..=26 => return place | if shifted || capitals { b'@' } else { b'`' },
        33..=47 => return Chord::sign_at(place, shifted),
        0 => (b'@', key_code::PAUSE),
        UP => (b'^', b'_'),
        DOWN => (b'\n', b'['),
        LEFT => (key_code::BACKSPACE, key_code::ERASE_LINE),
        RIGHT => (b'\t', b']'),
        Chord::SPACE => (b' ', b' '),
        ZERO => (b'0', CASE_LOCK),
        ENTER => (key_code::ENTER, key_code::ENTER),
        CLEAR => (key_code::CLEAR, b'\\'),
        _ => (key_code::BREAK, key_code::BREAK),
    };
    if shifted { with_shift } else { plain }
}

impl Firmware<'_> {
    /// Selects the columns whose bits are clear. The next check for BREAK selects them all again.
    pub(super) fn strobe(&mut self, columns: u8) {
        self.board.columns.write_data(columns);
        self.basic.set_polling(true);
    }

    /// The rows of some columns as the scan sees them, without SHIFT and the comparator.
    pub(super) fn scan_rows(&mut self, columns: u8) -> u8 {
        self.strobe(columns);
        self.key_rows() | if columns & 0x80 == 0 { 0xc0 } else { 0x80 }
    }

    pub(super) fn scan_keys(&mut self) -> u8 {
        let keyboard = self.sense_keys();
        if keyboard.is_untouched() && !keyboard.joysticks.iter().any(|stick| stick.fire) {
            let cycles = costs::SCAN + costs::SCAN_COLUMN * 8 + costs::SCAN_FINDS_NOTHING;
            self.paced(Some(costs::SCAN_PACE), |firmware| firmware.charge(cycles));
            self.basic.ram.set_array(KEY_TABLE, [0xff; 8]);
            self.strobe(0xff);
            return 0;
        }
        self.charge(costs::SCAN);
        for column in 0..8 {
            let rows = self.scan_rows(!(1 << column));
            self.charge(costs::SCAN_COLUMN);
            let before = std::mem::replace(&mut self.basic.ram[KEY_TABLE + u16::from(column)], rows);
            if before & !rows != 0 {
                return self.new_key(column, (before & !rows).trailing_zeros() as u8, rows);
            }
        }
        self.charge(costs::SCAN_FINDS_NOTHING);
        self.strobe(0xff);
        0
    }

    /// A key counts if its column reads the same after the delay, and if it is not a fire button.
    fn new_key(&mut self, column: u8, row: u8, rows: u8) -> u8 {
        let (place, shifted) = (row * 8 + column, self.parts.keyboard.is_down(Chord::SHIFT));
        let decoding = match place {
            1..=26 => costs::DECODE_LETTER,
            33..=47 => costs::DECODE_SIGN,
            _ => costs::DECODE_SPECIAL,
        };
        self.charge(costs::NEW_KEY + costs::KEY_ROW * u64::from(row + 1) + decoding);
        self.debounce();
        if self.scan_rows(0xff) != 0xff || self.scan_rows(!(1 << column)) != rows {
            return 0;
        }
        self.type_key(place, shifted, CAPITALS)
    }

    /// The code of a key, given the address of the flag for capitals. The key that turns those on or off gives 0.
    pub(super) fn type_key(&mut self, place: u8, shifted: bool, capitals: u16) -> u8 {
        let code = decode(place, shifted, self.basic.ram[capitals] != 0);
        if code == CASE_LOCK {
            self.basic.ram[capitals] ^= 0xff;
            return 0;
        }
        code
    }

    pub(super) fn scan_keys_if_any(&mut self) -> Option<u8> {
        self.board.columns.write_data(0);
        if self.key_rows() | 0x80 == 0xff {
            self.charge(costs::QUICK_LOOK + costs::QUICK_LOOK_FINDS_NOTHING);
            return None;
        }
        self.charge(costs::QUICK_LOOK);
        Some(self.scan_keys())
    }

    /// Disk BASIC's main loop calls the check for BREAK only if it sees a key down.
    pub(super) fn check_between_statements(&mut self) -> bool {
        if self.board.edition.has_disk {
            self.charge(costs::DISK_QUICK_LOOK);
            self.board.columns.write_data(0);
            if self.key_rows() | 0x80 == 0xff {
                self.basic.set_polling(!self.parts.keyboard.is_idle());
                return false;
            }
        }
        self.check_break()
    }

    /// The cursor is a block that goes through the eight colours.
    pub(super) fn blink_cursor(&mut self) {
        self.charge(costs::BLINK);
        self.basic.ram[BLINK_COUNT] = self.basic.ram[BLINK_COUNT].wrapping_sub(1);
        if self.basic.ram[BLINK_COUNT] == 0 {
            self.charge(costs::NEXT_CURSOR_COLOUR);
            self.basic.ram[BLINK_COUNT] = BLINK_PERIOD;
            self.store(self.cursor(), self.basic.ram[self.cursor()].wrapping_add(0x10) | 0x8f);
        }
        self.delay(BLINK_DELAY);
    }
}
