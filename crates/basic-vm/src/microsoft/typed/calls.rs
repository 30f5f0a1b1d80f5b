//! The functions of `DEF FN`. A function's variable holds the address after its name in the definition.
//!
//! The parameters are variables in a block of their own, which is searched first. A call keeps its caller's block on
//! the stack.
//!
//! ```text
//! block  address of the caller's block | length of the variables | variables
//! ```

use basic_number::microsoft::Stored;
use basic_syntax::Type;

use super::layout::{ACTIVE_FUNCTIONS, BLOCK_HEADER, BLOCK_LENGTH, END_OF_TEMPORARIES, NEW_BLOCK, PARAMETERS};
use super::names::{LongName, Lookup, VariableType};
use super::variables::move_cost;
use crate::microsoft::basic::{Activation, Basic, Flow};
use crate::microsoft::cache::Cache;
use crate::microsoft::devices::Devices;
use crate::microsoft::error::{Code, Error};
use crate::microsoft::op::{Site, Unit};

mod cost {
    basic_time::costs! {
        // FNDOER
        PARAMETERS = 117, PARAMETER = 1404, NAME_LETTER = 79, CALL = 564, BLOCK_BYTE = 48, RETURN = 427,
        CHECK_TEXT = 83, RETURN_TEXT = 169, COPY = 239,
    }
}

/// The variables of the block that is being put together.
const NEW_PARAMETERS: u16 = NEW_BLOCK + BLOCK_HEADER;
/// The variables of a block must take fewer bytes than this.
const LONGEST_BLOCK: usize = 100;

fn demand(wanted: Type, found: Type) -> Result<(), Error> {
    if wanted == found { Ok(()) } else { Err(Code::TypeMismatch.into()) }
}

impl Basic {
    /// Pushes the address of a function's variable on the word stack, and then the size of its result.
    pub(super) fn push_function(&mut self, lookup: &Lookup) -> Result<(), Error> {
        let function = self.typed_address(lookup)?;
        if self.word(function) == 0 {
            return Err(Error::because(Code::UndefinedFunction, format!("no DEF {} has been run", lookup.name)));
        }
        self.work.words.extend([function, lookup.name.kind().size().into()]);
        Ok(())
    }

    /// Puts an argument aside: a number as a value and a zero word, a string as its descriptor and a one.
    pub(super) fn hold_argument(&mut self, of: Type) {
        match of {
            Type::Number => self.work.values.push(self.work.value),
            Type::Text => self.work.words.push(self.work.text),
        }
        self.work.words.push((of == Type::Text).into());
    }

    /// Reads the names in a definition's brackets, and gives the address after those.
    fn parameter_names(&mut self, mut at: u16, count: u8) -> Result<(Vec<LongName>, u16), Error> {
        let mismatch = || Error::because(Code::Syntax, "the function is defined with another number of parameters");
        let mut names = Vec::new();
        if (self.ram[at] == b'(') != (count > 0) {
            return Err(mismatch());
        }
        for index in 1..=count {
            let name;
            (name, at) = self.scan(at, |text| {
                text.check();
                text.name()
            });
            let name =
                name.filter(|_| self.ram[at] == if index == count { b')' } else { b',' }).ok_or_else(mismatch)?;
            let lookup = Lookup { search: self.tables().find_typed_variable(&name), name };
            self.typed_address(&lookup)?;
            names.push(lookup.name);
        }
        if count > 0 {
            self.charge(cost::PARAMETERS);
            (_, at) = self.scan(at, |text| text.check());
        }
        Ok((names, at))
    }

    /// The function that is about to be called, which lies on the word stack under so many arguments.
    fn function_below_arguments(&self, count: u8) -> u16 {
        let mut words = self.work.words.iter().rev().copied();
        for _ in 0..count {
            if words.next().is_some_and(|is_text| is_text != 0) {
                words.next();
            }
        }
        let _result_size = words.next();
        words.next().unwrap_or_default()
    }

