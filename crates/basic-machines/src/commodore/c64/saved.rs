//! The C64 as it is saved. These types are a file format, so their names and meanings are fixed.
//!
//! Times are by the chips' clock, which starts at power-on. The KERNAL's own state is in memory, with the interpreter's.

use std::sync::Arc;

use basic_chips::commodore::saved::{self as chips, LATEST, ensure};
use basic_chips::commodore::{Cia, Sid, Standard, Vic};
use basic_chips::cpu::Mos6502;
use basic_time::Cycles;
use basic_vm::microsoft::saved::Interpreter;
use basic_vm::microsoft::{Basic, Version};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::board::ALLOWANCE;
use super::board::{self, Board, Firmware, Interrupts};
use super::clock::start_time;
use super::dumps::Dumps;
use super::keyboard::Keyboard;
use super::prompt::LONGEST_LINE;
use crate::commodore::peripherals::{SerialBus, Tape, saved as peripherals};
use crate::host::NullHost;
use crate::input::{InputQueue, Key};
use crate::state::StateError;

/// More than the longest statement takes, which is a garbage collection of about two hours.
const LONGEST_BACKLOG: Cycles = Cycles(1 << 33);
/// How far a chip's time can be ahead of the processor's, which is wound back to take an interrupt that it has passed.
const FURTHEST_AHEAD: Cycles = LONGEST_BACKLOG;
const JOYSTICK_LINES: u8 = 0x1F;

#[derive(Serialize, Deserialize)]
pub struct C64 {
    pub interpreter: Interpreter,
    pub is_ntsc: bool,
    /// Both character sets.
    #[serde(with = "serde_bytes")]
    pub charset: [u8; 0x1000],
    /// The user's dumps, if any were given.
    pub basic_rom: Option<ByteBuf>,
    pub kernal_rom: Option<ByteBuf>,
    pub processor: Processor,
    pub vic: chips::Vic,
    pub sid: chips::Sid,
    pub cias: [chips::Cia; 2],
    pub controls: Controls,
    pub tape: peripherals::Tape,
    pub serial_bus: peripherals::SerialBus,
    pub activity: Activity,
    /// If an interrupt or a hook has broken into that activity, and has the processor.
    pub in_handler: bool,
    /// The cycles that BASIC has worked ahead of an interrupt, which pass once that has been handled.
    pub backlog: Cycles,
    /// Whether CIA 2's request has been taken, so that it must end before there is another.
    pub nmi_taken: bool,
    /// Whether the screen editor is taking keys until RETURN.
    pub is_editing: bool,
    /// Whether the keys in the buffer were put there by the program.
    pub has_own_keys: bool,
    /// Whether the prompt that is due has been through the vector at 768 already.
    pub is_past_error_vector: bool,
    /// What BASIC has read so far of a line.
    pub line: ByteBuf,
    /// What BASIC has printed and a handler has held up.
    pub unprinted: ByteBuf,
}

/// The 6510's registers.
#[derive(Serialize, Deserialize)]
pub struct Processor {
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub sp: u8,
    pub p: u8,
    pub pc: u16,
}

/// What the user is doing.
#[derive(Serialize, Deserialize)]
pub struct Controls {
    /// The host's keys that are down.
    pub held: Vec<Key>,
    /// The lines that the joysticks pull low on CIA 1's ports A and B.
    pub joysticks: [u8; 2],
    /// Whether RESTORE has been pressed and has not yet had its interrupt.
    pub restore_pressed: bool,
    /// Text that has still to be typed.
    pub typed: String,
    /// The inputs whose time has not come.
    pub inputs: InputQueue,
}

/// What the machine does between interrupts.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Activity {
    /// It runs BASIC.
    Interpreting,
    /// It waits for a line at the prompt.
    ReadingCommand,
    /// It waits for the answer to `INPUT`.
    ReadingAnswer,
    /// It runs machine code.
    RunningCode,
}

