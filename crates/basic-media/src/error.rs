//! Why a file cannot be read or written.

use std::fmt;

use basic_syntax::Model;

use crate::Format;

/// A file that cannot be read: where, and why. It does not name the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}{cause}")]
pub struct ReadError {
    /// Where the fault lies.
    pub place: Place,
    pub(crate) cause: Cause,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// The file as a whole.
    Whole,
    /// A row and a column of text, counted from 1.
    Text(usize, usize),
    /// An offset in an image.
    Byte(usize),
    /// A time in a recording, in tenths of a second.
    Time(u64),
    /// A named file on a tape or disk.
    File(String),
}

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("the file is empty")]
    Empty,
    #[error("the file is too large: {what} may have at most {mebibytes} MiB")]
    FileTooLarge { what: &'static str, mebibytes: usize },
    #[error("this is {0}, not a BASIC listing, tape or disk")]
    Foreign(&'static str),
    #[error("this is {0}, not a BASIC listing, tape or disk; `basic-run fix` reads a listing from it")]
    Page(&'static str),
    #[error("this program has the tokens of a BASIC that basic-run lacks, such as GW-BASIC; SAVE it there with ,A")]
    OtherTokens,
    #[error("there is no BASIC program here: no numbered lines were found")]
    NoLines,
    #[error("there is no BASIC program here, only {0}")]
    NoProgram(String),
    #[error("there is no BASIC program \"{wanted}\" here; --program takes {choices}")]
    NoSuchProgram { wanted: String, choices: String },
    #[error(
        "the line numbers start over, for another program or for corrections; --program picks one program, and `--convention as-typed` enters all the lines as one"
    )]
    StartsOver,
    #[error(
        "this is a page number, or else it deletes line {0}; remove the row, or delete the line with `--convention as-typed`"
    )]
    PageNumber(u32),
    #[error("this row goes on from the one above, but with the same number or after a lost comma; join the two rows")]
    SplitNumber,
    #[error("this is a {format} for the {found} machine, not for {wanted}; leave --machine out")]
    OtherMachine { format: Format, found: Model, wanted: Model },
    #[error("the {model} machine has no convention {name}; leave --convention out, or change --machine")]
    OtherConvention { name: &'static str, model: Model },
    #[error("the text is not {0}; leave --convention out")]
    OtherEncoding(&'static str),
    #[error("the line number is too large: the highest on this machine is {0}")]
    LineNumber(u16),
    #[error("unknown escape {0}; `--convention plain` reads it as ordinary characters")]
    UnknownEscape(String),
    #[error("the repeat count in {0} is more than {1}")]
    RepeatCount(String, usize),
    #[error("the program is too large: the {model} machine has {free} bytes of memory for it")]
    ProgramTooLarge { model: Model, free: usize },
    #[error("the tape has more than {0} parts")]
    TooManyFiles(usize),
    #[error("the text has more than {0} programs")]
    TooManyPrograms(usize),
    #[error("cannot make sense of this {0}")]
    Malformed(&'static str),
    #[error("the file is cut short inside {0}")]
    Truncated(&'static str),
    #[error("the block's checksum is wrong")]
    Checksum,
    #[error("a block is damaged in both of its copies")]
    BothCopies,
    #[error("a block before this one cannot be heard")]
    LostBlock,
    #[error("this block's header cannot be heard")]
    NoHeader,
    #[error("some bits of this ZX81 program cannot be made out")]
    Garbled,
    #[error(
        "there is no BASIC program here: nothing in the sound is in the coding of a CoCo's, Dragon's, MC-10's, C64's, ZX81's or Spectrum's ROM"
    )]
    NoSignal,
    #[error("neither this block nor any other can be read: the tape is too worn, or another machine's")]
    NothingIntact,
    #[error("cannot read this recording: {0}")]
    Recording(String),
    #[error("cannot unpack this archive: {0}")]
    Archive(String),
    #[error("in \"{0}\": {1}")]
    Within(String, Box<ReadError>),
    #[error("the chain of {0}s loops back to one that has been read already")]
    Loop(&'static str),
    #[error("track {0}, sector {1} is missing or damaged")]
    BadSector(u8, u8),
    #[error("the chain of {0}s leads off the disk")]
    OffDisk(&'static str),
    #[error("{0}, with no end marker")]
    BrokenProgram(String),
}

impl Cause {
    pub fn at(self, place: Place) -> ReadError {
        ReadError { place, cause: self }
    }

    pub fn within(self, name: &str) -> Self {
        Self::Within(name.to_owned(), Box::new(self.into()))
    }

    pub fn at_byte(self, offset: usize) -> ReadError {
        self.at(Place::Byte(offset))
    }

    pub fn in_file(self, name: &str) -> ReadError {
        self.at(if name.is_empty() { Place::Whole } else { Place::File(name.to_owned()) })
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        cause.at(Place::Whole)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole => Ok(()),
            Self::Text(row, column) => write!(f, "row {row}, column {column}: "),
            Self::Byte(offset) => write!(f, "byte {offset}: "),
            Self::Time(tenths) => write!(f, "at {}:{:02}.{}: ", tenths / 600, tenths / 10 % 60, tenths % 10),
            Self::File(name) => write!(f, "in \"{name}\": "),
        }
    }
}

/// Something that a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    /// The format is another machine's, or is only read.
    #[error("a {format} cannot be written for the {model} machine")]
    Format {
        /// The format asked for.
        format: Format,
        /// The program's machine.
        model: Model,
    },
    /// The format has no such kind of file.
    #[error("a {0} cannot hold {1}")]
    Contents(Format, &'static str),
    /// The format's lengths do not go so high.
    #[error("the file is too large for a {0}")]
    TooLarge(Format),
    /// The sound would not fit on a cassette.
    #[error("the recording would last more than an hour; --program picks one program of a tape")]
    TooLong,
}
