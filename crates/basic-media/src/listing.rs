//! A program that has been read, and all that is known of where it came from.

use std::ops::Range;

use basic_syntax::{Dialect, Expected, Line, Model, Problem, Program, Span};

use crate::text::{Sources, type_line};
use crate::twin::translate;
use crate::{Convention, DiskImage, File, Format, LackingMachine, Note, ReadError, Row, Style, Written, list_line};

/// What [`read`](crate::read) finds in a file.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The program's BASIC.
    pub dialect: &'static Dialect,
    /// The program.
    pub program: Program,
    /// Its name on its tape or disk; otherwise empty.
    pub name: String,
    /// The kind of file.
    pub format: Format,
    /// How a text was read: its escapes, letter case and encoding. Empty for other formats.
    pub conventions: Vec<Convention>,
    /// Why this machine was taken.
    pub reasons: Vec<String>,
    /// The machine that the program seems meant for, if another was asked for.
    pub looks_like: Option<Model>,
    /// What was skipped or guessed.
    pub notes: Vec<Note>,
    /// All the files of a tape or disk, or the programs of a text that has several.
    pub files: Vec<File>,
    /// Which of `files` is the program.
    pub position: usize,
    /// Every row of a text, and what was made of it. Empty for other formats.
    pub rows: Vec<Row>,
    /// The places where a text can be read in two ways. `program` is the likelier, which will do for checking and
    /// repair, but not for running or copying.
    pub ambiguities: Vec<ReadError>,
    /// What a tape or disk holds besides `files`, and a copy would lack.
    pub left_out: Vec<String>,
    /// All the files of the archive that it came from, and the index of the program among them.
    pub(crate) archive: Option<(Vec<File>, usize)>,
    /// The sectors of its disk.
    pub disk: Option<DiskImage>,
    /// The machine that it is clearly meant for, if that is none of ours and no machine was asked for. `dialect` is
    /// then only the nearest.
    pub lacking: Option<LackingMachine>,
    pub(crate) sources: Option<Sources>,
}

/// A line as a person would see it, with a part marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The row of the file, counted from 1; `None` if the line is in no row.
    pub row: Option<usize>,
    /// The character of `text` at which the mark starts, counted from 1.
    pub column: usize,
    /// The row, or else the line as it is listed. It may hold control characters.
    pub text: String,
    /// The bytes of `text` that are marked.
    pub mark: Range<usize>,
}

/// A line that a Sinclair's editor would not accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal<'a> {
    /// The line.
    pub line: &'a Line,
    /// Where the editor would put its marker.
    pub span: Span,
    /// What could have stood there.
    pub expected: Expected,
}

impl Listing {
    /// The program's machine.
    pub fn model(&self) -> Model {
        self.dialect.model
    }

    /// The files from which `--program` picks, and the index of the program among them. In an archive they are more
    /// than `files`.
    pub fn catalogue(&self) -> (&[File], usize) {
        self.archive.as_ref().map_or((&self.files, self.position), |(files, position)| (files, *position))
    }

    /// Gives the program, and the others beside it, the tokens of the machine's [twin](crate::twin_of).
    pub fn translate_for(&mut self, twin: Model) {
        let (from, to) = (self.dialect, Dialect::of(twin));
        self.program = translate(&self.program, from, to);
        let archived = self.archive.iter_mut().flat_map(|(files, _)| files);
        self.files.iter_mut().chain(archived).for_each(|file| file.translate(from, to));
        (self.dialect, self.sources) = (to, None);
    }

    /// Where each piece of a line was written, if it is a text's and is still as it was read.
    pub fn places(&self, line: &Line) -> Option<Vec<Written>> {
        self.sources.as_ref()?.places(line)
    }

    /// The row of the file on which a line begins, counted from 1.
    pub fn row_of(&self, line: u16) -> Option<usize> {
        self.sources.as_ref()?.row_of(line)
    }

    /// Shows a span of a line's tokenised text: in the file's own row if the line is still as it was read.
    pub fn excerpt(&self, line: &Line, span: Span) -> Excerpt {
        let (row, text, mark) = match self.sources.as_ref().and_then(|sources| sources.locate(line, span)) {
            Some((row, mark)) => {
                let text = &self.rows[row].text;
                (Some(row + 1), text.clone(), text.floor_char_boundary(mark.start)..text.floor_char_boundary(mark.end))
            }
            None => {
                let listed = list_line(self.dialect, line, Style::Canonical);
                let mark = listed.range(span);
                (None, listed.text, mark)
            }
        };
        Excerpt { row, column: text[..mark.start].chars().count() + 1, text, mark }
    }

    /// Tokenises what follows a line's number, written in this listing's own conventions.
    ///
    /// # Errors
    /// If an escape makes no sense.
    pub fn tokenise(&self, text: &str) -> Result<Vec<u8>, ReadError> {
        match &self.sources {
            Some(sources) => sources.tokenise(text),
            None => Ok(self.dialect.tokenise(&type_line(self.dialect, text)?)),
        }
    }

    /// The lines of a text that its machine would have refused as they were typed. A tape's lines are never checked.
    pub fn refused(&self) -> Vec<Refusal<'_>> {
        let checks_on_entry = self.dialect.behaviour.checks_on_entry && self.format == Format::Text;
        let lines = self.program.lines.iter().filter(|_| checks_on_entry);
        let problems = lines.filter_map(|line| Some((line, self.dialect.first_problem(&line.text)?)));
        problems.map(|(line, Problem { span, expected })| Refusal { line, span, expected }).collect()
    }
}
