//! One run of a machine: its inputs, its limits, its files and all that it puts out. A front end decides when it runs.

use basic_machines::{Awaiting, Input, KeyScript, Machine, Picture, Spec, Step, Stop};
use basic_syntax::{Dialect, Program};

use crate::error::SessionError;
use crate::files::{Files, Storage, TapeCounter};
use crate::host::{Event, SessionHost};
use crate::picture::Sheet;
use crate::recording::Recording;
use crate::start::Start;
use crate::state_file;
use crate::synth::Synth;
use crate::timeline::{Journal, Timeline};
use crate::watcher::{Pause, Watcher};

/// A run in progress.
pub struct Session {
    timeline: Timeline,
    host: SessionHost,
    dialect: &'static Dialect,
    start: Start,
    has_program: bool,
    /// Where the tape stands once the program has been loaded.
    first_tape_position: usize,
    tape_counter: TapeCounter,
    /// The cycle and the line start at which the run is over.
    last_cycle: u64,
    last_line: u64,
    is_replay: bool,
    is_traced: bool,
    shows_artifacts: bool,
    /// Whether the latest program or command ended in an error.
    has_failed: bool,
    /// Whether the prompt has had any input, so that the program may be the user's own work.
    has_used_prompt: bool,
    /// Whether a program has ended with input still to come, which the prompt gets if the run goes on.
    is_typed_ahead: bool,
    samples: Vec<f32>,
    /// The cycle up to which sound has been turned into samples.
    heard: u64,
    /// The cycles between the pictures of a film, and when the next is due.
    film: Option<(u64, u64)>,
}

impl Session {
    /// Begins a run.
    ///
    /// # Errors
    /// If the machine has no such option, the program does not fit, or the state is damaged.
    pub fn new(start: Start, storage: Storage) -> Result<Self, SessionError> {
        Self::with_journal(start, Journal::default(), storage)
    }

    /// Begins a run that repeats a recording, and takes no other input.
    ///
    /// # Errors
    /// As [`Session::new`].
    pub fn replay(recording: Recording, storage: Storage) -> Result<Self, SessionError> {
        let session = Self::with_journal(recording.start, recording.journal, storage)?;
        Ok(Self { last_cycle: recording.end, is_replay: true, ..session })
    }

    fn with_journal(start: Start, journal: Journal, storage: Storage) -> Result<Self, SessionError> {
        let first_tape_position = storage.tape_position;
        let state = start.state(first_tape_position)?;
        let mut host = SessionHost::new(Files::new(storage, state.dialect(), state.tape_position));
        host.safe_program = Some(state.machine.basic().program());
        Ok(Self {
            dialect: state.dialect(),
            has_program: match &start {
                Start::PowerOn(_, program) => program.is_some(),
                Start::State(_) => is_in_program(&*state.machine),
            },
            heard: state.machine.now(),
            timeline: Timeline::new(state.machine, journal),
            host,
            start,
            first_tape_position,
            tape_counter: TapeCounter::new(state.tape_position),
            last_cycle: u64::MAX,
            last_line: u64::MAX,
            is_replay: false,
            is_traced: false,
            shows_artifacts: true,
            has_failed: false,
            has_used_prompt: false,
            is_typed_ahead: false,
            samples: Vec::new(),
            film: None,
        })
    }

    /// Begins again on the same kind of machine, as to load a state. A recording starts again from there.
    ///
    /// # Errors
    /// As [`Session::new`], or if this is a replay or the machine is another. The run then goes on as it was.
    pub fn restart(&mut self, start: Start) -> Result<(), SessionError> {
        let state = start.state(self.first_tape_position)?;
        if self.is_replay || state.machine.spec() != self.spec() {
            return Err(SessionError::OtherRun);
        }
        self.keep_open_work();
        self.host.safe_program = Some(state.machine.basic().program());
        self.tape_counter = TapeCounter::new(state.tape_position);
        (self.dialect, self.start, self.has_used_prompt) = (state.dialect(), start, false);
        self.timeline.restart(state.machine);
        self.follow_jump();
        Ok(())
    }

