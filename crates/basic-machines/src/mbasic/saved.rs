//! The mbasic machine as it is saved. These types are a file format, so their names and meanings are fixed.

use basic_vm::microsoft::saved::Interpreter;
use basic_vm::microsoft::{Basic, Version};
use serde::{Deserialize, Serialize};

use super::disk::{LONGEST_RECORD, MOST_FILES, buffer_address};
use super::file::{self, LARGEST_FILE, OpenFile, Record};
use super::terminal::{Cpm, LONGEST_LINE};
use crate::input::InputQueue;
use crate::state::StateError;
use crate::teletype::{Purpose, Typing};

#[derive(Serialize, Deserialize)]
pub(super) struct Mbasic {
    interpreter: Interpreter,
    /// The ASCII codes of the keys that have been pressed and not read.
    keys: Vec<u8>,
    /// Those that have been read so far.
    line: Vec<u8>,
    /// What they are for; `None` while BASIC runs.
    reading: Option<Purpose>,
    /// Whether BREAK has been pressed and not seen.
    has_break: bool,
    /// Whether the last `INKEY$` got no key.
    has_missed: bool,
    /// Whether `Ok` has yet to be printed.
    owes_prompt: bool,
    files: Vec<File>,
    /// The inputs whose time has not come.
    inputs: InputQueue,
}

#[derive(Serialize, Deserialize)]
struct File {
    number: u8,
    name: String,
    mode: Mode,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    /// The offset of the next character in the file, or in the record of a random one.
    position: usize,
    column: u8,
    /// Whether it holds anything that has not been saved.
    is_changed: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Mode {
    Input,
    Output,
    /// With the length of its records, the number of the last that was used, and what `EOF` says.
    Random {
        length: u16,
        record: u16,
        is_past_end: bool,
    },
}

impl From<&super::Mbasic> for Mbasic {
    fn from(machine: &super::Mbasic) -> Self {
        let (cpm, typing) = (&machine.terminal, &machine.typing);
        Self {
            interpreter: machine.basic.save(),
            keys: typing.keys.clone().into(),
            line: typing.line.clone(),
            reading: typing.reading,
            has_break: typing.has_break,
            has_missed: cpm.has_missed,
            owes_prompt: machine.owes_prompt,
            files: cpm.files.iter().map(|(&number, file)| File::new(number, file.clone())).collect(),
            inputs: machine.inputs.clone(),
        }
    }
}

impl File {
    fn new(number: u8, OpenFile { name, mode, bytes, position, column, is_changed }: OpenFile) -> Self {
        let mode = match mode {
            file::Mode::Input => Mode::Input,
            file::Mode::Output => Mode::Output,
            file::Mode::Random(Record { length, number, is_past_end, .. }) => {
                Mode::Random { length, record: number, is_past_end }
            }
        };
        Self { number, name, mode, bytes, position, column, is_changed }
    }

    fn restore(self) -> Result<(u8, OpenFile), StateError> {
        let Self { number, name, mode, bytes, position, column, is_changed } = self;
        let impossible = || StateError("an open file has a number, a size or a position that none can have".into());
        if !(1..=MOST_FILES).contains(&number) || bytes.len().max(position) > 2 * LARGEST_FILE {
            return Err(impossible());
        }
        let mode = match mode {
            Mode::Input => file::Mode::Input,
            Mode::Output => file::Mode::Output,
            Mode::Random { length, .. } if length > LONGEST_RECORD => return Err(impossible()),
            Mode::Random { length, record, is_past_end } => file::Mode::Random(Record {
                address: buffer_address(number, length),
                length,
                number: record,
                is_past_end,
            }),
        };
        Ok((number, OpenFile { name, mode, bytes, position, column, is_changed }))
    }
}

impl Mbasic {
    pub fn restore(self) -> Result<super::Mbasic, StateError> {
        if self.line.len() > LONGEST_LINE {
            return Err(StateError("the line that is being typed is longer than the buffer".into()));
        }
        let basic =
            Basic::restore(Version::Basic80, &self.interpreter).map_err(|cause| StateError(cause.to_string()))?;
        let typing =
            Typing { keys: self.keys.into(), line: self.line, reading: self.reading, has_break: self.has_break };
        let files = self.files.into_iter().map(File::restore).collect::<Result<_, _>>()?;
        let terminal = Cpm { has_missed: self.has_missed, files };
        Ok(super::Mbasic { basic, terminal, typing, inputs: self.inputs, owes_prompt: self.owes_prompt })
    }
}
