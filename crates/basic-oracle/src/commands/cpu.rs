//! Checks a processor against a public test suite.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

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

/// Reads a suite's file. Suites are also published in two forms that would be run as nonsense, and those are refused.
fn read_unpacked(path: &Path) -> Result<Vec<u8>> {
    let bytes = error::read(path)?;
    let cause = match &bytes[..] {
        [0x1f, 0x8b, ..] => "it is compressed; unpack it with gunzip",
        [b':', rest @ ..] if rest.get(..10).is_some_and(|record| record.iter().all(u8::is_ascii_hexdigit)) => {
            "it is Intel HEX; convert it with objcopy -I ihex -O binary"
        }
        _ => return Ok(bytes),
    };
    Err(Error::about(path)(io::Error::other(cause)))
}

fn programs(files: &[PathBuf], run: impl Fn(&[u8]) -> Ending, out: &mut impl Write) -> Result<bool> {
    let (mut score, mut cycles) = (Score::default(), 0);
    for path in files {
        let ending = run(&read_unpacked(path)?);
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
        let score = suites::single_steps(processor, &read_unpacked(path)?);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suite_that_is_still_packed_is_refused_with_the_remedy() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let read = |bytes: &[u8]| error::write(file.path(), bytes).and_then(|()| read_unpacked(file.path()));
        assert!(read(b"\x1f\x8b\x08").unwrap_err().to_string().contains("gunzip"));
        assert!(read(b":03010000C3000039\r\n").unwrap_err().to_string().contains("Intel HEX"));
        // An 8080's LDA is a colon.
        assert!(read(b":\x00\x02 and more code").is_ok());
    }
}
