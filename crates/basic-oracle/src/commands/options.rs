//! Options that several commands take.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::error::{Error, Result};
use crate::keys::Press;
use crate::machines::MODELS;
use crate::model::Model;
use crate::recorder::{Job, Recorder};
use crate::roms::Dumps;

pub fn model_by_name() -> impl TypedValueParser<Value = &'static Model> {
    PossibleValuesParser::new(MODELS.map(|model| model.name))
        .try_map(|name| MODELS.into_iter().find(|model| model.name == name).ok_or("no such machine"))
}

/// How each program is run.
#[derive(clap::Args)]
pub struct Conditions {
    /// The folder of ROM dumps [default: $BASIC_ROMS]
    #[arg(long, value_name = "DIR")]
    roms: Option<PathBuf>,
    /// Keys to press, such as 'Y{enter}{wait 2}{left}'
    #[arg(long, value_name = "SCRIPT", default_value = "", allow_hyphen_values = true)]
    pub keys: String,
    /// Stop at this line start
    #[arg(long, value_name = "N", default_value_t = 3000)]
    max_lines: usize,
    /// Stop after this many emulated seconds
    #[arg(long, value_name = "T", default_value_t = 60.0)]
    max_seconds: f64,
}

impl Conditions {
    pub fn power_on(&self, model: &Model, glyphs: Option<&[u8]>) -> Result<Box<dyn Recorder>> {
        let folder = self.roms.clone().or_else(|| std::env::var_os("BASIC_ROMS").map(PathBuf::from));
        (model.power_on)(&Dumps::read(&folder.ok_or(Error::NoRomFolder)?)?, glyphs)
    }

    pub fn power_on_with_neutral_font(&self, model: &Model) -> Result<Box<dyn Recorder>> {
        self.power_on(model, model.neutral_font.as_ref().map(|font| font.glyphs))
    }

    pub fn job<'a>(&self, model: &Model, presses: &'a [Press]) -> Job<'a> {
        let Self { max_lines, max_seconds, .. } = *self;
        Job { presses, keyboard: model.keyboard, clock_hz: model.clock_hz, max_lines, max_seconds }
    }
}
