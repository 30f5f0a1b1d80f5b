//! Processors, video chips and sound chips of 8-bit home computers.

pub mod commodore;
pub mod cpu;
pub mod sinclair;
pub mod tandy;
