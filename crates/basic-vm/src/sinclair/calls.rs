//! Evaluating text that lies elsewhere: a function's body, an item of `DATA`, an answer, the string of `VAL`.
//!
//! ```text
//! DEF FN f( | letter | [$] | 14 | five bytes for the argument | , or ) | ... = body
//! ```

use basic_syntax::Type;

use super::basic::{Basic, Caller, Cursor, Position, Purpose};
use super::code::Unit;
use super::error::{Code, Error, Result};
use super::requests::Answer;
use super::rules::{DATADD, DEFADD};
use super::variables::{LETTER, NUMBER, STRING};
use super::work::Work;

/// A parameter in a definition.
pub(super) struct Parameter {
    /// The first byte that a variable of that name would have.
    pub key: u8,
    /// The address of its five bytes.
    pub value: u16,
    /// The address of the next parameter.
    pub next: Option<u16>,
    /// The address of the comma or bracket after it.
    end: u16,
}

impl Basic {
    /// Turns to the unit at `text`, to come back when it has been evaluated.
    pub(super) fn enter_unit(&mut self, unit: Unit, text: u16, purpose: Purpose) -> Result<()> {
        self.demand_room(0, 0)?;
        self.callers.push(Caller { position: self.position, purpose });
        self.position = Position::new(unit, text, self.depth.saturating_add(2));
        Ok(())
    }

    /// Comes back from a unit whose text stopped at offset `end`.
    pub(super) fn leave(&mut self, kind: Type, end: u16) -> Purpose {
        self.evaluated = (kind, self.position.text.wrapping_add(end));
        let Some(Caller { position, purpose }) = self.callers.pop() else { return Purpose::Value };
        self.position = position;
        if let Purpose::Function { outer_parameters, .. } = purpose {
            self.set_word(DEFADD, outer_parameters);
        }
        purpose
    }

    /// The address of the first character after `address` that is not a space or a control code.
    fn visible_after(&self, address: u16) -> u16 {
        (address.saturating_add(1)..u16::MAX).find(|&at| self.ram[at] > b' ').unwrap_or(u16::MAX)
    }

    pub(super) fn parameter_at(&self, address: u16) -> Option<Parameter> {
        let letter = self.ram[address];
        if letter == b')' || address == u16::MAX {
            return None;
        }
        let is_number = self.ram[address + 1] == self.codes().number;
        let value = if is_number { address } else { self.visible_after(address) }.saturating_add(2);
        let end = self.visible_after(value.saturating_add(4));
        let next = (self.ram[end] != b')').then(|| self.visible_after(end));
        Some(Parameter { key: letter & LETTER | if is_number { NUMBER } else { STRING }, value, next, end })
    }

    /// Opens a cursor whose `start` follows the parameters, and whose `index` stays at the first.
    pub(super) fn begin_call(&mut self, letter: u8, result: Type, has_arguments: bool) -> Result<()> {
        let first = self.find_definition(letter, result == Type::Text).ok_or_else(|| {
            let name = function_name(letter, result == Type::Text);
            Error::new(Code::FnWithoutDef, format!("there is no DEF {name}"))
        })?;
        match (self.ram[first] != b')', has_arguments) {
            (true, false) => return Err(Error::new(Code::Nonsense, "the function needs arguments")),
            (false, true) => return Err(Error::new(Code::ParameterError, "the function takes no arguments")),
            _ => self.cursors.push(Cursor { start: first, index: first, ..Cursor::default() }),
        }
        Ok(())
    }

    /// An argument is kept in the definition itself, so a call within it overwrites those before.
    pub(super) fn argument(&mut self, kind: Type, last: bool) -> Result<()> {
        let mismatch = |cause| Error::new(Code::ParameterError, cause);
        let cursor = self.pop_cursor();
        let parameter = self.parameter_at(cursor.start).ok_or_else(|| mismatch("there are too many arguments"))?;
        if (parameter.key & !LETTER == STRING) != (kind == Type::Text) {
            return Err(mismatch("a string is given for a number, or a number for a string"));
        }
        let value = self.pop();
        self.set_number_at(parameter.value, value);
        if last != parameter.next.is_none() {
            return Err(mismatch(if last { "there are too few arguments" } else { "there are too many arguments" }));
        }
        self.cursors.push(Cursor { start: parameter.next.unwrap_or(parameter.end), ..cursor });
        Ok(())
    }

