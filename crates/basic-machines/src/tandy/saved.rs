//! The schema of a saved machine of this family, and the conversions to and from the working types.
//!
//! Each board adds the schema of its own chips and tasks. Nothing is saved that follows from the rest, and every value
//! is checked as it is restored. A later release may add a field with a default, but renames none.

use basic_time::Cycles;
use basic_vm::Fault;
use basic_vm::microsoft::saved::Interpreter;
use basic_vm::microsoft::{Basic, Version};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_bytes::ByteBuf;

use super::board::Board;
use super::picture::CHARSET_SIZE;
use super::{clock, keyboard, parts, undo};
use crate::input::{Input, Joystick, Key};
use crate::state::StateError;

/// No span of time is longer than this, about ten years, so that sums of them cannot overflow.
const LONGEST_TIME: Cycles = Cycles(1 << 48);
/// Work that is still to be done is never refunded by more than this.
const LONGEST_REFUND: Cycles = Cycles(1 << 24);

/// A whole machine.
#[derive(Serialize, Deserialize)]
pub(super) struct Computer<Board, Cpu, Task> {
    /// BASIC, with all 64K of memory.
    interpreter: Interpreter,
    board: Board,
    clock: Clock,
    keyboard: Keyboard,
    /// What BASIC waits for. The last is going on, and each of the others waits for the one after it.
    waiting_for: Vec<Activity<Cpu, Task>>,
    /// What a graphics statement has put in memory ahead of the clock, oldest first.
    early_writes: Vec<EarlyWrite>,
    /// A stop that the host is told of when the clock has caught up.
    report: Option<Report>,
    /// The user's own glyphs.
    charset: Option<ByteBuf>,
}

#[derive(Serialize, Deserialize)]
struct Clock {
    time: Cycles,
    /// 256ths of a cycle more.
    fraction: u8,
    /// The work that BASIC has done ahead of that time.
    work_ahead: Cycles,
    /// How much of that work, and of what follows it, takes no time.
    #[serde(default)]
    refund: Cycles,
    interrupts: Interrupts,
}

#[derive(Serialize, Deserialize)]
enum Interrupts {
    Allowed,
    /// The ROM has masked them for this much more work.
    MaskedFor(Cycles),
    /// Machine code is running, and its processor decides.
    LeftToCode,
}

#[derive(Serialize, Deserialize)]
struct Keyboard {
    /// The inputs whose time has not come, each with that time.
    queued: Vec<(Cycles, Input)>,
    /// The keys of the PC that are down, oldest first.
    held: Vec<Key>,
    /// The right joystick and the left.
    joysticks: [Joystick; 2],
    /// Typed characters that the machine has not asked for yet.
    typed: ByteBuf,
    /// When BREAK went down, if nothing has looked at the keyboard since.
    unseen_break: Option<Cycles>,
}

#[derive(Serialize, Deserialize)]
enum Activity<Cpu, Task> {
    /// A line, of which `text` has been typed.
    Line {
        purpose: Purpose,
        text: ByteBuf,
    },
    /// Any key, after SHIFT and `@`.
    Paused,
    Code {
        registers: Cpu,
        caller: Caller,
    },
    Task(Task),
}

#[derive(Serialize, Deserialize)]
enum Purpose {
    Command,
    Answer,
    MachineCode,
}

#[derive(Serialize, Deserialize)]
enum Caller {
    Statement,
    Function,
    Interrupt,
    StatementHook,
    Editor,
}

/// The work that is left before a write is due, its address, and the byte that is seen there until then.
#[derive(Serialize, Deserialize)]
struct EarlyWrite(Cycles, u16, u8);

#[derive(Serialize, Deserialize)]
enum Report {
    Line(u16),
    Statement,
    Ready(Option<Fault>),
}

/// A working type that has a schema.
pub(crate) trait Save: Sized {
    type Saved: Serialize + DeserializeOwned;

    fn save(&self) -> Self::Saved;

    fn restore(saved: Self::Saved) -> Result<Self, StateError>;
}

/// A board that has a schema. Its chips follow the clock, so they are saved as they are at a given time.
pub(crate) trait SavedBoard: Board<Cpu: Save, Task: Save> {
    type Saved: Serialize + DeserializeOwned;

