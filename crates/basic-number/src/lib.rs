//! Bit-exact arithmetic of Microsoft and Sinclair BASIC, with its cost in cycles.

pub mod microsoft;
pub mod sinclair;
