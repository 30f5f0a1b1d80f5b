//! The two small languages that Extended Color BASIC keeps in strings: DRAW's and PLAY's.
//!
//! A string is obeyed one command at a time, so that what stands before a mistake still happens. Hence there is no
//! tree: [`DrawCommand::read`] and [`PlayCommand::read`] take one command off the front of the text.

mod draw;
mod play;
mod reader;

pub use draw::{Direction, DrawCommand, Offset};
pub use play::{Accidental, Change, PlayCommand, Setting};
pub use reader::{Amount, Read, Reading};
