//! The processors that run a listing's machine code.
//!
//! Each is plain data with public registers. `step` runs one whole instruction on a [`Bus`] and returns its cycles.
//! Between two steps the machine offers any interrupt that is pending (`irq`, `nmi`...); those methods also return
//! their cycles, which are 0 if the interrupt is masked. To stand in for a ROM routine, test `pc` before a step, do
//! the routine's work and call `return_from_subroutine`.

mod bus;
mod intel8080;
mod mos6502;
mod motorola;
#[cfg(test)]
mod tests;
mod z80;

pub use bus::{Bus, FlatMemory, PortBus, Z80Bus, Z80Cycle};
pub use intel8080::Intel8080;
pub use mos6502::Mos6502;
pub use motorola::{Mc6803, Mc6809, condition_codes};
pub use z80::Z80;
