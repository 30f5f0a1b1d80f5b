//! The rules of each ROM.

use basic_time::Cycles;

use super::arithmetic::Arithmetic;
use super::calculator::{Functions, Result, Rom, Tables};
use super::constants::{FORTY_BITS, THIRTY_TWO_BITS, constant};
use super::costs;
use super::error::NumberError;
use super::function::{self, own_functions};
use super::number::Accumulator;
use super::rules::{
    Division, Formula, Generator, Layout, LongExponent, Reading, Reduction, Rounding, Rules, Sums, Tangent, Workspace,
    Writing, ZeroToAPower,
};

/// The arithmetic that is named `$this`, with its own copy of the long functions.
macro_rules! arithmetic {
    ($this:ident, $rules:expr, $costs:expr) => {{
        struct This;
        impl Rom for This {
            const TABLES: Option<&'static Tables> = Some(&$this.tables);
        }
        Arithmetic::new($rules, &$costs, own_functions!(This))
    }};
}

/// Altair 8K BASIC 4.0, on an 8080.
pub const ALTAIR: Arithmetic = arithmetic!(ALTAIR, ALTAIR_RULES, [costs::ALTAIR]);
/// Color BASIC 1.2 with Extended BASIC 1.1, on a 6809.
pub const COCO: Arithmetic = arithmetic!(COCO, COCO_RULES, [costs::COCO]);
/// The same while the SAM fetches from ROM at double speed, in cycles of a clock that runs at the rate of most work. It
/// uses the general functions, since each copy adds to the size of a published page.
pub const COCO_FAST_ROM: Arithmetic =
    Arithmetic::new(COCO_RULES, &[costs::COCO, costs::COCO_FAST_ROM], function::GENERAL);
/// The Dragon 32's BASIC, on a 6809.
pub const DRAGON: Arithmetic = arithmetic!(DRAGON, DRAGON_RULES, [costs::COCO, costs::DRAGON]);
/// The same while the SAM fetches from ROM at double speed.
pub const DRAGON_FAST_ROM: Arithmetic =
    Arithmetic::new(DRAGON_RULES, &[costs::COCO, costs::DRAGON, costs::COCO_FAST_ROM], function::GENERAL);
/// Microcolor BASIC 1.0, on a 6803.
pub const MC10: Arithmetic = arithmetic!(MC10, MC10_RULES, [costs::MC10]);
/// Commodore BASIC V2, on a 6510.
pub const C64: Arithmetic = arithmetic!(C64, C64_RULES, [costs::C64]);

const ALTAIR_RULES: Rules = Rules {
    layout: Layout::FourBytesExponentLast,
    rounding: Rounding::Immediate,
    workspace: Workspace::Registers,
    sums: Sums {
        negligible_from: 25,
        longest_byte_shift: 255,
        exponent_difference_wraps: false,
        level_carry: 0,
        least_fraction: 1,
        tests_left_zero_first: true,
        carry_keeps_rounding_byte: true,
    },
    division: Division::UntilNormal,
    negates_zero: true,
    goes_on_at_zero_exponent: false,
    zero_bytes_overshoot: false,
    signed_addresses: true,
    unsigned_bits: 24,
    shifts_lowest_integer: false,
    series_loads_coefficient: true,
    zero_to_a_power: ZeroToAPower::ZeroOrError,
    exponential: Reduction::Remainder,
    tangent: Tangent::SineOverCosine,
    reading: Reading {
        plus_token: 0xA4,
        minus_token: 0xA5,
        long_exponent: LongExponent::Rotates,
        steps_back: true,
        radix_prefixes: false,
    },
    writing: Writing {
        digits: 6,
        range: (constant(0x91, 0x434F_F800), constant(0x94, 0x7423_F700)), // 99999.94 and 999999.4
        head_start: None,
        always_tests_lower_end: false,
        stops_at_upper_end: false,
        alternates: false,
    },
    generator: Generator { formula: Formula::RotatingConstants, address: 0x1843 },
    constants: &THIRTY_TWO_BITS,
};

