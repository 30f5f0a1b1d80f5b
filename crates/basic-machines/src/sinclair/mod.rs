//! The ZX81 and the Spectrum, and what they have in common outside the interpreter.

mod calculator;
mod keys;
mod line;
mod rom_image;
mod routines;
mod saved;
pub mod spectrum;
mod turns;
pub mod zx81;
