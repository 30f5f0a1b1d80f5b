//! The statements and functions for data files. There is one disk, whatever drive a name begins with.

use basic_media::Contents;
use basic_syntax::{Keyword, MBASIC};
use basic_time::Cycles;
use basic_vm::microsoft::{Argument, Basic, Code, Direction, Error};

use super::arguments::{file_name, file_names, numbers, second_number};
use super::errors::{self, disk_error};
use super::file::{Mode, OpenFile, Record, SECTOR};
use super::terminal::Console;
use crate::host::{FileError, FileKind};

/// 8080 states that BASIC spends around its calls of CP/M, measured on the oracle for a short name and record.
pub(super) mod cost {
    basic_time::costs! {
        CREATE = 2800, OPEN = 6900, CLOSE = 1397, END_TEXT = 1300, CLOSE_ALL = 5687, FIELD = 700, GET = 4400,
        PUT = 10600, NAME = 1300,
    }
}

/// The most files and the longest record that the original allows, when it is started with `/F:15/S:512`.
pub(super) const MOST_FILES: u8 = 15;
pub(super) const LONGEST_RECORD: u16 = 512;
/// `LOF` counts within one of CP/M's extents, which has so many sectors.
const SECTORS_IN_EXTENT: usize = 128;

/// The original has room for three files by default, at these addresses: the first's sector and record, and the
/// distance to the next file's.
const FIRST_SECTOR: u16 = 0x5E5C;
const FIRST_RECORD: u16 = 0x5EE5;
const FILE_SPACING: u16 = 306;
/// The sector of number 0, through which programs are loaded and saved.
const PROGRAM_SECTOR: u16 = 0x5DB3;

/// Where the buffer of a random file lies. The three that the original has by default are at its addresses, and the
/// others where it has its code.
pub(super) fn buffer_address(number: u8, length: u16) -> u16 {
    let index = u16::from(number.saturating_sub(1));
    if number <= 3 && usize::from(length) <= SECTOR {
        FIRST_RECORD + FILE_SPACING * index
    } else {
        0x3900 + LONGEST_RECORD * index
    }
}

fn bad_number(number: u8) -> Error {
    Error::numbered(errors::BAD_FILE_NUMBER, format!("no file is open as number {number}"))
}

fn bad_mode(cause: &str) -> Error {
    Error::numbered(errors::BAD_FILE_MODE, cause)
}

