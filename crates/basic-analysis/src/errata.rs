//! Corrections that are kept apart from the listing that they correct.
//!
//! ```text
//! # Errata
//!
//! printed:   7020 E=1E30:H=1E30
//! corrected: 7020 E=1E30:H=-1E30
//! why:       H has lost its minus sign.
//! ```
//!
//! Blank rows part the entries. One without `printed` adds a line, and one without `corrected` takes a line out.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use basic_media::{Contents, Listing, RawText, ReadOptions, Style, list_line};
use basic_syntax::{Dialect, Line, Program};

use crate::diff::{Change, Comparison};
use crate::fix::split_number;
use crate::words;

/// The first row of the errata that are written here.
const HEADING: &str = "# Errata";
const SETTLES_ROWS: &str = "# These also settle the rows that can be read in two ways.";

/// A list of corrections. It is read from its text with [`str::parse`], and displays as that text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Errata {
    /// The rows that begin with `#`, other than the heading.
    pub notes: Vec<String>,
    /// They come of a review of the whole text, and so it may be run even if some of its rows are ambiguous.
    pub settles_rows: bool,
    /// The corrections.
    pub entries: Vec<Erratum>,
}

/// One correction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Erratum {
    /// The line as it was printed, with its number; `None` if it was left out.
    pub printed: Option<String>,
    /// The line as it should be; `None` if it should not be there.
    pub corrected: Option<String>,
    /// The reason, which may be empty.
    pub why: String,
    /// The row at which it begins, counted from 1, if it was read from a text.
    pub row: usize,
}

/// Why errata cannot be read or applied, and in which of their rows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("row {row}: {cause}")]
pub struct ErrataError {
    /// The row, counted from 1.
    pub row: usize,
    /// What is wrong, in plain words.
    pub cause: String,
}

impl Errata {
    /// Whether a file begins as errata that were written here do.
    pub fn is_heading(start: &[u8]) -> bool {
        start.starts_with(HEADING.as_bytes())
    }

    /// The errata that make the new program of the old, with what `diff` says of each line as its reason.
    pub fn between(dialect: &'static Dialect, old: &Program, new: &Program) -> Self {
        let mut reasons = BTreeMap::new();
        for change in Comparison::new((dialect, old), (dialect, new)).changes() {
            reasons.extend(match change {
                Change::Edited { old, new, meanings, .. } if old.number == new.number => {
                    Some((new.number, meanings.join("; ")))
                }
                Change::Added(line) => Some((line.number, "line added".to_owned())),
                Change::Removed(line) => Some((line.number, "line removed".to_owned())),
                _ => None,
            });
        }
        Self::with_reasons(dialect, old, new, |number| {
            reasons.get(&number).cloned().unwrap_or("renumbered or renamed".into())
        })
    }

    pub(crate) fn with_reasons(
        dialect: &'static Dialect,
        old: &Program,
        new: &Program,
        why: impl Fn(u16) -> String,
    ) -> Self {
        let mut pairs = BTreeMap::<u16, [Option<&Line>; 2]>::new();
        for (side, program) in [old, new].into_iter().enumerate() {
            program.lines.iter().for_each(|line| pairs.entry(line.number).or_default()[side] = Some(line));
        }
        let meaning = |line: Option<&Line>| line.map(|line| words::meaning(dialect, line));
        pairs.retain(|_, [old, new]| old != new && meaning(*old) != meaning(*new));
        let entry = |(number, lines): (u16, [Option<&Line>; 2])| {
            let [printed, corrected] =
                lines.map(|line| line.map(|line| list_line(dialect, line, Style::Canonical).text));
            Erratum { printed, corrected, why: why(number), row: 0 }
        };
        Self { entries: pairs.into_iter().map(entry).collect(), ..Self::default() }
    }

    /// The number of each line that they touch, with its entry's reason.
    pub(crate) fn reasons(&self) -> impl Iterator<Item = (u16, &str)> {
        self.entries
            .iter()
            .flat_map(|entry| entry.lines().filter_map(split_number).map(|(number, _)| (number, entry.why.as_str())))
    }

