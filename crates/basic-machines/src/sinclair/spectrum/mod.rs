//! The 48K ZX Spectrum.
//!
//! The interpreter is [`basic_vm::sinclair`]. Around it, from the bottom up: time, keys and the ULA (`board`); what the
//! ROM does with them, as methods of one `Firmware` (`screen`, `channels`, `output`, `graphics`, `tape`...); the
//! `statements` and the `routines` that machine code calls; the `progress` of whatever takes long; and the `machine`
//! that runs them all.

mod addresses;
mod arcs;
mod beeper;
mod board;
mod channels;
mod clock;
mod colours;
mod costs;
mod editor;
mod firmware;
mod glyphs;
mod graphics;
mod key_caps;
mod keyboard;
mod listing;
mod machine;
mod output;
mod picture;
mod processor;
mod progress;
mod rom;
mod routines;
mod saved;
mod screen;
mod start;
mod statements;
mod tape;
mod task;
mod work;

use crate::machine::Entry;
use machine::{SPEC, Spectrum};

pub(crate) const ENTRY: Entry = Entry {
    spec: &SPEC,
    build: |config| Box::new(Spectrum::new(config)),
    restore: |bytes| Ok(Box::new(crate::state::decode::<saved::State>(bytes)?.restore()?)),
};
