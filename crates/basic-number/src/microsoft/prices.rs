//! A table of costs, arranged for looking up, with the sums that the commonest operations need worked out in advance.

use basic_time::Cycles;

use super::costs::Table;
use super::number::BIAS;
use super::rules::{Rules, Sums};
use super::work::Work;

pub(super) struct Prices {
    kinds: [Cycles; 256],
    /// Lining up the smaller operand of a sum, by the places that it moves.
    pub aligning: [Cycles; 256],
    /// Normalising without underflow, by the places that the fraction moves.
    pub normalising: [Cycles; 64],
    /// Rounding a positive number down to an integer, by its exponent.
    pub flooring: [Cycles; 256],
    /// Adding the exponents of a product or quotient, by the sum.
    pub adding_exponents: [Cycles; 256],
    /// What one of a multiplier's four lower bytes adds to a multiplication, by its value.
    pub low_multiplier_byte: [Cycles; 256],
    /// The same for its highest byte, with the loop itself.
    pub high_multiplier_byte: [Cycles; 256],
}

impl Prices {
    pub const fn new(mut tables: &[Table], rules: &Rules) -> Self {
        let mut prices = Self {
            kinds: [Cycles::ZERO; 256],
            aligning: [Cycles::ZERO; 256],
            normalising: [Cycles::ZERO; 64],
            flooring: [Cycles::ZERO; 256],
            adding_exponents: [Cycles::ZERO; 256],
            low_multiplier_byte: [Cycles::ZERO; 256],
            high_multiplier_byte: [Cycles::ZERO; 256],
        };
        while let [table, later @ ..] = tables {
            let mut rows = *table;
            while let [(work, cycles), rest @ ..] = rows {
                prices.kinds[*work as usize] = *cycles;
                rows = rest;
            }
            tables = later;
        }
        let mut n = 0;
        while n < 256 {
            prices.aligning[n] = prices.of_aligning(n as u32, &rules.sums);
            prices.normalising[n % 64] = prices.of_normalising(n as u32 % 64);
            prices.flooring[n] = prices.of_flooring(n as u32, rules);
            prices.adding_exponents[n] =
                prices.of(if n < BIAS as usize { Work::ExponentsLow } else { Work::ExponentsHigh });
            let additions = prices.times(Work::MultiplySetBit, n.count_ones());
            prices.low_multiplier_byte[n] = additions.plus(prices.times(Work::MultiplyByte, (n != 0) as u32));
            prices.high_multiplier_byte[n] = additions.plus(prices.of(Work::MultiplyMantissas));
            n += 1;
        }
        prices
    }

    #[inline(always)]
    pub const fn of(&self, work: Work) -> Cycles {
        self.kinds[work as usize]
    }

    #[inline(always)]
    pub const fn times(&self, work: Work, count: u32) -> Cycles {
        self.of(work).times(count as u64)
    }

    /// The price of the kind of work that is listed `steps` after `first`.
    #[inline(always)]
    pub const fn graded(&self, first: Work, steps: u32) -> Cycles {
        self.kinds[(first as usize + steps as usize) % 256]
    }

    const fn of_aligning(&self, places: u32, sums: &Sums) -> Cycles {
        if places >= sums.negligible_from {
            return self.of(Work::AddNegligible);
        }
        self.of(if sums.shifts_bytes(places) { Work::AlignFar } else { Work::AlignNear })
            .plus(self.of_shift(places, sums))
    }

    const fn of_normalising(&self, places: u32) -> Cycles {
        self.of(if places == 0 { Work::Normal } else { Work::Normalise })
            .plus(self.times(Work::NormaliseByte, places / 8))
            .plus(self.times(Work::NormaliseBit, places % 8))
    }

    const fn of_flooring(&self, exponent: u32, rules: &Rules) -> Cycles {
        if exponent == 0 {
            return self.of(Work::FloorZero);
        }
        let places = rules.layout.whole_exponent().saturating_sub(exponent);
        let start = if rules.sums.shifts_bytes(places) { Work::FloorFar } else { Work::FloorNear };
        self.of(start).plus(self.of_shift(places, &rules.sums))
    }

    const fn of_shift(&self, places: u32, sums: &Sums) -> Cycles {
        let bits = sums.single_places(places);
        self.times(Work::ShiftByte, (places - bits) / 8)
            .plus(self.times(Work::ShiftBit, bits))
            .plus(self.times(Work::ShiftBytesOnly, (bits == 0) as u32))
    }
}
