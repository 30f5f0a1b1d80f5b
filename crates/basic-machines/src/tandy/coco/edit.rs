//! `EDIT`, which changes a line by one-letter commands. Only the part before the cursor is on the screen.

use basic_vm::Inspect;
use basic_vm::microsoft::{Code, Error};

use super::layout::SHARED;
use super::{Firmware, Task};
use crate::tandy::key_code::{BACKSPACE, ENTER};
use crate::tandy::{Activity, Arguments};

/// SHIFT and the up arrow.
const ESCAPE: u8 = b'_';

/// What the next key is taken for. The numbers say how many times over.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mode {
    Command(u8),
    Insert,
    Change(u8),
    Search(u8),
    Kill(u8),
}

/// How a line is left.
#[derive(Debug, PartialEq, Eq)]
enum Ending {
    Keep,
    Quit,
}

#[derive(Clone, Debug)]
pub(crate) struct LineEdit {
    pub number: u16,
    pub original: Vec<u8>,
    pub text: Vec<u8>,
    pub cursor: usize,
    pub mode: Mode,
}

impl LineEdit {
    /// Starts on a line, and adds what that prints to `shown`, as every method here does.
    fn new(number: u16, text: Vec<u8>, shown: &mut Vec<u8>) -> Self {
        let mut edit = Self { number, original: text.clone(), text, cursor: 0, mode: Mode::Command(0) };
        shown.extend(format!("{number} ").bytes());
        edit.list(shown);
        edit
    }

    fn advance(&mut self, count: usize, shown: &mut Vec<u8>) {
        let end = self.text.len().min(self.cursor.saturating_add(count));
        shown.extend(&self.text[self.cursor..end]);
        self.cursor = end;
    }

    fn retreat(&mut self, count: usize, shown: &mut Vec<u8>) {
        let count = count.min(self.cursor);
        shown.extend(std::iter::repeat_n(BACKSPACE, count));
        self.cursor -= count;
    }

    fn remove(&mut self, count: usize) {
        self.text.drain(self.cursor..self.text.len().min(self.cursor.saturating_add(count)));
    }

    fn list(&mut self, shown: &mut Vec<u8>) {
        self.advance(usize::MAX, shown);
        shown.extend(format!("\r{} ", self.number).bytes());
        self.cursor = 0;
    }

    /// How far it is to the given occurrence of a character after the cursor, or else to the end.
    fn distance_to(&self, wanted: u8, occurrence: u8) -> usize {
        let mut found = (self.cursor + 1..self.text.len()).filter(|&at| self.text[at] == wanted);
        found.nth(usize::from(occurrence) - 1).unwrap_or(self.text.len()) - self.cursor
    }

    fn press(&mut self, key: u8, shown: &mut Vec<u8>) -> Option<Ending> {
        let is_character = (b' '..0x7f).contains(&key) && key != ESCAPE;
        if !is_character && !matches!(key, ENTER | BACKSPACE | ESCAPE) {
            return None;
        }
        match (std::mem::replace(&mut self.mode, Mode::Command(0)), key) {
            (Mode::Command(count), b'0'..=b'9') => {
                self.mode = Mode::Command(count.wrapping_mul(10).wrapping_add(key - b'0'))
            }
            (Mode::Command(count), _) => return self.obey(key, count.max(1), shown),
            (Mode::Insert, ENTER) => return self.obey(key, 1, shown),
            (Mode::Insert, ESCAPE) => {}
            (Mode::Insert, _) => self.insert(key, shown),
            (Mode::Change(count), _) if is_character => {
                self.text[self.cursor] = key;
                self.advance(1, shown);
                self.begin_change(count - 1);
            }
            (Mode::Change(count), _) => self.begin_change(count),
            (Mode::Search(count), _) => self.advance(self.distance_to(key, count), shown),
            (Mode::Kill(count), _) => self.remove(self.distance_to(key, count)),
        }
        None
    }

    fn begin_change(&mut self, count: u8) {
        if count > 0 && self.cursor < self.text.len() {
            self.mode = Mode::Change(count);
        }
    }

    fn insert(&mut self, key: u8, shown: &mut Vec<u8>) {
        self.mode = Mode::Insert;
        if key == BACKSPACE && self.cursor > 0 {
            self.retreat(1, shown);
            self.remove(1);
        } else if key != BACKSPACE && self.text.len() < SHARED.line_length {
            self.text.insert(self.cursor, key);
            self.advance(1, shown);
        }
    }

    fn obey(&mut self, command: u8, count: u8, shown: &mut Vec<u8>) -> Option<Ending> {
        match command {
            b' ' => self.advance(count.into(), shown),
            BACKSPACE => self.retreat(count.into(), shown),
            b'D' => self.remove(count.into()),
            b'C' => self.begin_change(count),
            b'S' => self.mode = Mode::Search(count),
            b'K' => self.mode = Mode::Kill(count),
            b'L' => self.list(shown),
            b'I' => self.mode = Mode::Insert,
            b'X' => {
                self.advance(usize::MAX, shown);
                self.mode = Mode::Insert;
            }
            b'H' => {
                self.remove(usize::MAX);
                self.mode = Mode::Insert;
            }
            b'A' => {
                shown.push(ENTER);
                *self = Self::new(self.number, std::mem::take(&mut self.original), shown);
            }
            ENTER | b'E' | b'Q' => {
                self.advance(if command == ENTER { usize::MAX } else { 0 }, shown);
                shown.push(ENTER);
                return Some(if command == b'Q' { Ending::Quit } else { Ending::Keep });
            }
            _ => {}
        }
        None
    }
}

impl Firmware<'_> {
    /// `EDIT line`
    pub(super) fn edit(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let (number, program, mut shown) = (arguments.line().unwrap_or(0), self.basic.program(), Vec::new());
        let line = program.lines.iter().find(|line| line.number == number).ok_or(Code::UndefinedLine)?;
        let edit = LineEdit::new(number, self.basic.dialect().list(&line.text), &mut shown);
        self.print_text(&shown)?;
        self.begin(Activity::Task(Task::Edit(edit)));
        Ok(())
    }

    pub(super) fn resume_edit(&mut self, mut edit: LineEdit) -> Result<(), Error> {
        let mut shown = Vec::new();
        let ending = self.await_key().and_then(|key| edit.press(key, &mut shown));
        self.print_text(&shown)?;
        match ending {
            Some(Ending::Keep) => self.basic.enter(&[format!("{} ", edit.number).as_bytes(), &edit.text].concat()),
            Some(Ending::Quit) => self.basic.finish(),
            None => self.keep(Task::Edit(edit)),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(keys: &str) -> String {
        let mut edit = LineEdit::new(10, b"PRINT A+B+C".to_vec(), &mut Vec::new());
        assert_eq!(keys.bytes().find_map(|key| edit.press(key, &mut Vec::new())), Some(Ending::Keep));
        String::from_utf8(edit.text).unwrap()
    }

    #[test]
    fn commands_change_the_line() {
        assert_eq!(edited("2S+C-\r"), "PRINT A+B-C");
        assert_eq!(edited("6 2DIX*_E"), "PRINT X*B+C");
        assert_eq!(edited("SAKCX;\r"), "PRINT C;");
        assert_eq!(edited("3 HZX\x08E\r"), "PRIZE");
        assert_eq!(edited("99DA\r"), "PRINT A+B+C");
    }
}
