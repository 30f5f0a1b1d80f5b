//! Checks, repairs, compares, explores and debugs BASIC listings.
//!
//! Machines are driven only through [`basic_machines::Machine`], so all of it works on every one of them.

mod debug;
mod diff;
mod explore;
mod profile;
mod timeline;

pub use debug::{Debugger, Reply};
pub use diff::{Change, Comparison, Parting, Race, Standing, Subject, Verdict};
pub use explore::{Discovery, Explorer, StartError, Venue};
pub use profile::{CHORES, Chore, LineProfile, Profiler};
pub use timeline::{Journal, Nobody, Timeline};
