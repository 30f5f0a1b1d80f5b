//! What BASIC-80 adds to the interpreter: variables with types and long names, and the statements that came with them.
//!
//! The run loop, the cache, the string heap, editing, devices and saved states are the family's. `compile::typed`
//! makes the instructions that this folder carries out. Each file has a table of 8080 states, counted along the
//! routines of version 5.21 that it names by Microsoft's labels.

mod arrays;
mod calls;
mod errors;
mod execute;
mod flow;
mod frames;
mod functions;
mod input;
mod inspect;
pub mod layout;
mod names;
mod op;
mod print;
mod program;
mod scanner;
mod using;
mod variables;

pub(super) use frames::frame_size;
pub(super) use names::{LongName, Lookup, VariableType};
pub(super) use op::{DeviceOp, Jump, TypedOp};
pub use program::Chain;
pub(super) use scanner::{Reach, token};
