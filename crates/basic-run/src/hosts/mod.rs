//! The ways to show a run: in a window, in the terminal, on a teletype's paper, or not at all.

mod headless;
mod options;
mod pace;
mod player;
mod standard_input;
mod teletype;
mod terminal;
mod window;

use basic_machines::{Awaiting, Fault, Machine, Step, Stop};

use self::headless::Headless;
use self::options::Display;
pub use self::options::HostOptions;
use self::player::{Player, Screen};
use self::teletype::Teletype;
use self::terminal::Terminal;
use self::window::Window;
use crate::error::{Error, Result};
use crate::session::Session;
use crate::{output, signals};

/// The emulated seconds after which a watched program that nobody plays, and that has no limit, is stopped.
pub const PATIENCE: f64 = 600.0;

/// Why a host has stopped running the machine.
#[derive(Debug, PartialEq, Eq)]
pub enum Pause {
    /// A program or command has ended, well or with this error.
    Ready(Option<Box<Fault>>),
    /// The machine will do nothing more until it is given a key.
    Waiting,
    /// The watcher asked for it.
    Halted,
    /// Ctrl-C was pressed.
    Interrupted,
    /// A limit has been reached.
    Limit,
    /// The user has left.
    Closed,
}

/// Looks over a run's shoulder.
pub trait Watcher {
    /// How often it wants to look.
    fn step(&self) -> Step {
        Step::Never
    }

    /// Looks, and says whether the run must halt here.
    fn halts(&mut self, _machine: &dyn Machine, _stop: &Stop) -> bool {
        false
    }
}

/// Nobody looks.
pub struct Unwatched;

impl Watcher for Unwatched {}

/// Runs a machine at the right speed, shows it, and gives it the user's keys.
pub trait Host {
    /// Runs until there is a reason not to.
    fn play(&mut self, session: &mut Session, watcher: &mut dyn Watcher) -> Result<Pause>;

    /// Shows the machine as it stands. False if the user has left.
    fn stand_by(&mut self, _session: &mut Session) -> Result<bool> {
        Ok(true)
    }

    /// Gives a waiting machine a line of standard input. False if there is none.
    fn feed(&mut self, _session: &mut Session) -> Result<bool> {
        Ok(false)
    }

    /// Whether the run goes on at the machine's prompt when its program has ended.
    fn offers_prompt(&self) -> bool {
        false
    }

    /// Presses BREAK, if that is what Ctrl-C means here.
    fn press_break(&mut self, _session: &mut Session) -> bool {
        false
    }

    /// Prints what is left to print.
    fn conclude(&mut self, _session: &mut Session) -> Result<()> {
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

/// Opens the host that the options ask for, or else the best that is to be had.
pub fn open(session: &mut Session, options: &HostOptions, console: Console) -> Result<Box<dyn Host>> {
    signals::catch();
    let (spec, display) = (session.spec(), options.display());
    options.check(spec)?;
    if !spec.has_screen() {
        if display == Some(Display::Window) {
            output::note(format_args!(
                "the {} machine has a teletype and no screen, so it opens no window",
                spec.model
            ));
        }
        return Ok(Box::new(Teletype::open(session, options, console)?));
    }
    Ok(match screen(session, options, console)? {
        Some(screen) => Box::new(Player::new(screen, session, options, console)),
        None => Box::new(Headless::new(session, options)),
    })
}

fn screen(session: &Session, options: &HostOptions, console: Console) -> Result<Option<Box<dyn Screen>>> {
    let window = || Window::open(session, options.scale).map(|window| Box::new(window) as Box<dyn Screen>);
    let terminal = || Terminal::open().map(|terminal| Some(Box::new(terminal) as Box<dyn Screen>));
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

/// Plays a session to its end.
pub fn play(host: &mut dyn Host, session: &mut Session, watcher: &mut dyn Watcher) -> Result<()> {
    let is_at_prompt = session.machine().awaiting() == Awaiting::Command || !session.has_program();
    let outlives_program = is_at_prompt || session.is_replay() || host.offers_prompt();
    loop {
        let goes_on = match host.play(session, watcher)? {
            Pause::Ready(fault) => {
                fault.iter().for_each(|fault| session.explain(fault));
                outlives_program
            }
            Pause::Waiting => host.feed(session)?,
            Pause::Interrupted => host.press_break(session),
            Pause::Halted | Pause::Limit | Pause::Closed => false,
        };
        if !goes_on {
            return host.conclude(session);
        }
    }
}

/// Runs to cycle `until`, unless there is a reason to stop before.
fn advance(session: &mut Session, until: u64, watcher: &mut dyn Watcher) -> Result<Option<Pause>> {
    if signals::terminated() {
        return Ok(Some(Pause::Closed));
    }
    if signals::take_interrupt() {
        return Ok(Some(Pause::Interrupted));
    }
    loop {
        let Some(stop) = session.run(until, watcher.step())? else { return Ok(Some(Pause::Limit)) };
        let halts = watcher.halts(session.machine(), &stop);
        match stop {
            Stop::Ready(fault) => return Ok(Some(Pause::Ready(fault))),
            Stop::Starved => return Ok(Some(Pause::Waiting)),
            _ if halts => return Ok(Some(Pause::Halted)),
            Stop::Time => return Ok(None),
            _ => {}
        }
    }
}
