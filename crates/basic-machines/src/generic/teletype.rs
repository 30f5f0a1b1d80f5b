//! The teletype: its carriage, its keys, and the line that is being typed.

use std::collections::VecDeque;

use basic_vm::microsoft::Basic;

use super::memory::{COLUMN, NULLS};
use crate::host::Host;
use crate::input::{Input, Key};

pub(super) const WIDTH: u8 = 72;

pub(super) const LONGEST_LINE: usize = 71;
const BELL: u8 = 7;
const BACKSPACE: u8 = 8;
const CONTROL_U: u8 = 0x15;
const RUB_OUT: u8 = 0x7F;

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

/// What a line is typed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Command,
    Answer,
}

#[derive(Clone)]
pub(super) struct Teletype {
    /// Keys wait here until a line is read.
    pub keys: VecDeque<u8>,
    pub line: Vec<u8>,
    pub reading: Option<Purpose>,
    pub has_break: bool,
}

impl Teletype {
    pub fn new(basic: &mut Basic) -> Self {
        basic.ram[NULLS] = 1;
        Self { keys: VecDeque::new(), line: Vec::new(), reading: None, has_break: false }
    }

    pub fn receive(&mut self, input: Input) {
        match input {
            Input::Type(text) => text.chars().for_each(|symbol| self.press(symbol)),
            Input::Press(Key::Symbol(symbol)) => self.press(symbol),
            Input::Press(Key::Enter) => self.press('\n'),
            Input::Press(Key::Backspace) => self.press('_'),
            Input::Press(Key::Break) => self.has_break = true,
            _ => {}
        }
    }

    /// The keyboard has only capitals, and nothing beyond ASCII.
    fn press(&mut self, symbol: char) {
        if symbol.is_ascii() {
            self.keys.push_back(symbol.to_ascii_uppercase() as u8);
        }
    }
}

/// The teletype with its paper.
pub(super) struct Console<'a> {
    pub teletype: &'a mut Teletype,
    pub host: &'a mut dyn Host,
}

impl Console<'_> {
    /// A full line is ended only when another character comes.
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

    pub fn close_line(&mut self, basic: &mut Basic) {
        if basic.ram[COLUMN] != 0 {
            self.new_line(basic);
        }
    }

    pub fn prompt(&mut self, basic: &mut Basic) {
        b"OK".iter().for_each(|&code| self.put(basic, code));
        self.new_line(basic);
        self.begin_line(basic, Purpose::Command);
    }

    pub fn begin_line(&mut self, basic: &mut Basic, purpose: Purpose) {
        basic.charge(cost::BEGIN_LINE);
        self.teletype.line.clear();
        self.teletype.reading = Some(purpose);
    }

    /// Takes keys into the line that is being typed, if one is. Says whether BASIC can go on.
    pub fn read_on(&mut self, basic: &mut Basic) -> bool {
        while let Some(purpose) = self.teletype.reading {
            if std::mem::take(&mut self.teletype.has_break) {
                self.break_off(basic, purpose);
                continue;
            }
            let Some(key) = self.teletype.keys.pop_front() else { return false };
            basic.charge(cost::FETCH_KEY);
            match key {
                b'\n' => self.end_line(basic, purpose),
                _ => self.edit(basic, purpose, key),
            }
        }
        true
    }

    fn edit(&mut self, basic: &mut Basic, purpose: Purpose, key: u8) {
        basic.charge(cost::KEEP_KEY);
        match key {
            b'_' | BACKSPACE | RUB_OUT if self.teletype.line.pop().is_some() => self.put(basic, b'_'),
            b'_' | b'@' | CONTROL_U => {
                self.put(basic, key);
                self.new_line(basic);
                self.begin_line(basic, purpose);
            }
            BELL | b' '..RUB_OUT if self.teletype.line.len() == LONGEST_LINE => self.put(basic, BELL),
            BELL | b' '..RUB_OUT => {
                self.teletype.line.push(key);
                self.put(basic, key);
            }
            _ => {}
        }
    }

    fn end_line(&mut self, basic: &mut Basic, purpose: Purpose) {
        basic.charge(cost::END_LINE);
        self.new_line(basic);
        self.teletype.reading = None;
        match purpose {
            Purpose::Command => basic.enter(&self.teletype.line),
            Purpose::Answer => basic.supply_line(&self.teletype.line),
        }
    }

    fn break_off(&mut self, basic: &mut Basic, purpose: Purpose) {
        self.new_line(basic);
        self.begin_line(basic, purpose);
        if purpose == Purpose::Answer {
            self.teletype.reading = None;
            basic.interrupt();
        }
    }
}
