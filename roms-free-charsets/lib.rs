//! Newly drawn character sets for 8-bit home computers.
