//! Whole numbers: to them, from them, and INT.

use super::add::unpacked;
use super::calculator::{Calculator, Result, Rom};
use super::constants::constant;
use super::error::NumberError;
use super::normalise::low_zero_bytes;
use super::number::{Accumulator, BIAS, FRACTION, PLUS};
use super::work::Work;

const LOWEST_INTEGER: Accumulator = constant(BIAS + 16, 0x8000_0000);

impl<R: Rom> Calculator<'_, R> {
    /// Converts an integer that the ROM holds in `bits` bits. `old` is the accumulator that it replaces.
    #[inline(always)]
    pub fn float(&mut self, value: i32, bits: u32, old: Accumulator) -> Accumulator {
        let raw = Accumulator::new(PLUS, BIAS + bits as u8, (i64::from(value) << (40 - bits)) as u64 & FRACTION);
        let signed = if value < 0 { self.complement(raw) } else { raw };
        // There is nothing to round, so nothing can overflow.
        self.normalise(signed, old).unwrap_or(signed)
    }

    #[inline(always)]
    pub fn float_byte(&mut self, value: i8, old: Accumulator) -> Accumulator {
        self.pay(Work::FromSignedByte);
        self.float(value.into(), 8, old)
    }

    /// The greatest integer not above `x`, which must have a fractional part or room for one.
    #[inline(always)]
    pub fn floor(&mut self, x: Accumulator) -> i32 {
        self.pay_cycles(self.prices().flooring[usize::from(x.exponent())]);
        let fraction = self.live_fraction(x);
        let point = (u32::from(BIAS) + 40 - u32::from(x.exponent())).min(63);
        if !x.is_negative() {
            return (fraction >> point) as i32;
        }
        let floor = (-(fraction as i64) >> point) as i32;
        let (sums, places) = (&self.rules().sums, self.rules().layout.whole_exponent() - u32::from(x.exponent()));
        self.pay_graded(Work::FloorNegative, low_zero_bytes(fraction));
        self.pay_times(Work::FloorSignBit, sums.single_places(places) - u32::from(!sums.shifts_bytes(places)));
        self.pay_times(Work::FloorCarry, floor.trailing_zeros() / 8);
        floor
    }

    /// INT, and the lowest byte of the integer.
    #[inline(always)]
    pub fn int_and_low_byte(&mut self, x: Accumulator) -> (Accumulator, u8) {
        let bits = self.rules().layout.mantissa_bits();
        if u32::from(x.exponent()) >= self.rules().layout.whole_exponent() {
            self.pay(Work::IntOfWhole);
            return (x, (x.mantissa() >> (32 - bits)) as u8);
        }
        self.pay(Work::Int);
        if x.exponent() > BIAS && !x.has_minus_sign() {
            // Shifting down and back up again only drops the bits after the point.
            let whole_bits = u32::from(x.exponent() - BIAS);
            let floor = self.floor(x);
            self.pay_cycles(self.prices().normalising[(bits - whole_bits) as usize]);
            return (Accumulator::new(PLUS, x.exponent(), (floor as u64) << (40 - whole_bits)), floor as u8);
        }
        let floor = self.floor(x);
        (self.float(floor, bits, if x.is_zero() { x } else { unpacked(x) }), floor as u8)
    }

    #[inline(always)]
    pub fn int(&mut self, x: Accumulator) -> Accumulator {
        self.int_and_low_byte(x).0
    }

    pub fn fix(&mut self, x: Accumulator) -> Accumulator {
        if self.sign(x) >= 0 {
            self.pay(Work::Fix);
            return self.int(x);
        }
        self.pay(Work::FixNegative);
        let magnitude = self.int(x.with_opposite_sign());
        self.negate(magnitude)
    }

    pub fn long_integer(&mut self, x: Accumulator) -> Result<i32> {
        if u32::from(x.exponent()) < self.rules().layout.whole_exponent() {
            Ok(self.floor(x))
        } else {
            Err(NumberError::IllegalQuantity)
        }
    }

    #[inline(always)]
    pub fn signed_word(&mut self, x: Accumulator) -> Result<i16> {
        if x.exponent() >= LOWEST_INTEGER.exponent() {
            return self.out_of_line(move |calculator| calculator.lowest_integer(x));
        }
        self.pay(Work::ToInteger);
        Ok(self.floor(x) as i16)
    }

    #[cold]
    fn lowest_integer(&mut self, x: Accumulator) -> Result<i16> {
        if self.compare(x, LOWEST_INTEGER).is_ne() {
            return Err(NumberError::IllegalQuantity);
        }
        self.pay(Work::ToLowestInteger);
        Ok(if self.rules().shifts_lowest_integer { self.floor(x) as i16 } else { i16::MIN })
    }

    #[inline(always)]
    pub fn address(&mut self, x: Accumulator) -> Result<u16> {
        if self.rules().signed_addresses {
            return Ok(self.signed_word(x)? as u16);
        }
        if x.has_minus_sign() || x.exponent() > BIAS + 16 {
            return Err(NumberError::IllegalQuantity);
        }
        self.pay(Work::ToAddress);
        Ok(self.floor(x) as u16)
    }

    /// `x + n`.
    #[inline(always)]
    pub fn add_byte(&mut self, mut x: Accumulator, n: i8) -> Result {
        let left = self.copy_out(&mut x)?;
        let right = self.float_byte(n, x);
        self.add(left, right)
    }
}
