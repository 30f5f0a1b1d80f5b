//! From any file to a program.

mod archive;

use std::fmt::Display;

use basic_syntax::{Dialect, Model};

use crate::convention::Choices;
use crate::limits::{self, MOST_TEXT_BYTES};
use crate::native::{self, Container};
use crate::profile::Profile;
use crate::{
    Cause, Contents, Convention, File, Format, Listing, Note, NoteKind, Place, RawText, ReadError, detect, text,
    twin_of,
};

const MOST_DAMAGE_NOTES: usize = 8;
/// How many programs a message offers.
const MOST_CHOICES: usize = 40;

/// What the user has said about a file. Whatever is left out is worked out.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The file's name. It only settles what the contents leave open.
    pub file_name: String,
    /// The machine.
    pub machine: Option<Model>,
    /// Any of a text's escapes, letter case, encoding and wrapping.
    pub conventions: Vec<Convention>,
    /// The name or the number, counted from 1, of a program on a tape or disk or in a text.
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

    fn choices(&self) -> Choices<'_> {
        let choices = Choices::new(&self.conventions);
        // These two tools' listings may have no escape that shows whose they are.
        let named =
            [("b64", Convention::B64), ("b82", Convention::EightyOne)].into_iter().find(|it| it.0 == self.extension());
        let is_possible =
            |escapes: &Convention| self.machine.is_none_or(|model| Profile::of(model).escapes.contains(escapes));
        let escapes = choices.escapes.or(named.map(|(_, escapes)| escapes).filter(is_possible));
        Choices { escapes, program: self.program.as_deref(), ..choices }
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
    native::check_size(bytes, bytes.len())?;
    let mut listing =
        if native::archive::is(bytes) { archive::read(bytes, options)? } else { from_file(bytes, options)? };
    if options.machine.is_some() {
        return Ok(listing);
    }
    listing.lacking = detect::lacking_machine(listing.dialect, &listing.program);
    let note = match &listing.lacking {
        Some(lacking) => {
            NoteKind::LackingMachine.note(format!("{lacking}; it was read as the {} machine's", listing.model()))
        }
        None => chosen_machine(listing.model(), &listing.reasons),
    };
    listing.notes.insert(0, note);
    Ok(listing)
}

fn from_file(bytes: &[u8], options: &ReadOptions) -> Result<Listing, ReadError> {
    match container(bytes, options)? {
        Some(container) => from_container(container, options),
        None => from_text(bytes, options),
    }
}

/// The index of the program with this name or number, or else of the first that has lines.
fn choose(files: &[File], damage: &[ReadError], wanted: Option<&str>) -> Result<usize, ReadError> {
    let programs = || (0..files.len()).filter(|&index| matches!(files[index].contents, Contents::Program(_)));
    let has_lines = |&index: &usize| matches!(&files[index].contents, Contents::Program(it) if !it.lines.is_empty());
    let wanted = match (wanted, programs().find(has_lines).or(programs().next())) {
        (None, Some(first)) => return Ok(first),
        (wanted, _) => wanted.unwrap_or_default(),
    };
    let named = programs().find(|&index| files[index].name.eq_ignore_ascii_case(wanted));
    named.or_else(|| programs().find(|index| wanted.parse() == Ok(index + 1))).ok_or_else(|| {
        let is_wanted = |error: &&ReadError| match (&error.place, &error.cause) {
            (Place::File(name), _) | (_, Cause::Within(name, _)) => name.eq_ignore_ascii_case(wanted),
            _ => false,
        };
        damage.iter().find(is_wanted).cloned().unwrap_or_else(|| {
            let choices = programs().take(MOST_CHOICES).map(|index| format!("{} \"{}\"", index + 1, files[index].name));
            Cause::NoSuchProgram { wanted: wanted.into(), choices: choices.collect::<Vec<_>>().join(", ") }.into()
        })
    })
}

fn chosen_program(files: &[File], position: usize, options: &ReadOptions) -> Option<Note> {
    let count = files.iter().filter(|file| matches!(file.contents, Contents::Program(_))).count();
    let text = format!("took \"{}\", the first of {count} programs; --program picks another", files[position].name);
    (count > 1 && options.program.is_none()).then(|| NoteKind::ChosenProgram.note(text))
}

fn damage_note(error: impl Display) -> Note {
    NoteKind::Damage.note(format!("skipped what cannot be read: {error}"))
}

/// Reads a text without making lines of its rows, so that nothing in them can fail. Gives `None` for any other kind of file.
///
/// # Errors
/// If the file is empty, too large, broken or no listing.
pub fn read_text(bytes: &[u8], options: &ReadOptions) -> Result<Option<RawText>, ReadError> {
    if native::archive::is(bytes) || container(bytes, options)?.is_some() {
        return Ok(None);
    }
    check_text_size(bytes)?;
    let choices = Choices { program: None, ..options.choices() };
    let sample = || detect::Sample::of(bytes, choices, &options.extension()).ok();
    let verdict = options.machine.is_none().then(sample).flatten().map(|sample| sample.verdict());
    let guess = verdict.as_ref().map_or(Dialect::of(Model::ALL[0]), |verdict| verdict.dialect);
    let mut text = RawText::read(bytes, options.fitted(options.machine.map_or(guess, Dialect::of)), choices)?;
    text.notes.splice(..0, verdict.map(|verdict| chosen_machine(guess.model, &verdict.reasons)));
    Ok(Some(text))
}

