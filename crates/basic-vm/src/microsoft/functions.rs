//! The built-in functions.

use basic_number::microsoft::Accumulator;
use basic_syntax::Keyword;

use super::basic::Basic;
use super::devices::Devices;
use super::error::{Code, Error};

fn out_of_range(cause: &str) -> Error {
    Error::because(Code::IllegalQuantity, cause)
}

impl Basic {
    /// Works out a function of `count` arguments.
    pub(super) fn function(&mut self, devices: &mut dyn Devices, keyword: Keyword, count: u8) -> Result<(), Error> {
        let (arithmetic, x, cycles) = (self.rules.arithmetic, self.number, &mut self.cycles);
        self.number = match keyword {
            Keyword::Sgn => arithmetic.sgn(x, cycles),
            Keyword::Int => arithmetic.int(x, cycles),
            Keyword::Abs => arithmetic.abs(x, cycles),
            Keyword::Fix => arithmetic.fix(x, cycles),
            Keyword::Sqr => arithmetic.sqr(x, cycles)?,
            Keyword::Log => arithmetic.log(x, cycles)?,
            Keyword::Exp => arithmetic.exp(x, cycles)?,
            Keyword::Cos => arithmetic.cos(x, cycles)?,
            Keyword::Sin => arithmetic.sin(x, cycles)?,
            Keyword::Tan => arithmetic.tan(x, cycles)?,
            Keyword::Atn => arithmetic.atn(x, cycles)?,
            Keyword::Rnd => self.random(devices)?,
            Keyword::Val => self.value_of_text()?,
            Keyword::Peek | Keyword::Pos | Keyword::Len | Keyword::Asc | Keyword::Instr => {
                let byte = self.byte_function(devices, keyword, count)?;
                arithmetic.from_u8(byte, &mut self.cycles)
            }
            Keyword::Fre | Keyword::Mem => {
                let free = self.free_memory(count > 0);
                arithmetic.from_i16(free as i16, &mut self.cycles)
            }
            Keyword::Varptr => return self.variable_pointer(count),
            _ => return self.text_function(keyword, count),
        };
        Ok(())
    }

    fn byte_function(&mut self, devices: &mut dyn Devices, keyword: Keyword, count: u8) -> Result<u8, Error> {
        match keyword {
            Keyword::Peek => {
                let address = self.address(self.number)?;
                self.publish_line();
                Ok(devices.peek(self, address))
            }
            Keyword::Pos => Ok(devices.carriage(self).column),
            Keyword::Len => Ok(self.release(self.text).length),
            Keyword::Asc => {
                let text = self.release(self.text);
                self.characters(text).first().copied().ok_or_else(|| out_of_range("ASC was given an empty string"))
            }
            _ => self.position_in_text(count),
        }
    }

    fn random(&mut self, devices: &mut dyn Devices) -> Result<Accumulator, Error> {
        let (arithmetic, argument) = (self.rules.arithmetic, self.number);
        let noise = if argument.is_zero() { devices.noise(self) } else { [0; 4] };
        let seed = &mut self.ram.bytes_mut()[arithmetic.seed_address().into()..][..arithmetic.seed_size()];
        Ok(arithmetic.rnd(argument, seed, noise, &mut self.cycles)?)
    }

    fn value_of_text(&mut self) -> Result<Accumulator, Error> {
        let text = self.release(self.text);
        let characters = self.ram.slice(text.address, text.length.into());
        if characters.is_empty() {
            return Ok(Accumulator::from_parts(0, 0, self.number.mantissa(), 0));
        }
        let spaces =
            characters.iter().take_while(|&&character| character == b' ' && self.rules.val_skips_spaces).count();
        self.cycles += spaces as u64 * u64::from(self.rules.costs.pass_space);
        Ok(self.rules.arithmetic.parse(&characters[spaces..], self.number, &mut self.cycles)?.0)
    }

    /// Where strings have a space of their own, a string as the argument asks about that.
    fn free_memory(&mut self, has_text: bool) -> u16 {
        if has_text {
            self.release(self.text);
        } else if self.rules.pointers.string_space.is_some() {
            return self.stack_in_use().wrapping_sub(self.arrays_end());
        }
        self.collect_garbage();
        self.heap_room()
    }

    /// `VARPTR`, before its variable has been looked for and after.
    fn variable_pointer(&mut self, count: u8) -> Result<(), Error> {
        if count == 0 {
            self.words.push(self.arrays_end());
            return Ok(());
        }
        let (address, old_end) = (self.pop_word(), self.pop_word());
        if old_end != self.arrays_end() {
            return Err(out_of_range("VARPTR needs a variable that has been set"));
        }
        self.set_integer(address as i16);
        Ok(())
    }

