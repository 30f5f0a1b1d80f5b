//! Channels: 0 is the screen and keyboard, -1 the tape, -2 the printer, and 1 upwards are files on the disk.
//!
//! An open file is held whole, and handed to the host when it is closed.

use std::collections::BTreeMap;

use basic_media::{Contents, File};
use basic_vm::Ram;
use basic_vm::microsoft::{Carriage, Code, Direction, Error};

use super::layout::{DISK_CHANNELS, PRINT_HOOK, RECORD_BUFFERS, RECORDS_END, jump_to};
use super::open_file::{Access, LARGEST_FILE, OpenFile, first_line, wrong_mode};
use super::{Firmware, costs};
use crate::host::{FileKind, Host};
use crate::tandy::{Arguments, Hooked, TAPE_BLOCK, file_name, key_code};

const SCREEN: u8 = 0;
pub(super) const TAPE: u8 = -1i8 as u8;
const PRINTER: u8 = -2i8 as u8;

#[derive(Clone, Debug)]
pub(super) struct Files {
    pub open: BTreeMap<u8, OpenFile>,
    /// The highest channel of the disk, which `FILES` sets.
    pub disk_channels: u8,
    /// The bytes that the records of direct files share.
    pub record_space: u16,
}

impl Default for Files {
    fn default() -> Self {
        Self { open: BTreeMap::new(), disk_channels: 2, record_space: 256 }
    }
}

impl Files {
    /// Puts what `FILES` has set where programs look for it.
    pub fn publish(&self, ram: &mut Ram) {
        ram.set_array(RECORDS_END, (RECORD_BUFFERS + self.record_space).to_be_bytes());
        ram[DISK_CHANNELS] = self.disk_channels;
    }

    /// Gives the host each open file that it does not have yet, as it stands.
    pub fn flush(&self, host: &mut dyn Host) {
        for file in self.open.values().filter(|file| file.is_unsaved) {
            if let Err(error) = host.write_file(file.as_it_stands()) {
                host.note(&format!("\"{}\" cannot be saved: {error}", file.name));
            }
        }
    }
}

fn past_the_end(name: &str) -> Error {
    Error::device("IE", format!("there is nothing left to read in \"{name}\""))
}

fn not_open(channel: u8) -> Error {
    Error::device("NO", format!("no file is open as #{}", channel as i8))
}

