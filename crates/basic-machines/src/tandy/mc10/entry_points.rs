//! The places in ROM that a program's code may call, and the stand-ins that only this machine has.

use basic_chips::cpu::Mc6803;
use basic_chips::cpu::condition_codes::IRQ_MASK;
use basic_time::Cycles;

use super::bus::RESET;
use super::layout::{ILLEGAL_CALL, WARM_START};
use super::{Firmware, Mc10, hooks};
use crate::rom::EntryPoint;
use crate::tandy::routines as shared;
use crate::tandy::{After, Outcome, Routine, entry_points, flow};

/// The routines in RAM that read the program.
pub(super) const NEXT_CHARACTER: u16 = 0xeb;
pub(super) const THIS_CHARACTER: u16 = 0xf3;
pub(super) const WAITS_FOR_KEY: [u16; 2] = [0xf865, 0xf868];

pub(super) static ENTRY_POINTS: [EntryPoint; ROUTINES.len()] = entry_points(ROUTINES);

pub(super) const ROUTINES: &[Routine<Mc10>] = &[
    Routine::new(NEXT_CHARACTER, "CHRGET, next character of the program", Cycles(35), shared::next_character),
    Routine::new(THIS_CHARACTER, "CHRGOT, this character of the program", Cycles(26), shared::this_character),
    Routine::new(0xe238, "raise the error in B", Cycles(6), flow::call_error_hook::<_, 0>),
    Routine::new(0xe23b, "the same, past the first hook", Cycles(6), flow::call_error_hook::<_, 1>),
    Routine::new(0xe23e, "the same, past both hooks", Cycles::ZERO, flow::report_error),
    Routine::new(0xe271, "back to the prompt", Cycles::ZERO, shared::prompt),
    Routine::new(0xe3b9, "find a line", Cycles::ZERO, flow::find_line),
    Routine::new(0xe3cf, "NEW", Cycles(37), flow::new),
    Routine::new(0xe3d9, "start the program again", Cycles(11), flow::run),
    Routine::new(0xe3de, "clear the variables", Cycles::ZERO, flow::clear),
    Routine::new(0xe3ee, "empty the stack", Cycles(38), flow::reset_stack),
    Routine::new(0xe519, "the main loop", Cycles::ZERO, flow::before_break_check),
    Routine::new(0xe51b, "the same, past the check for BREAK", Cycles::ZERO, flow::after_break_check),
    Routine::new(0xe53d, "run the next statement", Cycles::ZERO, flow::next_statement),
    Routine::new(hooks::DISPATCH, "run this statement, past the hook", Cycles::ZERO, hooks::dispatch),
    Routine::new(0xe560, "RESTORE", Cycles(16), flow::restore),
    Routine::new(0xe562, "RESTORE to the line at X", Cycles(12), flow::restore_to_x::<_, 1>),
    Routine::new(0xe563, "RESTORE to X", Cycles(9), flow::restore_to_x::<_, 0>),
    Routine::new(0xe566, "check for BREAK", Cycles(14), flow::check_break),
    Routine::new(0xe56b, "act on the key in A", Cycles(19), flow::act_on_key::<_, true>),
    Routine::new(0xe56f, "the same, but for BREAK", Cycles(14), flow::act_on_key::<_, false>),
    Routine::new(0xe61a, "GOTO", Cycles(85), flow::go_to),
    Routine::new(0xe61d, "GOTO the line that has been read", Cycles(60), flow::go_to_number),
    Routine::new(0xe626, "the same, from the first line", Cycles(21), flow::go_to_from_start),
    Routine::new(0xe62d, "GOTO the line at X", Cycles(12), flow::go_to_x),
    Routine::new(0xe642, "?UL ERROR", Cycles::ZERO, flow::undefined_line),
    Routine::new(0xe6b2, "read a line number", Cycles(15), flow::read_line_number),
    Routine::new(0xe766, "print a return", Cycles(8), shared::print_character::<_, b'\r'>),
    Routine::new(0xe7a8, "print the text after X", Cycles::ZERO, shared::print_text),
    Routine::new(0xe7b9, "print a space", Cycles(9), shared::print_character::<_, b' '>),
    Routine::new(0xe90c, "evaluate a number", Cycles::ZERO, shared::evaluate),
    Routine::missing(0xe91a, "evaluate an expression"),
    Routine::new(0xea29, "expect a closing bracket", Cycles(59), shared::expect::<_, b')'>),
    Routine::new(0xea2c, "expect an opening bracket", Cycles(55), shared::expect::<_, b'('>),
    Routine::new(0xea2f, "expect a comma", Cycles(51), shared::expect::<_, b','>),
    Routine::new(0xea3c, "?SN ERROR", Cycles::ZERO, shared::syntax_error),
    Routine::new(0xeb1b, "find a variable", Cycles::ZERO, shared::find_variable),
    Routine::new(0xebc7, "the accumulator to D", Cycles::ZERO, shared::to_integer),
    Routine::new(ILLEGAL_CALL, "?FC ERROR", Cycles::ZERO, shared::illegal_call),
    Routine::new(0xece2, "B to the accumulator", Cycles(2), shared::from_byte),
    Routine::new(0xece3, "D to the accumulator", Cycles::ZERO, shared::from_integer),
    Routine::new(0xef0d, "evaluate a byte into B", Cycles::ZERO, shared::evaluate_byte),
    Routine::new(0xef4c, "evaluate an address into X", Cycles::ZERO, shared::evaluate_address),
    Routine::new(0xef4f, "the accumulator to X", Cycles::ZERO, shared::to_address),
    Routine::new(0xf2c7, "a number from the mantissa and B", Cycles::ZERO, shared::from_mantissa),
    Routine::new(0xf30b, "the accumulator to an integer, in place", Cycles::ZERO, shared::to_long),
    Routine::new(0xf419, "print D", Cycles::ZERO, shared::print_number),
    Routine::new(RESET, "reset", Cycles::ZERO, reset),
    Routine::new(WARM_START, "warm start", Cycles::ZERO, reset),
    Routine::new(0xf861, "delay by X", Cycles(5), shared::delay),
    Routine::new(WAITS_FOR_KEY[0], "wait for a key, with a cursor", Cycles::ZERO, shared::console_in),
    Routine::new(WAITS_FOR_KEY[1], "the same, past the hook", Cycles::ZERO, shared::wait_with_cursor),
    Routine::new(0xf879, "poll the keyboard if a key is down", Cycles::ZERO, shared::poll_key_if_any),
    Routine::new(0xf883, "POLCAT, poll the keyboard", Cycles::ZERO, shared::poll_key),
    Routine::new(0xf886, "the same, past the hook", Cycles::ZERO, hooks::scan_past_hook),
    Routine::new(0xf9c6, "OUTCHR, print A", Cycles::ZERO, shared::print),
    Routine::new(0xf9c9, "the same, past the hook", Cycles::ZERO, hooks::print_past_hook),
    Routine::new(0xfaa4, "read a line", Cycles::ZERO, shared::read_line),
    Routine::new(0xfbd4, "clear the screen", Cycles(5), shared::clear_screen),
    Routine::new(0xfbd6, "fill the screen with B", Cycles(3), shared::fill_screen),
    Routine::new(0xfbd9, "the same, from X on", Cycles::ZERO, shared::fill_screen_from_x),
    Routine::missing(0xfcb7, "write a leader on tape"),
    Routine::missing(0xfcc0, "write a block on tape"),
    Routine::missing(0xfeb9, "read a block from tape"),
    Routine::missing(0xff4e, "start reading the tape"),
    Routine::new(0xffab, "SOUND of pitch A for B units", Cycles::ZERO, sound),
];

fn reset(firmware: &mut Firmware, cpu: &mut Mc6803) -> Outcome<Mc10> {
    cpu.cc |= IRQ_MASK;
    firmware.reset_button();
    Ok(After::Prompt)
}

fn sound(firmware: &mut Firmware, cpu: &mut Mc6803) -> Outcome<Mc10> {
    Ok(After::Task(firmware.start_tone(cpu.a, cpu.b)))
}
