//! A session on this computer: its listing, its folders, its loudspeaker and the files that it leaves.

mod folders;
mod options;
mod output_files;
mod start;
mod watch;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use basic_machines::Fault;
use basic_session::{Event, MOST_STATE_BYTES, Pause, Session, Start, Watcher};

pub use self::options::{MachineOptions, Seed, seconds};
use self::output_files::OutputFiles;
pub use self::start::RunOptions;
pub use self::watch::Watch;
use crate::error::{Error, Result};
use crate::listing::Listing;
use crate::sound::Speaker;
use crate::{explain, output, picture, signals, whole_file};

/// The emulated seconds whose pictures may wait in memory for the animation.
const FILMED_SLICE: f64 = 0.25;

/// A run in progress.
pub struct Run {
    /// The machine and all that happens to it.
    pub session: Session,
    options: RunOptions,
    listing: Option<Listing>,
    outputs: OutputFiles,
    speaker: Option<Speaker>,
    /// The folder and the start of the name for the files that the hotkeys write.
    home: PathBuf,
    title: String,
    watch: Option<Watch>,
}

impl Run {
    /// Switches the machine on, and starts the files that were asked for.
    pub fn new(listing: Option<Listing>, options: &RunOptions) -> Result<Self> {
        let home = options.home(listing.as_ref())?;
        let (mut session, title) = options.session(listing.as_ref(), &home)?;
        let outputs = OutputFiles::create(&options.outputs, &mut session)?;
        Ok(Self { session, options: options.clone(), listing, outputs, speaker: None, home, title, watch: None })
    }

    /// The same run, which is to start again whenever these files are saved.
    pub fn reloading_on(self, watch: Option<Watch>) -> Self {
        Self { watch, ..self }
    }

    /// Whether it starts again when its file is saved.
    pub fn reloads_on_save(&self) -> bool {
        self.watch.is_some()
    }

    /// Whether its file has been saved, so that whatever waits should give way to [`Run::take_save`].
    pub fn is_saved(&mut self) -> bool {
        self.watch.as_mut().is_some_and(Watch::is_saved)
    }

    /// The same, for a caller that will then [reload](Run::reload).
    pub fn take_save(&mut self) -> bool {
        self.watch.as_mut().is_some_and(Watch::take)
    }

    /// Waits until its file has been saved. False if a signal comes first.
    pub fn wait_for_save(&mut self) -> bool {
        while !self.take_save() {
            if signals::pause().is_some() {
                return false;
            }
            std::thread::sleep(watch::INTERVAL);
        }
        true
    }

    /// What the program is called, if there is one.
    pub fn name(&self) -> Option<String> {
        self.listing.as_ref().map(Listing::name)
    }

    /// Sends the sound to the sound card from now on, if there is one.
    pub fn open_speaker(&mut self) {
        if self.speaker.is_none() {
            self.speaker = Speaker::open();
            self.speaker.iter().for_each(|_| self.session.listen());
        }
    }

    /// As [`Session::advance`], heeding signals and saves and delivering the output, for a front end with no sound.
    pub fn advance(&mut self, until: u64, watcher: &mut dyn Watcher) -> Result<Option<Pause>> {
        let slice = if self.outputs.is_filmed() { self.session.cycles(FILMED_SLICE) } else { u64::MAX };
        loop {
            let end = until.min(self.session.machine().now().saturating_add(slice));
            let pause = signals::pause().or_else(|| self.is_saved().then_some(Pause::Halted));
            let pause = pause.or_else(|| self.session.advance(end, watcher));
            self.deliver(false)?;
            if pause.is_some() || end == until {
                return Ok(pause);
            }
        }
    }

    /// Passes what the session has put out to the user and the files.
    pub fn deliver(&mut self, is_audible: bool) -> Result<()> {
        let samples = self.session.take_samples();
        self.speaker.iter_mut().filter(|_| is_audible).for_each(|speaker| speaker.play(&samples));
        let mut outcome = self.outputs.add_samples(&samples);
        for event in self.session.take_events() {
            outcome = outcome.and(match event {
                Event::Line(line, cycle) => self.outputs.add_line(line, cycle),
                Event::Frame(picture) => self.outputs.add_frame(picture),
                Event::Note(text) => {
                    output::note(text);
                    Ok(())
                }
            });
        }
        outcome
    }

    /// Says on standard error why the program failed.
    pub fn explain(&self, fault: &Fault) {
        let program = self.session.machine().basic().program();
        let diagnostic = explain::fault(fault, self.session.dialect(), &program, self.listing.as_ref());
        output::say(&diagnostic.render(output::Colours::stderr()));
    }

    fn own_file(&self, ending: &str) -> PathBuf {
        folders::in_folder(&self.home, &format!("{}{ending}", self.title))
    }

    fn state_path(&self) -> PathBuf {
        let named = self.options.outputs.save_state.as_ref().or(self.options.course.load_state.as_ref());
        named.cloned().unwrap_or_else(|| self.own_file(".state"))
    }

    /// Saves the state where [`Run::load_state`] will find it.
    pub fn save_state(&self) -> Result<PathBuf> {
        let path = self.state_path();
        output_files::create_state(&path)?.finish(&self.session.save_state()).map(|()| path)
    }

    /// Goes on from the state that was saved last.
    pub fn load_state(&mut self) -> Result<PathBuf> {
        let path = self.state_path();
        self.begin_again(Start::State(whole_file::read(&path, MOST_STATE_BYTES)?), &path).map(|()| path)
    }

    /// Starts the run again as the command line began it. Without `--seed`, the game is a new one.
    pub fn restart(&mut self) -> Result<()> {
        self.begin_again(self.options.start(self.listing.as_ref())?, Path::new(&self.title.clone()))?;
        self.options.press_keys(&mut self.session)
    }

    /// Reads the listing's file again, and starts it. If it cannot be read, the run goes on.
    pub fn reload(&mut self) -> Result<PathBuf> {
        let path = self.listing.as_ref().and_then(Listing::file).ok_or(Error::new("there is no file to read again"))?;
        let (path, mut read) = (path.to_owned(), self.options.read.clone());
        read.machine = Some(self.session.spec().model);
        let listing = Listing::read(&path, &read)?;
        self.begin_again(self.options.power_on(Some(&listing))?, &path)?;
        self.listing = Some(listing);
        self.options.press_keys(&mut self.session).map(|()| path)
    }

    fn begin_again(&mut self, start: Start, origin: &Path) -> Result<()> {
        self.session.restart(start).map_err(|cause| Error::in_file(origin, cause))
    }

    /// Saves the picture in the program's folder, under a name that is not yet taken.
    pub fn save_screenshot(&self) -> Result<PathBuf> {
        let mut names = (1..).map(|number| self.own_file(&format!("-{number}.png")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        let png = picture::encode_png(&self.session.picture(), self.session.spec().pixel_aspect).map_err(Error::new)?;
        whole_file::write(&path, &png).map(|()| path)
    }

    /// Completes the files, whichever of them fail and however the front end fared, and gives the exit status.
    pub fn finish(mut self, shown: Result<()>) -> Result<ExitCode> {
        let kept = self.session.flush().map_err(Error::new);
        let outcomes = [shown, kept, self.deliver(false)].into_iter().chain(self.outputs.finish(&self.session));
        let mut failures: Vec<Error> =
            outcomes.filter_map(Result::err).filter(|failure| *failure != Error::ClosedPipe).collect();
        let last = failures.pop();
        failures.iter().for_each(|failure| _ = output::report(failure));
        last.map_or(Ok(ExitCode::from(u8::from(self.session.has_failed()))), Err)
    }
}
