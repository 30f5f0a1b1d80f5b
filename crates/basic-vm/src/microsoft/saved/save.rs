//! From the interpreter to its saved form.

use std::collections::BTreeSet;

use basic_number::microsoft::Accumulator;

use super::{
    Activity, Argument, Call, Continuation, Evaluation, Failure, Interpreter, Items, Number, Position, Progress,
    Source, Text,
};
use crate::Ram;
use crate::microsoft::basic::{self, Activation, Basic, Ending, Phase};
use crate::microsoft::compile::waits_in;
use crate::microsoft::op::{Site, Unit};
use crate::microsoft::tables::Tables;
use crate::microsoft::{Error, Version, argument};

impl Basic {
    /// All that [`Basic::restore`] needs, apart from the version.
    pub fn save(&self) -> Interpreter {
        let site = match self.phase {
            Phase::Within(site) => site,
            _ => Site { waits: 0, ..self.site },
        };
        let typed = self.work.values.iter().chain(self.rules.is_typed.then_some(&self.work.value));
        Interpreter {
            memory: self.ram.bytes().to_vec(),
            cycles: self.now(),
            ram_top: self.ram_top,
            stack_pointer: self.work.stack,
            line: self.line,
            activity: self.saved_activity(),
            position: self.saved_position(site),
            evaluation: Evaluation {
                accumulator: self.number.into(),
                descriptor: self.work.text,
                temporaries: self.work.temporaries,
                operands: self.work.operands.iter().map(|operand| operand.to_accumulator().into()).collect(),
                typed: typed.map(|number| number.bytes().collect()).collect(),
                words: self.work.words.clone(),
                arguments: self.arguments.iter().map(|argument| self.saved_argument(argument)).collect(),
                calls: self.calls.iter().map(|call| self.saved_call(call)).collect(),
            },
            items: Items { source: self.source.into(), pointer: self.item },
            continuation: self.continuation.map(|(separator, line)| Continuation { separator, line }),
            is_tracing: self.is_tracing,
            is_polling: self.is_polling,
            has_jumped: self.has_jumped,
            hooked_operands: (self.calls.iter().map(|call| call.caller.unit).chain([site.unit]))
                .collect::<BTreeSet<_>>()
                .into_iter()
                .flat_map(|unit| self.hooked_operands_of(unit).iter().map(move |&extent| (unit.into(), extent)))
                .collect(),
        }
    }

    fn saved_activity(&self) -> Activity {
        match self.phase {
            Phase::Idle | Phase::Running => Activity::Idle,
            Phase::Entered(ref line) => Activity::Entered(line.clone()),
            Phase::Between(separator) => Activity::CheckingBreak(separator),
            Phase::Polled(separator) => Activity::Passing(separator),
            Phase::Before { separator, is_reported } => Activity::Starting { separator, is_reported },
            Phase::Within(_) => Activity::Continuing,
            Phase::Resuming => Activity::Resuming,
            Phase::Listing { line, last } => Activity::Listing { line, last },
            Phase::Ending(Ending::Finished) => Activity::Finished,
            Phase::Ending(Ending::Break) => Activity::Interrupted,
            Phase::Ending(Ending::Failed(ref error)) => Activity::Failed(Failure::new(self.rules.version, error)),
            Phase::Trapped(ref error) => Activity::Trapped(Failure::new(self.rules.version, error)),
        }
    }

    fn saved_position(&self, site: Site) -> Position {
        let text = site.unit.into();
        let progress = Progress::after(site.waits, text, &self.as_compiled(site.unit), self.rules.version);
        Position { text, progress, address: site.address, stack_bytes: site.depth }
    }

    fn saved_call(&self, call: &Activation) -> Call {
        Call {
            caller: self.saved_position(call.caller.after_wait()),
            function: call.function,
            parameter: call.parameter,
            hidden_value: call.hidden_value.0,
        }
    }

    fn saved_argument(&self, argument: &argument::Argument) -> Argument {
        match *argument {
            argument::Argument::Number(number) => Argument::Number(number.into()),
            argument::Argument::Typed(number) => Argument::Typed(number.bytes().collect()),
            argument::Argument::Text(ref text) => Argument::Text(text.clone()),
            argument::Argument::Variable(address) => Argument::Variable(address),
            argument::Argument::Array(array) => Argument::Array(array.header),
            argument::Argument::Line(number) => Argument::Line(number),
            argument::Argument::Word(keyword) => Argument::Token(self.dialect().token(keyword).unwrap_or_default()),
            argument::Argument::Mark(mark) => Argument::Mark(mark),
        }
    }
}

impl Progress {
    /// The progress of a text in `ram` once the first `count` things in it that can wait have begun.
    pub fn after(count: u16, text: Text, ram: &Ram, version: Version) -> Self {
        let Some(last) = usize::from(count).checked_sub(1) else { return Self::Start };
        let waits = waits_in(Tables { ram, rules: version.rules() }, text.into());
        waits.get(last).copied().unwrap_or(Self::Overwritten)
    }
}

impl Failure {
    /// An error in the words of a version.
    pub fn new(version: Version, error: &Error) -> Self {
        let name = error.name(version.rules()).into();
        Self { name, cause: error.0.cause.clone(), address: error.0.address }
    }
}

impl From<Text> for Unit {
    fn from(text: Text) -> Self {
        match text {
            Text::Statement(separator) => Self::Statement(separator),
            Text::Redirected { separator, pointer } => Self::Redirected { separator, pointer },
            Text::FunctionBody(address) => Self::Body(address),
        }
    }
}

impl From<Unit> for Text {
    /// The other kinds of unit are run to their end within one call of a device.
    fn from(unit: Unit) -> Self {
        match unit {
            Unit::Body(address) => Self::FunctionBody(address),
            Unit::Redirected { separator, pointer } => Self::Redirected { separator, pointer },
            unit => Self::Statement(unit.address()),
        }
    }
}

impl From<Accumulator> for Number {
    fn from(number: Accumulator) -> Self {
        Self {
            sign: number.sign_byte(),
            exponent: number.exponent(),
            mantissa: number.mantissa(),
            rounding: number.rounding_byte(),
        }
    }
}

impl From<basic::Source> for Source {
    fn from(source: basic::Source) -> Self {
        match source {
            basic::Source::Data => Self::Data,
            basic::Source::Answer => Self::Answer,
            basic::Source::Items => Self::File,
            basic::Source::Key => Self::Key,
        }
    }
}
