//! The clock, the memory map and the keyboard, and what the ROM's display routine does with them once a frame.

use std::collections::VecDeque;

use basic_time::Cycles;
use basic_vm::sinclair::Basic;

use super::addresses::{CDFLAG, DEBOUNCE, FRAMES, IS_SLOW, KEY_READY, LAST_K, WANTS_SLOW};
use super::clock::{Clock, Mode};
use super::memory::MemoryMap;
use super::{costs, keyboard};
use crate::input::{Input, InputQueue, Key};
use crate::sinclair::keys::{KeySet, Matrix};
use crate::sinclair::line::keys_for;

/// The ROM's debounce hides a key that is pressed within this many frames of the editor's opening.
pub const DEAF_FRAMES: u64 = 4;
/// A key counts once two frames running have seen it.
pub const FRAMES_TO_ACCEPT: u64 = 2;

#[derive(Clone)]
pub struct Board {
    pub clock: Clock,
    pub memory: MemoryMap,
    pub inputs: InputQueue,
    /// The PRINT or LPRINT that is under way.
    pub items: ItemList,
    pub matrix: Matrix,
    /// The keys that are down, and their scan.
    down: (KeySet, u16),
    /// How many times the keyboard has been scanned.
    pub frames: u64,
    /// The frame from which key presses are kept for the editor; `None` while nothing listens.
    pub listening: Option<u64>,
    /// Keys for the editor, each with the frame in which it counts.
    pub typed: VecDeque<(u64, Key)>,
    /// Text that waits for the editor, however long that takes.
    pub pasted: VecDeque<Key>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ItemList {
    pub to_printer: bool,
    /// An item has been printed since the last comma, which changes the ROM's path to what follows.
    pub after_item: bool,
}

impl Board {
    pub fn new(memory: MemoryMap) -> Self {
        Self {
            clock: Clock::new(Mode::Slow, Cycles::ZERO),
            memory,
            items: ItemList::default(),
            inputs: InputQueue::default(),
            matrix: Matrix::default(),
            down: (KeySet::NONE, keyboard::NO_KEY),
            frames: 0,
            listening: None,
            typed: VecDeque::new(),
            pasted: VecDeque::new(),
        }
    }

    pub fn keys_down(&self) -> KeySet {
        self.down.0
    }

    pub fn scan(&self) -> u16 {
        self.down.1
    }

    /// Whether the PC's own key for BREAK is held, and not merely SPACE, which the ROM takes for BREAK
    /// but which machine code may be reading as a key.
    pub fn holds_break(&self) -> bool {
        self.matrix.holds(Key::Break)
    }

    /// Turns the work done so far into time, with the frames and the inputs that fall within it.
    pub fn catch_up(&mut self, basic: &mut Basic) {
        let mut work = basic.take_spent().time();
        while self.clock.advance(&mut work) {
            if self.clock.mode != Mode::Fast {
                self.begin_frame(basic);
            }
        }
        self.take_inputs(basic);
    }

    /// Lets time pass up to the next frame, or to `until` if that is sooner. True if it reached the frame.
    pub fn wait(&mut self, basic: &mut Basic, until: Cycles) -> bool {
        let reached = self.clock.advance(&mut self.clock.work_left_in_frame().min(self.clock.work_until(until)));
        self.take_inputs(basic);
        reached
    }

    /// Counts FRAMES down and scans the keyboard.
    pub fn begin_frame(&mut self, basic: &mut Basic) {
        // Bit 15 tells running from PAUSE, and on the way from 32768 back to 65535 the count passes through 0.
        let frames = basic.ram.word_le(FRAMES).wrapping_sub(1);
        basic.set_word(FRAMES, if frames == 0x8000 { 0 } else { frames });
        self.scan_keys(basic);
    }

    /// Sets LAST_K, and KEY_READY for a key that is steady and came after a spell without any.
    pub fn scan_keys(&mut self, basic: &mut Basic) {
        self.take_inputs(basic);
        self.frames += 1;
        let (before, debounce) = (basic.ram.word_le(LAST_K), basic.ram[DEBOUNCE]);
        let was_down = before < 0xFE00;
        let ready = was_down && before == self.scan() && debounce == 0;
        basic.set_word(LAST_K, self.scan());
        basic.ram[CDFLAG] = basic.ram[CDFLAG] & !KEY_READY | u8::from(ready);
        basic.ram[DEBOUNCE] = if was_down { 0x0F } else { debounce >> 1 & 0x0F };
    }

    fn take_inputs(&mut self, basic: &mut Basic) {
        if self.inputs.next_time() == u64::MAX {
            return;
        }
        while let Some(input) = self.inputs.pop_due(self.clock.now().0) {
            match input {
                Input::Press(key) => {
                    self.matrix.press(key, keyboard::chord(key));
                    if self.listening.is_some_and(|from| self.frames >= from) {
                        self.typed.push_back((self.frames + FRAMES_TO_ACCEPT, key));
                    }
                }
                Input::Release(key) => self.matrix.release(key),
                Input::Type(text) => self.pasted.extend(keys_for(&text)),
                Input::Joystick(..) => {}
            }
            self.read_matrix(basic);
        }
    }

    /// Takes note of a change to the keys that are held.
    pub fn read_matrix(&mut self, basic: &mut Basic) {
        self.down = (self.matrix.down(), keyboard::scan(self.matrix.down()));
        basic.set_break(self.keys_down().contains(KeySet::SPACE));
    }

    /// Begins or ceases to keep key presses for the editor.
    pub fn listen(&mut self, on: bool) {
        self.listening = on.then_some(self.frames + DEAF_FRAMES);
        self.typed.clear();
    }

    /// The next key that was pressed for the editor, if its time has come.
    pub fn take_typed(&mut self) -> Option<Key> {
        self.typed.front().filter(|&&(frame, _)| frame <= self.frames)?;
        self.typed.pop_front().map(|(_, key)| key)
    }

    pub fn take_pasted(&mut self) -> Option<Key> {
        self.pasted.pop_front()
    }

    /// Stops the picture, whatever the program wants.
    pub fn stop_display(&mut self, basic: &mut Basic) {
        basic.spend(if self.clock.mode == Mode::Slow { costs::LEAVE_SLOW } else { costs::ALREADY_FAST });
        self.switch(basic, Mode::Fast);
    }

    /// Goes back to SLOW, if that is what the program wants.
    pub fn restore_display(&mut self, basic: &mut Basic) {
        if basic.ram[CDFLAG] & WANTS_SLOW == 0 || self.clock.mode == Mode::Slow {
            basic.spend(costs::MODE_UNCHANGED);
        } else {
            basic.spend(costs::ENTER_SLOW);
            self.switch(basic, Mode::Slow);
            self.begin_frame(basic);
        }
    }

    pub fn switch(&mut self, basic: &mut Basic, mode: Mode) {
        self.catch_up(basic);
        self.clock.switch(mode);
        basic.ram[CDFLAG] = basic.ram[CDFLAG] & !IS_SLOW | if mode == Mode::Slow { IS_SLOW } else { 0 };
        basic.wake();
    }
}

/// Makes the ROM wait for all keys to be up before it takes another.
pub fn forget_key(basic: &mut Basic) {
    basic.ram[CDFLAG] &= !KEY_READY;
    basic.ram[DEBOUNCE] = 0xFF;
}
