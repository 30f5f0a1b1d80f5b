//! Typed text to tokens.

mod microsoft;
mod sinclair;

use crate::Dialect;
use crate::dialect::Family;

impl Dialect {
    /// Tokenises a line, given in the machine's characters without its number or the spaces after that.
    ///
    /// A Microsoft line comes out as the ROM would store it. On a Sinclair, whose keywords are keys, a keyword is its
    /// token or its spelling in capitals with no letter beside it; spaces outside quotes and remarks are dropped, and
    /// the hidden numbers are added.
    pub fn tokenise(&self, typed: &[u8]) -> Vec<u8> {
        match &self.family {
            Family::Microsoft(rom) => microsoft::tokenise(self, rom, typed),
            Family::Sinclair(_) => self.hide_numbers(&sinclair::find_keywords(self, typed)),
        }
    }

    /// [`Dialect::tokenise`] without the hidden numbers: what a Sinclair's keys would have put into the edit line.
    pub fn find_keywords(&self, typed: &[u8]) -> Vec<u8> {
        match &self.family {
            Family::Microsoft(_) => self.tokenise(typed),
            Family::Sinclair(_) => sinclair::find_keywords(self, typed),
        }
    }

    /// Adds the hidden numbers and DEF FN slots that a Sinclair line lacks, as the ROM's syntax check does.
    pub fn hide_numbers(&self, text: &[u8]) -> Vec<u8> {
        self.sinclair().map_or_else(|| text.to_vec(), |rom| sinclair::hide_numbers(self, rom, text))
    }
}
