//! The Spectrum as it is saved. These types are a file format, so their names and meanings are fixed.

use basic_chips::sinclair::ula::{self, FRAME};
use basic_media::File;
use basic_number::sinclair::Number;
use basic_time::Cycles;
use basic_vm::sinclair::saved::Interpreter;
use basic_vm::sinclair::{Basic, Version};
use serde::{Deserialize, Serialize};

use super::arcs::{self, MOST_CHORDS};
use super::beeper::{self, half_wave};
use super::board::{self, Board, ORIGIN};
use super::editor::Editor;
use super::machine::Spectrum;
use super::{clock, keyboard, rom, task};
use crate::input::{InputQueue, Joystick, Key};
use crate::sinclair::saved::{LATEST_TIME, Line, Registers, Rom, demand, matrix};
use crate::state::StateError;

/// The longest tone has 65536 waves, and the speaker has two edges in each.
const MOST_EDGES: u32 = 0x2_0000;
/// What a restored board's count of interrupts begins at. Only whether it has changed matters.
const INTERRUPTS: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct State {
    basic: Interpreter,
    rom: Rom,
    clock: Clock,
    ula: Ula,
    /// Between calls of machine code, only their interrupt state matters.
    processor: Registers,
    /// How many interrupts wait for the program's own handler.
    interrupts_owed: u8,
    keyboard: Keyboard,
    joystick: Joystick,
    printing: Printing,
    /// What the interpreter waits for. The last has the processor, and the others wait for it in turn.
    tasks: Vec<Task>,
}

/// Both times count from the start of the first frame.
#[derive(Serialize, Deserialize)]
struct Clock {
    time: Cycles,
    /// The start of the last frame whose interrupt has been dealt with.
    frame_start: Cycles,
}

#[derive(Serialize, Deserialize)]
struct Ula {
    /// The last byte that was written to port 254.
    port: u8,
    /// When the border has lately changed, and the colour that it had before.
    stripes: Vec<(Cycles, u8)>,
}

#[derive(Serialize, Deserialize)]
struct Keyboard {
    /// The PC keys that are down.
    held: Vec<Key>,
    /// The key that repeats while it is held.
    latest: Option<Key>,
    /// The editor takes every key, and not only the latest.
    listening: bool,
    /// Keys and text that wait for the editor.
    typed: Vec<Key>,
    pasted: Vec<Key>,
    /// Keys and text that have come since the keyboard was last scanned.
    newly_pressed: Vec<Key>,
    newly_pasted: Vec<Key>,
    /// The inputs whose time has not come.
    to_come: InputQueue,
}

/// Output that has yet to reach its channel.
#[derive(Serialize, Deserialize)]
struct Printing {
    pieces: Vec<Piece>,
    /// While `scroll?` is shown: ATTR_T, MASK_T and P_FLAG as they were.
    asking: Option<[u8; 3]>,
}

#[derive(Serialize, Deserialize)]
enum Piece {
    Code(u8),
    /// The new value of bit 0 of FLAGS, which spares a keyword its leading space.
    AfterSpace(bool),
}

#[derive(Serialize, Deserialize)]
enum Task {
    /// Printing has more to do.
    Print,
    Pause {
        /// The frames still to wait, or 0 to wait for a key however long that takes.
        frames: u16,
        /// An interrupt has come that has not been counted yet.
        interrupted: bool,
    },
    Beep(Tone),
    /// CIRCLE, or DRAW with an angle.
    Arc(Arc),
    Edit {
        line: Line,
        /// It is for INPUT, and not at the prompt.
        for_answer: bool,
        /// Where in the line the last ENTER found a mistake.
        marker: Option<usize>,
    },
    /// The file is written when a key is pressed.
    Save(File),
    /// Machine code waits for a key.
    Key,
    /// Machine code runs.
    Code(Call),
    /// NEW, or with `cold` a reset.
    Restart {
        cold: bool,
    },
}

#[derive(Serialize, Deserialize)]
struct Tone {
    /// The edges still to come.
    edges: u32,
    /// T-states from one edge to the next, less the port's own cycle.
    gap: Cycles,
    /// T-states until the next edge.
    wait: Cycles,
    /// What was written to port 254 at the last edge.
    port: u8,
}

