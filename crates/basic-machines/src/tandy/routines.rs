//! Stand-ins for the routines that all the family's ROMs offer to machine code, with the same use of registers.

use basic_chips::cpu::condition_codes::{CARRY, ZERO};
use basic_number::microsoft::Accumulator;
use basic_vm::microsoft::{Argument, Code, Error};

use super::board::Firmware;
use super::processor::{After, Outcome, Processor};

/// The key that has just gone down, or 0, in A.
pub fn poll_key<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    B::registers(cpu).load_a(firmware.next_key());
    Ok(After::Return)
}

/// The same, but only after a quick look has found some key down.
pub fn poll_key_if_any<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let key = B::scan_if_any(firmware).or_else(|| firmware.parts.keyboard.take_typed());
    B::registers(cpu).load_a(key.unwrap_or(0));
    Ok(After::Return)
}

/// Waits for a key, without a cursor.
pub fn wait_for_key<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let key = firmware.next_key();
    B::registers(cpu).load_a(key);
    Ok(if key == 0 { After::GoOn } else { After::Return })
}

pub fn wait_with_cursor<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let Some(key) = firmware.await_key() else { return Ok(After::GoOn) };
    B::registers(cpu).load_a(key);
    Ok(After::Return)
}

/// The same by way of the hook for input, if the program has taken that.
pub fn console_in<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    if !B::input_is_hooked(firmware) {
        return wait_with_cursor(firmware, cpu);
    }
    B::call(firmware, cpu, firmware.layout.input_hook, firmware.layout.past_input_hook);
    Ok(After::GoOn)
}

pub fn read_line<B: Processor>(_: &mut Firmware<B>, _: &mut B::Cpu) -> Outcome<B> {
    Ok(After::Line)
}

/// Sends A to the selected device.
pub fn print<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    B::print(firmware, *B::registers(cpu).a).map(|()| After::Return)
}

pub fn print_character<B: Processor, const CODE: u8>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    *B::registers(cpu).a = CODE;
    print(firmware, cpu)
}

/// Prints the text after the address in X, up to a zero or a quote.
pub fn print_text<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let x = B::registers(cpu).x;
    let rest = firmware.basic.ram.slice(x.wrapping_add(1), 255);
    let text: Vec<u8> = rest.iter().copied().take_while(|code| !matches!(code, 0 | b'"')).collect();
    *x = x.wrapping_add(text.len() as u16 + 1);
    firmware.print_message(&text).map(|()| After::Return)
}

/// Prints D without a sign.
pub fn print_number<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    firmware.print_unsigned(B::registers(cpu).d()).map(|()| After::Return)
}

pub fn clear_screen<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    *B::registers(cpu).b = super::output::BLANK;
    fill_screen(firmware, cpu)
}

/// Fills the screen with B.
pub fn fill_screen<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    *B::registers(cpu).x = firmware.layout.screen;
    fill_screen_from_x(firmware, cpu)
}

/// The same from the address in X, where the cursor is left.
pub fn fill_screen_from_x<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let (registers, screen) =
        (B::registers(cpu), firmware.layout.screen..firmware.layout.screen + super::output::CELLS);
    if !screen.contains(registers.x) {
        return Err(Error::device(
            "ROM",
            format!("the screen cannot be filled from {}, which is not on it", registers.x),
        ));
    }
    firmware.fill_from(*registers.x, *registers.b);
    *registers.x = screen.end;
    Ok(After::Return)
}

/// Counts X down to zero.
pub fn delay<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let registers = B::registers(cpu);
    firmware.delay(std::mem::take(registers.x));
    *registers.cc |= ZERO;
    Ok(After::Return)
}

fn number<B: Processor>(firmware: &Firmware<B>) -> Result<Accumulator, Error> {
    if firmware.basic.ram[firmware.layout.value_type] == 0 {
        Ok(firmware.accumulator())
    } else {
        Err(Code::TypeMismatch.into())
    }
}

/// The accumulator as a signed integer in D, which is also left in the end of its mantissa.
pub fn to_integer<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let number = number(firmware)?;
    let integer = firmware.basic.calculate(|arithmetic, cycles| arithmetic.to_i16(number, cycles))?;
    firmware.basic.ram.set_array(firmware.layout.accumulator + 1, i32::from(integer).to_be_bytes());
    B::registers(cpu).load_d(integer as u16);
    Ok(After::Return)
}

/// The accumulator as a signed integer of 32 bits, in place of its mantissa.
pub fn to_long<B: Processor>(firmware: &mut Firmware<B>, _: &mut B::Cpu) -> Outcome<B> {
    let number = firmware.accumulator();
    let integer = firmware.basic.calculate(|arithmetic, cycles| arithmetic.to_i32(number, cycles))?;
    firmware.basic.ram.set_array(firmware.layout.accumulator + 1, integer.to_be_bytes());
    Ok(After::Return)
}

