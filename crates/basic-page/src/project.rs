//! A listing with all that it needs to run: what a page, a link and the workbench's storage hold.

use basic_machines::Config;
use basic_media::{
    Contents, Convention, DiskImage, File, Format, Listing, Note, NoteKind, Place, RawText, ReadOptions,
};
use basic_session::{Folder, MemoryFolder, Session, Start, Storage};
use basic_syntax::{Dialect, Model, Program};
use serde::{Deserialize, Serialize};

use crate::error::PageError;
use crate::packing::{pack, packed_project, unpack};

/// The text of a project is UTF-8, whatever its file was.
const ENCODINGS: [Convention; 4] = [Convention::Utf8, Convention::Utf16, Convention::Windows1252, Convention::Raw];

/// A listing, its machine, its files and what its author says of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Project {
    /// What it is called.
    pub title: String,
    /// The listing. If it is blank, the machine shows its prompt.
    pub text: String,
    /// The machine.
    pub machine: Model,
    /// As [`Config::disk`].
    #[serde(default)]
    pub disk: bool,
    /// As [`Config::ram`].
    #[serde(default)]
    pub ram: Option<u16>,
    /// As [`Config::ntsc`].
    #[serde(default)]
    pub ntsc: bool,
    /// Leaves out the false colours of an NTSC television.
    #[serde(default)]
    pub monochrome: bool,
    /// A number that RND starts from, or `power-on`. With none, each run differs. It is text because JavaScript's
    /// numbers cannot hold every seed.
    #[serde(default)]
    pub seed: Option<String>,
    /// The names of the conventions that the user has said the text is in.
    #[serde(default)]
    pub conventions: Vec<String>,
    /// The author's notes, as plain text.
    #[serde(default)]
    pub notes: String,
    /// How it differs from the printed listing, as plain text.
    #[serde(default)]
    pub errata: String,
    /// The [`Media`] in CBOR, packed so that an editor need not carry them in the open. Empty if there are none.
    #[serde(default)]
    media: String,
}

/// The files that come with a listing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Media {
    /// The files of its tape or disk.
    pub tape: Vec<File>,
    /// Which of them is the program.
    pub position: usize,
    /// The sectors of its disk, for a program that reads them itself.
    pub disk: Option<DiskImage>,
    /// The files that the user has named, which the program finds as if they lay beside it.
    pub attachments: Vec<Attachment>,
    /// As [`Config::charset`].
    pub charset: Option<Vec<u8>>,
}

/// A file as it lay on the user's computer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    /// Its name, without its folder.
    pub name: String,
    /// What it holds.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Media {
    /// The program as its tape or disk has it.
    pub fn program(&self) -> Option<&Program> {
        match &self.tape.get(self.position)?.contents {
            Contents::Program(program) => Some(program),
            _ => None,
        }
    }
}

impl Project {
    /// A text for a machine as it usually came.
    pub fn new(title: &str, text: &str, machine: Model) -> Self {
        let (ram, seed, conventions, notes, errata, media) = Default::default();
        let (title, text) = (title.to_owned(), text.to_owned());
        Self {
            title,
            text,
            machine,
            disk: false,
            ram,
            ntsc: false,
            monochrome: false,
            seed,
            conventions,
            notes,
            errata,
            media,
        }
    }

    /// What was read from a file, in the `conventions` that the user named. A text of one program keeps its own
    /// spelling and layout. Anything else is listed.
    ///
    /// # Errors
    /// If its tape or disk is too large.
    pub fn of_listing(title: &str, listing: &Listing, conventions: &[Convention]) -> Result<Self, PageError> {
        let is_lone_text = listing.format == Format::Text && listing.files.len() <= 1;
        let own = is_lone_text.then(|| Self::of_rows(title, listing, conventions)).flatten();
        let listed =
            || Self::of_text(title, &basic_media::list(listing.dialect, &listing.program), listing.dialect, &[]);
        let mut project = own.unwrap_or_else(listed);
        if !is_lone_text {
            let (tape, disk) = (listing.files.clone(), listing.disk.clone());
            project.set_media(&Media { tape, position: listing.position, disk, ..Media::default() })?;
        }
        Ok(project)
    }

