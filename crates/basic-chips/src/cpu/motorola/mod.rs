//! Motorola's 6803 and 6809, which share their flags, their arithmetic and the shape of their opcode map.

mod arithmetic;
pub mod condition_codes;
mod mc6803;
mod mc6809;

pub use mc6803::Mc6803;
pub use mc6809::Mc6809;