fn chosen_machine(model: Model, reasons: &[String]) -> Note {
    NoteKind::ChosenMachine.note(format!("chose the {model} machine: {}", reasons.join("; ")))
}

/// The tape or disk that a file is, or `None` for a text.
fn container(bytes: &[u8], options: &ReadOptions) -> Result<Option<Container>, ReadError> {
    if bytes.is_empty() {
        return Err(Cause::Empty.into());
    }
    native::check_size(bytes, bytes.len())?;
    if options.conventions.contains(&Convention::Utf16) {
        return Ok(None);
    }
    native::read(bytes, &options.extension(), options.machine)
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
    if native::archive::is(bytes) {
        return Err(Cause::Foreign("an archive").into());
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
    container.translate_for(dialect.model);
    if container.files.is_empty() && !container.damage.is_empty() {
        return Err(container.damage.remove(0));
    }
    container.files.iter_mut().filter(|file| file.name.is_empty()).for_each(|file| file.name = name.to_owned());
    Ok(container.files)
}

fn check_machine(container: &Container, options: &ReadOptions) -> Result<(), Cause> {
    let (format, found) = (container.format, container.dialect.model);
    match options.machine {
        Some(wanted) if wanted != found && Some(wanted) != twin_of(found) => {
            Err(Cause::OtherMachine { format, found, wanted })
        }
        _ => Ok(()),
    }
}

fn from_container(mut container: Container, options: &ReadOptions) -> Result<Listing, ReadError> {
    check_machine(&container, options)?;
    if !container.has_program() {
        return Err(container.lack_of_program());
    }
    let position = choose(&container.files, &container.damage, options.program.as_deref())?;
    let saved_by = container.dialect_of(position).model;
    container.translate_for(options.machine.unwrap_or(saved_by));
    let File { name, contents: Contents::Program(program) } = container.files[position].clone() else {
        return Err(container.lack_of_program());
    };
    let dialect = options.fitted(detect::with_drive(container.dialect, &program));
    Profile::of(dialect.model).check_fit(program.lines.iter().map(limits::line_size).sum())?;

    let damage = || container.damage.iter().take(MOST_DAMAGE_NOTES);
    let mut notes: Vec<Note> =
        damage().map(damage_note).chain(chosen_program(&container.files, position, options)).collect();
    let looks_like = Some(saved_by).filter(|&model| model != dialect.model);
    notes.extend(looks_like.map(|model| {
        let text =
            format!("this program was saved by the {model} machine; its tokens were changed, but no address was");
        NoteKind::LikelierMachine.note(text)
    }));
    if !program.code.is_empty() {
        let text =
            format!("{} bytes after the last whole line are no BASIC, and are kept as they are", program.code.len());
        notes.push(NoteKind::Damage.note(text));
    }
    let left_out = damage().map(|error| format!("what cannot be read ({error})"));
    Ok(Listing {
        dialect,
        program,
        name,
        format: container.format,
        conventions: Vec::new(),
        reasons: vec![format!("this {} is that machine's", container.format)],
        looks_like,
        notes,
        archive: None,
        disk: container.disk,
        lacking: None,
        files: container.files,
        position,
        rows: Vec::new(),
        sources: None,
        ambiguities: Vec::new(),
        left_out: left_out.chain(container.left_out).collect(),
    })
}

fn from_text(bytes: &[u8], options: &ReadOptions) -> Result<Listing, ReadError> {
    check_text_size(bytes)?;
    let choices = options.choices();
    let sample = detect::Sample::of(bytes, choices, &options.extension())?;
    let (dialect, mut reasons, rival) = match options.machine.map(|model| options.fitted(Dialect::of(model))) {
        Some(dialect) => (dialect, vec!["--machine says so".to_owned()], sample.rival_of(dialect)),
        None => {
            let verdict = sample.verdict();
            (options.fitted(verdict.dialect), verdict.reasons, None)
        }
    };
    let mut text = text::read(bytes, dialect, choices)?;
    let dialect = match detect::with_drive(dialect, &text.program) {
        fitted if fitted == dialect => dialect,
        fitted => {
            text = text::read(bytes, fitted, choices)?;
            reasons.push("it opens a file on a disk".to_owned());
            fitted
        }
    };
    if let Some(rival) = &rival {
        let disk = if rival.dialect.needs_disk { " --disk" } else { "" };
        let (model, why) = (rival.dialect.model, rival.reasons.join("; "));
        let note = format!("this looks like a listing for --machine {model}{disk}: {why}");
        text.notes.insert(0, NoteKind::LikelierMachine.note(note));
    }
    Ok(Listing {
        dialect,
        program: text.program,
        name: String::new(),
        format: Format::Text,
        conventions: text.conventions,
        reasons,
        looks_like: rival.map(|rival| rival.dialect.model).filter(|&model| model != dialect.model),
        notes: text.notes,
        archive: None,
        files: text.files,
        position: text.position,
        ambiguities: text.ambiguities,
        left_out: Vec::new(),
        disk: None,
        lacking: None,
        rows: text.rows,
        sources: Some(text.sources),
    })
}

fn check_text_size(bytes: &[u8]) -> Result<(), Cause> {
    let is_too_large = bytes.len() > MOST_TEXT_BYTES;
    if is_too_large {
        Err(Cause::FileTooLarge { what: "a text listing", mebibytes: MOST_TEXT_BYTES >> 20 })
    } else {
        Ok(())
    }
}
