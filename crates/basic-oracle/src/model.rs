//! What is known about a model of computer without switching it on.

use std::ops::Range;

use crate::error::Result;
use crate::keys::Keyboard;
use crate::memory::Memory;
use crate::recorder::Recorder;
use crate::roms::Dumps;

/// A named part of memory that is worth comparing.
pub type Span = (&'static str, Range<usize>);

/// Starts a machine up, with these glyphs if not the ROM's own.
type PowerOn = fn(&Dumps, Option<&[u8]>) -> Result<Box<dyn Recorder>>;

pub struct Model {
    pub name: &'static str,
    pub clock_hz: f64,
    /// Cycles in a frame, if a program can wait for one.
    pub frame_cycles: Option<u64>,
    /// A teletype has none.
    pub keyboard: Option<&'static Keyboard>,
    pub neutral_font: Option<Font>,
    /// The files that make its random programs.
    pub grammars: &'static [&'static str],
    pub power_on: PowerOn,
    pub spans: fn(&Memory) -> Vec<Span>,
    /// The screen, for people to read.
    pub text: fn(&Memory) -> Vec<String>,
    /// Addresses that are not compared, such as a blinking cursor's.
    pub ignored: fn(&Memory) -> Vec<u16>,
}

/// Made-up glyphs that stand in for a ROM's, so that no recording holds the real ones.
pub struct Font {
    /// As a recording names it.
    pub path: &'static str,
    pub glyphs: &'static [u8],
}

macro_rules! neutral_font {
    ($path:literal) => {
        Some($crate::model::Font {
            path: $path,
            glyphs: include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/recorder/", $path)),
        })
    };
}
pub(crate) use neutral_font;

pub fn span(name: &'static str, start: u16, end: u16) -> Span {
    (name, start.into()..end.into())
}
