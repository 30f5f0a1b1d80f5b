//! The ROM's routines by address. One whose effect is short to say has it in its row.

use basic_chips::cpu::Z80;
use basic_chips::sinclair::ula;
use basic_number::sinclair::Number;
use basic_syntax::Type;
use basic_time::Cycles;
use basic_vm::sinclair::Result;

use super::stand_ins::*;
use crate::sinclair::routines::{demand_type, fetch, make_room, reserve};
use crate::sinclair::spectrum::addresses::*;
use crate::sinclair::spectrum::channels::PRINT_OUT;
use crate::sinclair::spectrum::firmware::Firmware;
use crate::sinclair::spectrum::graphics::pixel_address;
use crate::sinclair::spectrum::screen::{Position, ROWS};
use crate::sinclair::spectrum::start::MAIN_LOOP;
use crate::sinclair::spectrum::task::Task;
use crate::sinclair::spectrum::{costs, keyboard};

/// A routine is entered with its return address already popped into PC.
pub type Routine = fn(&mut Firmware, &mut Z80) -> Result<Next>;

/// Each routine's address, its usual name, and the T-states counted in it for whatever its stand-in does not pay for.
#[rustfmt::skip]
pub const ROUTINES: &[(u16, &str, Cycles, Routine)] = &[
    (0x0000, "START", Cycles(0), |_, _| Ok(Next::Task(Task::Restart { cold: true }))),
    (0x0008, "ERROR-1", Cycles(180), |firmware, cpu| raise(firmware.read(cpu.pc))),
    (0x0010, "PRINT-A", Cycles(0), print_a),
    (0x0018, "GET-CHAR", Cycles(68), |firmware, cpu| {
        read_text(firmware, cpu, 0);
        GO
    }),
    (0x0020, "NEXT-CHAR", Cycles(129), |firmware, cpu| {
        read_text(firmware, cpu, 1);
        GO
    }),
    (0x0028, "FP-CALC", Cycles(0), calculate),
    (0x0030, "BC-SPACES", Cycles(0), |firmware, cpu| reserve(firmware.basic, cpu).and(GO)),
    (0x0038, "MASK-INT", Cycles(0), interrupt),
    (0x003A, "MASK-INT, after its pushes", Cycles(0), |firmware, cpu| {
        cpu.hl = cpu.pc;
        [cpu.a, cpu.f] = cpu.pop(firmware).to_be_bytes();
        cpu.return_from_subroutine(firmware);
        interrupt(firmware, cpu)
    }),
    (0x0052, "a RET", Cycles(10), nothing),
    (0x0055, "ERROR-3", Cycles(130), |_, cpu| raise(cpu.hl as u8)),
    (0x006F, "a JP (HL)", Cycles(4), jump_to_hl),
    (0x007C, "a RET", Cycles(10), nothing),
    (0x028E, "KEY-SCAN", Cycles(513), scan_keys),
    (0x02BF, "KEYBOARD", Cycles(709), |firmware, _| {
        firmware.board.poll_keys(firmware.basic);
        GO
    }),
    (0x031E, "K-TEST", Cycles(88), test_key),
    (0x0333, "K-DECODE", Cycles(110), |firmware, cpu| {
        cpu.a = keyboard::decode(cpu.de as u8, high(cpu.bc), firmware.flag(CAPS_LOCK));
        GO
    }),
    (0x03B5, "BEEPER", Cycles(0), |firmware, cpu| {
        let tone = firmware.tone(std::mem::take(&mut cpu.de), cpu.hl);
        (cpu.a, cpu.f, cpu.ix) = (0, Z80::ZERO, 0x03D1 + (!cpu.hl & 3));
        cpu.bc = u16::from_le_bytes([firmware.basic.ram[BORDCR] >> 3 & 7 | 8, high(cpu.hl)]);
        Ok(Next::Task(Task::Beep(tone)))
    }),
    (0x03F8, "BEEP", Cycles(0), |firmware, _| Ok(firmware.tone_for_beep()?.map(Task::Beep).into())),
    (0x0556, "LD-BYTES", Cycles(0), load_block),
    (0x0562, "LD-BYTES, after its start", Cycles(0), |firmware, cpu| {
        [cpu.a, cpu.f] = cpu.af_alt.to_be_bytes();
        load_block(firmware, cpu)
    }),
    (PRINT_OUT, "PRINT-OUT", Cycles(0), |firmware, cpu| firmware.send(PRINT_OUT, cpu.a).and_then(|()| print(firmware))),
    (0x0B03, "PO-FETCH", Cycles(94), |firmware, cpu| {
        fetch_position(firmware, cpu);
        GO
    }),
    (0x0BDB, "PO-ATTR", Cycles(160), |firmware, cpu| {
        firmware.colour_cell(cpu.hl);
        cpu.hl = ula::attribute_address(cpu.hl);
        GO
    }),
    (0x0C0A, "PO-MSG", Cycles(250), print_message),
    (0x0C76, "scroll, from USR 3190", Cycles(0), scroll_upper),
    (0x0CD0, "scroll, from USR 3280", Cycles(0), scroll_upper),
    (0x0CD2, "PO-SCR-3", Cycles(0), scroll_upper),
    (0x0D4D, "TEMPS", Cycles(135), |firmware, _| {
        firmware.reset_colours();
        GO
    }),
    (0x0D6B, "CLS", Cycles(0), |firmware, cpu| firmware.clear_screen().map(|()| fetch_position(firmware, cpu)).and(GO)),
    (0x0D6E, "CLS-LOWER", Cycles(0), |firmware, cpu| {
        firmware.clear_lower_screen().map(|()| fetch_position(firmware, cpu)).and(GO)
    }),
    (0x0DAF, "CL-ALL", Cycles(0), |firmware, cpu| {
        firmware.clear_whole_screen().map(|()| fetch_position(firmware, cpu)).and(GO)
    }),
    (0x0DD9, "CL-SET", Cycles(330), |firmware, cpu| {
        firmware.locate(Position::from_word(cpu.bc));
        fetch_position(firmware, cpu);
        GO
    }),
    (0x0DFE, "CL-SC-ALL", Cycles(7), |firmware, cpu| scroll(firmware, cpu, ROWS - 1)),
    (0x0DFF, "CL-SCROLL, from USR 3583", Cycles(4), |firmware, cpu| scroll(firmware, cpu, high(cpu.bc))),
    (0x0E00, "CL-SCROLL", Cycles(0), |firmware, cpu| scroll(firmware, cpu, high(cpu.bc))),
    (0x0E44, "CL-LINE", Cycles(0), |firmware, cpu| {
        firmware.clear_rows(high(cpu.bc));
        cpu.bc = Position::start_of(high(cpu.bc)).word();
        GO
    }),
    (0x0E9B, "CL-ADDR", Cycles(70), |_, cpu| row_address(cpu, ROWS.wrapping_sub(high(cpu.bc)))),
    (0x0E9E, "CL-ADDR, by row", Cycles(59), |_, cpu| row_address(cpu, cpu.a)),
    (0x0EAC, "COPY", Cycles(0), |firmware, _| {
        firmware.copy_screen();
        GO
    }),
    (0x0ECD, "COPY-BUFF", Cycles(0), |firmware, _| {
        firmware.flush_printer();
        GO
    }),
    (0x0EDF, "CLEAR-PRB", Cycles(6900), |firmware, _| {
        firmware.clear_printer_buffer();
        GO
    }),
    (0x10A8, "KEY-INPUT", Cycles(67), take_key),
    (0x11B7, "NEW", Cycles(0), |_, _| Ok(Next::Task(Task::Restart { cold: false }))),
    (MAIN_LOOP, "MAIN-4", Cycles(0), |firmware, _| {
        firmware.remove_error_handler();
        raise(firmware.basic.ram[ERR_NR])
    }),
    (0x15D4, "WAIT-KEY", Cycles(200), |_, cpu| {
        cpu.f = Z80::CARRY;
        Ok(Next::Task(Task::Key))
    }),
    (0x15E6, "INPUT-AD", Cycles(180), take_key),
    (0x15EF, "OUT-CODE", Cycles(11), |firmware, cpu| {
        cpu.a = cpu.a.wrapping_add(b'0');
        print_a(firmware, cpu)
    }),
    (0x15F2, "PRINT-A-2", Cycles(0), print_a),
    (0x1601, "CHAN-OPEN", Cycles(0), |firmware, cpu| {
        firmware.select(cpu.a)?;
        cpu.bc = u16::from_le_bytes([firmware.channel_letter(), high(cpu.bc)]);
        GO
    }),
    (0x1615, "CHAN-FLAG", Cycles(0), |firmware, cpu| {
        firmware.select_channel(cpu.hl);
        GO
    }),
    (0x162C, "CALL-JUMP", Cycles(4), jump_to_hl),
    (0x1652, "ONE-SPACE", Cycles(10), |firmware, cpu| make_room(firmware.basic, cpu, 1).and(GO)),
    (0x1655, "MAKE-ROOM", Cycles(0), |firmware, cpu| make_room(firmware.basic, cpu, cpu.bc).and(GO)),
    (0x196E, "LINE-ADDR", Cycles(0), |firmware, cpu| {
        let number = cpu.hl;
        cpu.hl = firmware.basic.find_line(number);
        cpu.f = if firmware.basic.ram.word_be(cpu.hl) == number { Z80::ZERO } else { 0 };
        GO
    }),
    (0x19E5, "RECLAIM-1", Cycles(70), |firmware, cpu| {
        (cpu.bc, cpu.hl) = (cpu.hl.wrapping_sub(cpu.de), cpu.de);
        firmware.basic.reclaim(cpu.hl, cpu.bc);
        GO
    }),
    (0x19E8, "RECLAIM-2", Cycles(0), |firmware, cpu| {
        firmware.basic.reclaim(cpu.hl, cpu.bc);
        GO
    }),
    (0x1A1B, "OUT-NUM-1", Cycles(750), |firmware, cpu| {
        firmware.spool_number(if cpu.bc < 0x8000 { cpu.bc } else { 0 });
        print(firmware)
    }),
    (0x1B76, "STMT-RET", Cycles(0), resume_basic),
    (0x1B7D, "STMT-R-1", Cycles(0), resume_basic),
    (0x1B9E, "LINE-NEW", Cycles(0), |firmware, cpu| {
        firmware.set_word(NEWPPC, cpu.hl);
        resume_basic(firmware, cpu)
    }),
    (0x1C79, "NEXT-2NUM", Cycles(140), |firmware, cpu| {
        read_text(firmware, cpu, 1);
        scan_two_numbers(firmware, cpu)
    }),
    (0x1C7A, "EXPT-2NUM", Cycles(0), scan_two_numbers),
    (0x1C81, "NEXT-1NUM", Cycles(188), |firmware, cpu| {
        read_text(firmware, cpu, 1);
        demand_type(scan(firmware, cpu)?, Type::Number).and(GO)
    }),
    (0x1C82, "EXPT-1NUM", Cycles(48), |firmware, cpu| demand_type(scan(firmware, cpu)?, Type::Number).and(GO)),
    (0x1C8C, "EXPT-EXP", Cycles(48), |firmware, cpu| demand_type(scan(firmware, cpu)?, Type::Text).and(GO)),
    (0x1CAD, "keep the colours", Cycles(88), |firmware, _| {
        firmware.keep_colours();
        GO
    }),
    (0x1E94, "FIND-INT1", Cycles(0), |firmware, cpu| {
        firmware.basic.pop_byte().map(|byte| whole(cpu, Some(byte.into()), false))
    }),
    (0x1E99, "FIND-INT2", Cycles(0), |firmware, cpu| {
        firmware.basic.pop_word().map(|word| whole(cpu, Some(word), false))
    }),
    (0x1F1A, "FREE-MEM", Cycles(150), |firmware, cpu| {
        cpu.bc = firmware.word(STKEND).wrapping_add(80).wrapping_sub(cpu.sp.wrapping_sub(4));
        GO
    }),
    (0x1F3D, "PAUSE-1", Cycles(0), |firmware, cpu| Ok(Next::Task(firmware.pause(cpu.bc)))),
    (0x1F54, "BREAK-KEY", Cycles(33), |firmware, cpu| {
        cpu.set_flag(Z80::CARRY, !firmware.board.holds_break_keys());
        GO
    }),
    (0x203C, "PR-STRING", Cycles(25), |firmware, cpu| {
        let text: Vec<u8> = (0..cpu.bc).map(|offset| firmware.read(cpu.de.wrapping_add(offset))).collect();
        firmware.basic.spend(costs::STRING_CHARACTER * cpu.bc.into());
        (cpu.de, cpu.bc, cpu.a, cpu.f) = (cpu.de.wrapping_add(cpu.bc), u16::MAX, 0, Z80::ZERO);
        firmware.spool(&text);
        print(firmware)
    }),
    (0x2294, "BORDER", Cycles(90), |firmware, _| {
        firmware.basic.pop_byte().and_then(|colour| firmware.set_border(colour)).and(GO)
    }),
    (0x2297, "BORDER, from A", Cycles(80), |firmware, cpu| firmware.set_border(cpu.a).and(GO)),
    (0x229B, "BORDER, unchecked", Cycles(66), |firmware, cpu| {
        firmware.set_border(cpu.a & 7)?;
        cpu.a = firmware.basic.ram[BORDCR];
        GO
    }),
    (0x22AA, "PIXEL-ADD", Cycles(132), |_, cpu| {
        pixel_address(cpu.bc as u8, high(cpu.bc)).and_then(|_| locate_pixel(cpu, 175 - high(cpu.bc)))
    }),
    (0x22B0, "PIXEL-ADD, from the top", Cycles(111), |_, cpu| locate_pixel(cpu, cpu.a)),
    (0x22B1, "PIXEL-ADD, from the top", Cycles(107), |_, cpu| locate_pixel(cpu, cpu.a)),
    (0x22CB, "POINT-SUB", Cycles(400), |firmware, _| {
        firmware.pop_place().and_then(|(x, y)| firmware.point(x, y)).and(GO)
    }),
    (0x22CE, "POINT-SUB, from BC", Cycles(200), |firmware, cpu| firmware.point(cpu.bc as u8, high(cpu.bc)).and(GO)),
    (0x22DC, "PLOT", Cycles(200), |firmware, cpu| {
        cpu.bc = firmware.pop_place().map(|(x, y)| u16::from_le_bytes([x, y]))?;
        plot_and_reset(firmware, cpu)
    }),
    (0x22DF, "PLOT, from BC", Cycles(160), plot_and_reset),
    (0x22E5, "PLOT-SUB", Cycles(0), plot),
    (0x2307, "STK-TO-BC", Cycles(180), |firmware, cpu| {
        let (x, y) = firmware.pop_offsets()?;
        cpu.bc = u16::from_le_bytes([x, y].map(|offset| offset.unsigned_abs() as u8));
        cpu.de = u16::from_le_bytes([x, y].map(|offset| if offset < 0 { 0xFF } else { 1 }));
        GO
    }),
    (0x232D, "CIRCLE, from the stack", Cycles(0), |firmware, _| Ok(firmware.begin_circle()?.map(Task::Arc).into())),
    (0x2394, "DRAW an arc, from the stack", Cycles(0), |firmware, _| Ok(firmware.begin_arc()?.map(Task::Arc).into())),
    (0x2477, "LINE-DRAW", Cycles(360), |firmware, _| {
        firmware.pop_offsets().and_then(|offsets| firmware.draw_line(offsets))?;
        firmware.reset_colours();
        GO
    }),
    (0x24B7, "DRAW-LINE", Cycles(200), |firmware, _| {
        firmware.pop_offsets().and_then(|offsets| firmware.draw_line(offsets)).and(GO)
    }),
    (0x24BA, "DRAW-LINE, from BC and DE", Cycles(0), |firmware, cpu| {
        let offset = |size: u8, sign: u8| i16::from(size) * i16::from((sign as i8).signum());
        firmware.draw_line((offset(cpu.bc as u8, cpu.de as u8), offset(high(cpu.bc), high(cpu.de)))).and(GO)
    }),
    (0x24FB, "SCANNING", Cycles(0), |firmware, cpu| scan(firmware, cpu).and(GO)),
    (0x2538, "S-SCRN$-S, from BC", Cycles(300), |firmware, cpu| firmware.recognise(cpu.bc as u8, high(cpu.bc)).and(GO)),
    (0x2583, "S-ATTR-S, from BC", Cycles(80), |firmware, cpu| firmware.attribute(cpu.bc as u8, high(cpu.bc)).and(GO)),
    (0x2AB1, "STK-ST-0", Cycles(340), |firmware, cpu| firmware.basic.push_slice(cpu.de, cpu.bc).and(GO)),
    (0x2AB2, "STK-STO-$", Cycles(336), store_registers),
    (0x2AB6, "STK-STORE", Cycles(313), store_registers),
    (0x2BF1, "STK-FETCH", Cycles(107), |firmware, cpu| {
        fetch(firmware.basic, cpu);
        GO
    }),
    (0x2D28, "STACK-A", Cycles(11), |firmware, cpu| stack_word(firmware, cpu, cpu.a.into())),
    (0x2D2B, "STACK-BC", Cycles(0), |firmware, cpu| stack_word(firmware, cpu, cpu.bc)),
    (0x2DA2, "FP-TO-BC", Cycles(0), |firmware, cpu| {
        let number = firmware.basic.pop();
        let rounded = firmware.basic.calculator().round_to_word(number);
        Ok(whole(cpu, rounded.magnitude, rounded.negative))
    }),
    (0x2DD5, "FP-TO-A", Cycles(0), |firmware, cpu| {
        let number = firmware.basic.pop();
        let rounded = firmware.basic.calculator().round_to_byte(number);
        Ok(whole(cpu, rounded.magnitude.map(u16::from), rounded.negative))
    }),
    (0x2DE3, "PRINT-FP", Cycles(0), |firmware, _| {
        let printed = firmware.basic.pop_digits()?;
        firmware.spool(printed.codes());
        print(firmware)
    }),
    (0x30A9, "HL-HL*DE", Cycles(1000), |_, cpu| {
        let (product, overflows) = cpu.hl.overflowing_mul(cpu.de);
        cpu.set_flag(Z80::CARRY, overflows);
        cpu.hl = product;
        GO
    }),
    (0x33B4, "STACK-NUM", Cycles(400), |firmware, cpu| {
        let bytes = std::array::from_fn(|offset| firmware.read(cpu.hl.wrapping_add(offset as u16)));
        cpu.hl = cpu.hl.wrapping_add(5);
        firmware.basic.push(Number::from_bytes(bytes)).and(GO)
    }),
];

/// Routines that are called now and then, and that nothing stands in for.
pub const MISSING: &[(u16, &str)] = &[
    (0x04C2, "SA-BYTES"),
    (0x05E3, "LD-EDGE-2"),
    (0x05E7, "LD-EDGE-1"),
    (0x0F2C, "EDITOR"),
    (0x12A2, "MAIN-EXEC"),
    (0x1855, "OUT-LINE"),
    (0x1B17, "LINE-SCAN"),
    (0x1B8A, "LINE-RUN"),
    (0x28B2, "LOOK-VARS"),
    (0x2AFF, "LET"),
    (0x3D03, "TR-DOS"),
];
