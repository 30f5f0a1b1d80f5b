//! Checks a processor against a public test suite.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::error::{self, Error, Result};
use crate::suites::{self, Score};

/// Check our processors against a public test suite; needs no ROM
#[derive(clap::Subcommand)]
pub enum Suite {
    /// Tests of one instruction each, in JSON or MOO files
    Steps {
        #[arg(value_parser = ["6502", "6803", "6809", "z80"])]
        processor: String,
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// An instruction exerciser for CP/M, such as zexall.com
    Cpm {
        #[arg(value_parser = ["8080", "z80"])]
        processor: String,
        program: PathBuf,
    },
    /// Klaus Dormann's 6502_functional_test.bin
    Dormann { image: PathBuf },
}

impl Suite {
    /// Says whether it passed.
    pub fn execute(self) -> Result<bool> {
        let out = &mut io::stdout().lock();
        match self {
            Self::Steps { processor, files } => steps(&processor, &files, out),
            Self::Cpm { processor, program } => Ok(suites::cp_m_program(&processor, &error::read(&program)?, out)?),
            Self::Dormann { image } => Ok(suites::dormann(&error::read(&image)?, out)?),
        }
    }
}

fn steps(processor: &str, files: &[PathBuf], out: &mut impl Write) -> Result<bool> {
    let (mut all_passed, mut all_failed, mut all_undefined) = (0, 0, 0);
    for path in files {
        let score = suites::single_steps(processor, &error::read(path)?);
        let Score { passed, undefined, failures } = score.map_err(|cause| Error::about(path)(cause.into()))?;
        if let Some(first) = failures.first() {
            writeln!(out, "{}: {} fail, such as {first}", path.display(), failures.len())?;
        }
        all_passed += passed;
        all_failed += failures.len();
        all_undefined += undefined;
    }
    writeln!(out, "{all_passed} pass, {all_failed} fail, {all_undefined} stop at an undefined opcode")?;
    Ok(all_failed == 0)
}