    /// Opens any file for editing, and says what was skipped or guessed. A text keeps all its rows, and one with a
    /// fault in a row is opened as it stands, so that the fault can be mended.
    ///
    /// # Errors
    /// If it is no listing, tape, disk or published page.
    pub fn open(bytes: &[u8], options: &ReadOptions) -> Result<(Self, Vec<Note>), PageError> {
        if let Some(packed) = packed_project(bytes) {
            return Ok((Self::unpack(packed)?, Vec::new()));
        }
        let name = options.file_name.as_str();
        let title = name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name);
        let fault = match basic_media::read(bytes, options) {
            Ok(listing) => {
                let whole = Self::of_rows(title, &listing, &options.conventions);
                let project = whole.map_or_else(|| Self::of_listing(title, &listing, &options.conventions), Ok)?;
                let notes = notes_for_editing(listing, &project);
                return Ok((project, notes));
            }
            Err(fault) => fault,
        };
        let raw = basic_media::read_text(bytes, options).ok().flatten();
        // In a poor scan no row may read as a line, though some begin with digits.
        let has_digits = |raw: &RawText| raw.text.lines().any(|row| row.trim_start().starts_with(char::is_numeric));
        let may_be_mended =
            |raw: &RawText| matches!(fault.place, Place::Text(..)) || options.program.is_none() && has_digits(raw);
        let raw = raw.filter(may_be_mended).ok_or(fault)?;
        Ok((Self::of_text(title, &raw.text, raw.dialect, &options.conventions), raw.notes))
    }

    /// All the rows of a text, if they give the same program again.
    fn of_rows(title: &str, listing: &Listing, conventions: &[Convention]) -> Option<Self> {
        let rows: String = listing.rows.iter().flat_map(|row| [&row.text, "\n"]).collect();
        let project = Self::of_text(title, &rows, listing.dialect, conventions);
        let again = basic_media::read(rows.as_bytes(), &project.read_options()).ok()?;
        (again.program == listing.program).then_some(project)
    }

    fn of_text(title: &str, text: &str, dialect: &Dialect, conventions: &[Convention]) -> Self {
        let conventions = conventions.iter().filter(|it| !ENCODINGS.contains(it)).map(|it| it.name().to_owned());
        Self { disk: dialect.needs_disk, conventions: conventions.collect(), ..Self::new(title, text, dialect.model) }
    }

    /// The project as a word for a link or a page.
    ///
    /// # Errors
    /// If it is too large.
    pub fn pack(&self) -> Result<String, PageError> {
        pack(&serde_json::to_vec(self).expect("every field has a form in JSON"))
    }

    /// Undoes [`Project::pack`].
    ///
    /// # Errors
    /// If the word is damaged.
    pub fn unpack(word: &str) -> Result<Self, PageError> {
        let project: Self = unpack(word, |json| serde_json::from_slice(json).ok())?;
        project.media().and(project.config(0)).map(|_| project)
    }

    /// Its files.
    ///
    /// # Errors
    /// If they are damaged.
    pub fn media(&self) -> Result<Media, PageError> {
        if self.media.is_empty() {
            Ok(Media::default())
        } else {
            unpack(&self.media, |cbor| ciborium::from_reader(cbor).ok())
        }
    }

    /// Replaces its files.
    ///
    /// # Errors
    /// If they are too large.
    pub fn set_media(&mut self, media: &Media) -> Result<(), PageError> {
        let mut cbor = Vec::new();
        ciborium::into_writer(media, &mut cbor).expect("every field has a form in CBOR");
        self.media = if *media == Media::default() { String::new() } else { pack(&cbor)? };
        Ok(())
    }

    /// How its text is to be read.
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::for_machine(self.machine);
        options.disk = self.disk;
        options.conventions = self.conventions.iter().filter_map(|name| name.parse().ok()).collect();
        options
    }

    /// What its text says, in its place on its tape or disk.
    ///
    /// # Errors
    /// If the text cannot be read, or can be read in two ways.
    pub fn listing(&self) -> Result<Listing, PageError> {
        let mut listing = basic_media::read(self.text.as_bytes(), &self.read_options())?;
        if let Some(ambiguity) = listing.ambiguities.first() {
            return Err(ambiguity.clone().into());
        }
        let media = self.media()?;
        let Some(saved) = media.program() else { return Ok(listing) };
        // A tape can hold more of a program than its text does, such as a ZX81's screen.
        let typed = &listing.program;
        if (&saved.lines, &saved.tail, saved.start_line) == (&typed.lines, &typed.tail, typed.start_line) {
            listing.program = saved.clone();
        }
        (listing.files, listing.position, listing.disk) = (media.tape, media.position, media.disk);
        let file = &mut listing.files[listing.position];
        (file.contents, listing.name) = (Contents::Program(listing.program.clone()), file.name.clone());
        Ok(listing)
    }

    /// How its machine is fitted. `fresh_seed` is for a project that has none of its own.
    ///
    /// # Errors
    /// If its seed or its files are damaged.
    pub fn config(&self, fresh_seed: u64) -> Result<Config, PageError> {
        let mut config = Config::new(self.machine);
        (config.disk, config.ram, config.ntsc) = (self.disk, self.ram, self.ntsc);
        config.seed = match self.seed.as_deref() {
            None => Some(fresh_seed),
            Some("power-on") => None,
            Some(number) => Some(number.parse().map_err(|_| PageError::Damaged)?),
        };
        config.charset = self.media()?.charset;
        Ok(config)
    }

    /// Switches its machine on with its [listing](Project::listing), or with none at the prompt.
    ///
    /// # Errors
    /// If the machine cannot be fitted so, or has no room for the program.
    pub fn start(&self, listing: Option<&Listing>, fresh_seed: u64, saves: MemoryFolder) -> Result<Session, PageError> {
        let mut beside = MemoryFolder::default();
        for Attachment { name, bytes } in self.media()?.attachments {
            beside.write(&name, &bytes).map_err(|_| PageError::Damaged)?;
        }
        // A session names files after its title, and a folder takes no name with a separator.
        let mut storage = Storage::new(&self.title.replace(['/', '\\'], "-"), saves);
        storage.neighbours = Some(Box::new(beside));
        let storage = listing.into_iter().fold(storage, Storage::with_media);
        let mut config = self.config(fresh_seed)?;
        config.disk |= listing.is_some_and(|listing| listing.dialect.needs_disk);
        let mut session = Session::new(Start::PowerOn(config, listing.map(|it| it.program.clone())), storage)?;
        session.show_artifacts(!self.monochrome);
        Ok(session)
    }
}

