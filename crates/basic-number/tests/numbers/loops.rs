//! The short ways through NEXT's arithmetic give the bits and the cycles of the long way.

use std::cmp::Ordering;

use basic_number::microsoft::{ALTAIR, Accumulator, Arithmetic, C64, COCO, Loop, MC10};
use basic_time::Cycles;
use proptest::prelude::*;

use crate::seeded;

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
                numbers.counter = rom.unpack(rom.pack(rom.count(numbers, &mut cycles).unwrap().0));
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
