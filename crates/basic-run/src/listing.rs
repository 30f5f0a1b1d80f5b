//! A listing, tape or disk that the user has named.

use std::path::{Path, PathBuf};

use basic_analysis::Errata;
use basic_media::Convention;
use basic_syntax::{Model, Program};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::error::{Error, Result};
use crate::{output, whole_file};

// How to read a file, where it does not speak for itself.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "The listing")]
pub struct ListingOptions {
    /// The machine that it is for [default: worked out from the file]
    #[arg(short, long, value_name = "MACHINE", ignore_case = true, value_parser = one_of(Model::ALL, Model::name))]
    pub machine: Option<Model>,
    /// Fit a disk drive and Disk BASIC (coco)
    #[arg(long)]
    pub disk: bool,
    /// Which program of a tape, disk, archive or text, by name or number [default: the first]
    #[arg(long, value_name = "NAME")]
    pub program: Option<String>,
    /// Its text's escapes, letter case and encoding [default: worked out from the file]
    #[arg(long = "convention", value_name = "NAMES", value_delimiter = ',')]
    #[arg(value_parser = one_of(Convention::ALL, Convention::name))]
    pub conventions: Vec<Convention>,
    /// Correct its lines by these errata as it is read; the file stays as it is
    #[arg(long, value_name = "FILE")]
    pub errata: Option<PathBuf>,
}

impl ListingOptions {
    /// What they say of a file with this name.
    pub fn for_file(&self, path: &Path) -> basic_media::ReadOptions {
        let Self { machine, disk, program, conventions, .. } = self.clone();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        basic_media::ReadOptions { file_name, machine, conventions, program, disk }
    }
}

/// Reads a listing, tape, disk, recording or archive, up to the limit for its kind.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    whole_file::read_by_kind(path, basic_media::most_bytes)
}

/// Reads a file of errata.
pub fn read_errata(path: &Path) -> Result<Errata> {
    let text = String::from_utf8(whole_file::read(path, basic_media::MOST_BYTES)?);
    text.map_err(|_| Error::in_file(path, "errata must be in UTF-8"))?
        .parse()
        .map_err(|cause| Error::in_file(path, cause))
}

/// Reads one of `choices` by its name.
pub fn one_of<T>(choices: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync,
{
    PossibleValuesParser::new(choices.iter().map(|&choice| name(choice))).try_map(move |typed| {
        choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(&typed)).ok_or("there is none such")
    })
}

/// A program, and where it came from.
pub struct Listing {
    /// What was read.
    pub media: basic_media::Listing,
    /// What to call it in messages.
    path: PathBuf,
    is_file: bool,
}

impl Listing {
    /// Reads a file, or standard input for `-`, and says on standard error what was skipped or guessed.
    pub fn read(path: &Path, options: &ListingOptions) -> Result<Self> {
        let listing = Self::read_quietly(path, options)?;
        listing.tell_notes();
        Ok(listing)
    }

    /// The same without the notes.
    pub fn read_quietly(path: &Path, options: &ListingOptions) -> Result<Self> {
        Self::of_bytes(&read_bytes(path)?, path, options)
    }

    /// The same for a file that has been read already.
    pub fn of_bytes(bytes: &[u8], path: &Path, options: &ListingOptions) -> Result<Self> {
        Self::decode(bytes, whole_file::input_name(path), !whole_file::is_dash(path), options)
    }

    /// One of the listings that come with basic-run.
    pub fn bundled(demo: &basic_listings::Listing, options: &ListingOptions) -> Result<Self> {
        let machine = options.machine.or(Model::named(demo.machine));
        let path = PathBuf::from(format!("{}.bas", demo.name));
        Self::decode(demo.text.as_bytes(), &path, false, &ListingOptions { machine, ..options.clone() })
    }

    fn decode(bytes: &[u8], path: &Path, is_file: bool, options: &ListingOptions) -> Result<Self> {
        let mut media =
            basic_media::read(bytes, &options.for_file(path)).map_err(|cause| Error::in_file(path, cause))?;
        if let Some(errata) = &options.errata {
            read_errata(errata)?.correct(&mut media).map_err(|cause| Error::in_file(errata, cause))?;
        }
        Ok(Self { media, path: path.to_owned(), is_file })
    }

    /// Says on standard error what was skipped or guessed.
    pub fn tell_notes(&self) {
        output::notes_on(&self.path, &self.media.notes);
    }

    /// The program, unless its text can be read in two ways.
    pub fn program(&self) -> Result<&Program> {
        let ambiguity = self.media.ambiguities.first();
        ambiguity.map_or(Ok(&self.media.program), |ambiguity| Err(Error::in_file(&self.path, ambiguity)))
    }

    /// The program, if it is clear what it is and which machine should run it.
    pub fn program_to_run(&self) -> Result<&Program> {
        if let Some(lacking) = &self.media.lacking {
            let (name, model) = (lacking.name, self.model());
            let cause = format!(
                "nothing was run, as this program is for the {name}; --machine {model} runs it there all the same"
            );
            return Err(Error::in_file(&self.path, cause));
        }
        self.program()
    }

    /// The machine that it is for.
    pub fn model(&self) -> Model {
        self.media.model()
    }

    /// Whether it is in a BASIC that comes with a disk drive.
    pub fn needs_disk(&self) -> bool {
        self.media.dialect.needs_disk
    }

    /// The files of its tape or disk, starting with the one after it.
    pub fn files_ahead(&self) -> Vec<basic_media::File> {
        let files = &self.media.files;
        files.iter().cycle().skip(self.media.position + 1).take(files.len()).cloned().collect()
    }

    /// What to call it in messages.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file that it came from, if it came from one.
    pub fn file(&self) -> Option<&Path> {
        self.is_file.then_some(&self.path)
    }

    /// The name of its file, without the extension.
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}
