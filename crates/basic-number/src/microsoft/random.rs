//! RND. Its state is a few bytes of the machine's RAM, which a program may POKE.

use super::calculator::{Calculator, Result};
use super::constants::{ONE, constant};
use super::number::{Accumulator, BIAS, PLUS, Stored};
use super::rules::{Formula, Layout};
use super::work::Work;

/// Every generator starts from .811635157, as nearly as it can hold it.
const FIRST_SEED: u32 = 0x4FC7_5259;

const CONGRUENCE_MULTIPLIER: u32 = 0x40E6_4DAB;
const CONGRUENCE_INCREMENT: u32 = 0x05B0_658B;

const REVERSED_MULTIPLIER: Accumulator = constant(0x98, 0x3544_7A00);
const REVERSED_ADDEND: Accumulator = constant(0x68, 0x28B1_4600);

// The state of the generator with rotating constants:
//   | calls | addend's turn | multiplier's turn | eight multipliers | last number |
const COUNTERS: usize = 3;
const LAST_NUMBER: usize = COUNTERS + 4 * MULTIPLIERS.len();
const MULTIPLIERS: [u32; 8] =
    [0x99CA_4A35, 0x9876_1C39, 0x98B3_9522, 0x9847_DD0A, 0x9999_D153, 0x989F_1A0A, 0x98CD_BC65, 0x983E_77D6];
const ADDENDS: [Accumulator; 3] =
    [constant(0x68, 0x46B1_6800), constant(0x69, 0x92E9_9900), constant(0x68, 0x75D1_1000)];
/// After so many calls the bytes are nudged, to break out of a short cycle.
const CALLS_PER_NUDGE: u8 = 171;

/// The longest state.
const MOST_BYTES: usize = LAST_NUMBER + 4;

impl Formula {
    pub const fn seed_size(self) -> usize {
        match self {
            Self::RotatingConstants => MOST_BYTES,
            Self::ReversedBytes => 5,
            Self::Congruence => 4,
        }
    }

    pub fn power_on_seed(self) -> Vec<u8> {
        match self {
            Self::RotatingConstants => {
                let numbers = MULTIPLIERS.into_iter().chain([u32::from(BIAS) << 24 | FIRST_SEED >> 8]);
                [0; COUNTERS].into_iter().chain(numbers.flat_map(u32::to_le_bytes)).collect()
            }
            Self::ReversedBytes => [BIAS].into_iter().chain((FIRST_SEED - 1).to_be_bytes()).collect(),
            Self::Congruence => FIRST_SEED.to_be_bytes().to_vec(),
        }
    }

    /// Replaces the bytes that vary by `noise`, leaving a state that the generator could have reached.
    pub fn scramble(self, seed: &mut [u8], noise: u64) {
        let [a, b, c, d, e, ..] = (noise ^ noise >> 24).to_le_bytes();
        with_state(seed, |state| match self {
            Self::RotatingConstants => {
                state[..COUNTERS].copy_from_slice(&[d % CALLS_PER_NUDGE, 1 + e % 3, e >> 5]);
                state[LAST_NUMBER..].copy_from_slice(&[a, b, c & 0x7F, BIAS]);
            }
            Self::ReversedBytes => state[..5].copy_from_slice(&[BIAS, a & 0x7F, b, c, d]),
            Self::Congruence => state[..4].copy_from_slice(&[a, b, c, d]),
        });
    }
}

/// Works on a copy of fixed size, so that a seed of the wrong length does no harm.
fn with_state<T>(seed: &mut [u8], operation: impl FnOnce(&mut [u8; MOST_BYTES]) -> T) -> T {
    let length = seed.len().min(MOST_BYTES);
    let mut state = [0; MOST_BYTES];
    state[..length].copy_from_slice(&seed[..length]);
    let result = operation(&mut state);
    seed[..length].copy_from_slice(&state[..length]);
    result
}

fn number_at(layout: Layout, bytes: &[u8]) -> Accumulator {
    let (mut stored, size) = (Stored::default(), layout.size().into());
    stored.0[..size].copy_from_slice(&bytes[..size]);
    layout.unpack(stored)
}

