//! The Microsoft interpreter of version 1, which four machines share.

use basic_syntax::Keyword;
use basic_vm::Ram;
use basic_vm::microsoft::saved::{
    Activity, Argument, Call, Continuation, Evaluation, Failure, Interpreter, Items, Number, Position, Progress,
    Source, Text,
};
use basic_vm::microsoft::{Code, Error, Version};
use ciborium::Value;
use serde::Deserialize;
use serde_bytes::ByteBuf;

use super::fields::read;
use crate::state::StateError;

/// The version of BASIC that a machine's field `basic` names.
pub fn version(machine: &Value) -> Result<Version, StateError> {
    Ok(match read::<String>(machine, "basic.version")?.as_str() {
        "Altair" => Version::Altair,
        "Coco" => Version::Coco,
        "CocoDisk" => Version::CocoDisk,
        "Mc10" => Version::Mc10,
        "C64" => Version::C64,
        other => return Err(StateError(format!("version 1 had no BASIC called {other:?}"))),
    })
}

/// The interpreter in a machine's field `basic`.
pub fn interpreter(machine: &Value) -> Result<Interpreter, StateError> {
    let old: OldBasic = read(machine, "basic")?;
    let ram = Ram::from_bytes(&old.ram).ok_or_else(|| StateError("memory is not 64K long".into()))?;
    let migration = Migration { ram, version: version(machine)? };
    let site = if let OldPhase::Within(site) = old.phase { site } else { OldSite { waits: 0, ..old.site } };
    Ok(Interpreter {
        memory: old.ram.into_vec(),
        cycles: basic_time::Cycles(old.cycles),
        ram_top: old.ram_top,
        stack_pointer: old.work.stack,
        line: old.line,
        activity: migration.activity(old.phase)?,
        position: migration.position(site),
        evaluation: Evaluation {
            typed: Vec::new(),
            accumulator: number(old.number),
            descriptor: old.work.text,
            temporaries: old.work.temporaries,
            operands: old.work.operands.into_iter().map(number).collect(),
            words: old.work.words,
            arguments: old.arguments.into_iter().map(|argument| migration.argument(argument)).collect(),
            calls: old.calls.iter().map(|call| migration.call(call)).collect(),
        },
        items: Items { source: source(old.source), pointer: old.item },
        continuation: old.continuation.map(|(separator, line)| Continuation { separator, line }),
        is_tracing: old.is_tracing,
        is_polling: old.is_polling,
        has_jumped: false,
        hooked_operands: Vec::new(),
    })
}

#[derive(Deserialize)]
struct OldBasic {
    ram: ByteBuf,
    cycles: u64,
    phase: OldPhase,
    site: OldSite,
    line: u16,
    continuation: Option<(u16, u16)>,
    is_tracing: bool,
    is_polling: bool,
    number: u64,
    work: OldWork,
    arguments: Vec<OldArgument>,
    calls: Vec<OldCall>,
    ram_top: u16,
    source: OldSource,
    item: u16,
}

#[derive(Deserialize)]
enum OldPhase {
    Idle,
    Entered(Vec<u8>),
    Between(u16),
    Polled(u16),
    Before { separator: u16, is_reported: bool },
    Running,
    Within(OldSite),
    Resuming,
    Listing { line: u16, last: u16 },
    Ending(OldEnding),
}

#[derive(Deserialize)]
enum OldEnding {
    Finished,
    Break,
    Failed { message: OldMessage, cause: String, address: Option<u16> },
}

#[derive(Deserialize)]
enum OldMessage {
    Code(String),
    Device(String),
}

#[derive(Clone, Copy, Deserialize)]
struct OldSite {
    unit: OldUnit,
    /// How many things that can wait had begun, in the order in which the text runs them.
    waits: u16,
    address: u16,
    depth: u16,
}

#[derive(Clone, Copy, Deserialize)]
enum OldUnit {
    Statement(u16),
    Body(u16),
}

#[derive(Deserialize)]
struct OldWork {
    text: u16,
    operands: Vec<u64>,
    words: Vec<u16>,
    temporaries: u8,
    stack: u16,
}

#[derive(Deserialize)]
enum OldArgument {
    Number(u64),
    Text(Vec<u8>),
    Variable(u16),
    Array { header: u16 },
    Line(u16),
    Word(Keyword),
    Mark(u8),
}

#[derive(Deserialize)]
struct OldCall {
    caller: OldSite,
    function: u16,
    parameter: u16,
    hidden_value: [u8; 5],
}

#[derive(Clone, Copy, Deserialize)]
enum OldSource {
    Data,
    Answer,
    Items,
    Key,
}

