//! Our own KERNAL. It keeps its state in the original's system variables, and takes as long as the original does.

mod channels;
mod editor;
mod interrupt;
mod keys;
mod line_input;
mod rows;
mod start;
mod storage;

pub use channels::{FIRST_SERIAL, IoError, TAPE};
