//! Compiled code. It works on a numeric accumulator, a string accumulator, and stacks of operands and of words.

use basic_number::microsoft::{Accumulator, Arithmetic, NumberError};
use basic_syntax::{Keyword, Relation};
use basic_time::Cycles;

use super::saved::{Extent, Progress};
use super::tables::{Key, Kind, LINE_HEADER, Tables};
use super::typed::{DeviceOp, TypedOp};

/// An operation, with the part of its cost that the text fixes, which includes reading the text up to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    pub cycles: Cycles,
    pub op: Op,
}

/// What is compiled as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unit {
    /// What follows the colon or line end at this address, up to the next that BASIC stops at.
    Statement(u16),
    /// The statement after `pointer`, which machine code has run in place of the one after `separator`.
    Redirected { separator: u16, pointer: u16 },
    /// The body of a `DEF FN`.
    Body(u16),
    /// An expression that a machine or a debugger wants the value of.
    Expression(u16),
    /// A variable that one of them wants the address of.
    Variable(u16),
    /// The rest of a statement, which machine code hands to the routine for a token.
    Rest(u16, u8),
}

impl Unit {
    pub fn address(self) -> u16 {
        let (Self::Statement(address)
        | Self::Redirected { separator: address, .. }
        | Self::Body(address)
        | Self::Expression(address)
        | Self::Variable(address)
        | Self::Rest(address, _)) = self;
        address
    }

    /// Where the text pointer stands when the unit starts. That is on the byte before a statement.
    pub fn start(self, tables: Tables) -> u16 {
        match self {
            Self::Statement(separator) if tables.rules.is_line_end(tables.ram, separator) => {
                separator.wrapping_add(LINE_HEADER)
            }
            Self::Redirected { pointer, .. } => pointer,
            _ => self.address(),
        }
    }
}

/// Where in the text an instruction stands. A site stays valid when the cache is emptied and its unit compiled again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub unit: Unit,
    /// How many operations that can wait come before it in its unit.
    pub waits: u16,
    /// The number of its line. A function's body has none of its own.
    pub line: u16,
    /// The text to blame if it fails, and its length where the tree gives one.
    pub address: u16,
    pub length: u16,
    /// Where the ROM's text pointer stands.
    pub pointer: u16,
    /// The bytes that the ROM has on its stack here, above the frames.
    pub depth: u16,
}

impl Site {
    pub fn start_of(unit: Unit, line: u16) -> Self {
        Self { unit, waits: 0, line, address: unit.address(), length: 0, pointer: unit.address(), depth: 0 }
    }

    /// Where a run goes on after this operation has waited.
    pub fn after_wait(self) -> Self {
        Self { waits: self.waits.saturating_add(1), ..self }
    }
}

/// Where an operator's operands are.
#[derive(Clone, Copy, Debug)]
pub(super) enum Operands {
    /// On the operand stack, and in the accumulator.
    Stacked,
    /// In the accumulator, and at an address.
    AndVariable(u16),
    AndConstant(Accumulator),
    Variables(u16, u16),
    VariableAndConstant(u16, Accumulator),
}

/// A simple variable, which may not have existed when the code was compiled.
#[derive(Clone, Copy, Debug)]
pub(super) enum Slot {
    At(u16),
    Named(Key),
}

/// A use of an array. One that exists is known by its offset from the first array, since creating a variable moves all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subscripted {
    pub key: Key,
    pub offset: Option<u16>,
    pub kind: Kind,
    pub subscripts: u8,
    /// The variable that is the last subscript, if that has not been put in the accumulator.
    pub last: Option<u16>,
}

/// A kind of work that the profiler reports in [`TimeSpent`](crate::TimeSpent).
#[derive(Clone, Copy, Debug)]
pub(super) enum Overhead {
    FindingVariables,
    FindingLines,
    ConvertingLiterals,
}

type Function = fn(&Arithmetic, Accumulator, &mut Cycles) -> Result<Accumulator, NumberError>;

