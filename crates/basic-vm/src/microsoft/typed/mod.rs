//! What BASIC-80 adds to the interpreter: variables with types and long names, and the statements that came with them.
//!
//! The run loop, the cache, the string heap, editing, devices and saved states are the family's. `compile::typed`
//! makes the instructions that this folder carries out. Each file has a table of 8080 states, counted along the
//! routines of version 5.21 that it names by Microsoft's labels.

mod accumulator;
mod arrays;
mod calls;
mod chain;
mod clear;
mod errors;
mod execute;
mod flow;
mod frames;
mod functions;
mod garbage;
mod input;
mod inspect;
pub mod layout;
mod names;
mod op;
mod operators;
mod overwrite;
mod print;
mod program;
mod random;
mod scanner;
mod using;
mod variables;

pub use chain::Chain;
pub(super) use errors::error_number;
pub(super) use frames::frame_size;
pub(super) use names::{LongName, Lookup, VariableType};
pub(super) use op::{DeviceOp, Jump, TypedOp};
pub(super) use scanner::{Reach, token};
