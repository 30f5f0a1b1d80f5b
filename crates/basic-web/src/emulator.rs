//! A machine that is being played: real time and keys go in, and pictures, paper, sound and saved files come out.

use std::time::Duration;

use basic_analysis::{Explanation, Source, explain_refusal};
use basic_machines::{Awaiting, Fault, Input, Key, Picture, Step};
use basic_media::Listing;
use basic_page::Project;
use basic_session::{Action, Hotkey, Pause, Player, PlayerSettings, Session, Unwatched, Watcher};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::debugging::{Debugging, Motion};
use crate::json::{Result, message, parse};
use crate::paper::Paper;
use crate::picture::Image;
use crate::saves::Saves;

/// The milliseconds for which one call may run the machine, so that keys and pictures keep flowing at any speed.
const BUDGET: f64 = 12.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

/// Something that the user does.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Command {
    Press(Key),
    Release(Key),
    Tap(Key),
    Paste(String),
    Pause(bool),
    FastForward,
    /// Goes back that many seconds, or on a teletype to before the last answer.
    Rewind(f64),
    /// Chooses the next meaning for the arrows.
    Arrows,
    Artifacts,
    /// Closes the files that are open, as far as the storage is concerned.
    Flush,
    Breakpoints(Vec<u16>),
    Move(Motion),
}

/// A run of a project.
#[wasm_bindgen]
pub struct Emulator {
    session: Session,
    player: Player,
    listing: Option<Listing>,
    debugging: Option<Debugging>,
    saves: Saves,
    paper: Paper,
    /// The cycles at which a teletype was given its lines.
    answers: Vec<u64>,
    is_paused: bool,
    has_ended: bool,
    /// Why the program last failed, until it runs again.
    fault: Option<Explanation>,
    shown: Picture,
}

/// What a project's text says, unless it is blank.
///
/// # Errors
/// If the text cannot be read, or has lines that its machine would not have let anyone type.
pub(crate) fn runnable(project: &Project) -> Result<Option<Listing>> {
    if project.text.trim().is_empty() {
        return Ok(None);
    }
    let (listing, media) = (project.listing().map_err(message)?, project.media().map_err(message)?);
    let is_from_tape = |line| media.program().is_some_and(|saved| saved.lines.contains(line));
    if listing.refused().iter().all(|refusal| is_from_tape(refusal.line)) {
        return Ok(Some(listing));
    }
    let row = |it: Explanation| {
        let details = it.labels.into_iter().map(|label| label.message).chain(it.help);
        [it.title].into_iter().chain(details).collect::<Vec<_>>().join(": ")
    };
    Err(explain_refusal(&listing).into_iter().rev().map(row).collect::<Vec<_>>().join("\n"))
}

#[wasm_bindgen]
impl Emulator {
    /// Starts a project, with the files that it saved before. Under the debugger it can be stopped and stepped.
    #[wasm_bindgen(constructor)]
    pub fn new(project: &str, seed: u32, saves: &str, is_debugged: bool) -> Result<Self> {
        let (project, saves): (Project, _) = (parse(project)?, Saves::new(saves)?);
        let listing = runnable(&project)?;
        let mut session = project.start(listing.as_ref(), seed.into(), saves.folder.clone()).map_err(message)?;
        session.listen();
        let player = Player::new(&mut session, PlayerSettings::default());
        let debugging = is_debugged.then(|| Debugging::new(&mut session));
        let (paper, answers, fault, shown) = Default::default();
        Ok(Self {
            session,
            player,
            listing,
            debugging,
            saves,
            paper,
            answers,
            is_paused: false,
            has_ended: false,
            fault,
            shown,
        })
    }

    /// Does what the user did.
    pub fn obey(&mut self, command: &str) -> Result<()> {
        match parse(command)? {
            Command::Press(key) => self.act(Action::Press(key)),
            Command::Release(key) => self.act(Action::Release(key)),
            Command::Tap(key) => self.act(Action::Tap(key)),
            Command::Paste(text) => self.act(Action::Paste(text)),
            Command::Pause(true) => self.is_paused = true,
            Command::Pause(false) => self.go(Motion::Onward),
            Command::FastForward => self.act(Action::Hotkey(Hotkey::FastForward)),
            Command::Rewind(seconds) => self.rewind(seconds),
            Command::Arrows => self.act(Action::Hotkey(Hotkey::Arrows)),
            Command::Artifacts => self.act(Action::Hotkey(Hotkey::Artifacts)),
            Command::Flush => self.flush(),
            Command::Breakpoints(lines) => {
                self.debugging.iter_mut().for_each(|debugging| debugging.set_breakpoints(&lines, &mut self.session))
            }
            Command::Move(motion) => self.go(motion),
        }
        Ok(())
    }