/// Numbers have their five bytes, and a pair is across and then up.
#[derive(Serialize, Deserialize)]
struct Arc {
    /// The chords still to draw.
    chords: u8,
    chord: [[u8; 5]; 2],
    /// `chord` has been drawn, and so has to be turned first.
    begun: bool,
    pen: [[u8; 5]; 2],
    end: [[u8; 5]; 2],
    /// The sine and cosine of the angle through which each chord turns.
    sine: [u8; 5],
    cosine: [u8; 5],
}

#[derive(Serialize, Deserialize)]
struct Call {
    /// The code is over when PC and SP have these values.
    back: u16,
    stack: u16,
    /// What to go back to, unless USR made the call.
    interrupted: Option<(Registers, Printing)>,
}

impl Spectrum {
    pub(super) fn saved(&self) -> State {
        self.into()
    }
}

impl From<&Spectrum> for State {
    fn from(Spectrum { basic, board, tasks }: &Spectrum) -> Self {
        Self {
            basic: basic.into(),
            rom: (&board.rom).into(),
            clock: Clock { time: board.clock.time, frame_start: board.clock.frame_start },
            ula: Ula { port: board.ula.port, stripes: board.ula.stripes.clone().into() },
            processor: (&board.cpu).into(),
            interrupts_owed: board.unserved,
            keyboard: Keyboard {
                held: board.matrix.held().collect(),
                latest: board.latest,
                listening: board.listening,
                typed: board.typed.clone().into(),
                pasted: board.pasted.clone().into(),
                newly_pressed: board.newly_pressed.clone(),
                newly_pasted: board.newly_pasted.clone().into(),
                to_come: board.inputs.clone(),
            },
            joystick: board.joystick,
            printing: (&board.spool).into(),
            tasks: tasks.iter().map(|task| Task::new(task, board)).collect(),
        }
    }
}

impl State {
    pub fn restore(self) -> Result<Spectrum, StateError> {
        let mut basic = self.basic.restore(Version::Spectrum).map_err(StateError)?;
        let mut board = Board::new(self.rom.restore(&rom::LAYOUT)?);
        board.rom.copy_to(&mut basic.ram);
        board.clock = self.clock.restore()?;
        board.ula = self.ula.restore(board.clock.time)?;
        board.cpu = self.processor.restore()?;
        (board.interrupts, board.unserved) = (INTERRUPTS, self.interrupts_owed);
        (board.joystick, board.spool) = (self.joystick, self.printing.into());
        self.keyboard.restore(&mut board);
        board.read_matrix(&mut basic);
        let tasks = self.tasks.into_iter().map(|task| task.restore(&basic)).collect::<Result<_, _>>()?;
        Ok(Spectrum { basic, board, tasks })
    }
}

impl Clock {
    fn restore(self) -> Result<clock::Clock, StateError> {
        let Self { time, frame_start } = self;
        demand((ORIGIN..LATEST_TIME).contains(&time), "its clock shows an impossible time")?;
        let is_recent = frame_start <= time && time - frame_start < FRAME * 2;
        demand(is_recent && frame_start % FRAME == Cycles::ZERO, "its frame did not begin when the clock says")?;
        Ok(clock::Clock { time, frame_start })
    }
}

impl Ula {
    fn restore(self, now: Cycles) -> Result<ula::Ula, StateError> {
        let is_possible = |&(time, colour): &(Cycles, u8)| time <= now && colour < 8;
        demand(self.stripes.iter().all(is_possible), "the border has an impossible stripe")?;
        Ok(ula::Ula { port: self.port, stripes: self.stripes.into() })
    }
}

impl Keyboard {
    fn restore(self, board: &mut Board) {
        board.matrix = matrix(self.held, keyboard::chord);
        (board.latest, board.listening, board.inputs) = (self.latest, self.listening, self.to_come);
        (board.typed, board.pasted) = (self.typed.into(), self.pasted.into());
        (board.newly_pressed, board.newly_pasted) = (self.newly_pressed, self.newly_pasted.into());
    }
}

