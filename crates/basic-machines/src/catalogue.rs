//! The one place that knows which machines there are.

use basic_syntax::Model;

use crate::commodore::c64;
use crate::config::{Config, ConfigError};
use crate::machine::{Entry, Machine};
use crate::sinclair::{spectrum, zx81};
use crate::spec::Spec;
use crate::state::StateError;
use crate::tandy::{coco, mc10};
use crate::{generic, mbasic};

/// These and their entries are constants because a static is always compiled, with all that it points to. That would be
/// every machine, once more for the library's own small tests.
const ENTRIES: [&Entry; Model::ALL.len()] = [
    &generic::ENTRY,
    &mbasic::ENTRY,
    &coco::ENTRY,
    &coco::dragon::ENTRY,
    &mc10::ENTRY,
    &c64::ENTRY,
    &zx81::ENTRY,
    &spectrum::ENTRY,
];

fn entry(model: Model) -> &'static Entry {
    ENTRIES.iter().find(|entry| entry.spec.model == model).expect("every model has an entry")
}

/// Describes a machine as it is with no options.
pub fn spec(model: Model) -> &'static Spec {
    entry(model).spec
}

/// Switches a machine on. It shows its prompt, unless a program is loaded first.
///
/// # Errors
/// If the machine has no such option.
pub fn build(config: &Config) -> Result<Box<dyn Machine>, ConfigError> {
    let entry = entry(config.model);
    config.check(entry.spec)?;
    Ok((entry.build)(config))
}

/// Rebuilds a machine from the bytes of [`Machine::save`].
///
/// # Errors
/// If the bytes are not a state of that machine.
pub fn restore(model: Model, state: &[u8]) -> Result<Box<dyn Machine>, StateError> {
    (entry(model).restore)(state)
}