    fn save(&self, now: Cycles) -> Self::Saved;

    /// Which BASIC it has.
    fn version(&self) -> Version;
}

type Parts<B> = parts::Parts<<B as Board>::Cpu, <B as Board>::Task>;
type ComputerOf<B> =
    Computer<<B as SavedBoard>::Saved, <<B as Board>::Cpu as Save>::Saved, <<B as Board>::Task as Save>::Saved>;

/// Refuses a state in which something does not hold.
pub(super) fn require(holds: bool, fault: &str) -> Result<(), StateError> {
    if holds { Ok(()) } else { Err(StateError(fault.to_owned())) }
}

pub(super) fn save<B: SavedBoard>(basic: &Basic, board: &B, parts: &Parts<B>) -> ComputerOf<B> {
    let accounted = parts.clock.accounted();
    let early = |write: &undo::Write| EarlyWrite(write.at - accounted, write.address, write.old);
    Computer {
        interpreter: basic.save(),
        board: board.save(parts.clock.now()),
        clock: Clock::of(&parts.clock, basic.now()),
        keyboard: Keyboard::of(&parts.keyboard),
        waiting_for: parts.activities.iter().map(Activity::of).collect(),
        early_writes: parts.undo.after(accounted).iter().map(early).collect(),
        report: parts.report.as_ref().map(Report::of),
        charset: parts.charset.clone().map(ByteBuf::from),
    }
}

pub(super) fn restore<B: SavedBoard>(
    saved: ComputerOf<B>,
    board: impl FnOnce(B::Saved, Cycles) -> Result<B, StateError>,
) -> Result<(Basic, B, Parts<B>), StateError> {
    let mut clock = saved.clock.restore(saved.interpreter.cycles)?;
    let (now, accounted) = (clock.now(), clock.accounted());
    let board = board(saved.board, now)?;
    let mut basic =
        Basic::restore(board.version(), &saved.interpreter).map_err(|cause| StateError(cause.to_string()))?;
    board.set_rate(&mut clock, &mut basic);

    let charset = saved.charset.map(ByteBuf::into_vec);
    require(charset.as_ref().is_none_or(|glyphs| glyphs.len() == CHARSET_SIZE), "its character set is not 512 bytes")?;
    let mut parts = parts::Parts::new(clock, charset);
    parts.speaker = board.speaker();
    parts.keyboard = saved.keyboard.restore(now, B::chord)?;
    parts.report = saved.report.map(Report::restore);
    for activity in saved.waiting_for {
        parts.activities.push(activity.restore(board.layout().line_length)?);
    }
    for EarlyWrite(work, address, old) in saved.early_writes {
        require(work <= LONGEST_TIME, "a write to memory is years ahead of the clock")?;
        parts.undo.0.push(undo::Write { at: accounted + work, address, old });
    }
    Ok((basic, board, parts))
}

impl Clock {
    fn of(clock: &clock::Clock, work: Cycles) -> Self {
        let interrupts = match clock.masked_until().saturating_sub(clock.accounted()) {
            _ if clock.is_masked() => Interrupts::LeftToCode,
            Cycles::ZERO => Interrupts::Allowed,
            work => Interrupts::MaskedFor(work),
        };
        let (work_ahead, refund) = (work - clock.accounted(), clock.credit());
        Self { time: clock.now(), fraction: clock.fraction(), work_ahead, refund, interrupts }
    }

    fn restore(self, work: Cycles) -> Result<clock::Clock, StateError> {
        require(self.time.max(work) <= LONGEST_TIME, "its clock has run for more than ten years")?;
        require(self.work_ahead <= work, "BASIC is ahead of the clock by more work than it has done")?;
        require(self.refund <= self.work_ahead + LONGEST_REFUND, "more work takes no time than has been done")?;
        let mut clock = clock::Clock::new(work - self.work_ahead);
        clock.refund(self.refund);
        clock.pass(self.time);
        clock.pass_ticks(self.fraction.into());
        match self.interrupts {
            Interrupts::Allowed => {}
            Interrupts::LeftToCode => clock.set_masked(true),
            Interrupts::MaskedFor(work) => {
                require(work <= LONGEST_TIME, "interrupts are masked for years")?;
                clock.mask_until(clock.accounted() + work);
            }
        }
        Ok(clock)
    }
}

