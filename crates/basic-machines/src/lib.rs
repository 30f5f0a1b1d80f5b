//! Computers that run BASIC without their ROMs.
//!
//! [`build`] switches one on. The caller owns the loop: it calls [`Machine::run`], and gives it a [`Host`] for all that
//! lies outside the machine. Nothing here touches a file, the wall clock, a window or a speaker.
//!
//! | to | use |
//! | --- | --- |
//! | choose a machine | [`Model`] and [`Config`]; [`spec()`] describes it |
//! | give it a program | [`Machine::load`], with what the crate `basic-media` reads from a file |
//! | press keys | [`Machine::input`], with an [`Input`] or the inputs of a [`KeyScript`] |
//! | see it | [`Machine::draw`] or [`Machine::text`] |
//! | hear it, and keep its paper and files | a [`Host`] of your own, or a [`Recorder`] |
//! | come back to it later | [`Machine::save`] and [`restore`] |
//!
#![doc = concat!("```\n", include_str!("../examples/embed.rs"), "```")]

mod catalogue;
mod commodore;
mod config;
mod generic;
mod host;
mod input;
mod keyboard;
mod machine;
mod mbasic;
mod rom;
mod screen;
mod script;
mod sinclair;
mod spec;
mod state;
mod tandy;
mod teletype;

pub use basic_syntax::Model;
pub use basic_vm::{Fault, Step};
pub use catalogue::{build, restore, spec};
pub use config::{Config, ConfigError};
pub use host::{DirectoryEntry, FileError, FileKind, Host, NullHost, Recorder};
pub use input::{Input, Joystick, Key};
pub use keyboard::{KeyCap, KeyLayer, Keyboard};
pub use machine::{Awaiting, LoadError, Machine, Stop};
pub use rom::{EntryPoint, Rom};
pub use screen::{Cell, Picture, TextScreen};
pub use script::{KeyScript, ScriptError};

pub use spec::{DiskMemory, Spec};
pub use state::{StateError, migrate_version_1};
