//! The places in ROM that a program's code may call, and the stand-ins that only this machine has.

use basic_chips::cpu::Mc6809;
use basic_time::Cycles;
use basic_vm::microsoft::Resume;

use super::layout::{ACCUMULATOR, BACKGROUND, ILLEGAL_CALL, RESET, SYNTAX_ERROR};
use super::{Coco, Firmware, Task, costs, hooks};
use crate::rom::EntryPoint;
use crate::tandy::routines as shared;
use crate::tandy::{After, Outcome, Routine, entry_points, flow};

/// The routines in RAM that read the program.
pub(super) const NEXT_CHARACTER: u16 = 0x9f;
pub(super) const THIS_CHARACTER: u16 = 0xa5;
pub(super) const WAITS_FOR_KEY: [u16; 5] = [0xa171, 0xa176, 0xa1b1, 0xadfb, 0xa179];

pub(super) static ENTRY_POINTS: [EntryPoint; ROUTINES.len()] = entry_points(ROUTINES);

pub(super) const ROUTINES: &[Routine<Coco>] = &[
    Routine::new(NEXT_CHARACTER, "GETNCH, next character of the program", Cycles(36), shared::next_character),
    Routine::new(THIS_CHARACTER, "GETCCH, this character of the program", Cycles(27), shared::this_character),
    Routine::new(0x80c0, "warm start of Extended BASIC", Cycles::ZERO, reset),
    Routine::new(0x8273, "Extended BASIC's output hook", Cycles(12), output_hook),
    Routine::new(0x82b9, "Extended BASIC's hook for statements", costs::DROP_RETURN, hooks::extended_loop),
    Routine::new(0x82bb, "Extended BASIC's main loop", Cycles::ZERO, hooks::extended_loop),
    Routine::new(0x82f1, "run the next statement", Cycles::ZERO, flow::next_statement),
    Routine::new(0x880e, "unsigned number to the accumulator", Cycles::ZERO, from_unsigned),
    Routine::new(0x88f0, "Extended BASIC's hook for errors", Cycles(10), hooks::pass),
    Routine::new(0x894c, "Extended BASIC's interrupt handler", costs::ACKNOWLEDGE, irq::<true>),
    Routine::new(0x8955, "the same, once acknowledged", Cycles::ZERO, irq_acknowledged),
    Routine::new(0x8cf1, "Extended BASIC's hook for input", Cycles(14), hooks::pass),
    Routine::new(0x9542, "PCLS in the background colour", Cycles::ZERO, pcls),
    Routine::new(0x95ac, "show the text screen", Cycles::ZERO, show_text),
    Routine::new(0x96a3, "PCLEAR, to the address in Y, past its checks", Cycles::ZERO, pclear),
    Routine::new(0x96a5, "the same, an instruction later", Cycles::ZERO, pclear),
    Routine::new(RESET, "reset", Cycles::ZERO, reset),
    Routine::new(0xa0d7, "print the version of Color BASIC", Cycles::ZERO, version),
    Routine::new(0xa0e8, "warm start", Cycles::ZERO, reset),
    Routine::new(0xa0ea, "warm start, a byte late", Cycles::ZERO, reset),
    Routine::new(WAITS_FOR_KEY[0], "wait for a key, with a cursor", Cycles::ZERO, shared::console_in),
    Routine::new(WAITS_FOR_KEY[1], "console in", Cycles::ZERO, shared::console_in),
    Routine::new(WAITS_FOR_KEY[4], "console in, past the hook", Cycles::ZERO, shared::wait_with_cursor),
    Routine::new(WAITS_FOR_KEY[2], "wait for a key from the keyboard", Cycles::ZERO, shared::wait_with_cursor),
    Routine::new(0xa1c1, "poll the keyboard if a key is down", Cycles::ZERO, shared::poll_key_if_any),
    Routine::new(0xa1cb, "POLCAT, poll the keyboard", Cycles::ZERO, shared::poll_key),
    Routine::new(0xa282, "CHROUT, print A", Cycles::ZERO, shared::print),
    Routine::new(0xa285, "the same, past the hook", Cycles::ZERO, print_past_hook),
    Routine::new(0xa2bf, "print A on the printer", Cycles::ZERO, print_on_printer),
    Routine::new(0xa30a, "print A on the screen", Cycles::ZERO, print_on_screen),
    Routine::new(0xa390, "read a line", Cycles::ZERO, shared::read_line),
    Routine::new(0xa393, "read a line, past the hook", Cycles::ZERO, shared::read_line),
    Routine::missing(0xa70b, "BLKIN, read a block from tape"),
    Routine::missing(0xa77c, "CSRDON, start reading the tape"),
    Routine::new(0xa7ca, "motor on", Cycles::ZERO, motor::<true>),
    Routine::new(0xa7d3, "delay by X", Cycles(5), shared::delay),
    Routine::missing(0xa7d8, "WRTLDR, write a leader on tape"),
    Routine::new(0xa7eb, "motor off", Cycles::ZERO, motor::<false>),
    Routine::missing(0xa7f4, "BLKOUT, write a block on tape"),
    Routine::new(0xa928, "clear the screen", Cycles(2), shared::clear_screen),
    Routine::new(0xa92a, "fill the screen with B", Cycles::ZERO, shared::fill_screen),
    Routine::new(0xa92d, "the same, from X on", Cycles::ZERO, shared::fill_screen_from_x),
    Routine::new(0xa951, "SOUND for B units", Cycles(18), sound),
    Routine::new(0xa974, "sound off", Cycles::ZERO, audio::<false>),
    Routine::new(0xa976, "sound on", Cycles::ZERO, audio::<true>),
    Routine::new(0xa9b3, "Color BASIC's interrupt handler", costs::ACKNOWLEDGE, irq::<false>),
    Routine::new(0xa9de, "JOYIN, measure the joysticks", Cycles::ZERO, joysticks),
    Routine::new(0xac46, "raise the error in B", Cycles(8), flow::call_error_hook::<_, 0>),
    Routine::new(0xac49, "the same, past the first hook", Cycles(8), flow::call_error_hook::<_, 1>),
    Routine::new(0xac4c, "the same, past both hooks", Cycles::ZERO, flow::report_error),
    Routine::new(0xac73, "back to the prompt", Cycles::ZERO, shared::prompt),
    Routine::new(0xacef, "relink the program", Cycles::ZERO, relink),
    Routine::new(0xad01, "find a line", Cycles::ZERO, flow::find_line),
    Routine::new(0xad19, "NEW", Cycles(40), flow::new),
    Routine::new(0xad21, "start the program again", Cycles(28), flow::run),
    Routine::new(0xad26, "clear the variables", Cycles::ZERO, flow::clear),
    Routine::new(0xad33, "empty the stack", Cycles(48), flow::reset_stack),
    Routine::new(0xad9e, "the main loop", Cycles::ZERO, hooks::color_loop),
    Routine::new(0xada1, "the same, past the hook", Cycles::ZERO, hooks::color_loop_past_hook),
    Routine::new(0xada3, "the same, with interrupts as they are", Cycles::ZERO, hooks::color_loop_past_hook),
    Routine::new(0xada5, "the same, past the check for BREAK", Cycles::ZERO, hooks::color_loop_past_check),
    Routine::new(0xadc0, "run the next statement", Cycles::ZERO, flow::next_statement),
    Routine::new(0xadc4, "back to the main loop", Cycles(3), hooks::color_loop),
    Routine::new(0xade4, "RESTORE", Cycles(20), flow::restore),
    Routine::new(0xade6, "RESTORE to the line at X", Cycles(15), flow::restore_to_x::<_, 1>),
    Routine::new(0xade8, "RESTORE to X", Cycles(10), flow::restore_to_x::<_, 0>),
    Routine::new(0xadeb, "check for BREAK", Cycles(16), flow::check_break),
    Routine::new(0xadf0, "act on the key in A", Cycles(19), flow::act_on_key::<_, true>),
    Routine::new(0xadf4, "the same, but for BREAK", Cycles(14), flow::act_on_key::<_, false>),
    Routine::new(WAITS_FOR_KEY[3], "wait for a key", Cycles(11), shared::wait_for_key),
    Routine::new(0xaea4, "GOTO", Cycles(95), flow::go_to),
    Routine::new(0xaea9, "GOTO the line that has been read", Cycles(45), flow::go_to_number),
    Routine::new(0xaeb4, "GOTO the line in D", Cycles(21), go_to_d),
    Routine::new(0xaebb, "GOTO the line at X", Cycles(15), flow::go_to_x),
    Routine::new(0xaed2, "?UL ERROR", Cycles::ZERO, flow::undefined_line),
    Routine::new(0xaf67, "read a line number", Cycles(26), flow::read_line_number),
    Routine::new(0xb141, "evaluate a number", Cycles::ZERO, shared::evaluate),
    Routine::missing(0xb156, "evaluate an expression"),
    Routine::new(0xb267, "expect a closing bracket", Cycles(52), shared::expect::<_, b')'>),
    Routine::new(0xb26a, "expect an opening bracket", Cycles(48), shared::expect::<_, b'('>),
    Routine::new(0xb26d, "expect a comma", Cycles(44), shared::expect::<_, b','>),
    Routine::new(SYNTAX_ERROR, "?SN ERROR", Cycles::ZERO, shared::syntax_error),
    Routine::new(0xb357, "find a variable", Cycles::ZERO, shared::find_variable),
    Routine::new(0xb3e9, "the accumulator to D, for a positive number", Cycles(33), shared::to_integer),
    Routine::new(0xb3ed, "INTCNV, the accumulator to D", Cycles::ZERO, shared::to_integer),
    Routine::new(ILLEGAL_CALL, "?FC ERROR", Cycles::ZERO, shared::illegal_call),
    Routine::new(0xb4f3, "B to the accumulator", Cycles(2), shared::from_byte),
    Routine::new(0xb4f4, "GIVABF, D to the accumulator", Cycles::ZERO, shared::from_integer),
    Routine::new(0xb70b, "evaluate a byte into B", Cycles::ZERO, shared::evaluate_byte),
    Routine::new(0xb73d, "evaluate an address into X", Cycles::ZERO, shared::evaluate_address),
    Routine::new(0xb740, "the accumulator to X", Cycles::ZERO, shared::to_address),
    Routine::new(0xb958, "print a return", Cycles(9), shared::print_character::<_, b'\r'>),
    Routine::new(0xb99c, "print the text after X", Cycles::ZERO, shared::print_text),
    Routine::new(0xb9ac, "print a space", Cycles(10), shared::print_character::<_, b' '>),
    Routine::new(0xbc86, "a number from the mantissa and B", Cycles::ZERO, shared::from_mantissa),
    Routine::new(0xbcc8, "the accumulator to an integer, in place", Cycles::ZERO, shared::to_long),
    Routine::new(0xbdcc, "print D", Cycles::ZERO, shared::print_number),
    Routine::new(0xc0e7, "warm start of Disk BASIC", Cycles::ZERO, reset),
    Routine::new(0xc265, "Disk BASIC's hook for errors", Cycles::ZERO, hooks::pass),
    Routine::new(0xc5bc, "Disk BASIC's hook for input", Cycles(12), hooks::pass),
    Routine::new(0xc6e4, "Disk BASIC's empty hook", Cycles(5), hooks::pass),
    Routine::new(0xc8b0, "Disk BASIC's hook for statements", costs::DROP_RETURN, hooks::extended_loop),
    Routine::new(0xc8b2, "Disk BASIC's main loop", Cycles::ZERO, hooks::extended_loop),
    Routine::new(0xcc1c, "Disk BASIC's output hook", Cycles(12).plus(costs::DISK_PRINT_HOOK), output_hook),
    Routine::new(0xd75f, "DSKCON, read a sector", Cycles::ZERO, sector),
    Routine::new(0xd8af, "Disk BASIC's interrupt handler", costs::ACKNOWLEDGE.plus(costs::DISK_INTERRUPT), irq::<true>),
];

