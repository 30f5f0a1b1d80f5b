//! The rows that `fix` is given.

use std::collections::BTreeSet;

use basic_media::{Convention, Listing, Note, RawText, ReadError, ReadOptions, Role, list};
use basic_syntax::{Dialect, Line};
use serde::Deserialize;

use super::split_number;
use crate::mend;
use crate::outline::Outline;
use crate::reading::Alternatives;

/// A text in which at most one line in so many has a fault was typed or has been corrected, and its layout is trusted.
const LINES_PER_FAULT: usize = 25;

/// So few lines cannot show that a text is sound, and each is looked at closely.
pub(super) const FEW_LINES: usize = 12;

/// The text of a listing as OCR gave it, or as a reader of pictures did.
pub struct Scan {
    rows: Vec<ScanRow>,
    raw: RawText,
    /// What the other commands read in it, if they can.
    listing: Option<Listing>,
    /// What they make of each row, if the text is sound enough for that to be trusted. Otherwise empty.
    pub(super) roles: Vec<Role>,
    /// The numbers of their lines that have a fault.
    pub(super) faulty: BTreeSet<u16>,
    /// Those of the lines that have no fault and nothing odd.
    pub(super) plain: BTreeSet<u16>,
    /// It is a tape or disk as it lists, and so has all its lines in their places.
    pub(super) is_listed: bool,
    /// Where its program ends is not for `fix` to judge.
    pub(super) is_one_program: bool,
    notes: Vec<Note>,
}

/// One row of a [`Scan`].
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct ScanRow {
    /// Its likeliest characters.
    pub text: String,
    /// What else any of them may be.
    pub alternatives: Vec<Alternatives>,
    /// A printer cut it at a fixed width, so if its line goes on, the text ends with all the spaces before the next row.
    pub is_cut: bool,
    /// What a reader of pictures saw after a wide gap at its end, and left out for being faint.
    pub faint_end: Option<String>,
    /// The page of pictures that it is on, and its place among the listing's rows there. Both count from 1.
    pub place: Option<(usize, usize)>,
}

