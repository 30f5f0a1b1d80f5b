//! The copies of LOG, EXP, SIN and powers.
//!
//! Each takes dozens of sums and products. So a ROM can have its own copy of their code, in which its rules and prices
//! are constants and the [unusual](Calculator::unusual) cases are left out. If that fails, the general code starts
//! again.

use basic_time::Cycles;

use super::calculator::{Calculator, Functions, Result, Rom, Tables};
use super::number::Accumulator;

pub(super) const GENERAL: Functions = Functions { log, exp, sin, power };

#[inline(never)]
fn log(tables: &Tables, x: Accumulator, cycles: &mut Cycles) -> Result {
    <Calculator>::new(tables, cycles).work_out_log(x)
}

#[inline(never)]
fn exp(tables: &Tables, x: Accumulator, cycles: &mut Cycles) -> Result {
    <Calculator>::new(tables, cycles).work_out_exp(x)
}

#[inline(never)]
fn sin(tables: &Tables, x: Accumulator, cycles: &mut Cycles) -> Result {
    <Calculator>::new(tables, cycles).work_out_sin(x)
}

#[inline(never)]
fn power(tables: &Tables, base: Accumulator, power: Accumulator, cycles: &mut Cycles) -> Result {
    <Calculator>::new(tables, cycles).work_out_power(base, power)
}

/// The [`Functions`] that are a [`Rom`]'s own.
macro_rules! own_functions {
    ($rom:ty) => {
        Functions {
            log: own_functions!($rom, log, work_out_log(x)),
            exp: own_functions!($rom, exp, work_out_exp(x)),
            sin: own_functions!($rom, sin, work_out_sin(x)),
            power: own_functions!($rom, power, work_out_power(base, power)),
        }
    };
    ($rom:ty, $name:ident, $work:ident($($x:ident),+)) => {{
        // Unlike a closure, this is compiled here, and not again in each crate that names the ROM.
        #[inline(never)]
        fn $name(tables: &Tables, $($x: Accumulator,)+ cycles: &mut Cycles) -> Result {
            function::attempt::<$rom>(tables, cycles, |calculator| calculator.$work($($x),+))
                .or_else(|_| (function::GENERAL.$name)(tables, $($x,)+ cycles))
        }
        $name
    }};
}

pub(super) use own_functions;

/// Works something out in one ROM's own copy of the code, and pays for it only if that succeeds.
#[inline(always)]
pub(super) fn attempt<R: Rom>(
    tables: &Tables,
    cycles: &mut Cycles,
    work: impl FnOnce(&mut Calculator<R>) -> Result,
) -> Result {
    let (result, cost) = Calculator::new(tables, cycles).priced(work);
    result.inspect(|_| *cycles += cost)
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
        fn a_roms_own_copy_equals_the_general_code(x in numbers(), y in numbers()) {
            for rom in [&ALTAIR, &COCO, &DRAGON, &MC10, &C64] {
                let [x, y] = [x, y].map(|number| rom.unpack(rom.pack(number)));
                let all = |Functions { log, exp, sin, power }: &Functions| {
                    let mut costs = [Cycles::ZERO; 4];
                    let ([a, b, c, d], tables) = (&mut costs, &rom.tables);
                    ([log(tables, x, a), exp(tables, x, b), sin(tables, x, c), power(tables, x, y, d)], costs)
                };
                prop_assert_eq!(all(&rom.tables.functions), all(&GENERAL));
            }
        }
    }
}
