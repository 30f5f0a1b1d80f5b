//! What a debugger can be asked to do.

use std::ops::RangeInclusive;

/// A request to [`Debugger::execute`](super::Debugger::execute). Expressions are in the machine's own BASIC, typed in
/// ASCII. Where a whole array is allowed, it is written `A()`.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Adds a breakpoint.
    Break(Breakpoint),
    /// Lists the breakpoints.
    Breakpoints,
    /// Removes the breakpoint with this number, or all of them.
    Delete(Option<usize>),
    /// Runs on, for no more than this many emulated seconds.
    Continue(Option<f64>),
    /// Runs this many statements.
    Step(u64),
    /// Runs a statement, and all of any subroutine that it calls.
    Next,
    /// Runs until the present subroutine returns.
    Finish,
    /// Undoes this many statements.
    Back(u64),
    /// Runs backwards to a breakpoint, or to the start.
    Reverse,
    /// Finds the latest statement that would have met this breakpoint.
    Who(Breakpoint),
    /// Works out expressions or whole arrays.
    Print(Vec<String>),
    /// Gives a variable or element a value.
    Set {
        /// The variable.
        target: String,
        /// The expression for its value.
        value: String,
    },
    /// Stores a byte in RAM.
    Poke {
        /// The expression for its address.
        address: String,
        /// The expression for its value.
        value: String,
    },
    /// Moves to the start of a line, and halts there.
    Goto(u16),
    /// Lists the variables, with the first few elements of each array.
    Variables,
    /// Lists the open loops and subroutines.
    Stack,
    /// Lists the lines with these numbers, or those around the present one.
    List(Option<RangeInclusive<u16>>),
    /// Reads memory.
    Memory(RangeInclusive<u16>),
    /// Reads the screen as text.
    Screen,
    /// Gives the program a line of input.
    Type(String),
    /// Presses the keys of a [script](basic_machines::KeyScript).
    Keys(String),
}

/// Something that stops a run, going forwards or backwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    /// A line is about to start, and the condition holds if there is one.
    Line(u16, Option<String>),
    /// A condition has come true.
    Condition(String),
    /// An expression, or any element of a whole array, has changed.
    Change(String),
    /// A statement has poked one of these addresses.
    Poke(RangeInclusive<u16>),
}