impl From<&board::Spool> for Printing {
    fn from(spool: &board::Spool) -> Self {
        let piece = |piece: &board::Piece| match *piece {
            board::Piece::Code(code) => Piece::Code(code),
            board::Piece::AfterSpace(after_space) => Piece::AfterSpace(after_space),
        };
        Self { pieces: spool.pieces.iter().map(piece).collect(), asking: spool.asking }
    }
}

impl From<Printing> for board::Spool {
    fn from(printing: Printing) -> Self {
        let piece = |piece| match piece {
            Piece::Code(code) => board::Piece::Code(code),
            Piece::AfterSpace(after_space) => board::Piece::AfterSpace(after_space),
        };
        Self { pieces: printing.pieces.into_iter().map(piece).collect(), asking: printing.asking, is_immediate: false }
    }
}

impl Task {
    fn new(task: &task::Task, board: &Board) -> Self {
        match task {
            task::Task::Print => Self::Print,
            &task::Task::Pause { frames, seen } => Self::Pause { frames, interrupted: seen != board.interrupts },
            &task::Task::Beep(beeper::Tone { edges, gap, wait, port }) => Self::Beep(Tone { edges, gap, wait, port }),
            task::Task::Arc(arc) => Self::Arc(arc.into()),
            task::Task::Edit(editor) => {
                Self::Edit { line: (&editor.line).into(), for_answer: editor.is_for_answer(), marker: editor.marker }
            }
            task::Task::Save(file) => Self::Save(file.clone()),
            task::Task::Key => Self::Key,
            task::Task::Code(task::Call { back, stack, interrupted }) => {
                let interrupted = interrupted.as_deref().map(|(cpu, spool)| (cpu.into(), spool.into()));
                Self::Code(Call { back: *back, stack: *stack, interrupted })
            }
            &task::Task::Restart { cold } => Self::Restart { cold },
        }
    }

    fn restore(self, basic: &Basic) -> Result<task::Task, StateError> {
        Ok(match self {
            Self::Print => task::Task::Print,
            Self::Pause { frames, interrupted } => {
                task::Task::Pause { frames, seen: INTERRUPTS - u64::from(interrupted) }
            }
            Self::Beep(tone) => task::Task::Beep(tone.restore()?),
            Self::Arc(arc) => task::Task::Arc(arc.restore()?),
            Self::Edit { line, for_answer, marker } => task::Task::Edit(Editor {
                line: line.restore()?,
                answer: for_answer.then(|| basic.answer_wanted()),
                marker,
            }),
            Self::Save(file) => task::Task::Save(file),
            Self::Key => task::Task::Key,
            Self::Code(Call { back, stack, interrupted }) => {
                let interrupted = match interrupted {
                    Some((registers, printing)) => Some(Box::new((registers.restore()?, printing.into()))),
                    None => None,
                };
                task::Task::Code(task::Call { back, stack, interrupted })
            }
            Self::Restart { cold } => task::Task::Restart { cold },
        })
    }
}

impl Tone {
    fn restore(self) -> Result<beeper::Tone, StateError> {
        let Self { edges, gap, wait, port } = self;
        let gaps = half_wave(0)..=half_wave(u16::MAX);
        demand(edges <= MOST_EDGES && gaps.contains(&gap) && wait <= *gaps.end(), "the beeper cannot play its tone")?;
        Ok(beeper::Tone { edges, gap, wait, port })
    }
}

impl From<&arcs::Arc> for Arc {
    fn from(arc: &arcs::Arc) -> Self {
        let [chord, pen, end] = [arc.chord, arc.pen, arc.end].map(|pair| pair.map(Number::to_bytes));
        let [sine, cosine] = [arc.sine, arc.cosine].map(Number::to_bytes);
        Self { chords: arc.chords, chord, begun: arc.begun, pen, end, sine, cosine }
    }
}

impl Arc {
    fn restore(self) -> Result<arcs::Arc, StateError> {
        demand((1..=MOST_CHORDS).contains(&self.chords), "an arc has an impossible number of chords")?;
        let [chord, pen, end] = [self.chord, self.pen, self.end].map(|pair| pair.map(Number::from_bytes));
        let [sine, cosine] = [self.sine, self.cosine].map(Number::from_bytes);
        Ok(arcs::Arc { chords: self.chords, chord, begun: self.begun, pen, end, sine, cosine })
    }
}
