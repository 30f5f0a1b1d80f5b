//! The ways in which the ROMs' arithmetic differs.

use super::constants::Constants;
use super::error::NumberError;
use super::number::{Accumulator, BIAS, ROUNDING_BYTE, Stored};

pub(super) struct Rules {
    pub layout: Layout,
    pub rounding: Rounding,
    pub workspace: Workspace,
    pub sums: Sums,
    pub division: Division,
    /// Negating zero changes its sign too.
    pub negates_zero: bool,
    /// A product or quotient whose exponents add up to exactly zero is still worked out.
    pub goes_on_at_zero_exponent: bool,
    /// After a zero byte of the multiplier, another moves the product down by nine places and not eight.
    pub zero_bytes_overshoot: bool,
    /// Addresses are integers like any other, negative from 32768 up.
    pub signed_addresses: bool,
    /// The bits that a number without a sign is held in while it is converted.
    pub unsigned_bits: u32,
    /// Once -32768 has been recognised, it is still converted like any other number.
    pub shifts_lowest_integer: bool,
    /// A series begins with its first coefficient in the accumulator, and not with its argument.
    pub series_loads_coefficient: bool,
    pub zero_to_a_power: ZeroToAPower,
    pub exponential: Reduction,
    pub tangent: Tangent,
    pub reading: Reading,
    pub writing: Writing,
    pub generator: Generator,
    pub constants: &'static Constants,
}

/// The size and byte order of a [`Stored`] number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    FourBytesExponentLast,
    FiveBytesExponentFirst,
}

/// When the byte below the mantissa is rounded off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rounding {
    /// At the end of each operation.
    Immediate,
    /// When the number leaves the accumulator. Until then the byte takes part in arithmetic.
    Deferred,
}

/// Where results are built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Workspace {
    /// In the processor. The accumulator stays packed, so finding its sign takes a call, and a result of zero leaves
    /// the accumulator's old mantissa and sign behind.
    Registers,
    /// In an unpacked accumulator. A result of zero is positive, and has whatever mantissa was reached.
    Memory,
}

pub(super) struct Sums {
    /// From this difference of exponents on, the smaller number is not looked at.
    pub negligible_from: u32,
    /// Shifts from 8 up to this many places move whole bytes. Longer ones fool the test, and go bit by bit.
    pub longest_byte_shift: u32,
    /// The difference of the exponents is a signed byte, so that from 128 on the wrong number is kept.
    pub exponent_difference_wraps: bool,
    /// With equal exponents, a carry left over from comparing them joins the sum.
    pub level_carry: u64,
    /// A fraction below this counts as zero.
    pub least_fraction: u64,
    /// The left operand is tested for zero first, so that the sum of two zeros is the right one.
    pub tests_left_zero_first: bool,
    /// A sum that carries is left with the rounding byte that it had before it was halved.
    pub carry_keeps_rounding_byte: bool,
}

/// When a long division stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Division {
    /// When the quotient is normal.
    UntilNormal,
    /// After a fixed number of bits, which are then normalised.
    FixedSteps,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ZeroToAPower {
    Zero,
    /// Zero, but a negative power divides by zero.
    ZeroOrError,
    /// A negative power divides by zero, and a positive one gets its own sign byte for an exponent.
    SignByteOrError,
}

/// How EXP brings its argument into the range of its series, given `y = x / LOG(2)`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reduction {
    /// `(INT(y) + 1) * LOG(2) - x`
    Remainder,
    /// `y - INT(y)`
    Fraction,
    /// `-(INT(y) - y)`, after adding this to the rounding byte of `y`.
    NudgedFraction(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tangent {
    SineOverCosine,
    /// The cosine comes from the angle as the sine has reduced it. If it is zero, this is the error.
    SharedReduction(NumberError),
}

pub(super) struct Reading {
    pub plus_token: u8,
    pub minus_token: u8,
    pub long_exponent: LongExponent,
    /// Having looked for a sign and found none, it steps back and fetches the character again.
    pub steps_back: bool,
    /// `&H`, `&O` and `&` begin hexadecimal and octal numbers.
    pub radix_prefixes: bool,
}

/// What becomes of an exponent with too many digits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LongExponent {
    /// It is kept in a byte.
    Wraps,
    /// It is kept in a byte, and bits that leave the top come in at the bottom.
    Rotates,
    /// A third digit is an overflow, or makes a negative exponent -100.
    Checked,
}

