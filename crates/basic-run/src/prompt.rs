//! A prompt with line editing and history. It reads on a thread, so that a window stays alive meanwhile.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::error::Result;
use crate::{output, signals};

const IDLE_INTERVAL: Duration = Duration::from_millis(30);

/// Reads commands from a person or a pipe.
pub struct Prompt {
    text: &'static str,
    requests: Sender<()>,
    lines: Receiver<String>,
}

impl Prompt {
    /// One that shows this text.
    pub fn new(text: &'static str) -> Self {
        let ((requests, requested), (sender, lines)) = (channel(), channel());
        std::thread::spawn(move || {
            let mut history = Vec::new();
            let mut next = || if io::stdin().is_terminal() { edited_line(text, &mut history) } else { piped_line() };
            while requested.recv().is_ok() && next().is_some_and(|line| sender.send(line).is_ok()) {}
        });
        Self { text, requests, lines }
    }

    /// Whether a person is typing.
    pub fn is_interactive(&self) -> bool {
        io::stdin().is_terminal()
    }

    /// The next command, unless there are no more or `meanwhile` says that the user has left.
    pub fn line(&self, mut meanwhile: impl FnMut() -> Result<bool>) -> Result<Option<String>> {
        // The editor has no chance to restore the terminal if we leave while it reads.
        let _settings = self.is_interactive().then(TerminalSettings::remember);
        let _ = self.requests.send(());
        loop {
            match self.lines.recv_timeout(IDLE_INTERVAL) {
                Ok(line) if self.is_interactive() => return Ok(Some(line)),
                Ok(line) => {
                    return output::print(output::escape(&format!("{}{line}\n", self.text))).map(|()| Some(line));
                }
                Err(RecvTimeoutError::Timeout)
                    if meanwhile()? && !signals::terminated() && !signals::take_interrupt() => {}
                Err(_) => return Ok(None),
            }
        }
    }
}

/// Puts the terminal's settings back when it is dropped.
struct TerminalSettings;

impl TerminalSettings {
    fn remember() -> Self {
        // Entering raw mode is crossterm's only way to note the settings.
        let _ = crossterm::terminal::enable_raw_mode();
        Self
    }
}

impl Drop for TerminalSettings {
    fn drop(&mut self) {
        let _ = crossterm::terminal::disable_raw_mode();
        // In raw mode the editor's line feed did not return the carriage.
        if io::stdout().is_terminal() {
            let _ = output::print('\r');
        }
    }
}

/// An empty line repeats the one before.
fn edited_line(prompt: &str, history: &mut Vec<String>) -> Option<String> {
    // An editor takes Ctrl-C for itself for as long as it lives, so each line has its own.
    let mut editor = DefaultEditor::new().ok()?;
    history.iter().for_each(|line| _ = editor.add_history_entry(line));
    loop {
        match editor.readline(prompt) {
            Ok(line) => {
                history.extend(Some(line).filter(|line| !line.trim().is_empty()));
                if let Some(latest) = history.last() {
                    return Some(latest.clone());
                }
            }
            Err(ReadlineError::Interrupted) => {}
            Err(_) => return None,
        }
    }
}

/// Empty lines, and those that begin with `#`, are skipped.
fn piped_line() -> Option<String> {
    io::stdin().lines().map_while(io::Result::ok).find(|line| !line.trim().is_empty() && !line.starts_with('#'))
}
