//! Disk BASIC's statements for whole files. The disk is the host's files.

use basic_media::{Contents, File};
use basic_syntax::{Keyword, Program};
use basic_vm::Inspect;
use basic_vm::microsoft::{Argument, Code, Direction, Error};

use super::channels::Files;
use super::layout::{FIRST_PAGE, PAGE_END, PAGE_START, RECORD_BUFFERS, USUAL_DRIVE, VERIFIES};
use super::open_file::{Access, GRANULE, GRANULES, OpenFile, wrong_mode};
use super::sectors::write_protected;
use super::{Firmware, costs};
use crate::host::{DirectoryEntry, FileError, FileKind};
use crate::tandy::{Arguments, key_code, out_of_range, wrong_kind};

pub(super) const MOST_CHANNELS: u8 = 15;
/// The memory that the ROM keeps for each channel: a sector, and 25 bytes about its file.
const CHANNEL_BUFFER: u16 = 281;

fn disk_error(name: &str, error: &FileError) -> Error {
    match error {
        FileError::NotFound => Error::device("NE", format!("there is no file \"{name}\"")),
        FileError::Failed(cause) => Error::device("IO", format!("\"{name}\": {cause}")),
    }
}

/// The kind that `DIR` shows, and the granules that a file takes.
fn describe(entry: &DirectoryEntry) -> (&'static str, usize) {
    let kind = match entry.kind {
        FileKind::Program => "0 B",
        FileKind::Memory => "2 B",
        _ => "1 A",
    };
    (kind, entry.size.div_ceil(GRANULE).max(1))
}