    /// `INSTR ( [start ,] text , wanted )`
    fn position_in_text(&mut self, count: u8) -> Result<u8, Error> {
        let (costs, wanted, text) = (&self.rules.costs, self.pop_word(), self.pop_word());
        let start = if count > 2 { self.pop_byte() } else { 1 };
        let skipped = start.checked_sub(1).ok_or_else(|| out_of_range("INSTR counts from 1"))?;
        let (wanted, text) = (self.release(wanted), self.release(text));
        let (wanted, text) = (self.characters(wanted), self.characters(text));
        let (mut found, mut cost) = (0, 0);
        for place in usize::from(skipped)..text.len().min((text.len() + 1).saturating_sub(wanted.len())) {
            let same = text[place..].iter().zip(wanted).take_while(|(one, other)| one == other).count();
            cost += costs.instr_place + costs.instr_character * same as u32;
            if same == wanted.len() {
                found = place as u8 + 1;
                break;
            }
        }
        self.charge(cost);
        Ok(found)
    }

    fn text_function(&mut self, keyword: Keyword, count: u8) -> Result<(), Error> {
        let costs = &self.rules.costs;
        match keyword {
            Keyword::ChrS => {
                let code = self.pop_byte();
                self.new_text(&[code])
            }
            Keyword::StrS => {
                let digits = self.number_text(self.number);
                self.measured_text(&digits)
            }
            Keyword::HexS => {
                let digits = format!("{:X}", self.address(self.number)?);
                self.measured_text(digits.as_bytes())
            }
            Keyword::StringS => {
                let (code, length) = (self.pop_byte(), self.pop_byte());
                self.charge(costs.string_character * u32::from(length));
                self.new_text(&[code; 255][..length.into()])
            }
            _ => self.slice(keyword, count),
        }
    }

    /// Makes a string of what the ROM has written in a buffer.
    fn measured_text(&mut self, characters: &[u8]) -> Result<(), Error> {
        let costs = &self.rules.costs;
        self.charge(
            costs.measure_text + costs.copy + (costs.measure_character + costs.copy_byte) * characters.len() as u32,
        );
        self.new_text(characters)
    }

    /// `LEFT$`, `RIGHT$` and `MID$`.
    fn slice(&mut self, keyword: Keyword, count: u8) -> Result<(), Error> {
        let most = if count > 2 { self.pop_byte() } else { u8::MAX };
        let (number, descriptor) = (self.pop_byte(), self.pop_word());
        let (skipped, length) = match (keyword, number) {
            (Keyword::MidS, 0) => return Err(out_of_range("MID$ counts from 1")),
            (_, 0) if self.rules.rejects_empty_slice => {
                return Err(out_of_range("this machine cannot take 0 characters"));
            }
            (Keyword::LeftS, _) => (0, number),
            (Keyword::RightS, _) => (self.described(descriptor).length.saturating_sub(number), number),
            _ => (number - 1, most),
        };
        let slice = self.allocate(self.described(descriptor).part(skipped, length).length)?;
        let whole = self.release(descriptor);
        self.copy_text(whole.part(skipped, length), slice.address);
        self.push_temporary(slice)
    }

    /// Moves the text of the variable on top of the word stack into the heap, where it may be changed.
    pub(super) fn own_text(&mut self) -> Result<(), Error> {
        let variable = self.words.last().copied().unwrap_or_default();
        let heap = self.heap_floor().saturating_add(1)..=self.word(self.rules.pointers.memory_top);
        if !heap.contains(&self.described(variable).address) {
            let copy = self.duplicate(variable)?;
            self.describe(variable, copy);
        }
        Ok(())
    }

    /// `MID$ ( variable , start [, length] ) = text`
    pub(super) fn assign_middle(&mut self, count: u8) -> Result<(), Error> {
        let most = if count > 1 { self.pop_byte() } else { u8::MAX };
        let (start, variable) = (self.pop_byte(), self.pop_word());
        let (new, old) = (self.release(self.text), self.described(variable));
        if !(1..=old.length).contains(&start) {
            return Err(out_of_range("MID$ must start within the string that it changes"));
        }
        let place = old.part(start - 1, most.min(new.length));
        // A string that is given itself repeats its first characters.
        for offset in 0..place.length.into() {
            self.ram[place.address.wrapping_add(offset)] = self.ram[new.address.wrapping_add(offset)];
        }
        self.charge(self.rules.costs.mid_assign_character * u32::from(place.length));
        Ok(())
    }
}
