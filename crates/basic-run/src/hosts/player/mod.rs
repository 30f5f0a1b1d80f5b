//! What the window and the terminal share: a frame at a time, live keys and the hotkeys.

mod hotkey;
mod stick;
mod typist;

use std::time::{Duration, Instant};

use basic_machines::{Awaiting, Input, Key, Machine};

pub use self::hotkey::Hotkey;
use self::stick::Stick;
use self::typist::{Stroke, Typist, is_modifier};
use super::pace::{Pace, Speed};
use super::{Console, Host, HostOptions, Pause, Watcher, advance};
use crate::error::Result;
use crate::session::Session;
use crate::{output, signals};

const FAST_FORWARD: f64 = 10.0;
/// Above this speed a key that is held as briefly as fingers can would repeat, so every press is a tap.
const FASTEST_HOLDING: Speed = Speed(3.0);
const MESSAGE_TIME: Duration = Duration::from_secs(3);
/// The emulated seconds that a press of the rewind key takes back.
const REWIND: f64 = 2.0;
/// While the key repeats, time runs back this many times as fast as it ran forward.
const REWIND_RATE: f64 = 8.0;

/// Somewhere to show a screen and get keys from.
pub trait Screen {
    /// What the user has done since the last call.
    fn actions(&mut self) -> Vec<Action>;

    /// Shows the machine, with our own words over it.
    fn show(&mut self, machine: &dyn Machine, overlay: &Overlay) -> Result<()>;
}

/// Something that the user does.
#[derive(Debug, PartialEq)]
pub enum Action {
    Press(Key),
    Release(Key),
    /// A press whose release will not be reported.
    Tap(Key),
    Paste(String),
    Hotkey(Hotkey),
    /// Ctrl-C in a terminal: BREAK, or at the prompt the way out.
    Interrupt,
}

/// Our own words on the screen.
#[derive(Clone, Default, PartialEq)]
pub struct Overlay {
    /// A message at the foot.
    pub status: Option<String>,
    /// The rows of the menu, if it is open.
    pub menu: Vec<String>,
}

impl Overlay {
    /// The status, cut into rows of that many columns.
    pub fn status_rows(&self, columns: usize) -> Vec<String> {
        let symbols: Vec<char> = self.status.iter().flat_map(|status| status.chars()).collect();
        symbols.chunks(columns.max(1)).map(String::from_iter).collect()
    }
}

/// Plays a machine on a [`Screen`].
pub struct Player {
    screen: Box<dyn Screen>,
    console: Console,
    speed: Speed,
    pace: Pace,
    /// The cycle at which the frame that is being run ends.
    target: u64,
    typist: Typist,
    stick: Stick,
    is_paused: bool,
    is_fast: bool,
    is_menu_open: bool,
    has_quit: bool,
    message: Option<(String, Instant)>,
    last_rewind: Option<Instant>,
}

impl Player {
    pub fn new(screen: Box<dyn Screen>, session: &mut Session, options: &HostOptions, console: Console) -> Self {
        let (spec, now) = (session.spec(), session.machine().now());
        if !options.mute {
            session.open_speaker();
        }
        if console == Console::Free {
            session.timeline().keep_history();
        }
        let speed = options.speed.unwrap_or(Speed::PERIOD);
        Self {
            screen,
            console,
            speed,
            pace: Pace::new(spec.clock_hz, speed, now),
            target: now,
            typist: Typist::default(),
            stick: Stick::new(options.joystick.map(|number| number - 1)),
            is_paused: false,
            is_fast: false,
            is_menu_open: false,
            has_quit: false,
            message: None,
            last_rewind: None,
        }
    }

    /// Runs as many of the machine's frames as fall within one of the screen's.
    fn run_frames(&mut self, session: &mut Session, watcher: &mut dyn Watcher) -> Result<Option<Pause>> {
        let frame = frame_time(session);
        let deadline = Instant::now() + frame;
        loop {
            self.choose_speed(session);
            if session.machine().now() >= self.target {
                self.target += self.pace.slice(frame.as_secs_f64());
            }
            for input in self.typist.inputs(session.seconds(), is_reading_line(session)) {
                session.input(self.stick.translate(input));
            }
            let pause = advance(session, self.target, watcher)?;
            if pause.is_some() || self.pace.due(self.target) + frame / 2 >= deadline || Instant::now() >= deadline {
                return Ok(pause);
            }
        }
    }

    fn choose_speed(&mut self, session: &mut Session) {
        let mut speed = Speed(self.speed.0 * if self.is_fast { FAST_FORWARD } else { 1.0 });
        // Nothing is gained by waiting for a person faster.
        if speed > Speed::PERIOD
            && is_reading_line(session)
            && !session.has_time_limit()
            && !session.timeline().has_inputs_to_come()
        {
            speed = Speed::PERIOD;
        }
        if speed != self.pace.speed() {
            self.pace = Pace::new(session.spec().clock_hz, speed, self.target);
        }
        session.set_audible(speed == Speed::PERIOD);
    }

