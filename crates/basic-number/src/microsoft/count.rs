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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::microsoft::{ALTAIR, Arithmetic, C64, COCO, MC10};

    const ALL: [&Arithmetic; 4] = [&ALTAIR, &COCO, &MC10, &C64];

    /// Positive numbers of like size, whose mantissas end in a run of zeros.
    fn numbers() -> impl Strategy<Value = Accumulator> {
        (prop_oneof![4 => 0x80..0x9Cu8, 1 => 0..3u8, 1 => 0xFD..=0xFFu8], any::<u32>(), 0..32u32)
            .prop_map(|(exponent, bits, run)| Accumulator::from_parts(0, exponent, bits << run, 0))
    }

    fn stored(rom: &Arithmetic, numbers: [Accumulator; 3]) -> Loop {
        let [counter, step, limit] = numbers.map(|number| rom.unpack(rom.pack(number)));
        Loop { counter, step, limit }
    }

    fn seeded(cases: u32) -> ProptestConfig {
        ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
    }

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn counting_equals_adding_storing_and_comparing(numbers in [numbers(), numbers(), numbers()]) {
            for rom in ALL {
                let [counter, step, limit] = numbers.map(|number| rom.pack(number));
                let (mut cycles, mut expected_cycles) = (Cycles::ZERO, Cycles::ZERO);
                let step_by_step = rom.add_stored(counter, rom.load(step, &mut expected_cycles), &mut expected_cycles).and_then(|mut sum| {
                    rom.store(&mut sum, &mut expected_cycles)?;
                    Ok((sum, rom.compare_stored(sum, limit, &mut expected_cycles)))
                });
                prop_assert_eq!((rom.count(stored(rom, numbers), &mut cycles), cycles), (step_by_step, expected_cycles));

                let mut cycles = Cycles::ZERO;
                match rom.count_up(stored(rom, numbers), &mut cycles) {
                    Some(counted) => prop_assert_eq!((Ok(counted), cycles), (step_by_step, expected_cycles)),
                    None => prop_assert_eq!(cycles, Cycles::ZERO),
                }
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn skipping_rounds_equals_doing_them(start in 8..40_000u16, step in 1..5u16, span in 0..700u16, time in 0..400_000u64) {
            const OVERHEAD: Cycles = Cycles(100);
            for rom in ALL {
                let mut numbers = stored(rom, [start, step, start + span].map(|n| rom.from_u16(n, &mut Cycles(0))));
                let (mut skipped, mut cycles) = (Cycles::ZERO, Cycles::ZERO);
                let counter = rom.skip_rounds(numbers, OVERHEAD, Cycles(time), &mut skipped);
                while cycles < skipped {
                    numbers.counter = rom.count(numbers, &mut cycles).unwrap().0.as_stored();
                    cycles += OVERHEAD;
                }
                prop_assert_eq!((rom.pack(counter), skipped), (rom.pack(numbers.counter), cycles));
                if skipped > Cycles::ZERO {
                    prop_assert_eq!(rom.count(numbers, &mut cycles).unwrap().1, Ordering::Less);
                    prop_assert!(cycles + OVERHEAD <= Cycles(time));
                }
            }
        }
    }

    #[test]
    fn rounds_are_skipped_up_to_the_next_power_of_two() {
        let numbers = stored(&C64, [256, 1, 1000].map(|n| C64.from_u16(n, &mut Cycles(0))));
        assert_eq!(C64.skip_rounds(numbers, Cycles(100), Cycles::NEVER, &mut Cycles(0)).to_f64(), 510.0);
    }
}
