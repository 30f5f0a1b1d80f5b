//! What switching on and `CLEAR` do beyond the family's own: the room for the stack, and the settings that are reset.

use super::layout::{BASE, DEFAULT_TYPES, EMPTY_TEXT, HANDLER, HAS_BASE, IS_HANDLING, LETTERS, STACK_TOP};
use super::names::VariableType;
use crate::microsoft::basic::Basic;
use crate::microsoft::error::{Code, Error};

/// The size of the stack until `CLEAR` sets another.
const FIRST_STACK: u16 = 512;
/// `CLEAR` refuses a stack that is no larger than this.
const SMALLEST_STACK: u16 = 78;
/// It also refuses to leave no more than this between the program and the stack.
const LEAST_ROOM: u16 = 20;

impl Basic {
    /// Gives the top of memory to the stack, when the machine is switched on.
    pub(in crate::microsoft) fn start_typed(&mut self, top: u16) {
        self.set_word(STACK_TOP, top);
        self.set_word(self.rules.pointers.memory_top, top.wrapping_sub(FIRST_STACK));
        self.ram.set_array(EMPTY_TEXT, *b"\0Ok");
        self.seed_typed(None);
    }

    /// The numbers in `CLEAR , [top of memory] , [size of stack]`.
    pub(super) fn reserve(&mut self, has_top: bool, has_stack: bool) -> Result<(), Error> {
        let (old_top, strings) = (self.word(STACK_TOP), self.rules.pointers.memory_top);
        let stack = if has_stack { self.pop_word() } else { old_top.wrapping_sub(self.word(strings)) };
        let top = if has_top { self.pop_word() } else { old_top };
        if top == 0 || stack == 0 {
            return Err(Code::IllegalQuantity.into());
        } else if stack <= SMALLEST_STACK
            || top.saturating_sub(stack) <= self.variables_start().saturating_add(LEAST_ROOM)
        {
            return Err(Error::because(Code::OutOfMemory, format!("a stack of {stack} bytes cannot end at {top}")));
        }
        self.set_word(STACK_TOP, top);
        self.set_word(strings, top - stack);
        Ok(())
    }

    /// What `CLEAR` and `RUN` forget beside the variables.
    pub(in crate::microsoft) fn clear_typed(&mut self) {
        self.ram.write_all(DEFAULT_TYPES, &[VariableType::SINGLE.size(); LETTERS]);
        self.restart_random();
        self.set_word(HANDLER, 0);
        [IS_HANDLING, BASE, HAS_BASE].into_iter().for_each(|flag| self.ram[flag] = 0);
        self.forget_parameters();
    }
}
