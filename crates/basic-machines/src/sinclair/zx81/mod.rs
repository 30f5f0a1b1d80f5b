//! The Sinclair ZX81, with 16K or 1K.
//!
//! The interpreter is [`basic_vm::sinclair`]. Around it, from the bottom up: the display file (`screen`), time and keys
//! (`board`); what the ROM does with them, as methods of one `Firmware` (`output`, `listing`, `statements`); machine
//! code (`processor`, `routines`); and the `machine` that runs them all.

mod addresses;
mod board;
mod clock;
mod costs;
mod editor;
mod firmware;
mod key_caps;
mod keyboard;
mod keywords;
mod listing;
mod machine;
mod memory;
mod output;
mod picture;
mod processor;
mod routines;
mod saved;
mod screen;
mod statements;
mod tape;

use crate::machine::Entry;
use machine::{SPEC, Zx81};

pub(crate) const ENTRY: Entry = Entry {
    spec: &SPEC,
    build: |config| Box::new(Zx81::new(config)),
    restore: |bytes| Ok(Box::new(crate::state::decode::<saved::State>(bytes)?.restore()?)),
};
