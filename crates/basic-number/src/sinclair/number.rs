//! The stored form of a number.
//!
//! ```text
//! float           | exponent + 128 | sign, 7 bits | 8 bits | 8 bits | 8 bits |   0.1mmm... times 2^exponent
//! small integer   |       0        |   0 or 255   |  low   |  high  |   0    |   two's complement, Spectrum only
//! ```
//!
//! Five zero bytes are zero in both forms.

use std::fmt;

/// The mantissa's leading one, whose place the sign takes in memory.
pub(super) const TOP_BIT: u32 = 1 << 31;

/// Five bytes as they lie in memory. Equality is that of the bytes, not of the values.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Number(u64);

impl Number {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One half.
    pub const HALF: Self = Self::float(0x80, 0);
    /// Half of pi.
    pub const HALF_PI: Self = Self::float(0x81, 0x490F_DAA2);

    /// The number that these bytes of memory hold.
    #[inline]
    pub const fn from_bytes([exponent, a, b, c, d]: [u8; 5]) -> Self {
        Self::float(exponent, u32::from_be_bytes([a, b, c, d]))
    }

    /// The bytes to store.
    #[inline]
    pub const fn to_bytes(self) -> [u8; 5] {
        let [a, b, c, d] = self.tail().to_be_bytes();
        [self.exponent(), a, b, c, d]
    }

    /// A number from its first byte and its other four: the sign, then the mantissa less its leading one.
    #[inline]
    pub const fn float(exponent: u8, tail: u32) -> Self {
        Self((exponent as u64) << 32 | tail as u64)
    }

    /// The Spectrum's short form of a whole number.
    #[inline]
    pub const fn small_integer(magnitude: u16, negative: bool) -> Self {
        Self::from_word(if negative { magnitude.wrapping_neg() } else { magnitude }, negative)
    }

    /// The first byte: 128 plus the power of two, or 0 for zero and the small integers.
    #[inline]
    pub const fn exponent(self) -> u8 {
        (self.0 >> 32) as u8
    }

    /// The same number with another first byte, which scales a float by a power of two.
    #[inline]
    pub const fn with_exponent(self, exponent: u8) -> Self {
        Self::float(exponent, self.tail())
    }

    /// Whether the sign bit is set.
    #[inline]
    pub const fn is_negative(self) -> bool {
        self.tail() & TOP_BIT != 0
    }

    /// The exact value, for tools and devices. BASIC's own results never pass through it.
    pub fn to_f64(self) -> f64 {
        match self.exponent() {
            0 => f64::from(self.word()) - if self.is_negative() { 65536.0 } else { 0.0 },
            exponent => {
                let magnitude = f64::from(self.mantissa()) * 2f64.powi(i32::from(exponent) - 160);
                if self.is_negative() { -magnitude } else { magnitude }
            }
        }
    }

    #[inline]
    pub(super) const fn signed_float(exponent: u8, mantissa: u32, negative: bool) -> Self {
        Self::float(exponent, mantissa & !TOP_BIT | (negative as u32) << 31)
    }

    /// A small integer from the low 16 bits of its two's complement.
    #[inline]
    pub(super) const fn from_word(word: u16, negative: bool) -> Self {
        Self::float(0, if negative { 0xFF00_0000 } else { 0 } | (word.swap_bytes() as u32) << 8)
    }

    /// The four bytes after the first.
    #[inline]
    pub const fn tail(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub(super) const fn mantissa(self) -> u32 {
        self.tail() | TOP_BIT
    }

    /// The low 16 bits of a small integer.
    #[inline]
    pub(super) const fn word(self) -> u16 {
        ((self.0 >> 8) as u16).swap_bytes()
    }

    /// The size of a small integer. That of -65536, which addition and INT can make, comes out as 0.
    #[inline]
    pub(super) const fn magnitude(self) -> u16 {
        if self.is_negative() { self.word().wrapping_neg() } else { self.word() }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02X}:{:08X} ({:e})", self.exponent(), self.tail(), self.to_f64())
    }
}
