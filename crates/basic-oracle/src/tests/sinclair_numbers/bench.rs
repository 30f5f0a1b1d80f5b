//! Runs one routine of a ROM on a bare Z80, and times it.

use basic_chips::cpu::{Bus, Z80};
use basic_number::sinclair::{Number, NumberError, Rounded};

use super::roms::Rom;
use super::trials::{Outcome, Routine, Trial};
use crate::tests::dumps;
use crate::tests::timed_memory::{Accesses, TimedMemory};

const WORKSPACE: u16 = 0x6000;
const TEXT: u16 = 0x6800;
const CODE: u16 = 0x9000;
const MACHINE_STACK: u16 = 0xFF00;
const ERROR_RESTART: u16 = 8;

pub struct Timing {
    pub outcome: Result<Outcome, NumberError>,
    pub cycles: u32,
    /// The Spectrum's delay during its picture lines, when contended memory holds the system variables alone, the
    /// workspace too, and the machine stack too.
    pub stalls: [f64; 3],
}

pub struct Bench {
    rom: &'static Rom,
    memory: TimedMemory,
}

impl Bench {
    /// `None` if there are no ROMs to ask.
    pub fn new(rom: &'static Rom) -> Option<Self> {
        let is_contended = (rom.arithmetics)().len() > 1;
        let mut memory = TimedMemory::new(if is_contended { first_layout } else { |_, _| None });
        memory.load(0, dumps()?.find(rom.chip).unwrap());
        Some(Self { rom, memory })
    }

    pub fn run(&mut self, trial: &Trial) -> Timing {
        self.memory.accesses = Accesses::default();
        let (mut cpu, end) = self.prepare(trial);
        let mut printed = Vec::new();
        let (send_character, states_to_send) = self.rom.send_character;
        while cpu.pc != end && cpu.pc != ERROR_RESTART {
            if cpu.pc == send_character {
                printed.push(cpu.a);
                cpu.return_from_subroutine(&mut self.memory);
            } else {
                cpu.step(&mut self.memory);
            }
            assert!(self.memory.accesses.states() < 50_000_000, "the ROM does not return from {trial:?}");
        }
        Timing {
            cycles: self.memory.accesses.states() as u32 - states_to_send * printed.len() as u32,
            stalls: [0, 1, 2].map(|layout| self.memory.accesses.mean_stall(layout)),
            outcome: if cpu.pc == end { self.outcome(trial, &cpu, printed) } else { Err(self.error(&mut cpu)) },
        }
    }

    /// The processor at the start of the routine, and the address at which the routine is over.
    fn prepare(&mut self, trial: &Trial) -> (Z80, u16) {
        let (rom, memory) = (self.rom, &mut self.memory);
        let stack: Vec<u8> = trial.stack.iter().flat_map(|number| number.to_bytes()).collect();
        memory.load(WORKSPACE, &stack);
        memory.load(rom.stack_end, &(WORKSPACE + stack.len() as u16).to_le_bytes());
        memory.load(rom.memory_pointer, &rom.memories.to_le_bytes());
        memory.load(rom.memories, &[0; 30]);
        let mut cpu = Z80 { iy: rom.error_number, sp: MACHINE_STACK, ..Z80::default() };
        let subroutine = match &trial.routine {
            Routine::Calculator { codes, operator } => {
                memory.load(CODE, codes);
                (cpu.pc, cpu.bc) = (CODE, u16::from(*operator) << 8);
                return (cpu, CODE + codes.len() as u16);
            }
            Routine::Random(seed) => {
                memory.load(rom.seed, &seed.to_le_bytes());
                cpu.pc = rom.random.0;
                return (cpu, rom.random.1);
            }
            Routine::StackWord(word) => {
                cpu.bc = *word;
                rom.stack_word
            }
            Routine::Parse(text) => {
                memory.load(TEXT, text);
                memory.load(rom.text_pointer, &TEXT.to_le_bytes());
                cpu.a = text[0];
                rom.parse
            }
            Routine::RoundToWord => rom.round_to_word,
            Routine::RoundToByte => rom.round_to_byte,
            Routine::DemandWord => rom.demand_word,
            Routine::DemandByte => rom.demand_byte,
            Routine::Print => rom.print,
        };
        cpu.call(memory, subroutine, CODE);
        (cpu, CODE)
    }

    fn outcome(&self, trial: &Trial, cpu: &Z80, printed: Vec<u8>) -> Result<Outcome, NumberError> {
        let stack = &self.memory.bytes[WORKSPACE.into()..self.memory.word(self.rom.stack_end).into()];
        let stack: Vec<_> = stack.as_chunks().0.iter().map(|&bytes| Number::from_bytes(bytes)).collect();
        let rounded =
            |value| Rounded { magnitude: (!cpu.flag(Z80::CARRY)).then_some(value), negative: !cpu.flag(Z80::ZERO) };
        Ok(match &trial.routine {
            Routine::Calculator { .. } | Routine::StackWord(_) => Outcome::Stack(stack),
            Routine::Random(_) => Outcome::Random(stack[0], self.memory.word(self.rom.seed)),
            Routine::Parse(text) => {
                let read = usize::from(self.memory.word(self.rom.text_pointer) - TEXT);
                let spaces = text[read..].iter().take_while(|&&code| code == (self.rom.encode)(b' ')).count();
                Outcome::Parsed(stack[0], read + spaces)
            }
            Routine::RoundToWord => Outcome::Rounded(rounded(cpu.bc)),
            Routine::RoundToByte => Outcome::Rounded(rounded(cpu.a.into())),
            Routine::DemandWord => Outcome::Whole(cpu.bc),
            Routine::DemandByte => Outcome::Whole(rounded(cpu.a.into()).unsigned()?),
            Routine::Print => Outcome::Printed(printed, !stack.is_empty()),
        })
    }

    /// The report's number, less one, follows the restart.
    fn error(&mut self, cpu: &mut Z80) -> NumberError {
        let operand = cpu.pop(&mut self.memory);
        match self.memory.read(operand) + 1 {
            0x6 => NumberError::TooBig,
            0xA => NumberError::InvalidArgument,
            0xB => NumberError::OutOfRange,
            0xC => NumberError::MissingDigit,
            report => panic!("unexpected report {report}"),
        }
    }
}

/// The first of the Spectrum's layouts in which an address is contended.
fn first_layout(_: &TimedMemory, address: u16) -> Option<usize> {
    match address {
        0x4000..WORKSPACE => Some(0),
        WORKSPACE..0x8000 => Some(1),
        0xFE00..MACHINE_STACK => Some(2),
        _ => None,
    }
}
