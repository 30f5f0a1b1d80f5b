//! The ways to show a run: in a window, in the terminal, on a teletype's paper, or not at all.

mod headless;
mod live;
mod options;
mod standard_input;
mod stopwatch;
mod teletype;
mod terminal;
mod window;

use basic_machines::Awaiting;
use basic_session::{Pause, Watcher};

use self::headless::Headless;
use self::live::{Live, Screen};
use self::options::Display;
pub use self::options::DisplayOptions;
use self::teletype::Teletype;
use self::terminal::Terminal;
use self::window::Window;
use crate::error::{Error, Result};
use crate::run::Run;
use crate::{output, signals};

/// The emulated seconds after which a watched program that nobody plays, and that has no limit, is stopped.
pub const UNATTENDED_SECONDS: f64 = 600.0;

/// Runs a machine at the right speed, shows it, and gives it the user's keys.
pub trait FrontEnd {
    /// Runs until there is a reason not to.
    fn play(&mut self, run: &mut Run, watcher: &mut dyn Watcher) -> Result<Pause>;

    /// Shows the machine as it stands. False if the user has left.
    fn stand_by(&mut self, _run: &mut Run) -> Result<bool> {
        Ok(true)
    }

    /// Gives a waiting machine a line of standard input. False if there is none.
    fn feed(&mut self, _run: &mut Run) -> Result<bool> {
        Ok(false)
    }

    /// Whether the run goes on at the machine's prompt, now that its program has ended.
    fn offers_prompt(&mut self, _run: &Run) -> bool {
        false
    }

    /// Whether somebody is at its keys, so that it is they who end a run that reloads on each save.
    fn has_user(&self) -> bool {
        false
    }

    /// Reads the listing again and starts it. False if it does not load, so that the last run goes on.
    fn reload(&mut self, run: &mut Run) -> Result<bool> {
        Ok(reload_and_tell(run))
    }

    /// Presses BREAK, if that is what Ctrl-C means here.
    fn press_break(&mut self, _run: &mut Run) -> bool {
        false
    }

    /// Prints what is left to print.
    fn conclude(&mut self, _run: &mut Run) -> Result<()> {
        Ok(())
    }
}

/// Who has standard input and the terminal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Console {
    /// The machine may use them.
    Free,
    /// The debugger has them.
    Taken,
}

/// Opens the front end that the options ask for, or else the best that is to be had.
pub fn open(run: &mut Run, options: &DisplayOptions, console: Console) -> Result<Box<dyn FrontEnd>> {
    signals::catch();
    let (spec, display) = (run.session.spec(), options.display());
    options.check(spec)?;
    if !spec.has_screen() {
        if display == Some(Display::Window) {
            output::note(format_args!(
                "the {} machine has a teletype and no screen, so it opens no window",
                spec.model
            ));
        }
        return Ok(Box::new(Teletype::open(run, options, console)?));
    }
    Ok(match screen(run, options, console)? {
        Some(screen) => Box::new(Live::new(screen, run, options, console)),
        None => Box::new(Headless::new(run, options)),
    })
}

fn screen(run: &Run, options: &DisplayOptions, console: Console) -> Result<Option<Box<dyn Screen>>> {
    let window = || Window::open(run, options.scale).map(|window| Box::new(window) as Box<dyn Screen>);
    let terminal = || Terminal::open(run.session.spec()).map(|terminal| Some(Box::new(terminal) as Box<dyn Screen>));
    match options.display() {
        Some(Display::None) => Ok(None),
        Some(Display::Terminal) if console == Console::Taken => {
            Err(Error::new("the debugger needs the terminal; use --display window, or none and its screen command"))
        }
        Some(Display::Terminal) => terminal(),
        Some(Display::Window) => window().map(Some).map_err(|cause| {
            Error::new(format_args!("cannot open a window: {cause}; try --display terminal or --headless"))
        }),
        None => window().map(Some).or_else(|cause| {
            if console == Console::Free && Terminal::is_available() {
                output::note(format_args!("no window ({cause}), so the screen is shown in the terminal"));
                terminal()
            } else {
                output::note(format_args!("no window ({cause}), so the run is headless"));
                Ok(None)
            }
        }),
    }
}

fn reload_and_tell(run: &mut Run) -> bool {
    let outcome = run.reload().map(|path| output::note(format_args!("loaded {}", path.display())));
    outcome.inspect_err(|error| _ = output::report(error)).is_ok()
}

/// Plays a run to its end. One that reloads on each save, and that nobody is playing, then waits for the next.
pub fn play(front_end: &mut dyn FrontEnd, run: &mut Run, watcher: &mut dyn Watcher) -> Result<()> {
    loop {
        let last = play_once(front_end, run, watcher)?;
        if !run.reloads_on_save() || front_end.has_user() || matches!(last, Pause::Closed | Pause::Interrupted) {
            return Ok(());
        }
        output::note("waiting for the next save; Ctrl-C leaves");
        loop {
            if !run.wait_for_save() {
                return Ok(());
            } else if front_end.reload(run)? {
                break;
            }
        }
    }
}

/// Plays until the run is over, and gives the pause at which it ended.
fn play_once(front_end: &mut dyn FrontEnd, run: &mut Run, watcher: &mut dyn Watcher) -> Result<Pause> {
    let is_at_prompt = |run: &Run| run.session.machine().awaiting() == Awaiting::Command;
    let mut outlives_program = is_at_prompt(run) || !run.session.has_program() || run.session.is_replay();
    loop {
        let pause = front_end.play(run, watcher)?;
        let goes_on = match &pause {
            Pause::Ready(fault) => {
                fault.iter().for_each(|fault| run.explain(fault));
                outlives_program = outlives_program || front_end.offers_prompt(run);
                // A program can leave keys for the prompt, and so type into itself.
                outlives_program || !is_at_prompt(run)
            }
            Pause::Waiting => front_end.feed(run)? || run.is_saved(),
            Pause::Interrupted => front_end.press_break(run),
            Pause::Halted => run.is_saved(),
            Pause::Limit | Pause::Closed => false,
        };
        if !goes_on {
            return front_end.conclude(run).map(|()| pause);
        }
        if run.take_save() && front_end.reload(run)? {
            outlives_program = false;
        }
    }
}
