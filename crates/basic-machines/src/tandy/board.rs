//! How the two machines differ.

use basic_chips::tandy::{Raster, VideoMode};
use basic_syntax::Keyword;
use basic_vm::microsoft::{Basic, Carriage, Direction, Error, Event};
use serde::{Serialize, de::DeserializeOwned};

use super::arguments::Arguments;
use super::keyboard::Chord;
use super::parts::Parts;
use super::tables::{Costs, Layout};
use crate::config::Config;
use crate::host::Host;
use crate::input::Key;
use crate::spec::Spec;

/// A board with all the other parts, borrowed for some work.
pub(crate) struct System<'a, B: Board> {
    pub basic: &'a mut Basic,
    pub board: &'a mut B,
    pub parts: &'a mut Parts<B::Task>,
    pub host: &'a mut dyn Host,
}

/// The circuit board and the ROM of one machine.
pub(crate) trait Board: Clone + Send + Serialize + DeserializeOwned + 'static {
    /// Something that only this machine can be in the middle of.
    type Task: Clone + Send + Serialize + DeserializeOwned;

    const SPEC: &'static Spec;
    const LAYOUT: Layout;
    const COSTS: Costs;

    /// The machine and its interpreter after a cold start.
    fn power_on(config: &Config) -> (Self, Basic);

    /// What it prints then.
    fn greeting(&self) -> &'static str;

    /// The keys to hold for a key of the PC.
    fn chord(key: Key) -> Option<Chord>;

    /// What the video chip is told, and the mask of the address lines that reach it.
    fn video(&self) -> (VideoMode, Raster, u16);

    /// Whether the address is in RAM.
    fn is_ram(&self, address: u16) -> bool;

    /// When an interrupt is next asked for; `u64::MAX` if none will be.
    fn next_interrupt(&self) -> u64;

    /// Whether an interrupt would run the program's own machine code.
    fn has_own_handler(system: &System<Self>) -> bool;

    /// Takes the interrupt that is due.
    fn interrupt(system: &mut System<Self>);

    /// What `PEEK` finds.
    fn peek(system: &mut System<Self>, address: u16) -> u8;

    /// What `POKE` does.
    fn poke(system: &mut System<Self>, address: u16, byte: u8);

    /// Scans the keyboard for a key that has just gone down, and returns its code or 0.
    fn scan(system: &mut System<Self>) -> u8;

    /// The same, but only if a quick look finds any key down. `None` if it does not.
    fn scan_if_any(system: &mut System<Self>) -> Option<u8>;

    /// Animates the cursor, and waits a little.
    fn blink(system: &mut System<Self>);

    /// The keyword that a key types in the line editor.
    fn keyword_of_key(_system: &System<Self>, _key: u8) -> Option<&'static str> {
        None
    }

    /// Sends a character to the selected device.
    fn print(system: &mut System<Self>, code: u8) -> Result<(), Error>;

    /// Describes the selected device.
    fn carriage(system: &mut System<Self>) -> Carriage;

    /// Reads a line from the selected file; `None` if the keyboard is selected.
    fn line_from_file(_system: &mut System<Self>) -> Result<Option<Vec<u8>>, Error> {
        Ok(None)
    }

    /// Whether the selected file is read an item at a time.
    fn gives_items(_system: &System<Self>) -> bool {
        false
    }

    /// The next such item, as it would be typed.
    fn item_from_file(_system: &mut System<Self>, _is_text: bool) -> Result<Vec<u8>, Error> {
        Ok(Vec::new())
    }

    /// Checks that the selected channel is open that way.
    fn select(_system: &mut System<Self>, _direction: Direction) -> Result<(), Error> {
        Ok(())
    }

    /// Follows the program as it starts, fails or ends.
    fn notice(_system: &mut System<Self>, _event: Event) {}

    /// A program or command has ended.
    fn at_prompt(_system: &mut System<Self>) {}

    /// Carries out a statement that only this ROM has, or that it does in its own way.
    fn command(system: &mut System<Self>, keyword: Keyword, arguments: Arguments) -> Result<(), Error>;

    /// The same for a function.
    fn function(system: &mut System<Self>, keyword: Keyword, arguments: Arguments) -> Result<(), Error>;

    /// Goes on with a task, for a short while or until the time given. It puts the task back if there is more to do.
    fn resume(system: &mut System<Self>, task: Self::Task, until: u64) -> Result<(), Error>;

    /// Whether a task is waiting for a key.
    fn awaits_key(_task: &Self::Task) -> bool {
        false
    }
}
