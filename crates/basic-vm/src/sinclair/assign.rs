//! Making variables, giving them their values, and taking them away.

use basic_number::sinclair::Number;

use super::basic::{Basic, Cursor, Extent};
use super::code::Slot;
use super::error::{Code, Error, Result};
use super::memory::out_of_memory;
use super::rules::Rules;
use super::variables::{CHARACTER_ARRAY, KIND, TOP};
use super::work::Work;

// The bytes that the Spectrum has on its machine stack as it makes room for a string, besides those of any assignment.
const NEW_TEXT_DEPTH: u16 = 2;
const REPLACED_TEXT_DEPTH: u16 = 8;

impl Basic {
    /// Assigns the top of the stack to a simple variable, and gives the variable's address.
    #[inline(always)]
    pub(super) fn store_number(&mut self, rules: &Rules, slot: Slot) -> Result<u16> {
        self.note_name(rules, self.key(slot).first);
        let Some(address) = self.find(rules, slot) else { return self.new_number(slot) };
        self.store_at(rules, address.wrapping_add(self.value_offset(slot)));
        Ok(address)
    }

    #[inline(always)]
    pub(super) fn store_element(&mut self, rules: &Rules) {
        let element = self.pop_cursor();
        self.note_array(rules, element);
        self.store_at(rules, element.start);
    }

    #[inline(always)]
    fn store_at(&mut self, rules: &Rules, address: u16) {
        self.pay(Work::StoreNumber);
        let value = self.pop();
        self.set_number_at(address, value);
        self.set_system_word(rules.system.dest, address.wrapping_sub(1));
    }

    #[cold]
    fn new_number(&mut self, slot: Slot) -> Result<u16> {
        let key = self.key(slot);
        let mut name = [&[key.first], &*key.rest].concat();
        if let [first, .., last] = &mut name[..] {
            *first |= TOP;
            *last |= TOP;
        }
        self.pay(Work::NewNumber);
        self.pay_times(Work::NewNameCharacter, name.len() as u32 - 1);
        self.set_system_word(self.system().dest, self.position.text);
        let address = self.append_assigned(name.len() + 5)?;
        self.ram.write_all(address, &name);
        self.store_at(self.tariff.rules, address.wrapping_add(self.value_offset(slot)));
        self.set_system_word(self.system().dest, self.position.text);
        Ok(address)
    }

    fn append_variable(&mut self, size: usize) -> Result<u16> {
        let address = self.variables_end();
        self.make_room(address, size.try_into().map_err(|_| out_of_memory())?)?;
        Ok(address)
    }

    /// Makes room for a variable that is being assigned to. On the ZX81 this empties the workspace.
    fn append_assigned(&mut self, size: usize) -> Result<u16> {
        if !self.tariff.rules.assigns_in_workspace {
            return self.append_variable(size);
        }
        let (system, address) = (self.system(), self.variables_end());
        let start = self.reserve(size.try_into().map_err(|_| out_of_memory())?)?;
        let workspace = address.wrapping_add(1);
        self.reclaim(workspace, start.saturating_sub(workspace));
        self.set_system_word(system.e_line, self.system_word(system.stkbot));
        let end = self.variables_end();
        self.ram[end] = TOP;
        Ok(address)
    }

    /// A whole string is made anew at the end of the variables, and only then is the old one taken out.
    pub(super) fn store_text(&mut self, first_byte: u8) -> Result<()> {
        let target = self.pop_cursor();
        match target.extent {
            Extent::New => self.note_name(self.tariff.rules, first_byte),
            _ => self.set_system_word(self.system().strlen, target.length),
        }
        if target.extent == Extent::Fixed {
            return self.store_part(target);
        }
        self.pay(Work::StoreText);
        let text = self.pop_slice();
        // The text may lie in the workspace, and so move. The Spectrum has DEST follow its last character.
        let characters = self.characters(text).to_vec();
        let followed = match target.extent {
            _ if !self.tariff.rules.assigns_in_workspace => text.start.wrapping_add(text.length).wrapping_sub(1),
            Extent::New => self.position.text,
            _ => target.start,
        };
        self.set_system_word(self.system().dest, followed);
        if !self.tariff.rules.assigns_in_workspace {
            let deeper = if target.extent == Extent::New { NEW_TEXT_DEPTH } else { REPLACED_TEXT_DEPTH };
            self.depth = self.depth.saturating_add(deeper);
        }
        let address = self.append_assigned(usize::from(text.length) + 3)?;
        self.pay_for_moving(address.wrapping_add(3), text.length, false);
        self.ram.write_all(address.wrapping_add(3), &characters);
        self.ram[address] = first_byte;
        self.set_word(address.wrapping_add(1), text.length);
        match target.extent {
            Extent::New => self.pay(Work::NewText),
            _ => {
                self.pay(Work::ReplaceText);
                self.reclaim(target.start.wrapping_sub(3), target.length.wrapping_add(3));
            }
        }
        Ok(())
    }

