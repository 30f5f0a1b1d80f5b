//! The interpreter as it is saved: memory, what the ROM would hold in registers and on its stack, and a place in the
//! text.
//!
//! These types are a file format, so their names and meanings are fixed. None of them refers to compiled code, which
//! is made again from the text. The machine saves which [`Version`](super::Version) it has.

mod restore;
mod save;

use basic_time::Cycles;
use serde::{Deserialize, Serialize};

pub use restore::Impossible;

/// Microsoft BASIC, between two calls of [`Basic::run`](super::Basic::run).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Interpreter {
    /// All 65,536 bytes, with the program, variables, strings, frames and pointers.
    #[serde(with = "serde_bytes")]
    pub memory: Vec<u8>,
    /// The processor cycles of all the work done so far.
    pub cycles: Cycles,
    /// The highest address that `CLEAR` can give to strings.
    pub ram_top: u16,
    /// The address of the innermost `FOR` or `GOSUB` frame.
    pub stack_pointer: u16,
    /// The number of the running line; 65535 in a direct command.
    pub line: u16,
    /// What happens next.
    pub activity: Activity,
    /// The operation that ran last.
    pub position: Position,
    /// What the running statement has worked out so far.
    pub evaluation: Evaluation,
    /// Where `READ`, `INPUT` or `GET` takes its next item.
    pub items: Items,
    /// Where `CONT` goes on, if it can.
    pub continuation: Option<Continuation>,
    /// Whether `TRON` is in force.
    pub is_tracing: bool,
    /// Whether the machine is asked about BREAK between statements.
    pub is_polling: bool,
    /// Whether the statement that has just ended was a jump, for a hook between statements that is yet to be called.
    pub has_jumped: bool,
    /// The operands that a program's hook has taken in each text that is under way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hooked_operands: Vec<(Text, Extent)>,
}

/// Where an operand lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extent {
    /// The address before its first character.
    pub before: u16,
    /// The address of what follows it and its spaces.
    pub after: u16,
    /// Whether its value is a string.
    pub is_text: bool,
}

/// What the interpreter does next. A separator is the address of a colon, or of the zero that ends a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    /// It waits for a line to be entered.
    Idle,
    /// It stores or carries out this line, which is not yet tokenised.
    Entered(#[serde(with = "serde_bytes")] Vec<u8>),
    /// It checks for BREAK at this separator.
    CheckingBreak(u16),
    /// It passes this separator.
    Passing(u16),
    /// It starts a statement.
    Starting {
        /// The separator before the statement.
        separator: u16,
        /// Whether a debugger has had its chance to stop here.
        is_reported: bool,
    },
    /// It goes on from [`Interpreter::position`].
    Continuing,
    /// It goes on from the text pointer in memory, once a statement of the machine's own has ended.
    Resuming,
    /// It lists the program.
    Listing {
        /// The address of the next line.
        line: u16,
        /// The highest line number that is wanted.
        last: u16,
    },
    /// It goes to the prompt without a message.
    Finished,
    /// It reports BREAK.
    Interrupted,
    /// It reports an error.
    Failed(Failure),
    /// It reports an error, without following the machine's vector for errors again.
    Trapped(Failure),
}

/// An error that has yet to be printed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// What the machine prints between `?` and `ERROR`.
    pub name: String,
    /// The cause in plain words.
    pub cause: String,
    /// The address of the text at fault, where that is not [`Position::address`].
    pub address: Option<u16>,
}

/// A place in the middle of some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The text.
    pub text: Text,
    /// How much of it is done.
    pub progress: Progress,
    /// The address of the token to blame for an error.
    pub address: u16,
    /// The bytes that the ROM has on its stack for this text, above the frames.
    pub stack_bytes: u16,
}

/// Text that is run as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Text {
    /// The statement after this separator, with those that its `THEN` and `ELSE` guard.
    Statement(u16),
    /// A statement that machine code has run in place of another.
    Redirected {
        /// The separator before that other.
        separator: u16,
        /// The address of the byte before this one.
        pointer: u16,
    },
    /// The body of a `DEF FN`, which starts at this address.
    FunctionBody(u16),
}

/// The last thing in a text that can wait or take long. Its address is the text pointer's, just after it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    /// There has been none.
    Start,
    /// A question of `INPUT`.
    Input(u16),
    /// A call of a `DEF FN` function.
    FunctionCall(u16),
    /// A statement of the machine's own, or a part of one.
    MachineStatement(u16),
    /// A function or variable of the machine's own, such as `USR` or `TI`.
    MachineValue(u16),
    /// The arguments of a `WAIT`.
    Wait(u16),
    /// The program has overwritten the text meanwhile, so going on is an error.
    Overwritten,
}

/// The values of a statement that has not ended. Each list has its oldest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evaluation {
    /// The floating-point accumulator.
    pub accumulator: Number,
    /// The address of the descriptor of the string being worked on.
    pub descriptor: u16,
    /// How many temporary descriptors are in use.
    pub temporaries: u8,
    /// The left operands that wait for their right ones.
    pub operands: Vec<Number>,
    /// BASIC-80's left operands and then its accumulator, each as it lies in memory.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub typed: Vec<Vec<u8>>,
    /// The addresses, descriptors, subscripts and bytes that wait to be used.
    pub words: Vec<u16>,
    /// The arguments so far of a statement or function of the machine's own.
    pub arguments: Vec<Argument>,
    /// The `DEF FN` functions that are running.
    pub calls: Vec<Call>,
}

/// An unpacked number, as the accumulator holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Number {
    /// The byte whose top bit is the sign.
    pub sign: u8,
    /// The power of two, plus 128; 0 for zero.
    pub exponent: u8,
    /// Its top bit is set unless the number is zero.
    pub mantissa: u32,
    /// The bits below the mantissa.
    pub rounding: u8,
}

/// A piece of a statement or function of the machine's own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Argument {
    /// A number.
    Number(Number),
    /// One of BASIC-80's, as it lies in memory.
    Typed(Vec<u8>),
    /// The characters of a string.
    Text(#[serde(with = "serde_bytes")] Vec<u8>),
    /// The address of a variable's value, or of a descriptor.
    Variable(u16),
    /// The address of an array's name.
    Array(u16),
    /// A line number.
    Line(u16),
    /// A keyword's token, with its prefix in the high byte.
    Token(u16),
    /// Punctuation or an option letter.
    Mark(u8),
}

/// A call of a `DEF FN` function that has not returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    /// Where it returns to.
    pub caller: Position,
    /// The address of the function's variable.
    pub function: u16,
    /// The address of its parameter's value.
    pub parameter: u16,
    /// The bytes that the parameter gets back afterwards.
    pub hidden_value: [u8; 5],
}

/// Where items are being taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Items {
    /// What gives them.
    pub source: Source,
    /// The address of the character before the next.
    pub pointer: u16,
}

/// What gives items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// `DATA` statements.
    Data,
    /// A line in the buffer.
    Answer,
    /// A file that is read an item at a time.
    File,
    /// One character, for `GET`.
    Key,
}

/// Where a program has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Continuation {
    /// The separator before the next statement.
    pub separator: u16,
    /// The number of its line.
    pub line: u16,
}
