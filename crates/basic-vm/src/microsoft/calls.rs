//! The functions of `DEF FN`. A function's variable holds the addresses of its body and of its parameter.
//!
//! ```text
//! name | body | parameter | the body's first byte, on the C64
//! ```

use super::basic::{Activation, Basic, Flow, Phase};
use super::cache::Cache;
use super::error::{Code, Error};
use super::op::{Site, Unit};
use super::tables::{Kind, NAME_SIZE};

impl Basic {
    pub(super) fn define(&mut self, body: u16) {
        let (parameter, function) = (self.pop_word(), self.pop_word());
        self.set_word(function, body);
        self.set_word(function.wrapping_add(2), parameter);
        if self.rules.function_keeps_first_byte {
            self.ram[function.wrapping_add(4)] = self.ram[body];
        }
    }

    /// Notes the parameter of the function on top of the word stack as the last variable.
    pub(super) fn note_parameter(&mut self) {
        let function = self.work.words.last().copied().unwrap_or_default();
        self.note_value(self.word(function.wrapping_add(2)));
    }

    /// Calls the function on the word stack, which is to return to the instruction `next`.
    pub(super) fn call(&mut self, cache: &Cache, next: usize) -> Result<Flow, Error> {
        let function = self.pop_word();
        let (body, parameter) = (Unit::Body(self.word(function)), self.word(function.wrapping_add(2)));
        if parameter >> 8 == 0 {
            let name = self.tables().key_at(function.wrapping_sub(NAME_SIZE));
            return Err(Error::because(Code::UndefinedFunction, format!("no DEF {name} has been run")));
        }
        let hidden_value = self.tables().stored(parameter);
        self.core().assign(parameter, Kind::Real)?;
        let depth = self.calls.last().map_or(0, |call| call.depth).saturating_add(self.site.depth);
        self.calls.push(Activation {
            caller: self.site,
            instruction: Some(next),
            function,
            parameter,
            hidden_value,
            depth,
        });
        Ok(self.continue_at(cache.start_of(body), Site::start_of(body, self.line)))
    }

    pub(super) fn end_call(&mut self) -> Flow {
        let Some(call) = self.calls.pop() else { return Flow::Leave };
        self.core().set_stored(call.parameter, call.hidden_value);
        self.continue_at(call.instruction, call.caller.after_wait())
    }

    /// Goes straight to the instruction of a site, if that is known and compiled code may go on.
    pub(super) fn continue_at(&mut self, instruction: Option<usize>, site: Site) -> Flow {
        instruction.filter(|_| !self.must_leave()).map_or_else(
            || {
                (self.site, self.phase) = (site, Phase::Within(site));
                Flow::Leave
            },
            Flow::Instruction,
        )
    }
}
