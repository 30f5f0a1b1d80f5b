//! Enters a text's lines as a person would: in any order, the later replacing the earlier.

use std::collections::BTreeMap;

use basic_syntax::{Dialect, Line, Program};

use super::characters::is_blank;
use super::entering::{Guess, enter};
use super::rows::Entry;
use super::{Layout, Role, Row, Sources, Spelling, decode, directives};
use crate::convention::Choices;
use crate::profile::{Letters, Profile};
use crate::{Cause, Contents, Convention, File, Note, NoteKind, Place, ReadError, limits};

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
    /// Every program of a text that has several, and which of them `program` is.
    pub files: Vec<File>,
    pub position: usize,
    pub ambiguities: Vec<ReadError>,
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
    let layout = Layout::of(&decoded.text, profile.continues_rows, choices);
    if layout.programs.len() > limits::MOST_TEXT_PROGRAMS {
        return Err(Cause::TooManyPrograms(limits::MOST_TEXT_PROGRAMS).into());
    }
    let position = layout.choose(choices.program)?;
    let mut reader = Reader::new(&layout, position);
    let (program, mut sources) = reader.read(dialect, choices, decoded.encoding)?;
    let file = |index: usize| {
        let read = Reader::new(&layout, index).read(dialect, choices, decoded.encoding);
        let unread = || layout.programs[index].iter().flat_map(|entry| entry.body.bytes()).collect();
        let contents = read.map_or_else(|_| Contents::Data(unread()), |(program, _)| Contents::Program(program));
        File { name: String::new(), contents }
    };
    let files: Vec<File> = (0..layout.programs.len()).filter(|_| layout.programs.len() > 1).map(file).collect();

    let mut notes = decoded.notes;
    notes.extend(layout.had_row_numbers.then(|| NoteKind::Layout.note("left out an editor's row numbers")));
    if !files.is_empty() && choices.program.is_none() {
        let (count, row) = (files.len(), layout.programs[1][0].first_row() + 1);
        notes.push(NoteKind::ChosenProgram.note(format!(
            "took the first of {count} programs, up to row {row}; --program picks another, and `--convention as-typed` makes them one"
        )));
    }
    notes.extend(reader.notes(profile.letters));
    let spelling = &mut sources.spelling;
    let is_guessed = choices.escapes.is_none() && spelling.escapes == profile.escapes[0];
    if is_guessed && !layout.directives.is_empty() {
        spelling.escapes = profile.saved_state.and_then(|state| state.listed_by).unwrap_or(spelling.escapes);
    }
    let is_own = |(row, cause): &&(usize, Cause)| *cause == Cause::StartsOver || layout.program_at(*row) == position;
    let ambiguities = layout.ambiguities.iter().filter(is_own);
    let row = |(at, &role): (usize, &Role)| Row { text: layout.rows[at].to_owned(), start: layout.start_of(at), role };
    Ok(Text {
        program,
        conventions: vec![spelling.escapes, spelling.case(), decoded.encoding],
        notes,
        rows: reader.roles.iter().enumerate().map(row).collect(),
        sources,
        files,
        position,
        ambiguities: ambiguities
            .take(MOST_PLACES)
            .map(|(row, cause)| cause.clone().at(reader.place((*row, 0))))
            .collect(),
    })
}

/// Reads one program of a text.
struct Reader<'a> {
    layout: &'a Layout<'a>,
    /// The index of the program.
    position: usize,
    roles: Vec<Role>,
    /// The rows at which each guess was made.
    guesses: BTreeMap<Guess, Vec<usize>>,
}

impl<'a> Reader<'a> {
    fn new(layout: &'a Layout<'a>, position: usize) -> Self {
        let role = |row: &&str| if row.chars().all(is_blank) { Role::Blank } else { Role::Skipped };
        let mut roles: Vec<Role> = layout.rows.iter().map(role).collect();
        layout.directives.iter().for_each(|&at| roles[at] = Role::Directive);
        let others = layout.programs.iter().enumerate().filter(|&(index, _)| index != position);
        let parts = others.flat_map(|(_, entries)| entries).flat_map(|entry| &entry.parts);
        parts.for_each(|part| roles[part.row] = Role::OtherProgram);
        Self { layout, position, roles, guesses: BTreeMap::new() }
    }

    fn read(
        &mut self,
        dialect: &'static Dialect,
        choices: Choices,
        encoding: Convention,
    ) -> Result<(Program, Sources), ReadError> {
        let entries = self.surviving_entries(dialect)?;
        let bodies: Vec<&str> = entries.iter().map(|entry| entry.body.as_str()).collect();
        let spelling = if self.layout.is_verbatim {
            Spelling::canonical(dialect)
        } else {
            Spelling::of(dialect, &bodies, choices, encoding)
        };
        let program = self.program(&entries, &spelling)?;
        let entries = entries.iter().map(|&entry| (entry.number as u16, entry.clone())).collect();
        Ok((program, Sources { spelling, entries }))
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
        for (index, entry) in layout.programs[self.position].iter().enumerate() {
            let row = entry.first_row();
            let number = u16::try_from(entry.number).ok().filter(|&number| number <= highest);
            let number = number.ok_or_else(|| Cause::LineNumber(highest).at(self.place((row, 0))))?;
            let key = if is_verbatim { index } else { number.into() };
            for part in &entry.parts[1..] {
                self.roles[part.row] = if part.is_guess { Role::Wrapped(number) } else { Role::Continued(number) };
            }
            if let Some(old) = kept.remove(&key) {
                self.roles[old.first_row()] = Role::Replaced(number);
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
            let mut entered =
                enter(&entry.body, spelling).map_err(|(cause, at)| cause.at(self.place(entry.place(at))))?;
            let row = entry.first_row();
            if spelling.dialect.behaviour.keeps_indentation {
                entered.text.splice(..0, entry.indentation(self.layout.rows[row]).bytes());
            }
            if spelling.dialect.behaviour.zero_ends_line
                && spelling.dialect.line_length(&entered.text) < entered.text.len()
            {
                return Err(Cause::Malformed("line, which a byte of 0 would end").at(self.place(entry.place(0))));
            }
            entered.guesses.iter().for_each(|&guess| self.guesses.entry(guess).or_default().push(row + 1));
            let line = Line { number: entry.number as u16, text: entered.text };
            size += limits::line_size(&line);
            profile.check_fit(size).map_err(|cause| cause.at(self.place((row, 0))))?;
            program.lines.push(line);
        }
        for row in self.layout.directives_of(self.position) {
            // A tail may run on past BASIC's memory, so it is allowed twice the room that lines have.
            directives::apply(self.layout.rows[row], spelling, &mut program)
                .and_then(|()| profile.check_fit((program.code.len() + program.tail.len()) / 2))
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
        Guess::MissingCharacter => {
            "put ? for a character that the machine does not have; `--convention raw` takes its bytes for graphics"
        }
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