impl Firmware<'_> {
    /// The channel whose number comes next.
    pub(super) fn channel(&mut self, arguments: &mut Arguments) -> Result<u8, Error> {
        let number = self.basic.integer(arguments.number()?)?;
        self.existing_channel(number)
    }

    fn existing_channel(&self, number: i16) -> Result<u8, Error> {
        let last = if self.board.edition.has_disk { self.board.files.disk_channels.into() } else { 0 };
        if (-2..=last).contains(&number) {
            return Ok(number as u8);
        }
        let hint = if number > 0 && !self.board.edition.has_disk { "; files on disk need --disk" } else { "" };
        Err(Error::device("DN", format!("there is no device #{number}{hint}")))
    }

    pub(super) fn file(&mut self, channel: u8) -> Result<&mut OpenFile, Error> {
        self.board.files.open.get_mut(&channel).ok_or_else(|| not_open(channel))
    }

    pub(super) fn check_channel(&mut self, channel: u8, direction: Direction) -> Result<(), Error> {
        match (self.existing_channel((channel as i8).into())?, direction) {
            (SCREEN, _) | (PRINTER, Direction::Output) => Ok(()),
            (PRINTER, _) => Err(wrong_mode("the printer cannot be read")),
            _ => match (&self.file(channel)?.access, direction) {
                (Access::Read, Direction::Output) => Err(wrong_mode("the file is open for input")),
                (Access::Write, Direction::Input) => Err(wrong_mode("the file is open for output")),
                _ => Ok(()),
            },
        }
    }

    #[inline]
    pub(super) fn print_on_channel(&mut self, mut code: u8) -> Result<(), Error> {
        let hook: [u8; 3] = self.basic.ram.array(PRINT_HOOK);
        if Some(hook) == self.board.edition.print_handler.map(jump_to) {
            self.paced(Some(costs::PRINT_HOOK_PACE), |firmware| {
                firmware
                    .charge(costs::PRINT_HOOK + costs::DISK_PRINT_HOOK * u64::from(firmware.board.edition.has_disk));
                if firmware.basic.channel() == SCREEN {
                    firmware.show_text();
                }
            });
        } else if self.is_hooked(PRINT_HOOK) {
            let Hooked::Returned(changed) = self.call_hook(PRINT_HOOK, code)? else { return Ok(()) };
            code = changed;
        } else {
            self.charge(costs::EMPTY_HOOK);
        }
        self.print_past_hook(code)
    }

    #[inline]
    pub(super) fn print_past_hook(&mut self, code: u8) -> Result<(), Error> {
        let channel = self.basic.channel();
        match channel {
            SCREEN => {
                if self.board.edition.print_handler.is_none() {
                    self.paced(Some(costs::PRINT_HOOK_PACE), Self::show_text);
                }
                self.paced(Some(costs::PRINT_PACE), |firmware| {
                    firmware.charge(firmware.board.edition.own_costs.choose_screen);
                    firmware.print_on_screen(code);
                });
            }
            PRINTER => (self.board.edition.drivers.print_on_printer)(self, code),
            _ => return self.write_byte(channel, code),
        }
        Ok(())
    }

    /// What is printed to a file that is being read, such as a prompt, is dropped.
    fn write_byte(&mut self, channel: u8, code: u8) -> Result<(), Error> {
        self.charge(costs::WRITE_BYTE);
        let Some(file) = self.board.files.open.get_mut(&channel) else { return Ok(()) };
        file.column = if code == key_code::ENTER { 0 } else { file.column.wrapping_add(u8::from(code >= b' ')) };
        match &mut file.access {
            Access::Read => {}
            Access::Direct(records) => return records.print(&mut self.basic.ram, code),
            Access::Write if file.bytes.len() >= LARGEST_FILE => {
                return Err(Error::device("DF", "the disk or tape is full"));
            }
            Access::Write => {
                file.bytes.push(code);
                file.is_unsaved = true;
                if channel == TAPE && file.bytes.len().is_multiple_of(TAPE_BLOCK) {
                    self.wind(TAPE_BLOCK);
                }
            }
        }
        Ok(())
    }

    pub(super) fn channel_carriage(&mut self) -> Carriage {
        self.charge(costs::DISK_CARRIAGE_HOOK * u64::from(self.board.edition.has_disk));
        match self.basic.channel() {
            SCREEN => self.screen_carriage(),
            PRINTER => self.printer_carriage(),
            channel => {
                self.charge(self.costs.carriage);
                let column =
                    self.board.files.open.get(&channel).filter(|_| channel != TAPE).map_or(0, |file| file.column);
                Carriage { column, zone: 16, keeps_records: channel == TAPE, ..Carriage::default() }
            }
        }
    }

    /// Takes something from what is left of the selected file, by a rule that says how many bytes it has used.
    pub(super) fn take_from_file(&mut self, rule: impl Fn(&[u8]) -> (Vec<u8>, usize)) -> Result<Vec<u8>, Error> {
        let channel = self.basic.channel();
        let file = self.board.files.open.get_mut(&channel).ok_or_else(|| not_open(channel))?;
        let all = match &file.access {
            Access::Direct(records) => records.in_memory(&self.basic.ram),
            _ => &file.bytes,
        };
        let rest = all.get(file.position..).filter(|rest| !rest.is_empty()).ok_or_else(|| past_the_end(&file.name))?;
        let (text, used) = rule(rest);
        let blocks = (file.position + used) / TAPE_BLOCK - file.position / TAPE_BLOCK;
        file.position += used;
        self.charge(costs::READ_BYTE * used as u64);
        if channel == TAPE {
            (0..blocks).for_each(|_| self.wind(TAPE_BLOCK));
        }
        Ok(text)
    }

    pub(super) fn read_from_channel(&mut self) -> Result<Option<Vec<u8>>, Error> {
        if self.basic.channel() == SCREEN { Ok(None) } else { self.take_from_file(first_line).map(Some) }
    }

    /// `OPEN mode, #channel, name [, length of a record]`
    pub(super) fn open(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let mode = *arguments.text()?.first().ok_or(Code::IllegalQuantity)?;
        let channel = self.channel(&mut arguments)?;
        arguments.mark(b',');
        if self.board.files.open.contains_key(&channel) {
            return Err(Error::device("AO", format!("a file is open as #{} already", channel as i8)));
        }
        let file = match (channel, mode) {
            (SCREEN, b'I' | b'O') | (PRINTER, b'O') => return Ok(()),
            (TAPE, b'O') => {
                self.wind(0);
                OpenFile::new(file_name(&mut arguments)?, Access::Write, Vec::new())
            }
            (TAPE, b'I') => {
                let file = self.find_on_tape(&file_name(&mut arguments)?, FileKind::Data)?;
                let bytes = self.text_of(&file)?;
                self.wind(bytes.len().min(TAPE_BLOCK));
                OpenFile::new(file.name, Access::Read, bytes)
            }
            (SCREEN | TAPE | PRINTER, _) => return Err(wrong_mode("this device cannot be opened that way")),
            _ => self.open_on_disk(mode, arguments)?,
        };
        self.board.files.open.insert(channel, file);
        Ok(())
    }

    /// `CLOSE [#channel {, #channel}]`
    pub(super) fn close(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        if arguments.is_empty() {
            return self.close_all();
        }
        while !arguments.is_empty() {
            let channel = self.channel(&mut arguments)?;
            self.close_channel(channel)?;
        }
        Ok(())
    }

    pub(super) fn close_all(&mut self) -> Result<(), Error> {
        self.charge(self.board.edition.own_costs.close_all);
        let channels: Vec<u8> = self.board.files.open.keys().copied().collect();
        channels.into_iter().map(|channel| self.close_channel(channel)).fold(Ok(()), Result::and)
    }

    fn close_channel(&mut self, channel: u8) -> Result<(), Error> {
        let Some(file) = self.board.files.open.remove(&channel) else { return Ok(()) };
        match &file.access {
            Access::Write if channel == TAPE => self.wind(file.bytes.len() % TAPE_BLOCK),
            Access::Direct(records) => self.free_record(records),
            _ => {}
        }
        if file.is_unsaved {
            self.store_file(File { name: file.name, contents: Contents::Data(file.bytes) })
        } else {
            Ok(())
        }
    }

    /// A program may end without closing its files. They stay open, but what they hold so far is safe.
    pub(super) fn keep_open_files(&mut self) {
        let unsaved = self.board.files.open.iter().filter(|(_, file)| file.is_unsaved);
        let unsaved: Vec<(u8, File)> = unsaved.map(|(&channel, file)| (channel, file.as_it_stands())).collect();
        for (channel, file) in unsaved {
            let stored = self.store_file(file).inspect_err(|error| self.host.note(&error.to_string()));
            self.board.files.open.entry(channel).and_modify(|file| file.is_unsaved = stored.is_err());
        }
    }

    pub(super) fn eof(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let channel = self.channel(&mut arguments)?;
        self.check_channel(channel, Direction::Input)?;
        self.charge(costs::POS);
        let is_at_end = match self.board.files.open.get(&channel) {
            Some(OpenFile { access: Access::Direct(_), .. }) => {
                return Err(wrong_mode("a direct file has no end to test"));
            }
            Some(file) => file.position >= file.bytes.len(),
            None => false,
        };
        self.basic.set_integer(-i16::from(is_at_end));
        Ok(())
    }

    pub(super) fn pos(&mut self, mut arguments: Arguments) -> Result<(), Error> {
        let (channel, selected) = (self.channel(&mut arguments)?, self.basic.channel());
        self.check_channel(channel, Direction::Output)?;
        self.charge(costs::POS);
        self.basic.set_channel(channel);
        let column = self.channel_carriage().column;
        self.basic.set_channel(selected);
        self.basic.set_integer((column as i8).into());
        Ok(())
    }
}