/// What was skipped or guessed. The workbench has no `--program`, so its user is told where a file's other programs
/// are.
fn notes_for_editing(listing: Listing, project: &Project) -> Vec<Note> {
    let programs = |files: &[File]| files.iter().filter(|file| matches!(file.contents, Contents::Program(_))).count();
    let (all, position) = listing.catalogue();
    let others = if listing.files.len() != all.len() {
        "unpack the archive to open the others"
    } else if project.media.is_empty() {
        "the others are further down in the text"
    } else {
        "the Files tab has the others"
    };
    let name = all.get(position).map_or("", |file| &file.name);
    let text = format!("opened \"{name}\", the first of {} programs; {others}", programs(all));
    let reword = |mut note: Note| {
        if note.kind == NoteKind::ChosenProgram {
            note.text.clone_from(&text);
        }
        note
    };
    listing.notes.into_iter().map(reword).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project_of(bytes: &[u8], model: Model) -> (Listing, Project) {
        let listing = basic_media::read(bytes, &ReadOptions::for_machine(model)).unwrap();
        let project = Project::of_listing("game", &listing, &[]).unwrap();
        (listing, project)
    }

    #[test]
    fn a_text_keeps_its_own_spelling() {
        assert_eq!(project_of(b"10 ?\"[CLEAR]\"\r\n", Model::C64).1.text, "10 ?\"[CLEAR]\"\n");
    }

    #[test]
    fn a_tape_runs_as_it_was_saved_until_its_text_is_changed() {
        let (typed, _) = project_of(b"10 PRINT 1", Model::Zx81);
        let file = File { name: "A".into(), contents: Contents::Program(typed.program) };
        let (saved, mut project) =
            project_of(&basic_media::write(&[file], typed.dialect, Format::P).unwrap(), Model::Zx81);
        assert!(!saved.program.system.is_empty());
        assert_eq!(Project::unpack(&project.pack().unwrap()).unwrap().listing().unwrap().program, saved.program);
        project.text += "20 STOP\n";
        assert_eq!(project.listing().unwrap().program.lines.len(), 2);
    }

    #[test]
    fn an_archives_other_programs_are_pointed_to() {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for name in ["one.bas", "two.bas"] {
            archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut archive, b"10 PRINT 1\n").unwrap();
        }
        let bytes = archive.finish().unwrap().into_inner();
        let (_, notes) = Project::open(&bytes, &ReadOptions::for_machine(Model::Coco)).unwrap();
        let told = Vec::from_iter(notes.into_iter().map(|note| note.text));
        assert_eq!(told, ["opened \"one\", the first of 2 programs; unpack the archive to open the others"]);
    }

    #[test]
    fn a_scan_without_a_readable_line_is_opened_to_be_mended_but_prose_is_not() {
        let open = |text: &str| Project::open(text.as_bytes(), &ReadOptions::default()).map(|(it, _)| it.text);
        let scan = "1O PR1NT 1\n2O G0TO 1O\n";
        assert_eq!(open(scan).as_deref(), Ok(scan));
        assert!(open("Dear reader,\n").is_err());
    }

    #[test]
    fn a_word_that_is_cut_anywhere_is_refused() {
        let word = Project::new("game", "10 PRINT 1", Model::Coco).pack().unwrap();
        assert!((0..word.len()).all(|length| Project::unpack(&word[..length]).is_err()));
    }

    #[test]
    fn a_link_of_the_first_version_opens() {
        let project =
            Project::unpack("1.eJyrVirJLMlJVbJSyshU0lEqSa0oAbINDRQCgjz9QhQMgWK5ickZmXkgJclmJkq1AHiNDlA").unwrap();
        assert_eq!(project, Project::new("hi", "10 PRINT 1", Model::C64));
    }
}
