//! Newly drawn character sets for 8-bit home computers.
//!
//! Each set is text art in a file beside this one, turned into bytes when the crate is compiled.

mod art;

pub use art::glyphs;

/// The 64 characters of the Color Computer and the MC-10, from `@` to `?`.
pub const TANDY: [u8; 512] = glyphs(include_str!("tandy.txt"), 8);

/// The 64 characters of the ZX81, from the space to `Z`.
pub const ZX81: [u8; 512] = glyphs(include_str!("zx81.txt"), 8);
