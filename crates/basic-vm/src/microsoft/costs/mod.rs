//! What the interpreter's work costs each ROM, in processor cycles and in bytes of stack.
//!
//! Each version has a table of its own, counted along the ROM's path for that work with the data sheet's timings. Its
//! groups name the routines by Microsoft's labels and by their addresses in that ROM. A variant of a ROM states the
//! rows that differ, and ends with `..coco::COSTS` or its like. Arithmetic is priced in `basic_number`, and devices by
//! their machines.

pub mod altair;
pub mod basic80;
pub mod c64;
pub mod coco;
pub mod dragon;
pub mod mc10;
mod rows;

use basic_time::Cycles;

pub use rows::Costs;

/// The cost of work that reads the current character again, at a price that depends on what the character is.
#[derive(Clone, Copy, Debug)]
pub struct Rereading {
    /// All but those readings.
    pub cycles: Cycles,
    pub reads: u8,
}

impl Rereading {
    pub const ZERO: Self = Self { cycles: Cycles::ZERO, reads: 0 };
}

impl From<Cycles> for Rereading {
    #[inline(always)]
    fn from(cycles: Cycles) -> Self {
        Self { cycles, reads: 0 }
    }
}

/// A cost that is paid on some paths only.
pub trait Conditional {
    /// The cost if the condition holds, and otherwise nothing.
    fn when(self, condition: bool) -> Self;
}

impl Conditional for Cycles {
    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::ZERO }
    }
}

/// Bytes of processor stack that the ROM holds while it does a piece of work. Running out is `?OM ERROR`.
#[derive(Debug)]
pub struct Depths {
    /// Within a statement.
    pub statement: u16,
    /// The call of the routine that checks.
    pub check: u16,
    /// A subroutine call.
    pub call: u16,
    /// Each level of precedence.
    pub level: u16,
    /// A left operand that waits, with its operator.
    pub left_operand: u16,
    /// The operand of `-` or `NOT`.
    pub unary: u16,
    /// An expression that must be a number.
    pub numeric: u16,
    /// The value of an assignment.
    pub assignment: u16,
    /// The items of `PRINT`.
    pub print: u16,
    /// The argument of a built-in function.
    pub function: u16,
    /// The first argument of `LEFT$`, `RIGHT$` and `MID$`.
    pub sliced_text: u16,
    /// The third argument of `MID$`.
    pub slice_length: u16,
    /// The argument of `TAB(` or `SPC(`.
    pub tab: u16,
    /// The address of a `POKE`, while its value is worked out.
    pub poked_address: u16,
    /// The first subscript; each further one takes a word more.
    pub subscript: u16,
    /// The body of a `DEF FN`.
    pub call_body: u16,
    /// More for the argument of `FN` than for that of a built-in function.
    pub call_argument: u16,
    /// What `GOSUB` demands to be free.
    pub gosub_room: u16,
    /// While `FRE` or `MEM` looks at the stack pointer.
    pub measuring: u16,
    /// What `FOR` demands to be free.
    pub for_room: u16,
}
