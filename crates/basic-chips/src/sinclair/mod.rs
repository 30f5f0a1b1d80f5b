//! The Spectrum's ULA.

pub mod ula;