impl Console<'_> {
    pub fn file(&mut self, number: u8) -> Result<&mut OpenFile, Error> {
        self.cpm.files.get_mut(&number).ok_or_else(|| bad_number(number))
    }

    pub fn check_direction(&mut self, number: u8, direction: Direction) -> Result<(), Error> {
        if number > MOST_FILES {
            return Err(bad_number(number));
        }
        match (self.cpm.files.get(&number).map(|file| file.mode), direction) {
            (Some(Mode::Random(_)), _)
            | (Some(Mode::Input), Direction::Input)
            | (Some(Mode::Output), Direction::Output) => Ok(()),
            _ => Err(bad_mode(&format!("no file is open that way as number {number}"))),
        }
    }

    fn close(&mut self, number: u8) -> Result<(), Error> {
        self.cpm.files.remove(&number).map_or(Ok(()), |file| file.write_out(self.host))
    }

    /// Closes every file, even after one has failed, and gives the first failure.
    pub fn close_all(&mut self) -> Result<(), Error> {
        let outcomes: Vec<_> = (1..=MOST_FILES).map(|number| self.close(number)).collect();
        outcomes.into_iter().collect()
    }

    fn disk_cost(&self, keyword: Keyword, arguments: &[Argument]) -> Cycles {
        let count = numbers(arguments).count() as u64;
        let is_writing = self.cpm.files.values().any(|file| file.mode == Mode::Output);
        match (keyword, arguments) {
            (Keyword::Open, [Argument::Text(mode), ..]) if mode.eq_ignore_ascii_case(b"O") => cost::CREATE,
            (Keyword::Open, _) => cost::OPEN,
            (Keyword::Close | Keyword::Reset, []) => cost::CLOSE_ALL + cost::END_TEXT.only_if(is_writing),
            (Keyword::Close, _) => cost::CLOSE * count + cost::END_TEXT.only_if(is_writing),
            (Keyword::Field, _) => cost::FIELD * count.saturating_sub(1),
            (Keyword::Get, _) => cost::GET,
            (Keyword::Put, _) => cost::PUT,
            _ => cost::NAME * file_names(arguments).count() as u64,
        }
    }

    pub fn disk_command(&mut self, basic: &mut Basic, keyword: Keyword, arguments: &[Argument]) -> Result<(), Error> {
        let mut numbers = numbers(arguments);
        let mut byte = |basic: &mut Basic| numbers.next().map(|number| basic.typed_byte(number)).transpose();
        let cost = self.disk_cost(keyword, arguments);
        let outcome = match keyword {
            Keyword::Open => self.open(basic, arguments),
            Keyword::Close | Keyword::Reset if arguments.is_empty() => self.close_all(),
            Keyword::Close => std::iter::from_fn(|| byte(basic).transpose()).try_for_each(|number| match number? {
                number @ ..=MOST_FILES => self.close(number),
                number => Err(bad_number(number)),
            }),
            Keyword::Field => self.field(basic, arguments),
            Keyword::Get | Keyword::Put => {
                let number = byte(basic)?.unwrap_or(0);
                self.check_direction(number, Direction::Input).or(self.check_direction(number, Direction::Output))?;
                let record = second_number(basic, arguments)?;
                self.file(number)?.transfer(&mut basic.ram, record, keyword == Keyword::Put)
            }
            Keyword::Write => self.pad_record(basic),
            Keyword::Files => self.list_files(basic, file_names(arguments).next().transpose()?),
            _ => match &file_names(arguments).collect::<Result<Vec<_>, _>>()?[..] {
                [name] => self.host.remove_file(name).map_err(|error| disk_error(name, error)),
                [old, new] => self.rename(old, new),
                _ => Err(Code::Syntax.into()),
            },
        };
        basic.charge(if outcome.is_ok() { cost } else { cost.min(cost::CREATE) });
        outcome
    }

    /// `OPEN mode , [#] number , name [, length of a record]`
    fn open(&mut self, basic: &mut Basic, arguments: &[Argument]) -> Result<(), Error> {
        let (Some(Argument::Text(mode)), Some(number)) = (arguments.first(), numbers(arguments).next()) else {
            return Err(Code::Syntax.into());
        };
        let letter = mode.first().map(u8::to_ascii_uppercase).filter(|letter| b"IOR".contains(letter));
        let letter = letter.ok_or_else(|| bad_mode("a file is opened as I, O or R"))?;
        let number = basic.typed_byte(number)?;
        if !(1..=MOST_FILES).contains(&number) {
            return Err(Error::numbered(errors::BAD_FILE_NUMBER, format!("files are numbered from 1 to {MOST_FILES}")));
        } else if self.cpm.files.contains_key(&number) {
            return Err(Error::numbered(
                errors::FILE_ALREADY_OPEN,
                format!("a file is open as number {number} already"),
            ));
        }
        let name = file_name(&arguments[1..])?;
        let length = second_number(basic, arguments)?.unwrap_or(SECTOR as u16);
        if length > LONGEST_RECORD {
            return Err(Error::because(
                Code::IllegalQuantity,
                format!("a record can have at most {LONGEST_RECORD} bytes"),
            ));
        }
        let record = Record { address: buffer_address(number, length), length, number: 0, is_past_end: true };
        let old = if letter == b'O' { Err(FileError::NotFound) } else { self.read_data(&name) };
        let mut file = match (letter, old) {
            (b'I', Ok(bytes)) => OpenFile::new(name, Mode::Input, with_carriage_returns(bytes)),
            (b'R', Ok(bytes)) => OpenFile::new(name, Mode::Random(record), bytes),
            (b'R', Err(FileError::NotFound)) => {
                OpenFile { is_changed: true, ..OpenFile::new(name, Mode::Random(record), Vec::new()) }
            }
            (b'O', _) => OpenFile { is_changed: true, ..OpenFile::new(name, Mode::Output, Vec::new()) },
            (_, old) => return Err(disk_error(&name, old.err().unwrap_or(FileError::NotFound))),
        };
        // A new file is made at once, so that a disk which cannot take it fails here.
        file.write_out(self.host)?;
        file.is_changed = false;
        self.cpm.files.insert(number, file);
        Ok(())
    }

    fn read_data(&mut self, name: &str) -> Result<Vec<u8>, FileError> {
        // Another number may have the same file open, with what the host has yet to be given.
        if let Some(open) = self.cpm.files.values().find(|file| file.is_changed && file.name.eq_ignore_ascii_case(name))
        {
            return Ok(open.bytes.clone());
        }
        // The host takes text with numbered lines for a program. Only a name with its extension can mean such a file.
        let file = self.host.read_file(name, FileKind::Data).or_else(|error| {
            self.host.read_file(name, FileKind::Program).ok().filter(|_| name.contains('.')).ok_or(error)
        })?;
        match file.contents {
            Contents::Data(bytes) => Ok(bytes),
            Contents::Program(program) => Ok(with_carriage_returns(basic_media::list(&MBASIC, &program).into_bytes())),
            _ => Err(FileError::NotFound),
        }
    }

    /// `FIELD [#] number {, width AS variable}`
    fn field(&mut self, basic: &mut Basic, arguments: &[Argument]) -> Result<(), Error> {
        let mut numbers = numbers(arguments);
        let number = basic.typed_byte(numbers.next().unwrap_or_default())?;
        let Mode::Random(record) = self.file(number)?.mode else {
            return Err(bad_mode("only a random file has fields"));
        };
        let variables =
            arguments.iter().filter_map(|it| if let Argument::Variable(address) = it { Some(*address) } else { None });
        let mut offset = 0;
        for (width, variable) in numbers.zip(variables) {
            let width = basic.typed_byte(width)?;
            let [low, high] = (record.address + offset).to_le_bytes();
            offset += u16::from(width);
            if offset > record.length {
                return Err(Error::numbered(
                    errors::FIELD_OVERFLOW,
                    format!("the fields take more than the record's {} bytes", record.length),
                ));
            }
            basic.ram.set_array(variable, [width, low, high]);
        }
        Ok(())
    }

    /// `WRITE#` fills the record of a random file, but for the end of its line.
    fn pad_record(&mut self, basic: &mut Basic) -> Result<(), Error> {
        let file = self.file(basic.channel())?;
        let Mode::Random(record) = file.mode else { return Ok(()) };
        (file.position + 2..record.length.into()).try_for_each(|_| file.write(&mut basic.ram, b' '))
    }

    /// `VARPTR(#)`: the address of a random file's record, and otherwise of the number's sector, open or not.
    pub fn file_address(&self, number: u8) -> Result<u16, Error> {
        Ok(match (self.cpm.files.get(&number).map(|file| file.mode), number) {
            (Some(Mode::Random(record)), _) => record.address,
            (_, 0) => PROGRAM_SECTOR,
            (_, 1..=3) => FIRST_SECTOR + FILE_SPACING * u16::from(number - 1),
            (_, ..=MOST_FILES) => buffer_address(number, 0),
            _ => return Err(bad_number(number)),
        })
    }

    /// `EOF`, `LOC` and `LOF`. The last two count in CP/M's sectors, but for a random file's `LOC`.
    pub fn file_function(&mut self, keyword: Keyword, number: u8) -> Result<i16, Error> {
        let file = self.file(number)?;
        let sectors = file.bytes.len().div_ceil(SECTOR);
        Ok(match (keyword, file.mode) {
            (Keyword::Eof, Mode::Output) => return Err(bad_mode("a file that is being written has no end")),
            (Keyword::Eof, _) => -i16::from(file.is_at_end()),
            (Keyword::Loc, Mode::Random(record)) => record.number as i16,
            (Keyword::Loc, Mode::Input) => file.position.div_ceil(SECTOR).max(1) as i16,
            (Keyword::Loc | Keyword::Lof, Mode::Output) => sectors.saturating_sub(1) as i16,
            _ => sectors.min(SECTORS_IN_EXTENT) as i16,
        })
    }
}

/// Text whose lines end in a line feed alone is a modern editor's, and would be one long line to the original.
fn with_carriage_returns(bytes: Vec<u8>) -> Vec<u8> {
    if bytes.contains(&b'\r') {
        return bytes;
    }
    bytes.split(|&code| code == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
}
