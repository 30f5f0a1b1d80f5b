//! `basic-run debug FILE`.

use std::path::PathBuf;
use std::process::ExitCode;

use basic_doctor::{Debugger, Reply};
use basic_machines::{Machine, Step, Stop};
use clap::Args;

use crate::error::{Error, Result};
use crate::hosts::{self, Console, Host, HostOptions, PATIENCE, Pause, Watcher};
use crate::output;
use crate::prompt::Prompt;
use crate::session::{Session, SessionOptions};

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
    session: SessionOptions,
    #[command(flatten)]
    host: HostOptions,
}

impl Watcher for Debugger {
    fn step(&self) -> Step {
        Step::Statement
    }

    fn halts(&mut self, machine: &dyn Machine, stop: &Stop) -> bool {
        Debugger::halts(self, machine, stop)
    }
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        let mut session = Session::new(self.session.listing(self.file.as_deref())?, &self.session)?;
        let mut debugger = Debugger::new(session.dialect());
        if self.session.keep.record.is_some() {
            debugger.forbid_changes();
        }
        session.timeline().keep_history();
        let mut host = hosts::open(&mut session, &self.host, Console::Taken)?;
        let outcome = converse(&mut debugger, &mut *host, &mut session);
        drop(host);
        session.finish(outcome)
    }
}

fn converse(debugger: &mut Debugger, host: &mut dyn Host, session: &mut Session) -> Result<()> {
    let prompt = Prompt::new("(basic) ");
    if !prompt.is_interactive() && !host.offers_prompt() && !session.has_time_limit() {
        debugger.give_up_after(PATIENCE);
    }
    let (mut reply, mut has_erred) = (Ok(Reply::Run), false);
    loop {
        match reply {
            Ok(Reply::Quit) => break,
            Ok(Reply::Show(rows)) => output::print(output::escape(&rows))?,
            Ok(Reply::WentBack(rows)) => {
                session.follow_jump();
                output::print(output::escape(&rows))?;
            }
            Ok(Reply::Run) if resume(debugger, host, session)? => {}
            Ok(Reply::Run) => break,
            Err(cause) => {
                output::error(cause);
                has_erred = true;
            }
        }
        let Some(line) = prompt.line(|| host.stand_by(session))? else { break };
        reply = debugger.obey(&line, session.timeline());
    }
    if has_erred && !prompt.is_interactive() { Err(Error::new("some of the commands failed")) } else { Ok(()) }
}

/// Runs the machine and says why it stopped. False if the user has left.
fn resume(debugger: &mut Debugger, host: &mut dyn Host, session: &mut Session) -> Result<bool> {
    let pause = host.play(session, debugger)?;
    host.stand_by(session)?;
    let reason = match pause {
        Pause::Closed => return Ok(false),
        Pause::Halted => "",
        Pause::Interrupted => "interrupted\n",
        Pause::Limit => "the run has reached its limit\n",
        Pause::Waiting => "the machine waits; type or keys gives it something\n",
        Pause::Ready(None) => "the program has ended\n",
        Pause::Ready(Some(fault)) => {
            session.explain(&fault);
            "the program has failed; back goes to the statement, with its loops and calls still open\n"
        }
    };
    output::print(output::escape(&(reason.to_owned() + &debugger.report(session.machine())))).map(|()| true)
}
