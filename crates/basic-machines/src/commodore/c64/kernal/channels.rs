//! Logical files, and the one device for input and one for output that are selected at a time.

use basic_vm::microsoft::Error;

use crate::commodore::c64::address::*;
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::{files as cost, input};
use crate::commodore::peripherals::{self, NOT_PRESENT};
use crate::commodore::petscii::RETURN;

pub const KEYBOARD: u8 = 0;
pub const TAPE: u8 = 1;
const RS_232: u8 = 2;
pub const SCREEN: u8 = 3;
/// Devices from this number on are on the serial bus.
pub const FIRST_SERIAL: u8 = 4;

const MOST_FILES: u16 = 10;

/// The KERNAL's errors, with the numbers that it gives to machine code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IoError {
    TooManyFiles = 1,
    FileOpen,
    FileNotOpen,
    FileNotFound,
    DeviceNotPresent,
    NotInputFile,
    NotOutputFile,
    MissingFileName,
    IllegalDevice,
}

impl IoError {
    pub const ALL: [Self; 9] = [
        Self::TooManyFiles,
        Self::FileOpen,
        Self::FileNotOpen,
        Self::FileNotFound,
        Self::DeviceNotPresent,
        Self::NotInputFile,
        Self::NotOutputFile,
        Self::MissingFileName,
        Self::IllegalDevice,
    ];

    /// The error as BASIC reports it, naming the file if that is what is missing.
    pub fn about(self, name: &str) -> Error {
        match self {
            Self::FileNotFound => Error::device("FILE NOT FOUND", format!("there is no file named \"{name}\"")),
            _ => self.into(),
        }
    }
}

impl From<IoError> for Error {
    #[cold]
    fn from(error: IoError) -> Self {
        let (words, cause) = match error {
            IoError::TooManyFiles => ("TOO MANY FILES", "ten files are open already"),
            IoError::FileOpen => ("FILE OPEN", "a file with this number is open already"),
            IoError::FileNotOpen => ("FILE NOT OPEN", "no file has been opened with this number"),
            IoError::FileNotFound => ("FILE NOT FOUND", "there is no file of that name"),
            IoError::DeviceNotPresent => {
                ("DEVICE NOT PRESENT", "the devices are the tape (1), the printer (4 or 5) and the disk (8 or 9)")
            }
            IoError::NotInputFile => ("NOT INPUT FILE", "the file is not open for reading, or its number is 0"),
            IoError::NotOutputFile => ("NOT OUTPUT FILE", "the file is not open for writing"),
            IoError::MissingFileName => ("MISSING FILE NAME", "a file on disk needs a name"),
            IoError::IllegalDevice => ("ILLEGAL DEVICE NUMBER", "this device cannot hold programs"),
        };
        Self::device(words, cause)
    }
}

/// Where each of the file table's columns keeps an entry, and the variable that it is recalled to.
fn entry(index: u8) -> [(u16, u16); 3] {
    let place = |column| FILE_TABLE + column * MOST_FILES + u16::from(index);
    [(place(0), FILE_NUMBER), (place(1), DEVICE), (place(2), SECONDARY_ADDRESS)]
}

