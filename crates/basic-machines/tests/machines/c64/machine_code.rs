//! Machine code that goes where we cannot follow. What works is in the `mc-` probes.

use basic_machines::{Awaiting, Config, Model, Step, Stop};

use super::{configured, with_program};
use crate::bench::Bench;

#[test]
fn a_missing_routine_is_named_with_its_address_and_line() {
    let fault = with_program("10 REM\n20 SYS 63276").wait(1.0).fault.take().unwrap();
    assert_eq!(fault.place.unwrap().line, 20);
    assert!(fault.cause.ends_with("63276 ($F72C, read a tape's header)"), "{}", fault.cause);
}

#[test]
fn an_interrupt_that_goes_astray_stops_the_program_once() {
    let mut bench = with_program("10 POKE 789,160\n20 GOTO 20");
    assert!(bench.wait(1.0).fault.take().unwrap().cause.contains("$A031"));
    assert!(bench.enter("PRINT 1").fault.is_none());
    bench.assert_ends_with(&[" 1", "READY."]);
}

#[test]
fn reading_the_rom_is_noted() {
    let mut bench = with_program("10 PRINT PEEK(65408);PEEK(45000)");
    assert!(bench.wait(1.0).rows()[0].starts_with(" 3 "));
    assert!(bench.host.notes[0].contains("at 45000") && bench.host.notes[0].ends_with("--rom"));
}

#[test]
fn a_dump_is_read_but_never_run_even_from_a_copy() {
    let (mut basic, mut kernal, mut config) = (vec![7; 0x2000], vec![9; 0x2000], Config::new(Model::C64));
    basic[..2].copy_from_slice(&0xE394_u16.to_le_bytes());
    kernal[0x1FFA..].copy_from_slice([0xFE43_u16, 0xFCE2, 0xFF48].map(u16::to_le_bytes).as_flattened());
    config.rom = vec![vec![5; 0x1000], [basic, kernal].concat()];
    let mut bench = configured(
        &config,
        "10 POKE 56334,0:POKE 1,51:C=PEEK(53248):POKE 1,55:PRINT PEEK(45000);PEEK(60000);C
         20 POKE 781,32:POKE 782,0:POKE 90,0:POKE 91,255:POKE 88,0:POKE 89,255:SYS 41964
         30 POKE 1,53:POKE 780,65:SYS 65490:POKE 1,55",
    );
    bench.save_and_restore().wait(1.0).assert_ends_with(&[" 7  9  5", "A", "READY."]);
}

#[test]
fn what_is_not_followed_is_noted() {
    for (pokes, words) in [("A=PEEK(9)", "scratch"), ("POKE 1,54", "copy of BASIC")] {
        assert!(with_program(&format!("10 {pokes}:PRINT")).wait(1.0).host.notes[0].contains(words));
    }
}

#[test]
fn hooks_on_the_file_vectors_are_called() {
    // Each counts at address 2, and goes on to where its vector pointed.
    let mut bench = with_program(
        r#"10 IF PEEK(2) THEN PRINT:PRINT PEEK(2):END
           20 FOR I=1 TO 6:READ V:A=49152+5*I:POKE A,230:POKE A+1,2:POKE A+2,76:POKE A+3,PEEK(V):POKE A+4,PEEK(V+1)
           30 POKE V,5*I:POKE V+1,192:NEXT:DATA 794,796,798,800,816,818
           40 OPEN 1,3:PRINT#1,"":GET#1,A$:CLOSE 1:SAVE "P",8:LOAD "P",8"#,
    );
    bench.wait(3.0).assert_ends_with(&[" 6", "READY."]);
}

#[test]
fn a_reset_forgets_the_program() {
    let mut bench = with_program("10 SYS 64738");
    bench.wait(3.0).assert_ends_with(&[" 64K RAM SYSTEM  38911 BASIC BYTES FREE", "READY."]);
    assert_eq!(bench.machine.awaiting(), Awaiting::Command);
}

/// The original ROM leaves the same two bytes.
#[test]
fn a_printed_number_leaves_the_address_of_its_digits_in_the_accumulator() {
    let mut bench = with_program("10 PRINT 12345;\n20 GOTO 20");
    while bench.machine.run(100_000, Step::Line, &mut bench.host) != Stop::Line(20) {}
    assert_eq!(bench.machine.memory()[0x62..0x64], [0, 1]);
}

/// Puts some code at 49152, and points the vector at 778 at it.
fn with_operand_hook(code: &str, rest: &str) -> Bench {
    let setter = "169,0,141,10,3,169,192,141,11,3,96";
    let size = code.split(',').count();
    with_program(&format!(
        "1 DATA {code}\n2 DATA {setter}\n3 FOR I=0 TO {size}+10:READ B:POKE 49152+I,B:NEXT:SYS 49152+{size}\n{rest}"
    ))
}

/// Makes `!(X)` twice X.
const DOUBLER: &str = "169,0,133,13,32,115,0,201,33,240,6,32,121,0,76,141,174,32,115,0,32,241,174,230,97,96";

#[test]
fn an_operand_hook_that_never_comes_back_is_an_error() {
    let mut bench = with_operand_hook("76,0,192", "10 PRINT 1");
    assert!(bench.wait(9.0).fault.as_ref().unwrap().cause.contains("does not come back"));
}

#[test]
fn a_programs_own_functions_cannot_nest_for_ever() {
    let mut bench = with_operand_hook(DOUBLER, "10 DEF FNA(X)=!(FNA(X)):PRINT FNA(1)");
    assert!(bench.wait(9.0).fault.as_ref().unwrap().cause.contains("nested too deeply"));
}

#[test]
fn a_state_goes_on_from_a_wait_after_a_hooked_operand() {
    let mut bench = with_operand_hook(DOUBLER, "10 WAIT !(99),1:PRINT !(21)");
    bench.wait(2.0).save_and_restore().press("x").assert_ends_with(&[" 42", "READY.", "X"]);
}
