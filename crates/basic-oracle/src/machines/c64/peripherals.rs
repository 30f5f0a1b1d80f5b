//! A tape deck, a printer and a disk drive. They stand in for the KERNAL's lowest routines, which move a block of tape or
//! a byte of the serial bus, and take no time.

use std::collections::VecDeque;

use basic_chips::cpu::Mos6502;

use super::drive::Drive;
use crate::memory::Memory;

const TALK: u16 = 0xed09;
const LISTEN: u16 = 0xed0c;
const SECOND: u16 = 0xedb9;
const TKSA: u16 = 0xedc7;
/// What TKSA does when there is no secondary address.
const TURN_AROUND: u16 = 0xedcc;
const CIOUT: u16 = 0xeddd;
const UNTLK: u16 = 0xedef;
const UNLSN: u16 = 0xedfe;
const ACPTR: u16 = 0xee13;
const SENSE_PLAY_KEY: u16 = 0xf82e;
const READ_TAPE: u16 = 0xf84a;
const WRITE_TAPE: u16 = 0xf86b;

const STATUS: u16 = 0x90;
const VERIFYING: u16 = 0x93;
const BLOCK_END: u16 = 0xae;
const BLOCK_START: u16 = 0xc1;

// Bits of the status.
const TIMED_OUT: u8 = 0x02;
const END_OF_FILE: u8 = 0x40;
const NOT_PRESENT: u8 = 0x80;

const PRINTERS: [u8; 2] = [4, 5];
const DRIVES: [u8; 2] = [8, 9];

#[derive(Clone, Default)]
pub struct Peripherals {
    pub is_used: bool,
    /// The blocks that have been written and not yet read. The tape starts blank.
    tape: VecDeque<Vec<u8>>,
    /// `None` if its ROM is not among the dumps.
    pub drive: Option<Drive>,
    /// The device that is addressed, its secondary address, and what it has been sent since.
    device: u8,
    secondary: u8,
    sent: Vec<u8>,
}

impl Peripherals {
    pub fn with(drive: Option<Drive>) -> Self {
        Self { drive, ..Self::default() }
    }

    /// Whether the KERNAL is about to listen to a tape that has no more on it.
    pub fn is_out_of_tape(&self, pc: u16) -> bool {
        pc == READ_TAPE && self.tape.is_empty()
    }

    fn addressed_drive(&mut self) -> Option<&mut Drive> {
        self.drive.as_mut().filter(|_| DRIVES.contains(&self.device))
    }

    /// Does the work of the routine that the processor is about to enter, if it is one of these, and says whether it was.
    #[inline]
    pub fn serve(&mut self, cpu: &mut Mos6502, ram: &mut Memory) -> bool {
        match cpu.pc {
            TALK | LISTEN => {
                self.device = cpu.a;
                if DRIVES.contains(&cpu.a) && self.drive.is_none() {
                    eprintln!("the program uses the disk drive, and the 1541's ROM is not among the dumps");
                }
                if !PRINTERS.contains(&cpu.a) && self.addressed_drive().is_none() {
                    ram[STATUS] |= NOT_PRESENT;
                }
            }
            SECOND => self.secondary = cpu.a,
            TKSA => self.addressed_drive().into_iter().for_each(|drive| drive.talk(cpu.a)),
            TURN_AROUND | UNTLK => {}
            CIOUT => self.sent.push(cpu.a),
            UNLSN => self.deliver(),
            ACPTR => {
                let byte = self.receive(ram);
                cpu.a = cpu.test(byte);
            }
            SENSE_PLAY_KEY => cpu.set_flag(Mos6502::ZERO, true),
            READ_TAPE => {
                let Some(block) = self.tape.pop_front() else { return false };
                if ram[VERIFYING] == 0 {
                    ram.store(ram.word(BLOCK_START), &block[..block.len().min(block_length(ram).into())]);
                }
            }
            WRITE_TAPE => self.tape.push_back(ram.read(ram.word(BLOCK_START), block_length(ram))),
            _ => return false,
        }
        cpu.set_flag(Mos6502::CARRY, false);
        self.is_used = true;
        true
    }

    fn deliver(&mut self) {
        let (sent, secondary) = (std::mem::take(&mut self.sent), self.secondary);
        if let Some(drive) = self.addressed_drive() {
            drive.listen(secondary, &sent);
        }
    }

    fn receive(&mut self, ram: &mut Memory) -> u8 {
        let next = self.addressed_drive().and_then(Drive::read);
        ram[STATUS] |= match next {
            Some((_, false)) => 0,
            Some((_, true)) => END_OF_FILE,
            None => END_OF_FILE | TIMED_OUT,
        };
        next.map_or(b'\r', |(byte, _)| byte)
    }
}

fn block_length(ram: &Memory) -> u16 {
    ram.word(BLOCK_END).wrapping_sub(ram.word(BLOCK_START))
}
