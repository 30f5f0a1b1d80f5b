//! Processors, video chips and sound chips of 8-bit home computers.
//!
//! A chip is plain state that can be copied and saved. It knows no BASIC and no machine, and makes no call to the host:
//! a processor is stepped on a [`cpu::Bus`], and the others are told the time when they are touched.

pub mod commodore;
pub mod cpu;
pub mod sinclair;
pub mod tandy;