    /// Lets that many milliseconds pass, and says how things stand.
    pub fn advance(&mut self, elapsed: f64) -> String {
        let elapsed = Duration::try_from_secs_f64(elapsed / 1000.0).unwrap_or_default();
        if self.is_paused {
            self.player.stand_by(&self.session, elapsed);
        } else {
            self.run(elapsed);
        }
        self.paper.print(self.session.take_paper());
        // The events are dropped, since the player shows their notes as its messages.
        self.session.take_events();
        json!({
            "isPaused": self.is_paused,
            "isFast": self.player.is_fast(),
            "isReadingLine": self.session.is_reading_line(),
            "isAtPrompt": self.session.machine().awaiting() == Awaiting::Command,
            "seconds": self.session.seconds(),
            "message": self.player.overlay(&mut self.session).status,
            "fault": self.fault,
            "paper": self.paper.take_changes(),
            "saves": self.saves.take_changes(),
        })
        .to_string()
    }

    /// The picture, if it has changed since the last call.
    pub fn take_image(&mut self) -> Option<Image> {
        let picture = self.session.picture();
        (picture != self.shown).then(|| {
            self.shown = picture;
            Image::from(&self.shown)
        })
    }

    /// The sound since the last call. There is none at any but the original's speed.
    pub fn take_samples(&mut self) -> Vec<f32> {
        Some(self.session.take_samples()).filter(|_| self.player.is_audible()).unwrap_or_default()
    }

    /// The screen as characters, for those who cannot see it.
    pub fn screen_text(&self) -> String {
        self.session.machine().text().to_string()
    }

    /// Where the program stands, its variables and stack, and where its time has gone.
    pub fn inspect(&mut self) -> String {
        self.debugging.as_mut().map_or(Value::Null, |debugging| debugging.inspect(&mut self.session)).to_string()
    }

    /// The value of an expression, or all of an array.
    pub fn evaluate(&mut self, expression: &str) -> Result<String> {
        let debugging = self.debugging.as_mut().ok_or("the run has no debugger")?;
        debugging.evaluate(expression, &mut self.session).map(|value| value.to_string())
    }
}

impl Emulator {
    fn run(&mut self, elapsed: Duration) {
        let watcher: &mut dyn Watcher = match &mut self.debugging {
            Some(debugging) => debugging,
            None => &mut Unwatched,
        };
        let deadline = milliseconds() + BUDGET;
        match self.player.advance(&mut self.session, elapsed, watcher, || milliseconds() < deadline) {
            Some(Pause::Ready(fault)) => self.end(fault.as_deref()),
            Some(Pause::Halted) => self.is_paused = true,
            // A teletype's clock stands still while it waits, and that time is not made up afterwards.
            Some(Pause::Waiting) => self.player.stand_by(&self.session, Duration::ZERO),
            _ => {}
        }
    }

    fn end(&mut self, fault: Option<&Fault>) {
        let program = self.session.machine().basic().program();
        let source = Source { dialect: self.session.dialect(), program: &program, listing: self.listing.as_ref() };
        self.fault = fault.filter(|fault| fault.place.is_some()).map(|fault| source.explain(fault));
        // Flushing after each command would keep a copy of the program for every line that is typed.
        if self.listing.is_some() && !std::mem::replace(&mut self.has_ended, true) {
            self.flush();
        }
        self.debugging.iter_mut().for_each(|debugging| _ = debugging.go(Motion::Onward, &mut self.session));
    }

    fn flush(&mut self) {
        if let Err(cause) = self.session.flush() {
            self.player.tell(&cause.to_string());
        }
    }

    /// A teletype's clock stands still until it has a key, so its keys cannot wait their turn with the player.
    fn act(&mut self, action: Action) {
        match action {
            Action::Paste(line) if !self.session.spec().has_screen() => {
                self.answers.push(self.session.machine().now());
                self.session.input(Input::Type(line));
            }
            Action::Tap(key) if !self.session.spec().has_screen() => {
                self.session.input(Input::Press(key));
                self.session.input(Input::Release(key));
            }
            // None of the hotkeys that are passed on makes a request.
            action => _ = self.player.act(&mut self.session, action),
        }
    }

    fn go(&mut self, motion: Motion) {
        match self.debugging.as_mut().map_or(Ok(()), |debugging| debugging.go(motion, &mut self.session)) {
            Ok(()) if motion.is_backwards() => {
                self.is_paused = true;
                self.follow_jump();
            }
            Ok(()) => self.is_paused = false,
            Err(cause) => self.player.tell(&cause),
        }
    }

    fn rewind(&mut self, seconds: f64) {
        let now = self.session.machine().now();
        let last_answer = self.answers.pop().filter(|_| self.session.is_reading_line());
        let time = last_answer.map_or(now.saturating_sub(self.session.cycles(seconds)), |at| at.saturating_sub(1));
        let step = self.debugging.as_ref().map_or(Step::Never, Watcher::step);
        self.session.timeline().rewind(time, step);
        self.player.follow_rewind(&mut self.session);
        self.follow_jump();
    }

    fn follow_jump(&mut self) {
        let now = self.session.machine().now();
        self.session.follow_jump();
        self.paper.print(self.session.take_paper());
        self.paper.wind_back(now);
        self.answers.retain(|&at| at <= now);
        self.fault = None;
    }
}
