//! The system variables that say where the ROM is within a statement: CH_ADD, DEST, STRLEN, FLAGX and ERR_SP.
//!
//! Compiled code has no need of them, so they are worked out only when a program looks at them or changes them.

use basic_syntax::{Keyword, Type};
use basic_time::Cycles;

use super::basic::{Basic, Cursor, Extent, Phase, Position, Purpose, Skip};
use super::code::{Op, Unit};
use super::devices::Devices;
use super::error::{Code, Error, Result};
use super::rules::{Flow, RAM_START, Rules};
use super::run::Yield;
use super::variables::{NUMBER, STRING};
use crate::Step;

// The bits of FLAGX.
const WHOLE_STRING: u8 = 1;
const NEW_VARIABLE: u8 = 2;
/// The bit of a variable's first byte that a number's has and a string's lacks.
const NOT_STRING: u8 = NUMBER ^ STRING;
/// The host gets no turn while machine code has an expression evaluated, so that may enter and leave only this many
/// functions and strings.
const MOST_NESTED_EVALUATIONS: u32 = 1000;

impl Basic {
    /// Whether `PEEK` of this address needs [`Basic::work_out_variables`].
    #[inline]
    pub(super) fn is_worked_out(&self, address: u16) -> bool {
        let system = self.system();
        let is_in = |variable: u16| address.wrapping_sub(variable) < 2;
        (system.dest..=system.strlen + 1).contains(&address)
            && (address == system.flagx || is_in(system.ch_add) || is_in(system.dest) || is_in(system.strlen))
    }

    /// Whether the address is that of either byte of CH_ADD.
    #[inline]
    pub fn is_text_pointer(&self, address: u16) -> bool {
        address.wrapping_sub(self.system().ch_add) < 2
    }

    /// The keyword of the running statement.
    pub fn keyword(&self) -> Option<Keyword> {
        let text = self.ram.slice(self.statement().text, usize::MAX);
        let start = text.iter().position(|&code| (self.codes().ignored)(code) == 0)?;
        Some(self.dialect().keyword_at(text, start)?.0)
    }

    pub(super) fn statement(&self) -> Position {
        self.callers.first().map_or(self.position, |caller| caller.position)
    }

    /// The index of the instruction that a position is waiting in.
    fn waiting_instruction(&mut self, position: Position) -> Option<usize> {
        let start = self.code_start(position.unit, position.text);
        self.find_action(start, position)
    }

    /// The address that the ROM has read up to, while a device has been called.
    fn text_reached(&mut self) -> Option<u16> {
        let index = self.waiting_instruction(self.position)?;
        Some(self.position.text.wrapping_add(self.cache.code[index].reached))
    }

    /// Gives CH_ADD, DEST, STRLEN and FLAGX the values that the ROM's have, while a device has been called.
    pub fn work_out_variables(&mut self) {
        if let Some(address) = self.text_reached() {
            self.set_system_word(self.system().ch_add, address);
        }
        let statement = self.statement();
        let Some(index) = self.waiting_instruction(statement).filter(|&index| self.cache.code[index].is_assigning)
        else {
            return;
        };
        let stores = |op| matches!(op, Op::StoreNumber(_) | Op::For(..) | Op::StoreElement | Op::StoreText(_));
        let mut rest = self.cache.code[index..].iter().take_while(|instruction| !instruction.op.ends_unit());
        if let Some(&store) = rest.find(|instruction| stores(instruction.op)) {
            self.describe_target(store.op, statement.text.wrapping_add(store.at));
        }
    }

    /// DEST is at a string's first character, just before a number, or at the name in the text if the variable is new.
    /// STRLEN is a string's length, unless that is new.
    fn describe_target(&mut self, store: Op, text: u16) {
        let (system, cursor) = (self.system(), self.cursors.first().copied().unwrap_or_default());
        let (destination, flags) = match store {
            Op::StoreNumber(slot) | Op::For(slot, _) => {
                self.note_name(self.tariff.rules, self.key(slot).first);
                match self.search_variables(self.key(slot)).at {
                    Some(address) => (address.wrapping_add(self.value_offset(slot) - 1), 0),
                    None => (text.wrapping_add(matches!(store, Op::For(..)).into()), NEW_VARIABLE),
                }
            }
            Op::StoreText(first_byte) if cursor.extent == Extent::New => {
                self.note_name(self.tariff.rules, first_byte);
                (text, NEW_VARIABLE)
            }
            Op::StoreText(_) => {
                self.set_system_word(system.strlen, cursor.length);
                (cursor.start, if cursor.extent == Extent::Whole { WHOLE_STRING } else { 0 })
            }
            _ => {
                self.note_array(self.tariff.rules, cursor);
                (cursor.start.wrapping_sub(1), 0)
            }
        };
        self.set_system_word(system.dest, destination);
        self.ram[system.flagx] = flags;
    }

