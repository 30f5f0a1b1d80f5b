//! The terminal and the printer: their carriages, the keys, and the line that is being typed.

use std::collections::BTreeMap;

use basic_vm::microsoft::{Basic, Carriage};

use super::file::OpenFile;
use crate::host::Host;
use crate::teletype::{BACKSPACE, BELL, CONTROL_U, Connected, Purpose, RUB_OUT, Typing};

/// Where BASIC keeps a carriage's column, its width, and the column from which a comma starts a new line.
#[derive(Clone, Copy)]
pub(super) struct Margins {
    pub column: u16,
    width: u16,
    last_zone: u16,
}

pub(super) const TERMINAL: Margins = Margins { column: 0xA65, width: 0x790, last_zone: 0x791 };
pub(super) const PRINTER: Margins = Margins { column: 0x78C, width: 0x78F, last_zone: 0x78E };
/// One more than the NULs that follow each line, so that 0 means 255.
pub(super) const NULLS: u16 = 0x788;

pub(super) const ZONE: u8 = 14;
/// The width that means no margin, and the column at which counting stops.
const ENDLESS: u8 = 255;
pub(super) const LONGEST_LINE: usize = 255;

const CONTROL_C: u8 = 3;
const CONTROL_X: u8 = 0x18;

/// 8080 states, counted along the original's routines.
mod cost {
    basic_time::costs! {
        // OUTDO, TTYCHR, CRFIN
        SEND = 434, NOT_SENT = 270, COUNT_COLUMN = 81, MARGIN_TEST = 20, TAB_SPACE = 54, BACKSPACE = 28, RETURN = 156,
        NULL = 62, NEW_LINE = 48, TAKEN = 6,
        // The printer's part of OUTDO
        PRINT = 381, PRINT_COLUMN = 125, PRINT_RETURN = 140,
        // SINLIN, and INPUT$ in FIXINP
        BEGIN_LINE = 55, FETCH_KEY = 242, KEEP_KEY = 320, END_LINE = 162, TAKE_KEY = 272,
    }
}

/// What CP/M holds for BASIC.
#[derive(Clone, Default)]
pub(super) struct Cpm {
    /// Whether the last `INKEY$` got no key.
    pub has_missed: bool,
    pub files: BTreeMap<u8, OpenFile>,
}

impl Margins {
    pub fn set_width(self, basic: &mut Basic, width: u8) {
        (basic.ram[self.width], basic.ram[self.last_zone]) = (width, (width - width % ZONE).wrapping_sub(ZONE));
    }

    pub fn carriage(self, basic: &Basic) -> Carriage {
        let (column, width) = (basic.ram[self.column], basic.ram[self.width]);
        let last_zone = (column != ENDLESS).then_some(basic.ram[self.last_zone]);
        Carriage {
            column,
            zone: ZONE,
            last_zone,
            number_margin: (width != ENDLESS).then_some(width),
            keeps_records: false,
        }
    }

    /// Whether a line is full. It is ended only when another character comes.
    fn is_full(self, basic: &Basic) -> bool {
        basic.ram[self.width] != ENDLESS && basic.ram[self.column] == basic.ram[self.width]
    }

    fn advance(self, basic: &mut Basic) {
        basic.ram[self.column] = basic.ram[self.column].saturating_add(1);
    }
}

impl Cpm {
    pub fn new(basic: &mut Basic) -> Self {
        basic.ram[NULLS] = 1;
        TERMINAL.set_width(basic, 80);
        PRINTER.set_width(basic, 132);
        Self::default()
    }
}

/// CP/M with the world outside it.
pub(super) struct Console<'a> {
    pub cpm: &'a mut Cpm,
    pub typing: &'a mut Typing,
    pub host: &'a mut dyn Host,
}

