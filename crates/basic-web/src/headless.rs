//! Runs that nobody plays.

use basic_machines::{Awaiting, KeyScript};
use basic_page::Project;
use basic_session::{MemoryFolder, Pause, Session, Unwatched};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Result, message, parse};
use crate::picture::Image;

/// The picture after a project has run for that many seconds with those keys.
#[wasm_bindgen]
pub fn thumbnail(project: &str, keys: &str, seconds: f64) -> Result<Image> {
    let mut session = start(project, keys)?;
    session.show_paper();
    session.advance(session.cycles(seconds), &mut Unwatched);
    Ok(Image::from(&session.picture()))
}

/// What `--dump-memory` writes after a headless run with those keys and limits. It shows that this build and the native
/// one are the same machine.
#[wasm_bindgen]
pub fn memory_after(project: &str, keys: &str, most_lines: u32, most_seconds: f64) -> Result<Vec<u8>> {
    let mut session = start(project, keys)?;
    session.limit_time(most_seconds);
    session.limit_lines(most_lines.into());
    // A program can leave keys for the prompt, and so type into itself.
    while matches!(session.advance(u64::MAX, &mut Unwatched), Some(Pause::Ready(_)))
        && session.machine().awaiting() != Awaiting::Command
    {}
    Ok(session.machine().memory())
}

fn start(project: &str, keys: &str) -> Result<Session> {
    let project: Project = parse(project)?;
    let listing = project.listing().map_err(message)?;
    let mut session = project.start(Some(&listing), 1, MemoryFolder::default()).map_err(message)?;
    session.press_keys(&keys.parse::<KeyScript>().map_err(message)?).map_err(message)?;
    Ok(session)
}
