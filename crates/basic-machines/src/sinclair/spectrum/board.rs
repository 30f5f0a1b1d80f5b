//! All that the machine holds besides its RAM: the clock, the ULA, the keys and the processor's registers.

use std::collections::VecDeque;

use basic_chips::cpu::Z80;
use basic_chips::sinclair::ula::{FRAME, Ula};
use basic_number::sinclair::Cost;
use basic_time::Cycles;
use basic_vm::sinclair::Basic;

use super::addresses::FRAMES;
use super::clock::Clock;
use super::costs;
use super::keyboard::{self, Event};
use crate::host::Host;
use crate::input::{Input, InputQueue, Joystick, Key};
use crate::sinclair::keys::{KeySet, Matrix};
use crate::sinclair::line::keys_for;
use crate::sinclair::rom_image::RomImage;

/// A program's first line starts as the first frame's interrupt returns. The host counts time from then.
pub const ORIGIN: Cycles = costs::ACKNOWLEDGE.plus(costs::INTERRUPT).plus(Cycles(12));
/// The speaker at its loudest, where 1 is the most that a host plays.
const VOLUME: f32 = 0.5;

#[derive(Clone)]
pub struct Board {
    pub clock: Clock,
    pub ula: Ula,
    pub rom: RomImage,
    /// Between calls of machine code, only its interrupt state matters.
    pub cpu: Z80,
    pub inputs: InputQueue,
    /// How many frame interrupts have been taken.
    pub interrupts: u64,
    /// How many of them wait for a program's own handler.
    pub unserved: u8,
    /// Keys for the editor. They are the PC's keys, so the editor needs none of the Spectrum's shift modes.
    pub typed: VecDeque<Key>,
    /// Text that waits for the editor, however long that takes.
    pub pasted: VecDeque<Key>,
    /// Whether the editor is open, and so takes every key and not only the latest.
    pub listening: bool,
    /// Output that has yet to reach its channel.
    pub spool: Spool,

    /// What has been pressed since the keyboard was last scanned.
    pub newly_pressed: Vec<Key>,
    /// What has been pasted since then.
    pub newly_pasted: VecDeque<Key>,
    pub matrix: Matrix,
    down: KeySet,
    /// The key that repeats while it is held.
    pub latest: Option<Key>,
    pub joystick: Joystick,
}

/// Printing, which can be held up at any character.
#[derive(Clone, Default)]
pub struct Spool {
    pub pieces: VecDeque<Piece>,
    /// While `scroll?` is shown: ATTR_T, MASK_T and P_FLAG as they were.
    pub asking: Option<[u8; 3]>,
    /// These pieces are a message or an echo, which `scroll?` does not hold up.
    pub is_immediate: bool,
}

#[derive(Clone, Copy)]
pub enum Piece {
    Code(u8),
    /// Says whether a keyword that comes next can do without its leading space.
    AfterSpace(bool),
}

impl Board {
    pub fn new(rom: RomImage) -> Self {
        let mut clock = Clock::default();
        clock.pass(ORIGIN);
        Self {
            clock,
            ula: Ula::default(),
            rom,
            cpu: Z80::default(),
            inputs: InputQueue::default(),
            interrupts: 0,
            unserved: 0,
            typed: VecDeque::new(),
            pasted: VecDeque::new(),
            listening: false,
            spool: Spool::default(),
            newly_pressed: Vec::new(),
            newly_pasted: VecDeque::new(),
            matrix: Matrix::default(),
            down: KeySet::NONE,
            latest: None,
            joystick: Joystick::default(),
        }
    }

    /// Makes it time 0 again.
    pub fn rewind(&mut self) {
        self.clock = Clock::default();
        self.clock.pass(ORIGIN);
    }

    /// The host's time.
    pub fn now(&self) -> Cycles {
        self.clock.time - ORIGIN
    }

