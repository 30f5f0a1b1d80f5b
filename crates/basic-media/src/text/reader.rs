//! Enters a text's lines as a person would: in any order, the later replacing the earlier.

use std::collections::BTreeMap;

use basic_syntax::{Dialect, Line, Model, Program};

use super::rows::Entry;
use super::typist::{Guess, enter};
use super::{Layout, Role, Row, Sources, Spelling, decode, directives};
use crate::convention::Choices;
use crate::profile::{Letters, Profile};
use crate::{Cause, Convention, Note, NoteKind, Place, ReadError, limits};

/// BASin writes this start line, two spaces, for a program that has none.
const NO_START_LINE: u16 = 0x2020;
/// How many places a note names.
const MOST_PLACES: usize = 4;

type RoleTest = fn(Role) -> bool;

/// The roles that the user is told of.
#[rustfmt::skip]
const ROLE_NOTES: [(RoleTest, &str); 5] = [
    (|role| role == Role::Skipped, "skipped text that is no numbered line of BASIC"),
    (|role| matches!(role, Role::Wrapped(_)), "joined to the line above, which seems wrapped; `--convention unwrapped` overrules"),
    (|role| matches!(role, Role::Replaced(_)), "replaced or deleted by a later row with the same number"),
    (|role| matches!(role, Role::Deletion(_)), "a bare number, which deletes its line"),
    (|role| matches!(role, Role::Unsorted(_)), "out of order, and sorted into place"),
];

/// A text that has been read for a machine.
pub(crate) struct Text {
    pub program: Program,
    pub conventions: Vec<Convention>,
    pub notes: Vec<Note>,
    pub rows: Vec<Row>,
    pub sources: Sources,
}

/// The machine's characters for a line that is written as [`list`](super::list) writes it, without its number.
pub(crate) fn type_line(dialect: &'static Dialect, text: &str) -> Result<Vec<u8>, ReadError> {
    let choices = Choices::new(&[Spelling::canonical(dialect).escapes]);
    let spelling = Spelling::of(dialect, &[text], choices, Convention::Utf8);
    let entered = enter(text, &spelling).map_err(|(cause, _)| cause)?;
    Ok(entered.keys.iter().map(|key| key.code).collect())
}

pub(crate) fn read(bytes: &[u8], dialect: &'static Dialect, choices: Choices) -> Result<Text, ReadError> {
    let (model, profile) = (dialect.model, Profile::of(dialect.model));
    if let Some(escapes) = choices.escapes.filter(|escapes| !profile.escapes.contains(escapes)) {
        return Err(Cause::OtherConvention { name: escapes.name(), model }.into());
    }
    let decoded = decode(bytes, Some(dialect), choices.encoding)?;
    let layout = Layout::of(&decoded.text, profile.continues_rows, !choices.unwrapped);
    let mut reader = Reader::new(&layout);
    let entries = reader.surviving_entries(dialect)?;
    let bodies: Vec<&str> = entries.iter().map(|entry| entry.body.as_str()).collect();
    let mut spelling = if layout.is_verbatim {
        Spelling::canonical(dialect)
    } else {
        Spelling::of(dialect, &bodies, choices, decoded.encoding)
    };
    let program = reader.program(&entries, &spelling)?;

    let mut notes = Vec::new();
    if choices.encoding.is_none() {
        notes.extend(encoding_note(decoded.encoding, model).map(|text| NoteKind::Encoding.note(text)));
    }
    notes.extend(
        decoded.has_leftovers.then(|| NoteKind::Encoding.note("skipped what follows the Ctrl-Z that ends the text")),
    );
    notes.extend(reader.notes(profile.letters));
    let is_guessed = choices.escapes.is_none() && spelling.escapes == profile.escapes[0];
    if is_guessed && !layout.directives.is_empty() {
        spelling.escapes = profile.saved_state.and_then(|state| state.listed_by).unwrap_or(spelling.escapes);
    }
    let rows = layout.rows.iter().zip(reader.roles).map(|(&text, role)| Row { text: text.to_owned(), role });
    Ok(Text {
        program,
        conventions: vec![spelling.escapes, spelling.case(), decoded.encoding],
        notes,
        rows: rows.collect(),
        sources: Sources { spelling, entries: entries.iter().map(|&it| (it.number as u16, it.clone())).collect() },
    })
}

fn encoding_note(encoding: Convention, model: Model) -> Option<String> {
    match encoding {
        Convention::Raw => Some(format!(
            "read the bytes above 127 as the {model} machine's own characters; `--convention windows-1252` or `utf-8` overrules"
        )),
        Convention::Windows1252 => Some("read the text as Windows-1252; `--convention raw` overrules".to_owned()),
        _ => None,
    }
}

struct Reader<'a> {
    layout: &'a Layout<'a>,
    roles: Vec<Role>,
    /// The rows at which each guess was made.
    guesses: BTreeMap<Guess, Vec<usize>>,
}

impl<'a> Reader<'a> {
    fn new(layout: &'a Layout<'a>) -> Self {
        let role = |row: &&str| if row.trim().is_empty() { Role::Blank } else { Role::Skipped };
        let mut roles: Vec<Role> = layout.rows.iter().map(role).collect();
        layout.directives.iter().for_each(|&at| roles[at] = Role::Directive);
        Self { layout, roles, guesses: BTreeMap::new() }
    }

