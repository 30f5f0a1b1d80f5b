//! The handle through which all arithmetic is done and paid for.

use thiserror::Error;

use super::arithmetic::Arithmetic;
use super::cost::Cost;
use super::work::Work;

/// Why there is no result. Each is one of the machines' reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
// As wide as a number, so that the host returns either in a register.
#[repr(u64)]
pub enum NumberError {
    /// Report 6, which division by zero also gives.
    #[error("number too big")]
    TooBig,
    /// Report A.
    #[error("invalid argument")]
    InvalidArgument,
    /// Report B.
    #[error("integer out of range")]
    OutOfRange,
    /// Report C: a digit is missing from a written number.
    #[error("a digit is missing")]
    MissingDigit,
}

pub(super) type Result<T> = std::result::Result<T, NumberError>;

/// Does arithmetic as one ROM does, and adds what the ROM would have spent to a running cost.
///
/// An operation that the ROM's calculator has (`add`, `sin`, `not`...) includes its own dispatch. Entering the
/// calculator and arranging its stack are the caller's to [`charge`](Self::charge). The ROM's subroutines (`integer`,
/// `to_u16`, `parse`, `print`...) are priced from their first instruction to their return.
pub struct Calculator<'a> {
    pub(super) arithmetic: &'a Arithmetic,
    spent: &'a mut Cost,
}

impl Arithmetic {
    /// A calculator that adds its costs to `spent`. Making one is free.
    #[inline]
    pub fn calculator<'a>(&'a self, spent: &'a mut Cost) -> Calculator<'a> {
        Calculator { arithmetic: self, spent }
    }

    #[inline(never)]
    fn priced<T>(&self, total: &mut Cost, work: impl FnOnce(&mut Calculator) -> T) -> T {
        let mut spent = Cost::ZERO;
        let result = work(&mut self.calculator(&mut spent));
        *total += spent;
        result
    }
}

impl<'a> Calculator<'a> {
    /// The rules and prices in use.
    #[inline]
    pub fn arithmetic(&self) -> &'a Arithmetic {
        self.arithmetic
    }

    /// Pays for steps that compute nothing, such as [`Work::Enter`] and [`Work::Duplicate`].
    #[inline]
    pub fn charge(&mut self, steps: &[Work]) {
        for &step in steps {
            self.pay(step);
        }
    }

    /// The same calculator by value, which the host passes to a function in registers.
    #[inline(always)]
    pub(super) fn lend(&mut self) -> Calculator<'_> {
        self.arithmetic.calculator(self.spent)
    }

    /// Does work of many small steps in a function of its own, where the host can add their costs up in a register.
    #[inline(always)]
    pub(super) fn apart<T>(&mut self, work: impl FnOnce(&mut Calculator) -> T) -> T {
        self.arithmetic.priced(self.spent, work)
    }

    #[inline]
    pub(super) fn pay(&mut self, work: Work) {
        *self.spent += self.arithmetic.cost(work);
    }

    #[inline]
    pub(super) fn pay_times(&mut self, work: Work, count: u32) {
        *self.spent += self.arithmetic.cost(work) * count;
    }

    #[inline]
    pub(super) fn pay_if(&mut self, work: Work, done: bool) {
        self.pay_times(work, done.into());
    }
}
