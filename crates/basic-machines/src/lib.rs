//! Six home computers that run BASIC without their ROMs.
//!
//! [`build`] switches one on. The caller owns the loop: it calls [`Machine::run`], and gives it a [`Host`] for all that
//! lies outside the machine. Nothing here touches a file, the wall clock, a window or a speaker.
//!
//! `examples/embed.rs` runs a listing and prints its screen.

mod c64;
mod catalogue;
mod coco;
mod config;
mod generic;
mod host;
mod input;
mod machine;
mod mc10;
mod rom;
mod screen;
mod script;
mod sinclair;
mod spec;
mod spectrum;
mod state;
mod tandy;
mod zx81;

pub use basic_syntax::Model;
pub use basic_vm::{Fault, Step};
pub use catalogue::{build, restore, spec};
pub use config::{Config, ConfigError};
pub use host::{FileError, FileKind, Host, Recorder};
pub use input::{Input, Joystick, Key};
pub use machine::{Awaiting, LoadError, Machine, Stop};
pub use rom::{EntryPoint, Rom};
pub use screen::{Cell, Picture, TextScreen};
pub use script::{KeyScript, ScriptError};
pub use spec::{DiskMemory, Spec};
#[doc(hidden)]
pub use spectrum::metering as spectrum_metering;
pub use state::StateError;
