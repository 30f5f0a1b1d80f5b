//! Starting and ending the [activities](Activity) that the interpreter waits for.

use basic_vm::microsoft::Error;

use super::board::{Board, Firmware};
use super::parts::Activity;

impl<B: Board> Firmware<'_, B> {
    /// Suspends the interpreter, or the activity that is going on, until this one is over.
    pub fn begin(&mut self, activity: Activity<B::Cpu, B::Task>) {
        self.basic.suspend();
        self.parts.activities.push(activity);
    }

    /// Puts back a task that has more to do.
    pub fn keep(&mut self, task: B::Task) {
        self.parts.activities.push(Activity::Task(task));
    }

    /// Ends every activity, as BREAK does.
    pub fn break_off(&mut self) {
        self.parts.activities.clear();
        self.parts.clock.set_masked(false);
        self.basic.interrupt();
    }

    /// Ends every activity in an error.
    pub fn fail(&mut self, error: Error) {
        self.parts.activities.clear();
        self.parts.clock.set_masked(false);
        self.basic.fail(error);
    }
}
