//! The statements that change a string where it lies: `MID$ =`, `LSET` and `RSET`.

use basic_syntax::Keyword;

use crate::microsoft::basic::Basic;
use crate::microsoft::error::Error;
use crate::microsoft::strings::Text;

mod cost {
    basic_time::costs! {
        // LHSMID, LSET
        IN_PROGRAM = 63, OWN = 432, REPLACE = 185, JUSTIFY_NOTHING = 431, JUSTIFY = 645, JUSTIFIED = 49, PADDED = 32,
    }
}

impl Basic {
    fn is_in_program(&self, text: Text) -> bool {
        text.address > self.program_start() && text.address <= self.arrays_end()
    }

    /// Moves the text of the variable on top of the word stack into the heap, if it is a literal's.
    pub(super) fn own_typed_text(&mut self) -> Result<(), Error> {
        let variable = self.work.words.last().copied().unwrap_or_default();
        let text = self.tables().described(variable);
        self.charge(cost::IN_PROGRAM.only_if(text.address <= self.arrays_end()));
        if self.is_in_program(text) {
            self.charge(cost::OWN);
            let copy = self.core().duplicate(variable)?;
            self.core().describe(variable, copy);
        }
        Ok(())
    }

    /// `MID$ =`, with so many numbers. With a length of zero it changes nothing, and its start is not checked.
    pub(super) fn assign_typed_middle(&mut self, count: u8) -> Result<(), Error> {
        if count > 1 && self.work.words.last() == Some(&0) {
            self.work.words.truncate(self.work.words.len().saturating_sub(3));
            self.core().release_text();
            return Ok(());
        }
        self.charge(cost::REPLACE);
        self.core().assign_middle(count)
    }

    /// `LSET` or `RSET`, which fill a variable's text where it lies, and so reach the buffer of a `FIELD`.
    pub(super) fn justify(&mut self, keyword: Keyword) -> Result<(), Error> {
        let (variable, mut new) = (self.pop_word(), self.core().take_text());
        let mut old = self.tables().described(variable);
        if old.length == 0 {
            self.charge(cost::JUSTIFY_NOTHING);
            return Ok(());
        } else if self.is_in_program(old) {
            self.charge(cost::OWN);
            old = self.core().allocate(old.length)?;
            self.core().describe(variable, old);
        }
        self.charge(cost::IN_PROGRAM.only_if(old.address > self.program_start()));
        new.truncate(old.length.into());
        let padding = vec![b' '; usize::from(old.length) - new.len()];
        self.charge(cost::JUSTIFY + cost::JUSTIFIED * new.len() as u64 + cost::PADDED * padding.len() as u64);
        self.ram
            .write_all(old.address, &if keyword == Keyword::Lset { [new, padding] } else { [padding, new] }.concat());
        Ok(())
    }
}
