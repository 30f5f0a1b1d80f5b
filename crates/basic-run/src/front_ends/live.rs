//! What the window and the terminal share: they give a player the wall clock, the user's keys, a speaker and files.

use std::path::PathBuf;
use std::time::Instant;

use basic_machines::{Key, Spec};
use basic_session::{Action, Overlay, Pause, Player, PlayerSettings, Request, Session, Speed, Watcher};

use super::stopwatch::Stopwatch;
use super::{Console, DisplayOptions, FrontEnd};
use crate::error::{Error, Result};
use crate::run::Run;
use crate::{output, signals};

/// Somewhere to show a screen and get keys from.
pub trait Screen {
    /// What the user has done since the last call.
    fn actions(&mut self) -> Vec<Action>;

    /// Shows the machine, with our own words over it.
    fn show(&mut self, session: &Session, overlay: &Overlay) -> Result<()>;
}

/// Whether Ctrl+V is free to paste: it is not, where Ctrl is one of the machine's keys.
pub fn pastes_on_control_v(spec: &Spec) -> bool {
    !spec.keyboard.has(Key::Control)
}

/// Pastes what is on the clipboard.
pub fn paste() -> Option<Action> {
    let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
    text.inspect_err(|_| output::note("there is no text on the clipboard")).ok().map(Action::Paste)
}

/// Plays a run on a [`Screen`].
pub struct Live {
    screen: Box<dyn Screen>,
    player: Player,
    stopwatch: Stopwatch,
    /// The sound card is opened when sound is first wanted, and tried only once.
    has_tried_speaker: bool,
    has_quit: bool,
    /// Why the listing did not load. It stays in sight, since the user may be looking at an editor when it comes.
    load_error: Option<String>,
}

impl Live {
    pub fn new(screen: Box<dyn Screen>, run: &mut Run, options: &DisplayOptions, console: Console) -> Self {
        let settings = PlayerSettings {
            speed: options.speed.unwrap_or(Speed::PERIOD),
            arrows: options.arrows(),
            is_muted: options.mute,
            is_debugged: console == Console::Taken,
        };
        let player = Player::new(&mut run.session, settings);
        Self {
            screen,
            player,
            stopwatch: Stopwatch::start(),
            has_tried_speaker: false,
            has_quit: false,
            load_error: None,
        }
    }

    fn take_actions(&mut self, run: &mut Run) {
        for action in self.screen.actions() {
            if let Some(request) = self.player.act(&mut run.session, action) {
                self.serve(request, run);
            }
        }
        if !self.player.is_muted() && !std::mem::replace(&mut self.has_tried_speaker, true) {
            run.open_speaker();
        }
    }

    /// Carries out what a hotkey asks for, tells the user, and says whether it worked.
    fn serve(&mut self, request: Request, run: &mut Run) -> bool {
        let did = |verb: &'static str| move |path: PathBuf| format!("{verb} {}", path.display());
        let outcome = match request {
            Request::Quit => {
                self.has_quit = true;
                return true;
            }
            Request::Screenshot => run.save_screenshot().map(did("saved")),
            Request::SaveState => run.save_state().map(did("saved")),
            Request::LoadState => run.load_state().map(did("loaded")),
            Request::Reload => run.reload().map(did("loaded")),
            Request::Restart => run.restart().map(|()| "started again".to_owned()),
        };
        if outcome.is_ok() && matches!(request, Request::LoadState | Request::Reload | Request::Restart) {
            self.player.follow_jump(&mut run.session);
        }
        let message = match &outcome {
            Ok(message) | Err(Error::Message(message)) => {
                output::note(message);
                message.clone()
            }
            Err(error) => {
                output::report(error);
                anstream::adapter::strip_str(&error.to_string()).to_string().lines().next().unwrap_or_default().into()
            }
        };
        self.player.tell(&message);
        if request == Request::Reload {
            self.load_error = (outcome.is_err() && run.reloads_on_save()).then_some(message);
        }
        outcome.is_ok()
    }

    fn show(&mut self, run: &mut Run) -> Result<()> {
        let mut overlay = self.player.overlay(&mut run.session);
        overlay.status = overlay.status.or(self.load_error.clone()).map(|status| output::escape(&status).into_owned());
        self.screen.show(&run.session, &overlay)
    }
}

impl FrontEnd for Live {
    fn play(&mut self, run: &mut Run, watcher: &mut dyn Watcher) -> Result<Pause> {
        loop {
            self.take_actions(run);
            let pause = self.has_quit.then_some(Pause::Closed).or_else(signals::pause);
            if let Some(pause) = pause.or_else(|| run.is_saved().then_some(Pause::Halted)) {
                return Ok(pause);
            }
            let deadline = Instant::now() + Player::frame_time(&run.session);
            let has_time = || Instant::now() < deadline;
            let pause = self.player.advance(&mut run.session, self.stopwatch.lap(), watcher, has_time);
            run.deliver(self.player.is_audible())?;
            if let Some(pause) = pause {
                return Ok(pause);
            }
            self.show(run)?;
            std::thread::sleep(self.player.rest(&run.session).saturating_sub(self.stopwatch.elapsed()));
        }
    }

    fn stand_by(&mut self, run: &mut Run) -> Result<bool> {
        self.take_actions(run);
        self.player.stand_by(&run.session, self.stopwatch.lap());
        self.show(run).map(|()| !self.has_quit)
    }

    fn offers_prompt(&mut self, _: &Run) -> bool {
        true
    }

    fn has_user(&self) -> bool {
        true
    }

    fn reload(&mut self, run: &mut Run) -> Result<bool> {
        Ok(self.serve(Request::Reload, run))
    }

    fn conclude(&mut self, run: &mut Run) -> Result<()> {
        // A saved state must not have a key stuck down.
        run.session.release_keys();
        Ok(())
    }
}