const OLD_CODES: [(&str, Code); 20] = [
    ("NextWithoutFor", Code::NextWithoutFor),
    ("Syntax", Code::Syntax),
    ("ReturnWithoutGosub", Code::ReturnWithoutGosub),
    ("OutOfData", Code::OutOfData),
    ("IllegalQuantity", Code::IllegalQuantity),
    ("Overflow", Code::Overflow),
    ("OutOfMemory", Code::OutOfMemory),
    ("UndefinedLine", Code::UndefinedLine),
    ("BadSubscript", Code::BadSubscript),
    ("RedimensionedArray", Code::RedimensionedArray),
    ("DivisionByZero", Code::DivisionByZero),
    ("IllegalDirect", Code::IllegalDirect),
    ("TypeMismatch", Code::TypeMismatch),
    ("OutOfStringSpace", Code::OutOfStringSpace),
    ("StringTooLong", Code::StringTooLong),
    ("FormulaTooComplex", Code::FormulaTooComplex),
    ("CannotContinue", Code::CannotContinue),
    ("UndefinedFunction", Code::UndefinedFunction),
    ("MissingOperand", Code::MissingOperand),
    ("BadFileData", Code::BadFileData),
];

/// From the top: the sign byte, an unused byte, the exponent, the mantissa and the rounding byte.
fn number(bits: u64) -> Number {
    Number {
        sign: (bits >> 56) as u8,
        exponent: (bits >> 40) as u8,
        mantissa: (bits >> 8) as u32,
        rounding: bits as u8,
    }
}

fn source(old: OldSource) -> Source {
    match old {
        OldSource::Data => Source::Data,
        OldSource::Answer => Source::Answer,
        OldSource::Items => Source::File,
        OldSource::Key => Source::Key,
    }
}

/// What is needed to read the program's text.
struct Migration {
    ram: Ram,
    version: Version,
}

impl Migration {
    fn activity(&self, phase: OldPhase) -> Result<Activity, StateError> {
        Ok(match phase {
            OldPhase::Idle | OldPhase::Running => Activity::Idle,
            OldPhase::Entered(line) => Activity::Entered(line),
            OldPhase::Between(separator) => Activity::CheckingBreak(separator),
            OldPhase::Polled(separator) => Activity::Passing(separator),
            OldPhase::Before { separator, is_reported } => Activity::Starting { separator, is_reported },
            OldPhase::Within(_) => Activity::Continuing,
            OldPhase::Resuming => Activity::Resuming,
            OldPhase::Listing { line, last } => Activity::Listing { line, last },
            OldPhase::Ending(OldEnding::Finished) => Activity::Finished,
            OldPhase::Ending(OldEnding::Break) => Activity::Interrupted,
            OldPhase::Ending(OldEnding::Failed { message, cause, address }) => {
                Activity::Failed(Failure { address, ..Failure::new(self.version, &error(message, cause)?) })
            }
        })
    }

    fn position(&self, site: OldSite) -> Position {
        let text = match site.unit {
            OldUnit::Statement(separator) => Text::Statement(separator),
            OldUnit::Body(address) => Text::FunctionBody(address),
        };
        let progress = Progress::after(site.waits, text, &self.ram, self.version);
        Position { text, progress, address: site.address, stack_bytes: site.depth }
    }

    fn call(&self, call: &OldCall) -> Call {
        // The old site stood before the call, and the new position stands after it.
        let caller = self.position(OldSite { waits: call.caller.waits.saturating_add(1), ..call.caller });
        Call { caller, function: call.function, parameter: call.parameter, hidden_value: call.hidden_value }
    }

    fn argument(&self, argument: OldArgument) -> Argument {
        match argument {
            OldArgument::Number(bits) => Argument::Number(number(bits)),
            OldArgument::Text(text) => Argument::Text(text),
            OldArgument::Variable(address) => Argument::Variable(address),
            OldArgument::Array { header } => Argument::Array(header),
            OldArgument::Line(number) => Argument::Line(number),
            OldArgument::Word(keyword) => Argument::Token(self.version.dialect().token(keyword).unwrap_or_default()),
            OldArgument::Mark(mark) => Argument::Mark(mark),
        }
    }
}

fn error(message: OldMessage, cause: String) -> Result<Error, StateError> {
    match message {
        OldMessage::Device(words) => Ok(Error::device(&words, cause)),
        OldMessage::Code(name) => match OLD_CODES.iter().find(|(old, _)| *old == name) {
            Some(&(_, code)) => Ok(Error::because(code, cause)),
            None => Err(StateError(format!("version 1 had no error called {name:?}"))),
        },
    }
}
