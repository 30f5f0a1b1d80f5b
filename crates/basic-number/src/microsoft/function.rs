//! The way in to LOG, EXP and SIN.
//!
//! Each takes dozens of sums and products. So each ROM has a copy of their code, its shortcut, in which its rules and
//! prices are constants and the [unusual](Calculator::unusual) cases are left out. If that fails, the general code
//! starts again.

use basic_time::Cycles;

use super::calculator::{Calculator, Function, Result, Rom};
use super::number::Accumulator;

impl Calculator<'_> {
    #[inline]
    pub fn evaluate(&mut self, function: Function, x: Accumulator) -> Result {
        let Some((value, cost)) = (self.tables.shortcut)(function, x) else { return self.evaluate_any(function, x) };
        self.pay_cycles(cost);
        Ok(value)
    }

    #[cold]
    fn evaluate_any(&mut self, function: Function, x: Accumulator) -> Result {
        match function {
            Function::Log => self.log(x),
            Function::Exp => self.exp(x),
            Function::Sin => self.sin(x),
        }
    }
}

/// The [`Shortcut`](super::calculator::Shortcut) of one ROM.
#[inline(always)]
pub(super) fn shortcut<R: Rom>(function: Function, x: Accumulator) -> Option<(Accumulator, Cycles)> {
    match function {
        Function::Log => attempt::<R>(move |calculator| calculator.log(x)),
        Function::Exp => attempt::<R>(move |calculator| calculator.exp(x)),
        Function::Sin => attempt::<R>(move |calculator| calculator.sin(x)),
    }
}

#[inline(never)]
fn attempt<R: Rom>(work: impl FnOnce(&mut Calculator<R>) -> Result) -> Option<(Accumulator, Cycles)> {
    let mut cycles = Cycles::ZERO;
    let value = work(&mut Calculator::new(R::TABLES?, &mut cycles)).ok()?;
    Some((value, cycles))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::microsoft::{ALTAIR, C64, COCO, DRAGON, MC10};

    /// Numbers of any size but mostly near one, whose mantissas end in a run of zeros.
    fn numbers() -> impl Strategy<Value = Accumulator> {
        (any::<u8>(), prop_oneof![3 => 0x78..0x8Cu8, 1 => any::<u8>()], any::<u32>(), 0..32u32)
            .prop_map(|(sign_byte, exponent, bits, run)| Accumulator::from_parts(sign_byte, exponent, bits << run, 0))
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_shortcut_equals_the_general_code(x in numbers()) {
            for rom in [&ALTAIR, &COCO, &DRAGON, &MC10, &C64] {
                for function in [Function::Log, Function::Exp, Function::Sin] {
                    let (x, mut cycles, mut expected_cycles) = (rom.unpack(rom.pack(x)), Cycles::ZERO, Cycles::ZERO);
                    let value = Calculator::new(&rom.tables, &mut cycles).evaluate(function, x);
                    let expected = Calculator::new(&rom.tables, &mut expected_cycles).evaluate_any(function, x);
                    prop_assert_eq!((value, cycles), (expected, expected_cycles));
                }
            }
        }
    }
}
