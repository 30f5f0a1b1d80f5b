//! Text for people and for programs: colour, escaping, messages on standard error and rows of JSON.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;

use crate::error::{Error, Result};

/// The messages that wait while a machine's screen fills the terminal.
static HELD: Mutex<Option<String>> = Mutex::new(None);

/// The value of `--format`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One JSON object on each row
    Json,
}

/// Colours text, if that suits the stream that it is for.
#[derive(Clone, Copy, Debug)]
pub struct Colours {
    /// Whether colour is wanted.
    pub enabled: bool,
}

impl Colours {
    /// For standard output.
    pub fn stdout() -> Self {
        Self { enabled: AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi }
    }

    /// For standard error.
    pub fn stderr() -> Self {
        Self { enabled: AutoStream::auto(io::stderr()).current_choice() == ColorChoice::AlwaysAnsi }
    }

    /// `text` in that style.
    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.enabled { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}

/// Makes text from a file safe for a terminal: control characters other than LF become escapes.
pub fn escape(text: &str) -> Cow<'_, str> {
    let is_unsafe = |symbol: char| symbol.is_control() && symbol != '\n';
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let spell = |symbol: char| if is_unsafe(symbol) { symbol.escape_default().to_string() } else { symbol.to_string() };
    Cow::Owned(text.chars().map(spell).collect())
}

/// A number and its noun, as in "1 line" and "2 lines".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The same, with "no lines" for 0.
pub fn counted_or_no(count: usize, noun: &str) -> String {
    if count == 0 { format!("no {noun}s") } else { counted(count, noun) }
}

/// Overlooks a closed pipe, for a command whose exit status is a verdict that stands whether or not anyone still reads.
pub fn unless_closed(printed: Result<()>) -> Result<()> {
    printed.or_else(|error| if error == Error::ClosedPipe { Ok(()) } else { Err(error) })
}

/// Writes text to standard output.
pub fn print(text: impl Display) -> Result<()> {
    print_bytes(text.to_string().as_bytes())
}

/// Writes to standard output what need not be text.
pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(Error::printing)
}

/// Writes each row to standard output as a line of JSON.
pub fn print_json<T: Serialize>(rows: impl IntoIterator<Item = T>) -> Result<()> {
    print(rows.into_iter().map(json_row).collect::<String>())
}

/// A line of JSON. It has no control character, though JSON allows DEL and those above it to stand as they are.
pub fn json_row(row: impl Serialize) -> String {
    let json = serde_json::to_string(&row)
        .unwrap_or_else(|cause| serde_json::json!({ "error": cause.to_string() }).to_string());
    let spell = |it: char| if it.is_control() { format!("\\u{:04x}", u32::from(it)) } else { it.to_string() };
    if json.contains(char::is_control) { json.chars().map(spell).collect::<String>() + "\n" } else { json + "\n" }
}

/// Tells the user something in passing.
pub fn note(message: impl Display) {
    labelled(AnsiColor::Cyan, "note:", message);
}

/// Tells the user some things about a file, each under its name.
pub fn notes_on(path: &Path, messages: impl IntoIterator<Item = impl Display>) {
    messages.into_iter().for_each(|message| note(format_args!("{}: {message}", path.display())));
}

/// Tells the user what went wrong.
pub fn error(message: impl Display) {
    labelled(AnsiColor::Red, "error:", message);
}

/// Tells the user what stopped a command, and gives the exit status.
pub fn report(fault: &Error) -> ExitCode {
    match fault {
        Error::Message(message) => error(message),
        Error::Rendered(text) => say(text),
        Error::ClosedPipe => return ExitCode::SUCCESS,
    }
    ExitCode::from(2)
}

fn labelled(colour: AnsiColor, label: &str, message: impl Display) {
    let label = Colours::stderr().paint(colour.on_default().bold(), label);
    say(&format!("{label} {}", escape(&message.to_string())));
}

/// Writes lines that are already safe to standard error.
pub fn say(text: &str) {
    let mut text = format!("{}\n", text.trim_end());
    if let Some(held) = &mut *HELD.lock().unwrap_or_else(PoisonError::into_inner) {
        return held.push_str(&text);
    }
    if io::stderr().is_terminal() && crossterm::terminal::is_raw_mode_enabled().unwrap_or(false) {
        text = text.replace('\n', "\r\n");
    }
    // If standard error fails there is nobody left to tell.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Keeps messages for the terminal back until [`release_messages`].
pub fn hold_messages() {
    *HELD.lock().unwrap_or_else(PoisonError::into_inner) = io::stderr().is_terminal().then(String::new);
}

/// Shows the messages that were kept back.
pub fn release_messages() {
    let held = HELD.lock().unwrap_or_else(PoisonError::into_inner).take();
    if let Some(text) = held.filter(|text| !text.is_empty()) {
        say(&text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(escape("a\x1b[2J\u{9b}\r\nb£"), "a\\u{1b}[2J\\u{9b}\\r\nb£");
        assert_eq!(json_row("\x1b\x7f\u{9b}£"), "\"\\u001b\\u007f\\u009b£\"\n");
    }
}
