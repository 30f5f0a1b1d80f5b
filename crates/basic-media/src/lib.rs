//! BASIC listings, tapes and disks: reading, writing and telling their machine.

mod file;

pub use file::{Contents, File};
