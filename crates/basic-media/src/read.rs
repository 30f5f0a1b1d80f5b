//! From any file to a program.

use std::collections::BTreeMap;

use basic_syntax::{COCO_DISK, Dialect, Line, Model, Program};

use crate::limits::{self, MOST_BYTES, MOST_TEXT_BYTES};
use crate::native::{self, Container};
use crate::text::{self, Choices};
use crate::{Cause, Contents, Convention, File, Format, Listing, NoteKind, ReadError, Role, Row, detect};

/// What the user has said about a file. Whatever is left out is worked out.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The file's name. It only settles what the contents leave open.
    pub file_name: String,
    /// The machine.
    pub machine: Option<Model>,
    /// Any of a text's escapes, letter case, encoding and wrapping.
    pub conventions: Vec<Convention>,
    /// The name or the number, counted from 1, of a program on a tape or disk.
    pub program: Option<String>,
    /// A CoCo has its disk controller, and so Disk BASIC's keywords.
    pub disk: bool,
}

impl ReadOptions {
    fn extension(&self) -> String {
        self.file_name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
    }

    fn dialect(&self, model: Model) -> &'static Dialect {
        if self.disk && model == Model::Coco { &COCO_DISK } else { Dialect::of(model) }
    }
}

/// Reads a listing, tape or disk.
///
/// # Errors
/// If the file is broken, is too large, or holds no BASIC program for the machine.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Listing, ReadError> {
    if bytes.is_empty() {
        return Err(Cause::Empty.into());
    }
    if bytes.len() > MOST_BYTES {
        return Err(Cause::FileTooLarge { what: "a tape or disk image", mebibytes: MOST_BYTES >> 20 }.into());
    }
    let mut listing = match native::read(bytes, &options.extension(), options.machine)? {
        Some(container) => from_container(container, options)?,
        None => from_text(bytes, options)?,
    };
    if options.machine.is_none() {
        let note = format!("chose the {} machine: {}", listing.model(), listing.reasons.join("; "));
        listing.notes.insert(0, NoteKind::ChosenMachine.note(note));
    }
    Ok(listing)
}

/// The files that a running program finds in one file of a folder. What is no tape, disk or listing is data.
///
/// # Errors
/// If it is a broken tape or disk, or another machine's.
pub fn read_files(bytes: &[u8], dialect: &'static Dialect, file_name: &str) -> Result<Vec<File>, ReadError> {
    let options = ReadOptions {
        file_name: file_name.to_owned(),
        machine: Some(dialect.model),
        disk: dialect == &COCO_DISK,
        ..ReadOptions::default()
    };
    let extension = options.extension();
    let name = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let alone = |contents| Ok(vec![File { name: name.to_owned(), contents }]);
    if matches!(extension.as_str(), "seq" | "dat") {
        return alone(Contents::Data(bytes.to_vec()));
    }
    // A few bytes of machine code can pass for text.
    let container = match extension.as_str() {
        "prg" if dialect.model == Model::C64 => Some(native::prg::read(bytes)?),
        _ => native::read(bytes, &extension, options.machine)?,
    };
    let Some(mut container) = container else {
        let listing = from_text(bytes, &options);
        return alone(listing.map_or_else(|_| Contents::Data(bytes.to_vec()), |it| Contents::Program(it.program)));
    };
    check_machine(&container, &options)?;
    if container.files.is_empty() && !container.damage.is_empty() {
        return Err(container.damage.remove(0));
    }
    container.files.iter_mut().filter(|file| file.name.is_empty()).for_each(|file| file.name = name.to_owned());
    Ok(container.files)
}

fn check_machine(container: &Container, options: &ReadOptions) -> Result<(), Cause> {
    let (format, found) = (container.format, container.dialect.model);
    match options.machine {
        Some(wanted) if wanted != found => Err(Cause::OtherMachine { format, found, wanted }),
        _ => Ok(()),
    }
}

fn from_container(container: Container, options: &ReadOptions) -> Result<Listing, ReadError> {
    check_machine(&container, options)?;
    let (position, program) = container.choose(options.program.as_deref())?;
    let (name, program) = (container.files[position].name.clone(), program.clone());
    let dialect = if options.disk { options.dialect(container.dialect.model) } else { container.dialect };
    limits::check_fit(dialect.model, program.lines.iter().map(limits::line_size).sum())?;

    let damage = container.damage.iter().take(MOST_DAMAGE_NOTES);
    let mut notes =
        Vec::from_iter(damage.map(|error| NoteKind::Damage.note(format!("skipped what cannot be read: {error}"))));
    let programs = container.files.iter().filter(|file| matches!(file.contents, Contents::Program(_))).count();
    if programs > 1 && options.program.is_none() {
        let note = format!("took \"{name}\", the first of {programs} programs; --program picks another");
        notes.push(NoteKind::ChosenProgram.note(note));
    }
    Ok(Listing {
        dialect,
        program,
        name,
        format: container.format,
        conventions: Vec::new(),
        reasons: vec![format!("this {} is that machine's", container.format)],
        looks_like: None,
        notes,
        files: container.files,
        position,
        rows: Vec::new(),
        sources: None,
        to_run: None,
    })
}

const MOST_DAMAGE_NOTES: usize = 8;

fn from_text(bytes: &[u8], options: &ReadOptions) -> Result<Listing, ReadError> {
    if bytes.len() > MOST_TEXT_BYTES {
        return Err(Cause::FileTooLarge { what: "a text listing", mebibytes: MOST_TEXT_BYTES >> 20 }.into());
    }
    let choices = Choices::new(&options.conventions);
    let sample = detect::Sample::of(bytes, choices, &options.extension())?;
    if options.program.is_some() {
        return Err(Cause::NotAContainer.into());
    }
    let (dialect, reasons, rival) = match options.machine.map(|model| options.dialect(model)) {
        Some(dialect) => (dialect, vec!["--machine says so".to_owned()], sample.rival_of(dialect)),
        None => {
            let verdict = sample.verdict();
            (if options.disk { options.dialect(verdict.dialect.model) } else { verdict.dialect }, verdict.reasons, None)
        }
    };
    let mut text = text::read(bytes, dialect, choices)?;
    if let Some(rival) = &rival {
        let disk = if rival.dialect == &COCO_DISK { " --disk" } else { "" };
        let (model, why) = (rival.dialect.model, rival.reasons.join("; "));
        let note = format!("this looks like a listing for --machine {model}{disk}: {why}");
        text.notes.insert(0, NoteKind::LikelierMachine.note(note));
    }
    Ok(Listing {
        dialect,
        to_run: with_emptied_lines(&text.program, &text.rows).filter(|_| dialect.model == Model::Generic),
        program: text.program,
        name: String::new(),
        format: Format::Text,
        conventions: text.conventions,
        reasons,
        looks_like: rival.map(|rival| rival.dialect.model).filter(|&model| model != dialect.model),
        notes: text.notes,
        files: Vec::new(),
        position: 0,
        rows: text.rows,
        sources: Some(text.sources),
    })
}

/// In the generic machine's recordings a bare number empties its line, and the run still passes through it.
fn with_emptied_lines(program: &Program, rows: &[Row]) -> Option<Program> {
    let emptied = rows.iter().filter_map(|row| match row.role {
        Role::Deletion(number) => Some((number, Line { number, text: Vec::new() })),
        _ => None,
    });
    let mut lines: BTreeMap<u16, Line> = emptied.collect();
    if lines.is_empty() {
        return None;
    }
    lines.extend(program.lines.iter().map(|line| (line.number, line.clone())));
    Some(Program { lines: lines.into_values().collect(), ..program.clone() })
}
