//! Machines whose characters are ASCII, and whose listings have no escapes of their own.

use basic_syntax::Characters;

use super::{Notation, typed};

pub(crate) struct Ascii {
    /// The bits of a block graphic that give its colour, which Unicode cannot show.
    pub colour_bits: u8,
}

impl Notation for Ascii {
    fn spell(&self, code: u8) -> String {
        if code == b' ' || code.is_ascii_graphic() { char::from(code).into() } else { typed(code) }
    }

    fn spell_within(&self, codes: &[u8], at: usize) -> String {
        match codes[at..] {
            [b'{', b'$' | b'=' | 0x80.., ..] => typed(b'{'),
            _ => self.spell(codes[at]),
        }
    }

    fn show(&self, characters: &Characters, code: u8) -> Option<String> {
        characters.character(code & !self.colour_bits).filter(|_| !code.is_ascii()).map(String::from)
    }
}
