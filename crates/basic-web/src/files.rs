//! Projects from files and links, and back.

use basic_media::{Contents, File, ReadOptions};
use basic_page::{Attachment, MOST_PAGE_BYTES, Project, View};
use basic_session::MemoryFolder;
use basic_syntax::{Dialect, Model};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::catalogue::native_formats;
use crate::emulator::runnable;
use crate::json::{Result, message, parse, project_json};

/// Reads a listing, tape, disk or published page, for the machine of that name or else for the one that it suits.
#[wasm_bindgen]
pub fn open(bytes: &[u8], file_name: &str, machine: &str) -> Result<String> {
    let options = Model::named(machine).map(ReadOptions::for_machine).unwrap_or_default().named(file_name);
    let (project, notes) = Project::open(bytes, &options).map_err(|cause| format!("{file_name}: {cause}"))?;
    Ok(json!({ "project": project, "notes": Value::from_iter(notes.into_iter().map(|note| note.text)) }).to_string())
}

/// A project as a word for a link.
#[wasm_bindgen]
pub fn pack(project: &str) -> Result<String> {
    parse::<Project>(project)?.pack().map_err(message)
}

/// Undoes [`pack`].
#[wasm_bindgen]
pub fn unpack(word: &str) -> Result<String> {
    project_json(&Project::unpack(word).map_err(message)?)
}

/// The files of a project's tape or disk, and those that were added to it.
#[wasm_bindgen]
pub fn contents(project: &str) -> Result<String> {
    let media = parse::<Project>(project)?.media().map_err(message)?;
    let file = |(index, file): (usize, &File)| {
        let is_program = matches!(file.contents, Contents::Program(_));
        json!({ "name": file.name, "kind": file.contents.kind(), "isProgram": is_program, "isOpen": index == media.position })
    };
    let tape = Value::from_iter(media.tape.iter().enumerate().map(file));
    Ok(json!({ "tape": tape, "attachments": Value::from_iter(media.attachments.into_iter().map(|it| it.name)) })
        .to_string())
}

/// A project for another program of the same tape or disk.
#[wasm_bindgen]
pub fn choose_program(project: &str, position: usize) -> Result<String> {
    let mut project: Project = parse(project)?;
    let mut media = project.media().map_err(message)?;
    media.position = position;
    let dialect = Dialect::of(project.machine);
    let program = media.program().ok_or("that file is no BASIC program")?;
    project.text = basic_media::list(if project.disk { dialect.with_disk() } else { dialect }, program);
    if !media.tape[position].name.is_empty() {
        project.title.clone_from(&media.tape[position].name);
    }
    project.errata.clear();
    project.set_media(&media).map_err(message)?;
    project_json(&project)
}

/// A project with a file for its program to load, in place of any of that name; or with no bytes, without it.
#[wasm_bindgen]
pub fn attach(project: &str, name: &str, bytes: Option<Vec<u8>>) -> Result<String> {
    if bytes.as_ref().is_some_and(|bytes| bytes.len() > MOST_PAGE_BYTES) {
        return Err(format!("{name}: it is larger than a whole page may be, {MOST_PAGE_BYTES} bytes"));
    }
    let mut project: Project = parse(project)?;
    let mut media = project.media().map_err(message)?;
    media.attachments.retain(|earlier| !earlier.name.eq_ignore_ascii_case(name));
    media.attachments.extend(bytes.map(|bytes| Attachment { name: name.to_owned(), bytes }));
    project.set_media(&media).map_err(message)?;
    project_json(&project)
}

/// A project in its machine's format of that extension. A tape or disk has the project's other files too, if it can.
#[wasm_bindgen]
pub fn export_as(project: &str, extension: &str) -> Result<Vec<u8>> {
    let project: Project = parse(project)?;
    let format =
        native_formats(project.machine).find(|it| it.extension() == extension).ok_or("there is no such format")?;
    let listing = project.listing().map_err(message)?;
    let name = if listing.name.is_empty() { project.title } else { listing.name };
    let program = File { name, contents: Contents::Program(listing.program) };
    let mut files = if format.holds_files() { listing.files } else { Vec::new() };
    match files.get_mut(listing.position) {
        Some(file) => *file = program,
        None => files = vec![program],
    }
    files.retain(|file| format.holds(&file.contents));
    basic_media::write(&files, listing.dialect, format).map_err(message)
}

/// A page that plays a project, unless its program cannot start.
#[wasm_bindgen]
pub fn publish(template: &str, project: &str) -> Result<String> {
    let project: Project = parse(project)?;
    project.start(runnable(&project)?.as_ref(), 0, MemoryFolder::default()).map_err(message)?;
    basic_page::page(template, View::Player(&project)).map_err(message)
}
