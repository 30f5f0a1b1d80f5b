//! `basic-run debug FILE`.

mod parse;
mod wording;

use std::path::PathBuf;
use std::process::ExitCode;

use basic_doctor::debug::{Command, Debugger, Reply};
use basic_session::Pause;
use clap::Args;

use self::parse::Request;
use crate::error::{Error, Result};
use crate::front_ends::{self, Console, DisplayOptions, FrontEnd, UNATTENDED_SECONDS};
use crate::output;
use crate::prompt::Prompt;
use crate::run::{Run, RunOptions};

const EXAMPLES: &str = "\
At the prompt, help lists the commands. They can also come from a pipe:
  printf 'break 2030\\ncontinue\\nwho H\\n' | basic-run debug game.bas --headless";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A listing, tape or disk
    #[arg(required_unless_present_any = ["load_state", "replay"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    display: DisplayOptions,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        let mut run = Run::new(self.run.listing(self.file.as_deref())?, &self.run)?;
        let mut debugger = Debugger::new(run.session.dialect());
        if self.run.outputs.record.is_some() {
            debugger.forbid_changes();
        }
        run.session.timeline().keep_history();
        let mut front_end = front_ends::open(&mut run, &self.display, Console::Taken)?;
        let outcome = command_loop(&mut debugger, &mut *front_end, &mut run);
        drop(front_end);
        run.finish(outcome)
    }
}

fn command_loop(debugger: &mut Debugger, front_end: &mut dyn FrontEnd, run: &mut Run) -> Result<()> {
    let prompt = Prompt::new("(basic) ");
    if !prompt.is_interactive() && !front_end.offers_prompt(run) && !run.session.has_time_limit() {
        debugger.give_up_after(UNATTENDED_SECONDS);
    }
    let (mut action, mut has_erred) = (Ok(Action::Resume), false);
    loop {
        match action {
            Ok(Action::Show(rows)) => output::print(output::escape(&rows))?,
            Ok(Action::Resume) if resume(debugger, front_end, run)? => {}
            Ok(Action::Resume | Action::Quit) => break,
            Err(cause) => {
                output::error(cause);
                has_erred = true;
            }
        }
        let Some(line) = prompt.line(|| front_end.stand_by(run))? else { break };
        action = line.parse().map_err(Error::new).and_then(|request| serve(request, debugger, run));
    }
    if has_erred && !prompt.is_interactive() { Err(Error::new("some of the commands failed")) } else { Ok(()) }
}

/// What is left to do after a request.
enum Action {
    Show(String),
    Resume,
    Quit,
}

fn serve(request: Request, debugger: &mut Debugger, run: &mut Run) -> Result<Action> {
    let command = match request {
        Request::Debug(command) => command,
        Request::Restart => run.restart().map(|()| Command::Continue(None))?,
        Request::Reload => {
            run.reload()?;
            debugger.restart(run.session.dialect());
            return Ok(Action::Resume);
        }
        Request::BreakOnError => return Ok(Action::Show("an error always stops the run\n".into())),
        Request::Help => return Ok(Action::Show(parse::help())),
        Request::Quit => return Ok(Action::Quit),
    };
    let reply = debugger.execute(command, run.session.timeline()).map_err(Error::new)?;
    if let Reply::WentBack(_) = reply {
        run.session.follow_jump();
    }
    Ok(if reply == Reply::Run { Action::Resume } else { Action::Show(wording::reply(&reply, run.session.dialect())) })
}

/// Runs the machine and says why it stopped. False if the user has left.
fn resume(debugger: &mut Debugger, front_end: &mut dyn FrontEnd, run: &mut Run) -> Result<bool> {
    let pause = front_end.play(run, debugger)?;
    front_end.stand_by(run)?;
    let reason = match pause {
        Pause::Closed => return Ok(false),
        Pause::Halted => "",
        Pause::Interrupted => "interrupted\n",
        Pause::Limit => "the run has reached its limit\n",
        Pause::Waiting => "the machine waits; type or keys gives it something\n",
        Pause::Ready(None) => "the program has ended\n",
        Pause::Ready(Some(fault)) => {
            run.explain(&fault);
            "the program has failed; back goes to the statement, with its loops and calls still open\n"
        }
    };
    let halt = wording::halt(&debugger.halt(run.session.machine()));
    output::print(output::escape(&(reason.to_owned() + &halt))).map(|()| true)
}
