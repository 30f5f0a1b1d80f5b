//! What BASIC asks of the machine around it.

use basic_time::Cycles;

use super::basic::Basic;
use super::error::Result;
use super::requests::{Command, Function};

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

    /// Offers a machine whose alarm comes often to catch up between two statements, and so to spare the run its return.
    /// Gives the next alarm if there is nothing else to be done.
    fn next_alarm(&mut self, _basic: &mut Basic) -> Option<Cycles> {
        None
    }

    /// Reads a byte of memory.
    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8;

    /// Writes a byte of memory, with [`Basic::store`].
    fn poke(&mut self, basic: &mut Basic, address: u16, byte: u8);
}
