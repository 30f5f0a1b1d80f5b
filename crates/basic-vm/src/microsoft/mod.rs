//! Microsoft BASIC, as the Altair, CP/M, CoCo, MC-10 and C64 had it.
//!
//! A machine owns a [`Basic`], calls [`Basic::run`], and lends it its [`Devices`]. The program, variables, strings and
//! frames lie in [`Basic::ram`] as the ROM kept them. Each statement is compiled when it is first reached, into
//! instructions that carry what the ROM would have spent.
//!
//! A run has three levels:
//!
//! | module | does |
//! | --- | --- |
//! | `run` | what happens between statements when anything is watching: BREAK, the alarm, stepping, errors |
//! | `fast_path` | the common instructions, from one statement straight to the next, with no device in reach |
//! | `slow_path` | one instruction that is rare or needs a device, before the fast path goes on |

mod argument;
mod arrays;
mod basic;
mod cache;
mod calls;
mod compile;
mod core;
mod costs;
mod devices;
mod error;
mod error_code;
mod examine;
mod fast_path;
mod frames;
mod functions;
mod garbage;
mod hook_kinds;
mod hooked_operands;
mod hooks;
mod input;
mod inspect;
mod memory;
mod messages;
mod nested;
mod op;
mod print;
mod program;
mod quirk;
mod report;
mod rules;
mod run;
pub mod saved;
mod scanner;
mod services;
mod slow_path;
mod statements;
mod strings;
mod system_variables;
mod tables;
mod text_functions;
mod typed;
mod variables;
mod versions;

pub use argument::{Argument, Array};
pub use basic::Basic;
pub use devices::{Carriage, Devices, Direction, Event};
pub use error::{Code, Error};
pub use examine::{Findings, Quirk, TextError, colon_ends_data, examine};
pub use hook_kinds::{Hook, Hooks};
pub use hooks::Resume;
pub use program::TooLarge;
pub use quirk::QuirkKind;
pub use rules::Version;
pub use run::Exit;
pub use typed::Chain;
