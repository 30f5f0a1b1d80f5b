//! The computers, each as `tests/recorder/machines` sets it up under MAME.

mod c64;
mod generic;
mod mbasic;
mod sinclair;
mod tandy;
mod teletype;

use crate::error::{Error, Result};
use crate::memory::Memory;
use crate::spec::Spec;

pub const SPECS: [&Spec; 8] = [
    &generic::SPEC,
    &mbasic::SPEC,
    &tandy::COCO,
    &tandy::DRAGON,
    &tandy::MC10,
    &c64::SPEC,
    &sinclair::ZX81,
    &sinclair::SPECTRUM,
];

pub fn spec_named(name: &str) -> Option<&'static Spec> {
    SPECS.into_iter().find(|spec| spec.name == name)
}

/// Puts other glyphs, if there are any, in place of the `size` bytes of a ROM's.
fn replace_font(rom: &mut Memory, address: u16, size: usize, glyphs: Option<&[u8]>) -> Result<()> {
    match glyphs {
        Some(glyphs) if glyphs.len() != size => return Err(Error::CharsetSize { found: glyphs.len(), wanted: size }),
        _ => rom.store(address, glyphs.unwrap_or_default()),
    };
    Ok(())
}

/// The character for the low six bits of a screen code, on machines whose codes 0 to 31 are `@`, the letters and so on.
fn six_bit_character(code: u8) -> char {
    char::from(if code & 32 == 0 { code & 31 | 64 } else { code & 63 })
}
