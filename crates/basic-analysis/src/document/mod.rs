//! A listing as an editor holds it: the user's own text, and all that is known of each place in it.

mod completion;
mod diagnostics;
mod escapes;
mod highlight;
mod hover;
mod positions;
mod references;
mod rename;
mod respelling;
mod rewriting;
mod routines;

use std::borrow::Cow;
use std::ops::Range;

use basic_media::{Convention, Format, Listing, ReadError, ReadOptions};
use basic_syntax::{Dialect, Line, Program, Span};

pub use completion::{Completion, Completions};
pub use diagnostics::{Diagnostic, Repair, TextEdit};
pub use escapes::Escape;
pub use highlight::{Highlight, HighlightKind};
pub use hover::Hover;
pub use positions::Position;
use positions::Positions;
pub use references::{Reference, Usage};
pub use rename::RenameError;
pub use rewriting::{LineLength, RewriteError, Rewritten};
pub use routines::Routine;

/// A text and the program that it spells, with a map between the two. Make a new one after each edit.
///
/// Every offset and range counts bytes of the text. [`Document::position`] and [`Document::to_utf16`] give the units
/// that editors use.
///
/// ```
/// use basic_analysis::{Document, TextEdit};
/// use basic_media::ReadOptions;
/// use basic_syntax::Model;
///
/// let document = Document::new("10 ?1:G0TO 10  \n", &ReadOptions::for_machine(Model::C64));
/// let diagnostic = document.diagnostics().remove(0);
/// assert_eq!(&document.text()[diagnostic.range], "G0TO");
/// assert_eq!(TextEdit::apply(&diagnostic.repair.unwrap().edits, document.text()), "10 ?1:GOTO 10  \n");
/// ```
pub struct Document {
    text: String,
    options: ReadOptions,
    listing: Result<Listing, ReadError>,
    /// In the order of the program's lines. Empty if the listing was not read from this very text, as a web page's is not.
    lines: Vec<LineMap>,
    positions: Positions,
}

/// Where one line stands in the text.
struct LineMap {
    number: Range<usize>,
    /// Each piece of the tokenised line that is written somewhere, in order.
    pieces: Vec<(Span, Range<usize>)>,
}

impl Document {
    /// Reads a text. One that cannot be read has no lines, and the cause is its only diagnostic.
    pub fn new(text: impl Into<String>, options: &ReadOptions) -> Self {
        let text = text.into();
        let listing = basic_media::read(text.as_bytes(), options);
        Self::with_listing(text, options.clone(), listing)
    }

    /// The same, as if a row of the text named this dialect. That spares trying it on every other, which is most of the
    /// work of reading.
    pub fn for_dialect(text: impl Into<String>, dialect: &'static Dialect, options: &ReadOptions) -> Self {
        let text = text.into();
        let named = format!("{text}\n\n{}", machine_row(dialect));
        let listing = basic_media::read(named.as_bytes(), &ReadOptions { machine: None, ..options.clone() });
        match listing {
            Ok(mut listing) if listing.model() == dialect.model && !listing.rows.is_empty() => {
                listing.rows.retain(|row| row.start < text.len());
                listing.lacking.take_if(|_| options.machine.is_some());
                Self::with_listing(text, options.clone(), Ok(listing))
            }
            _ => Self::new(text, options),
        }
    }

    /// The text of a file from which `listing` was read with these options. A tape, a disk or a program that errata have
    /// changed has none, so that is listed.
    pub fn of_file(bytes: &[u8], listing: Listing, options: &ReadOptions) -> Self {
        let is_as_written = || listing.program.lines.iter().all(|line| listing.places(line).is_some());
        let known = ReadOptions { machine: Some(listing.model()), ..options.clone() };
        let Some(raw) = basic_media::read_text(bytes, &known).ok().flatten().filter(|_| is_as_written()) else {
            return Self::of_program(listing.dialect, &listing.program);
        };
        let mut options = options.clone();
        options.conventions.retain(|it| !matches!(it, Convention::Utf16 | Convention::Windows1252));
        Self::with_listing(raw.text, options, Ok(listing))
    }

    /// A program as `convert` writes it.
    fn of_program(dialect: &'static Dialect, program: &Program) -> Self {
        let file = basic_media::File { name: String::new(), contents: basic_media::Contents::Program(program.clone()) };
        let bytes = basic_media::write(&[file], dialect, Format::Text).unwrap_or_default();
        Self::new(String::from_utf8_lossy(&bytes), &ReadOptions::default())
    }