impl Scan {
    /// Reads a file. No text is refused for its layout or for what a row holds. A tape or disk is taken as it lists.
    ///
    /// # Errors
    /// If the file is not a text, a tape or a disk, or is too large.
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        Self::read_text(bytes, options, false)
    }

    fn read_text(bytes: &[u8], options: &ReadOptions, is_listed: bool) -> Result<Self, ReadError> {
        let listing = basic_media::read(bytes, options);
        let has_labels = |listing: &Listing| {
            let is_unnumbered =
                |row: &basic_media::Row| matches!(row.role, Role::Line(_)) && split_number(&row.text).is_none();
            listing.rows.iter().any(is_unnumbered)
        };
        match basic_media::read_text(bytes, options)? {
            Some(raw) if !listing.as_ref().is_ok_and(has_labels) => {
                Ok(Self::new(raw, listing.ok(), options, is_listed))
            }
            _ => {
                let listing = listing?;
                let text = list(listing.dialect, &listing.program);
                let listed = Self::read_text(text.as_bytes(), &ReadOptions::for_dialect(listing.dialect), true)?;
                Ok(Self { notes: listing.notes.clone(), listing: Some(listing), ..listed })
            }
        }
    }

    /// Takes rows from a reader of pictures.
    ///
    /// # Errors
    /// If there are none, or too many.
    pub fn of_rows(rows: Vec<ScanRow>, options: &ReadOptions) -> Result<Self, ReadError> {
        let text: String = rows.iter().flat_map(|row| [&row.text, "\n"]).collect();
        let read = Self::read(text.as_bytes(), options)?;
        Ok(Self { rows, roles: Vec::new(), listing: None, is_one_program: true, ..read })
    }

    fn new(raw: RawText, listing: Option<Listing>, options: &ReadOptions, is_listed: bool) -> Self {
        let (mut faulty, mut plain) = (BTreeSet::new(), BTreeSet::new());
        if let Some(Listing { dialect, program, .. }) = &listing {
            let outline = Outline::new(dialect, program);
            for clauses in outline.lines() {
                let line = clauses[0].line;
                if !mend::is_sound(&outline, line) {
                    faulty.insert(line.number);
                } else if program.lines.len() > FEW_LINES
                    && clauses.iter().all(|clause| mend::oddities(&outline, clause.text, &clause.statements).is_empty())
                {
                    plain.insert(line.number);
                }
            }
        }
        let is_markdown = raw.text.lines().any(|row| row.starts_with("```"));
        let is_trusted = |listing: &&Listing| {
            is_listed || is_markdown || faulty.len() * LINES_PER_FAULT <= listing.program.lines.len()
        };
        let (texts, roles): (Vec<&str>, Vec<Role>) = match listing.as_ref().filter(is_trusted) {
            Some(listing) => listing.rows.iter().map(|row| (row.text.as_str(), row.role)).unzip(),
            None => {
                (raw.text.trim_start_matches('\u{feff}').lines().flat_map(|row| row.split('\r')).collect(), Vec::new())
            }
        };
        let rows = texts.into_iter().map(|text| ScanRow { text: text.into(), ..ScanRow::default() }).collect();
        let is_one_program = !roles.is_empty() || options.conventions.contains(&Convention::AsTyped);
        Self { is_listed, is_one_program, rows, roles, faulty, plain, notes: raw.notes.clone(), raw, listing }
    }

    /// The BASIC that it is read as.
    pub fn dialect(&self) -> &'static Dialect {
        self.raw.dialect
    }

    /// Its rows, the blank ones included.
    pub fn rows(&self) -> &[ScanRow] {
        &self.rows
    }

    /// Where a person finds one of its rows, counted from 1: `row 7`, or `page 2, row 7`.
    pub fn place(&self, row: usize) -> String {
        match self.rows.get(row.wrapping_sub(1)).and_then(|it| it.place) {
            Some((page, row)) => format!("page {page}, row {row}"),
            None => format!("row {row}"),
        }
    }

    /// How its machine and its encoding were chosen.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// What any other command reads in the same file, unless they cannot read it at all.
    pub fn as_it_stands(&self) -> Option<&Listing> {
        self.listing.as_ref()
    }

    /// Tokenises what follows a line's number, written as this scan writes.
    ///
    /// # Errors
    /// If an escape makes no sense.
    pub fn tokenise(&self, body: &str) -> Result<Vec<u8>, ReadError> {
        self.raw.tokenise(body)
    }

    /// The options with which a text that is spelled like this one is read.
    pub(super) fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::for_dialect(self.dialect());
        options.conventions = self.raw.conventions.iter().copied().take(2).collect();
        options
    }

    /// What the machine stores for a line with its number, unless it has none or an escape that makes no sense.
    pub fn numbered_line(&self, text: &str) -> Option<Line> {
        split_number(text).and_then(|(number, body)| self.line(number, body))
    }

    /// The escapes of a row. In the program proper, brackets that hold little are more likely misread ones.
    pub(super) fn escapes(&self, row: &str) -> Vec<std::ops::Range<usize>> {
        let (mut escapes, mut is_quoted, mut end) = (Vec::new(), false, 0);
        for (at, character) in row.char_indices() {
            is_quoted ^= at >= end && character == '"';
            let length =
                (at >= end && !character.is_alphanumeric()).then(|| self.raw.escape_length(&row[at..])).flatten();
            if let Some(length) =
                length.filter(|&length| is_quoted || length > 3 && !row[at..at + length].contains(','))
            {
                end = at + length;
                escapes.push(at..end);
            }
        }
        escapes
    }

    /// A line that reads in UTF-8 as this one does in the scan's file, whose high bytes may be the machine's own codes.
    pub(super) fn portable(&self, text: String) -> String {
        let spell = |it: char| if it.is_ascii() { it.to_string() } else { format!("{{${:02x}}}", u32::from(it)) };
        if self.raw.conventions.contains(&Convention::Raw) { text.chars().map(spell).collect() } else { text }
    }

    pub(super) fn line(&self, number: u16, body: &str) -> Option<Line> {
        Some(Line { number, text: self.tokenise(body).ok()? })
    }

    /// Whether it is what `list` wrote for a program that no one could have typed, so that nothing may be guessed.
    pub(super) fn is_verbatim(&self) -> bool {
        self.rows.iter().any(|row| row.text.trim() == "# verbatim")
    }

    /// Whether it was made from pictures.
    pub(super) fn has_alternatives(&self) -> bool {
        self.rows.iter().any(|row| !row.alternatives.is_empty())
    }
}
