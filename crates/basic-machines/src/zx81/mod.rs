//! The zx81 machine.

use basic_syntax::Model;

use crate::machine::{Entry, Spec};

static SPEC: Spec = Spec {
    model: Model::Zx81,
    title: "",
    summary: "",
    clock_hz: 1e6,
    frame_cycles: None,
    pixel_aspect: 1.0,
    ram_sizes: &[],
    charset_size: 0,
    has_disk_option: false,
    has_ntsc_option: false,
    has_artifact_colour: false,
    joysticks: 0,
    key_help: &[],
    rom: crate::Rom::NONE,
};

pub(crate) static ENTRY: Entry = Entry { spec: &SPEC, build: |_| unimplemented!(), restore: |_| unimplemented!() };
