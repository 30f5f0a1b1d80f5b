//! The three forms of a number: in the accumulator, waiting for its operator, and in memory.

use std::fmt;

/// The mantissa and the rounding byte.
pub(super) const FRACTION: u64 = (1 << 40) - 1;
/// The bit of a fraction that is worth a half, which is set in every number but zero.
pub(super) const TOP_BIT: u64 = 1 << 39;
pub(super) const ROUNDING_BYTE: u64 = 0xFF;
/// The exponent of the numbers from a half up to one.
pub(super) const BIAS: u8 = 0x80;
pub(super) const PLUS: u8 = 0;
pub(super) const MINUS: u8 = 0xFF;
/// The bit of a stored mantissa that holds the sign.
pub(super) const SIGN_BIT: u32 = 1 << 31;
const SIGN_BYTE: u32 = 0xFF << 24;

/// The number that is being worked on.
///
/// ```text
///            31    24     7        0              39                  8 7        0
/// head      |  sign  | .. | exponent |   fraction |       mantissa      | rounding |
/// ```
///
/// The value is the fraction times 2 to the exponent less 128. An exponent of 0 means zero, whatever the mantissa
/// holds. Only the top bit of the sign byte is the sign, but the MC-10 lets the others out. The Altair's 24 bits stand
/// at the top of the mantissa. `==` compares all of these bits, not values.
///
/// It has two fields because the host passes as many in registers, and a third would send it through memory.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Accumulator {
    fraction: u64,
    head: u32,
}

impl Accumulator {
    #[inline(always)]
    pub(super) const fn new(sign_byte: u8, exponent: u8, fraction: u64) -> Self {
        Self { fraction, head: (sign_byte as u32) << 24 | exponent as u32 }
    }

    /// From the bytes of an unpacked accumulator, as machine code leaves them. The mantissa's top bit is taken as set.
    #[inline]
    pub const fn from_parts(sign_byte: u8, exponent: u8, mantissa: u32, rounding_byte: u8) -> Self {
        Self::new(sign_byte, exponent, (mantissa as u64) << 8 | TOP_BIT).with_rounding_byte(rounding_byte)
    }

    /// From the same bytes, all as they are. `None` if the number is not zero and its mantissa lacks the top bit.
    pub fn exactly(sign_byte: u8, exponent: u8, mantissa: u32, rounding_byte: u8) -> Option<Self> {
        let number = Self::new(sign_byte, exponent, u64::from(mantissa) << 8 | u64::from(rounding_byte));
        (number.is_zero() || number.fraction & TOP_BIT != 0).then_some(number)
    }

    /// From a mantissa that has the sign in place of its top bit.
    #[inline(always)]
    pub(super) const fn from_signed_mantissa(exponent: u8, mantissa: u32) -> Self {
        Self { fraction: ((mantissa | SIGN_BIT) as u64) << 8, head: mantissa & SIGN_BYTE | exponent as u32 }
    }

    /// The mantissa, with the sign in place of its top bit.
    #[inline(always)]
    pub(super) const fn signed_mantissa(self) -> u32 {
        self.mantissa() & !SIGN_BIT | self.head & SIGN_BIT
    }

    /// The number as it is loaded once it has been stored without rounding.
    #[inline(always)]
    pub(super) const fn as_stored(self) -> Self {
        Self::from_signed_mantissa(self.exponent(), self.signed_mantissa())
    }

    /// Whether it is zero.
    #[inline(always)]
    pub const fn is_zero(self) -> bool {
        self.exponent() == 0
    }

    /// Whether it is less than zero.
    #[inline(always)]
    pub const fn is_negative(self) -> bool {
        self.has_minus_sign() && !self.is_zero()
    }