fn reset(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.reset_button();
    Ok(After::Prompt)
}

/// The handler returns at once unless it is the field that has interrupted.
fn irq<const EXTENDED: bool>(firmware: &mut Firmware, cpu: &mut Mc6809) -> Outcome<Coco> {
    firmware.board.see_pulses(firmware.parts.clock.now());
    if firmware.board.columns.interrupts() {
        firmware.board.columns.read_data(0);
        let cycles = if EXTENDED { firmware.count_field() } else { firmware.count_sound() };
        firmware.charge(cycles);
    }
    firmware.timed(|bus| cpu.return_from_interrupt(bus));
    Ok(After::GoOn)
}

fn irq_acknowledged(firmware: &mut Firmware, cpu: &mut Mc6809) -> Outcome<Coco> {
    let cycles = firmware.count_field();
    firmware.charge(cycles);
    firmware.timed(|bus| cpu.return_from_interrupt(bus));
    Ok(After::GoOn)
}

fn output_hook(firmware: &mut Firmware, cpu: &mut Mc6809) -> Outcome<Coco> {
    if firmware.basic.channel() == 0 { show_text(firmware, cpu) } else { Ok(After::Return) }
}

fn show_text(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.show_text();
    Ok(After::Return)
}

fn version(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.print_message(b"COLOR BASIC 1.2\r").map(|()| After::Prompt)
}

