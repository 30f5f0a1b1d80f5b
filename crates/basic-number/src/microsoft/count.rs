//! The arithmetic of NEXT, which programs do more often than any other.

use std::cmp::Ordering;

use basic_time::Cycles;

use super::calculator::{Calculator, Result, Rom};
use super::number::{Accumulator, FRACTION};
use super::rules::Rounding;
use super::work::Work;

/// The numbers of a loop, as they are [read](super::Arithmetic::read) from memory.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    /// The value of its variable.
    pub counter: Accumulator,
    /// What each round adds.
    pub step: Accumulator,
    /// The value after TO.
    pub limit: Accumulator,
}

impl<R: Rom> Calculator<'_, R> {
    /// Adds the step to the counter, and compares the sum as it is stored with the limit.
    #[inline(always)]
    pub fn count(&mut self, Loop { counter, step, limit }: Loop) -> Result<(Accumulator, Ordering)> {
        self.pay(Work::Load);
        self.pay(Work::AddStored);
        let mut sum = self.add(counter, step)?;
        self.pay(Work::Store);
        self.copy_out(&mut sum)?;
        Ok((sum, self.compare(sum, limit)))
    }

    /// The same for the usual round, in which all three are positive and the sum is exact and keeps the counter's
    /// exponent. That takes the host half the work.
    #[inline(always)]
    pub fn count_up(&mut self, Loop { counter, step, limit }: Loop) -> Option<(Accumulator, Ordering)> {
        let places = u32::from(counter.exponent()).wrapping_sub(step.exponent().into());
        if counter.has_minus_sign()
            || step.has_minus_sign()
            || limit.has_minus_sign()
            || step.is_zero()
            || limit.is_zero()
            || !(1..24).contains(&places)
        {
            return None;
        }
        let total = counter.fraction() + (step.fraction() >> places);
        // Any other bit is a carry, or would have to be rounded off.
        if total & !(FRACTION + 1 - self.rules().layout.last_place()) != 0 {
            return None;
        }
        self.pay(Work::Load);
        self.pay(Work::AddStored);
        self.pay(Work::AddToLeft);
        self.pay_cycles(self.prices().aligning[places as usize]);
        self.pay(Work::Sum);
        self.pay(Work::Store);
        self.pay_if(Work::Round, self.rules().rounding == Rounding::Deferred);
        let sum = counter.with_fraction(total);
        Some((sum, self.compare(sum, limit)))
    }

    /// Passes over rounds of an empty loop that all cost the same, and gives the counter after them.
    ///
    /// Usual rounds differ only in where their comparison stops. So all are alike until the counter's exponent grows,
    /// or it comes level with the limit in one more byte. The last such round within `time` is left to be done.
    pub fn skip_rounds(
        &mut self,
        numbers @ Loop { counter, limit, .. }: Loop,
        overhead: Cycles,
        time: Cycles,
    ) -> Accumulator {
        let (usual, cost) = self.priced(|this| this.count_up(numbers));
        let Some((sum, Ordering::Less)) = usual else { return counter };
        let edge = if sum.exponent() < limit.exponent() {
            FRACTION + 1
        } else {
            let lower_bytes = (sum.fraction() ^ limit.fraction()).ilog2() / 8 * 8;
            limit.fraction() >> lower_bytes << lower_bytes
        };
        let (stride, round) = (sum.fraction() - counter.fraction(), cost + overhead);
        let rounds = ((edge - 1 - counter.fraction()) / stride).min(time / round).saturating_sub(1);
        self.pay_cycles(round * rounds);
        counter.with_fraction(counter.fraction() + stride * rounds)
    }
}