    fn with_listing(text: String, options: ReadOptions, listing: Result<Listing, ReadError>) -> Self {
        let is_of_text = |listing: &&Listing| {
            let is_in_text = |row: &basic_media::Row| text.get(row.start..).is_some_and(|it| it.starts_with(&row.text));
            listing.format == Format::Text && listing.rows.iter().all(is_in_text)
        };
        let map = |listing: &Listing| listing.program.lines.iter().map(|line| LineMap::new(listing, line)).collect();
        let lines = listing.as_ref().ok().filter(is_of_text).map(map).unwrap_or_default();
        Self { lines, positions: Positions::new(&text), text, options, listing }
    }

    /// The document that this one would be with another text.
    fn with_text(&self, text: String) -> Self {
        let listing = basic_media::read(&self.encode(&text), &self.options);
        Self::with_listing(text, self.options.clone(), listing)
    }

    /// The text as a file: UTF-8, unless it came from one whose bytes are the machine's own codes.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        self.encode(&self.text)
    }

    fn encode<'a>(&self, text: &'a str) -> Cow<'a, [u8]> {
        let is_raw = self.listing.as_ref().is_ok_and(|listing| listing.conventions.contains(&Convention::Raw));
        if is_raw { text.chars().map(|character| character as u8).collect() } else { text.as_bytes().into() }
    }

    /// The text as it was given.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What was read from it.
    ///
    /// # Errors
    /// If it could not be read.
    pub fn listing(&self) -> Result<&Listing, &ReadError> {
        self.listing.as_ref()
    }

    /// Where a line is written, from its number to its last token. It may cover several rows.
    pub fn range_of_line(&self, line: u16) -> Option<Range<usize>> {
        self.line(line).map(|(_, map)| map.whole())
    }

    /// Where a span of a line's tokenised text is written. A span past the last token is empty, at the line's end.
    pub fn range_of(&self, line: u16, span: Span) -> Option<Range<usize>> {
        self.line(line).map(|(_, map)| map.range(span))
    }

    /// The line that is written at an offset, and the offset in its tokenised text.
    pub fn token_at(&self, offset: usize) -> Option<(&Line, usize)> {
        let (line, map) = self.lines().find(|(_, map)| (map.number.start..=map.whole().end).contains(&offset))?;
        let piece = map.pieces.iter().find(|(_, range)| offset < range.end);
        Some((line, piece.map_or(line.text.len(), |(span, _)| span.start)))
    }

    fn lines(&self) -> impl Iterator<Item = (&Line, &LineMap)> {
        self.listing.iter().flat_map(|listing| &listing.program.lines).zip(&self.lines)
    }

    fn line(&self, number: u16) -> Option<(&Line, &LineMap)> {
        let lines = &self.listing.as_ref().ok()?.program.lines;
        // The lines of a verbatim text may be out of order.
        let sorted = lines.binary_search_by_key(&number, |line| line.number).ok();
        let index = sorted.or_else(|| lines.iter().position(|line| line.number == number))?;
        Some((&lines[index], self.lines.get(index)?))
    }
}

/// The row that names a dialect, without its end.
fn machine_row(dialect: &Dialect) -> String {
    format!("# machine: {}{}", dialect.model, if dialect.needs_disk { " disk" } else { "" })
}

impl LineMap {
    fn new(listing: &Listing, line: &Line) -> Self {
        let in_text = |row: usize, bytes: Range<usize>| {
            let start = listing.rows[row].start;
            start + bytes.start..start + bytes.end
        };
        let places = listing.places(line).unwrap_or_default();
        let number = listing.row_of(line.number).map(|row| {
            let text = &listing.rows[row - 1].text;
            let body = places.first().filter(|first| first.row == row - 1).map_or(text.len(), |it| it.bytes.start);
            let before = text.get(..body).unwrap_or(text).trim_end();
            let digits = before.trim_end_matches(|it: char| it.is_ascii_digit());
            in_text(row - 1, digits.len()..before.len())
        });
        let pieces = places.into_iter().map(|place| (place.span, in_text(place.row, place.bytes))).collect();
        Self { number: number.unwrap_or_default(), pieces }
    }

    fn whole(&self) -> Range<usize> {
        self.number.start..self.pieces.last().map_or(self.number.end, |(_, range)| range.end)
    }

    fn range(&self, span: Span) -> Range<usize> {
        let from = &self.pieces[self.pieces.partition_point(|(piece, _)| piece.end <= span.start)..];
        let start = from.first().map_or(self.whole().end, |(_, range)| range.start);
        let within = from.iter().take_while(|(piece, _)| piece.start < span.end);
        start..within.map(|(_, range)| range.end).fold(start, usize::max)
    }
}
