//! A machine's screen in the terminal.

mod grid;
mod keys;
mod mosaic;
mod raw_mode;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use basic_machines::{Machine, Picture};
use crossterm::event::{
    DisableBracketedPaste, EnableBracketedPaste, Event, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

use self::grid::Grid;
pub use self::raw_mode::RawMode;
use super::player::{Action, Overlay, Screen};
use crate::error::{Error, Result};
use crate::output;

/// A terminal, perhaps at the far end of a network, is sent no more than 25 pictures a second.
const REFRESH: Duration = Duration::from_millis(39);

/// The terminal's other screen, until this is dropped.
pub struct Terminal {
    raw: RawMode,
    reports_releases: bool,
    picture: Picture,
    shown: Grid,
    next_refresh: Instant,
}

impl Terminal {
    /// Whether there is a terminal that can show a screen.
    pub fn is_available() -> bool {
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    pub fn open() -> Result<Self> {
        if !Self::is_available() {
            return Err(Error::new("standard output is not a terminal that can show a screen; try --headless"));
        }
        let raw = RawMode::enter()?;
        output::hold_messages();
        let (picture, shown) = Default::default();
        let terminal = Self { raw, reports_releases: cfg!(windows), picture, shown, next_refresh: Instant::now() };
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, DisableLineWrap).map_err(Error::printing)?;
        // A terminal that knows neither of these ignores them.
        let releases =
            KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES | KeyboardEnhancementFlags::REPORT_EVENT_TYPES;
        let _ = execute!(io::stdout(), EnableBracketedPaste, PushKeyboardEnhancementFlags(releases));
        Ok(terminal)
    }

    fn compose(&mut self, machine: &dyn Machine, overlay: &Overlay) -> Grid {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24));
        let (columns, rows) = (usize::from(size.0), usize::from(size.1));
        let (mut grid, text) = (Grid::new(columns, rows), machine.text());
        let has_status_row = text.has_graphics || rows > text.rows.len();
        let room = rows - usize::from(has_status_row);
        if text.has_graphics {
            machine.draw(&mut self.picture);
            grid.place(&mosaic::cells(&self.picture, machine.spec().pixel_aspect, columns, room), room);
        } else {
            grid.place(&grid::framed(text, columns, room), room);
        }
        if has_status_row || overlay.status.is_some() {
            grid.write(0, rows - 1, overlay.status.as_deref().unwrap_or("F12 help   Esc or Ctrl-C break   F12 Q quit"));
        }
        let width = overlay.menu.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        for (index, row) in overlay.menu.iter().enumerate() {
            let (left, top) = (columns.saturating_sub(width + 2) / 2, rows.saturating_sub(overlay.menu.len()) / 2);
            grid.write(left, top + index, &format!(" {row:width$} "));
        }
        grid
    }
}

impl Screen for Terminal {
    fn actions(&mut self) -> Vec<Action> {
        let mut actions = Vec::new();
        for event in self.raw.events(Duration::ZERO) {
            match event {
                Event::Key(key) => {
                    // Such a terminal reports the release of some keys and not of others.
                    self.reports_releases |= key.is_release();
                    actions.extend(keys::actions(key, self.reports_releases));
                }
                Event::Paste(text) => actions.push(Action::Paste(text)),
                Event::Resize(..) => self.shown = Grid::default(),
                _ => {}
            }
        }
        actions
    }

    fn show(&mut self, machine: &dyn Machine, overlay: &Overlay) -> Result<()> {
        if Instant::now() < self.next_refresh {
            return Ok(());
        }
        self.next_refresh = Instant::now() + REFRESH;
        let grid = self.compose(machine, overlay);
        let changes = grid.changes_from(&self.shown);
        self.shown = grid;
        if changes.is_empty() { Ok(()) } else { output::print(changes) }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // If the terminal has gone there is nothing to restore.
        let _ = execute!(io::stdout(), DisableBracketedPaste, PopKeyboardEnhancementFlags);
        let _ = execute!(io::stdout(), ResetColor, EnableLineWrap, cursor::Show, LeaveAlternateScreen);
        output::release_messages();
    }
}
