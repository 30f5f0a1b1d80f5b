//! The Tandy family: the Color Computer, the Dragon and the MC-10, which share a video chip, a text screen, a keyboard
//! and the structure of their ROMs.
//!
//! A [`Computer`] holds the interpreter, one machine's [`Board`], and the [`Parts`](parts::Parts) that every board has.
//! The [`Firmware`] borrows them all at once, with the host, and does what the ROM would.

mod activities;
mod arguments;
mod blocks;
mod board;
mod bytes;
mod clock;
pub(crate) mod coco;
mod code;
mod computer;
mod devices;
mod editor;
mod flow;
mod keyboard;
mod keys;
pub(crate) mod mc10;
mod nested;
mod output;
mod parts;
mod picture;
mod processor;
mod programs;
mod rom;
mod rom_access;
mod routines;
mod saved;
mod tables;
mod tape;
mod text_files;
mod timing;
mod undo;

use basic_time::Cycles;

use self::arguments::{Arguments, out_of_range};
use self::board::{Board, Firmware};
use self::clock::Clock;
use self::computer::Computer;
use self::keyboard::{Chord, key_code};
use self::nested::Hooked;
use self::parts::{Activity, Caller};
use self::picture::{CHARSET_SIZE, PIXEL_ASPECT};
use self::processor::{After, Outcome, Processor, Registers, Routine, entry_points};
use self::rom::{CHIP, Mark, RomBytes};
use self::tables::{CHRGET, Costs, JUMP, KEEPS_PROGRAM, Layout, RARE_HOOK, RETURN};
use self::tape::{TAPE_BLOCK, file_name, wrong_kind};
use self::undo::UndoLog;

/// A quarter of the NTSC colour carrier, in Hz.
const CLOCK_HZ: f64 = 894_886.0;
/// A line of the picture.
const LINE: Cycles = Cycles(57);
/// An NTSC field of 262 lines.
const FIELD: Cycles = LINE.times(262);
