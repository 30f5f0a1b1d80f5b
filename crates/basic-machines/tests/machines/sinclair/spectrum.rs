//! What recordings cannot show: the prompt, the picture, sound, tapes, the printer and the joystick.

use basic_chips::sinclair::ula;
use basic_machines::{Awaiting, Config, Input, Joystick, Model, Step, Stop, restore};

use super::{SECOND, numbered};
use crate::bench::Bench;

fn spectrum() -> Bench {
    Bench::at_prompt(&Config::new(Model::Spectrum))
}

/// Pokes machine code at 40000 and calls it.
fn calling(code: &[u8]) -> Bench {
    let pokes: String = (40000..).zip(code).map(|(address, byte)| format!("POKE {address},{byte}: ")).collect();
    let mut bench = spectrum();
    bench.enter(&format!("{pokes}RANDOMIZE USR 40000"));
    bench
}

#[test]
fn keywords_are_spelled_out_in_either_case_and_lines_are_listed() {
    let mut bench = spectrum();
    bench.enter("20 print \"Hi\";Total\n10 LET total=6*7");
    assert_eq!(bench.rows(), ["  10>LET total=6*7", "  20 PRINT \"Hi\";Total", "K"]);
    assert_eq!(bench.enter("run").rows(), ["Hi42", "0 OK, 20:1"]);
}

#[test]
fn a_bad_line_stays_to_be_mended() {
    let mut bench = spectrum();
    assert_eq!(bench.enter("print 1+*2").rows(), ["print 1+?*2L"]);
    assert_eq!(bench.press("{left}{backspace}{enter}").rows(), ["3", "0 OK, 0:1"]);
}

#[test]
fn the_current_line_can_be_brought_down_and_changed() {
    let mut bench = spectrum();
    bench.enter("10 PRINT 1\n20 PRINT 2").press("{up}{tab}{end}5{enter}");
    assert_eq!(bench.enter("RUN").rows(), ["15", "2", "0 OK, 20:1"]);
}

#[test]
fn the_listing_follows_the_current_line() {
    let mut bench = spectrum();
    let rows = bench.enter(numbered(&vec!["CLS".into(); 40], 1).trim_end()).rows();
    assert_eq!([&rows[0], &rows[21]], ["  19 CLS", "  40>CLS"]);
}

#[test]
fn break_stops_a_loop_and_continue_takes_it_up() {
    let mut bench = spectrum();
    bench.enter("10 GO TO 10\nRUN").press("{break}");
    assert_eq!(bench.rows(), ["L BREAK into program, 10:1"]);
    assert_eq!(bench.enter("CONTINUE").machine.awaiting(), Awaiting::Nothing);
}

#[test]
fn concert_a_has_its_pitch_and_length() {
    let mut bench = spectrum();
    let edges = bench.enter("BEEP 1,9").host.sound.take().unwrap();
    let hertz = 439.0 * SECOND as f64 / (edges[878].0 - edges[0].0) as f64;
    assert_eq!(edges.len(), 880);
    assert!((hertz - 440.0).abs() < 0.3, "{hertz}");
}

#[test]
fn the_picture_has_its_border_and_bright_ink() {
    let picture = spectrum().enter("BORDER 1: PLOT INK 2; BRIGHT 1;0,175").picture();
    assert_eq!(picture.pixels[24 * ula::WIDTH + 31..][..3], [0x0000D7, 0xFF0000, 0xFFFFFF]);
}

#[test]
fn a_circle_is_seen_being_drawn() {
    let mut bench = spectrum();
    let inked = |bench: &Bench| bench.machine.memory()[16384..20480].iter().filter(|&&byte| byte != 0).count();
    bench.queue_text("CIRCLE 128,88,80\n");
    let part = inked(bench.wait(0.5));
    assert!(0 < part && part < inked(bench.wait(1.0)));
}

#[test]
fn programs_arrays_and_code_go_to_tape_and_come_back() {
    let mut bench = spectrum();
    bench.enter("10 PRINT v\n20 STOP\nLET v=7: DIM a(2): LET a(2)=5: POKE 40000,9");
    for command in ["SAVE \"p\" LINE 10", "SAVE \"a\" DATA a()", "SAVE \"c\" CODE 40000,1"] {
        assert_eq!(bench.enter(command).rows().last().unwrap(), "Start tape, then press any key.");
        bench.press("{enter}");
    }
    assert_eq!(bench.enter("NEW\nLOAD \"\"").rows(), ["Program: p", "7", "9 STOP statement, 20:1"]);
    bench.enter("LOAD \"a\" DATA b(): LOAD \"c\" CODE 50000: VERIFY \"c\" CODE 50000: CLS: PRINT b(2);PEEK 50000");
    assert_eq!(bench.rows(), ["59", "0 OK, 0:5"]);
    assert_eq!(bench.enter("NEW\n5 MERGE \"p\"\nRUN").rows(), ["Program: p", "7", "9 STOP statement, 20:1"]);
    bench.enter("LOAD \"none\"");
    assert_eq!(bench.fault.unwrap().cause, "\"none\" cannot be read: there is no such file");
}

#[test]
fn the_printer_gets_lines_and_the_screen() {
    let mut bench = spectrum();
    bench.enter("LPRINT \"a\",1: PRINT \"top\": COPY");
    assert_eq!(bench.host.printed, format!("a               1\ntop{}", "\n".repeat(22)));
}

#[test]
fn the_joystick_is_at_port_31() {
    let mut bench = spectrum();
    bench.give(Input::Joystick(0, Joystick { up: true, fire: true, ..Joystick::default() }));
    assert_eq!(bench.enter("PRINT IN 31").rows()[0], "24");
}

#[test]
fn a_missing_routine_is_named_and_endless_code_can_be_stopped() {
    assert!(calling(&[0xCD, 0xB2, 0x28]).fault.unwrap().cause.contains("10418 ($28B2, LOOK-VARS)"));
    assert!(calling(&[0xF3, 0x18, 0xFE]).press("{break}").rows()[0].starts_with("L BREAK"));
}

/// However a run is cut up, and even through a saved state, it comes to the same bytes at the same times.
#[test]
fn a_run_does_not_depend_on_how_it_is_cut() {
    let lines = "10 FOR i=1 TO 25: PRINT i,PEEK 23672: NEXT i\n20 CIRCLE 99,99,9: BEEP .1,0: PAUSE 3\n30 INPUT a: RANDOMIZE\nRUN\n";
    let outcome = |slice: u64, step: Step| {
        let Bench { mut machine, mut host, .. } = spectrum();
        machine.input(0, Input::Type(lines.into()));
        machine.input(3 * SECOND, Input::Type("y5\n".into()));
        loop {
            match machine.run(machine.now() + slice, step, &mut host) {
                Stop::Ready(fault) => return (fault, machine.now(), machine.memory(), host.sound),
                Stop::Line(_) => machine = restore(Model::Spectrum, &machine.save()).unwrap(),
                _ => {}
            }
        }
    };
    let whole = outcome(60 * SECOND, Step::Never);
    assert!(whole.0.is_none());
    assert!(outcome(997, Step::Statement) == whole);
}