    pub(super) fn call(&mut self, letter: u8, result: Type) -> Result<()> {
        let Cursor { start: bracket, index: parameters, .. } = self.pop_cursor();
        let purpose = Purpose::Function { letter, is_text: result == Type::Text, outer_parameters: self.word(DEFADD) };
        self.set_word(DEFADD, parameters);
        self.enter_unit(Unit::Expression, self.visible_after(bracket).wrapping_add(1), purpose)
    }

    pub(super) fn restore(&mut self, line: u16) {
        let address = self.find_line(line);
        self.set_word(DATADD, address.wrapping_sub(1));
    }

    pub(super) fn read(&mut self) -> Result<()> {
        let mut before = self.word(DATADD);
        if self.ram[before] != b',' {
            self.pay(Work::ReadSearch);
            before = self.find_data(before).ok_or_else(|| Error::new(Code::OutOfData, "all the DATA has been read"))?;
        }
        self.enter_unit(Unit::Expression, before.wrapping_add(1), Purpose::Value)
    }

    pub(super) fn end_read(&mut self, wanted: Type) -> Result<()> {
        if self.evaluated.0 != wanted {
            let cause = match wanted {
                Type::Number => "READ wants a number, but the next item of DATA is a string",
                Type::Text => "READ wants a string, but the next item of DATA is a number",
            };
            return Err(Error::new(Code::Nonsense, cause));
        }
        self.set_word(DATADD, self.evaluated.1);
        Ok(())
    }

    pub(super) fn val(&mut self, wanted: Type) -> Result<()> {
        self.pay(Work::Val);
        let text = self.pop_slice();
        let start = self.reserve(text.length.wrapping_add(1))?;
        self.copy(text.start, start, text.length.wrapping_add(1));
        let text = self.characters(text).to_vec();
        self.evaluate_copy(start, &text, wanted)
    }

    pub(super) fn prepare_for_answer(&mut self, answer: Answer) -> Result<()> {
        if self.is_direct() && !self.tariff.rules.direct_input {
            return Err(Error::new(Code::EndOfFile, "INPUT cannot be used in a command"));
        }
        self.clear_workspace(self.tariff.rules);
        self.answer = (answer, Vec::new());
        Ok(())
    }

    /// Hands over what was typed for `INPUT`, as tokens without hidden numbers.
    ///
    /// # Errors
    /// The offset at which it stops being an expression of the right type. Editing should go on.
    pub fn supply_answer(&mut self, tokens: &[u8]) -> Result<(), usize> {
        if let Some(wanted) = self.answer.0.expression().filter(|_| !self.is_stop(tokens)) {
            self.check(tokens, wanted).map_err(|(offset, _)| offset)?;
        }
        self.answer.1 = tokens.to_vec();
        Ok(())
    }

    fn is_stop(&self, tokens: &[u8]) -> bool {
        tokens.iter().find(|&&code| code != self.codes().space) == Some(&self.codes().stop)
    }

    pub(super) fn take_answer(&mut self, answer: Answer) -> Result<()> {
        let text = std::mem::take(&mut self.answer.1);
        if let Some(k_cur) = self.system().k_cur {
            // The ROM hides the cursor by moving it below all memory.
            self.ram[k_cur + 1] = 0;
        }
        let length = text.len().min(0xFFFE) as u16;
        let start = self.reserve(length + 1)?;
        self.ram.write_all(start, &text);
        match answer.expression() {
            None => self.push_slice(start, length),
            Some(_) if self.is_stop(&text) => {
                Err(Error::new(self.tariff.rules.stop_in_input_report, "STOP was typed for INPUT"))
            }
            Some(wanted) => self.evaluate_copy(start, &text, wanted),
        }
    }
}

impl Answer {
    fn expression(self) -> Option<Type> {
        match self {
            Self::Number => Some(Type::Number),
            Self::Text => Some(Type::Text),
            Self::Line => None,
        }
    }
}

pub(super) fn function_name(letter: u8, is_text: bool) -> String {
    format!("FN {}{}", char::from(letter), if is_text { "$" } else { "" })
}
