//! Whatever a program does to the machine, a run returns near the time that was asked for.

use basic_machines::{Input, Key, Model, Step, spec};

use super::with_program;
use crate::bench::Bench;
use crate::dice::Dice;

const SLICE: u64 = 100_000;
/// A statement waits two million cycles for its interrupts, and may have as much again to do itself.
const MOST_OVERRUN: u64 = 5_000_000;

impl Bench {
    /// Runs in short slices, with a key pressed on the way, and checks where each slice ends.
    #[track_caller]
    pub fn assert_responsive(&mut self, slices: usize) {
        let start = self.machine.now();
        for (delay, key) in [(3, Key::Symbol('a')), (6, Key::Enter)] {
            self.machine.input(start + delay * SLICE, Input::Press(key));
            self.machine.input(start + (delay + 1) * SLICE, Input::Release(key));
        }
        for _ in 0..slices {
            let until = self.machine.now() + SLICE;
            self.machine.run(until, Step::Never, &mut self.host);
            assert!(self.machine.now() < until + MOST_OVERRUN, "{} cycles late", self.machine.now() - until);
        }
    }
}

const LONG_TEXT: &str = r#"1 A$="ABCDEFGHIJKLMNO":FOR I=1 TO 4:A$=A$+A$:NEXT"#;

#[test]
fn a_keyboard_scan_as_long_as_the_timers_period_leaves_the_host_its_turn() {
    // With port B driven low every key seems down, which makes the scan as long as it can be.
    for period in (2_780..2_960).step_by(20) {
        let timer = format!("POKE 56324,{}:POKE 56325,{}", period % 256, period / 256);
        let listing = format!("10 POKE 53265,11:POKE 56323,255:{timer}\n20 PRINT TI:GOTO 20");
        with_program(&listing).assert_responsive(4);
    }
}

#[test]
fn a_long_print_in_a_storm_of_interrupts_waits_only_once() {
    for period in (190..230).step_by(8) {
        let listing = format!("{LONG_TEXT}\n10 POKE 53265,11:POKE 56324,{period}:POKE 56325,0:PRINT A$;A$");
        with_program(&listing).assert_responsive(4);
    }
}

#[test]
fn a_slow_output_hook_loses_no_character() {
    // It waits 250 milliseconds, and then prints.
    let mut bench = with_program(
        r#"10 FOR I=0 TO 13:READ B:POKE 49152+I,B:NEXT:DATA 72,160,250,32,179,238,136,208,250,104,76,202,241,0
           20 POKE 806,0:POKE 807,192:PRINT "THE QUICK BROWN FOX JUMPS OVER":INPUT "WELL";A$:PRINT A$"#,
    );
    bench.assert_responsive(5);
    bench.wait(12.0).assert_ends_with(&["THE QUICK BROWN FOX JUMPS OVER", "WELL? A", "A", "READY."]);
}

#[test]
fn a_screen_that_lies_over_the_system_variables_can_be_scrolled() {
    for page in 0..4 {
        for scroll in ["FOR I=1 TO 30:PRINT:NEXT", "POKE 214,24:SYS 59749"] {
            let listing = format!("10 FOR I=217 TO 232:POKE I,0:NEXT:POKE 648,{page}:{scroll}");
            with_program(&listing).assert_responsive(30);
        }
    }
}

#[test]
fn every_entry_point_can_be_called_with_nothing_prepared() {
    for entry in spec(Model::C64).rom.entry_points {
        with_program(&format!("10 SYS {}:GOTO 10", entry.address)).assert_responsive(2);
    }
}

/// An address among the system variables or the chips' registers, and a byte for it.
fn poke(dice: &mut Dice) -> (usize, usize) {
    let address = dice.address(&[(0, 0x100), (0x259, 0xDB), (0xD000, 0x30), (0xDC00, 0x10), (0xDD00, 0x10)]);
    let (any, small) = (dice.below(256), dice.below(4));
    (address, dice.pick(&[any, small, 0x80 + small]))
}

#[test]
fn no_poke_or_call_keeps_the_host_out() {
    let dice = &mut Dice::new(64);
    for _ in 0..96 {
        let mut listing = String::new();
        for number in 1..=1 + dice.below(11) {
            let (address, byte) = poke(dice);
            listing += &format!("{number} POKE {address},{byte}:PRINT \"{{inst}}A{{del}}\",TI\n");
        }
        listing += &format!("20 SYS {}:INPUT A$:GOTO 1", dice.pick(spec(Model::C64).rom.entry_points).address);
        println!("{listing}\n");
        with_program(&listing).assert_responsive(20);
    }
}

#[test]
fn no_machine_code_keeps_the_host_out() {
    const LDA: usize = 0xA9;
    const STA: usize = 0x8D;
    const RTS: usize = 0x60;
    let dice = &mut Dice::new(64);
    for _ in 0..96 {
        let mut code = Vec::new();
        for _ in 0..dice.below(24) {
            let (address, byte) = poke(dice);
            code.extend([LDA, byte, STA, address % 256, address / 256]);
        }
        code.extend((0..dice.below(16)).map(|_| dice.below(256)).chain([RTS]));
        let data: String = (100..).zip(&code).map(|(number, byte)| format!("{number} DATA {byte}\n")).collect();
        let vector = dice.pick(&[2, 655, 768, 770, 776, 788, 792, 804, 806, 808]);
        let listing = format!(
            "1 FOR I=1 TO {}:READ B:POKE 49151+I,B:NEXT:SYS 49152:POKE {vector},0:POKE {vector}+1,192\n\
             2 PRINT TI:INPUT A$:GOTO 2\n{data}",
            code.len()
        );
        println!("{listing}");
        with_program(&listing).assert_responsive(30);
    }
}
