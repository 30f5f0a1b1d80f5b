//! What a program's code uses to direct the interpreter: the hooks for errors, and the routines that find lines, clear
//! the stack and go back into the main loop.

use basic_vm::microsoft::{Code, Error, Resume};

use super::board::Firmware;
use super::keyboard::key_code;
use super::parts::Caller;
use super::processor::{After, Outcome, Processor};
use super::routines;

/// About how much of the stack is in use when the ROM finds an error.
const DEPTH_AT_ERROR: u16 = 8;

impl<B: Processor> Firmware<'_, B> {
    /// Starts the code of one of the interpreter's hooks. The keys are read first, so that an earlier BREAK does not
    /// count as one that this code has ignored.
    pub fn call_from_hook(&mut self, cpu: B::Cpu, caller: Caller) {
        self.sense_keys();
        self.call(cpu, caller);
    }

    /// Hands the error that has been trapped to its hooks, unless it is one of ours, which the ROM has no number for.
    pub fn enter_error_hooks(&mut self) {
        let Some(number) = self.number_of_trapped_error() else { return };
        let mut cpu = self.board.processor(self.basic.stack_pointer().wrapping_sub(DEPTH_AT_ERROR));
        let registers = B::registers(&mut cpu);
        (*registers.b, *registers.pc) = (number, self.layout.error_routine[0]);
        self.call_from_hook(cpu, Caller::Statement);
    }

    /// The ROM numbers its errors in twos.
    fn number_of_trapped_error(&self) -> Option<u8> {
        let name = self.basic.error_name(self.basic.trapped_error()?);
        self.board.errors().split(' ').position(|error| error == name).map(|index| 2 * index as u8)
    }

    /// The first line from `line` on whose number is no lower than the one that was last read, and whether it is that.
    fn find_line(&mut self, mut line: u16) -> (u16, bool) {
        let wanted = self.basic.ram.word_be(self.layout.line_number);
        self.charge(self.costs.find_line);
        loop {
            let [link, number] = [0, 2].map(|offset| self.basic.ram.word_be(line.wrapping_add(offset)));
            if link <= line || number >= wanted {
                return (line, link > line && number == wanted);
            }
            self.charge(self.costs.line_passed);
            line = link;
        }
    }

    /// Ends a routine that has emptied the stack, but for its own return address.
    fn return_on_empty_stack(&mut self, cpu: &mut B::Cpu, empty: impl FnOnce(&mut Self)) -> Outcome<B> {
        B::return_from_subroutine(self, cpu);
        empty(self);
        B::set_stack(cpu, self.basic.stack_pointer());
        Ok(After::GoOn)
    }
}

/// Calls the first or the second hook for the error whose number is in B.
pub fn call_error_hook<B: Processor, const WHICH: usize>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    B::call(firmware, cpu, firmware.layout.error_hooks[WHICH], firmware.layout.error_routine[WHICH + 1]);
    Ok(After::GoOn)
}

/// Reports the error whose number is in B.
pub fn report_error<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let number = *B::registers(cpu).b;
    let trapped = firmware.basic.trapped_error().filter(|_| firmware.number_of_trapped_error() == Some(number));
    Ok(After::Error(trapped.cloned().unwrap_or_else(|| {
        let name = firmware.board.errors().split(' ').nth(usize::from(number / 2)).unwrap_or("ROM");
        Error::device(name, format!("the program's machine code has raised error number {number}"))
    })))
}

pub fn undefined_line<B: Processor>(_: &mut Firmware<B>, _: &mut B::Cpu) -> Outcome<B> {
    Err(Error::because(Code::UndefinedLine, "the program's machine code wants a line that is not there"))
}

pub fn before_break_check<B: Processor>(_: &mut Firmware<B>, _: &mut B::Cpu) -> Outcome<B> {
    Ok(After::Basic(Resume::BeforeBreakCheck))
}

pub fn after_break_check<B: Processor>(_: &mut Firmware<B>, _: &mut B::Cpu) -> Outcome<B> {
    Ok(After::Basic(Resume::AfterBreakCheck))
}

/// Runs the statement after the text pointer.
pub fn next_statement<B: Processor>(_: &mut Firmware<B>, _: &mut B::Cpu) -> Outcome<B> {
    Ok(After::Basic(Resume::Statement))
}

