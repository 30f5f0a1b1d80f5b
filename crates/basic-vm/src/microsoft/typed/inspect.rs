//! BASIC-80's variables and frames, as a debugger sees them.

use basic_number::microsoft::typed::{Calculator, Number};

use super::frames::{BODY, GOSUB_TEXT, VARIABLE};
use super::names::{Entry, VariableType};
use super::scanner::token;
use crate::microsoft::argument::Argument;
use crate::microsoft::basic::Basic;
use crate::microsoft::error::{Code, Error};
use crate::microsoft::tables::stored_index;
use crate::{Frame, Value, Variable};

impl Basic {
    pub(in crate::microsoft) fn shown_typed(number: Number) -> Value {
        Value::Number(number.to_f64(), String::from_utf8_lossy(&Calculator::default().format(number)).trim().into())
    }

    fn typed_value(&self, address: u16, kind: VariableType) -> Value {
        match kind {
            VariableType::Text => Value::Text(self.text_at(address).into()),
            VariableType::Number(precision) => Self::shown_typed(self.typed_at(address, precision)),
        }
    }

    pub(in crate::microsoft) fn typed_view(&self) -> Vec<Variable> {
        let tables = self.tables();
        let named = tables.typed_variables().map(|entry| (tables.name_at(entry), entry.value));
        let simple = named.filter(|(name, _)| !name.is_function()).map(|(name, value)| Variable {
            name: name.to_string(),
            bounds: Vec::new(),
            values: vec![self.typed_value(value, name.kind())],
        });
        simple.chain(tables.typed_arrays().map(|array| self.typed_array(array))).collect()
    }

    fn typed_array(&self, array: Entry) -> Variable {
        let (tables, base) = (self.tables(), self.lowest_subscript());
        let (name, first) = (tables.name_at(array), tables.typed_elements(array.value));
        let bounds: Vec<u16> = tables.typed_bounds(array.value).rev().collect();
        let size = u16::from(name.kind().size());
        let value = |position| {
            let index = stored_index(&bounds, position);
            self.typed_value(first.wrapping_add(index.wrapping_mul(size)), name.kind())
        };
        Variable {
            name: name.to_string(),
            values: (0..array.end.saturating_sub(first) / size).map(value).collect(),
            bounds: bounds.iter().map(|bound| (base, bound.wrapping_add(base).wrapping_sub(1))).collect(),
        }
    }

    /// The name and type of the variable, function or array that an address lies in.
    pub(in crate::microsoft) fn typed_owner(&self, address: u16) -> Option<(String, VariableType)> {
        let tables = self.tables();
        let mut entries = tables.typed_variables().chain(tables.typed_arrays());
        let name = tables.name_at(entries.find(|entry| (entry.value..entry.end).contains(&address))?);
        Some((name.to_string(), name.kind()))
    }

    /// Gives a value to the variable or element at an address.
    pub(in crate::microsoft) fn assign_argument(&mut self, address: u16, value: Argument) -> Result<(), Error> {
        let (_, kind) = self.typed_owner(address).ok_or_else(|| Error::because(Code::Syntax, "expected a variable"))?;
        match value {
            Argument::Text(text) if kind == VariableType::Text => self.core().new_text(&text)?,
            Argument::Typed(number) if kind != VariableType::Text => self.work.value = number,
            _ => return Err(Code::TypeMismatch.into()),
        }
        self.assign_typed(address, kind)
    }

    /// The open `FOR` loops and subroutines.
    pub(in crate::microsoft) fn typed_frame_view(&self) -> Vec<Frame> {
        let describe = |frame: u16| match self.ram[frame] {
            token::GOSUB => self.place_of(self.word(frame.wrapping_add(GOSUB_TEXT)).wrapping_sub(1)).map(Frame::Gosub),
            token::FOR => {
                let (step, precision) = self.step_of(frame);
                Some(Frame::For {
                    variable: self.typed_owner(self.word(frame.wrapping_add(VARIABLE)))?.0,
                    limit: self.typed_value(step.wrapping_add(precision as u16), VariableType::Number(precision)),
                    step: self.typed_value(step, VariableType::Number(precision)),
                    place: self.place_after(self.word(frame.wrapping_add(BODY)))?,
                })
            }
            _ => None,
        };
        self.open_frames().filter_map(describe).collect()
    }
}