    /// Ends the run after that many more emulated seconds, if nothing ends it before.
    pub fn limit_time(&mut self, seconds: f64) {
        self.last_cycle = self.last_cycle.min(self.machine().now().saturating_add(self.cycles(seconds)));
    }

    /// Ends the run as that many lines have started.
    pub fn limit_lines(&mut self, count: u64) {
        self.last_line = count;
    }

    /// Reports each line start from now on, as an [`Event::Line`].
    pub fn trace(&mut self) {
        self.is_traced = true;
    }

    /// Reports the picture at intervals of that many emulated seconds, as an [`Event::Frame`].
    pub fn film(&mut self, interval: f64) {
        self.film = Some((self.cycles(interval), self.machine().now() + self.cycles(interval)));
    }

    /// Works out the sound from now on, for [`Session::take_samples`].
    pub fn listen(&mut self) {
        let (clock_hz, heard) = (self.spec().clock_hz, self.heard);
        self.host.synth.get_or_insert_with(|| Synth::new(clock_hz, heard));
    }

    /// Makes a teletype's [picture](Session::draw) the end of its paper from now on.
    pub fn show_paper(&mut self) {
        self.host.sheet = (!self.spec().has_screen()).then(Sheet::default);
    }

    /// Whether the picture has the false colours of an NTSC television, where the machine gave any.
    pub fn shows_artifacts(&self) -> bool {
        self.shows_artifacts
    }

    /// Turns those colours on or off.
    pub fn show_artifacts(&mut self, is_on: bool) {
        self.shows_artifacts = is_on;
    }

    /// The machine.
    pub fn machine(&self) -> &dyn Machine {
        self.timeline.machine()
    }