    /// Calls a function, which is to return to the instruction `next`.
    pub(super) fn call_typed(&mut self, cache: &Cache, count: u8, next: usize) -> Result<Flow, Error> {
        let function = self.function_below_arguments(count);
        let (names, body) = self.parameter_names(self.word(function), count)?;
        let length = self.bind(&names)?;
        let (result_size, _) = (self.pop_word(), self.pop_word());

        let outer_size = BLOCK_HEADER + self.tables().block_length(PARAMETERS);
        let depth = self.calls.last().map_or(0, |call| call.depth).saturating_add(self.site.depth);
        self.typed_guard(self.site.depth.saturating_add(outer_size))?;
        // The earlier blocks lie above this one, and no expression uses the stack's memory.
        let outer = self.work.stack.saturating_sub(self.kept_parameters()).saturating_sub(outer_size);
        self.copy_block(PARAMETERS, outer, outer_size);
        self.copy_block(NEW_PARAMETERS, PARAMETERS + BLOCK_HEADER, length);
        self.set_word(PARAMETERS, outer);
        self.set_word(PARAMETERS + BLOCK_LENGTH, length);
        self.set_word(ACTIVE_FUNCTIONS, self.word(ACTIVE_FUNCTIONS).wrapping_add(1));
        self.charge(cost::CALL);

        self.calls.push(Activation {
            caller: self.site,
            instruction: Some(next),
            function,
            parameter: result_size,
            hidden_value: Stored::default(),
            depth,
        });
        let body = Unit::Body(body);
        Ok(self.continue_at(cache.start_of(body), Site::start_of(body, self.line)))
    }

    /// The bytes of stack that hold the parameters of the functions which have called others.
    pub(super) fn kept_parameters(&self) -> u16 {
        Some(self.word(PARAMETERS)).filter(|&block| block != 0).map_or(0, |block| self.work.stack.saturating_sub(block))
    }

    /// Makes a block of the arguments, from the last, and gives its length.
    fn bind(&mut self, names: &[LongName]) -> Result<u16, Error> {
        let mut length = 0;
        for name in names.iter().rev() {
            let (kind, value) = (name.kind(), length + name.bytes().len());
            demand(kind.value_type(), if self.pop_word() != 0 { Type::Text } else { Type::Number })?;
            if value + usize::from(kind.size()) >= LONGEST_BLOCK {
                return Err(Error::because(Code::IllegalQuantity, "the function's parameters take too much room"));
            }
            self.charge(cost::PARAMETER + cost::NAME_LETTER * name.rest() + move_cost(kind) * 2);
            if let VariableType::Number(precision) = kind {
                let argument = self.pop_value();
                self.set_typed(argument);
                self.convert(precision)?;
            } else {
                self.charge(cost::CHECK_TEXT);
                self.work.text = self.pop_word();
            }
            self.ram.write_all(NEW_PARAMETERS + length as u16, name.bytes());
            self.assign_typed(NEW_PARAMETERS + value as u16, kind)?;
            length = value + usize::from(kind.size());
            // A collection must find the strings that have been bound so far.
            self.set_word(NEW_BLOCK + BLOCK_LENGTH, length as u16);
        }
        self.set_word(NEW_BLOCK + BLOCK_LENGTH, 0);
        Ok(length as u16)
    }

    fn copy_block(&mut self, from: u16, to: u16, length: u16) {
        self.charge(cost::BLOCK_BYTE * length.into());
        (0..length).for_each(|offset| self.ram[to.wrapping_add(offset)] = self.ram[from.wrapping_add(offset)]);
    }

    pub(super) fn end_typed_call(&mut self, devices: &mut dyn Devices, of: Type) -> Result<Flow, Error> {
        let Some(kind) = self.calls.last().map(|call| VariableType::of_size(call.parameter as u8)) else {
            return Ok(Flow::Leave);
        };
        demand(kind.value_type(), of)?;
        self.charge(cost::RETURN + cost::RETURN_TEXT.only_if(of == Type::Text));
        if let VariableType::Number(precision) = kind {
            self.convert(precision)?;
            self.report_alert(devices)?;
        } else if self.work.text >= END_OF_TEMPORARIES {
            // The string may be a parameter's, which is about to go.
            self.charge(cost::COPY);
            let source = self.work.text;
            let copy = self.core().duplicate(source)?;
            self.core().push_temporary(copy)?;
        }
        let outer = self.word(PARAMETERS);
        self.copy_block(outer, PARAMETERS, BLOCK_HEADER + self.tables().block_length(outer));
        self.set_word(ACTIVE_FUNCTIONS, self.word(ACTIVE_FUNCTIONS).saturating_sub(1));
        Ok(self.calls.pop().map_or(Flow::Leave, |call| self.continue_at(call.instruction, call.caller.after_wait())))
    }

    /// Ends every function that is running.
    pub(in crate::microsoft) fn forget_parameters(&mut self) {
        [PARAMETERS, PARAMETERS + BLOCK_LENGTH, NEW_BLOCK + BLOCK_LENGTH, ACTIVE_FUNCTIONS]
            .into_iter()
            .for_each(|at| self.set_word(at, 0));
    }
}
