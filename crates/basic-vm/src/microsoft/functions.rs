//! The built-in functions that the fast path leaves.

use basic_number::microsoft::Accumulator;
use basic_syntax::Keyword;

use super::basic::Basic;
use super::devices::Devices;
use super::error::{Code, Error};

impl Basic {
    /// Works out a function of `count` arguments.
    pub(super) fn function(&mut self, devices: &mut dyn Devices, keyword: Keyword, count: u8) -> Result<(), Error> {
        let arithmetic = self.rules.arithmetic;
        self.number = match keyword {
            Keyword::Rnd => self.random(devices)?,
            Keyword::Val => self.core().value_of_text()?,
            Keyword::Peek => {
                let address = self.address(self.number)?;
                self.publish_line();
                arithmetic.from_u8(self.peek(devices, address), &mut self.cycles)
            }
            Keyword::Pos => arithmetic.from_u8(devices.carriage(self).column, &mut self.cycles),
            Keyword::Instr => arithmetic.from_u8(self.core().position_in_text(count)?, &mut self.cycles),
            Keyword::Fre | Keyword::Mem => {
                let free = self.free_memory(count > 0);
                arithmetic.from_i16(free as i16, &mut self.cycles)
            }
            Keyword::Varptr => return self.variable_pointer(),
            _ => return self.core().text_function(keyword, count),
        };
        Ok(())
    }

    fn random(&mut self, devices: &mut dyn Devices) -> Result<Accumulator, Error> {
        let (arithmetic, argument) = (self.rules.arithmetic, self.number);
        let noise = if argument.is_zero() { devices.noise(self) } else { [0; 4] };
        let seed = &mut self.ram.bytes_mut()[arithmetic.seed_address().into()..][..arithmetic.seed_size()];
        Ok(arithmetic.rnd(argument, seed, noise, &mut self.cycles)?)
    }

    /// Where strings have a space of their own, a string as the argument asks about that.
    fn free_memory(&mut self, has_text: bool) -> u16 {
        if has_text {
            self.core().release_text();
        } else if self.rules.pointers.string_space.is_some() {
            return self.stack_in_use().wrapping_sub(self.rules.depths.measuring).wrapping_sub(self.arrays_end());
        }
        self.core().collect_garbage();
        self.tables().heap_room()
    }

    /// `VARPTR`, once its variable has been looked for.
    fn variable_pointer(&mut self) -> Result<(), Error> {
        let (address, old_end) = (self.pop_word(), self.pop_word());
        if old_end != self.arrays_end() {
            return Err(Error::because(Code::IllegalQuantity, "VARPTR needs a variable that has been set"));
        }
        self.set_integer(address as i16);
        Ok(())
    }
}