    /// The facts about it.
    pub fn spec(&self) -> &'static Spec {
        self.machine().spec()
    }

    /// Its BASIC.
    pub fn dialect(&self) -> &'static Dialect {
        self.dialect
    }

    /// The machine and its past. After taking it to another time, call [`Session::follow_jump`].
    pub fn timeline(&mut self) -> &mut Timeline {
        &mut self.timeline
    }

    /// The cycles in that many seconds.
    pub fn cycles(&self, seconds: f64) -> u64 {
        (seconds * self.spec().clock_hz) as u64
    }

    /// The machine's time in seconds.
    pub fn seconds(&self) -> f64 {
        self.machine().now() as f64 / self.spec().clock_hz
    }

    /// Whether the run began with a program, and not at the prompt.
    pub fn has_program(&self) -> bool {
        self.has_program
    }

    /// Whether the keys come from a recording.
    pub fn is_replay(&self) -> bool {
        self.is_replay
    }

    /// Whether the run ends at a set time, if nothing ends it before.
    pub fn has_time_limit(&self) -> bool {
        self.last_cycle != u64::MAX
    }

    /// Whether a script or a recording has inputs that have not happened yet.
    pub fn has_inputs_to_come(&self) -> bool {
        self.timeline.has_inputs_to_come()
    }

    /// Whether the latest program or command ended in a BASIC error.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Whether the prompt or `INPUT` waits for a line.
    pub fn is_reading_line(&self) -> bool {
        matches!(self.machine().awaiting(), Awaiting::Answer | Awaiting::Command)
    }

    /// Gives the machine an input now, unless a recording is giving them.
    pub fn input(&mut self, input: Input) {
        if !self.is_replay {
            self.note_prompt_use();
            self.timeline.input(0, input);
        }
    }

    /// Presses the keys of a script, from now on.
    ///
    /// # Errors
    /// If the machine has no key for one of its characters.
    pub fn press_keys(&mut self, script: &KeyScript) -> Result<(), SessionError> {
        let spec = self.spec();
        if let Some(symbol) = script.foreign_character(spec) {
            return Err(SessionError::NoSuchKey(spec.model, symbol));
        }
        self.note_prompt_use();
        script.inputs(spec, self.machine().now()).into_iter().for_each(|(at, input)| self.timeline.input(at, input));
        Ok(())
    }

    fn note_prompt_use(&mut self) {
        self.has_used_prompt |= !self.has_program() || self.machine().awaiting() == Awaiting::Command;
    }

    /// Lets go of whatever the user holds.
    pub fn release_keys(&mut self) {
        if !self.is_replay {
            self.timeline.release_all();
        }
    }

    /// Runs to cycle `until`, unless there is a reason to stop before.
    pub fn advance(&mut self, until: u64, watcher: &mut dyn Watcher) -> Option<Pause> {
        let pause = self.run_to(until, watcher);
        // A long statement takes the machine past `until`. Its sound waits, so as to keep in step with real time.
        self.synthesise(until);
        pause
    }

    fn run_to(&mut self, until: u64, watcher: &mut dyn Watcher) -> Option<Pause> {
        loop {
            let now = self.machine().now();
            if now >= self.last_cycle || self.timeline.lines() >= self.last_line {
                return Some(Pause::Limit);
            }
            let stop = if now < until { self.run_briefly(until, watcher.step()) } else { Stop::Time };
            let is_only_ours = match stop {
                Stop::Line(_) => watcher.step() == Step::Never,
                Stop::Time => self.machine().now() < until,
                _ => false,
            };
            let halts = !is_only_ours && watcher.halts(self.machine(), &stop);
            match stop {
                Stop::Ready(fault) => return Some(Pause::Ready(fault)),
                Stop::Starved => return Some(Pause::Waiting),
                _ if halts => return Some(Pause::Halted),
                Stop::Time if !is_only_ours => return None,
                _ => {}
            }
        }
    }

    /// Runs to the next thing that must be noted.
    fn run_briefly(&mut self, until: u64, step: Step) -> Stop {
        let until = until.min(self.last_cycle).min(self.film.map_or(u64::MAX, |(_, due)| due));
        self.has_used_prompt |= std::mem::take(&mut self.is_typed_ahead);
        let tape_position = self.tape_position();
        self.host.files.tape_position = tape_position;
        let stop = self.timeline.run(until, step.max(self.least_step()), &mut self.host);
        let now = self.machine().now();
        if self.host.files.tape_position != tape_position {
            self.tape_counter.set(now, self.host.files.tape_position);
        }
        match &stop {
            Stop::Line(line) if self.is_traced => self.host.events.push(Event::Line(*line, now)),
            Stop::Ready(fault) => {
                self.has_failed = fault.is_some();
                self.is_typed_ahead = self.machine().is_typing() || self.has_inputs_to_come();
            }
            _ => {}
        }
        while let Some((interval, due)) = self.film.filter(|&(_, due)| due <= now) {
            self.host.events.push(Event::Frame(self.picture()));
            self.film = Some((interval, due + interval));
        }
        stop
    }

    fn tape_position(&self) -> usize {
        self.tape_counter.at(self.machine().now())
    }

    fn least_step(&self) -> Step {
        if self.is_traced || self.last_line != u64::MAX { Step::Line } else { Step::Never }
    }

    fn synthesise(&mut self, until: u64) {
        self.heard = self.heard.max(until.min(self.machine().now()));
        if let Some(synth) = &mut self.host.synth {
            self.samples.extend(synth.take(self.heard));
        }
    }

    /// Goes back that many cycles, to where no key is held. The timeline must keep its history.
    pub fn rewind(&mut self, cycles: u64) {
        self.timeline.rewind(self.machine().now().saturating_sub(cycles), self.least_step());
        self.release_keys();
        self.follow_jump();
    }

    /// Lets the sound and the film go on without a gap, after the machine has been taken to another time.
    pub fn follow_jump(&mut self) {
        let now = self.machine().now();
        (self.heard, self.has_failed) = (now, false);
        self.host.synth.iter_mut().for_each(|synth| synth.resume_at(now));
        self.film = self.film.map(|(interval, _)| (interval, now + interval));
    }

    /// Draws the screen as it is now.
    pub fn draw(&self, picture: &mut Picture) {
        match &self.host.sheet {
            Some(sheet) => *picture = sheet.picture(),
            None if self.shows_artifacts => self.machine().draw_with_artifacts(picture),
            None => self.machine().draw(picture),
        }
    }

    /// The same as a new picture.
    pub fn picture(&self) -> Picture {
        let mut picture = Picture::default();
        self.draw(&mut picture);
        picture
    }

    /// The sound since the last call, at [`SAMPLE_RATE`](crate::SAMPLE_RATE), if the session [listens](Self::listen).
    pub fn take_samples(&mut self) -> Vec<f32> {
        std::mem::take(&mut self.samples)
    }

    /// What the teletype has printed since the last call, with the times.
    pub fn take_paper(&mut self) -> Vec<(u64, u8)> {
        std::mem::take(&mut self.host.paper)
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.host.events)
    }

    /// The latest thing since the last call that whoever watches the screen should be told.
    pub(crate) fn take_news(&mut self) -> Option<String> {
        self.host.news.take()
    }

    /// The run as it stands, as the bytes for a [`Start::State`].
    pub fn save_state(&self) -> Vec<u8> {
        state_file::encode(self.machine(), self.dialect.needs_disk, self.tape_position())
    }

    /// What it takes to repeat the run so far. The timeline must have logged its files from the start.
    pub fn recording(&self) -> Recording {
        Recording { end: self.machine().now(), journal: self.timeline.journal().clone(), start: self.start.clone() }
    }

    /// Keeps all that would be lost if the run ended now: its last sound, its open files, what it has printed, and
    /// lines that were typed and not saved.
    ///
    /// # Errors
    /// If anything that the program saved or printed in the whole run could not be kept.
    pub fn flush(&mut self) -> Result<(), SessionError> {
        self.synthesise(u64::MAX);
        self.keep_open_work();
        self.host.flush_printer();
        match self.host.lost.first_key_value() {
            Some((name, cause)) => Err(SessionError::Lost(format!("{name:?} was not saved: {cause}"))),
            None => Ok(()),
        }
    }

    fn keep_open_work(&mut self) {
        if self.is_replay {
            return;
        }
        self.timeline.machine().flush_files(&mut self.host);
        let Some(program) = self.unsaved_program() else { return };
        let note = match self.host.files.keep_unsaved(&program) {
            Ok(path) => format!("the lines that were typed and not saved are kept in {path}"),
            Err(cause) => format!(
                "the lines that were typed cannot be kept ({cause}), so here they are:\n{}",
                basic_media::list(self.dialect, &program)
            ),
        };
        self.host.tell(note);
        self.host.safe_program = Some(program);
    }

    /// The program's lines, if they were changed at the prompt and not saved since.
    fn unsaved_program(&self) -> Option<Program> {
        let only_lines = |program: Program| Program { lines: program.lines, ..Program::default() };
        let program = self.has_used_prompt.then(|| only_lines(self.machine().basic().program()))?;
        // The text is compared, since a run changes bytes that no listing shows, such as a Spectrum's FN arguments.
        let text = |program: &Program| -> Vec<String> {
            let list = |line| basic_media::list_line(self.dialect, line, basic_media::Style::Pretty).text;
            program.lines.iter().map(list).collect()
        };
        let is_safe = self.host.safe_program.as_ref().is_some_and(|safe| text(safe) == text(&program));
        (!program.lines.is_empty() && !is_safe).then_some(program)
    }
}

/// Whether a machine is running a program, or has one that is about to start.
fn is_in_program(machine: &dyn Machine) -> bool {
    machine.basic().place().is_some() || machine.now() == 0 && machine.awaiting() != Awaiting::Command
}
