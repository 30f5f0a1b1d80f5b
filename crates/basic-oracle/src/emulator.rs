//! What a run needs of a machine that is emulated chip by chip, with its own ROM.

use crate::error::{Error, Result};
use crate::keys::{Controls, Press};
use crate::listing::Listing;
use crate::memory::Memory;

/// No ROM takes this many cycles to start up or to take in one line.
const LONGEST_SETUP: u64 = 100_000_000;

/// A place in the ROM that a run watches for.
#[derive(Clone, Copy, PartialEq)]
pub enum Milestone {
    /// The first statement of this numbered line is about to run.
    Line(u16),
    /// The machine waits for a command.
    Prompt,
    /// A teletype is asked for a key and has none left.
    OutOfKeys,
    /// The ROM listens to a tape that has no more on it, and would do so for ever.
    OutOfTape,
}

pub trait Emulator: Clone {
    /// Gives the program to the ROM of a machine that has just started up, and runs to its first line start.
    fn load(&mut self, listing: &Listing) -> Result<()>;

    /// What the next instruction marks, if anything.
    fn milestone(&self) -> Option<Milestone>;

    /// Runs one instruction and returns its cycles, less any that the machine made it wait.
    fn step(&mut self) -> u32;

    /// Takes an interrupt if one is due, and returns its cycles.
    fn interrupt(&mut self) -> u32 {
        0
    }

    /// Cycles since power-on, as a stopwatch sees them.
    fn clock(&self) -> u64;

    /// The clock that line starts are stamped with.
    fn trace_clock(&self) -> u64 {
        self.clock()
    }

    /// Holds these keys and switches down, and no others.
    fn hold(&mut self, _controls: Controls) {}

    /// Whether a tape or disk has been used since the last call.
    fn take_drive_use(&mut self) -> bool {
        false
    }

    /// Hands all the keys at once to a machine that has no matrix.
    fn type_ahead(&mut self, _presses: &[Press]) -> Result<()> {
        Ok(())
    }

    /// All that a teletype has printed.
    fn paper(&self) -> Option<Vec<u8>> {
        None
    }

    /// Memory as a recording shows it.
    fn dump(&self) -> Memory;

    fn pc(&self) -> u16;

    fn stack_pointer(&self) -> u16;

    /// The next instruction and the registers, for people to read.
    fn describe(&self) -> String;

    /// Runs at least one instruction, and on until `arrived`.
    fn run_until(&mut self, arrived: impl Fn(&Self) -> bool) -> Result<()> {
        let deadline = self.clock() + LONGEST_SETUP;
        while self.clock() < deadline {
            self.step();
            self.interrupt();
            if arrived(self) {
                return Ok(());
            }
        }
        Err(Error::NeverStarted)
    }

    /// Runs to the next milestone, which must be a line start.
    fn run_to_first_line(&mut self) -> Result<()> {
        self.run_until(|emulator| emulator.milestone().is_some())?;
        if self.at_line_start() { Ok(()) } else { Err(Error::NeverStarted) }
    }

    fn at_line_start(&self) -> bool {
        matches!(self.milestone(), Some(Milestone::Line(_)))
    }
}

/// The first bytes of the instruction at `address`, in hexadecimal.
pub fn code_at(memory: &Memory, address: u16) -> String {
    [0, 1, 2].map(|offset| format!("{:02X}", memory[address.wrapping_add(offset)])).join(" ")
}
