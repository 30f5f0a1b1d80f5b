//! Renumbering and crunching a text. Whatever comes of either has been read back, and is the program that was planned.

use basic_media::{Convention, Listing};
use basic_syntax::{Dialect, Line, Piece, PieceKind, Program, Span};
use serde::Serialize;

use super::respelling::Respeller;
use super::{Document, LineMap, TextEdit, machine_row};
use crate::outline::Outline;
use crate::rewrite::{self, Crunching, Hazard, Numbering, Plan, abbreviation, keys_for};

/// A text after [`Document::renumber`] or [`Document::crunch`].
pub struct Rewritten {
    /// The new text.
    pub document: Document,
    /// The edits that make it of the old one, in order.
    pub edits: Vec<TextEdit>,
    /// What it was forced past.
    pub hazards: Vec<Hazard>,
    /// What else the user should know, each in a line.
    pub notes: Vec<String>,
}

/// Why a text was not rewritten.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RewriteError {
    /// The program might not do what it did, for at least one reason. Forcing overrules this.
    #[error("{}", .0.first().map(Hazard::to_string).unwrap_or_default())]
    Unsafe(Vec<Hazard>),
    /// It cannot be done, for this reason in plain words.
    #[error("{0}")]
    Impossible(String),
}

/// The keys that a line takes to type, with its number and without a space after that. An escape is one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct LineLength {
    /// The line's number.
    pub line: u16,
    /// With the abbreviations that the text has.
    pub written: usize,
    /// With all that the machine has.
    pub abbreviated: usize,
}

impl Document {
    /// Gives the lines new numbers, and makes every jump follow its line.
    ///
    /// ```
    /// use basic_analysis::{Document, Numbering};
    ///
    /// let document = Document::new("1 ?\"HI\"\n# for ever\n2 GOTO 1\n", &Default::default());
    /// assert_eq!(document.renumber(Numbering::default())?.document.text(), "10 ?\"HI\"\n# for ever\n20 GOTO 10\n");
    /// # Ok::<(), basic_analysis::RewriteError>(())
    /// ```
    ///
    /// # Errors
    /// If the text cannot be read, the numbers do not fit, or there is a hazard and it is not forced.
    pub fn renumber(&self, numbering: Numbering) -> Result<Rewritten, RewriteError> {
        let listing = self.listing_to_rewrite()?;
        let outline = Outline::new(listing.dialect, &listing.program);
        let plan = rewrite::renumber(&outline, numbering).map_err(RewriteError::Impossible)?;
        let respeller = Respeller { document: self, listing, plan: &plan, crunching: None };
        let attempts = [respeller.in_place(), respeller.row_by_row()];
        self.carry_out(listing, plan, attempts.into_iter().flatten(), numbering.force)
    }

    /// Drops the remarks and the spaces that the machine does not need, and joins lines.
    ///
    /// # Errors
    /// If the text cannot be read, or there is a hazard and it is not forced.
    pub fn crunch(&self, crunching: Crunching) -> Result<Rewritten, RewriteError> {
        let listing = self.listing_to_rewrite()?;
        let (dialect, program) = (listing.dialect, &listing.program);
        // Only a text in small letters can show the shifted letter of an abbreviation.
        if crunching.abbreviate
            && dialect.behaviour.abbreviates_keywords
            && !listing.conventions.contains(&Convention::LowerCase)
            && let small = Self::of_program(dialect, program)
            && small.text != self.text
        {
            return small.crunch(crunching).map(|rewritten| self.replaced_by(rewritten));
        }
        let saved = |index: usize| {
            let line = &program.lines[index];
            let LineLength { written, abbreviated, .. } = self.length(dialect, line, self.lines.get(index));
            let in_full = line.number.to_string().len() + keys_for(dialect, &line.text, |_, word| word.chars().count());
            in_full - if crunching.abbreviate { abbreviated } else { written }
        };
        let plan = rewrite::crunch(&Outline::new(dialect, program), crunching, saved);
        let edits = Respeller { document: self, listing, plan: &plan, crunching: Some(crunching) }.row_by_row();
        self.carry_out(listing, plan, edits.into_iter(), crunching.force)
    }

