//! One file of a tape or disk, as a machine's LOAD, SAVE and OPEN see it.

use basic_syntax::Program;

/// A named file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its name, without padding. Empty if it has none.
    pub name: String,
    /// What it holds.
    pub contents: Contents,
}

/// What a [`File`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    /// A BASIC program.
    Program(Program),
    /// Machine code, a picture or any other stretch of memory.
    Memory {
        /// Where the bytes were saved from.
        address: u16,
        /// Where `EXEC` starts, on machines that save it.
        entry: Option<u16>,
        /// The bytes.
        bytes: Vec<u8>,
    },
    /// A saved array.
    Array {
        /// The byte that names the array, on machines that save it.
        name: u8,
        /// The array as the machine saves it.
        bytes: Vec<u8>,
    },
    /// A sequential file, in the machine's own characters.
    Data(Vec<u8>),
}