const NINE_DIGITS: Writing = Writing {
    digits: 9,
    range: (constant(0x9B, 0x3EBC_1FFD), constant(0x9E, 0x6E6B_27FD)), // 99999999.9 and 999999999.25
    head_start: Some(constant(0x9E, 0x6E6B_2800)),
    always_tests_lower_end: true,
    stops_at_upper_end: false,
    alternates: true,
};

const COCO_RULES: Rules = Rules {
    layout: Layout::FiveBytesExponentFirst,
    rounding: Rounding::Immediate,
    workspace: Workspace::Memory,
    sums: Sums {
        negligible_from: 256,
        longest_byte_shift: 128,
        exponent_difference_wraps: false,
        level_carry: 0,
        least_fraction: 1,
        tests_left_zero_first: false,
        carry_keeps_rounding_byte: true,
    },
    division: Division::FixedSteps,
    negates_zero: false,
    goes_on_at_zero_exponent: true,
    zero_bytes_overshoot: false,
    signed_addresses: false,
    unsigned_bits: 16,
    shifts_lowest_integer: true,
    series_loads_coefficient: false,
    zero_to_a_power: ZeroToAPower::Zero,
    exponential: Reduction::Fraction,
    tangent: Tangent::SharedReduction(NumberError::Overflow),
    reading: Reading {
        plus_token: 0xAB,
        minus_token: 0xAC,
        long_exponent: LongExponent::Wraps,
        steps_back: false,
        radix_prefixes: true,
    },
    writing: NINE_DIGITS,
    generator: Generator { formula: Formula::Congruence, address: 0x0116 },
    constants: &FORTY_BITS,
};

const DRAGON_RULES: Rules = Rules {
    zero_to_a_power: ZeroToAPower::SignByteOrError,
    reading: Reading { plus_token: 0xC3, minus_token: 0xC4, ..COCO_RULES.reading },
    ..COCO_RULES
};

const MC10_RULES: Rules = Rules {
    sums: Sums { exponent_difference_wraps: true, ..COCO_RULES.sums },
    zero_to_a_power: ZeroToAPower::SignByteOrError,
    tangent: Tangent::SharedReduction(NumberError::DivisionByZero),
    reading: Reading { plus_token: 0xA7, minus_token: 0xA8, radix_prefixes: false, ..COCO_RULES.reading },
    generator: Generator { formula: Formula::Congruence, address: 0x4218 },
    ..COCO_RULES
};

pub(super) const C64_RULES: Rules = Rules {
    layout: Layout::FiveBytesExponentFirst,
    rounding: Rounding::Deferred,
    workspace: Workspace::Memory,
    sums: Sums {
        negligible_from: 256,
        longest_byte_shift: 135,
        exponent_difference_wraps: false,
        level_carry: 1,
        least_fraction: 0x100,
        tests_left_zero_first: false,
        carry_keeps_rounding_byte: false,
    },
    division: Division::FixedSteps,
    negates_zero: false,
    goes_on_at_zero_exponent: true,
    zero_bytes_overshoot: true,
    signed_addresses: false,
    unsigned_bits: 16,
    shifts_lowest_integer: true,
    series_loads_coefficient: false,
    zero_to_a_power: ZeroToAPower::Zero,
    exponential: Reduction::NudgedFraction(0x50),
    tangent: Tangent::SharedReduction(NumberError::DivisionByZero),
    reading: Reading {
        plus_token: 0xAA,
        minus_token: 0xAB,
        long_exponent: LongExponent::Checked,
        steps_back: false,
        radix_prefixes: false,
    },
    writing: Writing { stops_at_upper_end: true, ..NINE_DIGITS },
    generator: Generator { formula: Formula::ReversedBytes, address: 0x008B },
    constants: &FORTY_BITS,
};
