//! How each family of ROMs tokenises a line, lays it out in memory and lists it.

mod basic80;
mod microsoft;
mod sinclair;

pub(crate) use basic80::Basic80;
pub(crate) use microsoft::{Microsoft, SpacesWithin, StrayGraphics, Verbatim};
pub(crate) use sinclair::Sinclair;

use crate::Dialect;

impl Dialect {
    /// Tokenises a line, given in the machine's characters without its number or the spaces after that.
    ///
    /// A Microsoft line comes out as the ROM would store it. On a Sinclair, whose keywords are keys, a keyword is its
    /// token or its spelling in capitals with no letter beside it; spaces outside quotes and remarks are dropped, and
    /// the hidden numbers are added.
    pub fn tokenise(&self, typed: &[u8]) -> Vec<u8> {
        self.hide_numbers(&self.find_keywords(typed))
    }

    /// [`Dialect::tokenise`] without the hidden numbers: what a Sinclair's keys would have put into the edit line.
    pub fn find_keywords(&self, typed: &[u8]) -> Vec<u8> {
        self.storage.find_keywords(self, typed)
    }

    /// A line as the machine's own LIST prints it. Unlike [`Dialect::list`], this may round a [`Constant`](crate::Constant).
    pub fn list_as_printed(&self, text: &[u8]) -> Vec<u8> {
        self.storage.list_as_printed(self, text)
    }

    /// Adds the hidden numbers and DEF FN slots that a Sinclair line lacks, as the ROM's syntax check does.
    pub fn hide_numbers(&self, text: &[u8]) -> Vec<u8> {
        self.storage.hide_numbers(self, text)
    }
}
