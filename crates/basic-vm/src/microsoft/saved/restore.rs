//! From the saved form to the interpreter. Values that no run could have left are refused.
//!
//! Memory and addresses need no check, since a program can POKE them to anything.

use basic_number::microsoft::{Accumulator, Operand, Stored, typed};
use basic_time::Cycles;

use super::{Activity, Argument, Call, Evaluation, Failure, Interpreter, Number, Position, Progress, Source};
use crate::Ram;
use crate::microsoft::basic::{self, Activation, Basic, Ending, Phase};
use crate::microsoft::compile::waits_in;
use crate::microsoft::op::Site;
use crate::microsoft::tables::Tables;
use crate::microsoft::{Error, Version, argument};

/// Thousands of years on any of the machines, and far enough from the end of a `u64` that no sum overflows.
const LATEST: Cycles = Cycles(1 << 58);
/// Each waiting value takes at least a byte of the ROM's stack.
const MOST_WAITING: usize = 0x1_0000;
/// No line buffer or string is longer.
const LONGEST_TEXT: usize = 255;

/// A saved value that the interpreter could never have held.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Impossible(&'static str);

fn ensure(holds: bool, otherwise: &'static str) -> Result<(), Impossible> {
    if holds { Ok(()) } else { Err(Impossible(otherwise)) }
}

fn typed_number(bytes: &[u8]) -> Result<typed::Number, Impossible> {
    typed::Number::from_bytes(bytes).ok_or(Impossible("a number has the size of no type"))
}

impl Basic {
    /// An interpreter that goes on as the one that was [saved](Basic::save) would have.
    ///
    /// # Errors
    /// If a value is impossible.
    pub fn restore(version: Version, saved: &Interpreter) -> Result<Self, Impossible> {
        ensure(saved.cycles <= LATEST, "BASIC's clock is thousands of years on")?;
        let mut basic = Self::new(version);
        basic.ram = Ram::from_bytes(&saved.memory).ok_or(Impossible("memory is not 64K long"))?;
        basic.set_now(saved.cycles);
        (basic.ram_top, basic.work.stack, basic.line) = (saved.ram_top, saved.stack_pointer, saved.line);
        ensure(saved.hooked_operands.len() <= LONGEST_TEXT, "more operands are under way than a line can hold")?;
        for &(text, extent) in &saved.hooked_operands {
            basic.hooked_operands.entry(text.into()).or_default().push(extent);
        }
        basic.site = basic.restored_site(saved.position)?;
        basic.phase = basic.restored_phase(&saved.activity)?;
        basic.restore_evaluation(&saved.evaluation)?;
        (basic.source, basic.item) = (saved.items.source.into(), saved.items.pointer);
        basic.continuation = saved.continuation.map(|place| (place.separator, place.line));
        (basic.is_tracing, basic.is_polling, basic.has_jumped) = (saved.is_tracing, saved.is_polling, saved.has_jumped);
        basic.notes_variables = basic.tables().peeks_last_variable();
        let place = basic.place_of(basic.statement_site().unit.start(basic.tables()));
        basic.is_line_poked = place.is_some_and(|place| place.line != basic.line);
        Ok(basic)
    }

    fn restored_site(&self, position: Position) -> Result<Site, Impossible> {
        let unit = position.text.into();
        let waits = match position.progress {
            Progress::Start => 0,
            Progress::Overwritten => u16::MAX,
            progress => {
                let index = waits_in(Tables { ram: &self.as_compiled(unit), rules: self.rules }, unit)
                    .iter()
                    .position(|&wait| wait == progress);
                index.ok_or(Impossible("BASIC waits at a place where its statement has nothing to wait for"))? as u16
                    + 1
            }
        };
        Ok(Site { waits, address: position.address, depth: position.stack_bytes, ..Site::start_of(unit, self.line) })
    }