pub fn check_break<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    routines::poll_key_if_any(firmware, cpu)?;
    act_on_key::<B, true>(firmware, cpu)
}

/// Acts on the key in A as the check for BREAK does. Code that wants BREAK ignored enters past the test for it.
pub fn act_on_key<B: Processor, const BREAKS: bool>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    match *B::registers(cpu).a {
        0 => {}
        key_code::BREAK if BREAKS => return Ok(After::Break),
        key_code::PAUSE => return Ok(After::Pause),
        key => firmware.basic.ram[firmware.layout.last_key] = key,
    }
    Ok(After::Return)
}

/// Reads a line number at the text pointer.
pub fn read_line_number<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    const LARGEST_BEFORE_LAST_DIGIT: u16 = 6399;
    let mut number = 0;
    routines::this_character(firmware, cpu)?;
    while let digit @ b'0'..=b'9' = *B::registers(cpu).a {
        if number > LARGEST_BEFORE_LAST_DIGIT {
            return routines::syntax_error(firmware, cpu);
        }
        number = number * 10 + u16::from(digit - b'0');
        firmware.charge(firmware.costs.line_number_digit);
        routines::next_character(firmware, cpu)?;
    }
    firmware.set_word(firmware.layout.line_number, number);
    Ok(After::Return)
}

/// Finds the line whose number was last read. X is left at it; or else at the next, with the carry set.
pub fn find_line<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let ((line, is_found), mut registers) = (firmware.find_line(firmware.basic.program_start()), B::registers(cpu));
    *registers.x = line;
    registers.set_flags(is_found, false);
    registers.set_carry(!is_found);
    Ok(After::Return)
}

/// `GOTO`, with the line's number at the text pointer.
pub fn go_to<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    read_line_number(firmware, cpu)?;
    go_to_number(firmware, cpu)
}

/// `GOTO`, once the number has been read. A later line is looked for from the end of this one.
pub fn go_to_number<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let (ram, text) = (&firmware.basic.ram, firmware.basic.text_pointer());
    let rest = ram.slice(text, 255).iter().take_while(|&&code| code != 0).count() as u16;
    let is_later = ram.word_be(firmware.layout.line_number) > ram.word_be(firmware.layout.current_line);
    firmware.charge(firmware.costs.character_passed * u64::from(rest + 1));
    *B::registers(cpu).x = if is_later { text.wrapping_add(rest + 1) } else { firmware.basic.program_start() };
    go_to_from_x(firmware, cpu)
}

/// `GOTO` the number that has been read, looking from the first line.
pub fn go_to_from_start<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    *B::registers(cpu).x = firmware.basic.program_start();
    go_to_from_x(firmware, cpu)
}

fn go_to_from_x<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let (line, true) = firmware.find_line(*B::registers(cpu).x) else { return undefined_line(firmware, cpu) };
    *B::registers(cpu).x = line;
    go_to_x(firmware, cpu)
}

/// Leaves the text pointer before the line at X.
pub fn go_to_x<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let x = B::registers(cpu).x;
    *x = x.wrapping_sub(1);
    firmware.basic.set_text_pointer(*x);
    Ok(After::Return)
}

pub fn restore<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    *B::registers(cpu).x = firmware.basic.program_start();
    restore_to_x::<B, 1>(firmware, cpu)
}

/// Has `READ` go on from `BACK` bytes before X.
pub fn restore_to_x<B: Processor, const BACK: u16>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let x = B::registers(cpu).x;
    *x = x.wrapping_sub(BACK);
    firmware.set_word(firmware.layout.data_pointer, *x);
    Ok(After::Return)
}

pub fn reset_stack<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    firmware.return_on_empty_stack(cpu, |firmware| firmware.basic.reset_stack())
}

/// Empties the stack and clears the variables.
pub fn clear<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    firmware.return_on_empty_stack(cpu, |firmware| firmware.basic.clear())
}

/// [`clear`], with the text pointer left before the first line, as `RUN` does.
pub fn run<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    firmware.basic.set_text_pointer(firmware.basic.program_start().wrapping_sub(1));
    clear(firmware, cpu)
}

/// Erases the program, and goes on as [`run`].
pub fn new<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    firmware.basic.erase_program();
    run(firmware, cpu)
}
