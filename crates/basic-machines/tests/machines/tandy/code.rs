//! Machine code that goes wrong, or never comes back.

use basic_machines::{Config, Model};

use super::BOTH;
use crate::bench::Bench;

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
        assert_eq!(bench.queue_keys("{break}").output(), "\nBREAK IN 10");
    }
}

#[test]
fn break_stops_a_handler_that_never_returns() {
    let listing = "10 POKE 20000,32:POKE 20001,254:POKE 65283,52:POKE 269,78:POKE 270,32:POKE 65283,53\n20 GOTO 20";
    assert!(Bench::new(Model::Coco, listing).queue_keys("{wait 2}{break}").output().contains("BREAK IN"));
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

#[test]
fn what_is_not_modelled_is_noted() {
    for (model, statement, note) in [
        (Model::Coco, "POKE 383,158", "383 is one of"),
        (Model::Coco, "POKE 170,0", "reads BASIC's text"),
        (Model::Coco, "POKE 308,1", "keywords"),
        (Model::Coco, "POKE 65503,0", "64K"),
        (Model::Coco, "POKE 65456,0", "CoCo 3"),
        (Model::Coco, "A=PEEK(45000)", "--rom"),
        (Model::Mc10, "POKE 17035,126", "17035 is one of the ROM's rarer hooks"),
        (Model::Mc10, "POKE 246,1", "reads BASIC's text"),
        (Model::Mc10, "A=PEEK(60000)", "--rom"),
    ] {
        let mut bench = Bench::new(model, &format!("10 {statement}"));
        bench.output();
        assert!(matches!(&bench.host.notes[..], [only] if only.contains(note)), "{statement}: {:?}", bench.host.notes);
    }
}

#[test]
fn the_mc10s_hook_for_statements_is_noted_only_where_it_misses_a_call() {
    for (statement, notes) in [("A=1", 0), ("IF 1 THEN A=1", 1), ("ON 0 GOTO 10", 1)] {
        // The hook becomes NOP and RTS.
        let mut bench = Bench::new(Model::Mc10, &format!("10 POKE 17056,1:{statement}"));
        assert_eq!(bench.output(), "");
        assert_eq!(bench.host.notes.iter().filter(|note| note.contains("after THEN")).count(), notes, "{statement}");
    }
}

#[test]
fn a_dump_of_the_rom_is_read_where_its_marks_say_it_lies() {
    for (model, reset, address) in [(Model::Coco, [0xa0, 0x27], 0xa123), (Model::Mc10, [0xf7, 0x2e], 0xe123)] {
        let mut config = Config::new(model);
        config.rom = vec![[&[77; 0x1ffe][..], &reset].concat()];
        let mut bench = Bench::configured(&config, &format!("10 PRINT PEEK({address})"));
        assert_eq!(bench.output(), " 77");
        assert!(bench.host.notes.is_empty());
    }
}

#[test]
fn a_hook_for_errors_that_fails_is_not_called_again() {
    for (model, hook) in [(Model::Coco, 398), (Model::Mc10, 17047)] {
        let listing = format!("10 POKE {hook}+1,240:POKE {hook}+2,1:POKE {hook},126:RETURN");
        assert!(Bench::new(model, &listing).end().unwrap().cause.contains("$F001"));
    }
}

#[test]
fn code_fills_the_rest_of_the_screen() {
    for (model, code) in [(Model::Coco, "142,5,254,198,65,126,169,45"), (Model::Mc10, "206,65,254,198,65,126,251,217")]
    {
        let listing = format!("10 FOR I=0 TO 7:READ B:POKE 20000+I,B:NEXT:EXEC 20000:DATA {code}\n20 GOTO 20");
        assert_eq!(Bench::new(model, &listing).wait(1.0).screen(), format!("{}{:>32}", "\n".repeat(15), "AA"));
    }
}

#[test]
fn an_output_hook_that_was_copied_from_the_missing_rom_still_prints() {
    let listing = "10 CLEAR 50,36000:FOR I=0 TO 99:POKE 36096+I,PEEK(64022+I):NEXT:POKE 36096,49\n\
                   20 POKE 17033,141:POKE 17034,0:POKE 17032,126:PRINT 111*3";
    assert!(Bench::new(Model::Mc10, listing).output().contains("333"));
}
