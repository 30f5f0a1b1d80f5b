//! Sinclair BASIC.
