//! Checks a processor against a public test suite.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::error::{self, Error, Result};
use crate::listing::latin1;
use crate::suites::{self, CpMProcessor, Ending, Score, Stepped};

/// Check our processors against a public test suite; needs no ROM
#[derive(clap::Subcommand)]
pub enum Suite {
    /// Tests of one instruction each, in JSON or MOO files
    Steps {
        processor: Stepped,
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// An instruction exerciser for CP/M, such as zexall.com
    Cpm { processor: CpMProcessor, program: PathBuf },
    /// Klaus Dormann's 6502_functional_test.bin
    Dormann { image: PathBuf },
    /// Wolfgang Lorenz's tests of the 6502's instructions
    Lorenz {
        #[arg(required = true)]
        programs: Vec<PathBuf>,
    },
    /// Fuse's tests of the Z80: tests.in and tests.expected
    Fuse { tests: PathBuf, expected: PathBuf },
    /// Tapes of Patrik Rak's z80test
    Z80test {
        #[arg(required = true)]
        tapes: Vec<PathBuf>,
    },
    /// Wolfgang Schwotzer's CPUTEST.CMD for the 6809
    Flex { command: PathBuf },
}

impl Suite {
    /// Says whether it passed.
    pub fn execute(self) -> Result<bool> {
        let out = &mut io::stdout().lock();
        match self {
            Self::Steps { processor, files } => steps(processor, &files, out),
            Self::Cpm { processor, program } => programs(&[program], |code| suites::cp_m_program(processor, code), out),
            Self::Dormann { image } => programs(&[image], suites::dormann, out),
            Self::Lorenz { programs: files } => programs(&files, suites::lorenz, out),
            Self::Z80test { tapes } => programs(&tapes, suites::z80test, out),
            Self::Flex { command } => programs(&[command], suites::flex_program, out),
            Self::Fuse { tests, expected } => {
                let score = suites::fuse(&latin1(&error::read(&tests)?), &latin1(&error::read(&expected)?));
                let score =
                    score.ok_or_else(|| Error::about(&tests)(io::Error::other("not a pair of Fuse's test files")))?;
                score.failures.iter().try_for_each(|failure| writeln!(out, "{failure}"))?;
                total(&score, out)
            }
        }
    }
}

fn programs(files: &[PathBuf], run: impl Fn(&[u8]) -> Ending, out: &mut impl Write) -> Result<bool> {
    let (mut score, mut cycles) = (Score::default(), 0);
    for path in files {
        let ending = run(&error::read(path)?);
        cycles += ending.cycles;
        if ending.passed {
            score.passed += 1;
        } else {
            writeln!(out, "{} fails: {}", path.display(), ending.printed.trim())?;
            score.failures.push(ending.printed);
        }
    }
    write!(out, "in {cycles} cycles, ")?;
    total(&score, out)
}

fn steps(processor: Stepped, files: &[PathBuf], out: &mut impl Write) -> Result<bool> {
    let mut all = Score::default();
    for path in files {
        let score = suites::single_steps(processor, &error::read(path)?);
        let Score { passed, undefined, failures } = score.map_err(|cause| Error::about(path)(cause.into()))?;
        if let Some(first) = failures.first() {
            writeln!(out, "{}: {} fail, such as {first}", path.display(), failures.len())?;
        }
        all.passed += passed;
        all.undefined += undefined;
        all.failures.extend(failures);
    }
    total(&all, out)
}

fn total(Score { passed, undefined, failures }: &Score, out: &mut impl Write) -> Result<bool> {
    write!(out, "{passed} pass, {} fail", failures.len())?;
    if *undefined > 0 {
        write!(out, ", {undefined} stop at an undefined instruction")?;
    }
    writeln!(out)?;
    Ok(*passed > 0 && failures.is_empty())
}
