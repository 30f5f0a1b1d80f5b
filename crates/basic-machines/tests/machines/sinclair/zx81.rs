//! What recordings cannot show: the prompt, the picture, tapes, the printer and 1K.

use basic_machines::{Awaiting, Config, Model, spec};
use basic_syntax::ZX81;

use crate::bench::Bench;

fn zx81(kilobytes: u16) -> Bench {
    Bench::at_prompt(&Config { ram: Some(kilobytes), ..Config::new(Model::Zx81) })
}

/// Runs machine code from a `REM`, and prints what it leaves in BC.
fn calling(code: &[u8]) -> Bench {
    let pokes: String = (16514..).zip(code).map(|(at, byte)| format!("POKE {at},{byte}\n")).collect();
    let mut bench = zx81(16);
    bench.enter(&format!("1 REM {}\nFAST\n{pokes}SLOW\nPRINT USR 16514", "X".repeat(code.len())));
    bench
}

fn colours(bench: &Bench) -> usize {
    let mut pixels = bench.picture().pixels;
    pixels.sort_unstable();
    pixels.dedup();
    pixels.len()
}

fn code_of(symbol: char) -> u8 {
    ZX81.characters.code(symbol).unwrap()
}

#[test]
fn typed_lines_are_sorted_replaced_and_deleted() {
    let mut bench = zx81(16);
    bench.enter("30 stop\n20 print 1\n10 for i=1 to 3\n20 print \"to\";i**2\n30");
    assert_eq!(bench.rows(), ["  10 FOR I=1 TO 3", "  20 PRINT \"TO\";I**2", "K"]);
}

#[test]
fn a_command_keeps_its_strings_while_the_workspace_grows() {
    let mut bench = zx81(16);
    assert_eq!(bench.enter("LET A$=\"AB\"+\"CD\"\nPRINT \"X\"+A$+STR$ 1+\"YZ\"").rows(), ["XABCD1YZ", "0/0"]);
}

#[test]
fn a_bad_line_stays_in_the_editor_with_a_marker() {
    let mut bench = zx81(16);
    assert_eq!(bench.enter("10 LET A=2+").rows(), ["10 LET A=2+LS"]);
    assert_eq!(bench.enter("3").rows(), ["  10>LET A=2+3", "K"]);
}

#[test]
fn tab_brings_down_the_line_at_the_cursor() {
    let mut bench = zx81(16);
    bench.enter("10 PRINT 12\n20 STOP").press("{up}{tab}{end}{backspace}").enter("5");
    assert_eq!(bench.rows(), ["  10>PRINT 15", "  20 STOP", "K"]);
}

#[test]
fn cont_goes_on_after_a_full_screen() {
    let mut bench = zx81(16);
    bench.enter("10 FOR I=1 TO 24\n20 PRINT I\n30 NEXT I\nRUN").wait(30.0);
    assert_eq!(bench.rows()[21..], ["22", "5/20"]);
    assert_eq!(bench.enter("CONT").rows(), ["23", "24", "0/30"]);
}

#[test]
fn input_takes_an_expression_and_gives_way_to_break() {
    let mut bench = zx81(16);
    bench.enter("10 INPUT A\n20 PRINT A\n30 GOTO 10\nRUN\nSQR 16+PI*0");
    assert_eq!(bench.machine.awaiting(), Awaiting::Answer);
    assert_eq!(bench.press("{break}").rows(), ["4", "D/10"]);
}

#[test]
fn fast_has_a_picture_only_while_it_waits() {
    let mut bench = zx81(16);
    assert_eq!(colours(bench.enter("10 PRINT 1\n20 PAUSE 40000\n30 GOTO 30\nFAST\nRUN")), 2);
    assert_eq!(bench.machine.awaiting(), Awaiting::Key);
    assert_eq!(colours(bench.press("a")), 1);
    assert_eq!(colours(bench.press("{break}")), 2);
}

#[test]
fn with_1k_the_display_file_is_collapsed_and_can_fill_the_memory() {
    let mut bench = zx81(1);
    bench.enter("PRINT PEEK 16400+256*PEEK 16401-PEEK 16396-256*PEEK 16397;\" \";PEEK 16389");
    assert_eq!(bench.rows(), ["25 68", "0/0"]);
    bench.enter("10 PRINT \"ABCDEFGH\";\n15 DIM A(40)\n20 GOTO 10\nRUN").wait(55.0);
    assert!(bench.fault.as_ref().is_some_and(|fault| fault.message.starts_with('4')), "{:?}", bench.fault);
}

#[test]
fn a_program_that_saves_itself_goes_on_with_its_variables_when_loaded() {
    let mut bench = zx81(16);
    bench.enter("10 LET A=42\n20 SAVE \"GAME\"\n30 PRINT A\nRUN\nNEW");
    assert_eq!(bench.rows(), ["K"]);
    assert_eq!(bench.enter("LOAD \"GAME\"").rows(), ["42", "0/30"]);
    assert_eq!(bench.machine.basic().program().lines[1].text[5], code_of('E') | 128);
    bench.enter("LOAD \"OTHER\"");
    assert_eq!(bench.fault.unwrap().cause, "cannot load \"OTHER\": there is no such file");
}

#[test]
fn the_printer_gets_lprint_llist_and_copy() {
    let mut bench = zx81(16);
    bench.enter("10 LPRINT \"A\",1;TAB 20;\"B\"\nRUN\nLLIST\nPRINT \"SEEN\"\nCOPY");
    let rows: Vec<_> = bench.host.printed.lines().collect();
    assert_eq!(rows[..3], ["A               1   B", "  10 LPRINT \"A\",1;TAB 20;\"B\"", "SEEN"]);
    assert_eq!(rows.len(), 2 + 22);
}

#[test]
fn machine_code_reads_a_key_through_the_rom() {
    // Until KEYBOARD has a key; DECODE it, and return its code.
    let code = [0xCD, 0xBB, 0x02, 0x44, 0x4D, 0x2C, 0x28, 0xF8, 0xCD, 0xBD, 0x07, 0x4E, 0x06, 0x00, 0xC9];
    let expected = code_of('Q').to_string();
    assert_eq!(calling(&code).press("q").rows(), [&expected, "0/0"]);
}

#[test]
fn break_ends_machine_code_that_never_returns() {
    assert_eq!(calling(&[0x18, 0xFE]).press("{break}").rows(), ["D/0"]);
}

#[test]
fn a_routine_that_we_lack_is_named() {
    let mut bench = zx81(16);
    let cause = &bench.enter("10 RAND USR 798\nRUN").fault.as_ref().unwrap().cause;
    assert_eq!(Some(cause), spec(Model::Zx81).rom.missing(798).as_ref());
    assert!(cause.contains("OUT-BYTE"));
}

#[test]
fn graphics_mode_types_blocks_and_inverse_letters() {
    let mut bench = zx81(16);
    bench.queue_text("1 REM ").press("{alt}").queue_text("aT").press("{alt}").enter("a");
    let [a, block] = ['A', '▞'].map(code_of);
    assert_eq!(bench.machine.basic().program().lines[0].text[1..], [a | 128, block, a]);
}

#[test]
fn the_upper_32k_is_an_echo_for_writes_too() {
    let mut bench = zx81(16);
    bench.enter("10 POKE 62768,7\n20 PRINT PEEK 30000;PEEK 62768\nRUN");
    assert_eq!(bench.rows(), ["77", "0/20"]);
}
