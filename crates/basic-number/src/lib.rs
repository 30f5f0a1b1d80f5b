//! Bit-exact arithmetic of Microsoft and Sinclair BASIC, with its cost in cycles.
//!
//! Each ROM is a value that holds its rules and prices. Its operations give the bytes that the original gives, flaws
//! included, and add what the original would have spent to a count. No host float is in any result.

pub mod microsoft;
pub mod sinclair;
