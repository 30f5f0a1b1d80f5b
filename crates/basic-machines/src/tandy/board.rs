//! How the machines of the family differ.

use basic_chips::tandy::{Raster, VideoMode};
use basic_syntax::{Keyword, Program};
use basic_time::Cycles;
use basic_vm::microsoft::{Basic, Carriage, Direction, Error, Event, Hook, Hooks};

use super::arguments::Arguments;
use super::clock::Clock;
use super::keyboard::Chord;
use super::parts::Parts;
use super::rom::RomBytes;
use super::tables::{Costs, Layout};
use crate::host::Host;
use crate::input::Key;
use crate::spec::Spec;

/// What stands in for the ROM: it borrows the interpreter, the board and the host, for some work.
pub(crate) struct Firmware<'a, B: Board> {
    pub basic: &'a mut Basic,
    pub board: &'a mut B,
    pub parts: &'a mut Parts<B::Cpu, B::Task>,
    pub host: &'a mut dyn Host,
    pub layout: &'static Layout,
    pub costs: &'static Costs,
}

impl<'a, B: Board> Firmware<'a, B> {
    #[inline]
    pub fn new(
        basic: &'a mut Basic,
        board: &'a mut B,
        parts: &'a mut Parts<B::Cpu, B::Task>,
        host: &'a mut dyn Host,
    ) -> Self {
        Self { layout: board.layout(), costs: board.costs(), basic, board, parts, host }
    }
}

/// The state of one machine's hardware, and the routines in which its ROM differs from the others'.
pub(crate) trait Board: Clone + Send + 'static {
    type Cpu: Clone + Send;
    /// Something that only this machine can be in the middle of.
    type Task: Clone + Send;

    fn spec(&self) -> &'static Spec;

    fn layout(&self) -> &'static Layout;

    fn costs(&self) -> &'static Costs;

    fn rom(&self) -> &'static RomBytes;

    /// What it prints after a cold start.
    fn greeting(&self) -> &'static str;

    /// The keys to hold for a key of the PC.
    fn chord(key: Key) -> Option<Chord>;

    /// What the video chip is told, and the mask of the address lines that reach it.
    fn video(&self) -> (VideoMode, Raster, u16);

    /// Whether the address is in RAM.
    fn is_ram(&self, address: u16) -> bool;

    /// Where the speaker is, between -1 and 1.
    fn speaker(&self) -> f32;

    /// Tells the clock and the interpreter how fast the processor runs, if that can change.
    fn set_rate(&self, _clock: &mut Clock, _basic: &mut Basic) {}

    /// The ticks that each cycle of a statement or function takes after the speed POKE, if not the usual number.
    fn pace(_keyword: Keyword) -> Option<u64> {
        None
    }

    /// When an interrupt is next asked for, if ever.
    fn next_interrupt(&self) -> Cycles;

    /// Whether an interrupt must be run on the processor, because the program has changed what it does.
    fn has_own_handler(firmware: &Firmware<Self>) -> bool;

    /// Takes the interrupt that is due.
    fn interrupt(firmware: &mut Firmware<Self>);

    /// What `PEEK` finds.
    fn peek(firmware: &mut Firmware<Self>, address: u16) -> u8;

    /// What `POKE` does.
    fn poke(firmware: &mut Firmware<Self>, address: u16, byte: u8);

    /// Scans the keyboard for a key that has just gone down, and returns its code or 0.
    fn scan(firmware: &mut Firmware<Self>) -> u8;

    /// The same, but only if a quick look finds any key down. `None` if it does not.
    fn scan_if_any(firmware: &mut Firmware<Self>) -> Option<u8>;

    /// The check between statements. Returns whether BREAK has been pressed.
    fn poll(firmware: &mut Firmware<Self>) -> bool {
        firmware.check_break()
    }

    /// Animates the cursor, and waits a little.
    fn blink(firmware: &mut Firmware<Self>);

    /// The keyword that a key types in the line editor.
    fn keyword_of_key(_firmware: &Firmware<Self>, _key: u8) -> Option<&'static str> {
        None
    }

    /// Sends a character to the selected device.
    fn print(firmware: &mut Firmware<Self>, code: u8) -> Result<(), Error>;

    /// Describes the selected device.
    fn carriage(firmware: &mut Firmware<Self>) -> Carriage;

    /// Reads a line from the selected file; `None` if the keyboard is selected.
    fn line_from_file(_firmware: &mut Firmware<Self>) -> Result<Option<Vec<u8>>, Error> {
        Ok(None)
    }

    /// Whether the selected file is read an item at a time.
    fn gives_items(_firmware: &Firmware<Self>) -> bool {
        false
    }

    /// The next item of the selected file, as it would be typed.
    fn item_from_file(_firmware: &mut Firmware<Self>, _is_text: bool) -> Result<Vec<u8>, Error> {
        Ok(Vec::new())
    }

    /// Checks that the selected channel is open that way.
    fn select(_firmware: &mut Firmware<Self>, _direction: Direction) -> Result<(), Error> {
        Ok(())
    }

    /// Which of the interpreter's hooks the program has taken.
    fn hooks(firmware: &Firmware<Self>) -> Hooks;

    /// Whether it has taken the hook for input.
    fn input_is_hooked(firmware: &Firmware<Self>) -> bool;

    /// Starts the program's code for one of the interpreter's hooks.
    fn hook(firmware: &mut Firmware<Self>, hook: Hook);

    /// Follows the program as it starts, fails or ends.
    fn notice(_firmware: &mut Firmware<Self>, _event: Event) {}

    /// A program or command has ended.
    fn at_prompt(_firmware: &mut Firmware<Self>) {}

    /// Makes what room it can for a program that is too large, as its user would have, and says what was typed.
    fn make_room(_firmware: &mut Firmware<Self>, _program: &Program) -> Option<String> {
        None
    }

    /// Gives the host what the open files hold so far.
    fn flush_files(&self, _host: &mut dyn Host) {}

    /// Carries out a statement that only this ROM has, or that it does in its own way.
    fn command(firmware: &mut Firmware<Self>, keyword: Keyword, arguments: Arguments) -> Result<(), Error>;

    /// Works out a function that only this ROM has, or that it does in its own way.
    fn function(firmware: &mut Firmware<Self>, keyword: Keyword, arguments: Arguments) -> Result<(), Error>;

    /// Goes on with a task, for a short while. It puts the task back if there is more to do.
    fn resume(firmware: &mut Firmware<Self>, task: Self::Task) -> Result<(), Error>;

    /// Whether a task is waiting for a key.
    fn awaits_key(_task: &Self::Task) -> bool {
        false
    }
}
