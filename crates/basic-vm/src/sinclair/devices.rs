//! What BASIC asks of the machine around it.

use basic_syntax::Keyword;
use serde::{Deserialize, Serialize};

use super::basic::Basic;
use super::error::Result;

/// A machine's screen, keyboard, tape and processor.
///
/// A device pays for its work by adding to [`Basic::spent`]. One that takes time calls [`Basic::suspend`] and
/// finishes before BASIC is run again.
pub trait Devices {
    /// Carries out a command. Its arguments are on the calculator's stack, the last on top.
    fn command(&mut self, basic: &mut Basic, command: Command) -> Result<()>;

    /// Pops a function's arguments and pushes its result, now or while BASIC is suspended.
    fn function(&mut self, basic: &mut Basic, function: Function) -> Result<()>;

    /// Prints the characters of a string or a number. BASIC has paid for its loop, but for no `RST 10h`.
    fn print(&mut self, basic: &mut Basic, text: &[u8]) -> Result<()>;

    /// `STR$` has printed into the workspace, and goes back to what was being printed on.
    fn resume_printing(&mut self, _basic: &mut Basic) {}

    /// Reads a byte of memory.
    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8;

    /// Writes a byte of memory, with [`Ram::write`](crate::Ram::write).
    fn poke(&mut self, basic: &mut Basic, address: u16, byte: u8);
}

/// A function whose value comes from the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// `INKEY$`.
    Inkey,
    /// `INKEY$#stream`.
    InkeyFromStream,
    /// `USR address`.
    Usr,
    /// `IN port`.
    In,
    /// `POINT (x,y)`.
    Point,
    /// `ATTR (row,column)`.
    Attr,
    /// `SCREEN$ (row,column)`.
    Screen,
}

/// A statement that the machine carries out, or a part of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// `PRINT`, `LPRINT`, `INPUT`, `LIST`, `LLIST`, `PLOT`, `DRAW` or `CIRCLE` begins. Nothing has been evaluated.
    Begin(Keyword),
    /// `AT row,column`.
    At,
    /// `TAB column`.
    Tab,
    /// A comma between items.
    Comma,
    /// An apostrophe, or the end of a `PRINT` that has no final separator.
    NewLine,
    /// `#stream`.
    Stream,
    /// `INK`, `PAPER`, `FLASH`, `BRIGHT`, `INVERSE` or `OVER` within another statement.
    Colour(Keyword),
    /// `INPUT` wants a line: suspend, and call [`Basic::supply_answer`] when it has been typed.
    Ask(Answer),
    /// `INPUT` has come to its end.
    EndInput,
    /// Any other statement, and the number of its values.
    Do(Keyword, u8),
    /// `LOAD`, `SAVE`, `VERIFY` or `MERGE` on the Spectrum. The file's name lies under any numbers.
    Tape(Keyword, Tape),
}

/// What `INPUT` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// A numeric expression.
    Number,
    /// A string expression. The editor starts with a pair of quotes.
    Text,
    /// Any characters.
    Line,
}

/// What follows the name in a statement that uses the tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tape {
    /// Nothing.
    Program,
    /// `LINE` and a number.
    Line,
    /// `SCREEN$`.
    Screen,
    /// `CODE` and this many numbers.
    Code(u8),
    /// `DATA` and the array whose first byte is this.
    Data(u8),
}
