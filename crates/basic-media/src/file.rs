//! One file of a tape or disk, as a machine's LOAD, SAVE and OPEN see it.

use basic_syntax::Program;
use serde::{Deserialize, Serialize};

use crate::limits::line_size;

/// A named file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    /// Its name, without padding. Empty if it has none.
    pub name: String,
    /// What it holds.
    pub contents: Contents,
}

/// What a [`File`] holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// A relative file.
    Records {
        /// The length of each record.
        length: u8,
        /// The records, one after another.
        bytes: Vec<u8>,
    },
}

impl Contents {
    /// Its bytes, without any header or end marker. A line of a program counts its link, number and terminator.
    pub fn size(&self) -> usize {
        match self {
            Self::Program(it) => it.lines.iter().map(line_size).sum::<usize>() + it.code.len() + it.tail.len(),
            Self::Memory { bytes, .. }
            | Self::Array { bytes, .. }
            | Self::Data(bytes)
            | Self::Records { bytes, .. } => bytes.len(),
        }
    }

    /// What kind of file this is, in a word or two.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Program(_) => "BASIC program",
            Self::Memory { .. } => "machine code or memory",
            Self::Array { .. } => "array",
            Self::Data(_) => "data",
            Self::Records { .. } => "records",
        }
    }
}
