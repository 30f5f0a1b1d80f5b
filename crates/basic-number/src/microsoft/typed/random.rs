//! `RND`: each number is the last one multiplied, added to, and with its bytes exchanged.

use super::calculator::Calculator;
use super::number::{BIAS, Single};

mod cost {
    basic_time::costs! {
        // RND, RNDSTR, RND1
        RND = 37, RESEED = 41, FETCH = 177, REPEAT = 6, ADVANCE = 339, SCRAMBLE = 413, PERTURB = 22,
    }
}

const MULTIPLIERS: [u32; 8] =
    [0x99CA_4A35, 0x9876_1C39, 0x98B3_9522, 0x9847_DD0A, 0x9999_D153, 0x989F_1A0A, 0x98CD_BC65, 0x983E_77D6];
const ADDENDS: [u32; 3] = [0x6846_B168, 0x6992_E999, 0x6875_D110];
/// Once in so many numbers three bytes are each changed by one, which keeps the sequence out of short cycles.
const PERIOD: u8 = 171;

/// The state of `RND`, in the two pieces that memory holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generator {
    /// How many numbers there have been in this `PERIOD`, and which addend and multiplier were used last.
    pub counters: [u8; 3],
    /// The last number. `RANDOMIZE` replaces its middle two bytes.
    pub last: [u8; 4],
}

impl Generator {
    /// The state after `RUN` or `CLEAR`.
    pub const START: Self = Self { counters: [0; 3], last: [0x52, 0xC7, 0x4F, 0x80] };
}

impl Calculator {
    /// `RND`. Zero repeats the last number, and a negative argument starts a sequence of its own.
    pub fn random(&mut self, generator: &mut Generator, argument: Single) -> Single {
        let (last, [count, addend, multiplier]) = (Single(u32::from_le_bytes(generator.last)), &mut generator.counters);
        self.charge(cost::RND + if argument.signum() < 0 { cost::RESEED } else { cost::FETCH });
        self.test_sign(argument.signum());
        let raw = match argument.signum() {
            0 => {
                self.charge(cost::REPEAT);
                return last;
            }
            1.. => {
                self.charge(cost::ADVANCE);
                (*multiplier, *addend) = (multiplier.wrapping_add(1) % 8, (addend.wrapping_add(1) % 4).max(1));
                let product = self.multiply_singles(Single(MULTIPLIERS[usize::from(*multiplier)]), last);
                self.add_singles(Single(ADDENDS[usize::from(*addend) - 1]), product)
            }
            _ => {
                (*count, *addend, *multiplier) = (u8::MAX, u8::MAX, u8::MAX);
                argument
            }
        };
        let [low, middle, high, exponent] = raw.0.to_le_bytes();
        let mut fraction = [low ^ 0x4F, middle, high, exponent];
        *count = count.wrapping_add(1);
        if *count == PERIOD {
            self.charge(cost::PERTURB);
            *count = 0;
            fraction = [fraction[0].wrapping_add(1), middle.wrapping_sub(1), high.wrapping_add(1), exponent];
        }
        self.charge(cost::SCRAMBLE);
        let next = self.normalise(false, BIAS, u32::from_be_bytes(fraction), raw);
        generator.last = next.0.to_le_bytes();
        next
    }
}
