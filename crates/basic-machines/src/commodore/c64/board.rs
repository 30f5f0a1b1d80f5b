//! The hardware's state, and the [`Firmware`] that works on it.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use basic_chips::commodore::{Cia, Sid, Standard, Vic};
use basic_chips::cpu::Mos6502;
use basic_time::Cycles;
use basic_vm::microsoft::Basic;
use rand_chacha::rand_core::RngCore;

use super::dumps::Dumps;
use super::keyboard::Keyboard;
use crate::commodore::peripherals::{SerialBus, Tape};
use crate::config::Config;
use crate::host::Host;
use crate::input::InputQueue;

/// The most time that interrupts and hooks may take between two turns of the main loop.
pub const ALLOWANCE: Cycles = Cycles(2_000_000);

/// Everything but the interpreter and its RAM.
#[derive(Clone)]
pub struct Board {
    pub standard: Standard,
    pub cpu: Mos6502,
    pub vic: Vic,
    pub sid: Sid,
    pub cia_1: Cia,
    pub cia_2: Cia,
    pub charset: [u8; 0x1000],
    pub dumps: Dumps,
    pub keyboard: Keyboard,
    pub serial_bus: SerialBus,
    pub tape: Tape,
    /// Timed by the chips' clock.
    pub inputs: InputQueue,
    pub interrupts: Interrupts,
    pub activity: Activity,
    /// The line that BASIC has read so far.
    pub line: Vec<u8>,
    /// Whether the editor is taking keys until RETURN.
    pub editing: bool,
    /// Whether the keys in the buffer were put there by the program, and not by the user.
    pub has_own_keys: bool,
    /// Whether the prompt that is due has been through the error vector, or need not go through it.
    pub is_past_error_vector: bool,
    /// How many operands a program's hook is working on, each within the last.
    pub open_operands: u8,
    /// Whether a program has been told that the ROMs' bytes are missing.
    pub warned_of_rom: bool,
    /// When the present run is to stop, by the chips' clock.
    pub until: Cycles,
    /// How much longer the statement that is running will wait for interrupts and hooks.
    pub allowance: Cycles,
    /// What a statement printed after its allowance had run out. It is shown before BASIC goes on.
    pub unprinted: VecDeque<u8>,
}

/// What the processor does between interrupts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Interpreting,
    ReadingCommand,
    ReadingAnswer,
    /// Machine code that `SYS` or `USR` called.
    RunningCode,
}

/// When the next interrupts are due, and whether one is being handled.
#[derive(Clone, Debug, Default)]
pub struct Interrupts {
    /// When the next maskable one may come, by the chips' clock.
    pub irq_time: Cycles,
    /// The same, by the processor's count of cycles.
    pub irq_due: Cycles,
    pub nmi_due: Cycles,
    /// The time between them, if the next and all after it come from the system's timer.
    pub period: Option<Cycles>,
    /// Whether, until the interpreter's alarm, they will do nothing but count jiffies.
    pub are_idle: bool,
    /// Whether CIA 2's request has been taken. The NMI line must be released before it can interrupt again.
    pub nmi_taken: bool,
    /// Whether machine code has broken into BASIC and not yet returned.
    pub in_handler: bool,
    /// Cycles that BASIC has worked and that the clock will count once the handler returns.
    pub backlog: Cycles,
}

impl Board {
    /// Hands the host the files that are still open, or that the KERNAL has forgotten without closing them.
    pub fn flush_files(&self, host: &mut dyn Host) {
        self.tape.flush(host);
        self.serial_bus.flush(host);
    }

    pub fn new(config: &Config) -> Self {
        let standard = if config.ntsc { Standard::Ntsc } else { Standard::Pal };
        let own_charset = config.charset.as_deref().and_then(|glyphs| glyphs.try_into().ok());
        let (dumps, dumped_charset) = Dumps::new(&config.rom);
        Self {
            standard,
            cpu: Mos6502::default(),
            vic: Vic::new(standard),
            sid: Sid::new(config.noise().next_u32()),
            cia_1: Cia::new(standard),
            cia_2: Cia::new(standard),
            charset: own_charset.or(dumped_charset).unwrap_or(basic_charsets::C64),
            dumps,
            keyboard: Keyboard::default(),
            serial_bus: SerialBus::default(),
            tape: Tape::default(),
            inputs: InputQueue::default(),
            interrupts: Interrupts::default(),
            activity: Activity::ReadingCommand,
            line: Vec::new(),
            editing: false,
            has_own_keys: false,
            is_past_error_vector: false,
            open_operands: 0,
            warned_of_rom: false,
            until: Cycles::ZERO,
            allowance: ALLOWANCE,
            unprinted: VecDeque::new(),
        }
    }
}

/// What stands in for the ROMs, with the whole machine on loan. Indexing it reaches the RAM.
pub struct Firmware<'a> {
    pub basic: &'a mut Basic,
    pub board: &'a mut Board,
    pub host: &'a mut dyn Host,
}

/// The firmware without the interpreter, which calls it as its devices and passes itself to each call.
pub struct FirmwareDevices<'a> {
    board: &'a mut Board,
    host: &'a mut dyn Host,
}

impl FirmwareDevices<'_> {
    #[inline]
    pub fn with<'a>(&'a mut self, basic: &'a mut Basic) -> Firmware<'a> {
        Firmware { basic, board: self.board, host: self.host }
    }
}

impl Firmware<'_> {
    pub fn split(&mut self) -> (&mut Basic, FirmwareDevices<'_>) {
        (self.basic, FirmwareDevices { board: self.board, host: self.host })
    }

    /// The chips' clock: cycles since power-on, with those lost to video.
    #[inline]
    pub fn now(&self) -> Cycles {
        self.board.vic.time_after(self.cycles())
    }

    /// The processor's count: cycles since power-on, without those lost to video.
    #[inline]
    pub fn cycles(&self) -> Cycles {
        self.basic.now()
    }

    #[inline]
    pub fn set_cycles(&mut self, cycles: Cycles) {
        self.basic.set_now(cycles);
    }

    #[inline]
    pub fn spend(&mut self, cycles: Cycles) {
        self.basic.charge(cycles);
    }

    #[inline]
    pub fn word(&self, address: u16) -> u16 {
        self.basic.ram.word_le(address)
    }

    #[inline]
    pub fn set_word(&mut self, address: u16, word: u16) {
        self.basic.ram.set_array(address, word.to_le_bytes());
    }

    /// Adds to a byte, wrapping, and returns the sum.
    #[inline]
    pub fn add(&mut self, address: u16, amount: i8) -> u8 {
        self[address] = self[address].wrapping_add_signed(amount);
        self[address]
    }
}

impl Index<u16> for Firmware<'_> {
    type Output = u8;

    #[inline]
    fn index(&self, address: u16) -> &u8 {
        &self.basic.ram[address]
    }
}

impl IndexMut<u16> for Firmware<'_> {
    #[inline]
    fn index_mut(&mut self, address: u16) -> &mut u8 {
        &mut self.basic.ram[address]
    }
}
