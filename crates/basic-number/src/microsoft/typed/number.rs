//! The three types of number, as they lie in memory.
//!
//! ```text
//! integer  | low | high |
//! single   | low | middle | sign, high | exponent |
//! double   | low | five more | sign, high | exponent |
//! ```

/// The exponent of the numbers from a half up to one.
pub(super) const BIAS: u8 = 0x80;

/// A type of number. Its value is its size in bytes, by which BASIC knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    /// 16 bits with a sign.
    Integer = 2,
    /// A mantissa of 24 bits.
    Single = 4,
    /// A mantissa of 56 bits.
    Double = 8,
}

/// A number of any type. `==` compares bits, not values.
#[expect(missing_docs, reason = "the variants are named for their types")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Integer(i16),
    Single(Single),
    Double(Double),
}

macro_rules! float {
    ($(#[$doc:meta])* $name:ident($bits:ty)) => {
        $(#[$doc])*
        ///
        /// An exponent of 0 means zero, whatever the other bytes hold.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(pub(super) $bits);

        impl $name {
            const WIDTH: u32 = <$bits>::BITS - 8;
            const SIGN: $bits = 1 << (Self::WIDTH - 1);
            const MANTISSA: $bits = <$bits>::MAX >> 8;

            pub(super) fn new(is_minus: bool, exponent: u8, mantissa: $bits) -> Self {
                Self(mantissa & (Self::SIGN - 1)).with_sign(is_minus).with_exponent(exponent)
            }

            pub(super) fn largest(is_minus: bool) -> Self {
                Self(<$bits>::MAX).with_sign(is_minus)
            }

            pub(super) fn exponent(self) -> u8 {
                (self.0 >> Self::WIDTH) as u8
            }

            /// With its top bit set.
            pub(super) fn mantissa(self) -> $bits {
                self.0 & Self::MANTISSA | Self::SIGN
            }

            pub(super) fn is_zero(self) -> bool {
                self.exponent() == 0
            }

            /// Whether the sign bit is set, as it can be in a zero.
            pub(super) fn is_minus(self) -> bool {
                self.0 & Self::SIGN != 0
            }

            pub(super) fn signum(self) -> i8 {
                if self.is_zero() { 0 } else if self.is_minus() { -1 } else { 1 }
            }

            pub(super) fn with_sign(self, is_minus: bool) -> Self {
                Self(self.0 & !Self::SIGN | if is_minus { Self::SIGN } else { 0 })
            }

            pub(super) fn negated(self) -> Self {
                Self(self.0 ^ Self::SIGN)
            }

            pub(super) fn with_exponent(self, exponent: u8) -> Self {
                Self(self.0 & Self::MANTISSA | <$bits>::from(exponent) << Self::WIDTH)
            }

            /// The highest byte of the mantissa as it is stored, with the sign in its top bit.
            pub(super) fn sign_byte(self) -> u8 {
                (self.0 >> (Self::WIDTH - 8)) as u8
            }

            fn to_f64(self) -> f64 {
                let power = i32::from(self.exponent()) - i32::from(BIAS) - Self::WIDTH as i32;
                f64::from(self.signum()) * self.mantissa() as f64 * 2f64.powi(power)
            }
        }
    };
}

float! {
    /// A number of about seven digits.
    Single(u32)
}

float! {
    /// A number of about seventeen digits.
    Double(u64)
}

impl Single {
    pub(super) const HALF: Self = Self(0x8000_0000);
    /// 1.
    pub const ONE: Self = Self(0x8100_0000);

    /// The zero that is left when a routine gives up on this number after unpacking it.
    pub(super) fn zeroed(self) -> Self {
        Self(self.mantissa())
    }

    pub(super) fn widened(self) -> Double {
        Double(u64::from(self.0) << 32)
    }
}

impl Default for Number {
    fn default() -> Self {
        Self::Integer(0)
    }
}

impl Number {
    /// The single 1.
    pub const ONE: Self = Self::Single(Single::ONE);

    /// The number at the start of eight bytes of memory.
    #[inline]
    pub fn read(precision: Precision, bytes: [u8; 8]) -> Self {
        let bits = u64::from_le_bytes(bytes);
        match precision {
            Precision::Integer => Self::Integer(bits as i16),
            Precision::Single => Self::Single(Single(bits as u32)),
            Precision::Double => Self::Double(Double(bits)),
        }
    }

    /// The number that these bytes are, if there are two, four or eight.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut sizes = [Precision::Integer, Precision::Single, Precision::Double].into_iter();
        let precision = sizes.find(|&precision| precision as usize == bytes.len())?;
        Some(Self::read(precision, std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))))
    }

    /// Its bytes in the order of memory.
    #[inline]
    pub fn bytes(self) -> impl Iterator<Item = u8> {
        let bits = match self {
            Self::Integer(value) => value as u64,
            Self::Single(value) => value.0.into(),
            Self::Double(value) => value.0,
        };
        bits.to_le_bytes().into_iter().take(self.precision() as usize)
    }

    /// Its type.
    #[inline]
    pub fn precision(self) -> Precision {
        match self {
            Self::Integer(_) => Precision::Integer,
            Self::Single(_) => Precision::Single,
            Self::Double(_) => Precision::Double,
        }
    }

    /// The byte that holds the sign of a single or a double.
    #[inline]
    pub fn sign_byte(self) -> Option<u8> {
        match self {
            Self::Integer(_) => None,
            Self::Single(value) => Some(value.sign_byte()),
            Self::Double(value) => Some(value.sign_byte()),
        }
    }

    /// -1, 0 or 1.
    pub fn signum(self) -> i8 {
        match self {
            Self::Integer(value) => value.signum() as i8,
            Self::Single(value) => value.signum(),
            Self::Double(value) => value.signum(),
        }
    }

    /// The nearest host value, for display.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Integer(value) => value.into(),
            Self::Single(value) => value.to_f64(),
            Self::Double(value) => value.to_f64(),
        }
    }
}
