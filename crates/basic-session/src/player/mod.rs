//! Live play, as the window, the terminal and the browser share it: a frame at a time, with keys and hotkeys.

mod help;
mod hotkey;
mod overlay;
mod steering;
mod typist;

use std::time::Duration;

use basic_machines::{Awaiting, Key};

pub use self::help::Help;
pub use self::hotkey::Hotkey;
pub use self::overlay::Overlay;
pub use self::steering::Arrows;
use self::steering::Steering;
use self::typist::{Stroke, Typist, is_modifier};
use crate::pace::{Pace, Speed};
use crate::session::Session;
use crate::watcher::{Pause, Watcher};

const FAST_FORWARD: f64 = 10.0;
/// A machine takes only a few keys a second, so while it reads a line and keys are waiting it runs at this speed.
const TYPING_SPEED: Speed = Speed(20.0);
/// Above this speed a key that is held as briefly as fingers can would repeat, so every press is a tap.
const FASTEST_HOLDING: Speed = Speed(3.0);
/// How long an editing key is held before it repeats, and the time between its repeats.
const KEY_REPEAT: (Duration, Duration) = (Duration::from_millis(450), Duration::from_millis(60));
const MESSAGE_TIME: Duration = Duration::from_secs(3);
/// The emulated seconds that a press of the rewind key takes back.
const REWIND: f64 = 2.0;
/// While the key repeats, time runs back this many times as fast as it ran forward.
const REWIND_RATE: f64 = 8.0;
/// The length of a frame on a machine that has no screen.
const TELETYPE_FRAME: Duration = Duration::from_millis(20);

/// Something that the user does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A key goes down.
    Press(Key),
    /// A key comes up.
    Release(Key),
    /// A press whose release will not be reported.
    Tap(Key),
    /// Text is pasted.
    Paste(String),
    /// One of our own keys is pressed.
    Hotkey(Hotkey),
    /// Ctrl-C in a terminal: BREAK, or at the prompt the way out.
    Interrupt,
}

/// Something that the user has asked for and that only a front end can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// To keep the picture.
    Screenshot,
    /// To keep [`Session::save_state`].
    SaveState,
    /// To [restart](Session::restart) from the state that was kept.
    LoadState,
    /// To start the program again as it was loaded.
    Restart,
    /// To read its file again and start that.
    Reload,
    /// To leave.
    Quit,
}

/// How a [`Player`] begins.
#[derive(Clone, Copy, Debug)]
pub struct PlayerSettings {
    /// The speed while it is not fast-forwarded.
    pub speed: Speed,
    /// What the arrows are; `None` finds out from the program.
    pub arrows: Option<Arrows>,
    /// Whether it is silent.
    pub is_muted: bool,
    /// Whether a debugger has charge of the run's past, so that no hotkey may change it.
    pub is_debugged: bool,
}

impl Default for PlayerSettings {
    fn default() -> Self {
        Self { speed: Speed::PERIOD, arrows: None, is_muted: false, is_debugged: false }
    }
}

/// Plays a [`Session`] in real time.
pub struct Player {
    settings: PlayerSettings,
    pace: Pace,
    /// The cycle at which the frame that is being run ends.
    target: u64,
    /// All the real time that has passed.
    clock: Duration,
    typist: Typist,
    /// The editing key that is held while a line is read, and when it next repeats.
    repeating: Option<(Key, Duration)>,
    steering: Steering,
    is_paused: bool,
    is_fast: bool,
    /// The page of the help, while that is open.
    help_page: Option<usize>,
    message: Option<(String, Duration)>,
    last_rewind: Option<Duration>,
}

impl Player {
    /// Takes a session over, and keeps its history for rewinding.
    pub fn new(session: &mut Session, settings: PlayerSettings) -> Self {
        if !settings.is_debugged {
            session.timeline().keep_history();
        }
        let now = session.machine().now();
        Self {
            settings,
            pace: Pace::new(session.spec().clock_hz, settings.speed, now),
            target: now,
            clock: Duration::ZERO,
            typist: Typist::default(),
            repeating: None,
            steering: Steering::new(settings.arrows, session.seconds()),
            is_paused: false,
            is_fast: false,
            help_page: None,
            message: None,
            last_rewind: None,
        }
    }

    /// Lets real time pass, and runs the frames that fall due. After each it asks whether the front end `has_time` for
    /// another, so that no speed and no program keeps it from its picture and its keys.
    pub fn advance(
        &mut self,
        session: &mut Session,
        elapsed: Duration,
        watcher: &mut dyn Watcher,
        mut has_time: impl FnMut() -> bool,
    ) -> Option<Pause> {
        if self.is_paused() {
            self.stand_by(session, elapsed);
            return None;
        }
        self.clock += elapsed;
        self.pace.pass(elapsed, self.target);
        self.repeat_key(session);
        self.choose_speed(session);
        while session.machine().now() < self.target || self.pace.time_until(self.target).is_zero() {
            let pause = self.run_frame(session, watcher);
            self.choose_speed(session);
            if pause.is_some() || !has_time() {
                return pause;
            }
        }
        None
    }