/// The accumulator as an address in X.
pub fn to_address<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let address = firmware.basic.address(number(firmware)?)?;
    firmware.basic.ram.set_array(firmware.layout.accumulator + 1, u32::from(address).to_be_bytes());
    *B::registers(cpu).x = address;
    Ok(After::Return)
}

/// D, signed, to the accumulator.
pub fn from_integer<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    let number =
        firmware.basic.calculate(|arithmetic, cycles| arithmetic.from_i16(B::registers(cpu).d() as i16, cycles));
    firmware.set_accumulator(number);
    Ok(After::Return)
}

/// Makes a number of the first two bytes of the mantissa, with the exponent in B. A clear carry means that they are
/// negative.
pub fn from_mantissa<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    const EXPONENT_OF_WORD: u8 = 0x90;
    let (registers, word) = (B::registers(cpu), firmware.basic.ram.word_be(firmware.layout.accumulator + 1));
    let (size, sign) = if *registers.cc & CARRY == 0 { (word.wrapping_neg(), 0xff) } else { (word, 0) };
    let size = firmware.basic.calculate(|arithmetic, cycles| arithmetic.from_u16(size, cycles));
    let exponent = if size.is_zero() { 0 } else { registers.b.saturating_sub(EXPONENT_OF_WORD - size.exponent()) };
    firmware.set_accumulator(Accumulator::from_parts(sign, exponent, size.mantissa(), 0));
    Ok(After::Return)
}

pub fn from_byte<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    *B::registers(cpu).a = 0;
    from_integer(firmware, cpu)
}

pub fn illegal_call<B: Processor>(_: &mut Firmware<B>, _: &mut B::Cpu) -> Outcome<B> {
    Err(Error::because(
        Code::IllegalQuantity,
        "EXEC or USR has not been given an address, or its code has refused a value",
    ))
}

pub fn syntax_error<B: Processor>(_: &mut Firmware<B>, _: &mut B::Cpu) -> Outcome<B> {
    Err(Code::Syntax.into())
}

pub fn prompt<B: Processor>(_: &mut Firmware<B>, _: &mut B::Cpu) -> Outcome<B> {
    Ok(After::Prompt)
}

/// The character of the program at the text pointer, or after any spaces there, in A. The carry is set for a digit,
/// and zero at the end of a statement.
pub fn this_character<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    read_character(firmware, cpu, firmware.basic.text_pointer());
    Ok(After::Return)
}

/// The same from a given address.
pub fn read_character<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu, from: u16) {
    let spaces = firmware.basic.ram.slice(from, 255).iter().take_while(|&&code| code == b' ');
    let at = from.wrapping_add(spaces.count() as u16);
    firmware.basic.set_text_pointer(at);
    let (code, mut registers) = (firmware.basic.ram[at], B::registers(cpu));
    *registers.a = code;
    registers.set_flags(matches!(code, 0 | b':'), code >= 0x80);
    registers.set_carry(code.is_ascii_digit());
}

pub fn next_character<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    firmware.basic.set_text_pointer(firmware.basic.text_pointer().wrapping_add(1));
    this_character(firmware, cpu)
}

/// Passes over a character that must come next in the program.
pub fn expect<B: Processor, const CODE: u8>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    this_character(firmware, cpu)?;
    if *B::registers(cpu).a == CODE { next_character(firmware, cpu) } else { syntax_error(firmware, cpu) }
}

/// Evaluates the numeric expression at the text pointer into the accumulator.
pub fn evaluate<B: Processor>(firmware: &mut Firmware<B>, _: &mut B::Cpu) -> Outcome<B> {
    let Argument::Number(number) = firmware.interpret(|basic, devices| basic.evaluate_here(devices))? else {
        return Err(Code::TypeMismatch.into());
    };
    firmware.set_accumulator(number);
    Ok(After::Return)
}

/// The same, as a byte in B.
pub fn evaluate_byte<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    evaluate(firmware, cpu)?;
    *B::registers(cpu).b = firmware.basic.byte(firmware.accumulator())?;
    this_character(firmware, cpu)
}

pub fn evaluate_address<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    evaluate(firmware, cpu)?;
    to_address(firmware, cpu)
}

/// The address of the variable that is named at the text pointer, in X.
pub fn find_variable<B: Processor>(firmware: &mut Firmware<B>, cpu: &mut B::Cpu) -> Outcome<B> {
    *B::registers(cpu).x = firmware.interpret(|basic, devices| basic.variable_here(devices))?;
    Ok(After::Return)
}
