//! The BASIC of the ZX81 and the Spectrum.
//!
//! [`Basic`] keeps the program, the variables and the `GO SUB` stack in RAM as the ROM does:
//!
//! ```text
//! | system | program | display file (ZX81) | variables, 128 | edit line | workspace | calculator stack -> <- GO SUBs |
//!                                           VARS             E_LINE      WORKSP      STKBOT                    RAMTOP
//! ```
//!
//! Each statement is compiled when it is first reached, to operations on a stack of five-byte values. The two dialects
//! differ only in their `Rules` and their prices. A machine supplies everything else through [`Devices`], and keeps
//! the interpreter in a saved state as a [`saved::Interpreter`].

mod assign;
mod basic;
mod builtins;
mod cache;
mod calculate;
mod calls;
mod check;
mod code;
mod compile;
mod costs;
mod devices;
mod editing;
mod elements;
mod error;
mod fast_path;
mod flow;
mod inspect;
mod live;
mod loops;
mod memory;
mod operation;
mod requests;
mod rules;
mod run;
pub mod saved;
mod search;
mod stack;
mod stall;
mod subroutines;
mod variables;
mod work;

pub use basic::Basic;
pub use costs::{Reach, Stall};
pub use devices::Devices;
pub use editing::{Entered, TooLarge};
pub use error::{Code, Error, Report, Result};
pub use operation::Operation;
pub use requests::{Answer, Command, Function, Tape};
pub use rules::Version;
pub use run::Exit;
