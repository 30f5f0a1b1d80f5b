//! What can have the processor for a while in the interpreter's place.

use basic_chips::cpu::Z80;
use basic_media::File;

use super::arcs::Arc;
use super::beeper::Tone;
use super::board::Spool;
use super::editor::Editor;
use super::firmware::Firmware;

/// Tasks stack up: machine code may print, and printing may call machine code.
#[derive(Clone)]
pub enum Task {
    /// The spool has more to print.
    Print,
    /// PAUSE, for so many `frames` more, or with 0 until a key. `seen` counts the interrupts that have been dealt with.
    Pause {
        frames: u16,
        seen: u64,
    },
    Beep(Tone),
    Arc(Arc),
    Edit(Editor),
    /// The file is written when a key is pressed.
    Save(File),
    /// Machine code waits for a key's code.
    Key,
    Code(Call),
    /// NEW, or with `cold` a reset.
    Restart {
        cold: bool,
    },
}

/// Machine code that has been called.
#[derive(Clone)]
pub struct Call {
    /// It is over when it comes to this address in the ROM, with the stack as it was.
    pub back: u16,
    pub stack: u16,
    /// The registers and the printing to go back to, unless BASIC made the call.
    pub interrupted: Option<Box<(Z80, Spool)>>,
}

impl Firmware<'_> {
    pub fn pause(&mut self, frames: u16) -> Task {
        self.catch_up();
        Task::Pause { frames, seen: self.board.interrupts }
    }
}