    fn restored_phase(&self, activity: &Activity) -> Result<Phase, Impossible> {
        Ok(match *activity {
            Activity::Idle => Phase::Idle,
            Activity::Entered(ref line) => {
                ensure(line.len() <= LONGEST_TEXT, "the line that was entered is longer than any buffer")?;
                Phase::Entered(line.clone())
            }
            Activity::CheckingBreak(separator) => Phase::Between(separator),
            Activity::Passing(separator) => Phase::Polled(separator),
            Activity::Starting { separator, is_reported } => Phase::Before { separator, is_reported },
            Activity::Continuing => Phase::Within(self.site),
            Activity::Resuming => Phase::Resuming,
            Activity::Listing { line, last } => Phase::Listing { line, last },
            Activity::Finished => Phase::Ending(Ending::Finished),
            Activity::Interrupted => Phase::Ending(Ending::Break),
            Activity::Failed(ref failure) => Phase::Ending(Ending::Failed(self.restored_error(failure)?)),
            Activity::Trapped(ref failure) => Phase::Trapped(self.restored_error(failure)?),
        })
    }

    fn restored_error(&self, failure: &Failure) -> Result<Error, Impossible> {
        ensure(failure.name.len() <= LONGEST_TEXT, "an error's name is longer than any message")?;
        let mut error = Error::named(self.rules, &failure.name, &failure.cause);
        error.0.address = failure.address;
        Ok(error)
    }

    fn restore_evaluation(&mut self, saved: &Evaluation) -> Result<(), Impossible> {
        let waiting =
            [saved.operands.len(), saved.typed.len(), saved.words.len(), saved.arguments.len(), saved.calls.len()];
        ensure(waiting.iter().all(|&count| count <= MOST_WAITING), "more values wait than BASIC's stack can hold")?;
        ensure(
            saved.temporaries <= self.rules.descriptors.most_temporaries,
            "more temporary strings are in use than BASIC has descriptors for",
        )?;
        (self.work.text, self.work.temporaries) = (saved.descriptor, saved.temporaries);
        self.number = saved.accumulator.try_into()?;
        self.work.words.clone_from(&saved.words);
        self.work.values = saved.typed.iter().map(|bytes| typed_number(bytes)).collect::<Result<_, _>>()?;
        self.work.value = self.work.values.pop().unwrap_or_default();
        for &operand in &saved.operands {
            self.work.operands.push(Operand::unrounded(operand.try_into()?));
        }
        for argument in &saved.arguments {
            self.arguments.push(self.restored_argument(argument)?);
        }
        for call in &saved.calls {
            self.calls.push(self.restored_call(call)?);
        }
        Ok(())
    }

    fn restored_argument(&self, saved: &Argument) -> Result<argument::Argument, Impossible> {
        Ok(match *saved {
            Argument::Number(number) => argument::Argument::Number(number.try_into()?),
            Argument::Typed(ref bytes) => argument::Argument::Typed(typed_number(bytes)?),
            Argument::Text(ref text) => {
                ensure(text.len() <= LONGEST_TEXT, "a string is longer than 255 characters")?;
                argument::Argument::Text(text.clone())
            }
            Argument::Variable(address) => argument::Argument::Variable(address),
            Argument::Array(header) => argument::Argument::Array(self.tables().array(header)),
            Argument::Line(number) => argument::Argument::Line(number),
            Argument::Token(wanted) => {
                let keyword = self.dialect().keywords().find(|&(_, _, token)| token == wanted);
                argument::Argument::Word(keyword.ok_or(Impossible("a token is none of this BASIC's"))?.0)
            }
            Argument::Mark(mark) => argument::Argument::Mark(mark),
        })
    }

    fn restored_call(&self, saved: &Call) -> Result<Activation, Impossible> {
        let is_call = matches!(saved.caller.progress, Progress::FunctionCall(_) | Progress::Overwritten);
        ensure(is_call, "a function returns to a place that calls none")?;
        let after = self.restored_site(saved.caller)?;
        Ok(Activation {
            caller: Site { waits: after.waits - 1, ..after },
            instruction: None,
            function: saved.function,
            parameter: saved.parameter,
            hidden_value: Stored(saved.hidden_value),
            depth: self.calls.last().map_or(0, |call| call.depth).saturating_add(after.depth),
        })
    }
}

impl TryFrom<Number> for Accumulator {
    type Error = Impossible;

    fn try_from(number: Number) -> Result<Self, Impossible> {
        Self::exactly(number.sign, number.exponent, number.mantissa, number.rounding)
            .ok_or(Impossible("a number's mantissa lacks its top bit"))
    }
}

impl From<Source> for basic::Source {
    fn from(source: Source) -> Self {
        match source {
            Source::Data => Self::Data,
            Source::Answer => Self::Answer,
            Source::File => Self::Items,
            Source::Key => Self::Key,
        }
    }
}
