//! Machine code that goes wrong, or never comes back.

use basic_machines::Model;

use crate::bench::{BOTH, Bench};

#[test]
fn a_missing_routine_is_named_with_its_line() {
    for (model, address) in [(Model::Coco, 0xa7f4), (Model::Mc10, 0xfcc0)] {
        let fault = Bench::new(model, &format!("10 REM\n20 EXEC {address}")).end().unwrap();
        assert!(fault.cause.contains(&format!("${address:04X}")) && fault.cause.contains("write a block"), "{fault:?}");
        assert_eq!(fault.place.unwrap().line, 20);
    }
}

#[test]
fn code_that_was_never_placed_is_an_error() {
    for model in BOTH {
        for statement in ["EXEC", "A=USR(0)", "POKE 20000,2:EXEC 20000"] {
            assert_eq!(Bench::new(model, &format!("10 {statement}")).end().unwrap().message, "?FC ERROR");
        }
    }
}

#[test]
fn break_stops_an_endless_loop() {
    for model in BOTH {
        let mut bench = Bench::new(model, "10 POKE 20000,32:POKE 20001,254:EXEC 20000");
        assert_eq!(bench.press("{break}").output(), "\nBREAK IN 10");
    }
}

#[test]
fn break_stops_a_handler_that_never_returns() {
    let listing = "10 POKE 20000,32:POKE 20001,254:POKE 65283,52:POKE 269,78:POKE 270,32:POKE 65283,53\n20 GOTO 20";
    assert!(Bench::new(Model::Coco, listing).press("{wait 2}{break}").output().contains("BREAK IN"));
}

#[test]
fn a_reset_keeps_the_program_unless_it_is_told_not_to() {
    for (model, flag, reset) in [(Model::Coco, 113, 40999), (Model::Mc10, 234, 63278)] {
        for (value, is_kept) in [(85, true), (0, false)] {
            let mut bench = Bench::new(model, &format!("10 POKE {flag},{value}:EXEC {reset}"));
            bench.output();
            assert_eq!(bench.machine.basic().program().lines.len(), usize::from(is_kept));
        }
    }
}
