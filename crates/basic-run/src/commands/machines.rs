//! `basic-run machines`.

use std::process::ExitCode;

use basic_machines::{Model, Spec};
use clap::Args;
use clap::builder::styling::Style;
use serde_json::{Value, json};

use crate::error::Result;
use crate::output::{self, Colours, Format};

#[derive(Args)]
pub struct Options {
    /// How to print them
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Options {
    pub fn run(self) -> Result<ExitCode> {
        let specs = Model::ALL.iter().map(|&model| basic_machines::spec(model));
        match self.format {
            Format::Text => output::print(specs.map(describe).collect::<Vec<_>>().join("\n"))?,
            Format::Json => output::print_json(specs.map(as_json).collect::<Vec<_>>())?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn as_json(spec: &Spec) -> Value {
    json!({
        "machine": spec.model,
        "title": spec.title,
        "summary": spec.summary,
        "clock_hz": spec.clock_hz,
        "options": options(spec),
    })
}

fn describe(spec: &Spec) -> String {
    let name = Colours::stdout().paint(Style::new().bold(), format_args!("{:9}", spec.model.name()));
    format!("{name} {}\n{:9} {}\n{:9} {}\n", spec.title, "", spec.summary, "", options(spec).join("  "))
}

/// The options that not every machine takes, and this one does.
fn options(spec: &Spec) -> Vec<String> {
    let sizes: Vec<String> = spec.ram_sizes.iter().map(|size| format!("{size}K")).collect();
    let ram = format!("--ram {}", sizes.join("|"));
    let options = [
        (sizes.len() > 1, ram.as_str()),
        (spec.has_disk_option, "--disk"),
        (spec.has_ntsc_option, "--ntsc"),
        (spec.has_artifact_colour, "--no-artifact-colour"),
        (spec.charset_size > 0, "--charset"),
        (spec.rom.takes_dumps(), "--rom"),
        (spec.joysticks > 0, "--joystick"),
        (!spec.has_screen(), "--baud"),
    ];
    options.into_iter().filter(|(is_taken, _)| *is_taken).map(|(_, option)| option.to_owned()).collect()
}
