//! Reports.

use basic_number::sinclair::NumberError;

use crate::Fault;

macro_rules! reports {
    ($($name:ident $text:literal,)+) => {
        /// The kinds of report, in the order of their numbers. The ZX81 has those up to F.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $(#[doc = $text] $name,)+
        }

        const REPORTS: &[(Code, &str)] = &[$((Code::$name, $text),)+];
    };
}

reports! {
    Ok "OK",
    NextWithoutFor "NEXT without FOR",
    VariableNotFound "Variable not found",
    SubscriptWrong "Subscript wrong",
    OutOfMemory "Out of memory",
    OutOfScreen "Out of screen",
    NumberTooBig "Number too big",
    ReturnWithoutGosub "RETURN without GOSUB",
    EndOfFile "End of file",
    Stop "STOP statement",
    InvalidArgument "Invalid argument",
    IntegerOutOfRange "Integer out of range",
    Nonsense "Nonsense in BASIC",
    BreakRepeats "BREAK - CONT repeats",
    OutOfData "Out of DATA",
    InvalidFileName "Invalid file name",
    NoRoomForLine "No room for line",
    StopInInput "STOP in INPUT",
    ForWithoutNext "FOR without NEXT",
    InvalidDevice "Invalid I/O device",
    InvalidColour "Invalid colour",
    Break "BREAK into program",
    RamtopNoGood "RAMTOP no good",
    StatementLost "Statement lost",
    InvalidStream "Invalid stream",
    FnWithoutDef "FN without DEF",
    ParameterError "Parameter error",
    TapeError "Tape loading error",
}

impl Code {
    /// The report's number, which is one more than ERR_NR holds.
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// The report with that number.
    pub fn from_number(number: u8) -> Option<Self> {
        REPORTS.get(usize::from(number)).map(|&(code, _)| code)
    }

    /// The digit or letter that stands for it.
    pub fn symbol(self) -> char {
        char::from_digit(self.number().into(), 36).map_or('?', |digit| digit.to_ascii_uppercase())
    }

    /// The Spectrum's words for it.
    pub fn text(self) -> &'static str {
        REPORTS[usize::from(self.number())].1
    }

    /// Whether the program went wrong, and did not just end or get stopped.
    pub(super) fn is_fault(self) -> bool {
        !matches!(self, Self::Ok | Self::Stop | Self::BreakRepeats | Self::StopInInput | Self::Break)
    }
}

/// What ends a program: a report and its cause in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<(Code, String)>);

/// The outcome of something that may end in a report.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// A report with this cause.
    #[cold]
    pub fn new(code: Code, cause: impl Into<String>) -> Self {
        Self(Box::new((code, cause.into())))
    }

    /// The report.
    pub fn code(&self) -> Code {
        self.0.0
    }

    /// The cause.
    pub fn cause(&self) -> &str {
        &self.0.1
    }

    #[cold]
    pub(super) fn end() -> Self {
        Self::new(Code::Ok, "the program has ended")
    }
}

impl From<NumberError> for Error {
    #[cold]
    fn from(error: NumberError) -> Self {
        match error {
            NumberError::TooBig => Self::new(Code::NumberTooBig, "a result is beyond 1.7E38, or a divisor is zero"),
            NumberError::InvalidArgument => Self::new(Code::InvalidArgument, "the function has no value there"),
            NumberError::OutOfRange => Self::new(Code::IntegerOutOfRange, "a number is negative or too large here"),
            NumberError::MissingDigit => Self::new(Code::Nonsense, "a digit is missing from a number"),
        }
    }
}

/// How a program or a command ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The kind of report.
    pub code: Code,
    /// The line that was running; 0 for a command.
    pub line: u16,
    /// The statement within it, from 1.
    pub statement: u8,
    /// What went wrong, if anything did.
    pub fault: Option<Fault>,
}
