//! The program seen as lines and variables.

use std::collections::BTreeSet;

use basic_number::microsoft::Accumulator;
use basic_syntax::{Line, Program};
use basic_time::Cycles;

use super::argument::Argument;
use super::basic::{Basic, Phase};
use super::error::{Code, Error};
use super::op::{Site, Unit};
use super::rules::Frames;
use super::tables::{Key, Kind, LINE_HEADER, NAME_SIZE, stored_index};
use crate::{Frame, Inspect, Place, TimeSpent, Value, Variable};

impl Inspect for Basic {
    fn program(&self) -> Program {
        let tables = self.tables();
        // Links that a program has changed may go round in a circle, or give lines that overlap.
        let (mut seen, mut room) = (BTreeSet::new(), usize::from(u16::MAX));
        let lines = tables.lines().take_while(|&line| seen.insert(line)).map_while(|line| {
            let text = self.line_text(line);
            room = room.checked_sub(text.len())?;
            Some(Line { number: tables.line_number(line), text })
        });
        let lines = lines.collect();
        let end =
            tables.lines().last().and_then(|line| tables.link(line)).unwrap_or(self.program_start()).wrapping_add(2);
        let tail = self.ram.slice(end, self.variables_start().saturating_sub(end).into()).into();
        Program { lines, tail, ..Program::default() }
    }

    fn place(&self) -> Option<Place> {
        match self.phase {
            Phase::Idle | Phase::Entered(_) => None,
            Phase::Between(separator) | Phase::Polled(separator) => self.place_after(separator),
            _ => self.place_after(self.statement_site().unit.address()),
        }
    }

    fn variables(&self) -> Vec<Variable> {
        if self.rules.is_typed {
            return self.typed_view();
        }
        let tables = self.tables();
        let simple = tables.variables().filter(|&name| tables.key_at(name).kind() != Kind::Function).map(|name| {
            let key = tables.key_at(name);
            Variable {
                name: key.to_string(),
                bounds: Vec::new(),
                values: vec![self.value_at(name.wrapping_add(NAME_SIZE), key.kind())],
            }
        });
        simple.chain(tables.arrays().map(|array| self.array_at(array))).collect()
    }

    fn frames(&self) -> Vec<Frame> {
        if self.rules.is_typed {
            return self.typed_frame_view();
        }
        let frames = &self.rules.frames;
        let describe = |frame: u16| {
            let field = |offset| frame.wrapping_add(offset);
            if self.ram[frame] == frames.gosub_marker {
                return self.place_of(self.word(field(Frames::GOSUB_TEXT))).map(Frame::Gosub);
            }
            Some(Frame::For {
                variable: self.name_of(self.word(field(Frames::VARIABLE))),
                limit: self.value_at(field(frames.limit), Kind::Real),
                step: self.value_at(field(frames.step), Kind::Real),
                place: self.place_after(self.word(field(frames.text)))?,
            })
        };
        self.open_frames().filter_map(describe).collect()
    }

    fn evaluate(&self, expression: &str) -> Result<Value, String> {
        match self
            .clone()
            .in_buffer(&self.tokenise(expression)?, Unit::Expression)
            .map_err(|error| error.to_string())?
        {
            Argument::Number(number) => Ok(self.shown(number)),
            Argument::Typed(number) => Ok(Self::shown_typed(number)),
            Argument::Text(text) => Ok(Value::Text(text)),
            _ => Err("it has no value".into()),
        }
    }

    fn assign(&mut self, target: &str, expression: &str) -> Result<(), String> {
        let mut copy = self.clone();
        copy.assign_tokenised(&self.tokenise(target)?, &self.tokenise(expression)?)
            .map_err(|error| error.to_string())?;
        if copy.arrays_end() != self.arrays_end() && !self.work.words.is_empty() {
            return Err("a variable cannot be created in the middle of this statement".into());
        }
        self.ram = copy.ram;
        self.ram.disturb();
        Ok(())
    }

    fn go_to(&mut self, number: u16) -> Result<(), String> {
        if !matches!(self.phase, Phase::Before { .. }) {
            return Err("the program does not stand before a statement".into());
        }
        let line = self.tables().lines().find(|&line| self.tables().line_number(line) == number);
        let separator = line.ok_or_else(|| format!("there is no line {number}"))?.wrapping_sub(1);
        (self.line, self.site) = (number, Site::start_of(Unit::Statement(separator), number));
        self.phase = Phase::Before { separator, is_reported: false };
        self.publish_line();
        Ok(())
    }

