//! The lower screen, where commands and answers are typed. Keywords are spelled out, and become tokens at ENTER.

use basic_media::pasted_code;
use basic_syntax::ZX81;
use basic_vm::sinclair::{Answer, Basic, Result};

use super::addresses::{AFTER_SPACE, DF_SZ, E_PPC, FLAGS};
use super::firmware::Firmware;
use super::keyboard::{self, code_of};
use super::output::{QUOTE, ZERO};
use super::screen::{self, INVERSE, Position, ROWS, SPACE};
use super::{costs, listing};
use crate::input::Key;
use crate::sinclair::line::{EditLine, neighbour, without_numbers};

#[derive(Clone, Debug, Default)]
pub struct Editor {
    pub line: EditLine,
    /// Where printing goes on after INPUT; `None` at the prompt.
    pub resume_at: Option<Position>,
    pub graphics: bool,
    /// Where the last ENTER found a mistake.
    pub marker: Option<usize>,
}

/// What a key leaves to be done. They are in order, so that the greatest serves for several keys.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    None,
    Redraw,
    Relist,
    Enter,
    Break,
}

impl Editor {
    pub fn for_answer(answer: Answer, position: Position) -> Self {
        let line = if answer == Answer::Text { EditLine::new(vec![QUOTE; 2], 1) } else { EditLine::default() };
        Self { line, resume_at: Some(position), ..Self::default() }
    }

    pub fn tokens(&self) -> Vec<u8> {
        ZX81.find_keywords(self.line.codes())
    }

    /// Shows the tokens that were refused, with the marker at `offset` among them.
    pub fn refuse(&mut self, offset: usize) {
        let (tokens, after_cursor) = (self.tokens(), self.line.codes().len() - self.line.cursor());
        self.marker = Some(offset.min(tokens.len()));
        let cursor = tokens.len().saturating_sub(after_cursor);
        self.line = EditLine::new(tokens, cursor);
    }

    pub fn press(&mut self, key: Key, basic: &mut Basic) -> Effect {
        let at_prompt = self.resume_at.is_none();
        match key {
            Key::Enter => return Effect::Enter,
            Key::Break if !at_prompt => return Effect::Break,
            Key::Up | Key::Down if at_prompt => {
                move_line_cursor(basic, key == Key::Down);
                return Effect::Relist;
            }
            Key::Break => self.line = EditLine::default(),
            Key::Tab if at_prompt => self.line = current_line(basic),
            Key::Tab => self.line = EditLine::default(),
            Key::Alt => self.graphics = !self.graphics,
            Key::Symbol(symbol) => match self.code(symbol) {
                Some(code) => self.line.insert(code),
                None => return Effect::None,
            },
            _ if self.line.edit(key) => {}
            _ => return Effect::None,
        }
        self.marker = None;
        Effect::Redraw
    }

    fn code(&self, symbol: char) -> Option<u8> {
        let plain = code_of(if symbol == '#' { '£' } else { symbol });
        let typed = if self.graphics { keyboard::graphic(symbol).or(plain.map(|code| code | INVERSE)) } else { plain };
        pasted_code(symbol).or(typed)
    }

    /// Shows the line, in as many rows as it takes.
    pub fn draw(&self, firmware: &mut Firmware) {
        firmware.select(false);
        while screen::clear_lower(firmware.basic).is_ok() && self.print(firmware).is_err() {
            let rows = firmware.basic.ram[DF_SZ].max(2);
            if rows >= ROWS {
                return;
            }
            firmware.basic.ram[DF_SZ] = rows + 1;
        }
    }

    fn print(&self, firmware: &mut Firmware) -> Result<()> {
        let inverse = |letter| code_of(letter).unwrap_or(SPACE) | INVERSE;
        firmware.basic.spend(costs::REDRAW_EDIT_LINE);
        firmware.basic.ram[FLAGS] |= AFTER_SPACE;
        for at in 0..=self.line.codes().len() {
            if at == self.line.cursor() {
                firmware.basic.spend(costs::LIST_CODE);
                firmware.route(inverse(self.cursor_letter()))?;
            }
            if Some(at) == self.marker {
                firmware.character(inverse('S'))?;
            }
            if let Some(&code) = self.line.codes().get(at) {
                firmware.listed_code(code)?;
            }
        }
        Ok(())
    }

    fn cursor_letter(&self) -> char {
        let is_line_number = |code: &u8| *code == SPACE || (ZERO..ZERO + 10).contains(code);
        let in_line_number = self.line.codes()[..self.line.cursor()].iter().all(is_line_number);
        match (self.graphics, self.resume_at) {
            (true, _) => 'G',
            (false, None) if in_line_number => 'K',
            _ => 'L',
        }
    }
}

fn move_line_cursor(basic: &mut Basic, down: bool) {
    basic.set_word(E_PPC, neighbour(listing::line_numbers(basic), basic.ram.word_le(E_PPC), down));
}

/// The line at the listing's cursor, ready to edit.
fn current_line(basic: &Basic) -> EditLine {
    let Some((number, text)) = listing::line_from(basic, basic.ram.word_le(E_PPC)) else { return EditLine::default() };
    let mut codes: Vec<u8> = number.to_string().chars().filter_map(code_of).collect();
    let cursor = codes.len();
    codes.extend(without_numbers(&ZX81, text));
    EditLine::new(codes, cursor)
}