    /// Lets real time pass while the machine stands still.
    pub fn stand_by(&mut self, session: &Session, elapsed: Duration) {
        self.clock += elapsed;
        self.target = session.machine().now();
        self.pace.restart(self.target);
    }

    /// How long a front end may sleep before it calls [`Player::advance`] again.
    pub fn rest(&self, session: &Session) -> Duration {
        let frame = Self::frame_time(session);
        match self.pace.speed() {
            _ if self.is_paused() => frame,
            Speed::MAX => Duration::ZERO,
            // Above the original's speed, several frames are run for each that is shown.
            Speed(speed) => {
                let unshown = session.cycles(frame.as_secs_f64() * (speed - 1.0).max(0.0));
                self.pace.time_until(self.target.saturating_add(unshown))
            }
        }
    }

    /// How long the machine shows each picture.
    pub fn frame_time(session: &Session) -> Duration {
        let spec = session.spec();
        spec.frame_cycles.map_or(TELETYPE_FRAME, |cycles| Duration::from_secs_f64(cycles as f64 / spec.clock_hz))
    }

    /// Whether the session's samples should be played now: not while muted, nor at any but the original's speed.
    pub fn is_audible(&self) -> bool {
        !self.settings.is_muted && self.pace.speed() == Speed::PERIOD
    }

    /// Whether the machine stands still, because the user has paused it or is reading the help.
    pub fn is_paused(&self) -> bool {
        self.is_paused || self.help_page.is_some()
    }

    /// What the arrows and Tab are to the machine, once the user has chosen or the program has shown it.
    pub fn arrows(&self) -> Option<Arrows> {
        self.steering.arrows
    }

    /// Whether it is fast-forwarded.
    pub fn is_fast(&self) -> bool {
        self.is_fast
    }

    /// Whether the user has silenced it.
    pub fn is_muted(&self) -> bool {
        self.settings.is_muted
    }

    fn run_frame(&mut self, session: &mut Session, watcher: &mut dyn Watcher) -> Option<Pause> {
        if session.machine().now() >= self.target {
            self.target += self.pace.slice(Self::frame_time(session).as_secs_f64());
        }
        if session.spec().has_screen() {
            self.steering.look_ahead(session);
        }
        for input in self.typist.inputs(session.seconds(), session.is_reading_line(), session.machine().is_typing()) {
            let input = self.steering.translate(input, session);
            session.input(input);
        }
        session.advance(self.target, watcher)
    }

    fn choose_speed(&mut self, session: &Session) {
        let chosen = Speed(self.settings.speed.0 * if self.is_fast { FAST_FORWARD } else { 1.0 });
        let speed = if !session.is_reading_line() {
            chosen
        } else if self.typist.is_behind() || session.machine().is_typing() {
            Speed(chosen.0.max(TYPING_SPEED.0))
        } else if session.has_time_limit() || session.has_inputs_to_come() {
            chosen
        } else {
            // Nothing is gained by waiting for a person faster.
            Speed(chosen.0.min(Speed::PERIOD.0))
        };
        if speed != self.pace.speed() {
            self.pace = Pace::new(session.spec().clock_hz, speed, self.target);
        }
    }

    /// Most of the machines repeat no key, so we do it for those that edit a line.
    fn repeat_key(&mut self, session: &Session) {
        self.repeating.take_if(|_| !session.is_reading_line());
        if let Some((key, due)) = &mut self.repeating
            && *due <= self.clock
            && !self.typist.is_behind()
        {
            *due = self.clock + KEY_REPEAT.1;
            self.typist.push(Stroke::Tap(*key));
        }
    }

