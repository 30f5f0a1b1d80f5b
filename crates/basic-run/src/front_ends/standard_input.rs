//! Lines from a pipe or file on standard input.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::signals;

/// A line that never ends, as from `/dev/zero`, is cut into pieces of this size.
const LONGEST_LINE: u64 = 4096;
const SIGNAL_CHECK: Duration = Duration::from_millis(50);

/// Standard input. It is read on a thread, so that a silent pipe cannot make us deaf to signals.
#[derive(Default)]
pub struct StandardInput(Option<Receiver<String>>);

impl StandardInput {
    /// The next line, ending in LF. `None` if there are no more, a signal has come, or the caller `gives_up`.
    pub fn line(&mut self, mut gives_up: impl FnMut() -> bool) -> Option<String> {
        let lines = self.0.get_or_insert_with(read_lines);
        while !signals::terminated() && !signals::take_interrupt() && !gives_up() {
            match lines.recv_timeout(SIGNAL_CHECK) {
                Err(RecvTimeoutError::Timeout) => {}
                outcome => return outcome.ok(),
            }
        }
        None
    }
}

fn read_lines() -> Receiver<String> {
    let (sender, receiver) = sync_channel(0);
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        while io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes).is_ok_and(|count| count > 0) {
            let line = format!("{}\n", String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']));
            if sender.send(line).is_err() {
                break;
            }
            bytes.clear();
        }
    });
    receiver
}