impl Console<'_> {
    /// Sends a character to the terminal.
    #[inline]
    pub fn put(&mut self, basic: &mut Basic, code: u8) {
        let column = basic.ram[TERMINAL.column];
        match code {
            b'\t' => return self.tab(basic, TERMINAL, Self::put),
            BACKSPACE if column == 0 => return basic.charge(cost::NOT_SENT),
            BACKSPACE => {
                basic.charge(cost::BACKSPACE);
                basic.ram[TERMINAL.column] = column - 1;
            }
            b' '.. => {
                basic.charge(cost::COUNT_COLUMN + cost::MARGIN_TEST.only_if(basic.ram[TERMINAL.width] != ENDLESS));
                if TERMINAL.is_full(basic) {
                    basic.charge(cost::TAKEN);
                    self.new_line(basic);
                }
                TERMINAL.advance(basic);
            }
            _ => {}
        }
        basic.charge(cost::SEND);
        self.host.paper(basic.now().0, code & 0x7F);
        if code == b'\r' {
            basic.charge(cost::RETURN);
            basic.ram[TERMINAL.column] = 0;
            (0..basic.ram[NULLS].wrapping_sub(1)).for_each(|_| {
                basic.charge(cost::NULL);
                self.put(basic, 0);
            });
        }
    }

    /// Prints spaces up to the next eighth column. A narrow line would never reach one, so eight are the most.
    fn tab(&mut self, basic: &mut Basic, margins: Margins, put: fn(&mut Self, &mut Basic, u8)) {
        basic.charge(cost::NOT_SENT);
        for _ in 0..8 {
            basic.charge(cost::TAB_SPACE);
            put(self, basic, b' ');
            if basic.ram[margins.column].is_multiple_of(8) {
                break;
            }
        }
    }

    /// Sends a character to the printer.
    pub fn put_on_printer(&mut self, basic: &mut Basic, code: u8) {
        basic.charge(cost::PRINT);
        match code {
            b'\t' => self.tab(basic, PRINTER, Self::put_on_printer),
            b'\n' => self.host.printer("\n"),
            b'\r' => {
                basic.charge(cost::PRINT_RETURN);
                basic.ram[PRINTER.column] = 0;
            }
            BACKSPACE => basic.ram[PRINTER.column] = basic.ram[PRINTER.column].saturating_sub(1),
            b' '.. => {
                basic.charge(cost::PRINT_COLUMN);
                if PRINTER.is_full(basic) {
                    self.end_printed_line(basic);
                }
                PRINTER.advance(basic);
                self.host.printer(char::from(code & 0x7F).encode_utf8(&mut [0; 4]));
            }
            _ => {}
        }
    }

    pub fn end_printed_line(&mut self, basic: &mut Basic) {
        if std::mem::take(&mut basic.ram[PRINTER.column]) != 0 {
            self.host.printer("\n");
        }
    }

    fn new_line(&mut self, basic: &mut Basic) {
        basic.charge(cost::NEW_LINE);
        self.put(basic, b'\r');
        self.put(basic, b'\n');
    }

    pub fn put_line(&mut self, basic: &mut Basic, text: &[u8]) {
        text.iter().for_each(|&code| self.put(basic, code));
        self.new_line(basic);
    }

    /// Takes one of the keys that `INPUT$` waits for.
    fn take_key(&mut self, basic: &mut Basic, key: u8, count: u8) {
        basic.charge(cost::TAKE_KEY);
        self.typing.line.push(key);
        if self.typing.line.len() >= count.into() {
            self.typing.reading = None;
            basic.set_text(&self.typing.line).unwrap_or_else(|error| basic.fail(error));
        }
    }

    fn edit(&mut self, basic: &mut Basic, key: u8) {
        basic.charge(cost::FETCH_KEY + cost::KEEP_KEY);
        match key {
            BACKSPACE | RUB_OUT if self.typing.line.pop().is_some() => {
                [BACKSPACE, b' ', BACKSPACE].into_iter().for_each(|code| self.put(basic, code));
            }
            CONTROL_U | CONTROL_X => {
                self.put_line(basic, if key == CONTROL_U { b"^U" } else { b"#" });
                self.typing.line.clear();
            }
            BELL | b'\t' | b' '..RUB_OUT if self.typing.line.len() == LONGEST_LINE => self.put(basic, BELL),
            BELL | b'\t' | b' '..RUB_OUT => {
                self.typing.line.push(key);
                self.put(basic, key);
            }
            _ => {}
        }
    }

    fn end_line(&mut self, basic: &mut Basic, purpose: Purpose) {
        basic.charge(cost::FETCH_KEY + cost::END_LINE);
        if purpose == Purpose::Command || !basic.keeps_line_open() {
            self.new_line(basic);
        }
        self.typing.finish_line(basic);
    }

    fn break_off(&mut self, basic: &mut Basic) {
        self.put_line(basic, b"^C");
        basic.charge(cost::BEGIN_LINE);
        self.typing.break_off(basic);
    }
}

impl Connected for Console<'_> {
    fn close_lines(&mut self, basic: &mut Basic) {
        self.end_printed_line(basic);
        if basic.ram[TERMINAL.column] != 0 {
            self.new_line(basic);
        }
    }

    fn begin_reading(&mut self, basic: &mut Basic, purpose: Purpose) {
        basic.charge(cost::BEGIN_LINE);
        self.typing.begin_reading(purpose);
    }

    fn read_on(&mut self, basic: &mut Basic) -> bool {
        while let Some(purpose) = self.typing.reading {
            let key =
                if std::mem::take(&mut self.typing.has_break) { Some(CONTROL_C) } else { self.typing.keys.pop_front() };
            match (key, purpose) {
                (None, _) => return false,
                (Some(CONTROL_C), _) => self.break_off(basic),
                (Some(key), Purpose::Keys(count)) => self.take_key(basic, key, count),
                (Some(b'\r'), _) => self.end_line(basic, purpose),
                (Some(key), _) => self.edit(basic, key),
            }
        }
        true
    }

    fn print_prompt(&mut self, basic: &mut Basic) {
        self.put_line(basic, b"Ok");
    }
}
