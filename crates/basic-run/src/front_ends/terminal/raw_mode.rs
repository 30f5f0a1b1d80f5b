//! The terminal's keys as they are pressed.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use crossterm::event::{self, Event};
use crossterm::terminal;

use crate::error::{Error, Result, plain};
use crate::signals;

/// The terminal without its line editing, until this is dropped.
pub struct RawMode {
    events: Receiver<Event>,
}

impl RawMode {
    pub fn enter() -> Result<Self> {
        terminal::enable_raw_mode()
            .map_err(|cause| Error::new(format_args!("cannot use the terminal: {}", plain(&cause))))?;
        // On a terminal that has been killed crossterm never returns, so it gets a thread that can be left behind.
        let (sender, events) = channel();
        std::thread::spawn(move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {});
        Ok(Self { events })
    }

    /// The events that have come, after waiting that long for the first.
    pub fn events(&self, timeout: Duration) -> Vec<Event> {
        let first = self.events.recv_timeout(timeout);
        if first == Err(RecvTimeoutError::Disconnected) || !std::io::IsTerminal::is_terminal(&std::io::stdout()) {
            signals::terminate();
        }
        first.into_iter().chain(self.events.try_iter()).collect()
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        // If the terminal has gone there is nothing to restore.
        let _ = terminal::disable_raw_mode();
    }
}
