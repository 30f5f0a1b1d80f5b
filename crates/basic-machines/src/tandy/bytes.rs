//! Arguments that must be bytes.

use basic_time::Cycles;
use basic_vm::microsoft::Error;

use super::arguments::{Arguments, out_of_range};
use super::board::{Board, Firmware};

/// What reading a comma or bracket takes beyond reading a colon or keyword, in all the family's ROMs.
const LOOK_AT_PUNCTUATION: Cycles = Cycles(9);

impl<B: Board> Firmware<'_, B> {
    /// The next argument, from 0 to 255.
    pub fn next_byte(&mut self, arguments: &mut Arguments) -> Result<u8, Error> {
        let number = arguments.number()?;
        // The ROM looks at the character after this argument, but the interpreter has charged for the one after the
        // last argument, which is quicker to tell if it is a colon or keyword.
        let end = self.basic.text_pointer();
        if self.basic.ram[end] >= b':' && (!arguments.is_empty() || self.basic.ram[end.wrapping_sub(1)] == b')') {
            self.charge(LOOK_AT_PUNCTUATION);
        }
        self.basic.byte(number)
    }

    /// The next argument, which may be no more than `most`.
    pub fn byte_up_to(&mut self, arguments: &mut Arguments, most: u8, rule: &str) -> Result<u8, Error> {
        let byte = self.next_byte(arguments)?;
        if byte <= most { Ok(byte) } else { Err(out_of_range(rule, byte)) }
    }

    /// The arguments of `SOUND`.
    pub fn pitch_and_length(&mut self, mut arguments: Arguments) -> Result<(u8, u8), Error> {
        let mut next = |rule| match self.next_byte(&mut arguments)? {
            0 => Err(out_of_range(rule, 0)),
            byte => Ok(byte),
        };
        Ok((next("SOUND takes a pitch from 1 to 255")?, next("SOUND takes a length from 1 to 255")?))
    }
}