impl From<&super::C64> for C64 {
    fn from(super::C64 { basic, board }: &super::C64) -> Self {
        let (Mos6502 { a, x, y, sp, p, pc, .. }, keyboard) = (board.cpu.clone(), &board.keyboard);
        Self {
            interpreter: basic.save(),
            is_ntsc: board.standard == Standard::Ntsc,
            charset: board.charset,
            basic_rom: board.dumps.basic.as_deref().map(|bytes| ByteBuf::from(&bytes[..])),
            kernal_rom: board.dumps.kernal.as_deref().map(|bytes| ByteBuf::from(&bytes[..])),

            processor: Processor { a, x, y, sp, p, pc },
            vic: board.vic.save(),
            sid: board.sid.save(),
            cias: [board.cia_1.save(), board.cia_2.save()],
            controls: Controls {
                held: keyboard.held.clone(),
                joysticks: keyboard.joysticks,
                restore_pressed: keyboard.restore_pressed,
                typed: keyboard.typed.iter().collect(),
                inputs: board.inputs.clone(),
            },
            tape: board.tape.save(),
            serial_bus: board.serial_bus.save(),
            activity: match board.activity {
                board::Activity::Interpreting => Activity::Interpreting,
                board::Activity::ReadingCommand => Activity::ReadingCommand,
                board::Activity::ReadingAnswer => Activity::ReadingAnswer,
                board::Activity::RunningCode => Activity::RunningCode,
            },
            in_handler: board.interrupts.in_handler,
            backlog: board.interrupts.backlog,
            nmi_taken: board.interrupts.nmi_taken,
            is_editing: board.editing,
            has_own_keys: board.has_own_keys,
            is_past_error_vector: board.is_past_error_vector,
            line: board.line.clone().into(),
            unprinted: Vec::from(board.unprinted.clone()).into(),
        }
    }
}

fn dump(bytes: Option<ByteBuf>) -> Result<Option<Arc<[u8; 0x2000]>>, &'static str> {
    bytes.map(|bytes| bytes[..].try_into().map(Arc::new).map_err(|_| "a ROM's dump is not 8K long")).transpose()
}

impl C64 {
    pub(super) fn restore(self) -> Result<super::C64, StateError> {
        let mut basic =
            Basic::restore(Version::C64, &self.interpreter).map_err(|cause| StateError(cause.to_string()))?;
        let mut board = self.board().map_err(|cause| StateError(cause.into()))?;
        Firmware { basic: &mut basic, board: &mut board, host: &mut NullHost }.schedule();
        Ok(super::C64 { basic, board })
    }

    fn board(self) -> Result<Board, &'static str> {
        let standard = if self.is_ntsc { Standard::Ntsc } else { Standard::Pal };
        let vic = Vic::restore(standard, &self.vic)?;
        let now = vic.time_after(self.interpreter.cycles);
        let chip_times = [self.vic.steady_since, self.sid.time, self.cias[0].time, self.cias[1].time];
        ensure((start_time(standard)..=LATEST).contains(&now), "the time is before the start, or years after it")?;
        ensure(chip_times.iter().all(|&time| time <= now + FURTHEST_AHEAD), "a chip is hours ahead of the processor")?;
        ensure(self.backlog <= LONGEST_BACKLOG, "BASIC is hours ahead of an interrupt")?;
        ensure(self.line.len() <= LONGEST_LINE + 1, "the line that is being read is longer than the buffer")?;
        let Processor { a, x, y, sp, p, pc } = self.processor;
        let Self { in_handler, backlog, nmi_taken, .. } = self;
        Ok(Board {
            standard,
            cpu: Mos6502 { a, x, y, sp, p, pc, jammed: false },
            vic,
            sid: Sid::restore(&self.sid)?,
            cia_1: Cia::restore(standard, &self.cias[0])?,
            cia_2: Cia::restore(standard, &self.cias[1])?,
            charset: self.charset,
            dumps: Dumps { basic: dump(self.basic_rom)?, kernal: dump(self.kernal_rom)? },
            keyboard: self.controls.keyboard()?,
            inputs: self.controls.inputs,
            serial_bus: SerialBus::restore(self.serial_bus)?,
            tape: Tape::restore(self.tape),
            interrupts: Interrupts { in_handler, backlog, nmi_taken, ..Interrupts::default() },
            activity: match self.activity {
                Activity::Interpreting => board::Activity::Interpreting,
                Activity::ReadingCommand => board::Activity::ReadingCommand,
                Activity::ReadingAnswer => board::Activity::ReadingAnswer,
                Activity::RunningCode => board::Activity::RunningCode,
            },
            line: self.line.into_vec(),
            editing: self.is_editing,
            has_own_keys: self.has_own_keys,
            is_past_error_vector: self.is_past_error_vector,
            open_operands: 0,
            warned_of_rom: false,
            until: Cycles::ZERO,
            allowance: ALLOWANCE,
            unprinted: self.unprinted.into_vec().into(),
        })
    }
}

impl Controls {
    fn keyboard(&self) -> Result<Keyboard, &'static str> {
        ensure(self.joysticks.iter().all(|lines| lines & !JOYSTICK_LINES == 0), "a joystick has only five switches")?;
        let mut keyboard = Keyboard::default();
        (keyboard.held, keyboard.joysticks) = (self.held.clone(), self.joysticks);
        (keyboard.restore_pressed, keyboard.typed) = (self.restore_pressed, self.typed.chars().collect());
        keyboard.wire_matrix();
        Ok(keyboard)
    }
}
