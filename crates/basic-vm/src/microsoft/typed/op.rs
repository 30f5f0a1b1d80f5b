//! BASIC-80's instructions. They work on a typed accumulator and a stack of such values, beside the family's string
//! accumulator and stack of words.

use basic_number::microsoft::typed::{Number, Operation};
use basic_syntax::{Keyword, Operator, Relation, Type};

use super::names::VariableType;
use crate::microsoft::op::{Op, SlowOp};

/// An index into the names that compiled code looks up.
type Name = u32;

/// How a statement reaches a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Goto,
    /// A line number after `THEN` or `ELSE`.
    Branch,
    Gosub,
}

/// The operations that need no device.
#[derive(Clone, Copy, Debug)]
pub enum TypedOp {
    /// Checks for this many bytes of stack.
    Guard(u16),
    Constant(Number),
    /// Keeps the residue of the last single or double in text that is passed over, since that is unpacked too.
    PassConstant(u8),
    /// A line number that is used as a value.
    Unsigned(u16),
    /// A literal: its address and length.
    Text(u16, u8),

    Load(Name),
    /// Searches for a variable, and does nothing with it.
    Probe(Name),
    /// Creates a variable unless it exists.
    Declare(Name),
    /// The same, and pushes its address on the word stack.
    Address(Name),
    /// Pushes the address of a variable that must exist.
    Existing(Name),
    /// Pushes the accumulator on the word stack as a subscript.
    Subscript,
    /// Pushes the address of an element with so many subscripts.
    Element(Name, u8),
    /// Loads from the address on the word stack, or stores there.
    LoadIndirect(VariableType),
    Assign(VariableType),
    Dim(Name, u8),
    Erase(Name),
    /// Pushes the address of the arrays, by which `SWAP` tells whether its second variable was new.
    PushArrays,
    Swap(VariableType),
    /// `DEFINT` and its kin, for the letters from one to another.
    DefaultType(VariableType, u8, u8),
    /// Checks that `OPTION BASE` may still be given, which the original does before it looks at the digit.
    CheckBaseUnset,
    OptionBase(u8),

    /// Puts a left operand aside: as it is, as a single, or as an integer on the word stack.
    Hold,
    HoldSingle,
    HoldInteger,
    HoldText,
    /// Pushes the accumulator on the word stack if it is from 0 to 255, or an address.
    Byte,
    Word,
    /// Checks that the byte on top of the word stack, a place in a string, is not 0.
    FromOne,
    Arithmetic(Operation),
    Power,
    /// An operator on two integers.
    Integers(Operator),
    Compare(Relation),
    CompareText(Relation),
    Join,
    Negate,
    Not,
    /// A built-in function, with how many arguments it has. `FRE` and `STRING$` count only their strings.
    Function(Keyword, u8),
    /// Moves the text of the variable on top of the word stack out of the program.
    OwnText,
    /// Assigns to `MID$`, with how many numbers it has.
    AssignMiddle(u8),
    /// `LSET` or `RSET`.
    Justify(Keyword),
    Randomize,
    /// Pushes the descriptor of a format on the word stack, and the offset of its start.
    BeginFormat,

    /// Goes on at this instruction if the accumulator is zero.
    Unless(u32),
    /// Goes to the line whose number is stored at this address.
    Jump(Jump, u16),
    /// Takes a byte from the word stack, and goes to that one of the lines after this address.
    On(Jump, u16),
    Return,
    /// Keeps a loop's first value, and drops any earlier run of the loop whose body follows this address.
    BeginLoop(VariableType, u16),
    /// Converts a loop's limit, or with `true` its step, and puts it aside.
    HoldBound(VariableType, bool),
    /// Puts aside the step of a loop that has no `STEP`.
    HoldUnitStep(Number),
    /// Pushes the frame of a loop.
    For {
        body: u16,
        next: u16,
    },
    /// Steps the loop whose `NEXT` has its variable at this address, or gives it its first value.
    Next {
        at: u16,
        is_named: bool,
        is_first: bool,
    },
    /// Finds the frame of the `WHILE` whose `WEND` ends here. `WHILE` itself gives its condition, and makes a new one.
    Loop {
        end: u16,
        condition: Option<u16>,
    },
    /// Drops the frame of the innermost `WHILE`.
    EndLoop,

    /// Defines the function on the word stack by the text at this address.
    Define(u16),
    /// Pushes the address of a function that has been defined.
    Defined(Name),
    HoldArgument(Type),

    OnError(u16),
    /// `ERROR`
    Raise,
    /// Ends the handling of an error.
    EndHandler,
    /// Goes back to the statement that failed, or to the one after it.
    Resume {
        next: bool,
    },

    Restore(Option<u16>),
    BeginRead,
    /// Starts on the answer, for the pass that checks it and again for the one that assigns it.
    BeginAnswer,
    EndRead,
    /// Checks that the accumulator is not negative, as `CLEAR`'s first number must not be.
    Size,
    /// Sets the top of memory and the size of the stack, of which these two are on the word stack.
    Reserve {
        top: bool,
        stack: bool,
    },
}

/// The operations that may need a device, or that leave the compiled code.
#[derive(Clone, Copy, Debug)]
pub enum DeviceOp {
    /// Prints a number or a string as `PRINT` does, or `WRITE`.
    Print(Type),
    Write(Type),
    /// Prints a prompt.
    Show,
    Character(u8),
    Comma,
    Tab(Keyword),
    Select {
        input: bool,
    },
    /// Prints the format on the word stack up to its next field, which is for a value to come or for none.
    Literals {
        is_last: bool,
    },
    Field(Type),

    /// Asks for a line.
    Ask {
        keeps_line_open: bool,
    },
    AskForSeed,
    /// Takes the answer as a seed, or goes back to this instruction.
    TakeSeed(u32),
    /// Checks that the answer has an item of this type next, or that it has no more.
    CheckItem(VariableType),
    CheckEnd,
    /// Reads an item of the answer or of `DATA` into the accumulator, and then checks what follows it.
    Take(VariableType),
    Taken,
    TakeFromFile(VariableType),
    TakeLine,

    Peek,
    Poke,
    /// `CLS`, which is an error for a program that traps errors.
    RefuseIfTrapping(Name),
    /// Calls the function on the word stack with so many arguments.
    Call(u8),
    EndBody(Type),
    /// Adds the accumulator to the arguments of the machine's own statement or function.
    Argument,
}

impl From<TypedOp> for Op {
    fn from(op: TypedOp) -> Self {
        Self::Typed(op)
    }
}

impl From<DeviceOp> for Op {
    fn from(op: DeviceOp) -> Self {
        Self::Slow(SlowOp::Typed(op))
    }
}
