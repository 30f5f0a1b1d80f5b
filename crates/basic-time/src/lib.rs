//! Time in cycles, as a type of its own, so that it cannot be mixed up with a count or an address.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Rem, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A length of time, or a time since the start, in cycles of a machine's clock.
///
/// Times add and subtract, and are multiplied or divided by a plain count. One divided by another is a count.
///
/// ```
/// use basic_time::Cycles;
///
/// let (line, now) = (Cycles(57), Cycles(600));
/// assert_eq!(line * (now / line) + now % line, now);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cycles(pub u64);

impl Cycles {
    /// No time at all.
    pub const ZERO: Self = Self(0);
    /// The time of an event that is not due.
    pub const NEVER: Self = Self(u64::MAX);

    /// `self + other`, for constants.
    pub const fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    /// `self * count`, for constants.
    pub const fn times(self, count: u64) -> Self {
        Self(self.0 * count)
    }

    /// This cost if the work is done, and otherwise none.
    #[inline(always)]
    pub const fn only_if(self, is_done: bool) -> Self {
        if is_done { self } else { Self::ZERO }
    }

    /// The sum, where [`Cycles::NEVER`] stays never.
    pub const fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// The difference, or zero if `other` is the later.
    pub const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// The first time from this one on that is a whole number of periods.
    pub const fn next_multiple_of(self, period: Self) -> Self {
        Self(self.0.next_multiple_of(period.0))
    }
}

macro_rules! operator {
    ($name:ident :: $method:ident ($left:ident, $right:ident: $operand:ty) -> $output:ty = $value:expr) => {
        impl $name<$operand> for Cycles {
            type Output = $output;

            #[inline]
            fn $method(self, $right: $operand) -> $output {
                let $left = self.0;
                $value
            }
        }
    };
}

operator!(Add::add(time, other: Cycles) -> Cycles = Cycles(time + other.0));
operator!(Sub::sub(time, other: Cycles) -> Cycles = Cycles(time - other.0));
operator!(Mul::mul(time, count: u64) -> Cycles = Cycles(time * count));
operator!(Div::div(time, count: u64) -> Cycles = Cycles(time / count));
operator!(Div::div(time, period: Cycles) -> u64 = time / period.0);
operator!(Rem::rem(time, period: Cycles) -> Cycles = Cycles(time % period.0));

impl AddAssign for Cycles {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Cycles {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Sum for Cycles {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::ZERO, Add::add)
    }
}

/// Declares a table of named costs, as constants of type [`Cycles`].
///
/// ```
/// mod cost {
///     basic_time::costs! { CALL = 17, RETURN = 10 }
/// }
/// assert_eq!(cost::CALL + cost::RETURN, basic_time::Cycles(27));
/// ```
#[macro_export]
macro_rules! costs {
    ($($name:ident = $cycles:expr),* $(,)?) => {
        $(pub const $name: $crate::Cycles = $crate::Cycles($cycles);)*
    };
}
