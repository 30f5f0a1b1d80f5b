//! Sinclair's five-byte numbers.
