//! The machines, and the listings that come with them.

use basic_listings::LISTINGS;
use basic_machines::{KeyCap, Model, spec};
use basic_media::Format;
use basic_page::Project;
use basic_syntax::Dialect;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// Describes every machine.
#[wasm_bindgen]
pub fn machines() -> String {
    Value::from_iter(Model::ALL.iter().copied().map(machine)).to_string()
}

fn machine(model: Model) -> Value {
    let spec = spec(model);
    let cap = |cap: &KeyCap| json!({ "label": cap.label, "key": cap.key, "width": cap.width, "legends": cap.legends });
    let tapes = native_formats(model);
    json!({
        "name": model,
        "title": spec.title,
        "summary": spec.summary,
        "hasScreen": spec.has_screen(),
        "keepsTypedCase": Dialect::of(model).behaviour.keeps_typed_case,
        "pixelAspect": spec.pixel_aspect,
        "ramSizes": spec.ram_sizes,
        "hasDisk": spec.has_disk_option,
        "hasNtsc": spec.has_ntsc_option,
        "hasArtifacts": spec.has_artifact_colour,
        "keyHelp": spec.key_help,
        "keyRows": Value::from_iter(spec.keyboard.rows.iter().map(|row| Value::from_iter(row.iter().map(cap)))),
        "keyLayers": Value::from_iter(spec.keyboard.layers.iter().map(|it| json!({ "name": it.name, "how": it.how }))),
        "formats": Value::from_iter(tapes.map(|it| json!({ "extension": it.extension(), "name": it.to_string() }))),
    })
}

/// The formats other than text in which a machine's programs can be written. No two of them share an extension.
pub(crate) fn native_formats(model: Model) -> impl Iterator<Item = Format> {
    Format::written_for(model).iter().copied().filter(|&format| format != Format::Text)
}

/// The bundled listings, as projects.
#[wasm_bindgen]
pub fn demos() -> String {
    let demo = |demo: &basic_listings::Listing| {
        let project = Project::new(demo.name, demo.text, Model::named(demo.machine)?);
        Some(json!({ "summary": demo.summary, "project": project }))
    };
    Value::from_iter(LISTINGS.iter().filter_map(demo)).to_string()
}
