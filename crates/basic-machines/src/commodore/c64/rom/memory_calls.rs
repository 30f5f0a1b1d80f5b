//! BASIC's routines for memory: moving a block, finding room, and searching the stack and the text.

use basic_chips::cpu::Mos6502;
use basic_vm::microsoft::Code;

use super::{Next, Outcome};
use crate::commodore::c64::address::*;
use crate::commodore::c64::board::Firmware;
use crate::commodore::c64::costs::memory as cost;

/// The block mover works down from the ends of its source and its target. The source starts at [`FOUND_LINE`].
const TARGET: u16 = 0x58;
const SOURCE: u16 = 0x5A;
const MOVE_PAGE: u16 = 0xA3EC;
/// The length and address of the string that room has been found for.
const NEW_STRING: u16 = 0x61;
/// The two return addresses that lie over the frames when a statement searches them.
const OVER_FRAMES: u8 = 4;
/// What BASIC keeps free on the stack.
const STACK_MARGIN: u16 = 62;

impl Firmware<'_> {
    /// Checks that the address in A and Y is below the strings.
    pub(super) fn check_room(&mut self) -> Outcome {
        self.spend(cost::CHECK_ROOM);
        if self.a_and_y() >= self.word(STRINGS_START) {
            self.basic.collect_garbage();
        }
        if self.a_and_y() < self.word(STRINGS_START) { Ok(Next::Return) } else { Err(Code::OutOfMemory.into()) }
    }

    /// Checks that the stack has room for as many words as A says.
    pub(super) fn check_stack(&mut self) -> Outcome {
        self.spend(cost::CHECK_ROOM);
        let has_room = u16::from(self.board.cpu.sp) >= 2 * u16::from(self.board.cpu.a) + STACK_MARGIN;
        if has_room { Ok(Next::Return) } else { Err(Code::OutOfMemory.into()) }
    }

    pub(super) fn open_gap(&mut self) -> Outcome {
        self.check_room()?;
        self.set_word(ARRAYS_END, self.a_and_y());
        self.move_block()
    }

    pub(super) fn move_block(&mut self) -> Outcome {
        self.spend(cost::MEASURE_BLOCK);
        let [odd_bytes, pages] = self.word(SOURCE).wrapping_sub(self.word(FOUND_LINE)).to_le_bytes();
        (self[STRING_POINTER], self.board.cpu.y, self.board.cpu.x) = (odd_bytes, odd_bytes, pages.wrapping_add(1));
        if odd_bytes == 0 {
            return self.move_to_next_page();
        }
        self.spend(cost::STEP_BACK);
        [SOURCE, TARGET].into_iter().for_each(|end| self.set_word(end, self.word(end).wrapping_sub(odd_bytes.into())));
        Ok(Next::Jump(MOVE_PAGE))
    }

    /// Moves the byte at offset Y.
    pub(super) fn move_byte(&mut self) -> Outcome {
        let offset = u16::from(self.board.cpu.y);
        self.spend(cost::MOVE_BYTE + cost::READ_NEXT_PAGE * u64::from((self.word(SOURCE) % 0x100 + offset) >> 8));
        self.board.cpu.a = self.read_data(self.word(SOURCE).wrapping_add(offset));
        self.write(self.word(TARGET).wrapping_add(offset), self.board.cpu.a);
        Ok(Next::Jump(MOVE_PAGE))
    }

    /// Moves the bytes below offset Y, or a whole page if that is 0. X counts this page and the lower ones.
    pub(super) fn move_page(&mut self) -> Outcome {
        loop {
            self.board.cpu.y = self.board.cpu.y.wrapping_sub(1);
            self.move_byte()?;
            if self.board.cpu.y == 0 {
                return self.move_to_next_page();
            }
        }
    }

    fn move_to_next_page(&mut self) -> Outcome {
        self.spend(cost::NEXT_PAGE);
        self.add(SOURCE + 1, -1);
        self.add(TARGET + 1, -1);
        self.board.cpu.x = self.board.cpu.test(self.board.cpu.x.wrapping_sub(1));
        if self.board.cpu.x == 0 {
            self.just(|firmware| firmware.spend(cost::LEAVE_MOVER))
        } else {
            Ok(Next::Jump(MOVE_PAGE))
        }
    }

    /// Finds room for a string whose length is in A, and gives its address in X and Y.
    pub(super) fn allocate_string(&mut self) -> Outcome {
        let length = self.board.cpu.a;
        let [low, high] = self.basic.allocate_text(length)?.to_le_bytes();
        self.basic.ram.set_array(NEW_STRING, [length, low, high]);
        (self.board.cpu.x, self.board.cpu.y) = (low, high);
        self.give(length)
    }

    /// Makes that string the value of an expression.
    pub(super) fn give_new_string(&mut self) -> Outcome {
        self.spend(cost::DESCRIBE_STRING);
        self.just(|firmware| firmware.set_temporary_result(firmware.basic.ram.array(NEW_STRING)))
    }

    /// Passes the frames of loops until that of the assigned variable, or of any if its high byte is 0. X is left
    /// below the frame, and if that is no loop, its marker is in A.
    pub(super) fn find_loop(&mut self) -> Outcome {
        self.spend(cost::FIND_LOOP);
        let mut below = self.board.cpu.sp.wrapping_add(OVER_FRAMES);
        loop {
            let frame = STACK + u16::from(below) + 1;
            let (marker, variable) = (self[frame], self.word(frame + 1));
            if marker == FOR_MARKER && self[ASSIGNED_VARIABLE + 1] == 0 {
                self.set_word(ASSIGNED_VARIABLE, variable);
            }
            let is_found = marker == FOR_MARKER && self.word(ASSIGNED_VARIABLE) == variable;
            match below.checked_add(FOR_FRAME) {
                Some(next) if marker == FOR_MARKER && !is_found => below = next,
                _ => {
                    (self.board.cpu.x, self.board.cpu.a) = (below, marker);
                    self.board.cpu.set_flag(Mos6502::ZERO, is_found);
                    return Ok(Next::Return);
                }
            }
            self.spend(cost::PASS_LOOP);
        }
    }

    /// Gives in Y the distance from the text pointer to the end of the line, or to `end` outside quotes.
    pub(super) fn find_end(&mut self, end: u8) -> Outcome {
        let (text, mut is_quoted) = (self.basic.ram.slice(self.basic.text_pointer(), u8::MAX.into()), false);
        let is_within = |&&code: &&u8| {
            is_quoted ^= code == b'"';
            code != 0 && (is_quoted || code != end)
        };
        let length = text.iter().take_while(is_within).count() as u8;
        self.spend(cost::FIND_END + cost::PASS_CHARACTER * u64::from(length));
        (self.board.cpu.y, self.board.cpu.a) = (length, self[self.basic.text_pointer().wrapping_add(length.into())]);
        Ok(Next::Return)
    }

    pub(super) fn add_y_to_text_pointer(&mut self) -> Outcome {
        self.spend(cost::ADD_TO_POINTER);
        self.basic.set_text_pointer(self.basic.text_pointer().wrapping_add(self.board.cpu.y.into()));
        Ok(Next::Return)
    }
}
