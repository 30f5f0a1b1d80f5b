//! What a machine does for Microsoft BASIC.

use basic_syntax::Keyword;

use super::argument::Argument;
use super::basic::Basic;
use super::error::Error;
use super::hook_kinds::Hook;

/// Where the selected output device will print next, and how it is ruled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Carriage {
    /// The column, from 0.
    pub column: u8,
    /// The width of a print zone.
    pub zone: u8,
    /// From this column on a comma starts a new line. `None` if it never does.
    pub last_zone: Option<u8>,
    /// A number that would reach this column starts a new line. `None` if it never does.
    pub number_margin: Option<u8>,
    /// Whether the device is a tape that keeps each item as a record of its own, with no padding.
    pub keeps_records: bool,
}

/// Which way a channel is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// For `INPUT#` or `GET#`.
    Input,
    /// For `PRINT#`, `CMD`, `LPRINT` or `LLIST`.
    Output,
}

/// A turn in a program's life at which devices are put in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `RUN`, before the variables are cleared.
    Run,
    /// The variables are cleared, by `CLEAR`, `RUN`, `NEW` or an edit.
    Clear,
    /// `END`.
    End,
    /// BREAK or `STOP` is about to be reported.
    Break,
    /// An error is about to be reported.
    Error,
}

/// The machine around the interpreter.
///
/// Every method [charges](Basic::charge) for its own work, from the entry of the ROM's routine up to and including its
/// return. [`Basic::suspend`] may be called in `read_line`, `command`, `function`, `poll`, `hook` and
/// `list_text`.
pub trait Devices {
    /// Sends a character to the device that [`Basic::channel`] selects.
    ///
    /// # Errors
    /// If the device fails.
    fn print(&mut self, basic: &mut Basic, code: u8) -> Result<(), Error>;

    /// Describes the selected output device.
    fn carriage(&mut self, basic: &mut Basic) -> Carriage;

    /// Gets a line for `INPUT` from the selected device and hands it to [`Basic::supply_line`], now or while suspended.
    ///
    /// # Errors
    /// If the device fails.
    fn read_line(&mut self, basic: &mut Basic) -> Result<(), Error>;

    /// Whether `INPUT` takes each item from the selected device by [`Devices::read_item`], and not from a line.
    fn gives_items(&mut self, _basic: &mut Basic) -> bool {
        false
    }

    /// Hands the next item to [`Basic::supply_line`], as it would be typed.
    ///
    /// # Errors
    /// If the device fails.
    fn read_item(&mut self, _basic: &mut Basic, _is_text: bool) -> Result<(), Error> {
        Ok(())
    }

    /// Reads a byte as the processor would. This takes no time.
    fn peek(&mut self, basic: &mut Basic, address: u16) -> u8;

    /// Writes a byte as the processor would, through [`Ram::write`](crate::Ram::write). This takes no time.
    fn poke(&mut self, basic: &mut Basic, address: u16, byte: u8);

    /// Carries out a statement that is the machine's own. BASIC goes on from [`Basic::text_pointer`].
    ///
    /// The interpreter has charged for reaching the routine, reading each character once, checking each bracket and
    /// comma, and evaluating each argument. `PRINT@` comes as [`Keyword::At`], the format of `PRINT USING` as
    /// [`Keyword::Using`], and each of its values in turn as [`Keyword::Print`].
    ///
    /// # Errors
    /// The BASIC error that it raises.
    fn command(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error>;

    /// Works out a function that is the machine's own, and hands its value to [`Basic::set_number`] or
    /// [`Basic::set_text`], now or while suspended. It is charged for as a command is.
    ///
    /// # Errors
    /// The BASIC error that it raises.
    fn function(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error>;

    /// Gives the value of a variable that the machine keeps, such as `TI$`, as `function` does.
    ///
    /// # Errors
    /// The BASIC error that it raises.
    fn reserved_variable(&mut self, _basic: &mut Basic, _name: &str) -> Result<(), Error> {
        Ok(())
    }

    /// Assigns to such a string variable.
    ///
    /// # Errors
    /// The BASIC error that it raises.
    fn set_reserved_variable(&mut self, _basic: &mut Basic, _name: &str, _text: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    /// Readies the channel that [`Basic::channel`] has just been set to.
    ///
    /// # Errors
    /// If it is not open that way.
    fn select(&mut self, _basic: &mut Basic, _direction: Direction) -> Result<(), Error> {
        Ok(())
    }

    /// Goes back to keyboard and screen, just before [`Basic::channel`] is set to 0.
    fn deselect(&mut self, _basic: &mut Basic) {}

    /// Takes one character for `GET` from the selected device; 0 if none is waiting.
    ///
    /// # Errors
    /// If the device fails.
    fn get(&mut self, _basic: &mut Basic) -> Result<u8, Error> {
        Ok(0)
    }

    /// Whether the selected channel has timed out, which ends an `INPUT#` without a value.
    fn has_timed_out(&mut self, _basic: &mut Basic) -> bool {
        false
    }

    /// The timers that `RND(0)` reads, on a machine where it does.
    fn noise(&mut self, _basic: &mut Basic) -> [u8; 4] {
        [0; 4]
    }

    /// Checks for BREAK between statements, while [`Basic::set_polling`] asks for it. This charges for its call too.
    fn poll(&mut self, _basic: &mut Basic) -> bool {
        false
    }

    /// Follows one of the ROM's vectors, while [`Basic::set_hooks`] asks for it.
    fn hook(&mut self, _basic: &mut Basic, _hook: Hook) {}

    /// Offers a hook the operand after the text pointer, while [`Basic::set_hooks`] asks for it. If the hook gives a
    /// value, the pointer is left after the operand, and otherwise on its first character.
    ///
    /// # Errors
    /// The BASIC error that the hook raises.
    fn operand(&mut self, _basic: &mut Basic) -> Result<Option<Argument>, Error> {
        Ok(None)
    }

    /// The same for a copy of the interpreter, leaving the machine as it is.
    fn try_operand(&mut self, _copy: &mut Basic) -> Option<Argument> {
        None
    }

    /// Lists the line at an address in the machine's own way, once its number has been printed. Says whether it has.
    ///
    /// # Errors
    /// The BASIC error that listing it raises.
    fn list_text(&mut self, _basic: &mut Basic, _line: u16) -> Result<bool, Error> {
        Ok(false)
    }

    /// Closes files, silences sound or whatever else the ROM does then.
    fn notice(&mut self, _basic: &mut Basic, _event: Event) {}
}