/// The operations of the fast path, which programs spend their time in.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Op {
    Constant(Accumulator),
    Load(u16),
    LoadInteger(u16),
    Store(u16),
    /// Pushes the address of a variable on the word stack.
    Address(u16),
    /// Stores at the address on the word stack.
    Assign(Kind),
    /// `Store` or `Assign`, and then `Goto`.
    StoreLast(u16, u16),
    AssignLast(Kind, u16),
    /// Pushes the accumulator on the word stack as a subscript.
    Subscript,
    /// Pushes the address of an element. Its last subscript is in the accumulator.
    Element(Subscripted),
    LoadElement(Subscripted),

    Push,
    Add(Operands),
    Subtract(Operands),
    Multiply(Operands),
    Divide(Operands),
    Compare(Relation, Operands),
    And,
    Or,
    Negate,
    Int,
    /// Any other function of one number.
    Function(Function),
    Power,
    /// Pushes the accumulator on the word stack, if it is from 0 to 255.
    Byte,
    /// The same, for an address.
    Word,

    /// A literal: its address and length.
    Text(u16, u8),
    TextVariable(u16),
    PushText,
    /// The same, for the left side of a comparison.
    HoldText,
    Join,
    CompareText(Relation),
    Length,
    FirstCode,
    Character,
    /// `LEFT$`, `RIGHT$` or `MID$`, with how many arguments it has.
    Slice(Keyword, u8),

    /// Drops any loop of the variable on top of the word stack.
    DropLoop,
    /// Starts a loop whose body follows an address. Its limit is on the operand stack, its step in the accumulator.
    For {
        body: u16,
        line: u16,
    },
    /// Goes on at this instruction if the accumulator is zero.
    Unless(u32),
    /// A comparison and then `Unless`.
    UnlessRelated(Relation, u32, Operands),
    /// Steps the loop of this variable, or the innermost one, and goes on only if it has ended.
    Next {
        variable: Option<u16>,
        /// The separator that this is the first instruction after. A loop whose body begins there has no other.
        first_after: Option<u16>,
    },
    /// Pushes a frame that returns to the statement containing `text`, and goes to the colon or line end.
    Gosub {
        text: u16,
        line: u16,
        separator: u16,
    },
    Return,
    /// Ends the statement at this colon or line end.
    Goto(u16),
    /// One of BASIC-80's, which has a fast path of its own.
    Typed(TypedOp),
    Slow(SlowOp),
}

/// The operations of the slow path.
#[derive(Clone, Copy, Debug)]
pub(super) enum SlowOp {
    /// Raises the error with this index.
    Fail(u32),
    /// Checks for this many bytes of stack.
    Guard(u16),
    /// Adds to the profile, and not to the clock.
    Profile(Overhead, Cycles),

    /// Loads a variable that may be unset.
    LoadNamed(Key),
    /// Creates a variable unless it exists.
    Declare(Key),
    /// Pushes the address of a variable that has been declared.
    AddressNamed(Key),
    Dim(Subscripted),
    /// Loads the value whose address is on the word stack.
    LoadIndirect(Kind),
    /// Notes in RAM which variable was looked up last: a simple one, the element on top of the word stack, or the
    /// parameter of the function there.
    NoteVariable(Key),
    NoteElement(Key),
    NoteParameter,
    /// Notes that it is being assigned to.
    NoteTarget,
    /// A variable that the machine keeps.
    LoadReserved(u8),
    AssignReserved(u8),

    /// Offers the machine's hook the operand after this address. If it is taken, its own code is passed over.
    OfferOperand(u16),
    EndOperand(Extent),

    Not,
    /// A built-in function, with how many arguments it has. `FRE` and `STRING$` count only their strings.
    Function(Keyword, u8),
    /// Pushes the end of the arrays, by which `VARPTR` tells whether its variable was new.
    PushArraysEnd,
    /// Moves the text of the variable on top of the word stack into the heap.
    OwnText,
    /// Assigns to `MID$`, with how many numbers it has.
    AssignMiddle(u8),

    /// Pops the addresses of a parameter and a function, and defines it by the body at this address.
    Define(u16),
    /// Calls the function whose address is on the word stack.
    Call,
    EndBody,
    /// Ends an expression or variable, at this address.
    Finish(u16),

