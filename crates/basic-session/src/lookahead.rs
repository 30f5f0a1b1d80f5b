//! Tells whether a run that nobody plays has come to a stand, by running a copy of its machine ahead.

use basic_machines::{Awaiting, Machine, NullHost, Step, Stop};

use crate::session::Session;

/// How many seconds the copy runs while a key is awaited. `PAUSE 65535` ends by itself, after 22 minutes.
const LONGEST_PAUSE: f64 = 1400.0;
/// The same while a line is awaited. No machine takes that long over one that has been typed.
const LONGEST_TYPING: f64 = 120.0;

/// What is known of a machine's near future.
#[derive(Default)]
pub struct Lookahead {
    /// The machine is known to do something by this cycle.
    busy_until: u64,
}

impl Lookahead {
    /// Whether only a key will move the machine on.
    pub fn is_stuck(&mut self, session: &Session) -> bool {
        let machine = session.machine();
        let longest_wait = match machine.awaiting() {
            Awaiting::Key => LONGEST_PAUSE,
            Awaiting::Answer | Awaiting::Command => LONGEST_TYPING,
            _ => return false,
        };
        if session.has_time_limit() || machine.now() < self.busy_until || session.has_inputs_to_come() {
            return false;
        }
        let mut copy = machine.fork();
        let stop = copy.run(machine.now() + session.cycles(longest_wait), Step::Statement, &mut NullHost);
        if stop != Stop::Time || copy.awaiting() == Awaiting::Nothing {
            self.busy_until = copy.now();
            return false;
        }
        // Text that is still being typed runs no statement, but it shows. A blinking cursor changes one cell.
        let cells = |machine: &dyn Machine| machine.text().rows.concat();
        cells(&*copy).iter().zip(cells(machine)).filter(|(then, now)| *then != now).count() <= 1
    }
}
