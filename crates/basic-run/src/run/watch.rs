//! Notices when a listing has been saved.
//!
//! It looks at the path, and not at a file that is open, so it does not matter whether an editor writes in place, renames
//! another file over it or removes it first. Looking also works on shared folders, which report no changes.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

/// How often the files are looked at. A change counts once they have stood still for so long, so that half a save is not read.
pub const INTERVAL: Duration = Duration::from_millis(100);

/// When each file was changed, and its length; `None` while one is missing.
type Stamps = Option<Vec<(SystemTime, u64)>>;

pub struct Watch {
    paths: Vec<PathBuf>,
    /// As they were when they were last read.
    read: Stamps,
    seen: Stamps,
    looked: Instant,
    is_saved: bool,
}

impl Watch {
    /// Starts watching. The files are to be read after this, so that no save is missed.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let stamps = stamps(&paths);
        Self { paths, read: stamps.clone(), seen: stamps, looked: Instant::now(), is_saved: false }
    }

    /// Whether a file has been saved since [`Watch::take`].
    pub fn is_saved(&mut self) -> bool {
        if !self.is_saved && self.looked.elapsed() >= INTERVAL {
            let before = std::mem::replace(&mut self.seen, stamps(&self.paths));
            self.is_saved = self.seen.is_some() && self.seen == before && self.seen != self.read;
            self.looked = Instant::now();
        }
        self.is_saved
    }

    /// The same, for a caller that will then read the files.
    pub fn take(&mut self) -> bool {
        if self.is_saved() {
            self.read.clone_from(&self.seen);
        }
        std::mem::take(&mut self.is_saved)
    }
}

fn stamps(paths: &[PathBuf]) -> Stamps {
    paths.iter().map(|path| path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok()).collect()
}
