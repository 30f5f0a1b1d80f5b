//! The teletype: its carriage, its keys, and the line that is being typed.

use basic_vm::microsoft::Basic;

use super::memory::{COLUMN, NULLS};
use crate::host::Host;
use crate::teletype::{BACKSPACE, BELL, CONTROL_U, Connected, Purpose, RUB_OUT, Typing};

pub(super) const WIDTH: u8 = 72;

pub(super) const LONGEST_LINE: usize = 71;

/// 8080 states, counted along the original's routines.
mod cost {
    use basic_time::Cycles;

    pub const SEND: Cycles = Cycles(189);
    pub const COUNT_COLUMN: Cycles = Cycles(49);
    pub const NEW_LINE: Cycles = Cycles(78);
    pub const NULL: Cycles = Cycles(69);
    /// What a call costs more when it is taken.
    pub const TAKEN: Cycles = Cycles(6);
    pub const BEGIN_LINE: Cycles = Cycles(34);
    pub const FETCH_KEY: Cycles = Cycles(194);
    pub const KEEP_KEY: Cycles = Cycles(153);
    pub const END_LINE: Cycles = Cycles(20);
}

/// The carriage's state is in BASIC's memory, so the teletype has none of its own.
#[derive(Clone)]
pub(super) struct Teletype;

impl Teletype {
    pub fn new(basic: &mut Basic) -> Self {
        basic.ram[NULLS] = 1;
        Self
    }
}

/// The teletype with its paper.
pub(super) struct Console<'a> {
    pub typing: &'a mut Typing,
    pub host: &'a mut dyn Host,
}

impl Console<'_> {
    /// Sends a character. A full line is ended only when another character comes.
    #[inline]
    pub fn put(&mut self, basic: &mut Basic, code: u8) {
        if code >= b' ' {
            if basic.ram[COLUMN] == WIDTH {
                basic.charge(cost::TAKEN);
                self.new_line(basic);
            }
            basic.charge(cost::COUNT_COLUMN);
            basic.ram[COLUMN] = basic.ram[COLUMN].wrapping_add(1);
        }
        self.send(basic, code);
        match code {
            b'\r' => basic.ram[COLUMN] = 0,
            b'\n' if basic.ram[COLUMN] == 0 => (1..basic.ram[NULLS]).for_each(|_| {
                basic.charge(cost::NULL);
                self.send(basic, 0);
            }),
            _ => {}
        }
    }

    #[inline]
    fn send(&mut self, basic: &mut Basic, code: u8) {
        basic.charge(cost::SEND);
        self.host.paper(basic.now().0, code & 0x7F);
    }

    fn new_line(&mut self, basic: &mut Basic) {
        basic.charge(cost::NEW_LINE);
        self.put(basic, b'\r');
        self.put(basic, b'\n');
    }

    fn edit(&mut self, basic: &mut Basic, purpose: Purpose, key: u8) {
        basic.charge(cost::KEEP_KEY);
        match key {
            b'_' | BACKSPACE | RUB_OUT if self.typing.line.pop().is_some() => self.put(basic, b'_'),
            b'_' | b'@' | CONTROL_U => {
                self.put(basic, key);
                self.new_line(basic);
                self.begin_reading(basic, purpose);
            }
            BELL | b' '..RUB_OUT if self.typing.line.len() == LONGEST_LINE => self.put(basic, BELL),
            BELL | b' '..RUB_OUT => {
                self.typing.line.push(key);
                self.put(basic, key);
            }
            _ => {}
        }
    }

    fn end_line(&mut self, basic: &mut Basic) {
        basic.charge(cost::END_LINE);
        self.new_line(basic);
        self.typing.finish_line(basic);
    }

    fn break_off(&mut self, basic: &mut Basic) {
        self.new_line(basic);
        basic.charge(cost::BEGIN_LINE);
        self.typing.break_off(basic);
    }
}

impl Connected for Console<'_> {
    fn close_lines(&mut self, basic: &mut Basic) {
        if basic.ram[COLUMN] != 0 {
            self.new_line(basic);
        }
    }

    fn print_prompt(&mut self, basic: &mut Basic) {
        b"OK".iter().for_each(|&code| self.put(basic, code));
        self.new_line(basic);
    }

    fn begin_reading(&mut self, basic: &mut Basic, purpose: Purpose) {
        basic.charge(cost::BEGIN_LINE);
        self.typing.begin_reading(purpose);
    }

    fn read_on(&mut self, basic: &mut Basic) -> bool {
        while let Some(purpose) = self.typing.reading {
            if std::mem::take(&mut self.typing.has_break) {
                self.break_off(basic);
                continue;
            }
            let Some(key) = self.typing.keys.pop_front() else { return false };
            basic.charge(cost::FETCH_KEY);
            match key {
                b'\n' => self.end_line(basic),
                _ => self.edit(basic, purpose, key),
            }
        }
        true
    }
}
