//! How the two machines differ.

use basic_chips::tandy::{Raster, VideoMode};
use basic_syntax::Keyword;
use basic_vm::microsoft::{Basic, Carriage, Direction, Error, Event};
use serde::{Serialize, de::DeserializeOwned};

use super::arguments::Arguments;
use super::keyboard::Chord;
use super::system::System;
use crate::config::Config;
use crate::input::Key;
use crate::spec::Spec;

/// Where the ROM keeps the things that both machines have.
pub(crate) struct Layout {
    pub screen: u16,
    /// The address at which the next character will go.
    pub cursor: u16,
    /// Whether the screen scrolls when that is anywhere past its end, and not only just past it.
    pub scrolls_beyond_screen: bool,
    /// The key that the check for BREAK has kept for `INKEY$`.
    pub last_key: u16,
    /// The count of the delay that lets a key stop bouncing.
    pub debounce: u16,
    /// Where `EXEC` goes if it is not told.
    pub exec_address: u16,
    /// Not zero while the accumulator holds a string.
    pub value_type: u16,
    /// The exponent, four bytes of mantissa and the sign; and apart from them, the rounding byte.
    pub accumulator: u16,
    pub rounding: u16,
    /// Where the ROM has the text of its prompt.
    pub prompt_text: u16,
    pub line_buffer: u16,
    /// The most characters that a typed line may have.
    pub line_length: usize,
    /// The last code that the line editor accepts.
    pub last_typable: u8,
    /// Four bytes: the width of a zone, the last zone, the width of the paper, and the column.
    pub printer_ruling: u16,
    /// Two words: the counts of the delays for half a bit and for half a carriage return.
    pub printer_delays: u16,
}

/// The cycles of the routines that both ROMs have. Each runs from its entry to its return.
pub(crate) struct Costs {
    /// One turn of the delay loop.
    pub delay_turn: u64,
    /// Any character sent to the screen, even one that does nothing.
    pub print: u64,
    /// What more is spent on a letter, a digit or sign, a small letter, a block and a backspace.
    pub print_capital: u64,
    pub print_sign: u64,
    pub print_small: u64,
    pub print_block: u64,
    pub print_backspace: u64,
    pub print_return: u64,
    /// Each cell that a return blanks.
    pub return_cell: u64,
    /// Moving fifteen rows up.
    pub scroll: u64,
    pub fill: u64,
    pub fill_cell: u64,
    /// Sending a character to the printer, but for the delays.
    pub printer: u64,
    /// Measuring and fetching each character of a message, and all else that printing one or a number takes.
    pub message_character: u64,
    pub message: u64,
    pub carriage: u64,
    pub print_at: u64,
    pub cls: u64,
    pub cls_colour: u64,
    pub cls_black: u64,
    /// Finding the cell of a block, and each step to the bit in it.
    pub find_block: u64,
    pub block_bit: u64,
    pub set: u64,
    pub set_colour: u64,
    pub reset: u64,
    pub reset_block: u64,
    pub point: u64,
    pub point_dark: u64,
    pub point_lit: u64,
    /// `INKEY$` without its scan and without making the string.
    pub inkey: u64,
    pub inkey_key: u64,
    /// The check for BREAK, but for looking at the keyboard, and what more it spends on keeping a key.
    pub check_break: u64,
    pub keep_key: u64,
    pub exec: u64,
    pub exec_address: u64,
    pub begin_line: u64,
    /// Fetching a key for the line editor, but for the wait, and telling what to do with it.
    pub edit_key: u64,
    pub end_line: u64,
    /// Printing `OK`, but for the characters.
    pub prompt: u64,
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

    fn read(system: &mut System<Self>, address: u16) -> u8;

    fn write(system: &mut System<Self>, address: u16, byte: u8);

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

    fn notice(_system: &mut System<Self>, _event: Event) {}

    /// A program or command has ended.
    fn at_prompt(_system: &mut System<Self>) {}

    /// Carries out a statement that the other machine lacks or does in another way.
    fn command(system: &mut System<Self>, keyword: Keyword, arguments: Arguments) -> Result<(), Error>;

    /// The same for a function.
    fn function(system: &mut System<Self>, keyword: Keyword, arguments: Arguments) -> Result<(), Error>;

    /// Goes on with a task, for a short while or until the time given. It puts the task back if there is more to do.
    fn resume(system: &mut System<Self>, task: Self::Task, until: u64) -> Result<(), Error>;

    /// Whether a task is waiting for a key.
    fn awaits_key(_task: &Self::Task) -> bool {
        false
    }

    /// Hands a finished line to the machine code that asked for it.
    fn line_for_code(system: &mut System<Self>, length: usize, broken: bool);
}