pub(super) struct Writing {
    pub digits: u8,
    /// A number is scaled by tens until it is above the first of these and not above the second.
    pub range: (Accumulator, Accumulator),
    /// Ten to the number of digits, if numbers below one are first multiplied by that.
    pub head_start: Option<Accumulator>,
    /// The lower end of the range is tested even after a division.
    pub always_tests_lower_end: bool,
    /// The upper end itself is written without rounding.
    pub stops_at_upper_end: bool,
    /// Every second digit is counted by adding to the overdraft that the one before it left.
    pub alternates: bool,
}

/// The formula of RND, and where its state is kept.
#[derive(Clone, Copy)]
pub(super) struct Generator {
    pub formula: Formula,
    pub address: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Formula {
    /// Multiply, add and shuffle the bytes, with constants that take turns.
    RotatingConstants,
    /// Multiply, add and reverse the bytes.
    ReversedBytes,
    /// A linear congruence on 32 bits. A positive argument asks for a whole number.
    Congruence,
}

impl Sums {
    /// Whether a shift by so many places begins by moving whole bytes.
    #[inline(always)]
    pub const fn shifts_bytes(&self, places: u32) -> bool {
        8 <= places && places <= self.longest_byte_shift
    }

    /// How many places of a shift are passed one at a time.
    #[inline(always)]
    pub const fn single_places(&self, places: u32) -> u32 {
        if self.shifts_bytes(places) { places % 8 } else { places }
    }
}

impl Layout {
    #[inline(always)]
    pub const fn size(self) -> u16 {
        match self {
            Self::FourBytesExponentLast => 4,
            Self::FiveBytesExponentFirst => 5,
        }
    }

    #[inline(always)]
    pub const fn mantissa_bits(self) -> u32 {
        8 * (self.size() as u32 - 1)
    }

    /// The exponent at which the mantissa's last place is worth one.
    #[inline(always)]
    pub const fn whole_exponent(self) -> u32 {
        BIAS as u32 + self.mantissa_bits()
    }

    /// The mantissa's lowest bit, within a fraction.
    #[inline(always)]
    pub const fn last_place(self) -> u64 {
        1 << (40 - self.mantissa_bits())
    }

    /// The bits of a fraction that an operation works out: the mantissa and one byte more.
    #[inline(always)]
    pub const fn working_bits(self) -> u64 {
        !((self.last_place() >> 8) - 1)
    }

    #[inline(always)]
    pub fn pack(self, number: Accumulator) -> Stored {
        let (exponent, [a, b, c, d]) = (number.exponent(), number.signed_mantissa().to_be_bytes());
        Stored(match self {
            Self::FourBytesExponentLast => [c, b, a, exponent, 0],
            Self::FiveBytesExponentFirst => [exponent, a, b, c, d],
        })
    }

    /// The exponent, and the mantissa with the sign in place of its top bit.
    #[inline(always)]
    pub fn split(self, bytes: &[u8; 5]) -> (u8, u32) {
        let ([low @ .., _], [first, high @ ..]) = (bytes, bytes);
        match self {
            Self::FourBytesExponentLast => (low[3], u32::from_le_bytes(*low) << 8),
            Self::FiveBytesExponentFirst => (*first, u32::from_be_bytes(*high)),
        }
    }

    #[inline(always)]
    pub fn unpack(self, stored: Stored) -> Accumulator {
        self.read(&stored.0)
    }

    #[inline(always)]
    pub fn read(self, bytes: &[u8; 5]) -> Accumulator {
        let (exponent, mantissa) = self.split(bytes);
        Accumulator::from_signed_mantissa(exponent, mantissa)
    }
}

impl Rounding {
    /// The bits of the accumulator's fraction that take part in arithmetic.
    #[inline(always)]
    pub const fn live_bits(self) -> u64 {
        match self {
            Self::Immediate => !ROUNDING_BYTE,
            Self::Deferred => u64::MAX,
        }
    }
}