    /// `NEXT` with the variable whose address is on the word stack.
    NextIndirect,
    /// One choice of `ON`: counts the top of the word stack down, and jumps to this instruction unless it reaches zero.
    UnlessChosen(u32),
    DropWord,
    Jump(u32),
    /// Ends the statement at the text pointer in memory.
    Resume,
    /// `END` or `STOP`, which `CONT` continues from this address.
    Halt(Keyword, u16),
    /// A statement that the interpreter carries out, with how many words it has pushed.
    Statement(Keyword, u8),
    /// Clears the variables for `RUN`.
    Run {
        has_line: bool,
    },
    List(u16, u16),
    RefuseIfDirect,
    /// Marks the point that a `WAIT` goes on from, once the run has returned to its caller.
    Pause,

    PrintNumber {
        space: bool,
        last: bool,
    },
    PrintText {
        last: bool,
        is_item: bool,
    },
    NewLine,
    Comma,
    Tab(Keyword),
    /// Selects the channel in the accumulator, for input or not.
    Select {
        input: bool,
    },
    SelectPrinter,
    /// Goes back to the keyboard and screen, and calls the device if `tell` says that one was selected.
    Deselect {
        tell: bool,
    },

    BeginRead,
    BeginGet,
    /// Asks for a line, with a question mark or not.
    Ask {
        prompt: bool,
    },
    /// Asks for another if this one is used up, and otherwise passes over the `Answered` that follows.
    AskMore,
    /// Takes the line. If it is empty, that may end the statement.
    Answered {
        empty_skips: bool,
    },
    /// Reads an item into the accumulator of this kind.
    Take(Kind),
    /// Checks what follows the item.
    Taken,
    TakeLine,
    EndRead,

    /// Adds to the arguments of the machine's own statement or function.
    NumberArgument,
    TextArgument,
    AddressArgument,
    DescriptorArgument,
    /// The descriptor of a string that stays in use.
    KeptArgument,
    /// Frees the string whose descriptor is on the word stack.
    ReleaseText,
    ArrayArgument(Key),
    LineArgument(u16),
    WordArgument(Keyword),
    MarkArgument(u8),
    /// Hands that many arguments to the machine, with the text pointer at this address.
    DeviceCommand(Keyword, u8, u16),
    DeviceFunction(Keyword, u8, u16),

    Typed(DeviceOp),
}

impl Op {
    /// The operation for a built-in function of `count` arguments.
    pub fn function(keyword: Keyword, count: u8) -> Self {
        match keyword {
            Keyword::Int => Self::Int,
            Keyword::Sgn => Self::Function(|arithmetic, x, cycles| Ok(arithmetic.sgn(x, cycles))),
            Keyword::Abs => Self::Function(|arithmetic, x, cycles| Ok(arithmetic.abs(x, cycles))),
            Keyword::Fix => Self::Function(|arithmetic, x, cycles| Ok(arithmetic.fix(x, cycles))),
            Keyword::Sqr => Self::Function(Arithmetic::sqr),
            Keyword::Log => Self::Function(Arithmetic::log),
            Keyword::Exp => Self::Function(Arithmetic::exp),
            Keyword::Cos => Self::Function(Arithmetic::cos),
            Keyword::Sin => Self::Function(Arithmetic::sin),
            Keyword::Tan => Self::Function(Arithmetic::tan),
            Keyword::Atn => Self::Function(Arithmetic::atn),
            Keyword::Len => Self::Length,
            Keyword::Asc => Self::FirstCode,
            Keyword::ChrS => Self::Character,
            Keyword::LeftS | Keyword::RightS | Keyword::MidS => Self::Slice(keyword, count),
            _ => SlowOp::Function(keyword, count).into(),
        }
    }
}

impl SlowOp {
    /// The progress that this makes with the text pointer at an address, if a run can return to its caller in the
    /// middle of it or go on just after it.
    pub fn wait(self, pointer: u16) -> Option<Progress> {
        Some(match self {
            Self::Call | Self::Typed(DeviceOp::Call(_)) => Progress::FunctionCall(pointer),
            Self::Ask { .. } | Self::AskMore | Self::Typed(DeviceOp::Ask { .. }) => Progress::Input(pointer),
            Self::DeviceCommand(..) => Progress::MachineStatement(pointer),
            Self::DeviceFunction(..) | Self::LoadReserved(_) => Progress::MachineValue(pointer),
            Self::Pause => Progress::Wait(pointer),
            _ => return None,
        })
    }
}

impl From<SlowOp> for Op {
    fn from(op: SlowOp) -> Self {
        Self::Slow(op)
    }
}