impl Firmware<'_> {
    pub(super) fn disk_statement(&mut self, keyword: Keyword, mut arguments: Arguments) -> Result<(), Error> {
        match keyword {
            Keyword::Load if arguments.mark(b'M') => {
                let file = self.fetch(&self.disk_name(arguments.text()?, "BIN")?, FileKind::Memory)?;
                self.place_code(&file, arguments).map(drop)
            }
            Keyword::Load | Keyword::Run | Keyword::Merge => self.load_from_disk(keyword, arguments),
            Keyword::Save if arguments.mark(b'M') => {
                let name = self.disk_name(arguments.text()?, "BIN")?;
                let (contents, _) = self.stretch_of_memory(arguments)?;
                self.store_file(File { name, contents })
            }
            Keyword::Save => {
                let name = self.disk_name(arguments.text()?, "BAS")?;
                self.store_file(File { name, contents: Contents::Program(self.basic.program()) })?;
                self.end_if_saved_as_text(arguments);
                Ok(())
            }
            Keyword::Kill => self.kill(&self.disk_name(arguments.text()?, "")?),
            Keyword::Copy | Keyword::Rename => self.copy_or_rename(keyword, arguments),
            Keyword::Dir => self.directory(arguments),
            Keyword::Write => self.write_items(arguments),
            Keyword::Files => self.reserve_buffers(arguments),
            Keyword::Field => self.field(arguments),
            Keyword::Lset | Keyword::Rset => self.justify(keyword, arguments),
            Keyword::Get | Keyword::Put => self.move_record(keyword, arguments),
            Keyword::Drive => self.drive(arguments).map(|drive| self.basic.ram[USUAL_DRIVE] = drive),
            Keyword::Unload => self.close_all(),
            Keyword::Verify => {
                self.basic.ram[VERIFIES] = 0xff * u8::from(arguments.word(Keyword::On));
                Ok(())
            }
            Keyword::DskiS => self.sector_to_strings(arguments),
            Keyword::Backup | Keyword::Dskini | Keyword::DskoS => Err(write_protected()),
            Keyword::Dos => Err(Error::device("IO", "DOS starts another operating system, which basic-run cannot run")),
            _ => Err(Code::Syntax.into()),
        }
    }

    fn drive(&mut self, mut arguments: Arguments) -> Result<u8, Error> {
        match self.next_byte(&mut arguments)? {
            drive @ 0..=3 => Ok(drive),
            drive => Err(Error::device("DN", format!("drives are numbered from 0 to 3, not {drive}"))),
        }
    }

    fn fetch(&mut self, name: &str, kind: FileKind) -> Result<File, Error> {
        self.charge(costs::DISK_ACCESS);
        self.read_from_drive(name, kind).map_err(|error| disk_error(name, &error))
    }

    pub(super) fn store_file(&mut self, file: File) -> Result<(), Error> {
        self.charge(costs::DISK_ACCESS * u64::from(self.board.edition.has_disk));
        self.hand_to_host(file)
    }

    fn kill(&mut self, name: &str) -> Result<(), Error> {
        if self.board.files.open.values().any(|file| file.name == name) {
            return Err(Error::device("AO", format!("\"{name}\" is open")));
        }
        self.charge(costs::DISK_ACCESS);
        if self.falls_back_to_drive_0(name) {
            return Ok(());
        }
        self.host.remove_file(name).map_err(|error| disk_error(name, &error))
    }

    fn copy_or_rename(&mut self, keyword: Keyword, mut arguments: Arguments) -> Result<(), Error> {
        let old = self.disk_name(arguments.text()?, "")?;
        let contents = self.fetch(&old, FileKind::Any)?.contents;
        if arguments.is_empty() {
            return Ok(());
        }
        let name = self.disk_name(arguments.text()?, "")?;
        if self.host.read_file(&name, FileKind::Any).is_ok() {
            return Err(Error::device("AE", format!("there is a file \"{name}\" already")));
        }
        self.store_file(File { name, contents })?;
        if keyword == Keyword::Rename { self.kill(&old) } else { Ok(()) }
    }

    /// `LOAD name [,R]`, `RUN name [,R]` and `MERGE name [,R]`. With `R` the program runs and files stay open.
    fn load_from_disk(&mut self, keyword: Keyword, mut arguments: Arguments) -> Result<(), Error> {
        let file = self.fetch(&self.disk_name(arguments.text()?, "BAS")?, FileKind::Program)?;
        let base = if keyword == Keyword::Merge { self.basic.program() } else { Program::default() };
        let program = self.program_of(&file, base)?;
        if arguments.is_empty() {
            self.close_all()?;
        }
        if arguments.is_empty() && keyword != Keyword::Run {
            self.replace_program(&program)
        } else {
            self.run_program(&program)
        }
    }

    pub(super) fn open_on_disk(&mut self, mode: u8, mut arguments: Arguments) -> Result<OpenFile, Error> {
        let name = self.disk_name(arguments.text()?, "DAT")?;
        let is_in_use = |file: &OpenFile| file.name == name && !(mode == b'I' && matches!(file.access, Access::Read));
        if self.board.files.open.values().any(is_in_use) {
            return Err(Error::device("AO", format!("\"{name}\" is open already")));
        }
        self.charge(costs::DISK_ACCESS);
        let access = match mode {
            b'O' => return Ok(OpenFile::new(name, Access::Write, Vec::new())),
            b'I' => Access::Read,
            b'D' | b'R' => Access::Direct(self.new_records(arguments)?),
            _ => return Err(wrong_mode("a file's mode is I, O or D")),
        };
        match (self.read_from_drive(&name, FileKind::Data), &access) {
            (Ok(File { contents: Contents::Data(bytes), .. }), _) => Ok(OpenFile::new(name, access, bytes)),
            (Ok(file), Access::Read) => Ok(OpenFile::new(name, access, self.text_of(&file)?)),
            (Ok(_), _) => Err(wrong_kind(&name)),
            (Err(FileError::NotFound), Access::Direct(_)) => {
                Ok(OpenFile { is_unsaved: true, ..OpenFile::new(name, access, Vec::new()) })
            }
            (Err(error), _) => Err(disk_error(&name, &error)),
        }
    }

    fn directory(&mut self, arguments: Arguments) -> Result<(), Error> {
        let drive = if arguments.is_empty() { self.basic.ram[USUAL_DRIVE] } else { self.drive(arguments)? };
        self.charge(costs::DISK_ACCESS);
        self.print_text(b"\r")?;
        self.files_in(drive).iter().try_for_each(|file| {
            let name = file.name.to_ascii_uppercase().replace(|symbol: char| !symbol.is_ascii(), "?");
            let ((stem, extension), (kind, granules)) = (name.rsplit_once('.').unwrap_or((&name, "")), describe(file));
            self.print_text(format!("{stem:8.8} {extension:3.3}  {kind} {granules}\r").as_bytes())
        })
    }

    pub(super) fn free(&mut self, arguments: Arguments) -> Result<(), Error> {
        let drive = self.drive(arguments)?;
        self.charge(costs::DISK_ACCESS);
        let used = self.files_in(drive).iter().map(|file| describe(file).1).sum();
        self.basic.set_integer(GRANULES.saturating_sub(used) as i16);
        Ok(())
    }

    /// `FILES [channels] [, bytes for records]`. The graphics pages and the program follow the buffers, and so move.
    fn reserve_buffers(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        self.show_text();
        let Files { disk_channels: mut channels, record_space: mut space, .. } = self.board.files;
        if !arguments.is_empty() && !arguments.at_mark(b',') {
            channels = self.byte_up_to(&mut arguments, MOST_CHANNELS, "FILES allows up to 15 files")?;
        }
        if !arguments.is_empty() {
            let bytes = self.basic.integer(arguments.number()?)?;
            space = u16::try_from(bytes).map_err(|_| out_of_range("FILES takes from 0 to 32767 bytes", bytes))?;
        }
        self.close_all()?;
        // There is one more buffer than channels, and a graphics page must start at a multiple of 512.
        let end = RECORD_BUFFERS + space + CHANNEL_BUFFER * (u16::from(channels) + 1);
        let shift = ((end.next_multiple_of(512) >> 8) as u8).wrapping_sub(self.basic.ram[FIRST_PAGE]);
        let start = self.basic.program_start().wrapping_add(u16::from(shift) << 8);
        let too_large = |_| Error::because(Code::OutOfMemory, "the program does not fit after that many buffers");
        self.move_program_to(start).map_err(too_large)?;
        for page in [FIRST_PAGE, PAGE_START, PAGE_END] {
            self.basic.ram[page] = self.basic.ram[page].wrapping_add(shift);
        }
        (self.board.files.disk_channels, self.board.files.record_space) = (channels, space);
        self.board.files.publish(&mut self.basic.ram);
        Ok(())
    }

    /// `WRITE [#channel,] values`, which puts quotes and commas where `INPUT#` needs them.
    fn write_items(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        if arguments.mark(b'#') {
            let channel = self.channel(&mut arguments)?;
            self.check_channel(channel, Direction::Output)?;
            self.basic.set_channel(channel);
            arguments.mark(b',');
        }
        let on_tape = self.channel_carriage().keeps_records;
        let (quote, separator): (&[u8], u8) = if on_tape { (b"", key_code::ENTER) } else { (b"\"", b',') };
        while !arguments.is_empty() {
            let text = match arguments.value()? {
                Argument::Number(number) => {
                    self.basic.calculate(|arithmetic, cycles| arithmetic.format(*number, cycles))
                }
                Argument::Text(text) => [quote, text, quote].concat(),
                _ => return Err(Code::TypeMismatch.into()),
            };
            self.print_message(&text)?;
            if !arguments.is_empty() {
                self.print_text(&[separator])?;
            }
        }
        self.print_text(b"\r")?;
        self.basic.set_channel(0);
        Ok(())
    }
}