    /// The text is cut or padded in the workspace first. A parameter may lie anywhere, so it is stored as by `POKE`.
    fn store_part(&mut self, target: Cursor) -> Result<()> {
        if target.length == 0 {
            self.pay(Work::StoreNoPart);
            return Ok(());
        }
        self.pay(Work::StorePart);
        self.set_system_word(self.system().dest, target.start);
        let fitted = self.reserve(target.length)?;
        self.fill(fitted, target.length, self.codes().space);
        let text = self.pop_slice();
        self.copy(text.start, fitted, text.length.min(target.length));
        if self.has_parameters(self.tariff.rules) {
            self.pay_for_moving(target.start, target.length, true);
            let bytes = self.ram.slice(fitted, target.length.into()).to_vec();
            (target.start..=u16::MAX).zip(bytes).for_each(|(address, byte)| self.store(address, byte));
        } else {
            self.copy(fitted, target.start, target.length);
        }
        Ok(())
    }

    /// Takes all variables away, at no cost.
    pub fn clear_variables(&mut self) {
        let spent = self.spent;
        self.reclaim_variables();
        self.spent = spent;
        self.marks.clear();
    }

    pub(super) fn reclaim_variables(&mut self) {
        let start = self.variables_start();
        if self.tariff.rules.clear_resets_machine {
            self.reclaim(start, self.variables_end().wrapping_sub(start));
        } else {
            self.ram[start] = TOP;
            self.set_system_word(self.system().e_line, start.wrapping_add(1));
            self.clear_workspace(self.tariff.rules);
        }
        self.cache.forget_variables(0);
    }

    /// Takes out any array of the same name, as the ROM does before it works out the new one's sizes.
    pub(super) fn begin_dim(&mut self, slot: Slot) {
        if let Some(address) = self.find(self.tariff.rules, slot) {
            self.pay(Work::Redimension);
            self.reclaim(address, self.variable_size(address));
        }
    }

    /// Keeps a size in a cursor, as the ROM keeps it on its machine stack.
    pub(super) fn dimension(&mut self) -> Result<()> {
        let length = self.pop_word()?;
        // The ROM sets only the high byte of the limit. The low one is left from the address of the size's text.
        let text = self.position.text.wrapping_add(self.position.at);
        if !(1..=u16::from_le_bytes([text as u8, self.tariff.rules.dimension_limit])).contains(&length) {
            return Err(Error::new(Code::SubscriptWrong, format!("an array cannot have {length} elements")));
        }
        self.cursors.push(Cursor { length, ..Cursor::default() });
        Ok(())
    }

    pub(super) fn dim(&mut self, first_byte: u8, dimensions: u8) -> Result<()> {
        let sizes = self.cursors.split_off(self.cursors.len().saturating_sub(dimensions.into()));
        let of_characters = first_byte & KIND == CHARACTER_ARRAY;
        let (element, blank) = if of_characters { (1, self.codes().space) } else { (Number::ZERO.to_bytes().len(), 0) };
        let mut header = vec![first_byte, 0, 0, dimensions];
        let mut bytes = element as u16;
        for size in sizes {
            self.pay_times(Work::MultiplyBit, size.length.count_ones());
            bytes = bytes.checked_mul(size.length).ok_or_else(out_of_memory)?;
            header.extend(size.length.to_le_bytes());
        }
        let size = header.len() + usize::from(bytes);
        let address = self.append_variable(size)?;
        self.ram.write_all(address, &header);
        self.set_word(address.wrapping_add(1), size as u16 - 3);
        self.fill(address.wrapping_add(header.len() as u16), bytes, blank);
        Ok(())
    }
}