fn go_to_d(firmware: &mut Firmware, cpu: &mut Mc6809) -> Outcome<Coco> {
    firmware.set_word(firmware.layout.line_number, u16::from_be_bytes([cpu.a, cpu.b]));
    flow::go_to_from_start(firmware, cpu)
}

fn pcls(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.clear_page(firmware.basic.ram[BACKGROUND]);
    Ok(After::Return)
}

/// The ROM forgets its stack and goes back to the main loop.
fn pclear(firmware: &mut Firmware, cpu: &mut Mc6809) -> Outcome<Coco> {
    firmware.move_program_to(cpu.y)?;
    cpu.s = firmware.basic.stack_pointer();
    Ok(After::Basic(Resume::BeforeBreakCheck))
}

fn sector(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.serve_sector_request().map(|()| After::Return)
}

fn print_past_hook(firmware: &mut Firmware, cpu: &mut Mc6809) -> Outcome<Coco> {
    firmware.print_past_hook(cpu.a).map(|()| After::Return)
}

fn print_on_screen(firmware: &mut Firmware, cpu: &mut Mc6809) -> Outcome<Coco> {
    firmware.print_on_screen(cpu.a);
    Ok(After::Return)
}

fn print_on_printer(firmware: &mut Firmware, cpu: &mut Mc6809) -> Outcome<Coco> {
    (firmware.board.edition.drivers.print_on_printer)(firmware, cpu.a);
    Ok(After::Return)
}

fn from_unsigned(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    let number = firmware.number_from_low_word(firmware.basic.ram.word_be(ACCUMULATOR + 3));
    firmware.set_accumulator(number);
    Ok(After::Return)
}

fn sound(firmware: &mut Firmware, cpu: &mut Mc6809) -> Outcome<Coco> {
    Ok(After::Task(Task::Tone(firmware.start_sound(cpu.b))))
}

fn audio<const ON: bool>(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.enable_sound(ON);
    Ok(After::Return)
}

fn motor<const ON: bool>(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.run_motor(ON);
    Ok(After::Return)
}

fn joysticks(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.measure_joysticks();
    Ok(After::Return)
}

fn relink(firmware: &mut Firmware, _: &mut Mc6809) -> Outcome<Coco> {
    firmware.basic.relink();
    Ok(After::Return)
}