    /// Does what the user did, or hands it back if only the front end can.
    pub fn act(&mut self, session: &mut Session, action: Action) -> Option<Request> {
        match action {
            Action::Hotkey(hotkey) => return self.obey(hotkey, session),
            Action::Press(help::NEXT_PAGE) | Action::Tap(help::NEXT_PAGE) if self.help_page.is_some() => {
                self.help_page = self.help_page.map(|page| page + 1);
            }
            Action::Press(key) | Action::Tap(key) if self.help_page.is_some() && !is_modifier(key) => {
                let chosen = if let Key::Symbol(letter) = key { Hotkey::on_letter(letter) } else { None };
                return self.obey(chosen.unwrap_or(Hotkey::Help), session);
            }
            Action::Interrupt if session.is_replay() || session.machine().awaiting() == Awaiting::Command => {
                return Some(Request::Quit);
            }
            Action::Interrupt => self.typist.push(Stroke::Tap(Key::Break)),
            Action::Press(key) if typist::is_editing_key(key) && session.is_reading_line() => {
                self.repeating = Some((key, self.clock + KEY_REPEAT.0));
                self.typist.push(Stroke::Tap(key));
            }
            Action::Press(key) if is_modifier(key) || self.can_hold_keys(session) => {
                self.typist.push(Stroke::Press(key))
            }
            Action::Press(key) | Action::Tap(key) => self.typist.push(Stroke::Tap(key)),
            Action::Release(key) => {
                self.repeating.take_if(|(repeated, _)| *repeated == key);
                self.typist.push(Stroke::Release(key));
            }
            Action::Paste(text) => match basic_media::paste(&text, session.dialect()) {
                Ok(typed) => self.typist.push(Stroke::Text(typed)),
                Err(cause) => self.tell(&format!("nothing was pasted: {cause}")),
            },
        }
        None
    }

    /// While the typist is behind, the machine's time races, and a key that was held through that would repeat.
    fn can_hold_keys(&self, session: &Session) -> bool {
        self.pace.speed() <= FASTEST_HOLDING && !(session.is_reading_line() && self.typist.is_busy())
    }

    fn obey(&mut self, hotkey: Hotkey, session: &mut Session) -> Option<Request> {
        self.help_page = (hotkey == Hotkey::Help && self.help_page.is_none()).then_some(0);
        match hotkey {
            Hotkey::Help => {}
            Hotkey::Pause => self.is_paused ^= true,
            Hotkey::FastForward => self.is_fast ^= true,
            Hotkey::Mute => {
                self.settings.is_muted ^= true;
                self.tell(if self.settings.is_muted { "sound off" } else { "sound on" });
            }
            Hotkey::Artifacts if !session.spec().has_artifact_colour => {
                self.tell("this machine has no artifact colour")
            }
            Hotkey::Artifacts => {
                session.show_artifacts(!session.shows_artifacts());
                self.tell(if session.shows_artifacts() { "artifact colour on" } else { "artifact colour off" });
            }
            Hotkey::Arrows => {
                self.let_go(session);
                self.steering.choose_next(session);
            }
            Hotkey::Rewind | Hotkey::LoadState | Hotkey::Restart | Hotkey::Reload if self.settings.is_debugged => {
                self.tell("use the debugger's back, run or reload");
            }
            Hotkey::Rewind => self.rewind(session),
            Hotkey::SaveState => {
                self.let_go(session);
                return Some(Request::SaveState);
            }
            Hotkey::LoadState => return Some(Request::LoadState),
            Hotkey::Restart => return Some(Request::Restart),
            Hotkey::Reload => return Some(Request::Reload),
            Hotkey::Screenshot => return Some(Request::Screenshot),
            Hotkey::Quit => return Some(Request::Quit),
        }
        None
    }

    fn rewind(&mut self, session: &mut Session) {
        let since_last = self.last_rewind.replace(self.clock).map(|last| (self.clock - last).as_secs_f64());
        session.rewind(session.cycles(since_last.map_or(REWIND, |seconds| REWIND.min(seconds * REWIND_RATE))));
        self.follow_rewind(session);
    }

    /// As [`Player::follow_jump`], and says what time the session has been taken back to.
    pub fn follow_rewind(&mut self, session: &mut Session) {
        self.follow_jump(session);
        let seconds = session.seconds() as u64;
        self.tell(&format!("back to {}:{:02}", seconds / 60, seconds % 60));
    }

    /// Goes on from where the session now is, with no key held, after it has been restarted or taken back.
    pub fn follow_jump(&mut self, session: &mut Session) {
        self.let_go(session);
        self.stand_by(session, Duration::ZERO);
    }

    /// Lets go of every key, as when the front end loses the keyboard.
    pub fn let_go(&mut self, session: &mut Session) {
        session.release_keys();
        (self.typist, self.repeating) = (Typist::default(), None);
        self.steering.let_go();
    }

    /// Shows a message at the foot of the screen for a few seconds.
    pub fn tell(&mut self, message: &str) {
        self.message = Some((message.to_owned(), self.clock + MESSAGE_TIME));
    }

    /// Our own words, to be shown over the picture.
    pub fn overlay(&mut self, session: &mut Session) -> Overlay {
        for news in self.steering.news.take().into_iter().chain(session.take_news()) {
            self.tell(&news);
        }
        let message = self.message.as_ref().filter(|&&(_, until)| self.clock < until);
        let state = if self.is_paused { Some("paused (F9)") } else { self.is_fast.then_some("fast-forward (F10)") };
        let status = message.map(|(message, _)| message.as_str()).or(state).map(str::to_owned);
        Overlay { status, help: self.help_page.map(|page| Help { spec: session.spec(), page }) }
    }
}