    /// These errata with the notes of some earlier ones, and with their wording for each entry that they had too.
    pub fn after(mut self, earlier: Self) -> Self {
        let packed =
            |entry: &Erratum| entry.lines().map(|line| line.replace(' ', "").to_uppercase()).collect::<Vec<_>>();
        let mut reasons: BTreeMap<_, _> =
            earlier.entries.into_iter().map(|entry| (packed(&entry), entry.why)).collect();
        for entry in &mut self.entries {
            entry.why = reasons.remove(&packed(entry)).unwrap_or_else(|| std::mem::take(&mut entry.why));
        }
        Self { notes: earlier.notes, ..self }
    }

    /// Makes the corrections to a listing, and to its copy among the files of its tape or disk.
    ///
    /// # Errors
    /// As [`Errata::apply`].
    pub fn correct(&self, listing: &mut Listing) -> Result<(), ErrataError> {
        self.apply(listing.dialect, &mut listing.program)?;
        if self.settles_rows {
            listing.ambiguities.clear();
        }
        if let Some(file) = listing.files.get_mut(listing.position) {
            file.contents = Contents::Program(listing.program.clone());
        }
        Ok(())
    }

    /// Makes the corrections. Spacing does not count in finding a printed line, unless it changes what the line does.
    ///
    /// # Errors
    /// If an entry's printed line is not in the program, or its corrected line would replace another. Nothing is
    /// changed then.
    pub fn apply(&self, dialect: &'static Dialect, program: &mut Program) -> Result<(), ErrataError> {
        let text: String = self.entries.iter().flat_map(Erratum::lines).flat_map(|line| [line, "\n"]).collect();
        let spelling = basic_media::read_text(text.as_bytes(), &ReadOptions::for_dialect(dialect)).ok().flatten();
        let (mut lines, mut corrected) = (program.lines.clone(), Vec::new());
        let mut removed = BTreeSet::new();
        for entry in &self.entries {
            if let Some(printed) = entry.line(&entry.printed, spelling.as_ref())? {
                let number = printed.number;
                let Some(own) = lines.iter().find(|line| line.number == number) else {
                    return Err(entry.error(format!("the listing has no line {number}")));
                };
                if words::meaning(dialect, own) != words::meaning(dialect, &printed) {
                    let own = list_line(dialect, own, Style::Canonical).text;
                    return Err(entry.error(format!("the listing's line {number} is not the printed one, but `{own}`")));
                } else if !removed.insert(number) {
                    return Err(entry.error(format!("line {number} has another entry")));
                }
            }
            corrected.extend(entry.line(&entry.corrected, spelling.as_ref())?.map(|line| (entry, line)));
        }
        lines.retain(|line| !removed.contains(&line.number));
        for (entry, line) in corrected {
            if lines.iter().any(|other| other.number == line.number) {
                return Err(entry.error(format!("there is a line {} already; give it as `printed:`", line.number)));
            }
            let place = lines.iter().position(|other| other.number > line.number).unwrap_or(lines.len());
            lines.insert(place, line);
        }
        program.lines = lines;
        Ok(())
    }
}

impl Erratum {
    fn lines(&self) -> impl Iterator<Item = &str> {
        self.printed.iter().chain(&self.corrected).map(String::as_str)
    }

    fn error(&self, cause: impl Into<String>) -> ErrataError {
        ErrataError { row: self.row, cause: cause.into() }
    }

    fn line(&self, text: &Option<String>, spelling: Option<&RawText>) -> Result<Option<Line>, ErrataError> {
        let Some(text) = text else { return Ok(None) };
        let spelling = spelling.ok_or_else(|| self.error("this is no line of BASIC"))?;
        let (dialect, highest) = (spelling.dialect, spelling.dialect.highest_line);
        let numbered = split_number(text).filter(|(number, body)| *number <= highest && !body.trim().is_empty());
        let (number, body) =
            numbered.ok_or_else(|| self.error(format!("a line needs a number up to {highest}, and a statement")))?;
        let text = spelling.tokenise(body).map_err(|error| self.error(error.to_string()))?;
        if dialect.behaviour.zero_ends_line && text.contains(&0) {
            return Err(self.error("a byte of 0 would end this line"));
        }
        Ok(Some(Line { number, text }))
    }
}

impl FromStr for Errata {
    type Err = ErrataError;

