//! The ZX81 as it is saved. These types are a file format, so their names and meanings are fixed.

use basic_time::Cycles;
use basic_vm::sinclair::Version;
use basic_vm::sinclair::saved::Interpreter;
use serde::{Deserialize, Serialize};

use super::board::{Board, DEAF_FRAMES, FRAMES_TO_ACCEPT, ItemList};
use super::machine::{SPEC, Zx81};
use super::memory::{MemoryMap, ROM_LAYOUT};
use super::screen::Position;
use super::{clock, editor, keyboard};
use crate::input::{InputQueue, Key};
use crate::sinclair::saved::{LATEST_TIME, Line, Registers, Rom, demand, matrix};
use crate::state::StateError;

#[derive(Serialize, Deserialize)]
pub struct State {
    basic: Interpreter,
    kilobytes: u16,
    rom: Rom,
    clock: Clock,
    keyboard: Keyboard,
    /// The PRINT that is under way is an LPRINT.
    to_printer: bool,
    /// It has printed an item since its last comma.
    after_item: bool,
    /// The registers, while machine code runs or is paused.
    processor: Option<Registers>,
    waiting_for: Option<Wait>,
    /// Replaces the SEED of a program that is given to the machine before it first runs.
    seed: Option<u16>,
}

#[derive(Serialize, Deserialize)]
struct Clock {
    mode: Mode,
    /// The time at which this frame ends.
    frame_end: Cycles,
    /// The processor's work so far in this frame.
    worked: Cycles,
}

#[derive(Serialize, Deserialize)]
enum Mode {
    Fast,
    Slow,
    /// PAUSE, or the editor in FAST.
    Waiting,
}

#[derive(Serialize, Deserialize)]
struct Keyboard {
    /// The PC keys that are down.
    held: Vec<Key>,
    /// In how many frames the editor begins to take keys, if it is open.
    listens_in: Option<u64>,
    /// Keys for the editor, each with the frames until it counts.
    typed: Vec<(u64, Key)>,
    /// Text that waits for the editor.
    pasted: Vec<Key>,
    /// The inputs whose time has not come.
    to_come: InputQueue,
}

#[derive(Serialize, Deserialize)]
enum Wait {
    /// The end of PAUSE, which FRAMES counts down to.
    Pause,
    /// A line.
    Editor {
        line: Line,
        /// For INPUT: the S_POSN to go back to.
        print_position: Option<u16>,
        graphics_mode: bool,
        /// Where in the line the last ENTER found a mistake.
        marker: Option<usize>,
    },
}

impl Zx81 {
    pub(super) fn saved(&self) -> State {
        self.into()
    }
}

impl From<&Zx81> for State {
    fn from(machine: &Zx81) -> Self {
        let board = &machine.board;
        let mode = match board.clock.mode {
            clock::Mode::Fast => Mode::Fast,
            clock::Mode::Slow => Mode::Slow,
            clock::Mode::Waiting => Mode::Waiting,
        };
        let frames_until = |frame: u64| frame.saturating_sub(board.frames);
        let editor = machine.editor.as_ref().map(|editor| Wait::Editor {
            line: (&editor.line).into(),
            print_position: editor.resume_at.map(Position::word),
            graphics_mode: editor.graphics,
            marker: editor.marker,
        });
        Self {
            basic: (&machine.basic).into(),
            kilobytes: board.memory.kilobytes,
            rom: (&board.memory.rom).into(),
            clock: Clock { mode, frame_end: board.clock.frame_end, worked: board.clock.worked },
            keyboard: Keyboard {
                held: board.matrix.held().collect(),
                listens_in: board.listening.map(frames_until),
                typed: board.typed.iter().map(|&(frame, key)| (frames_until(frame), key)).collect(),
                pasted: board.pasted.iter().copied().collect(),
                to_come: board.inputs.clone(),
            },
            to_printer: board.items.to_printer,
            after_item: board.items.after_item,
            processor: machine.cpu.as_ref().map(Into::into),
            waiting_for: editor.or(machine.paused.then_some(Wait::Pause)),
            seed: machine.seed,
        }
    }
}

impl State {
    pub fn restore(self) -> Result<Zx81, StateError> {
        demand(SPEC.ram_sizes.contains(&self.kilobytes), "the ZX81 cannot have that much RAM")?;
        let mut basic = self.basic.restore(Version::Zx81).map_err(StateError)?;
        let mut board = Board::new(MemoryMap { kilobytes: self.kilobytes, rom: self.rom.restore(&ROM_LAYOUT)? });
        board.memory.rom.copy_to(&mut basic.ram);
        board.clock = self.clock.restore()?;
        board.items = ItemList { to_printer: self.to_printer, after_item: self.after_item };
        self.keyboard.restore(&mut board)?;
        board.read_matrix(&mut basic);

        let has_frames = board.clock.mode != clock::Mode::Fast;
        demand(has_frames || self.waiting_for.is_none(), "it waits for a key, but has no frames in which to scan one")?;
        let (editor, paused) = match self.waiting_for {
            Some(Wait::Editor { line, print_position, graphics_mode: graphics, marker }) => {
                let resume_at = print_position.map(Position::from_word);
                (Some(editor::Editor { line: line.restore()?, resume_at, graphics, marker }), false)
            }
            wait => (None, wait.is_some()),
        };
        let cpu = self.processor.map(Registers::restore).transpose()?;
        Ok(Zx81 { basic, board, editor, paused, cpu, seed: self.seed })
    }
}

impl Clock {
    fn restore(self) -> Result<clock::Clock, StateError> {
        let Self { frame_end, worked, .. } = self;
        let mode = match self.mode {
            Mode::Fast => clock::Mode::Fast,
            Mode::Slow => clock::Mode::Slow,
            Mode::Waiting => clock::Mode::Waiting,
        };
        demand(worked < mode.work_in_frame(), "more work has been done in this frame than it has room for")?;
        demand((mode.time_left(worked)..LATEST_TIME).contains(&frame_end), "its clock shows an impossible time")?;
        Ok(clock::Clock { mode, frame_end, worked })
    }
}

impl Keyboard {
    /// The board has counted no frames yet.
    fn restore(self, board: &mut Board) -> Result<(), StateError> {
        demand(self.listens_in.is_none_or(|frames| frames <= DEAF_FRAMES), "the editor ignores keys for too long")?;
        demand(self.typed.iter().all(|&(frames, _)| frames <= FRAMES_TO_ACCEPT), "a key takes too long to count")?;
        board.matrix = matrix(self.held, keyboard::chord);
        (board.listening, board.inputs) = (self.listens_in, self.to_come);
        (board.typed, board.pasted) = (self.typed.into(), self.pasted.into());
        Ok(())
    }
}
