//! Runs basic-run as `compare` does.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::Case;
use crate::computer::LineStart;
use crate::error::{self, Error, Result};
use crate::memory::Memory;
use crate::model::Model;
use crate::recorder::Job;

const PATIENCE: Duration = Duration::from_secs(20);

/// What basic-run left behind.
pub struct Replay {
    pub trace: Vec<LineStart>,
    pub memory: Memory,
    pub printed: Vec<u8>,
}

pub struct Product {
    program: PathBuf,
    model: &'static Model,
    work: TempDir,
}

impl Product {
    pub fn new(program: PathBuf, model: &'static Model) -> Result<Self> {
        let work = tempfile::tempdir().map_err(Error::about(&std::env::temp_dir()))?;
        if let Some(font) = &model.neutral_font {
            error::write(&work.path().join("font"), font.glyphs)?;
        }
        Ok(Self { program, model, work })
    }

    /// The inner error says how the run broke down.
    pub fn run(&self, case: &Case, job: &Job) -> Result<std::result::Result<Replay, String>> {
        let [trace, memory, out, err, font] =
            ["trace", "memory", "out", "err", "font"].map(|name| self.work.path().join(name));
        let listing = self.work.path().join("program").with_extension(&case.listing.extension);
        error::write(&listing, &case.listing.bytes)?;
        let create = |path: &Path| File::create(path).map_err(Error::about(path));
        for stale in [&trace, &memory] {
            create(stale)?;
        }
        let mut command = Command::new(&self.program);
        command.arg(listing).args(["--machine", self.model.name, "--headless", "--seed", "power-on"]);
        command.args(["--max-lines", &job.max_lines.to_string(), "--max-seconds", &job.max_seconds.to_string()]);
        command.arg("--trace").arg(&trace).arg("--dump-memory").arg(&memory);
        if !case.keys.is_empty() {
            command.arg(format!("--keys={}", case.keys));
        }
        if self.model.neutral_font.is_some() {
            command.arg("--charset").arg(font);
        }
        command.stdin(Stdio::null()).stdout(create(&out)?).stderr(create(&err)?);
        let Some(status) = command.spawn().and_then(finish).map_err(Error::about(&self.program))? else {
            return Ok(Err(format!("no answer in {PATIENCE:?}")));
        };
        let dump = error::read(&memory)?.into_boxed_slice().try_into();
        Ok(match (status.code(), dump) {
            (Some(0 | 1), Ok(dump)) => {
                let trace = parse_trace(&String::from_utf8_lossy(&error::read(&trace)?));
                Ok(Replay { trace, memory: Memory(dump), printed: error::read(&out)? })
            }
            (Some(0), Err(_)) => Err("it wrote no dump of 64K".into()),
            _ => {
                let message = String::from_utf8_lossy(&error::read(&err)?).trim().replace('\n', " ");
                Err(format!("{status}: {message:.240}"))
            }
        })
    }
}

/// Waits for the child, or ends it if it takes too long.
fn finish(mut child: Child) -> std::io::Result<Option<ExitStatus>> {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        std::thread::sleep(Duration::from_millis(1) + began.elapsed() / 4);
    }
    child.kill()?;
    child.wait().map(|_| None)
}

fn parse_trace(text: &str) -> Vec<LineStart> {
    let start = |entry: &str| {
        let (line, cycle) = entry.split_once('@')?;
        Some(LineStart { line: line.parse().ok()?, cycle: cycle.parse().ok()? })
    };
    text.split_whitespace().filter_map(start).collect()
}
