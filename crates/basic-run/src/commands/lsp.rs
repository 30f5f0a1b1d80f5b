//! `basic-run lsp`.

use std::io::IsTerminal;
use std::process::ExitCode;

use basic_media::{Convention, ReadOptions};
use basic_syntax::Model;
use clap::Args;

use crate::error::Result;
use crate::listing::one_of;
use crate::output;

#[derive(Args)]
pub struct Options {
    /// The machine for the texts that name none [default: worked out from each]
    #[arg(short, long, value_name = "MACHINE", ignore_case = true, value_parser = one_of(Model::ALL, Model::name))]
    machine: Option<Model>,
    /// Fit a disk drive and Disk BASIC (coco)
    #[arg(long)]
    disk: bool,
    /// The texts' escapes and letter case [default: worked out from each]
    #[arg(long = "convention", value_name = "NAMES", value_delimiter = ',')]
    #[arg(value_parser = one_of(Convention::ALL, Convention::name))]
    conventions: Vec<Convention>,
    /// Some editors pass this to every server.
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        if std::io::stdin().is_terminal() {
            output::note("this is a language server, for an editor to start; Ctrl-C leaves");
        }
        let Self { machine, disk, conventions, .. } = self;
        crate::lsp::serve(ReadOptions { machine, disk, conventions, ..ReadOptions::default() })
    }
}
