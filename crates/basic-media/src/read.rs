//! From any file to a program.

use std::collections::BTreeMap;

use basic_syntax::{Dialect, Line, Model, Program};

use crate::convention::Choices;
use crate::limits::{self, MOST_BYTES, MOST_TEXT_BYTES};
use crate::native::{self, Container};
use crate::profile::Profile;
use crate::{Cause, Contents, Convention, File, Format, Listing, NoteKind, ReadError, Role, Row, detect, text};

const MOST_DAMAGE_NOTES: usize = 8;

/// What the user has said about a file. Whatever is left out is worked out. Start from the default or from one of
/// the constructors, and set the fields that differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The file's name. It only settles what the contents leave open.
    pub file_name: String,
    /// The machine.
    pub machine: Option<Model>,
    /// Any of a text's escapes, letter case, encoding and wrapping.
    pub conventions: Vec<Convention>,
    /// The name or the number, counted from 1, of a program on a tape or disk.
    pub program: Option<String>,
    /// The machine has its disk drive, and any keywords that come with it.
    pub disk: bool,
}

impl ReadOptions {
    /// The options for a file whose machine is known.
    pub fn for_machine(model: Model) -> Self {
        Self::for_dialect(Dialect::of(model))
    }

    /// The same, with a disk drive if the dialect needs one.
    pub fn for_dialect(dialect: &Dialect) -> Self {
        Self { machine: Some(dialect.model), disk: dialect.needs_disk, ..Self::default() }
    }

    /// These options for a file of this name.
    pub fn named(self, file_name: impl Into<String>) -> Self {
        Self { file_name: file_name.into(), ..self }
    }

    fn extension(&self) -> String {
        self.file_name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
    }

    /// The dialect that a machine has with whatever the user has fitted.
    fn fitted(&self, dialect: &'static Dialect) -> &'static Dialect {
        if self.disk { dialect.with_disk() } else { dialect }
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
    let options = ReadOptions::for_dialect(dialect).named(file_name);
    let extension = options.extension();
    let name = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let alone = |contents| Ok(vec![File { name: name.to_owned(), contents }]);
    if matches!(extension.as_str(), "seq" | "dat") {
        return alone(Contents::Data(bytes.to_vec()));
    }
    // A few bytes of machine code can pass for text.
    let container = match (Format::from_extension(&extension), Profile::of(dialect.model).own_format()) {
        (Some(Format::Prg), Format::Prg) => Some(native::prg::read(bytes)?),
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
    let dialect = options.fitted(container.dialect);
    Profile::of(dialect.model).check_fit(program.lines.iter().map(limits::line_size).sum())?;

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

fn from_text(bytes: &[u8], options: &ReadOptions) -> Result<Listing, ReadError> {
    if bytes.len() > MOST_TEXT_BYTES {
        return Err(Cause::FileTooLarge { what: "a text listing", mebibytes: MOST_TEXT_BYTES >> 20 }.into());
    }
    let choices = Choices::new(&options.conventions);
    let sample = detect::Sample::of(bytes, choices, &options.extension())?;
    if options.program.is_some() {
        return Err(Cause::NotAContainer.into());
    }
    let (dialect, reasons, rival) = match options.machine.map(|model| options.fitted(Dialect::of(model))) {
        Some(dialect) => (dialect, vec!["--machine says so".to_owned()], sample.rival_of(dialect)),
        None => {
            let verdict = sample.verdict();
            (options.fitted(verdict.dialect), verdict.reasons, None)
        }
    };
    let mut text = text::read(bytes, dialect, choices)?;
    if let Some(rival) = &rival {
        let disk = if rival.dialect.needs_disk { " --disk" } else { "" };
        let (model, why) = (rival.dialect.model, rival.reasons.join("; "));
        let note = format!("this looks like a listing for --machine {model}{disk}: {why}");
        text.notes.insert(0, NoteKind::LikelierMachine.note(note));
    }
    Ok(Listing {
        dialect,
        to_run: with_emptied_lines(&text.program, &text.rows)
            .filter(|_| Profile::of(dialect.model).keeps_emptied_lines),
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

/// The program with an empty line for each that a bare number deleted, if there are any.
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