impl Firmware<'_> {
    pub fn file_name(&mut self) -> Vec<u8> {
        (0..self[NAME_LENGTH]).map(|offset| self.read(self.word(NAME).wrapping_add(offset.into()))).collect()
    }

    fn find_file(&mut self, number: u8) -> Option<u8> {
        let found = (0..self[OPEN_FILES]).rev().find(|&index| self[FILE_TABLE + u16::from(index)] == number);
        self.spend(cost::FIND + cost::FIND_PER_FILE * u64::from(self[OPEN_FILES] - found.unwrap_or(0)));
        found
    }

    /// Makes an open file the present one, and returns its place in the table.
    fn recall_file(&mut self, number: u8) -> Result<u8, IoError> {
        let index = self.find_file(number).ok_or(IoError::FileNotOpen)?;
        self.spend(cost::RECALL);
        entry(index).into_iter().for_each(|(place, variable)| self[variable] = self[place]);
        Ok(index)
    }

    /// Opens the file that the system variables describe.
    pub fn open(&mut self) -> Result<(), IoError> {
        self.spend(cost::OPEN);
        if self[FILE_NUMBER] == 0 {
            return Err(IoError::NotInputFile);
        }
        self[STATUS] = 0;
        if self.find_file(self[FILE_NUMBER]).is_some() {
            return Err(IoError::FileOpen);
        }
        if u16::from(self[OPEN_FILES]) >= MOST_FILES {
            return Err(IoError::TooManyFiles);
        }
        self[SECONDARY_ADDRESS] |= peripherals::DATA;
        entry(self[OPEN_FILES]).into_iter().for_each(|(place, variable)| self[place] = self[variable]);
        self[OPEN_FILES] += 1;
        let name = self.file_name();
        match self[DEVICE] {
            KEYBOARD | SCREEN => {}
            TAPE if self.is_reading_tape() => {
                self.announce_search();
                self.board.tape.open_to_read(&name, self.host).ok_or(IoError::FileNotFound)?;
            }
            TAPE => self.board.tape.open_to_write(&name, self.host),
            RS_232 => self.host.note("the program opens the RS-232 port, which has nothing plugged in"),
            _ => self.open_on_bus(&name)?,
        }
        Ok(())
    }

    fn has_secondary_address(&self) -> bool {
        self[SECONDARY_ADDRESS] < 0x80
    }

    fn is_reading_tape(&self) -> bool {
        self[SECONDARY_ADDRESS] & 15 == 0
    }

    /// Whether any open file writes to the tape.
    fn is_writing_tape(&self) -> bool {
        let writes =
            |[_, (device, _), (secondary, _)]: [(u16, u16); 3]| self[device] == TAPE && self[secondary] & 15 != 0;
        (0..self[OPEN_FILES]).map(entry).any(writes)
    }

    pub fn open_on_bus(&mut self, name: &[u8]) -> Result<(), IoError> {
        if self.has_secondary_address() && !name.is_empty() {
            self[STATUS] = 0;
            self.call_device(self[SECONDARY_ADDRESS] | peripherals::OPEN)?;
            name.iter().for_each(|&byte| self.send_on_bus(byte));
            self.release_bus();
        }
        Ok(())
    }

    /// Gets the present device's attention, for one of its channels unless the file has no secondary address.
    pub(super) fn call_device(&mut self, order: u8) -> Result<(), IoError> {
        self.address_device(self[DEVICE]);
        if self.has_secondary_address() {
            self.board.serial_bus.order(order, self.host);
        }
        if self[STATUS] & NOT_PRESENT == 0 { Ok(()) } else { Err(IoError::DeviceNotPresent) }
    }

    pub fn address_device(&mut self, device: u8) {
        self.spend(cost::TRANSFER_BYTE);
        self[STATUS] |= self.board.serial_bus.address(device, self.host);
    }

    pub fn send_on_bus(&mut self, byte: u8) {
        self.spend(cost::TRANSFER_BYTE);
        self[STATUS] |= self.board.serial_bus.send(byte, self.host);
    }

    pub fn receive_from_bus(&mut self) -> u8 {
        self.spend(cost::TRANSFER_BYTE);
        let (byte, status) = self.board.serial_bus.receive();
        self[STATUS] |= status;
        byte
    }

    pub fn release_bus(&mut self) {
        self.spend(cost::TRANSFER_BYTE);
        self.board.serial_bus.release(self.host);
    }

    pub fn close(&mut self, number: u8) {
        let Ok(index) = self.recall_file(number) else { return };
        self.spend(cost::CLOSE);
        match self[DEVICE] {
            TAPE if self.is_reading_tape() && self.is_writing_tape() => self.board.tape.flush(self.host),
            TAPE => self.board.tape.close(self.host),
            FIRST_SERIAL.. => self.close_on_bus(),
            _ => {}
        }
        self[OPEN_FILES] -= 1;
        if index != self[OPEN_FILES] {
            self.spend(cost::MOVE_ENTRY);
            for ((gap, _), (last, _)) in entry(index).into_iter().zip(entry(self[OPEN_FILES])) {
                self[gap] = self[last];
            }
        }
    }

    pub fn close_on_bus(&mut self) {
        if self.call_device(self[SECONDARY_ADDRESS] & 15 | peripherals::CLOSE).is_ok() {
            self.release_bus();
        }
    }

    /// Empties the file table, without telling the devices.
    pub fn forget_files(&mut self) {
        self.spend(cost::FORGET_ALL);
        self[OPEN_FILES] = 0;
        self.deselect();
    }

    pub fn select_input(&mut self, number: u8) -> Result<(), IoError> {
        self[INPUT_DEVICE] = match self.select(number)? {
            TAPE if !self.is_reading_tape() => return Err(IoError::NotInputFile),
            device => device,
        };
        Ok(())
    }

    pub fn select_output(&mut self, number: u8) -> Result<(), IoError> {
        self[OUTPUT_DEVICE] = match self.select(number)? {
            KEYBOARD => return Err(IoError::NotOutputFile),
            TAPE if self.is_reading_tape() => return Err(IoError::NotOutputFile),
            device => device,
        };
        Ok(())
    }

    fn select(&mut self, number: u8) -> Result<u8, IoError> {
        self.spend(cost::SELECT);
        self[STATUS] = 0;
        self.recall_file(number)?;
        if self[DEVICE] >= FIRST_SERIAL {
            self.call_device(self[SECONDARY_ADDRESS])?;
        }
        Ok(self[DEVICE])
    }

    /// Goes back to the keyboard and the screen.
    pub fn deselect(&mut self) {
        self.spend(cost::DESELECT);
        if self[INPUT_DEVICE].max(self[OUTPUT_DEVICE]) >= FIRST_SERIAL {
            self.release_bus();
        }
        (self[INPUT_DEVICE], self[OUTPUT_DEVICE]) = (KEYBOARD, SCREEN);
    }

    /// Sends a character to the selected device.
    #[inline]
    pub fn output(&mut self, code: u8) {
        self.spend(cost::CHOOSE_SCREEN);
        match self[OUTPUT_DEVICE] {
            SCREEN => self.show(code),
            TAPE => {
                self.spend(cost::TRANSFER_BYTE);
                self.board.tape.write(code, self.host);
            }
            FIRST_SERIAL.. => self.send_on_bus(code),
            _ => {}
        }
    }

    /// The next character from the selected device; `None` while a line is being typed.
    pub fn input(&mut self) -> Option<u8> {
        Some(match self[INPUT_DEVICE] {
            KEYBOARD => return self.read_keyboard(),
            SCREEN => self.read_screen(),
            TAPE => {
                self.spend(cost::TRANSFER_BYTE);
                let (byte, status) = self.board.tape.read();
                self[STATUS] |= status;
                byte
            }
            FIRST_SERIAL.. if self[STATUS] == 0 => self.receive_from_bus(),
            _ => RETURN,
        })
    }

    /// As [`Firmware::input`], but takes single keys and never waits. 0 stands for none.
    pub fn get(&mut self) -> u8 {
        let has_key = self[INPUT_DEVICE] == KEYBOARD && self.has_key();
        match self[INPUT_DEVICE] {
            KEYBOARD if has_key => {
                self.spend(input::GET_KEY);
                self.take_key()
            }
            KEYBOARD | RS_232 => {
                self.spend(input::GET_NOTHING);
                0
            }
            _ => {
                self.spend(input::GET_FROM_DEVICE);
                self.input().unwrap_or(0)
            }
        }
    }

    pub fn status(&mut self) -> u8 {
        self.spend(cost::READ_STATUS);
        self[STATUS]
    }
}
