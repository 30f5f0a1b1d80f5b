//! Streams and the channels that they lead to.
//!
//! ```text
//! STRMS, for each stream from -3 | one more than its channel's offset from CHANS, or 0 if it is closed |
//! a channel                      | output routine | input routine | letter |
//! ```

use basic_chips::sinclair::ula;
use basic_vm::sinclair::{Code, Error, Result};

use super::addresses::*;
use super::firmware::Firmware;
use super::screen::{Position, ROWS, row_address};
use super::work::Work;

// Streams. The negative ones are the ROM's own, which programs cannot change.
pub const OWN_LOWER: u8 = -3i8 as u8;
pub const OWN_UPPER: u8 = -2i8 as u8;
pub const COMMANDS: u8 = 0;
pub const ANSWERS: u8 = 1;
pub const UPPER: u8 = 2;
pub const PRINTER: u8 = 3;
const LAST_STREAM: u8 = 15;

// The ROM's routines, whose addresses programs read and replace.
pub const PRINT_OUT: u16 = 0x09F4;
/// Stands in for `PRINT_OUT` while a control code waits for two operands.
pub const TAKE_FIRST_OPERAND: u16 = 0x0A6D;
/// Stands in for `PRINT_OUT` while a control code waits for its last operand.
pub const TAKE_LAST_OPERAND: u16 = 0x0A87;
pub const NO_DEVICE: u16 = 0x15C4;
const KEY_INPUT: u16 = 0x10A8;
/// Within `KEY_INPUT`, past its test for a key. `POKE 23736,181` points the keyboard's channel here, to skip a wait.
const ANY_KEY: u16 = 0x10B5;
const ADD_TO_WORKSPACE: u16 = 0x0F81;

const STANDARD_CHANNELS: [(u16, u16, u8); 4] = [
    (PRINT_OUT, KEY_INPUT, b'K'),
    (PRINT_OUT, NO_DEVICE, b'S'),
    (ADD_TO_WORKSPACE, NO_DEVICE, b'R'),
    (PRINT_OUT, NO_DEVICE, b'P'),
];
/// The channels of streams -3 to 3.
const STANDARD_STREAMS: &[u8; 7] = b"KSRKKSP";
const CHANNEL_SIZE: u16 = 5;
const LETTER: u16 = 4;

fn stream_address(stream: u8) -> u16 {
    STRMS & 0xFF00 | u16::from(stream.wrapping_add(3).wrapping_mul(2).wrapping_add(STRMS as u8))
}

fn offset_of(letter: u8) -> Option<u16> {
    STANDARD_CHANNELS.iter().position(|channel| channel.2 == letter).map(|index| CHANNEL_SIZE * index as u16 + 1)
}

pub fn invalid_device() -> Error {
    Error::new(Code::InvalidDevice, "the stream's channel does not go that way")
}

