//! A 1541 disk drive that runs its original DOS, and takes no time.
//!
//! Two things are stood in for: the serial bus, a byte at a time, and the disk controller, a block at a time.

use basic_chips::cpu::{Bus, Mos6502};

use crate::memory::Memory;
use crate::roms::{Dumps, Rom};

const DOS: [(u16, Rom); 2] = [
    (0xc000, Rom { name: "1541 DOS, lower half (325302-01)", size: 0x2000, crc: 0x29ae_9752 }),
    (0xe000, Rom { name: "1541 DOS, upper half (901229-06)", size: 0x2000, crc: 0x3a23_5039 }),
];

const CLOSE_FILE: u16 = 0xdac0;
const TALK: u16 = 0xe909;
const SEND_BYTE: u16 = 0xe916;
const BYTE_SENT: u16 = 0xe991;
const RECEIVE_BYTE: u16 = 0xe9c9;
const LISTEN: u16 = 0xea2e;
/// Where the DOS obeys any command that it has been sent, and where it then waits.
const OBEY: u16 = 0xebe7;
const IDLE: u16 = 0xebff;
const STACK_TOP: u8 = 0x45;
/// No command takes the DOS this many instructions, unless a program's own code has hung it.
const MOST_INSTRUCTIONS: usize = 20_000_000;

const BUFFER_COUNT: u16 = 5;
/// A job for the controller, for each buffer; then the track and sector of each.
const JOBS: u16 = 0x00;
const BLOCKS: u16 = 0x06;
const BUFFERS: u16 = 0x300;
/// The disk's two identifying bytes, as they are expected and as they were last read.
const DISK_IDS: [u16; 2] = [0x12, 0x16];
const IS_LISTENING: u16 = 0x79;
const IS_TALKING: u16 = 0x7a;
const CHANNEL: u16 = 0x83;
const SECONDARY_ADDRESS: u16 = 0x84;
const RECEIVED: u16 = 0x85;
/// For each open channel: a status whose bit 3 is clear at the last byte, and the next byte.
const CHANNEL_STATUS: u16 = 0xf2;
const CHANNEL_BYTE: u16 = 0x23e;
const MORE_TO_COME: u16 = 0xf8;
const RAM_END: u16 = 0x800;
/// The port whose bit 4 says that the disk may be written on.
const CONTROLLER_PORT: u16 = 0x1c00;

const READ_JOB: u8 = 0x80;
const WRITE_JOB: u8 = 0x90;
const JOB_DONE: u8 = 1;
const NO_SUCH_BLOCK: u8 = 2;

const BLOCK_SIZE: usize = 256;
const TRACKS: u8 = 35;
/// Where a `.d64` holds the disk's identifying bytes.
const ID_IN_IMAGE: usize = 0x165a2;

// The high half of a secondary address.
const USE: u8 = 0x60;
const CLOSE: u8 = 0xe0;
const OPEN: u8 = 0xf0;
const COMMAND_CHANNEL: u8 = 15;

#[derive(Clone)]
pub struct Drive {
    cpu: Mos6502,
    board: Board,
}

#[derive(Clone)]
struct Board {
    memory: Memory,
    /// The blocks, as in a `.d64`.
    disk: Vec<u8>,
}

impl Drive {
    /// One that has just been switched on, with a freshly formatted disk. `None` if the dumps lack its DOS.
    pub fn new(dumps: &Dumps) -> Option<Self> {
        let mut board = Board { memory: Memory::zeroed(), disk: vec![0; blocks_before(TRACKS + 1) * BLOCK_SIZE] };
        for (address, half) in &DOS {
            board.memory.store(*address, dumps.look_for(half)?);
        }
        board.memory[CONTROLLER_PORT] = 0x10;
        let mut drive = Self { cpu: Mos6502::default(), board };
        drive.cpu.reset(&mut drive.board);
        drive.run();
        let mut formatter = drive.clone();
        formatter.listen(OPEN | COMMAND_CHANNEL, b"N0:FILES,64");
        drive.insert(formatter.board.disk);
        Some(drive)
    }

    pub fn insert(&mut self, disk: Vec<u8>) {
        self.board.disk = disk;
    }

    /// What `LOAD"*",8` would get. This drive stays as it is.
    pub fn first_program(&self) -> Vec<u8> {
        let mut drive = self.clone();
        drive.listen(OPEN, b"*");
        drive.talk(USE);
        std::iter::from_fn(|| drive.read()).take(0x1_0000).map(|(byte, _)| byte).collect()
    }

