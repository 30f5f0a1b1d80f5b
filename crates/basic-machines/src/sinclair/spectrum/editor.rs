//! The lower screen, where commands and answers are typed. Keywords are spelled out, and become tokens at ENTER.

use basic_media::pasted_code;
use basic_syntax::SPECTRUM;
use basic_vm::Inspect;
use basic_vm::sinclair::{Answer, Code, Entered, Error, Result};

use super::addresses::*;
use super::channels::COMMANDS;
use super::firmware::Firmware;
use super::keyboard::{self, GRAPHICS_MODE};
use super::output::FIRST_TOKEN;
use super::screen::{Position, ROWS};
use super::work::Work;
use crate::input::Key;
use crate::sinclair::line::{EditLine, neighbour, without_numbers};

#[derive(Clone, Debug, Default)]
pub struct Editor {
    pub line: EditLine,
    /// What INPUT asks for; `None` at the prompt.
    pub answer: Option<Answer>,
    /// Where the last ENTER found a mistake.
    pub marker: Option<usize>,
}

impl Editor {
    pub fn for_answer(answer: Answer) -> Self {
        let line = if answer == Answer::Text { EditLine::new(b"\"\"".into(), 1) } else { EditLine::default() };
        Self { line, answer: Some(answer), marker: None }
    }

    pub fn is_for_answer(&self) -> bool {
        self.answer.is_some()
    }

    /// Obeys a key. True if it has finished the line, and the interpreter has something to do.
    pub fn press(&mut self, key: Key, firmware: &mut Firmware) -> Result<bool> {
        firmware.pay(Work::TakeKey);
        if firmware.flag(MESSAGE_SHOWN) {
            firmware.clear_lower_screen()?;
        }
        self.marker = None;
        match (key, self.answer) {
            (Key::Enter, None) => return self.enter_command(firmware),
            (Key::Enter, Some(answer)) => return Ok(self.enter_answer(answer, firmware)),
            (Key::Break, Some(_)) | (Key::Down, Some(Answer::Line)) => {
                return Err(Error::new(Code::StopInInput, "INPUT was stopped"));
            }
            (Key::Up | Key::Down, None) => {
                move_line_cursor(firmware, key == Key::Down);
                firmware.list_automatically()?;
            }
            (Key::Tab, None) => self.line = current_line(firmware),
            (Key::Tab | Key::Break, _) => self.line = EditLine::default(),
            (Key::Alt, _) => firmware.basic.ram[MODE] = if is_graphic(firmware) { 0 } else { GRAPHICS_MODE },
            (Key::Symbol(symbol), _) => {
                if let Some(code) = code_for(symbol, firmware) {
                    firmware.pay(Work::AddCharacter);
                    self.line.insert(code);
                }
            }
            _ => _ = self.line.edit(key),
        }
        Ok(false)
    }

    /// Gives the line to `take`, which refuses it with the offset of a mistake. It is tried with only capitals taken
    /// for keywords, and then with small letters too. If both are refused, the marker is set.
    fn offer<T>(&mut self, mut take: impl FnMut(&[u8]) -> Result<T, usize>) -> Option<T> {
        let typed = self.line.codes();
        let tokenise = |typed: &[u8]| keep_case(typed, &SPECTRUM.find_keywords(&typed.to_ascii_uppercase()));
        let strict = SPECTRUM.find_keywords(typed);
        let has_keywords = |tokens: &[u8]| tokens.iter().any(|&code| code >= FIRST_TOKEN);
        let first_mistake = match take(if has_keywords(&strict) { &strict } else { typed }) {
            Ok(taken) => return Some(taken),
            Err(offset) => offset,
        };
        let tokens = tokenise(typed);
        if !has_keywords(&tokens) {
            self.marker = Some(first_mistake.min(typed.len()));
            return None;
        }
        let offset = match take(&tokens) {
            Ok(taken) => return Some(taken),
            Err(offset) => offset.min(tokens.len()),
        };
        self.marker = Some(places(typed, &tokens).nth(offset).unwrap_or(typed.len()));
        None
    }

    fn enter_answer(&mut self, answer: Answer, firmware: &mut Firmware) -> bool {
        let taken = match answer {
            Answer::Line => firmware.basic.supply_answer(self.line.codes()).ok(),
            _ => self.offer(|tokens| firmware.basic.supply_answer(tokens)),
        };
        if taken.is_some() {
            firmware.pay(Work::EndAnswer);
            self.draw_with(None, firmware);
            firmware.locate(Position::from_word(firmware.word(ECHO_E)));
        }
        taken.is_some()
    }

    fn enter_command(&mut self, firmware: &mut Firmware) -> Result<bool> {
        let Some(entered) = self.offer(|tokens| firmware.basic.enter(tokens)) else { return Ok(false) };
        self.line = EditLine::default();
        match entered {
            Entered::Command => return firmware.begin_command().map(|()| true),
            Entered::Stored(number) => firmware.set_word(E_PPC, number),
            Entered::Nothing => {}
        }
        firmware.list_automatically()?;
        firmware.select(COMMANDS).map(|()| false)
    }

    pub fn draw(&self, firmware: &mut Firmware) {
        let is_line_number =
            self.line.codes()[..self.line.cursor()].iter().all(|code| matches!(code, b' ' | b'0'..=b'9'));
        let cursor = match firmware.basic.ram[MODE].rotate_left(1) {
            0 if self.answer.is_none() && is_line_number => b'K',
            0 if firmware.flag(CAPS_LOCK) => b'C',
            0 => b'L',
            mode => b'C'.wrapping_add(mode),
        };
        self.draw_with(Some(cursor), firmware);
    }