impl Firmware<'_> {
    /// Lays the standard channels out, and gives the address that follows them.
    pub fn make_channels(&mut self) -> u16 {
        let mut at = CHANNELS;
        self.set_word(CHANS, at);
        for (output, input, letter) in STANDARD_CHANNELS {
            self.set_word(at, output);
            self.set_word(at + 2, input);
            self.basic.ram[at + LETTER] = letter;
            at += CHANNEL_SIZE;
        }
        self.basic.ram[at] = 0x80;
        (-3i8..=3).for_each(|stream| self.close_stream(stream as u8));
        at + 1
    }

    /// Takes a stream's number from the calculator's stack.
    pub fn pop_stream(&mut self) -> Result<u8> {
        match self.basic.pop_byte()? {
            stream @ ..=LAST_STREAM => Ok(stream),
            stream => Err(Error::new(Code::InvalidStream, format!("the streams are 0 to 15, not {stream}"))),
        }
    }

    pub fn open_stream(&mut self, stream: u8, name: &[u8]) -> Result<()> {
        let offset = match name.to_ascii_uppercase()[..] {
            [letter @ (b'K' | b'S' | b'P')] => offset_of(letter),
            _ => None,
        };
        let offset = offset.ok_or_else(|| Error::new(Code::InvalidFileName, "the channels are K, S and P"))?;
        self.set_word(stream_address(stream), offset);
        Ok(())
    }

    /// The first few streams go back to their usual channels.
    pub fn close_stream(&mut self, stream: u8) {
        let usual = STANDARD_STREAMS.get(usize::from(stream.wrapping_add(3))).and_then(|&letter| offset_of(letter));
        self.set_word(stream_address(stream), usual.unwrap_or(0));
    }

    /// Makes a stream's channel the current one.
    pub fn select(&mut self, stream: u8) -> Result<()> {
        match self.word(stream_address(stream)) {
            0 => return Err(Error::new(Code::InvalidStream, format!("stream {stream} is not open"))),
            offset => self.select_channel(self.word(CHANS).wrapping_add(offset - 1)),
        }
        Ok(())
    }

    pub fn select_channel(&mut self, channel: u16) {
        self.set_word(CURCHL, channel);
        let letter = self.channel_letter();
        self.set_flag(CHANNEL_IS_KEYBOARD, letter == b'K');
        match letter {
            b'K' | b'S' => {
                self.pay(if letter == b'K' { Work::SelectLower } else { Work::SelectUpper });
                if letter == b'K' {
                    self.forget_key();
                }
                self.set_flag(TO_LOWER_SCREEN, letter == b'K');
                self.set_flag(TO_PRINTER, false);
                self.reset_colours();
            }
            b'P' => {
                self.pay(Work::SelectPrinter);
                self.set_flag(TO_PRINTER, true);
            }
            _ => {}
        }
    }

    pub fn channel_letter(&self) -> u8 {
        self.basic.ram[self.word(CURCHL).wrapping_add(LETTER)]
    }

    pub fn forget_key(&mut self) {
        self.catch_up();
        self.set_flag(KEY_READY, false);
        if !self.board.listening {
            self.board.typed.clear();
        }
    }

    /// The address of the routine that takes the current channel's output.
    #[inline]
    pub fn output_routine(&self) -> u16 {
        self.word(self.word(CURCHL))
    }

    #[inline]
    pub fn set_output_routine(&mut self, routine: u16) {
        self.set_word(self.word(CURCHL), routine);
    }

    pub fn reads_keyboard(&self) -> bool {
        matches!(self.input_routine(), KEY_INPUT | ANY_KEY)
    }

    /// Whether the current channel gives LAST_K as a key, pressed or not.
    pub fn takes_key_for_granted(&self) -> bool {
        self.input_routine() == ANY_KEY
    }

    fn input_routine(&self) -> u16 {
        self.word(self.word(CURCHL).wrapping_add(2))
    }

    /// `CLS`.
    pub fn clear_screen(&mut self) -> Result<()> {
        self.clear_whole_screen()?;
        self.clear_lower_screen()
    }

    /// Leaves the upper screen selected, and the lower in its colours.
    pub fn clear_whole_screen(&mut self) -> Result<()> {
        self.set_word(COORDS, 0);
        self.set_flag(LISTING_SHOWN, false);
        self.reset_lower_channel()?;
        self.select(OWN_UPPER)?;
        self.mark();
        self.pay(Work::ClearWhole);
        self.clear_rows(ROWS);
        self.mark();
        self.set_output_routine(PRINT_OUT);
        self.basic.ram[SCR_CT] = 1;
        self.locate(Position::start_of(ROWS));
        Ok(())
    }

    /// Shrinks the lower screen to two empty rows, and selects it.
    pub fn clear_lower_screen(&mut self) -> Result<()> {
        self.mark();
        self.pay(Work::ClearLower);
        self.set_flag(MESSAGE_SHOWN, false);
        self.set_flag(TO_LOWER_SCREEN, true);
        let size = self.basic.ram[DF_SZ].min(ROWS);
        self.clear_rows(size);
        for row in 3..=size {
            self.pay(Work::ShrinkLowerRow);
            let attributes = ula::attribute_address(row_address(row));
            self.basic.ram.set_array(attributes, [self.basic.ram[ATTR_P]; 32]);
        }
        self.basic.ram[DF_SZ] = 2;
        self.reset_lower_channel()
    }

    fn reset_lower_channel(&mut self) -> Result<()> {
        self.select(OWN_LOWER)?;
        self.set_output_routine(PRINT_OUT);
        self.set_word(self.word(CURCHL).wrapping_add(2), KEY_INPUT);
        self.locate(Position::start_of(ROWS - 1));
        Ok(())
    }
}
