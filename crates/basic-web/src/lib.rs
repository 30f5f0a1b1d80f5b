//! basic-run's machines and tools for the browser. All that knows BASIC is on this side, and `app/` only shows it.
//!
//! Values cross as JSON, whose shapes `app/engine/types.ts` declares. Places in a text are counted in UTF-16, as
//! JavaScript counts them. An error is a message for the user.

mod catalogue;
mod compare;
mod debugging;
mod editor;
mod emulator;
mod files;
mod headless;
mod json;
mod palette;
mod paper;
mod picture;
mod rescue;
mod saves;

pub use catalogue::{demos, machines};
pub use compare::compare;
pub use editor::Analysis;
pub use emulator::Emulator;
pub use files::{attach, choose_program, contents, export_as, open, pack, publish, unpack};
pub use headless::{memory_after, thumbnail};
pub use picture::Image;
pub use rescue::{Rescue, errata, scan_project};
