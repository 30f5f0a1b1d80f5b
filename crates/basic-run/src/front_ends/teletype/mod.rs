//! Standard input and output as a teletype.

mod keyboard;
mod printer;

use std::io::{self, IsTerminal};

use basic_machines::{Awaiting, Input, Key};
use basic_session::{Pause, Speed, Watcher};
use basic_syntax::Dialect;

use self::keyboard::{Keyboard, Typed};
use self::printer::Printer;
use super::options::Display;
use super::standard_input::StandardInput;
use super::stopwatch::WallPace;
use super::{Console, DisplayOptions, FrontEnd, reload_and_tell};
use crate::error::Result;
use crate::output;
use crate::run::Run;

/// Emulated seconds between looks at the keyboard and the signals.
const SLICE: f64 = 0.02;
/// The same at full speed, at which they pass in well under a millisecond.
const UNPACED_SLICE: f64 = 2.0;
/// The same on a slow line, where what one statement prints can take seconds.
const SLOW_LINE_SLICE: f64 = 0.0005;

/// The paper and the keys.
pub struct Teletype {
    pace: WallPace,
    printer: Printer,
    /// Present if a person is typing. Otherwise lines come from `pipe`.
    keyboard: Option<Keyboard>,
    pipe: StandardInput,
    /// Whether a script was to give all the answers.
    is_scripted: bool,
    is_hidden: bool,
}

impl Teletype {
    pub fn open(run: &mut Run, options: &DisplayOptions, console: Console) -> Result<Self> {
        let is_unattended = options.display() == Some(Display::None);
        let is_watched = io::stdout().is_terminal() && !is_unattended;
        let speed = options.speed.unwrap_or(if is_watched { Speed::PERIOD } else { Speed::MAX });
        let has_typist = io::stdin().is_terminal() && is_watched && console == Console::Free;
        Ok(Self {
            pace: WallPace::new(&run.session, speed),
            printer: Printer::new(options.baud),
            keyboard: has_typist.then(Keyboard::open).transpose()?,
            pipe: StandardInput::default(),
            is_scripted: is_unattended
                && io::stdin().is_terminal()
                && (options.is_hidden || run.session.timeline().has_inputs()),
            is_hidden: options.is_hidden,
        })
    }

    /// Prints each character at its time, and then waits for cycle `until`.
    fn print(&mut self, run: &mut Run, until: u64) -> Result<()> {
        for (at, code) in run.session.take_paper().into_iter().filter(|_| !self.is_hidden) {
            if self.pace.speed() != Speed::MAX {
                self.printer.flush()?;
                self.pace.wait_for(at);
            }
            if self.printer.print(code)? {
                self.pace.restart(at);
            }
        }
        self.printer.flush()?;
        self.pace.wait_for(until);
        Ok(())
    }
}

impl FrontEnd for Teletype {
    fn play(&mut self, run: &mut Run, watcher: &mut dyn Watcher) -> Result<Pause> {
        let slice = match self.pace.speed() {
            _ if self.printer.is_slow() => SLOW_LINE_SLICE,
            Speed::MAX => UNPACED_SLICE,
            _ => SLICE,
        };
        let mut target = run.session.machine().now();
        self.pace.restart(target);
        loop {
            target += self.pace.slice(slice);
            let pause = run.advance(target, watcher)?;
            self.print(run, target.min(run.session.machine().now()))?;
            if let Some(pause) = pause {
                return Ok(pause);
            }
            if self.keyboard.as_mut().is_some_and(Keyboard::is_interrupted) {
                return Ok(Pause::Interrupted);
            }
            let wants_key = run.session.machine().polls_keys() && !run.session.is_replay();
            if let Some(key) = self.keyboard.as_mut().filter(|_| wants_key).and_then(Keyboard::pressed_key) {
                run.session.input(Input::Type(key.into()));
            }
        }
    }

    fn stand_by(&mut self, _: &mut Run) -> Result<bool> {
        self.printer.close_line().map(|()| true)
    }

    fn feed(&mut self, run: &mut Run) -> Result<bool> {
        let keeps_case = Dialect::of(run.session.machine().spec().model).behaviour.keeps_typed_case;
        let typed = match &mut self.keyboard {
            _ if run.session.is_replay() || self.is_scripted => Typed::Nothing,
            Some(keyboard) if run.session.machine().awaiting() == Awaiting::Key => keyboard.key(),
            Some(keyboard) => keyboard.line(keeps_case, || run.is_saved())?,
            None => self.pipe.line(|| run.is_saved()).map_or(Typed::Nothing, Typed::Line),
        };
        match typed {
            Typed::Line(line) => {
                if self.keyboard.is_some() {
                    self.printer.skip_echo(&line);
                }
                run.session.input(Input::Type(if keeps_case { line } else { line.to_ascii_uppercase() }));
                Ok(true)
            }
            Typed::Key(key) => {
                run.session.input(Input::Type(key.into()));
                Ok(true)
            }
            Typed::Interrupt if run.session.machine().awaiting() == Awaiting::Command => {
                self.printer.close_line()?;
                output::note("Ctrl-C is BREAK; Ctrl-D leaves");
                Ok(true)
            }
            Typed::Interrupt => Ok(self.press_break(run)),
            Typed::Nothing => Ok(false),
        }
    }

    /// The prompt is offered after BREAK or an error, since the user may want to LIST or CONT.
    fn offers_prompt(&mut self, run: &Run) -> bool {
        let has_cause = run.session.has_failed() || self.printer.has_printed_break() || run.reloads_on_save();
        let stays = self.keyboard.is_some() && has_cause;
        if stays {
            // A paper that cannot be printed on is reported at the next attempt.
            let _ = self.printer.close_line();
            output::note("this is BASIC's prompt: LIST, CONT and RUN work, and Ctrl-D leaves");
        }
        stays
    }

    fn has_user(&self) -> bool {
        self.keyboard.is_some()
    }

    fn reload(&mut self, run: &mut Run) -> Result<bool> {
        self.printer.close_line()?;
        let is_reloaded = reload_and_tell(run);
        self.keyboard.iter_mut().filter(|_| is_reloaded).for_each(Keyboard::forget);
        Ok(is_reloaded)
    }

    fn press_break(&mut self, run: &mut Run) -> bool {
        run.session.input(Input::Press(Key::Break));
        run.session.input(Input::Release(Key::Break));
        !run.session.is_replay()
    }

    /// A run that is cut short leaves its paper as it stands, unless a shell's prompt is to follow.
    fn conclude(&mut self, run: &mut Run) -> Result<()> {
        let has_ended = run.session.machine().awaiting() == Awaiting::Command;
        if has_ended || io::stdout().is_terminal() { self.printer.close_line() } else { Ok(()) }
    }
}
