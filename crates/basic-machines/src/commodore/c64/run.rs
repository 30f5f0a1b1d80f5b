//! The main loop, which shares the processor among interrupts, BASIC, machine code and the screen editor.

use basic_time::Cycles;
use basic_vm::Step;
use basic_vm::microsoft::Exit;

use super::address::{ERROR_VECTOR, STOP_VECTOR};
use super::board::{ALLOWANCE, Activity, Firmware};
use super::hooks::NO_ERROR;
use super::rom;
use crate::machine::Stop;

/// Machine code can change how many cycles the video chip leaves it, so its time is checked at least this often.
const LONGEST_SLICE: Cycles = Cycles(20_000);

impl Firmware<'_> {
    pub fn run(&mut self, step: Step) -> Stop {
        loop {
            self.board.allowance = ALLOWANCE;
            let limit = self.board.vic.processor_cycles_at(self.next_host_event());
            let is_free = self.board.activity == Activity::RunningCode || self.catch_up_before(limit);
            let now = self.now();
            self.take_inputs(now);
            if now >= self.board.until {
                return Stop::Time;
            }
            if !is_free || self.cycles() >= self.next_due() && !self.is_running_code() {
                continue;
            }
            self.board.allowance = ALLOWANCE;
            if !self.is_running_code()
                && let Some(code) = self.board.unprinted.pop_front()
            {
                self.send_through_vector(code);
                continue;
            }
            match self.board.activity {
                Activity::Interpreting => {
                    if let Some(stop) = self.interpret(step) {
                        self.catch_up();
                        return stop;
                    }
                }
                Activity::RunningCode => self.run_code(limit.min(self.cycles() + LONGEST_SLICE)),
                Activity::ReadingCommand | Activity::ReadingAnswer => self.read_typed_line(limit),
            }
        }
    }

    fn interpret(&mut self, step: Step) -> Option<Stop> {
        self.basic.set_polling(self.may_stop() || self.word(STOP_VECTOR) != rom::TEST_STOP);
        self.watch_vectors();
        let alarm = self.alarm();
        let (basic, mut devices) = self.split();
        match basic.run(&mut devices, alarm, step) {
            Exit::Alarm | Exit::Suspended => None,
            Exit::Line(number) => Some(Stop::Line(number)),
            Exit::Statement => Some(Stop::Statement),
            Exit::Stored => {
                self.await_command();
                None
            }
            Exit::Ready(None) if self.is_hooked(ERROR_VECTOR) && !self.board.is_past_error_vector => {
                self.follow_error_vector(NO_ERROR);
                None
            }
            Exit::Ready(fault) => {
                self.board.is_past_error_vector = false;
                self.board.allowance = ALLOWANCE;
                self.show_prompt();
                Some(Stop::Ready(fault))
            }
        }
    }

    fn read_typed_line(&mut self, limit: Cycles) {
        let Some(result) = self.continue_line().transpose() else {
            if !self.is_running_code() {
                self.wait(limit);
            }
            return;
        };
        match (result, std::mem::replace(&mut self.board.activity, Activity::Interpreting)) {
            (Ok(line), Activity::ReadingCommand) => self.obey_line(&line),
            (Ok(line), _) => self.basic.supply_line(&line),
            (Err(error), _) => self.basic.fail(error),
        }
    }
}
