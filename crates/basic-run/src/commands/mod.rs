//! The command line. Each subcommand has a file with its `Options` and a `run`, and a row in each of the two lists below.

mod check;
mod completions;
mod convert;
mod debug;
mod demo;
mod diff;
mod explore;
mod fix;
mod info;
mod list;
mod lsp;
mod machines;
mod man_pages;
mod profile;
mod publish;
mod rewrite;
mod run;
mod workbench;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use self::diff::mark_git_arguments;
use crate::error::Result;

const EXAMPLES: &str = "\
Examples:
  basic-run demo                             list the games that come with it
  basic-run demo fox-and-geese               play one
  basic-run game.bas                         run a listing, tape or disk
  basic-run game.txt --machine coco          say which machine it is for
  basic-run --machine c64                    switch a machine on and type at its prompt
  basic-run game.bas --headless --keys 'Y{enter}' --max-seconds 30 --screenshot game.png

Exit status: 0 after an end or a limit, 1 after a BASIC error, 2 for a fault in a file or an option.";

/// Runs old BASIC listings unmodified, at their true speed, with no ROM
#[derive(Parser)]
#[command(name = "basic-run", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES, max_term_width = 120)]
pub struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Options,
}

// Only the chosen command's options are built, since building all would take a tenth of a short run. A doc comment on
// a struct of options would then replace the command's description, so those have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Run a listing; the word may be left out
    Run(run::Options),
    /// Play a listing that comes with basic-run, or list them
    Demo(demo::Options),
    /// Find a listing's errors and likely misprints without running it
    Check(check::Options),
    /// Read a listing from pictures of its pages, or repair the text of a scan
    Fix(fix::Options),
    /// Run a listing under a debugger of lines and variables
    Debug(debug::Options),
    /// Show where a listing spends its time
    Profile(profile::Options),
    /// Compare two listings by line and token, or by running them
    Diff(diff::Options),
    /// Play a listing thousands of times to find the errors on its rare paths
    Explore(explore::Options),
    /// Print a listing with new line numbers
    Renumber(rewrite::Renumber),
    /// Print a listing without remarks and spare spaces, and with its lines joined
    Crunch(rewrite::Crunch),
    /// Print a program as text, from a file of any format
    List(list::Options),
    /// Say which machine a file is for, how it is written and what it holds
    Info(info::Options),
    /// Write a program as text, as a tape or disk image or as the sound of a cassette
    Convert(convert::Options),
    /// Write a listing as one web page that plays it
    Publish(publish::Options),
    /// Open the workbench in your browser, to play, edit, debug and rescue listings
    Workbench(workbench::Options),
    /// Serve an editor, as a language server on standard input and output
    Lsp(lsp::Options),
    /// Describe the machines
    Machines(machines::Options),
    /// Print a script that completes basic-run's arguments in a shell
    Completions(completions::Options),
    /// Write the manual pages, for `man`
    ManPages(man_pages::Options),
}

impl CommandLine {
    /// Does what it says.
    pub fn run(self) -> Result<ExitCode> {
        match self.command.unwrap_or(Command::Run(self.run)) {
            Command::Run(options) => options.run(),
            Command::Demo(options) => options.run(),
            Command::Check(options) => options.run(),
            Command::Fix(options) => options.run(),
            Command::Debug(options) => options.run(),
            Command::Profile(options) => options.run(),
            Command::Diff(options) => options.run(),
            Command::Explore(options) => options.run(),
            Command::Renumber(options) => options.run(),
            Command::Crunch(options) => options.run(),
            Command::List(options) => options.run(),
            Command::Info(options) => options.run(),
            Command::Convert(options) => options.run(),
            Command::Publish(options) => options.run(),
            Command::Workbench(options) => options.run(),
            Command::Lsp(options) => options.run(),
            Command::Machines(options) => options.run(),
            Command::Completions(options) => options.run(),
            Command::ManPages(options) => options.run(),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_options_are_consistent() {
        super::CommandLine::command().debug_assert();
    }

    #[test]
    fn building_a_command_keeps_its_description() {
        let (listed, mut built) = (super::CommandLine::command(), super::CommandLine::command());
        built.build();
        for (listed, built) in listed.get_subcommands().zip(built.get_subcommands()) {
            assert_eq!(listed.get_about(), built.get_about());
        }
    }
}
