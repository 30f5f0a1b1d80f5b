//! Compiles and runs Microsoft and Sinclair BASIC in emulated memory.
//!
//! Each family has an interpreter and one trait through which it reaches a machine's devices. What the two share is
//! here: the [`Ram`] that notices writes to compiled text, and the [`Inspect`] view that debuggers use.

mod fault;
mod inspect;
pub mod microsoft;
mod ram;
pub mod sinclair;

pub use fault::{Call, Fault, Place};
pub use inspect::{Frame, Inspect, Step, TimeSpent, Value, Variable};
pub use ram::Ram;
