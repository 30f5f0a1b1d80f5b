//! The display file: a newline, then 24 rows of up to 32 characters, each closed by a newline.
//!
//! A row takes only as much memory as it has characters, so printing can move the variables.

use basic_vm::sinclair::{Basic, Code, Error, Result};
use memchr::memrchr_iter;

use super::addresses::{AFTER_SPACE, D_FILE, DF_CC, DF_SZ, FLAGS, RAMTOP, S_POSN, VARS};
use super::costs;

pub const SPACE: u8 = 0;
pub const NEWLINE: u8 = 118;
pub const INVERSE: u8 = 128;
pub const ROWS: u8 = 24;
pub const COLUMNS: u8 = 32;
/// Below this RAMTOP a cleared row is left empty, not filled with spaces.
const ROOM_FOR_FULL_ROWS: u16 = 19712;

/// A print position as the ROM counts it: rows from 24 at the top, columns from 33 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub row: u8,
    pub column: u8,
}

impl Position {
    pub const LEFT: u8 = COLUMNS + 1;

    pub fn start_of(row: u8) -> Self {
        Self { row, column: Self::LEFT }
    }

    pub fn current(basic: &Basic) -> Self {
        Self::from_word(basic.ram.word_le(S_POSN))
    }

    pub fn from_word(word: u16) -> Self {
        let [column, row] = word.to_le_bytes();
        Self { row, column }
    }

    pub fn word(self) -> u16 {
        u16::from_le_bytes([self.column, self.row])
    }
}

pub fn full() -> Error {
    Error::new(Code::OutOfScreen, "there is no more room on the screen, and the ZX81 scrolls only at SCROLL")
}

/// Moves the print position, and pads the row with spaces if it is too short.
pub fn locate(basic: &mut Basic, position: Position) -> Result<()> {
    basic.set_word(S_POSN, position.word());
    let (end, newlines) = (basic.ram.word_le(VARS), usize::from(position.row) + 1);
    let found = memrchr_iter(NEWLINE, &basic.ram.bytes()[..end.into()]).nth(newlines - 1);
    let row = found.map_or(0, |address| address as u16 + 1);
    let wanted = Position::LEFT.wrapping_sub(position.column);
    let length = basic.ram.slice(row, wanted.into()).iter().take_while(|&&code| code != NEWLINE).count() as u8;
    let at = row.wrapping_add(length.into());
    basic.set_word(DF_CC, at);
    basic.spend(
        costs::LOCATE
            + costs::LOCATE_BYTE * (u64::from(end - row) + 1)
            + costs::LOCATE_ROW * newlines as u64
            + costs::LOCATE_COLUMN * (u64::from(length) + 1),
    );
    if length < wanted {
        basic.spend(costs::LOCATE_AT_ROW_END);
        if position.column != 1 {
            pad(basic, at, (wanted - length).into())?;
        }
    }
    Ok(())
}

fn pad(basic: &mut Basic, at: u16, length: u16) -> Result<()> {
    basic.make_room(at, length)?;
    basic.spend(costs::PAD_ROW + costs::PAD_BYTE * u64::from(length));
    basic.ram.write_all(at, &[SPACE; 256][..length.into()]);
    basic.set_word(DF_CC, at.wrapping_add(length));
    Ok(())
}

/// Prints a character or a newline.
pub fn put(basic: &mut Basic, code: u8) -> Result<()> {
    let mut position = Position::current(basic);
    basic.spend(costs::FETCH_POSITION);
    if position.column == Position::LEFT {
        basic.spend(costs::CHECK_FIRST_COLUMN);
        check_row(basic, position.row)?;
    }
    if code == NEWLINE {
        basic.spend(costs::NEW_ROW);
        basic.ram[FLAGS] |= AFTER_SPACE;
        return locate(basic, Position::start_of(position.row.wrapping_sub(1)));
    }
    let mut at = basic.ram.word_le(DF_CC);
    if basic.ram[at] == NEWLINE && position.column == 1 {
        basic.spend(costs::WRAP_ROW);
        (at, position) = (at.wrapping_add(1), Position::start_of(position.row.wrapping_sub(1)));
        basic.set_word(DF_CC, at);
        basic.set_word(S_POSN, position.word());
        check_row(basic, position.row)?;
    }
    if basic.ram[at] == NEWLINE {
        basic.spend(costs::LENGTHEN_ROW);
        basic.make_room(at, 1)?;
    } else {
        basic.spend(costs::OVERWRITE);
    }
    basic.ram.write(at, code);
    basic.set_word(DF_CC, at.wrapping_add(1));
    basic.ram[S_POSN] = position.column.wrapping_sub(1);
    Ok(())
}

fn check_row(basic: &Basic, row: u8) -> Result<()> {
    if row == basic.ram[DF_SZ] || row == 0 { Err(full()) } else { Ok(()) }
}

/// Clears the lowest `rows` rows, and moves to the first of them.
pub fn clear(basic: &mut Basic, rows: u8) -> Result<()> {
    let start = Position::start_of(rows);
    basic.spend(costs::CLEAR_ROWS);
    locate(basic, start)?;
    if basic.ram.word_le(RAMTOP) < ROOM_FOR_FULL_ROWS {
        let (at, rows) = (basic.ram.word_le(DF_CC), u16::from(rows));
        let surplus = basic.ram.word_le(VARS).saturating_sub(at).saturating_sub(rows);
        basic.spend(costs::COLLAPSE_ROWS + costs::MOVE_BYTE * u64::from(rows));
        basic.ram.write_all(at, &[NEWLINE; 256][..rows.into()]);
        basic.reclaim(at.wrapping_add(rows), surplus);
        return Ok(());
    }
    // With its top bit set, the row is never taken for the start of the lower screen.
    basic.ram[S_POSN + 1] |= 0x80;
    for _ in 0..u32::from(rows) * u32::from(COLUMNS) {
        basic.spend(costs::CLEAR_CHARACTER + costs::ROUTE_TO_SCREEN);
        put(basic, SPACE)?;
    }
    locate(basic, start)
}

/// Clears the lower screen, and moves to its second row, where the line being typed begins.
pub fn clear_lower(basic: &mut Basic) -> Result<()> {
    let rows = basic.ram[DF_SZ].clamp(2, ROWS);
    basic.spend(costs::CLEAR_LOWER_SCREEN);
    clear(basic, rows)?;
    clear(basic, rows - 1)
}

/// Drops the top row, and adds an empty one at the bottom of the upper screen.
pub fn scroll(basic: &mut Basic) -> Result<()> {
    locate(basic, Position::start_of(basic.ram[DF_SZ]))?;
    let at = basic.ram.word_le(DF_CC);
    basic.make_room(at, 1)?;
    basic.ram.write(at, NEWLINE);
    basic.ram[S_POSN + 1] = basic.ram[S_POSN + 1].wrapping_add(1);
    let top = basic.ram.word_le(D_FILE).wrapping_add(1);
    let length = basic.ram.slice(top, usize::MAX).iter().position(|&code| code == NEWLINE).map_or(0, |last| last + 1);
    basic.spend(costs::SCROLL + costs::MOVE_BYTE * length as u64);
    basic.reclaim(top, length as u16);
    Ok(())
}
