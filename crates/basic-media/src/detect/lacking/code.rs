//! A program in the forms in which it is searched for signs.
//!
//! A pattern is matched in capitals and without spaces. In it `#` stands for a digit or itself, `~` for a letter, and `.`
//! for the end of a statement.

use std::collections::BTreeSet;

use basic_syntax::{Dialect, Model, PieceKind, Program};

use crate::detect::{clues, is_faulty};
use crate::text::{self, Style, list_line};

pub(super) struct Code<'a> {
    pub model: Model,
    pub program: &'a Program,
    /// A row for each line, in capitals and without spaces, strings, data and remarks.
    pub text: String,
    /// The statements of the lines that do not parse, each with whether it follows an IF.
    pub faulty: Vec<(String, bool)>,
    /// The bytes above 127 in those lines that are no tokens of ours, each with whether its line has an IF.
    pub strays: BTreeSet<(u8, bool)>,
    pub addresses: BTreeSet<u32>,
}

impl<'a> Code<'a> {
    pub fn of(dialect: &'static Dialect, program: &'a Program) -> Self {
        let (mut rows, mut faulty, mut strays) = (String::new(), Vec::new(), BTreeSet::new());
        for line in &program.lines {
            let listed = list_line(dialect, line, Style::Pretty).text;
            let body = listed.split_once(' ').map_or("", |(_, body)| body);
            let row = text::code_of(body).to_ascii_uppercase().replace(' ', "");
            if is_faulty(dialect, &line.text) {
                let mut is_tested = false;
                for statement in row.split(':').flat_map(|part| part.split("THEN")).flat_map(|part| part.split("ELSE"))
                {
                    faulty.push((statement.to_owned(), is_tested));
                    is_tested |= statement.starts_with("IF");
                }
                let pieces = dialect.pieces(&line.text).into_iter().filter(|piece| piece.kind == PieceKind::Code);
                strays.extend(
                    pieces.map(|piece| (line.text[piece.span.start], is_tested)).filter(|(code, _)| !code.is_ascii()),
                );
            }
            rows += &row;
            rows.push('\n');
        }
        Self { model: dialect.model, program, addresses: clues::addresses(&rows), text: rows, faulty, strays }
    }

    /// Whether a pattern is found anywhere.
    pub fn has(&self, pattern: &str) -> bool {
        let literal = pattern.split(['#', '~', '.']).next().unwrap_or_default();
        self.text.match_indices(literal).any(|(at, _)| begins(&self.text[at..], pattern))
    }

    /// The numbers that follow a word.
    pub fn numbers_after(&self, word: &str) -> BTreeSet<u32> {
        let digits = |after: &str| after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        self.text.split(word).skip(1).filter_map(digits).collect()
    }
}

/// Whether `text` begins as `pattern` says.
pub(super) fn begins(text: &str, pattern: &str) -> bool {
    let mut text = text.chars();
    pattern.chars().all(|wanted| match (wanted, text.next()) {
        ('#', found) => found.is_some_and(|it| it.is_ascii_digit() || it == '#'),
        ('~', found) => found.is_some_and(|it| it.is_ascii_alphabetic()),
        ('.', found) => matches!(found, None | Some(':' | '\n' | '\'')),
        (wanted, found) => found == Some(wanted),
    })
}
