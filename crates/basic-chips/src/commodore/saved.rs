//! The chips as they are saved. These types are a file format, so their names and meanings are fixed.
//!
//! A chip works out what has happened only when it is asked, so each is saved with the time that it had reached.

use basic_time::Cycles;
use serde::{Deserialize, Serialize};

/// The latest time that a saved chip can hold, some years on. The chips' arithmetic cannot overflow before it.
pub const LATEST: Cycles = Cycles(1 << 47);

/// What is impossible about a saved chip, in plain words.
pub type Impossible = &'static str;

/// Refuses a state unless something holds of it.
pub fn ensure(holds: bool, otherwise: Impossible) -> Result<(), Impossible> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// An interface adapter.
#[derive(Serialize, Deserialize)]
pub struct Cia {
    /// The time at which the rest was true.
    pub time: Cycles,
    /// What was last written to ports A and B.
    pub ports: [u8; 2],
    /// Which of their pins are outputs.
    pub directions: [u8; 2],
    /// Timers A and B.
    pub timers: [Timer; 2],
    /// The clock.
    pub time_of_day: TimeOfDay,
    /// The serial data register.
    pub serial: u8,
    /// The causes of an interrupt that have occurred and not been read.
    pub interrupt_flags: u8,
    /// The causes that are enabled.
    pub interrupt_mask: u8,
}

/// One of its timers.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Timer {
    /// What it has counted down to.
    pub count: u16,
    /// What it starts again from.
    pub latch: u16,
    /// Its control register.
    pub control: u8,
}

/// Its clock. A time is four registers, from the tenths to the hours.
#[derive(Serialize, Deserialize)]
pub struct TimeOfDay {
    /// The time.
    pub digits: [u8; 4],
    /// The time of the alarm.
    pub alarm: [u8; 4],
    /// The time that reading the hours has latched, until the tenths are read.
    pub frozen: Option<[u8; 4]>,
    /// Whether it counts.
    pub running: bool,
    /// The mains pulses since the last tenth.
    pub spare_pulses: u8,
}

/// The sound chip.
#[derive(Serialize, Deserialize)]
pub struct Sid {
    /// The time at which the voices were as they are here.
    pub time: Cycles,
    /// The three voices.
    pub voices: [Voice; 3],
    /// Registers 21 to 24: the filter and the volume.
    pub filter: [u8; 4],
    /// The last byte written, which the write-only registers read as.
    pub last_write: u8,
    /// When that byte has faded to 0.
    pub last_write_fades: Cycles,
}

/// One of its voices.
#[derive(Serialize, Deserialize)]
pub struct Voice {
    /// The frequency's two registers.
    pub frequency: u16,
    /// The pulse width's two registers.
    pub pulse_width: u16,
    /// The control register.
    pub control: u8,
    /// The attack and decay register.
    pub attack_decay: u8,
    /// The sustain and release register.
    pub sustain_release: u8,
    /// The oscillator's 24-bit counter.
    pub phase: u32,
    /// The 23-bit register that makes noise.
    pub noise: u32,
    /// The shifts of that register that have still to be made.
    pub noise_shifts: u32,
    /// Where the envelope is going.
    pub stage: Stage,
    /// The envelope's level.
    pub level: u8,
    /// The cycles since the envelope's last step.
    pub rate_counter: u16,
    /// The steps since its level last fell.
    pub idle_steps: u8,
}

/// A part of an envelope.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Stage {
    /// Rising to the peak.
    Attack,
    /// Falling to the sustain level, or resting there.
    Decay,
    /// Falling to nothing.
    Release,
}

/// The video chip.
#[derive(Serialize, Deserialize)]
pub struct Vic {
    /// The 47 registers, and then the number of the 16K bank that it is wired to.
    #[serde(with = "serde_bytes")]
    pub registers: [u8; 48],
    /// The colour RAM.
    #[serde(with = "serde_bytes")]
    pub colours: [u8; 1024],
    /// A time since which it has halted the processor as the registers now say.
    pub steady_since: Cycles,
    /// The cycles that it had left the processor by then.
    pub processor_cycles: Cycles,
    /// When the beam next reaches the line that interrupts, if that is on the screen.
    pub raster_due: Option<Cycles>,
    /// The raster lines since power-on in which collisions have been found.
    pub swept_lines: u64,
    /// The changes to the registers in the last two frames, from which a split screen is drawn.
    pub changes: Vec<Change>,
}

/// A change to one of its registers.
#[derive(Serialize, Deserialize)]
pub struct Change {
    /// When it was made.
    pub time: Cycles,
    /// The register's number.
    pub register: u8,
    /// Its value before.
    pub old: u8,
    /// Its value after.
    pub new: u8,
}
