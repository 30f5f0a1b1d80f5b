//! Whatever a program pokes or runs, the host gets control back.

use basic_machines::{Config, Model, Step, Stop};

use super::{CLOCK_HZ, with_disk};
use crate::bench::Bench;
use crate::dice::Dice;

const TIMER: usize = 0x112;

/// The first address and the length of each place where a POKE matters: system variables, hooks and chips.
const COCO_PLACES: [(usize, usize); 7] =
    [(0, 256), (0xb2, 56), (0x100, 170), (0x10c, 3), (0xff00, 4), (0xff20, 4), (0xffc0, 32)];
const MC10_PLACES: [(usize, usize); 5] = [(0, 16), (0x80, 128), (0x4200, 176), (0x4285, 42), (0xbfff, 1)];

const BOTH_STATEMENTS: [&str; 8] = [
    "PRINT \"AB\",1/3;TAB(9)",
    "SOUND 200,1",
    "SET(9,9,3):A=POINT(9,9)",
    "A$=INKEY$+STR$(RND(9))",
    "EXEC 15000",
    "EXEC 20000",
    "FOR I=1 TO 9:A=PEEK(I):NEXT",
    "CLS 3",
];
const COCO_STATEMENTS: [&str; 9] = [
    "LINE-(9,9),PSET,BF",
    "CIRCLE(99,99),9:PAINT(99,99)",
    "DRAW\"NU9R9\"",
    "PLAY\"T99CD\"",
    "PCLS:SCREEN 1",
    "GET(0,0)-(9,9),G,G:PUT(0,0)-(9,9),G,OR",
    "PRINT USING\"#.#\";JOYSTK(0)",
    "PCLEAR 5",
    "PRINT#-2,1,2",
];

fn random_listing(model: Model, dice: &mut Dice) -> String {
    let (places, own): (&[_], &[_]) =
        if model == Model::Coco { (&COCO_PLACES, &COCO_STATEMENTS) } else { (&MC10_PLACES, &[]) };
    let statements = [&BOTH_STATEMENTS, own].concat();
    let code: Vec<String> = (0..16).map(|_| dice.below(256).to_string()).collect();
    let mut listing = format!("1 DIM G(9):FOR I=0 TO 15:READ B:POKE 20000+I,B:NEXT:DATA {}\n", code.join(","));
    for line in 2..14 {
        let any = dice.below(256);
        let byte = dice.pick(&[0, 255, 126, 78, 53, any, any]);
        let (address, statement) = (dice.address(places), dice.pick(&statements));
        let statement = if statement.starts_with("EXEC") && line < 10 { "REM" } else { statement };
        listing += &format!("{line} POKE {address},{byte}:{statement}\n");
    }
    listing + "20 GOTO 2"
}

/// Set `POKE_PROGRAMS` for a longer search.
#[test]
fn random_pokes_neither_hang_nor_panic() {
    let programs = std::env::var("POKE_PROGRAMS").map_or(10, |count| count.parse().unwrap());
    for config in [Config::new(Model::Coco), with_disk(), Config::new(Model::Mc10)] {
        for seed in 0..programs {
            let listing = random_listing(config.model, &mut Dice::new(seed));
            println!("{listing}\n");
            let mut bench = Bench::configured(&config, &listing);
            bench.queue_text("GOTO 5\nGOTO 8\nGOTO 11\nLIST\nRUN\n").queue_keys("{wait 1}{break}").wait(1.5);
            bench.save_and_restore().wait(1.5).picture();
        }
    }
}

/// On the ROM the processor is interrupted for ever, and only `TIMER` goes on.
#[test]
fn the_line_interrupt_locks_the_coco_until_break() {
    let mut bench = Bench::new(Model::Coco, "10 POKE 65281,53\n20 PRINT \"DONE\"");
    assert_eq!(bench.wait(2.0).screen(), "");
    assert!((bench.machine.now() as f64) < 2.01 * CLOCK_HZ);
    assert_eq!(bench.machine.memory()[TIMER + 1], 119);
    assert!(bench.host.notes[0].contains("locks the real machine"));
    assert_eq!(bench.queue_keys("{break}").output(), "\nBREAK IN 20");
    assert_eq!(bench.queue_text("CLS:CONT\n").output(), "DONE");
}

/// Code that waits for 0.6 s and then jumps to the address that follows it.
const SLOW_CODE: &str = "1 FOR I=0 TO 9:READ B:POKE 20000+I,B:NEXT:DATA 142,0,0,48,31,38,252,126";

#[test]
fn a_handler_that_leaves_basic_no_time_does_not_hold_the_host_up() {
    let hook = "POKE 65283,52:POKE 269,78:POKE 270,32:POKE 65283,53";
    let mut bench = Bench::new(Model::Coco, &format!("{SLOW_CODE},137,76\n2 {hook}:PCLS:A=TIMER:GOTO 2"));
    for _ in 0..8 {
        let until = bench.machine.now() + 100_000;
        assert_eq!(bench.machine.run(until, Step::Never, &mut bench.host), Stop::Time);
        assert!(((bench.machine.now() - until) as f64) < 1.1 * CLOCK_HZ);
    }
}

#[test]
fn a_slow_output_hook_has_a_minute_for_one_statement() {
    let hook = "POKE 359,57:POKE 360,78:POKE 361,32:POKE 359,126";
    let listing = |count| format!("{SLOW_CODE},130,115\n2 {hook}:PRINT STRING$({count},65)");
    assert_eq!(Bench::new(Model::Coco, &listing(20)).output(), "A".repeat(20));
    let mut bench = Bench::new(Model::Coco, &listing(190));
    assert!(bench.end().unwrap().cause.contains("does not return"));
    assert!((bench.machine.now() as f64) < 62.0 * CLOCK_HZ);
}

#[test]
fn a_box_from_a_pen_that_is_poked_far_away_is_worked_out_at_once() {
    let mut bench = Bench::new(Model::Coco, "10 PCLEAR 8:PMODE 4:POKE 199,1:POKE 201,255:LINE-(0,0),PSET,BF");
    assert_eq!(bench.machine.run(1_000_000, Step::Never, &mut bench.host), Stop::Time);
    assert!(bench.machine.now() < 1_001_000);
}
