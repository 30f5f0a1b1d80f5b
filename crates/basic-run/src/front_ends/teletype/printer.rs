//! The paper, on standard output.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::{output, signals};

const BELL: u8 = 7;
const BACKSPACE: u8 = 8;
const FORM_FEED: u8 = 0x0C;
/// Moves a terminal's cursor home, and clears its screen.
const CLEAR_SCREEN: &[u8] = b"\x1b[H\x1b[2J";
const BREAK: &[u8] = b"BREAK IN ";

/// Prints a teletype's codes.
pub struct Printer {
    waiting: Vec<u8>,
    is_terminal: bool,
    is_line_open: bool,
    /// The start of the last line that has anything on it. It is kept only for a terminal.
    last_line: Vec<u8>,
    /// How long a character takes, if the line is slow.
    character_time: Option<Duration>,
    free_at: Instant,
    /// What the machine is about to echo and the user has already seen.
    echo: VecDeque<u8>,
}

impl Printer {
    pub fn new(baud: Option<u32>) -> Self {
        // A start bit, eight bits and a stop bit; the Model 33 at 110 baud needed a second stop bit.
        let character_time = baud.map(|baud| Duration::from_secs(if baud <= 110 { 11 } else { 10 }) / baud);
        let is_terminal = io::stdout().is_terminal();
        let (waiting, last_line, echo) = Default::default();
        Self { waiting, is_terminal, is_line_open: false, last_line, character_time, free_at: Instant::now(), echo }
    }

    /// Whether characters take time.
    pub fn is_slow(&self) -> bool {
        self.character_time.is_some()
    }

    /// Prints a code, and says whether the machine had to wait for the one before.
    pub fn print(&mut self, code: u8) -> Result<bool> {
        if self.is_echo(code) {
            return Ok(false);
        }
        let had_to_wait = self.wait_until_free()?;
        match code {
            0 => return Ok(had_to_wait),
            b'\r' if !self.is_terminal => return Ok(had_to_wait),
            b'\n' if self.is_terminal => self.waiting.extend(b"\r\n"),
            FORM_FEED if self.is_terminal => self.waiting.extend(CLEAR_SCREEN),
            // A teletype ignored the codes that would give orders to a terminal.
            _ if self.is_terminal && code.is_ascii_control() && !matches!(code, BELL | BACKSPACE | b'\t' | b'\r') => {}
            _ => self.waiting.push(code),
        }
        if self.is_terminal && !code.is_ascii_control() {
            self.last_line.truncate(if self.is_line_open { BREAK.len() } else { 0 });
            self.last_line.push(code.to_ascii_uppercase());
        }
        self.is_line_open = code != b'\n' && !(code == FORM_FEED && self.is_terminal);
        Ok(had_to_wait)
    }

    /// Whether the paper ends with the message of BREAK or STOP.
    pub fn has_printed_break(&self) -> bool {
        self.last_line.starts_with(BREAK)
    }

    fn wait_until_free(&mut self) -> Result<bool> {
        let Some(character_time) = self.character_time.filter(|_| !signals::terminated()) else { return Ok(false) };
        self.flush()?;
        let now = Instant::now();
        let start = self.free_at.max(now);
        self.free_at = start + character_time;
        std::thread::sleep(start - now);
        Ok(start > now)
    }

    /// Leaves out the machine's echo of a line that is already on the paper.
    pub fn skip_echo(&mut self, line: &str) {
        (self.echo, self.is_line_open) = (line.bytes().collect(), false);
    }

    fn is_echo(&mut self, code: u8) -> bool {
        match self.echo.front() {
            None => return false,
            Some(&expected) if expected == code => _ = self.echo.pop_front(),
            Some(_) if code.is_ascii_control() && code != b'\n' => {}
            // The line was too long for the machine, which has cut or folded it.
            Some(_) => {
                self.echo.clear();
                return code == b'\n';
            }
        }
        true
    }

    /// Ends the line, unless nothing has been printed on it.
    pub fn close_line(&mut self) -> Result<()> {
        if self.is_line_open {
            self.print(b'\n')?;
        }
        self.flush()
    }

    /// Sends what has been printed on its way.
    pub fn flush(&mut self) -> Result<()> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        output::print_bytes(&std::mem::take(&mut self.waiting))
    }
}
