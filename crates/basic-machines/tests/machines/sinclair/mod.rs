//! The ZX81 and the Spectrum. What only one of them does is in the module of its name.

mod calculator;
mod pokes;
mod prompt;
mod spectrum;
mod states;
mod zx81;

use basic_machines::Model;

use crate::bench::Bench;

const BOTH: [Model; 2] = [Model::Zx81, Model::Spectrum];
/// In the Spectrum's cycles, and near enough in the ZX81's.
const SECOND: u64 = 3_500_000;
/// A statement that moves all of memory for each character of a row takes about this long on the original too.
const LONGEST_STATEMENT: u64 = 300 * SECOND;

/// A listing of these lines, numbered from `step` in steps of `step`.
fn numbered(lines: &[String], step: usize) -> String {
    (1..).zip(lines).map(|(count, line)| format!("{} {line}\n", count * step)).collect()
}

impl Bench {
    /// Runs for a second, and fails if the clock goes far past that.
    fn run_briefly(&mut self) -> &mut Self {
        let until = self.time_after(1.0);
        let now = self.wait(1.0).machine.now();
        assert!((until..until + LONGEST_STATEMENT).contains(&now), "{now} is far from {until}");
        self
    }

    /// Asks for all that a front end or a debugger shows.
    fn look_at_everything(&self) {
        let basic = self.machine.basic();
        drop((self.picture(), self.rows(), basic.program(), basic.place(), basic.variables(), basic.frames()));
    }
}
