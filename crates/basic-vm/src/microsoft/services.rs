//! What a machine's devices and routines can ask of the interpreter.

use basic_number::microsoft::{Accumulator, Arithmetic};
use basic_syntax::{Dialect, Keyword};
use basic_time::Cycles;

use super::basic::{Basic, DIRECT, Ending, Phase};
use super::error::Error;
use super::strings::Text;
use super::typed::layout;

impl Basic {
    /// The arithmetic of this version.
    #[inline]
    pub fn arithmetic(&self) -> &'static Arithmetic {
        self.rules.arithmetic
    }

    /// Its keywords and grammar.
    pub fn dialect(&self) -> &'static Dialect {
        self.rules.dialect
    }

    /// Whether a direct command is running, or nothing.
    pub fn is_direct(&self) -> bool {
        self.line == DIRECT
    }

    /// Brings the alarm of the current run forward.
    #[inline]
    pub fn wake_at(&mut self, time: Cycles) {
        self.alarm = self.alarm.min(time);
        self.fast_until = self.fast_until.min(time);
    }

    /// Whether [`Devices::poll`](super::Devices::poll) is called between statements. If not, its least cost is charged.
    pub fn set_polling(&mut self, is_polling: bool) {
        self.is_polling = is_polling;
        if is_polling {
            self.fast_until = Cycles::ZERO;
        }
    }

    /// Whether the machine fetches from ROM at a higher speed than from RAM, which changes what some work costs beside
    /// the rest. This is not saved, since the machine knows it.
    pub fn set_fast_rom(&mut self, is_fast: bool) {
        if std::mem::replace(&mut self.is_rom_fast, is_fast) != is_fast {
            self.rules = if is_fast { self.rules.version.fast_rom_rules() } else { self.rules.version.rules() };
            self.fast_until = Cycles::ZERO;
            self.ram.disturb();
        }
    }

    /// Makes the run return when the device does.
    pub fn suspend(&mut self) {
        (self.is_suspended, self.fast_until) = (true, Cycles::ZERO);
    }

    /// Ends the program in an error.
    pub fn fail(&mut self, error: Error) {
        self.phase = Phase::Ending(Ending::Failed(error));
    }

    /// Ends the program as BREAK does. `CONT` repeats a statement that had not finished.
    pub fn interrupt(&mut self) {
        let separator = match self.phase {
            Phase::Between(separator) | Phase::Polled(separator) => separator,
            Phase::Resuming => self.text_pointer(),
            _ => self.statement_site().unit.address(),
        };
        self.halt(separator, Ending::Break);
    }

    /// Ends the program without a message.
    pub fn finish(&mut self) {
        self.phase = Phase::Ending(Ending::Finished);
    }

    /// The address of the character after the arguments of a machine's statement or function.
    #[inline]
    pub fn text_pointer(&self) -> u16 {
        self.word(self.rules.pointers.text)
    }

    /// Moves that address, from which BASIC goes on after a machine's statement.
    #[inline]
    pub fn set_text_pointer(&mut self, address: u16) {
        self.set_word(self.rules.pointers.text, address);
    }

    /// Gives a function its value.
    #[inline]
    pub fn set_number(&mut self, number: Accumulator) {
        self.number = number;
    }

    /// The same, at the cost of converting it.
    #[inline]
    pub fn set_integer(&mut self, value: i16) {
        self.core().set_integer(value);
    }

    /// The same, for a value up to 65535.
    pub fn set_unsigned(&mut self, value: u16) {
        self.number = self.rules.arithmetic.from_u16(value, &mut self.cycles);
    }

    /// Gives a string function its value, at the cost of finding room and a descriptor for it.
    ///
    /// # Errors
    /// If there is no room, or it is too long.
    pub fn set_text(&mut self, characters: &[u8]) -> Result<(), Error> {
        self.core().new_text(characters)
    }

    /// Gives a string function an empty value, without finding room for it.
    ///
    /// # Errors
    /// If there is no descriptor left.
    pub fn set_empty_text(&mut self) -> Result<(), Error> {
        if self.rules.is_typed {
            self.work.text = layout::EMPTY_TEXT;
            return Ok(());
        }
        let address = self.rules.last_text.map_or(0, |pointer| self.word(pointer));
        self.core().push_temporary(Text { address, length: 0 })
    }

    /// Takes room for a string from the heap, and gives its address.
    ///
    /// # Errors
    /// If there is none, even after collecting garbage.
    pub fn allocate_text(&mut self, length: u8) -> Result<u16, Error> {
        Ok(self.core().allocate(length)?.address)
    }

    /// Packs the strings that are in use, at what that costs the ROM.
    pub fn collect_garbage(&mut self) {
        self.core().collect_garbage();
    }

    /// Gives a string function the value of a descriptor, as machine code does.
    pub fn set_descriptor(&mut self, descriptor: u16) {
        self.work.text = descriptor;
    }

    /// Notes the address of a message that the ROM has printed as a string, which an empty `INKEY$` later points at.
    pub fn note_text(&mut self, address: u16) {
        self.core().note_text(address);
    }

    /// The characters of the string with this descriptor.
    pub fn text_at(&self, descriptor: u16) -> &[u8] {
        self.tables().characters(self.tables().described(descriptor))
    }

    /// Takes the start of that string as `LEFT$` does, with a copy in the heap, and frees both.
    ///
    /// # Errors
    /// If the heap has no room for the copy.
    pub fn take_left(&mut self, descriptor: u16, length: u8) -> Result<Vec<u8>, Error> {
        self.work.words.extend([descriptor, length.into()]);
        self.core().slice(Keyword::LeftS, 2)?;
        Ok(self.core().take_text())
    }

    /// Converts a number as the ROM's routine for a byte does, at that routine's cost.
    ///
    /// # Errors
    /// If it is not from 0 to 255.
    pub fn byte(&mut self, number: Accumulator) -> Result<u8, Error> {
        let mut text = self.scanner(self.text_pointer());
        text.charge(self.rules.costs.byte_call);
        text.charge(self.rules.costs.to_byte);
        self.cycles += text.cycles;
        self.core().byte(number)
    }

    /// Rounds a number down to an integer.
    ///
    /// # Errors
    /// If it is not from -32768 to 32767.
    #[inline]
    pub fn integer(&mut self, number: Accumulator) -> Result<i16, Error> {
        self.core().integer(number)
    }

    /// Rounds a number down to an address.
    ///
    /// # Errors
    /// If it is none.
    #[inline]
    pub fn address(&mut self, number: Accumulator) -> Result<u16, Error> {
        self.core().address(number)
    }
}