    fn heed_user(&mut self, session: &mut Session) {
        for action in self.screen.actions() {
            match action {
                Action::Release(key) => self.typist.push(Stroke::Release(key)),
                Action::Hotkey(hotkey) => self.obey(hotkey, session),
                Action::Interrupt => {
                    self.has_quit |= session.is_replay() || session.machine().awaiting() == Awaiting::Command;
                    self.typist.push(Stroke::Tap(Key::Break));
                }
                Action::Press(key) | Action::Tap(key) if self.is_menu_open && !is_modifier(key) => {
                    let chosen = if let Key::Symbol(letter) = key { Hotkey::on_letter(letter) } else { None };
                    self.obey(chosen.unwrap_or(Hotkey::Menu), session);
                }
                Action::Press(key) if is_modifier(key) || self.pace.speed() <= FASTEST_HOLDING => {
                    self.typist.push(Stroke::Press(key));
                }
                Action::Press(key) | Action::Tap(key) => self.typist.push(Stroke::Tap(key)),
                Action::Paste(text) => {
                    self.typist.push(Stroke::Other(Input::Type(text.replace("\r\n", "\n").replace('\r', "\n"))));
                }
            }
        }
    }

    fn obey(&mut self, hotkey: Hotkey, session: &mut Session) {
        self.is_menu_open = hotkey == Hotkey::Menu && !self.is_menu_open;
        match hotkey {
            Hotkey::Menu => {}
            Hotkey::Quit => self.has_quit = true,
            Hotkey::Pause => self.is_paused ^= true,
            Hotkey::FastForward => self.is_fast ^= true,
            Hotkey::Joystick => self.move_stick(session),
            Hotkey::Screenshot => {
                self.report(session.save_screenshot().map(|path| format!("saved {}", path.display())))
            }
            Hotkey::SaveState => {
                self.let_go(session);
                self.report(session.save_state().map(|path| format!("saved {}", path.display())));
            }
            Hotkey::Rewind | Hotkey::LoadState if self.console == Console::Taken => {
                self.tell("use the debugger's back")
            }
            Hotkey::LoadState => {
                self.report(session.load_state().map(|path| format!("loaded {}", path.display())));
                self.let_go(session);
                self.start_from_here(session);
            }
            Hotkey::Rewind => {
                let since_last = self.last_rewind.replace(Instant::now()).map(|last| last.elapsed().as_secs_f64());
                session.rewind(session.cycles(since_last.map_or(REWIND, |seconds| REWIND.min(seconds * REWIND_RATE))));
                self.let_go(session);
                self.start_from_here(session);
                let seconds = session.seconds() as u64;
                self.tell(&format!("back to {}:{:02}", seconds / 60, seconds % 60));
            }
        }
    }

    fn move_stick(&mut self, session: &mut Session) {
        self.let_go(session);
        let next = self.stick.number.map_or(0, |number| number + 1);
        self.stick = Stick::new((next < session.spec().joysticks).then_some(next));
        self.tell(&match self.stick.number {
            Some(number) => format!("cursor keys and Tab are joystick {}", number + 1),
            None if next == 0 => "this machine has no joystick".to_owned(),
            None => "joystick off".to_owned(),
        });
    }

    fn let_go(&mut self, session: &mut Session) {
        session.release_keys();
        (self.typist, self.stick) = (Typist::default(), Stick::new(self.stick.number));
    }

    fn start_from_here(&mut self, session: &Session) {
        self.target = session.machine().now();
        self.pace.restart(self.target);
    }

    fn tell(&mut self, message: &str) {
        self.message = Some((message.to_owned(), Instant::now()));
    }

    fn report(&mut self, outcome: Result<String>) {
        let message = outcome.unwrap_or_else(|error| error.to_string());
        output::note(&message);
        self.tell(&message);
    }

    fn show(&mut self, session: &mut Session) -> Result<()> {
        if let Some(news) = session.take_news() {
            self.tell(&output::escape(&news));
        }
        let message = self.message.as_ref().filter(|(_, since)| since.elapsed() < MESSAGE_TIME);
        let state = if self.is_paused { Some("paused (F9)") } else { self.is_fast.then_some("fast-forward (F10)") };
        let status = message.map(|(message, _)| message.as_str()).or(state).map(str::to_owned);
        let menu = if self.is_menu_open { hotkey::menu(session.spec()) } else { Vec::new() };
        self.screen.show(session.machine(), &Overlay { status, menu })
    }
}

impl Host for Player {
    fn play(&mut self, session: &mut Session, watcher: &mut dyn Watcher) -> Result<Pause> {
        loop {
            self.heed_user(session);
            if self.has_quit || signals::terminated() {
                return Ok(Pause::Closed);
            }
            if self.is_paused || self.is_menu_open {
                if signals::take_interrupt() {
                    return Ok(Pause::Interrupted);
                }
                self.stand_by(session)?;
                std::thread::sleep(frame_time(session));
            } else if let Some(pause) = self.run_frames(session, watcher)? {
                return Ok(pause);
            } else {
                self.show(session)?;
                self.pace.wait_for(self.target);
            }
        }
    }

    fn stand_by(&mut self, session: &mut Session) -> Result<bool> {
        self.heed_user(session);
        self.start_from_here(session);
        self.show(session).map(|()| !self.has_quit)
    }

    fn offers_prompt(&self) -> bool {
        true
    }

    fn conclude(&mut self, session: &mut Session) -> Result<()> {
        // A saved state must not have a key stuck down.
        session.release_keys();
        Ok(())
    }
}

fn frame_time(session: &Session) -> Duration {
    let spec = session.spec();
    Duration::from_secs_f64(spec.frame_cycles.unwrap_or_default() as f64 / spec.clock_hz)
}

fn is_reading_line(session: &Session) -> bool {
    matches!(session.machine().awaiting(), Awaiting::Answer | Awaiting::Command)
}
