//! What a program reads where the original has its ROM: the user's own dump, or else a font, a few well-known bytes,
//! and noise.

use std::sync::Arc;

use basic_vm::Ram;

use crate::config::Config;
use crate::host::Host;
use crate::rom::Gap;

/// What is known of one machine's ROM.
pub struct Layout {
    pub size: u16,
    /// Our own glyphs. The font fills the top of the ROM.
    pub font: &'static [u8],
    /// The bytes below the font that are common knowledge.
    pub known: fn(u16) -> Option<u8>,
    /// Stands in for any other byte. Programs mostly read those as a source of noise.
    pub noise: fn(u16) -> u8,
}

impl Layout {
    pub const fn font_start(&self) -> u16 {
        self.size - self.font.len() as u16
    }

    /// Why a program does not read the original's byte at an address.
    pub fn gap(&self, address: u16, is_scratch: fn(u16) -> bool) -> Option<Gap> {
        let is_unknown = address < self.font_start() && (self.known)(address).is_none();
        is_unknown.then_some(Gap::Rom).or(is_scratch(address).then_some(Gap::Scratch))
    }
}

#[derive(Clone)]
pub struct RomImage {
    pub layout: &'static Layout,
    pub font: Arc<[u8]>,
    /// The user's dump, which has the layout's size.
    pub dump: Option<Arc<[u8]>>,
}

impl RomImage {
    /// A character set that the user has given comes before the font of a dump.
    pub fn new(layout: &'static Layout, config: &Config) -> Self {
        let dump = config.rom.iter().map(Vec::as_slice).find(|dump| dump.len() == layout.size.into());
        let dumped_font = dump.map(|dump| &dump[layout.font_start().into()..]);
        let font = config.charset.as_deref().or(dumped_font).unwrap_or(layout.font);
        Self { layout, font: font.into(), dump: dump.map(Into::into) }
    }

    /// `None` where the original's byte is not known.
    #[inline]
    pub fn known(&self, address: u16) -> Option<u8> {
        match (address.checked_sub(self.layout.font_start()), &self.dump) {
            (Some(offset), _) => self.font.get(usize::from(offset)).copied(),
            (None, Some(dump)) => dump.get(usize::from(address)).copied(),
            (None, None) => (self.layout.known)(address),
        }
    }

    #[inline]
    pub fn read(&self, address: u16) -> u8 {
        self.known(address).unwrap_or_else(|| (self.layout.noise)(address))
    }

    /// The eight bytes from an address, if they all lie in the font.
    #[inline]
    pub fn glyph(&self, address: u16) -> Option<[u8; 8]> {
        self.font.get(address.checked_sub(self.layout.font_start())?.into()..)?.first_chunk().copied()
    }

    /// Reads for the program, and tells the user if it gets noise.
    #[inline]
    pub fn peek(&self, address: u16, host: &mut dyn Host) -> u8 {
        self.known(address).unwrap_or_else(|| {
            host.note(
                "the program reads bytes of the ROM that basic-run does not have: give it your own dump with --rom",
            );
            (self.layout.noise)(address)
        })
    }

    /// Puts the bytes where the interpreter can see them, since a string can lie in the ROM.
    pub fn copy_to(&self, ram: &mut Ram) {
        (0..self.layout.size).for_each(|address| ram[address] = self.read(address));
    }
}

/// Words as the ROMs' tables have them, each with bit 7 set in its last character.
pub fn table_of_words(words: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let mark_end = |mut word: Vec<u8>| {
        word.last_mut().into_iter().for_each(|last| *last |= 0x80);
        word
    };
    words.into_iter().flat_map(mark_end).collect()
}

/// The byte at an address, if it is in one of these tables, each of which has its address.
pub fn look_up(tables: &[(u16, Vec<u8>)], address: u16) -> Option<u8> {
    tables.iter().find_map(|(start, bytes)| bytes.get(usize::from(address.checked_sub(*start)?)).copied())
}