    /// The host's time once the work so far has been done. Nothing changes, so it does not matter who asks or when.
    #[inline]
    pub fn time_after(&self, basic: &Basic) -> Cycles {
        let is_caught_up = basic.spent == Cost::ZERO && self.clock.in_frame() < FRAME;
        if is_caught_up { self.now() } else { self.time_after_work(basic) }
    }

    fn time_after_work(&self, basic: &Basic) -> Cycles {
        let mut clock = self.clock;
        let interrupt =
            if self.has_own_handler() || !self.cpu.iff1 { Cycles::ZERO } else { costs::ACKNOWLEDGE + costs::INTERRUPT };
        for mut work in Basic::stretches(&basic.marks, basic.spent) {
            while clock.work(&mut work) {
                clock.pass(interrupt);
            }
        }
        clock.time - ORIGIN
    }

    /// How much work the interpreter may have done before it reaches an edge of the picture or the frame, or `until`.
    #[inline]
    pub fn alarm(&self, basic: &Basic, until: Cycles) -> Cycles {
        self.work_allowed(until.saturating_sub(self.time_after(basic)), basic.spent.time())
    }

    /// Passes an edge between two statements, and gives the next alarm if the interpreter can go straight on.
    #[inline]
    pub fn next_alarm(&mut self, basic: &mut Basic, until: Cycles) -> Option<Cycles> {
        let is_free = self.pass_edge(basic) && self.unserved == 0 && self.now() < until;
        is_free.then(|| self.work_allowed(until - self.now(), Cycles::ZERO))
    }

    /// The alarm, when the work that is `owed` leaves this much `time` before the host wants the machine back.
    #[inline]
    fn work_allowed(&self, time: Cycles, owed: Cycles) -> Cycles {
        // Stalls never double the time that work takes.
        self.clock.to_edge().min(owed + time / 2 + Cycles(1))
    }

    /// Catches up if the interpreter's work has reached an edge of the picture or the frame, and says whether it has.
    /// An alarm for any other reason leaves the work owed, so that the stalls do not depend on where a run is cut.
    #[inline(always)]
    pub fn pass_edge(&mut self, basic: &mut Basic) -> bool {
        let has_reached = basic.spent.time() >= self.clock.to_edge();
        if has_reached {
            self.pass_work(basic);
        }
        has_reached
    }

    /// Turns the work done so far into time, with the interrupts and the inputs that fall within it.
    pub fn catch_up(&mut self, basic: &mut Basic) {
        self.pass_work(basic);
    }

    /// [`Self::catch_up`], inlined since a busy program comes to three edges in every frame.
    #[inline(always)]
    fn pass_work(&mut self, basic: &mut Basic) {
        let spent = std::mem::take(&mut basic.spent);
        if basic.marks.is_empty() {
            self.spend(spent, basic);
        } else {
            self.spend_stretches(spent, basic);
        }
        self.take_inputs(basic);
        basic.wake();
    }

    #[cold]
    fn spend_stretches(&mut self, spent: Cost, basic: &mut Basic) {
        Basic::stretches(&std::mem::take(&mut basic.marks), spent).for_each(|work| self.spend(work, basic));
    }

    #[inline(always)]
    fn spend(&mut self, mut work: Cost, basic: &mut Basic) {
        while self.clock.work(&mut work) {
            self.interrupt(basic);
        }
    }

    /// Lets time pass up to and through the next interrupt, or to `until` if that is sooner.
    pub fn idle(&mut self, basic: &mut Basic, until: Cycles) {
        self.catch_up(basic);
        self.clock.pass((self.clock.frame_end() - self.clock.time).min(until.saturating_sub(self.now())));
        self.catch_up(basic);
    }

    fn has_own_handler(&self) -> bool {
        self.cpu.interrupt_mode == 2
    }

    fn interrupt(&mut self, basic: &mut Basic) {
        if !self.cpu.iff1 {
            return;
        }
        self.interrupts += 1;
        if self.has_own_handler() {
            self.unserved = self.unserved.saturating_add(1);
        } else {
            self.clock.pass(costs::ACKNOWLEDGE);
            self.serve_interrupt(basic);
        }
    }

