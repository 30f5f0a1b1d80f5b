//! What the ZX81 and the Spectrum have in common outside the interpreter.

pub mod calculator;
pub mod keys;
pub mod line;