    fn poke(&mut self, address: u16, byte: u8) -> Result<(), String> {
        if !self.rules.ram.iter().any(|area| area.contains(&address)) {
            return Err(format!("the machine has no RAM at {address}"));
        }
        self.ram.write(address, byte);
        Ok(())
    }

    fn last_poke(&self) -> Option<(u16, u8)> {
        self.last_poke
    }

    fn time_spent(&self) -> TimeSpent {
        TimeSpent { collecting_garbage: self.work.collecting.0, ..self.profile }
    }
}

impl Basic {
    /// The place of the statement after a colon or line end.
    pub(super) fn place_after(&self, separator: u16) -> Option<Place> {
        let header = if self.rules.is_line_end(&self.ram, separator) { LINE_HEADER } else { 0 };
        let mut text = self.scanner(separator.wrapping_add(header));
        if self.rules.is_typed {
            text.advance_by(1)
        } else {
            text.next()
        };
        self.place_of(text.at)
    }

    /// The name of the variable or function whose value is at an address.
    pub(super) fn name_of(&self, value: u16) -> String {
        if self.rules.is_typed {
            return self.typed_owner(value).map(|(name, _)| name).unwrap_or_default();
        }
        self.tables().key_at(value.wrapping_sub(NAME_SIZE)).to_string()
    }

    fn array_at(&self, array: u16) -> Variable {
        let (tables, key) = (self.tables(), self.tables().key_at(array));
        let bounds: Vec<u16> =
            (0..tables.dimensions(array)).rev().map(|dimension| tables.bound(array, dimension)).collect();
        let (first, size) = (tables.first_element(array), tables.element_size(key.kind()));
        let count = tables.array_end(array).saturating_sub(first) / size;
        let address = |position| first.wrapping_add(stored_index(&bounds, position).wrapping_mul(size));
        Variable {
            name: key.to_string(),
            values: (0..count).map(|position| self.value_at(address(position), key.kind())).collect(),
            bounds: bounds.iter().map(|bound| (0, bound.wrapping_sub(1))).collect(),
        }
    }

    fn value_at(&self, address: u16, kind: Kind) -> Value {
        match kind {
            Kind::Text => Value::Text(self.tables().characters(self.tables().described(address)).into()),
            Kind::Integer => {
                self.shown(self.rules.arithmetic.from_i16(self.ram.word_be(address) as i16, &mut Cycles(0)))
            }
            Kind::Real | Kind::Function => self.shown(self.rules.arithmetic.unpack(self.tables().stored(address))),
        }
    }

    fn shown(&self, number: Accumulator) -> Value {
        let digits = self.rules.arithmetic.format(number, &mut Cycles(0));
        Value::Number(number.to_f64(), String::from_utf8_lossy(&digits).trim().into())
    }

    fn tokenise(&self, ascii: &str) -> Result<Vec<u8>, String> {
        let dialect = self.rules.dialect;
        let typed = dialect.characters.encode(ascii.trim()).map_err(|symbol| format!("the machine has no {symbol}"))?;
        Ok(dialect.tokenise(&typed))
    }

    fn assign_tokenised(&mut self, target: &[u8], expression: &[u8]) -> Result<(), Error> {
        let not_a_variable = || Error::because(Code::Syntax, "expected a variable");
        let kind = Key::of(&self.rules.dialect.parse_variable(target, 0).ok_or_else(not_a_variable)?.0.name).kind();
        let value = self.in_buffer(expression, Unit::Expression)?;
        let Argument::Variable(address) = self.in_buffer(target, Unit::Variable)? else { return Err(not_a_variable()) };
        if self.rules.is_typed {
            return self.assign_argument(address, value);
        }
        match value {
            Argument::Text(text) if kind == Kind::Text => self.core().new_text(&text)?,
            Argument::Number(number) if kind != Kind::Text => self.number = number,
            _ => return Err(Code::TypeMismatch.into()),
        }
        self.core().assign(address, kind)
    }
}