    /// Leaves in STRLEN what looking up a variable to assign to does: its first byte, and above that the ROM's working
    /// copy, which is doubled and never marked as a string's.
    #[inline(always)]
    pub(super) fn note_name(&mut self, rules: &Rules, first_byte: u8) {
        self.set_system_word(rules.system.strlen, u16::from_le_bytes([first_byte, (first_byte | NOT_STRING) << 1]));
    }

    /// For an element it leaves the address before the array's first.
    #[inline(always)]
    pub(super) fn note_array(&mut self, rules: &Rules, element: Cursor) {
        self.set_system_word(
            rules.system.strlen,
            element.start.wrapping_sub(element.index.wrapping_mul(5)).wrapping_sub(1),
        );
    }

    /// Goes on from CH_ADD, which `POKE` or machine code may have moved to the end of a statement.
    ///
    /// False if it has been moved anywhere else. The statement then goes on as if it had not.
    pub fn follow_text_pointer(&mut self) -> bool {
        let Some(reached) = self.text_reached() else { return true };
        let (text, codes) = (self.position.text, self.codes());
        let visible = |&address: &u16| (codes.ignored)(self.ram[address]) == 0;
        let address = (self.system_word(self.system().ch_add)..u16::MAX).find(visible).unwrap_or(u16::MAX);
        let code = self.ram[address];
        let ends_statement = code == codes.line_end || code == b':' && self.tariff.rules.flow == Flow::ByStatement;
        if address != reached && ends_statement && self.callers.is_empty() {
            self.skip = Some(Skip { from: reached.wrapping_sub(text), to: address.wrapping_sub(text) });
        }
        // A call to a device begins with CH_ADD at its keyword, and a state of version 1 still has it there.
        address == reached || address == text.wrapping_add(self.position.at) || self.skip.is_some()
    }

    /// Evaluates the expression at CH_ADD for machine code. Its value is stacked, and CH_ADD is left after it.
    pub fn evaluate_for_machine_code(&mut self, devices: &mut dyn Devices) -> Result<Type> {
        let (depth, ch_add) = (self.depth, self.system().ch_add);
        (self.alarm, self.suspended) = (Cycles::ZERO, false);
        self.enter_unit(Unit::Expression, self.word(ch_add), Purpose::Outside)?;
        for _ in 0..MOST_NESTED_EVALUATIONS {
            match self.run_compiled(devices, Step::Statement)? {
                Yield::Answered => {
                    self.depth = depth;
                    self.set_word(ch_add, self.evaluated.1);
                    return Ok(self.evaluated.0);
                }
                Yield::Alarm if !self.suspended => {}
                _ => break,
            }
        }
        Err(Error::new(Code::Nonsense, "basic-run cannot evaluate USR, or so many functions, for machine code"))
    }

    /// The machine code that an error returns to, if the program has put the address of some where ERR_SP points.
    pub fn error_handler(&self) -> Option<u16> {
        let stack = self.system_word(self.system().err_sp);
        Some(self.word(stack))
            .filter(|&handler| self.tariff.rules.has_error_handlers && stack.min(handler) >= RAM_START)
    }

    /// Whether ERR_SP has been moved down to the address that each statement returns to, as with
    /// `POKE 23613,PEEK 23730-5`. BREAK and errors then lead on to the next statement.
    #[cold]
    pub(super) fn ignores_errors(&self) -> bool {
        self.tariff.rules.has_error_handlers
            && self.system_word(self.system().err_sp) == self.stack_base.wrapping_sub(2)
    }

    /// Goes on after a statement that has failed, or gives the error back. If the statement has not been read to its
    /// end, the original fails again for ever, and we report the error instead.
    pub(super) fn ignore_error(&mut self, error: Error) -> Result<()> {
        if error.code() == Code::Ok || !self.ignores_errors() || !self.callers.is_empty() {
            return Err(error);
        }
        let start = self.code_start(self.position.unit, self.position.text);
        let mut reached = None;
        for index in start.. {
            let instruction = self.cache.code[index];
            match instruction.op {
                Op::End(successor) if reached == Some(instruction.at) => {
                    let err_nr = self.system().err_nr;
                    self.ram[err_nr] = error.code().number().wrapping_sub(1);
                    self.abandon_statement();
                    self.phase = Phase::Before;
                    return self.end_statement(self.tariff.rules, successor);
                }
                op if op.ends_unit() => break,
                _ if instruction.at == self.position.at => reached = Some(instruction.reached),
                _ => {}
            }
        }
        Err(error)
    }
}
