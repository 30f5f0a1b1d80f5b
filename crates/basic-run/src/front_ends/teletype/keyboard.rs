//! A person at the terminal. A line goes to the machine only when it is finished, so that Backspace can rub out.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};

use crate::error::Result;
use crate::front_ends::terminal::{RawMode, without_altgr};
use crate::{output, signals};

const SIGNAL_CHECK: Duration = Duration::from_millis(100);
const INTERRUPT: char = '\x03';
const END_OF_INPUT: char = '\x04';
const RUB_OUT: char = '\x08';
const KILL_LINE: char = '\x15';

/// What came of waiting for a line.
pub enum Typed {
    /// A line, with its LF.
    Line(String),
    /// One key, for a program that takes them singly.
    Key(char),
    /// Ctrl-C.
    Interrupt,
    /// There will be no more.
    Nothing,
}

/// The terminal's keys.
pub struct Keyboard {
    terminal: RawMode,
    /// Keys that were pressed before the machine wanted them.
    ahead: VecDeque<char>,
}

impl Keyboard {
    pub fn open() -> Result<Self> {
        Ok(Self { terminal: RawMode::enter()?, ahead: VecDeque::new() })
    }

    /// Whether Ctrl-C has been pressed. It throws away all that was typed ahead.
    pub fn is_interrupted(&mut self) -> bool {
        self.gather(Duration::ZERO);
        let is_interrupted = self.ahead.contains(&INTERRUPT);
        if is_interrupted {
            self.ahead.clear();
        }
        is_interrupted
    }

    /// Lets the user type a line, in capitals unless the machine keeps the case. If the caller `gives_up`, what has
    /// been typed waits for the next call.
    pub fn line(&mut self, keeps_case: bool, mut gives_up: impl FnMut() -> bool) -> Result<Typed> {
        let mut line = String::new();
        let rub_out = |count| output::print("\x08 \x08".repeat(count));
        while !signals::terminated() {
            match self.ahead.pop_front() {
                None if signals::take_interrupt() => self.ahead.push_back(INTERRUPT),
                None if gives_up() => {
                    self.ahead.extend(line.chars());
                    return rub_out(line.len()).map(|()| Typed::Nothing);
                }
                None => self.gather(SIGNAL_CHECK),
                Some('\n') => return output::print("\r\n").map(|()| Typed::Line(line + "\n")),
                Some(INTERRUPT) => return rub_out(line.len()).map(|()| Typed::Interrupt),
                Some(END_OF_INPUT) if line.is_empty() => break,
                Some(RUB_OUT) => rub_out(usize::from(line.pop().is_some()))?,
                Some(KILL_LINE) => rub_out(std::mem::take(&mut line).len())?,
                Some(symbol @ ' '..='~') => {
                    let symbol = if keeps_case { symbol } else { symbol.to_ascii_uppercase() };
                    line.push(symbol);
                    output::print(symbol)?;
                }
                Some(_) => {}
            }
        }
        Ok(Typed::Nothing)
    }

    /// Throws away all that was typed ahead.
    pub fn forget(&mut self) {
        self.ahead.clear();
    }

    /// The next key that has been pressed, for a program that looks at the keyboard as it goes.
    pub fn pressed_key(&mut self) -> Option<char> {
        self.ahead.pop_front()
    }

    /// Waits for one key, which is not shown.
    pub fn key(&mut self) -> Typed {
        while !signals::terminated() {
            match self.ahead.pop_front() {
                None if signals::take_interrupt() => return Typed::Interrupt,
                None => self.gather(SIGNAL_CHECK),
                Some(INTERRUPT) => return Typed::Interrupt,
                Some(END_OF_INPUT) => break,
                Some(symbol) => return Typed::Key(symbol),
            }
        }
        Typed::Nothing
    }

    fn gather(&mut self, timeout: Duration) {
        self.ahead.extend(self.terminal.events(timeout).iter().filter_map(symbol));
    }
}

fn symbol(event: &Event) -> Option<char> {
    let key = without_altgr(event.as_key_event().filter(|key| !key.is_release())?);
    match key.code {
        KeyCode::Char(letter @ 'a'..='z') if key.modifiers.contains(KeyModifiers::CONTROL) => {
            Some(char::from(letter as u8 & 0x1F))
        }
        KeyCode::Char(symbol) => Some(symbol),
        KeyCode::Enter => Some('\n'),
        KeyCode::Esc => Some('\x1b'),
        KeyCode::Backspace => Some(RUB_OUT),
        _ => None,
    }
}