    fn from_str(text: &str) -> Result<Self, ErrataError> {
        let (mut errata, mut entry) = (Self::default(), Erratum::default());
        for (row, text) in (1..).zip(text.trim_start_matches('\u{feff}').lines().chain([""])) {
            let (key, value) = text.split_once(':').map_or(("", text), |(key, value)| (key, value.trim_start()));
            let key = key.to_ascii_lowercase();
            let begins_another = key == "printed" || key == "corrected" && entry.corrected.is_some();
            if entry.row > 0 && (text.trim().is_empty() || begins_another) {
                if entry.lines().next().is_none() {
                    return Err(entry.error("this reason has no `printed:` or `corrected:` line"));
                }
                errata.entries.push(std::mem::take(&mut entry));
            }
            match key.as_str() {
                _ if text.trim().is_empty() || text.trim() == HEADING => continue,
                _ if text.trim() == SETTLES_ROWS => {
                    errata.settles_rows = true;
                    continue;
                }
                _ if text.starts_with('#') => {
                    errata.notes.push(text.to_owned());
                    continue;
                }
                "printed" => entry.printed = Some(value.to_owned()),
                "corrected" => entry.corrected = Some(value.to_owned()),
                "why" => entry.why += value.trim_end(),
                _ if text.starts_with([' ', '\t']) && !entry.why.is_empty() => {
                    entry.why += &format!(" {}", text.trim())
                }
                _ => {
                    return Err(ErrataError {
                        row,
                        cause: "a row of errata begins with `printed:`, `corrected:`, `why:` or `#`".into(),
                    });
                }
            }
            entry.row = if entry.row == 0 { row } else { entry.row };
        }
        Ok(errata)
    }
}

impl fmt::Display for Errata {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING}")?;
        self.notes
            .iter()
            .map(String::as_str)
            .chain(self.settles_rows.then_some(SETTLES_ROWS))
            .try_for_each(|note| writeln!(f, "{note}"))?;
        for Erratum { printed, corrected, why, .. } in &self.entries {
            writeln!(f)?;
            let why = Some(why).filter(|why| !why.is_empty());
            for (key, value) in [("printed:", printed.as_ref()), ("corrected:", corrected.as_ref()), ("why:", why)] {
                value.iter().try_for_each(|value| writeln!(f, "{key:11}{}", value.replace(char::is_control, " ")))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use basic_syntax::Model::{self, *};

    use super::*;

    fn program(model: Model, text: &str) -> Program {
        basic_media::read(text.as_bytes(), &ReadOptions::for_machine(model)).unwrap().program
    }

    fn corrected(model: Model, text: &str, errata: &str) -> Result<Program, String> {
        let mut program = program(model, text);
        let applied = errata.parse().and_then(|errata: Errata| errata.apply(Dialect::of(model), &mut program));
        applied.map(|()| program).map_err(|error| error.to_string())
    }

    #[test]
    fn errata_make_one_program_of_another_on_every_machine() {
        let (old, new) = ("10 LET A=1\n20 PRINT \"A\"\n30 STOP\n", "5 REM X\n10 LET A=-1\n30 STOP\n");
        for &model in Model::ALL {
            let errata = Errata::between(Dialect::of(model), &program(model, old), &program(model, new));
            assert_eq!(corrected(model, old, &errata.to_string()), Ok(program(model, new)), "{errata}");
        }
    }

    #[test]
    fn a_person_may_write_them_in_capitals_and_with_other_spacing() {
        let errata = "Printed: 10 PRINT \"[CLEAR]\" : A=1\ncorrected: 15 PRINT\"[CLEAR]\"\nwhy: one\n  two\n";
        assert_eq!(corrected(C64, "10 print\"{clr}\":a=1", errata), Ok(program(C64, "15 print\"{clr}\"")));
        assert_eq!(errata.parse::<Errata>().unwrap().entries[0].why, "one two");
    }

    #[test]
    fn an_entry_whose_line_is_not_there_is_refused() {
        let refusal = |errata| corrected(Coco, "10 A=1\n20 END", errata).unwrap_err();
        assert_eq!(refusal("# x\nprinted: 30 A=1\ncorrected: 30 A=2"), "row 2: the listing has no line 30");
        assert_eq!(refusal("printed: 10 A=3"), "row 1: the listing's line 10 is not the printed one, but `10 A=1`");
        assert_eq!(refusal("corrected: 20 STOP"), "row 1: there is a line 20 already; give it as `printed:`");
        assert!(refusal("10 A=2").starts_with("row 1: a row of errata begins"));
    }
}