impl Calculator<'_> {
    pub fn rnd(&mut self, argument: Accumulator, seed: &mut [u8], noise: [u8; 4]) -> Result {
        let sign = self.sign(argument);
        self.pay_graded(Work::RndNegative, (sign + 1) as u32);
        with_state(seed, |state| match self.rules().generator.formula {
            Formula::RotatingConstants => self.rotate_constants(argument, state),
            Formula::ReversedBytes => self.reverse_bytes(argument, state, noise),
            Formula::Congruence if sign > 0 => self.whole_congruence(argument, state),
            Formula::Congruence => self.congruence(argument, state),
        })
    }

    fn rotate_constants(&mut self, argument: Accumulator, state: &mut [u8]) -> Result {
        let layout = self.rules().layout;
        let last = number_at(layout, &state[LAST_NUMBER..]);
        if argument.is_zero() {
            return Ok(last);
        }
        let [mut calls, mut addend, mut multiplier] = [state[0], state[1], state[2]];
        let mixed = if argument.is_negative() {
            (calls, addend, multiplier) = (u8::MAX, u8::MAX, u8::MAX);
            argument
        } else {
            multiplier = multiplier.wrapping_add(1) % 8;
            addend = (addend.wrapping_add(1) % 4).max(1);
            let product = self.multiply(number_at(layout, &state[COUNTERS + 4 * usize::from(multiplier)..]), last)?;
            self.add(ADDENDS[usize::from(addend) - 1], product)?
        };
        let Stored([low, middle, high, exponent, _]) = layout.pack(mixed);
        let mut bytes = [low ^ 0x4F, middle, high, exponent];
        calls = calls.wrapping_add(1);
        if calls == CALLS_PER_NUDGE {
            self.pay(Work::RndNudge);
            calls = 0;
            bytes = [bytes[0].wrapping_add(1), middle.wrapping_sub(1), high.wrapping_add(1), exponent];
        }
        let number = self.normalise(below_one(u32::from_be_bytes(bytes), 0), mixed)?;
        state[..COUNTERS].copy_from_slice(&[calls, addend, multiplier]);
        state[LAST_NUMBER..].copy_from_slice(&layout.pack(number).0[..4]);
        Ok(number)
    }

    fn reverse_bytes(&mut self, argument: Accumulator, state: &mut [u8], noise: [u8; 4]) -> Result {
        let raw = if argument.is_zero() {
            let [timer_low, timer_high, tenths, seconds] = noise;
            below_one(u32::from_be_bytes([timer_low, tenths, timer_high, seconds]), 0)
        } else {
            let mut mixed = argument;
            if !argument.is_negative() {
                let product = self.multiply(REVERSED_MULTIPLIER, number_at(self.rules().layout, state))?;
                mixed = self.add(REVERSED_ADDEND, product)?;
            }
            below_one(mixed.mantissa().swap_bytes(), mixed.exponent())
        };
        let mut number = self.normalise(raw, raw)?;
        let stored = self.copy_out(&mut number)?;
        state[..5].copy_from_slice(&self.rules().layout.pack(stored).0);
        Ok(number)
    }

    /// `INT(INT(argument) * RND(0) + 1)`.
    fn whole_congruence(&mut self, argument: Accumulator, state: &mut [u8]) -> Result {
        let mut whole = self.int(argument);
        let range = self.copy_out(&mut whole)?;
        let fraction = self.congruence(whole, state)?;
        let product = self.multiply(range, fraction)?;
        let sum = self.add(ONE, product)?;
        Ok(self.int(sum))
    }

    fn congruence(&mut self, argument: Accumulator, state: &mut [u8]) -> Result {
        let saved = u32::from_be_bytes([state[0], state[1], state[2], state[3]]);
        let seed = if argument.is_negative() { argument.mantissa() } else { saved };
        let product = u64::from(seed) * u64::from(CONGRUENCE_MULTIPLIER);
        // The low half falls out of an ordinary multiplication, which goes on to normalise the high half in vain.
        self.pay_for_multiplier(u64::from(seed) << 8);
        self.normalise(argument.with_fraction(product >> 24), argument)?;
        let next = (product as u32).wrapping_add(CONGRUENCE_INCREMENT);
        state[..4].copy_from_slice(&next.to_be_bytes());
        self.normalise(below_one(next, (product >> 40) as u8), argument)
    }
}

fn below_one(mantissa: u32, rounding_byte: u8) -> Accumulator {
    Accumulator::new(PLUS, BIAS, u64::from(mantissa) << 8).with_rounding_byte(rounding_byte)
}
