//! Doing the next piece of each kind of [`Task`]. Every function here returns true if its task is not over.

use basic_time::Cycles;
use basic_vm::sinclair::Result;

use super::addresses::{KEY_READY, PIP};
use super::board::Piece;
use super::editor::Editor;
use super::firmware::Firmware;
use super::output::Flow;
use super::task::{Call, Task};
use super::work::Work;
use super::{processor, rom, routines};
use crate::input::Key;

/// The timing loop's count for the click of a key.
const CLICK_PITCH: u16 = 200;

/// Works at a task until about `until`. Any task that it begins is pushed on `tasks`.
pub fn advance(firmware: &mut Firmware, task: &mut Task, tasks: &mut Vec<Task>, until: Cycles) -> Result<bool> {
    match task {
        Task::Print => match firmware.flush()? {
            Flow::Done => return Ok(false),
            Flow::Busy => {}
            Flow::Asking => firmware.board.idle(firmware.basic, until),
            Flow::Diverted(routine) => {
                if let Some(Piece::Code(code)) = firmware.board.spool.pieces.pop_front() {
                    tasks.push(processor::call_channel(firmware, tasks, routine, code));
                }
            }
        },
        Task::Pause { frames, seen } => return pause(firmware, frames, seen, until),
        Task::Beep(tone) => return Ok(firmware.play(tone, until)),
        Task::Arc(arc) => return firmware.draw_chord(arc),
        Task::Edit(editor) => return edit(firmware, editor, tasks, until),
        Task::Save(_) | Task::Key => match (firmware.take_key()?, task) {
            (None, _) => firmware.board.idle(firmware.basic, until),
            (Some(_), Task::Save(file)) => return firmware.save(file.clone()).map(|()| false),
            (Some(code), _) => {
                firmware.board.cpu.a = code;
                return Ok(false);
            }
        },
        Task::Code(call) => return run_machine_code(firmware, call, tasks, until),
        Task::Restart { .. } => {}
    }
    Ok(true)
}

fn pause(firmware: &mut Firmware, frames: &mut u16, seen: &mut u64, until: Cycles) -> Result<bool> {
    if *seen == firmware.board.interrupts {
        firmware.board.idle(firmware.basic, until);
        return await_interrupt(firmware);
    }
    *seen = firmware.board.interrupts;
    let has_key = firmware.flag(KEY_READY) || *frames == 0 && firmware.board.pasted.pop_front().is_some();
    if has_key || *frames == 1 {
        firmware.pay(Work::EndPause);
        firmware.set_flag(KEY_READY, false);
        return Ok(false);
    }
    *frames = frames.saturating_sub(1);
    Ok(true)
}

/// Takes the keys of one frame: one that was pressed, or pasted text up to the end of its line.
fn edit(firmware: &mut Firmware, editor: &mut Editor, tasks: &mut Vec<Task>, until: Cycles) -> Result<bool> {
    firmware.board.listening = true;
    let interrupts = firmware.board.interrupts;
    firmware.board.idle(firmware.basic, until);
    if firmware.board.interrupts == interrupts {
        return await_interrupt(firmware);
    }
    let pressed = firmware.board.typed.pop_front();
    let line_length = firmware.board.pasted.iter().position(|&key| key == Key::Enter).map(|last| last + 1);
    let keys: Vec<Key> = match pressed {
        Some(key) => vec![key],
        None => firmware.board.pasted.drain(..line_length.unwrap_or(firmware.board.pasted.len())).collect(),
    };
    let mut finished = false;
    for &key in &keys {
        firmware.set_flag(KEY_READY, false);
        finished = editor.press(key, firmware)?;
    }
    if !finished && !keys.is_empty() {
        editor.draw(firmware);
    }
    if pressed.is_some() {
        tasks.push(Task::Beep(firmware.tone(firmware.basic.ram[PIP].into(), CLICK_PITCH)));
    }
    firmware.board.listening = !finished;
    Ok(!finished)
}

/// With interrupts off the wait would never end, so then Esc breaks it.
fn await_interrupt(firmware: &Firmware) -> Result<bool> {
    if !firmware.board.cpu.iff1 {
        check_escape(firmware)?;
    }
    Ok(true)
}

fn check_escape(firmware: &Firmware) -> Result<()> {
    if firmware.board.holds_escape() { Err(firmware.basic.broken()) } else { Ok(()) }
}

fn run_machine_code(firmware: &mut Firmware, call: &mut Call, tasks: &mut Vec<Task>, until: Cycles) -> Result<bool> {
    let cpu = &firmware.board.cpu;
    if cpu.pc == call.back && cpu.sp == call.stack {
        return processor::finish(firmware, call).map(|()| false);
    }
    if call.interrupted.is_none() {
        check_escape(firmware)?;
    }
    if cpu.pc >= rom::SIZE || cpu.halted {
        processor::run(firmware, until);
        return Ok(true);
    }
    match routines::call(firmware)? {
        routines::Next::Go => {}
        routines::Next::Task(task) => tasks.push(task),
        routines::Next::Basic => {
            tasks.clear();
            return Ok(false);
        }
    }
    Ok(true)
}
