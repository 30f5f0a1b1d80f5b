//! A 2 MHz 8080 with 64K of RAM and a terminal that takes no time, which the generic and mbasic machines share.

use std::collections::VecDeque;

use basic_chips::cpu::{Bus, Intel8080, PortBus};

use crate::emulator::{Emulator, Milestone, code_at};
use crate::error::{Error, Result};
use crate::keys::{Key, Press};
use crate::listing::Listing;
use crate::memory::Memory;

pub const CLOCK_HZ: f64 = 2_000_000.0;
pub const STATUS_PORT: u8 = 0x10;
pub const DATA_PORT: u8 = 0x11;

/// How the boards differ.
#[derive(Clone, Copy)]
pub struct Wiring {
    /// The highest address that can be written.
    pub ram_top: u16,
    /// What the status port reads as, without a key and with one.
    pub status: [u8; 2],
    /// Whether the data port gives a key that the status port has not offered.
    pub gives_any_key: bool,
}

/// The BASIC that a computer runs, and what stands in for its operating system.
pub trait Software: Clone {
    const WIRING: Wiring;

    /// Types a program in, and `RUN`.
    fn type_in(computer: &mut Computer<Self>, listing: &Listing) -> Result<()>;

    /// See [`Emulator::milestone`].
    fn milestone(pc: u16, board: &Board) -> Option<Milestone>;

    /// Takes a turn before each instruction.
    fn watch(&mut self, cpu: &mut Intel8080, board: &mut Board);

    /// See [`Emulator::take_drive_use`].
    fn take_drive_use(&mut self) -> bool {
        false
    }
}

#[derive(Clone)]
pub struct Computer<S> {
    pub cpu: Intel8080,
    pub board: Board,
    software: S,
    clock: u64,
}

#[derive(Clone)]
pub struct Board {
    pub memory: Memory,
    pub keys: VecDeque<u8>,
    /// A key is offered only where BASIC wants one, or its check for a break would swallow them all.
    pub key_offered: bool,
    paper: Vec<u8>,
    wiring: Wiring,
}

impl<S: Software> Computer<S> {
    pub fn new(software: S, memory: Memory, pc: u16) -> Self {
        let board = Board { memory, keys: VecDeque::new(), key_offered: false, paper: Vec::new(), wiring: S::WIRING };
        Self { cpu: Intel8080 { pc, ..Intel8080::default() }, board, software, clock: 0 }
    }
}

impl<S: Software> Emulator for Computer<S> {
    fn load(&mut self, listing: &Listing) -> Result<()> {
        S::type_in(self, listing)?;
        self.run_to_first_line()?;
        self.board.paper.clear();
        Ok(())
    }

    fn milestone(&self) -> Option<Milestone> {
        S::milestone(self.cpu.pc, &self.board)
    }

    fn step(&mut self) -> u32 {
        self.software.watch(&mut self.cpu, &mut self.board);
        let states = self.cpu.step(&mut self.board);
        self.clock += u64::from(states);
        states
    }

    fn clock(&self) -> u64 {
        self.clock
    }

    fn take_drive_use(&mut self) -> bool {
        self.software.take_drive_use()
    }

    fn type_ahead(&mut self, presses: &[Press]) -> Result<()> {
        for press in presses {
            let Key::Character(character) = press.key else { return Err(Error::NoSuchKey(format!("{:?}", press.key))) };
            self.board.keys.push_back(character);
        }
        Ok(())
    }

    fn paper(&self) -> Option<Vec<u8>> {
        Some(self.board.paper.clone())
    }

    fn dump(&self) -> Memory {
        self.board.memory.clone()
    }

    fn pc(&self) -> u16 {
        self.cpu.pc
    }

    fn stack_pointer(&self) -> u16 {
        self.cpu.sp
    }

    fn describe(&self) -> String {
        let Intel8080 { a, f, bc, de, hl, sp, pc, .. } = self.cpu;
        let code = code_at(&self.board.memory, pc);
        format!("{code}  A={a:02X} F={f:02X} BC={bc:04X} DE={de:04X} HL={hl:04X} SP={sp:04X}")
    }
}

impl Bus for Board {
    fn read(&mut self, address: u16) -> u8 {
        self.memory[address]
    }

    fn write(&mut self, address: u16, value: u8) {
        if address <= self.wiring.ram_top {
            self.memory[address] = value;
        }
    }
}

impl PortBus for Board {
    fn input(&mut self, port: u16) -> u8 {
        match port as u8 {
            STATUS_PORT => self.wiring.status[usize::from(self.key_offered)],
            DATA_PORT if std::mem::take(&mut self.key_offered) || self.wiring.gives_any_key => {
                self.keys.pop_front().unwrap_or(0)
            }
            _ => 0,
        }
    }

    fn output(&mut self, port: u16, value: u8) {
        if port as u8 == DATA_PORT && !matches!(value & 0x7f, 0 | b'\r') {
            self.paper.push(value & 0x7f);
        }
    }
}
