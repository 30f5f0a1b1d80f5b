//! Empty loops, whose rounds the fast path passes over in bulk.

use basic_vm::microsoft::saved::Number;

use super::*;

/// Runs until an alarm or the end, and gives all that a loop changes.
fn state_at(basic: &mut Basic, alarm: Cycles, step: Step) -> (Cycles, Vec<u8>, Number) {
    while matches!(basic.run(&mut Bench::default(), alarm, step), Exit::Line(_) | Exit::Statement) {}
    (basic.now(), basic.ram.slice(PROGRAM_START, 200).to_vec(), basic.save().evaluation.accumulator)
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_delay_is_the_same_as_when_it_is_stepped_through(
        version in versions(),
        start in -20..300,
        limit in prop::sample::select(&["0", "40", "255", "256", "700.5", "1000"][..]),
        step in prop::sample::select(&["", " STEP 3", " STEP .25", " STEP .7", " STEP -1"][..]),
        next in prop::sample::select(&[":NEXT", ":NEXT T,R", "\n20 NEXT T"][..]),
        slices in prop::collection::vec(1..400_000u64, 6),
    ) {
        let mut quick = started(version, &format!("10 FOR R=1 TO 2:FOR T={start} TO {limit}{step}{next}"));
        let mut stepped = quick.clone();
        for slice in slices {
            let alarm = quick.now() + Cycles(slice);
            prop_assert_eq!(state_at(&mut quick, alarm, Step::Never), state_at(&mut stepped, alarm, Step::Statement));
        }
    }
}