    /// Prints the line over what it was before, and leaves the position at its start and ECHO_E at its end.
    fn draw_with(&self, cursor: Option<u8>, firmware: &mut Firmware) {
        firmware.pay(Work::Echo);
        firmware.reset_colours();
        firmware.set_flag(MESSAGE_SHOWN, false);
        let (start, old_end) = (firmware.word(S_POSNL), firmware.word(ECHO_E));
        // A line that outgrows the screen is shown as far as it fits.
        let fits = self.print(cursor, firmware).is_ok();
        let end = firmware.word(S_POSNL);
        firmware.reset_colours();
        for _ in 0..if fits { 32 * usize::from(ROWS) } else { 0 } {
            if firmware.word(S_POSNL) <= old_end || firmware.show(b" ").is_err() {
                break;
            }
        }
        firmware.locate(Position::from_word(start));
        firmware.set_word(ECHO_E, end);
    }

    fn print(&self, cursor: Option<u8>, firmware: &mut Firmware) -> Result<()> {
        firmware.set_flag(AFTER_SPACE, true);
        for at in 0..=self.line.codes().len() {
            if Some(at) == self.marker {
                firmware.show_flashing(b'?')?;
            }
            if let Some(cursor) = cursor.filter(|_| at == self.line.cursor()) {
                firmware.show_flashing(cursor)?;
            }
            if firmware.has_printed_for_too_long() {
                break;
            }
            if let Some(&code) = self.line.codes().get(at) {
                firmware.pay(Work::ListCode);
                firmware.show(&[code])?;
            }
        }
        Ok(())
    }
}

impl Firmware<'_> {
    /// Readies the screen for a command.
    pub fn begin_command(&mut self) -> Result<()> {
        if self.flag(LISTING_SHOWN) {
            self.clear_whole_screen()?;
        }
        self.clear_lower_screen()?;
        self.basic.ram[SCR_CT] = (ROWS + 1).wrapping_sub(self.basic.ram[S_POSN + 1]);
        Ok(())
    }
}

fn is_graphic(firmware: &Firmware) -> bool {
    firmware.basic.ram[MODE] == GRAPHICS_MODE
}

fn code_for(symbol: char, firmware: &mut Firmware) -> Option<u8> {
    let Some(code) = SPECTRUM.characters.code(symbol) else { return pasted_code(symbol) };
    if is_graphic(firmware) {
        let shifted_digit = b"!@#$%^&*".iter().position(|&sign| sign == code).map(|index| b'1' + index as u8);
        let main = shifted_digit.unwrap_or(code.to_ascii_uppercase());
        return keyboard::graphic(main, shifted_digit.is_some()).or(Some(code));
    }
    firmware.basic.ram[MODE] &= !1;
    Some(if firmware.flag(CAPS_LOCK) { code.to_ascii_uppercase() } else { code })
}

/// Where in the typed line each of its tokens and characters begins.
fn places<'a>(typed: &'a [u8], tokens: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    let mut at = 0;
    let mut pass = move |wanted: &[u8]| {
        at += typed[at..].iter().take_while(|code| !wanted.contains(&code.to_ascii_uppercase())).count();
        let found = at;
        at = typed.len().min(at + 1);
        found
    };
    tokens.iter().map(move |&token| {
        let spelling = SPECTRUM.keywords().find(|keyword| keyword.2 == token.into()).map_or("", |keyword| keyword.1);
        let mut letters = spelling.bytes().filter(|&letter| letter != b' ');
        let start = pass(&[token.to_ascii_uppercase(), letters.next().unwrap_or(token)]);
        if typed.get(start) != Some(&token) {
            letters.for_each(|letter| _ = pass(&[letter]));
        }
        start
    })
}

/// Gives the small letters back to a line that was tokenised in capitals.
fn keep_case(typed: &[u8], tokens: &[u8]) -> Vec<u8> {
    let restore = |(&token, at): (&u8, usize)| typed.get(at).copied().filter(|_| token < FIRST_TOKEN).unwrap_or(token);
    tokens.iter().zip(places(typed, tokens)).map(restore).collect()
}

fn move_line_cursor(firmware: &mut Firmware, down: bool) {
    let numbers = firmware.basic.program().lines.into_iter().map(|line| line.number);
    firmware.set_word(E_PPC, neighbour(numbers, firmware.word(E_PPC), down));
}

/// The line at the listing's cursor, ready to edit.
fn current_line(firmware: &Firmware) -> EditLine {
    let line = firmware.basic.program().lines.into_iter().find(|line| line.number >= firmware.word(E_PPC));
    line.map_or_else(EditLine::default, |line| {
        let number = format!("{:4}", line.number).into_bytes();
        EditLine::new([number.clone(), without_numbers(&SPECTRUM, &line.text)].concat(), number.len())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_keywords_become_tokens_and_the_rest_keeps_its_case() {
        let typed = b"go to Top: print \"Pi\"; p: rem Rem arks";
        let tokens = keep_case(typed, &SPECTRUM.find_keywords(&typed.to_ascii_uppercase()));
        assert_eq!(tokens, b"\xECTop:\xF5\"Pi\";p:\xEARem arks");
    }
}
