//! SIN, COS, TAN and ATN.

use super::calculator::{Calculator, Result, Rom};
use super::constants::{HALF, ONE, QUARTER};
use super::normalise::doubled;
use super::number::{Accumulator, BIAS, PLUS};
use super::rules::Tangent;
use super::work::Work;

/// An angle of at most a quarter turn either way that has the same sine as another.
struct Folded {
    turns: Accumulator,
    /// The other's cosine is negative.
    mirrored: bool,
}

impl<R: Rom> Calculator<'_, R> {
    #[inline(always)]
    pub fn work_out_sin(&mut self, x: Accumulator) -> Result {
        let angle = self.fold(x)?;
        self.odd_series(angle.turns, self.rules().constants.sine)
    }

    #[inline(always)]
    fn fold(&mut self, x: Accumulator) -> Result<Folded> {
        self.pay(Work::Sin);
        let turns = self.divide_by_constant(x, doubled(doubled(self.rules().constants.half_pi)?)?)?;
        let turns = self.hold(turns)?;
        let whole = self.int(turns);
        let part = self.subtract(turns, whole)?;
        let mut short_of_peak = self.subtract(QUARTER, part)?;
        self.pay_for_packed_sign(short_of_peak);
        let past_peak = short_of_peak.is_negative();
        if past_peak {
            short_of_peak = self.add(HALF, short_of_peak)?;
            self.pay_for_packed_sign(short_of_peak);
            self.pay(if short_of_peak.is_negative() { Work::SinLastQuarter } else { Work::SinMiddleHalf });
        }
        let mirrored = past_peak && !short_of_peak.is_negative();
        let offset = if short_of_peak.is_negative() { short_of_peak } else { self.negate(short_of_peak) };
        Ok(Folded { turns: self.add_quarter(offset, past_peak)?, mirrored })
    }

    #[inline(always)]
    fn add_quarter(&mut self, turns: Accumulator, then_negate: bool) -> Result {
        let sum = self.add(QUARTER, turns)?;
        self.pay_if(Work::SinReflect, then_negate);
        Ok(if then_negate { self.negate(sum) } else { sum })
    }
}

impl Calculator<'_> {
    pub fn cos(&mut self, x: Accumulator) -> Result {
        self.pay(Work::Cos);
        let advanced = self.add(self.rules().constants.half_pi, x)?;
        self.sin(advanced)
    }

    pub fn tan(&mut self, mut x: Accumulator) -> Result {
        self.pay(Work::Tan);
        self.copy_out(&mut x)?;
        let mut angle = self.fold(x)?;
        let mut sine = self.odd_series(angle.turns, self.rules().constants.sine)?;
        let sine = self.copy_out(&mut sine)?;
        let cosine = match self.rules().tangent {
            Tangent::SineOverCosine => self.cos(x)?,
            Tangent::SharedReduction(at_pole) => {
                // The price of TAN includes storing this.
                let turns = self.priced(|again| again.copy_out(&mut angle.turns)).0?;
                let opposite = self.negate(turns.with_sign_byte(PLUS));
                let complement = self.add_quarter(opposite, angle.mirrored)?;
                let cosine = self.odd_series(complement, self.rules().constants.sine)?;
                if cosine.is_zero() {
                    return Err(at_pole);
                }
                cosine
            }
        };
        self.divide(sine, cosine)
    }

    pub fn atn(&mut self, x: Accumulator) -> Result {
        self.pay_for_packed_sign(x);
        self.pay(Work::Atn);
        if !x.is_negative() {
            return self.atn_of_magnitude(x);
        }
        self.pay(Work::AtnNegative);
        let magnitude = self.negate(x);
        let angle = self.atn_of_magnitude(magnitude)?;
        Ok(self.negate(angle))
    }

    fn atn_of_magnitude(&mut self, x: Accumulator) -> Result {
        let constants = self.rules().constants;
        if x.exponent() <= BIAS {
            return self.odd_series(x, constants.arctangent);
        }
        self.pay(Work::AtnSteep);
        let reciprocal = self.divide(ONE, x)?;
        let complement = self.odd_series(reciprocal, constants.arctangent)?;
        self.subtract(constants.half_pi, complement)
    }
}
