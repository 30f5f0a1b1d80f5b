//! One ROM's rules together with its prices.

use super::cost::Cost;
use super::costs::{self, Contention, Prices};
use super::number::Number;
use super::rules::{self, Rules};
use super::work::Work;

/// The numbers of one machine: how they behave and what they cost.
#[derive(Clone, Debug)]
pub struct Arithmetic {
    pub(super) rules: Rules,
    prices: Prices,
}

static ZX81: Arithmetic = Arithmetic { rules: rules::ZX81, prices: costs::ZX81 };
static SPECTRUM: [Arithmetic; 3] = [spectrum(0), spectrum(1), spectrum(2)];

const fn spectrum(column: usize) -> Arithmetic {
    Arithmetic { rules: rules::SPECTRUM, prices: costs::SPECTRUM[column] }
}

impl Arithmetic {
    /// The ZX81's, with its third ROM.
    pub fn zx81() -> &'static Self {
        &ZX81
    }

    /// The 48K Spectrum's, with its stacks where `contention` says.
    pub fn spectrum(contention: Contention) -> &'static Self {
        &SPECTRUM[contention.column()]
    }

    /// The same rules at other prices. With a price on only one kind of work, a calculator counts that kind.
    #[doc(hidden)]
    pub fn repriced(&self, price: impl Fn(Work) -> Cost) -> Self {
        Self { rules: self.rules, prices: std::array::from_fn(|kind| price(Work::ALL[kind])) }
    }

    /// The price of one piece of work.
    #[inline]
    pub const fn cost(&self, work: Work) -> Cost {
        self.prices[work as usize]
    }

    /// One, which is also what a true condition gives.
    #[inline]
    pub const fn one(&self) -> Number {
        self.rules.one
    }

    /// Ten.
    pub const fn ten(&self) -> Number {
        self.rules.ten
    }

    /// One or zero.
    #[inline]
    pub const fn truth(&self, holds: bool) -> Number {
        if holds { self.rules.one } else { Number::ZERO }
    }

    /// Whether the machine takes this for zero, and so for false.
    #[inline]
    pub const fn is_zero(&self, x: Number) -> bool {
        x.exponent() == 0 && (!self.rules.small_integers || x.tail() >> 8 == 0)
    }

    #[inline]
    pub(super) const fn is_small_integer(&self, x: Number) -> bool {
        x.exponent() == 0 && self.rules.small_integers
    }
}
