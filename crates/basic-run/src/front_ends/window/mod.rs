//! A machine's screen in a window.

mod canvas;
mod icon;
mod keys;
#[cfg(target_os = "linux")]
mod lost_display;
#[cfg_attr(windows, path = "platform/windows.rs")]
#[cfg_attr(target_os = "macos", path = "platform/macos.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "platform/x11.rs")]
mod platform;

use std::time::{Duration, Instant};

use basic_machines::Picture;
use basic_session::{Action, Hotkey, Overlay, Session};
use minifb::{ScaleMode, WindowOptions};

use self::keys::Keys;
use super::live::Screen;
use crate::error::{Error, Result};
use crate::run::Run;

/// We are not told when the window is uncovered, so even a still picture is sent this often.
const REPAINT: Duration = Duration::from_millis(250);

/// An open window.
pub struct Window {
    window: minifb::Window,
    keys: Keys,
    was_active: bool,
    /// The machine's picture, and the one before it.
    pictures: [Picture; 2],
    overlay: Overlay,
    canvas: Picture,
    painted: Instant,
}

impl Window {
    /// Opens one, or says why it cannot.
    pub fn open(run: &Run, scale: u8) -> std::result::Result<Self, String> {
        if cfg!(all(unix, not(target_os = "macos"))) && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
            return Err("DISPLAY is not set".into());
        }
        let (spec, picture) = (run.session.spec(), run.session.picture());
        let (width, height) = canvas::scaled_size(&picture, spec.pixel_aspect, scale.into());
        let title = format!("{}{} (F12 for help)", run.name().map_or(String::new(), |name| name + " - "), spec.title);
        let options = WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
        let mut window = minifb::Window::new(&title, width, height, options).map_err(|cause| match cause {
            // minifb tells its failures apart only in words.
            minifb::Error::WindowCreate(cause) if cause.contains("XOpenDisplay") => {
                "the display does not answer".into()
            }
            minifb::Error::WindowCreate(cause) => cause,
            other => other.to_string(),
        })?;
        #[cfg(target_os = "linux")]
        lost_display::survive(&window);
        // minifb's limit on the frame rate is inexact, so the player paces the frames.
        window.set_target_fps(0);
        let keys = Keys::listen(&mut window, platform::COMPOSER, super::live::pastes_on_control_v(spec));
        platform::set_icon(&mut window, &icon::picture());
        let (pictures, overlay, canvas) = Default::default();
        Ok(Self { window, keys, was_active: false, pictures, overlay, canvas, painted: Instant::now() })
    }
}

impl Screen for Window {
    fn actions(&mut self) -> Vec<Action> {
        platform::alt_key().into_iter().for_each(|is_down| self.keys.report_alt(is_down));
        self.window.update();
        let mut actions = self.keys.actions();
        // A key that comes up in another window is never reported.
        if std::mem::replace(&mut self.was_active, platform::has_keyboard(&mut self.window)) && !self.was_active {
            actions.extend(self.keys.release_all());
        }
        actions.extend((!self.window.is_open()).then_some(Action::Hotkey(Hotkey::Quit)));
        actions
    }

    fn show(&mut self, session: &Session, overlay: &Overlay) -> Result<()> {
        self.pictures.swap(0, 1);
        session.draw(&mut self.pictures[0]);
        let (width, height) = self.window.get_size();
        let is_resized = (width, height) != (self.canvas.width, self.canvas.height);
        if is_resized || self.pictures[0] != self.pictures[1] || *overlay != self.overlay {
            if is_resized || *overlay != self.overlay {
                self.canvas.reset(width, height, 0);
                self.overlay = overlay.clone();
            }
            canvas::scale(&mut self.canvas, &self.pictures[0], session.spec().pixel_aspect);
            canvas::annotate(&mut self.canvas, overlay);
        } else if self.painted.elapsed() < REPAINT {
            return Ok(());
        }
        self.painted = Instant::now();
        if self.canvas.pixels.is_empty() {
            return Ok(());
        }
        let outcome = self.window.update_with_buffer(&self.canvas.pixels, width, height);
        outcome.map_err(|cause| Error::new(format_args!("cannot draw the window: {cause}")))
    }
}