    /// The value of the mantissa, for display.
    pub fn to_f64(self) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        let magnitude = f64::from(self.mantissa()) * 2f64.powi(i32::from(self.exponent()) - i32::from(BIAS) - 32);
        if self.is_negative() { -magnitude } else { magnitude }
    }

    /// The bits below the mantissa, which storing drops.
    #[inline(always)]
    pub const fn rounding_byte(self) -> u8 {
        self.fraction as u8
    }

    /// The byte whose top bit is the sign.
    #[inline(always)]
    pub const fn sign_byte(self) -> u8 {
        (self.head >> 24) as u8
    }

    /// The power of two, plus 128.
    #[inline(always)]
    pub const fn exponent(self) -> u8 {
        self.head as u8
    }

    /// The same, in the type that sums of exponents are worked out in.
    #[inline(always)]
    pub(super) const fn wide_exponent(self) -> u32 {
        self.head & 0xFF
    }

    /// The mantissa, with its top bit set unless the number is zero.
    #[inline(always)]
    pub const fn mantissa(self) -> u32 {
        (self.fraction >> 8) as u32
    }

    #[inline(always)]
    pub(super) const fn fraction(self) -> u64 {
        self.fraction
    }

    #[inline(always)]
    pub(super) const fn has_minus_sign(self) -> bool {
        self.head & SIGN_BIT != 0
    }

    #[inline(always)]
    pub(super) const fn signs_differ(self, other: Self) -> bool {
        (self.head ^ other.head) & SIGN_BIT != 0
    }

    /// Exponent and mantissa, which order numbers of one sign by their size.
    #[inline(always)]
    pub(super) const fn magnitude(self) -> (u8, u32) {
        (self.exponent(), self.mantissa())
    }

    #[inline(always)]
    pub(super) const fn with_rounding_byte(self, byte: u8) -> Self {
        self.with_fraction(self.fraction & !ROUNDING_BYTE | byte as u64)
    }

    #[inline(always)]
    pub(super) const fn with_sign_byte(self, sign_byte: u8) -> Self {
        Self::new(sign_byte, self.exponent(), self.fraction)
    }

    #[inline(always)]
    pub(super) const fn with_exponent(self, exponent: u8) -> Self {
        self.with_wide_exponent(exponent as u32)
    }

    /// The same, for an exponent that is known to fit in a byte.
    #[inline(always)]
    pub(super) const fn with_wide_exponent(self, exponent: u32) -> Self {
        Self { head: self.head & SIGN_BYTE | exponent, ..self }
    }

    /// With its sign byte changed as multiplying or dividing by another number does.
    #[inline(always)]
    pub(super) const fn signed_by(self, other: Self) -> Self {
        Self { head: self.head ^ other.head & SIGN_BYTE, ..self }
    }

    #[inline(always)]
    pub(super) const fn with_fraction(self, fraction: u64) -> Self {
        Self { fraction, ..self }
    }

    /// Multiplies the fraction by two to a power that it has room for, and takes as much from a larger exponent.
    #[inline(always)]
    pub(super) const fn shifted_up(self, places: u32) -> Self {
        Self { fraction: self.fraction << places, head: self.head - places }
    }

    #[inline(always)]
    pub(super) const fn with_opposite_sign(self) -> Self {
        Self { head: self.head ^ SIGN_BYTE, ..self }
    }
}

impl fmt::Debug for Accumulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, exponent, fraction) = (self.sign_byte(), self.exponent(), self.fraction());
        write!(f, "{:?} ({sign:02X} {exponent:02X} {fraction:010X})", self.to_f64())
    }
}

/// A left operand, as it waits on the stack. It has no rounding byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operand(pub(super) Accumulator);

impl Operand {
    /// An operand of a number's mantissa as it stands, free of cost.
    pub const fn unrounded(number: Accumulator) -> Self {
        Self(number.with_rounding_byte(0))
    }

    /// The same number, back in the accumulator.
    #[inline(always)]
    pub const fn to_accumulator(self) -> Accumulator {
        self.0
    }
}

/// A number's bytes, in the order that they have in memory.
///
/// ```text
/// 40 bits:  | exponent | sign, high | middle     | middle   | low |
/// 32 bits:  | low      | middle     | sign, high | exponent |  0  |
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stored(pub [u8; 5]);