impl Keyboard {
    fn of(keyboard: &keyboard::Keyboard) -> Self {
        Self {
            queued: keyboard.queued().collect(),
            held: keyboard.held.iter().map(|&(key, _)| key).collect(),
            joysticks: keyboard.joysticks,
            typed: ByteBuf::from(keyboard.typed.clone()),
            unseen_break: keyboard.unseen_break,
        }
    }

    fn restore(self, now: Cycles, chord: fn(Key) -> Option<keyboard::Chord>) -> Result<keyboard::Keyboard, StateError> {
        require(self.unseen_break.is_none_or(|pressed| pressed <= now), "BREAK was pressed in the future")?;
        let mut keyboard = keyboard::Keyboard::default();
        self.queued.into_iter().for_each(|(at, input)| keyboard.queue.push(at.0, input));
        keyboard.held = self.held.into_iter().filter_map(|key| Some((key, chord(key)?))).collect();
        keyboard.press_held_keys();
        keyboard.joysticks = self.joysticks;
        keyboard.typed = self.typed.into_vec().into();
        keyboard.unseen_break = self.unseen_break;
        Ok(keyboard)
    }
}

impl<SavedCpu, SavedTask> Activity<SavedCpu, SavedTask> {
    fn of(activity: &parts::Activity<impl Save<Saved = SavedCpu>, impl Save<Saved = SavedTask>>) -> Self {
        match activity {
            parts::Activity::Line(editor) => {
                let purpose = match editor.purpose {
                    parts::Purpose::Command => Purpose::Command,
                    parts::Purpose::Answer => Purpose::Answer,
                    parts::Purpose::MachineCode => Purpose::MachineCode,
                };
                Self::Line { purpose, text: ByteBuf::from(editor.text.clone()) }
            }
            parts::Activity::Paused => Self::Paused,
            parts::Activity::Code(cpu, caller) => {
                let caller = match caller {
                    parts::Caller::Statement => Caller::Statement,
                    parts::Caller::Function => Caller::Function,
                    parts::Caller::Interrupt => Caller::Interrupt,
                    parts::Caller::StatementHook => Caller::StatementHook,
                    parts::Caller::Editor => Caller::Editor,
                };
                Self::Code { registers: cpu.save(), caller }
            }
            parts::Activity::Task(task) => Self::Task(task.save()),
        }
    }

    fn restore<Cpu: Save<Saved = SavedCpu>, Task: Save<Saved = SavedTask>>(
        self,
        line_length: usize,
    ) -> Result<parts::Activity<Cpu, Task>, StateError> {
        Ok(match self {
            Self::Line { purpose, text } => {
                require(text.len() <= line_length, "the line that is being typed is longer than the buffer")?;
                let purpose = match purpose {
                    Purpose::Command => parts::Purpose::Command,
                    Purpose::Answer => parts::Purpose::Answer,
                    Purpose::MachineCode => parts::Purpose::MachineCode,
                };
                parts::Activity::Line(parts::Editor { purpose, text: text.into_vec() })
            }
            Self::Paused => parts::Activity::Paused,
            Self::Code { registers, caller } => {
                let caller = match caller {
                    Caller::Statement => parts::Caller::Statement,
                    Caller::Function => parts::Caller::Function,
                    Caller::Interrupt => parts::Caller::Interrupt,
                    Caller::StatementHook => parts::Caller::StatementHook,
                    Caller::Editor => parts::Caller::Editor,
                };
                parts::Activity::Code(Cpu::restore(registers)?, caller)
            }
            Self::Task(task) => parts::Activity::Task(Task::restore(task)?),
        })
    }
}

impl Report {
    fn of(report: &parts::Report) -> Self {
        match report {
            parts::Report::Line(number) => Self::Line(*number),
            parts::Report::Statement => Self::Statement,
            parts::Report::Ready(fault) => Self::Ready(fault.as_deref().cloned()),
        }
    }

    fn restore(self) -> parts::Report {
        match self {
            Self::Line(number) => parts::Report::Line(number),
            Self::Statement => parts::Report::Statement,
            Self::Ready(fault) => parts::Report::Ready(fault.map(Box::new)),
        }
    }
}
