//! BEEP: a square wave that the processor times by counting, with interrupts off.

use basic_number::sinclair::Number;
use basic_time::Cycles;
use basic_vm::sinclair::{Code, Error, Result};

use super::addresses::BORDCR;
use super::costs;
use super::firmware::Firmware;
use super::work::Work;

/// 0.057762265, the logarithm of a semitone. A fraction of one is taken to raise the frequency in proportion.
const SEMITONE: Number = Number::float(0x7C, 0x6C98_1FF5);
/// 437500 counts of the timing loop make a second of full waves.
const COUNTS_A_SECOND: Number = Number::float(0x93, 0x559F_8000);
/// 30.125 counts go on the rest of the loop.
const OVERHEAD: Number = Number::float(0x85, 0x7100_0000);
/// The octave from middle C in equal temperament, in hertz.
#[rustfmt::skip]
const OCTAVE: [f64; 12] = [
    261.625_565_3, 277.182_631, 293.664_767_9, 311.126_983_7, 329.627_556_9, 349.228_231_4,
    369.994_422_7, 391.995_436, 415.304_697_6, 440.0, 466.163_761_5, 493.883_301_3,
];
const LOWEST_PITCH: i32 = -60;
const LONGEST_SECONDS: u8 = 10;

/// A note that is being played.
#[derive(Clone)]
pub struct Tone {
    /// The edges still to come.
    pub edges: u32,
    /// T-states from one edge to the next, but for the port's own cycle.
    pub gap: Cycles,
    /// T-states until the next edge.
    pub wait: Cycles,
    /// What was last written to port 254.
    pub port: u8,
}

/// The time from one edge to the next, for this many turns of the timing loop.
pub fn half_wave(count: u16) -> Cycles {
    costs::BEEPER_COUNT * u64::from(count) + costs::BEEPER_HALF_WAVE
}

/// A frequency from 256 up to 512.
fn hertz(frequency: f64) -> Number {
    Number::float(0x89, ((frequency - 256.0) * f64::from(1 << 23)).round() as u32)
}

impl Firmware<'_> {
    /// The tone for the duration and pitch on the stack, unless it is too short for a single wave.
    pub fn tone_for_beep(&mut self) -> Result<Option<Tone>> {
        let out_of_range = |cause| Error::new(Code::IntegerOutOfRange, cause);
        self.pay(Work::Beep);
        let (pitch, seconds) = (self.basic.pop(), self.basic.pop());
        let mut calculator = self.basic.calculator();
        let whole = calculator.int(pitch)?;
        let rise = calculator.subtract(pitch, whole).and_then(|fraction| calculator.multiply(fraction, SEMITONE))?;
        let factor = calculator.add(rise, calculator.arithmetic().one())?;
        let semitones = whole.to_f64() as i32;
        if !(LOWEST_PITCH..128).contains(&semitones) {
            return Err(out_of_range("BEEP's pitch must be from -60 to 69"));
        }
        let (octave, note) = (semitones.div_euclid(12), semitones.rem_euclid(12) as usize);
        let frequency = calculator.multiply(factor, hertz(OCTAVE[note]))?;
        let frequency = frequency.with_exponent(frequency.exponent().wrapping_add_signed(octave as i8));
        if calculator.to_u8(seconds)? > LONGEST_SECONDS {
            return Err(out_of_range("BEEP cannot last longer than 10 seconds"));
        }
        let waves = calculator.multiply(seconds, frequency)?;
        let count = calculator.divide(COUNTS_A_SECOND, frequency).and_then(|all| calculator.subtract(all, OVERHEAD))?;
        let count = calculator.to_u16(count).map_err(|_| out_of_range("BEEP's pitch must be from -60 to 69"))?;
        let waves = calculator.to_u16(waves)?;
        self.pay_times(Work::BeepOctave, (octave - LOWEST_PITCH / 12) as u32);
        Ok(waves.checked_sub(1).map(|more| self.tone(more, count)))
    }

    /// Begins a tone of `more` + 1 waves. Half a wave lasts `count` turns of the ROM's timing loop.
    pub fn tone(&mut self, more: u16, count: u16) -> Tone {
        self.catch_up();
        let gap = half_wave(count);
        // The tape's bit is set, and the border keeps its colour.
        let port = self.basic.ram[BORDCR] >> 3 & 7 | 8;
        Tone { edges: 2 * (u32::from(more) + 1), gap, wait: costs::BEEPER_START, port }
    }

    /// Plays on until that time. False when the tone is over.
    pub fn play(&mut self, tone: &mut Tone, until: Cycles) -> bool {
        while tone.edges > 0 {
            let wait = tone.wait.min(until.saturating_sub(self.board.now()));
            self.board.clock.pass(wait);
            while self.board.clock.turn_frame() {}
            tone.wait -= wait;
            if tone.wait > Cycles::ZERO {
                return true;
            }
            (tone.edges, tone.wait, tone.port) = (tone.edges - 1, tone.gap, tone.port ^ 0x10);
            self.board.clock.access_port(0xFE);
            self.board.write_port(0xFE, tone.port, self.host);
        }
        self.board.clock.pass(costs::BEEPER_END);
        while self.board.clock.turn_frame() {}
        (self.board.cpu.iff1, self.board.cpu.iff2) = (true, true);
        false
    }
}
