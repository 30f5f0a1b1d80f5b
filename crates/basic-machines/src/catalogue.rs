//! The one place that knows which machines there are.

use basic_syntax::Model;

use crate::config::{Config, ConfigError};
use crate::machine::{Entry, Machine};
use crate::spec::Spec;
use crate::state::StateError;
use crate::{c64, coco, generic, mc10, spectrum, zx81};

fn entry(model: Model) -> &'static Entry {
    match model {
        Model::Generic => &generic::ENTRY,
        Model::Coco => &coco::ENTRY,
        Model::Mc10 => &mc10::ENTRY,
        Model::C64 => &c64::ENTRY,
        Model::Zx81 => &zx81::ENTRY,
        Model::Spectrum => &spectrum::ENTRY,
    }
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
