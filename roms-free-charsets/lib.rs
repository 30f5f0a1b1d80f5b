//! Newly drawn character sets for 8-bit home computers.
//!
//! Each set is text art in a file beside this one, turned into bytes when the crate is compiled.

mod art;

pub use art::glyphs;