    /// Takes all that is sent between LISTEN and UNLISTEN.
    pub fn listen(&mut self, secondary: u8, bytes: &[u8]) {
        self.attend(secondary, IS_LISTENING, if secondary & 0xf0 == CLOSE { CLOSE_FILE } else { LISTEN });
        for (left, &byte) in (0..bytes.len()).rev().zip(bytes) {
            if self.cpu.pc == RECEIVE_BYTE {
                (self.cpu.a, self.board.memory[RECEIVED]) = (byte, byte);
                self.board.memory[MORE_TO_COME] = if left == 0 { 0 } else { 0x80 };
                self.cpu.return_from_subroutine(&mut self.board);
                self.run();
            }
        }
        self.board.memory[IS_LISTENING] = 0;
        self.call(OBEY);
    }

    pub fn talk(&mut self, secondary: u8) {
        self.attend(secondary, IS_TALKING, TALK);
    }

    /// The next byte that it says, and whether that is the last.
    pub fn read(&mut self) -> Option<(u8, bool)> {
        let of_channel = |table: u16| self.board.memory[table + u16::from(self.cpu.x)];
        let next =
            (self.cpu.pc == SEND_BYTE).then(|| (of_channel(CHANNEL_BYTE), of_channel(CHANNEL_STATUS) & 8 == 0))?;
        self.cpu.pc = BYTE_SENT;
        self.run();
        Some(next)
    }

    /// Does what the DOS does when it is addressed, and sets the flag of its `role`.
    fn attend(&mut self, secondary: u8, role: u16, routine: u16) {
        let memory = &mut self.board.memory;
        (memory[IS_LISTENING], memory[IS_TALKING], memory[MORE_TO_COME]) = (0, 0, 0x80);
        (memory[role], memory[SECONDARY_ADDRESS], memory[CHANNEL]) = (1, secondary, secondary & 15);
        self.call(routine);
    }

    fn call(&mut self, routine: u16) {
        self.cpu.sp = STACK_TOP;
        self.cpu.call(&mut self.board, routine, IDLE);
        self.run();
    }

    /// Runs until the DOS needs the serial bus, or has nothing to do.
    fn run(&mut self) {
        for _ in 0..MOST_INSTRUCTIONS {
            if matches!(self.cpu.pc, IDLE | SEND_BYTE | RECEIVE_BYTE) {
                return;
            }
            self.cpu.step(&mut self.board);
            // The controller's work is done in interrupts.
            if !self.cpu.flag(Mos6502::INTERRUPT_DISABLE) {
                self.board.do_jobs();
            }
        }
    }
}

impl Board {
    fn do_jobs(&mut self) {
        for buffer in 0..BUFFER_COUNT {
            if let job @ READ_JOB.. = self.memory[JOBS + buffer] {
                self.memory[JOBS + buffer] = self.do_job(buffer, job);
            }
        }
    }

    /// Any job but reading and writing only finds out which disk is there.
    fn do_job(&mut self, buffer: u16, job: u8) -> u8 {
        for address in DISK_IDS {
            self.memory.store(address, self.disk.get(ID_IN_IMAGE..ID_IN_IMAGE + 2).unwrap_or_default());
        }
        let [track, sector] = self.memory.word(BLOCKS + 2 * buffer).to_le_bytes();
        let (start, address) = ((blocks_before(track) + usize::from(sector)) * BLOCK_SIZE, BUFFERS + (buffer << 8));
        match (job & 0xf0, self.disk.get_mut(start..start + BLOCK_SIZE)) {
            (READ_JOB | WRITE_JOB, None) => return NO_SUCH_BLOCK,
            (READ_JOB, Some(block)) => _ = self.memory.store(address, block),
            (WRITE_JOB, Some(block)) => block.copy_from_slice(&self.memory.read(address, BLOCK_SIZE as u16)),
            _ => {}
        }
        JOB_DONE
    }
}

impl Bus for Board {
    fn read(&mut self, address: u16) -> u8 {
        self.memory[address]
    }

    fn write(&mut self, address: u16, value: u8) {
        if address < RAM_END {
            self.memory[address] = value;
        }
    }
}

fn blocks_before(track: u8) -> usize {
    let sectors = |track| match track {
        ..18 => 21,
        18..25 => 19,
        25..31 => 18,
        _ => 17,
    };
    (1..track).map(sectors).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_directory_is_in_the_middle_of_683_blocks() {
        assert_eq!([blocks_before(18) * BLOCK_SIZE + 0xa2, blocks_before(TRACKS + 1)], [ID_IN_IMAGE, 683]);
    }
}