    /// The length of each line, as a contest counts it.
    pub fn line_lengths(&self) -> Vec<LineLength> {
        let Ok(listing) = &self.listing else { return Vec::new() };
        self.lines().map(|(line, map)| self.length(listing.dialect, line, Some(map))).collect()
    }

    fn length(&self, dialect: &Dialect, line: &Line, map: Option<&LineMap>) -> LineLength {
        let as_written = |piece: Piece, spelling: &str| {
            let written = map
                .map(|map| map.range(piece.span).len())
                .filter(|&length| length > 0 && piece.kind != PieceKind::Constant);
            written.unwrap_or(usize::MAX).min(spelling.chars().count())
        };
        let shortest = |piece: Piece, spelling: &str| {
            let short = if let PieceKind::Keyword(it, _) = piece.kind { abbreviation(dialect, it) } else { None };
            short.as_deref().unwrap_or(spelling).chars().count()
        };
        let digits = line.number.to_string().len();
        LineLength {
            line: line.number,
            written: digits + keys_for(dialect, &line.text, as_written),
            abbreviated: digits + keys_for(dialect, &line.text, shortest),
        }
    }

    fn listing_to_rewrite(&self) -> Result<&Listing, RewriteError> {
        let listing = self.listing().and_then(|listing| listing.ambiguities.first().map_or(Ok(listing), Err));
        listing.map_err(|cause| RewriteError::Impossible(cause.to_string()))
    }

    /// Takes the first attempt that reads back as the planned program, or else lists that afresh.
    fn carry_out(
        &self,
        listing: &Listing,
        plan: Plan,
        mut attempts: impl Iterator<Item = Vec<TextEdit>>,
        is_forced: bool,
    ) -> Result<Rewritten, RewriteError> {
        let (dialect, program) = (listing.dialect, plan.program(listing.dialect, &listing.program));
        let Plan { mut hazards, notes, .. } = plan;
        if let Some((lacking, first)) = listing.lacking.as_ref().zip(listing.program.lines.first()) {
            let message = format!("this program is for the {}, whose BASIC may name lines in other ways", lacking.name);
            hazards.insert(0, Hazard::new(first, Span::default(), message));
        }
        if !hazards.is_empty() && !is_forced {
            return Err(RewriteError::Unsafe(hazards));
        }
        if let Some((document, edits)) = attempts.find_map(|edits| self.edited_into(dialect, &program, edits)) {
            return Ok(Rewritten { document, edits, hazards, notes });
        }
        let document = Self::of_program(dialect, &program);
        if document.spells(dialect, &program) {
            return Ok(self.replaced_by(Rewritten { document, edits: Vec::new(), hazards, notes }));
        }
        let cause = document.listing.err().map_or("it cannot be written as text".into(), |error| error.to_string());
        Err(RewriteError::Impossible(format!("the new program is not possible: {cause}")))
    }

    fn replaced_by(&self, mut rewritten: Rewritten) -> Rewritten {
        rewritten.edits = vec![TextEdit { range: 0..self.text.len(), text: rewritten.document.text.clone() }];
        rewritten
            .notes
            .push("the text's own spelling and notes could not be kept, so it is as `list` writes it".into());
        rewritten
    }

    /// The text after some edits, if that spells the program. It names its machine if the edits took the clues away.
    fn edited_into(
        &self,
        dialect: &Dialect,
        program: &Program,
        mut edits: Vec<TextEdit>,
    ) -> Option<(Self, Vec<TextEdit>)> {
        let mut edited = self.with_text(TextEdit::apply(&edits, &self.text));
        if edited.listing().is_ok_and(|listing| listing.dialect != dialect) {
            let start = self.text.len() - self.text.trim_start_matches('\u{feff}').len();
            let ending = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
            edits.insert(0, TextEdit { range: start..start, text: machine_row(dialect) + ending });
            edited = self.with_text(TextEdit::apply(&edits, &self.text));
        }
        edited.spells(dialect, program).then_some((edited, edits))
    }

    fn spells(&self, dialect: &Dialect, program: &Program) -> bool {
        self.listing().is_ok_and(|Listing { dialect: own, program: read, ambiguities, .. }| {
            (*own, &read.lines, &read.code, &read.tail) == (dialect, &program.lines, &program.code, &program.tail)
                && read.start_line == program.start_line
                && ambiguities.is_empty()
        })
    }
}
