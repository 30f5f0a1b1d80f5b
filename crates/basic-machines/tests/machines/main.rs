//! What no recording of an original holds, tested through the public `Machine`.
//!
//! A test that builds a machine belongs here. Inside the library it would have that machine compiled a second time.

mod bench;
mod c64;
mod dice;
mod key_scripts;
mod options;
mod sinclair;
mod tampering;
mod tandy;
mod teletypes;
