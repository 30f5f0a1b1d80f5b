//! Machine code that goes where we cannot follow. What works is in the `mc-` probes.

use basic_machines::{Awaiting, Step, Stop};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::bench::Bench;

#[test]
fn a_missing_routine_is_named_with_its_address_and_line() {
    let fault = Bench::with_program("10 REM\n20 SYS 63276").run(1.0).fault.take().unwrap();
    assert_eq!(fault.place.unwrap().line, 20);
    assert!(fault.cause.ends_with("63276 ($F72C, read a tape's header)"), "{}", fault.cause);
}

#[test]
fn an_interrupt_that_goes_astray_stops_the_program_once() {
    let mut bench = Bench::with_program("10 POKE 789,160\n20 GOTO 20");
    assert!(bench.run(1.0).fault.take().unwrap().cause.contains("$A031"));
    assert!(bench.enter("PRINT 1").fault.is_none());
    bench.assert_ends_with(&[" 1", "READY."]);
}

#[test]
fn reading_the_rom_is_noted() {
    let mut bench = Bench::with_program("10 PRINT PEEK(65408);PEEK(45000)");
    assert!(bench.run(1.0).rows()[0].starts_with(" 3 "));
    assert_eq!(bench.host.notes, ["the program reads the ROM at 45000, whose bytes basic-run does not have"]);
}

#[test]
fn a_reset_forgets_the_program() {
    let mut bench = Bench::with_program("10 SYS 64738");
    bench.run(3.0).assert_ends_with(&[" 64K RAM SYSTEM  38911 BASIC BYTES FREE", "READY."]);
    assert_eq!(bench.machine.awaiting(), Awaiting::Command);
}

#[test]
fn scrolling_a_screen_that_lies_over_the_system_variables_ends() {
    for page in 0..4 {
        for scroll in ["FOR I=1 TO 30:PRINT:NEXT", "POKE 214,24:SYS 59749"] {
            let mut bench = Bench::with_program(&format!("10 FOR I=217 TO 232:POKE I,0:NEXT:POKE 648,{page}:{scroll}"));
            assert!(bench.run(3.0).machine.now() < 20_000_000, "page {page}: {scroll}");
        }
    }
}

/// The original ROM leaves the same two bytes.
#[test]
fn a_printed_number_leaves_the_address_of_its_digits_in_the_accumulator() {
    let mut bench = Bench::with_program("10 PRINT 12345;\n20 GOTO 20");
    while bench.machine.run(100_000, Step::Line, &mut bench.host) != Stop::Line(20) {}
    assert_eq!(bench.machine.memory()[0x62..0x64], [0, 1]);
}

/// Addresses that the machine itself depends on.
fn sensitive_address() -> impl Strategy<Value = u16> {
    prop_oneof![0..0x100_u16, 0x277..0x334_u16, 0xD000..0xD030_u16, 0xDC00..0xDC10_u16, 0xDD00..0xDD10_u16]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(64), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_poke_or_call_keeps_the_clock_from_running(
        pokes in prop::collection::vec((sensitive_address(), any::<u8>()), 1..8),
        routine in prop::sample::select(basic_machines::spec(basic_machines::Model::C64).rom.entry_points),
    ) {
        let line = |(number, (address, byte))| format!("{number} POKE {address},{byte}:PRINT \"{{inst}}A{{del}}\",TI\n");
        let listing: String = (1..).zip(pokes).map(line).collect();
        let mut bench = Bench::with_program(&format!("{listing}10 SYS {}:INPUT A$:GOTO 1", routine.address));
        bench.press("a{enter}");
        prop_assert!(bench.machine.now() < 10_000_000);
    }
}