    fn place(&self, (row, offset): (usize, usize)) -> Place {
        Place::Text(row + 1, self.layout.rows[row].char_indices().take_while(|&(at, _)| at < offset).count() + 1)
    }

    /// The entries that are left when all have been typed, in the order of the program.
    fn surviving_entries(&mut self, dialect: &Dialect) -> Result<Vec<&'a Entry>, ReadError> {
        let layout = self.layout;
        let is_verbatim = layout.is_verbatim;
        let highest = if is_verbatim { u16::MAX } else { dialect.highest_line };
        let mut kept = BTreeMap::<usize, &Entry>::new();
        for (index, entry) in layout.entries.iter().enumerate() {
            let row = entry.parts[0].row;
            let number = u16::try_from(entry.number).ok().filter(|&number| number <= highest);
            let number = number.ok_or_else(|| Cause::LineNumber(highest).at(self.place((row, 0))))?;
            let key = if is_verbatim { index } else { number.into() };
            for part in &entry.parts[1..] {
                self.roles[part.row] = if part.is_guess { Role::Wrapped(number) } else { Role::Continued(number) };
            }
            if let Some(old) = kept.remove(&key) {
                self.roles[old.parts[0].row] = Role::Replaced(number);
            }
            self.roles[row] = match kept.last_key_value() {
                _ if entry.body.trim().is_empty() => Role::Deletion(number),
                Some((&last, _)) if last > key => Role::Unsorted(number),
                _ => Role::Line(number),
            };
            kept.extend((self.roles[row] != Role::Deletion(number)).then_some((key, entry)));
        }
        if kept.is_empty() && !is_verbatim { Err(Cause::NoLines.into()) } else { Ok(kept.into_values().collect()) }
    }

    fn program(&mut self, entries: &[&Entry], spelling: &Spelling) -> Result<Program, ReadError> {
        let profile = spelling.profile();
        let (mut program, mut size) = (Program::default(), 0);
        for entry in entries {
            let entered = enter(&entry.body, spelling).map_err(|(cause, at)| cause.at(self.place(entry.place(at))))?;
            let row = entry.parts[0].row;
            if spelling.dialect.behaviour.zero_ends_line && entered.text.contains(&0) {
                return Err(Cause::Malformed("line, which a byte of 0 would end").at(self.place(entry.place(0))));
            }
            entered.guesses.iter().for_each(|&guess| self.guesses.entry(guess).or_default().push(row + 1));
            let line = Line { number: entry.number as u16, text: entered.text };
            size += limits::line_size(&line);
            profile.check_fit(size).map_err(|cause| cause.at(self.place((row, 0))))?;
            program.lines.push(line);
        }
        for &row in &self.layout.directives {
            // Only the lines must fit, since a tail may run on past BASIC's memory. This keeps it within reason.
            directives::apply(self.layout.rows[row], spelling, &mut program)
                .and_then(|()| profile.check_fit(program.tail.len() / 2))
                .map_err(|cause| cause.at(self.place((row, 0))))?;
        }
        if !self.layout.is_verbatim && program.lines.iter().all(|line| line.number != NO_START_LINE) {
            program.start_line.take_if(|start| *start == NO_START_LINE);
        }
        Ok(program)
    }

    fn notes(&self, letters: Letters) -> Vec<Note> {
        let mut notes = Vec::new();
        let mut note = |kind: NoteKind, rows: &[usize], what: &str| {
            notes.extend((!rows.is_empty()).then(|| kind.note(format!("{}: {what}", self.name_rows(rows)))));
        };
        for (is_meant, what) in ROLE_NOTES {
            let rows = self.roles.iter().zip(1..).filter(|&(&role, _)| is_meant(role)).map(|(_, row)| row);
            note(NoteKind::Layout, &rows.collect::<Vec<_>>(), what);
        }
        for (guess, rows) in &self.guesses {
            let mut rows = rows.clone();
            rows.sort_unstable();
            note(NoteKind::Characters, &rows, explain(*guess, letters));
        }
        notes
    }

    /// "row 3", or "rows 1-4, 9 and 2 more". Blank rows do not break a run.
    fn name_rows(&self, rows: &[usize]) -> String {
        let adjoin = |&one: &usize, &next: &usize| self.roles[one..next - 1].iter().all(|&role| role == Role::Blank);
        let runs: Vec<&[usize]> = rows.chunk_by(adjoin).collect();
        let (named, others) = runs.split_at(runs.len().min(MOST_PLACES));
        let name = |run: &&[usize]| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        };
        let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.concat().len()) };
        let names: Vec<String> = named.iter().map(name).collect();
        format!("{} {}{more}", if rows.len() == 1 { "row" } else { "rows" }, names.join(", "))
    }
}

fn explain(guess: Guess, letters: Letters) -> &'static str {
    match guess {
        Guess::Punctuation => "read a word processor's quotes, dashes or spaces as plain ones",
        Guess::MissingCharacter => "put ? for a character that the machine does not have",
        Guess::ControlCode => "left out control codes, which cannot be typed",
        Guess::SmallLetters if letters == Letters::CapitalsOnly => {
            "read small letters as capitals; `--convention zmakebas` makes them inverse"
        }
        Guess::SmallLetters => {
            "read letters of either case as unshifted; `--convention lower-case` shifts the capitals"
        }
        Guess::Checksum => "left out the magazine's checksum after :rem; `--convention petcat` keeps it",
        Guess::Bracket => "kept a bracket that begins no known escape as it stands",
    }
}
