//! Replays a recording through basic-run's command line.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::{Difference, Kind, Recording, Replay, neutral_font};

/// Far more than any replay takes. It only keeps a hang from stopping the others.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// Runs `program` on `listing` as the recording says, in a folder of its own. The inner error is a crash.
///
/// # Errors
/// If the program cannot be started, or its files cannot be kept.
pub fn replay(program: &Path, recording: &Recording, listing: &[u8]) -> io::Result<Result<Replay, Difference>> {
    replay_with_roms(program, recording, listing, &[])
}

/// The same, and gives it each of `roms` as a user's own dump.
///
/// # Errors
/// As for [`replay`].
pub fn replay_with_roms(
    program: &Path,
    recording: &Recording,
    listing: &[u8],
    roms: &[Vec<u8>],
) -> io::Result<Result<Replay, Difference>> {
    let folder = tempfile::tempdir()?;
    let [files, trace, memory, font, output, errors] =
        ["files", "trace", "memory", "font", "output", "errors"].map(|name| folder.path().join(name));
    // The listing is alone in its folder, which the BASIC program can see.
    let listing_path = files.join(recording.listing.file_name());
    fs::create_dir(files)?;
    fs::write(&listing_path, listing)?;

    let mut command = Command::new(program);
    command.arg(listing_path).args(["--machine", &recording.machine, "--headless", "--seed", "power-on"]);
    command.args(["--max-lines", &recording.max_lines.to_string()]);
    command.args(["--max-seconds", &recording.max_seconds.to_string()]);
    command.arg("--trace").arg(&trace).arg("--dump-memory").arg(&memory);
    command.args(recording.disk.then_some("--disk"));
    command.args((!recording.keys.is_empty()).then(|| format!("--keys={}", recording.keys)));
    if let Some(name) = &recording.charset {
        fs::write(&font, neutral_font(name).ok_or_else(|| io::Error::other(format!("no font is called {name}")))?)?;
        command.arg("--charset").arg(font);
    }
    for (number, rom) in roms.iter().enumerate() {
        let path = folder.path().join(format!("{number}.rom"));
        fs::write(&path, rom)?;
        command.arg("--rom").arg(path);
    }
    let mut child =
        command.stdin(Stdio::null()).stdout(File::create(&output)?).stderr(File::create(&errors)?).spawn()?;

    let crash = |detail| Ok(Err(Difference { kind: Kind::Crash, detail }));
    let Some(status) = child.wait_timeout(TIME_LIMIT)? else {
        child.kill()?;
        child.wait()?;
        return crash(format!("no answer in {TIME_LIMIT:?}"));
    };
    let memory = fs::read(memory).ok().and_then(|dump| dump.into_boxed_slice().try_into().ok());
    let trace = fs::read_to_string(trace).ok().and_then(|text| text.parse().ok());
    let notes = String::from_utf8_lossy(&fs::read(errors)?).into_owned();
    match (status.code(), memory, trace) {
        (Some(0 | 1), Some(memory), Some(trace)) => Ok(Ok(Replay { trace, memory, paper: fs::read(output)?, notes })),
        (Some(0), ..) => crash("it did not leave a trace and 64K of memory".into()),
        _ => crash(format!("{status}: {:.240}", notes.trim().replace('\n', " "))),
    }
}