    /// The ROM's handler, which counts FRAMES and scans the keyboard.
    pub fn serve_interrupt(&mut self, basic: &mut Basic) {
        let [low, middle, high] = basic.ram.array(FRAMES);
        let [low, middle, high, _] = (u32::from_le_bytes([low, middle, high, 0]) + 1).to_le_bytes();
        basic.ram.set_array(FRAMES, [low, middle, high]);
        self.poll_keys(basic);
        self.clock.pass(costs::INTERRUPT);
    }

    #[inline]
    pub fn poll_keys(&mut self, basic: &mut Basic) {
        self.take_inputs(basic);
        if !self.newly_pressed.is_empty() || !self.newly_pasted.is_empty() {
            self.keep_new_keys();
        }
        let (event, cycles) = keyboard::poll(&mut basic.ram, self.down);
        if event == Event::Repeated && self.typed.is_empty() {
            self.typed.extend(self.latest);
        }
        self.clock.pass(cycles);
    }

    #[cold]
    fn keep_new_keys(&mut self) {
        for key in self.newly_pressed.drain(..).filter(|&key| self.listening || self.matrix.holds(key)) {
            if !self.listening {
                self.typed.clear();
            }
            self.typed.push_back(key);
            self.latest = Some(key);
        }
        self.pasted.append(&mut self.newly_pasted);
    }

    #[inline]
    pub fn take_inputs(&mut self, basic: &mut Basic) {
        if self.inputs.next_time() <= self.now().0 {
            self.take_due_inputs(basic);
        }
    }

    #[cold]
    fn take_due_inputs(&mut self, basic: &mut Basic) {
        while let Some(input) = self.inputs.pop_due(self.now().0) {
            match input {
                Input::Press(key) => self.press(key),
                Input::Release(key) => self.matrix.release(key),
                Input::Type(text) => self.newly_pasted.extend(keys_for(&text)),
                Input::Joystick(0, joystick) => self.joystick = joystick,
                Input::Joystick(..) => {}
            }
            self.read_matrix(basic);
        }
    }

    /// Takes note of a change to the keys that are held.
    pub fn read_matrix(&mut self, basic: &mut Basic) {
        self.down = self.matrix.down();
        basic.set_break(self.holds_break_keys());
    }

    fn press(&mut self, key: Key) {
        self.matrix.press(key, keyboard::chord(key));
        if !matches!(key, Key::Shift | Key::Control) {
            self.newly_pressed.push(key);
        }
    }

    pub fn keys_down(&self) -> KeySet {
        self.down
    }

    pub fn holds_break_keys(&self) -> bool {
        keyboard::BREAK.iter().all(|&key| self.down.contains(key))
    }

    /// Whether the PC's own key for BREAK is held, and not merely CAPS SHIFT and SPACE, which machine code
    /// may be reading as keys.
    pub fn holds_escape(&self) -> bool {
        self.matrix.holds(Key::Break)
    }

    /// The ULA answers at even ports, and a Kempston interface at 31.
    pub fn read_port(&self, port: u16, host: &mut dyn Host) -> u8 {
        let Joystick { right, left, down, up, fire } = self.joystick;
        match port {
            _ if port & 1 == 0 => self.ula.read(self.down.read((port >> 8) as u8)),
            _ if port & 0xE0 == 0 => {
                [fire, up, down, left, right].into_iter().fold(0, |bits, on| bits << 1 | u8::from(on))
            }
            _ => {
                host.note("the program reads a port where nothing answers: it gets 255, and no byte of the picture");
                0xFF
            }
        }
    }

    pub fn write_port(&mut self, port: u16, value: u8, host: &mut dyn Host) {
        if port & 1 != 0 {
            host.note("the program writes to a port where a 48K has nothing, such as the 128K's sound or paging");
        } else if let Some(level) = self.ula.write(self.clock.time, value) {
            host.sound(self.now().0, VOLUME * level);
        }
    }
}
