//! Programs to text.

use std::ops::Range;

use basic_syntax::{Dialect, Keyword, Line, Piece, PieceKind, Program, Span};

use super::reader::{Text, read};
use super::sources::cover;
use super::{Spelling, directives, enter};
use crate::convention::Choices;
use crate::escapes;

/// How many pieces of a line are turned into stored bytes one by one, before all of it is.
const MOST_REPAIRS: usize = 24;

/// What a listing is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// ASCII that reads back as the same bytes.
    Canonical,
    /// For reading: spaced, with Unicode for graphics.
    Pretty,
}

/// One line as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedLine {
    /// The line with its number. It holds no control character.
    pub text: String,
    /// Each piece of the tokenised line, and the bytes of `text` that show it.
    pub pieces: Vec<(Piece, Range<usize>)>,
}

impl ListedLine {
    /// The bytes of the text that show a span of the tokenised line.
    pub fn range(&self, span: Span) -> Range<usize> {
        let places: Vec<_> = self.pieces.iter().map(|(piece, text)| (piece.span, text.clone())).collect();
        cover(&places, span, self.text.len())
    }
}

/// A program as text that reads back as the same lines, start line and tail.
pub fn list(dialect: &'static Dialect, program: &Program) -> String {
    let (above, below) = directives::around(program, &Spelling::canonical(dialect));
    let lines = program.lines.iter().map(|line| list_line(dialect, line, Style::Canonical).text);
    let text: String = above.into_iter().chain(lines).chain(below).map(|row| row + "\n").collect();
    let reads_back =
        read(text.as_bytes(), dialect, Choices::default()).is_ok_and(|Text { program: again, ambiguities, .. }| {
            ambiguities.is_empty()
                && (&again.lines, &again.code, &again.tail, again.start_line)
                    == (&program.lines, &program.code, &program.tail, program.start_line)
        });
    if reads_back { text } else { format!("{}\n{text}", directives::VERBATIM) }
}

/// One line of a program as text.
pub fn list_line(dialect: &'static Dialect, line: &Line, style: Style) -> ListedLine {
    let pieces = dialect.pieces(&line.text);
    let mut lister =
        Lister { spelling: Spelling::canonical(dialect), line, stored: vec![false; pieces.len()], pieces, style };
    if style == Style::Canonical { lister.exact() } else { lister.spell() }
}

struct Lister<'a> {
    spelling: Spelling,
    line: &'a Line,
    pieces: Vec<Piece>,
    /// Which pieces are written as stored bytes.
    stored: Vec<bool>,
    style: Style,
}

impl Lister<'_> {
    /// Spells the line, reads it back, and stores the first piece that came back changed, until none does.
    fn exact(&mut self) -> ListedLine {
        self.stored = (0..self.pieces.len()).map(|index| self.cannot_be_typed(index)).collect();
        for _ in 0..MOST_REPAIRS {
            let listed = self.spell();
            let body = listed.text.split_once(' ').map_or("", |(_, body)| body);
            let is_indented = self.spelling.dialect.behaviour.keeps_indentation;
            let body = if is_indented { body } else { body.trim_start_matches(' ') };
            let Ok(entered) = enter(body, &self.spelling) else { break };
            if entered.text == self.line.text && !body.trim().is_empty() {
                return listed;
            }
            let same = entered.text.iter().zip(&self.line.text).take_while(|(read, own)| read == own).count();
            let differing = self.pieces.partition_point(|piece| piece.span.end <= same);
            let Some(index) = self.stored.iter().take(differing + 1).rposition(|stored| !stored) else { break };
            self.stored[index] = true;
        }
        self.stored.fill(true);
        self.spell()
    }

    /// Whether a piece must be written as stored bytes. This spares `exact` its commonest retries, and catches pieces that
    /// read back alone but would change how the rest of the file is read.
    fn cannot_be_typed(&self, index: usize) -> bool {
        let (piece, dialect) = (self.pieces[index], self.spelling.dialect);
        let (code, keywords_are_keys) = (self.line.text[piece.span.start], dialect.behaviour.keywords_are_keys);
        let after_let = index > 0 && matches!(self.pieces[index - 1].kind, PieceKind::Keyword(Keyword::Let, _));
        match piece.kind {
            PieceKind::Keyword(..) => keywords_are_keys && after_let,
            PieceKind::Code if index == 0 && matches!(dialect.characters.ascii(code), Some(b'0'..=b'9')) => true,
            // Its digits would be read as more of the line's number.
            PieceKind::Constant => self.line.text[..piece.span.start].iter().rev().all(|&code| code == b' '),
            PieceKind::Code if keywords_are_keys => dialect.characters.ascii(code) == Some(b' '),
            PieceKind::Code => !code.is_ascii() || code.is_ascii_lowercase(),
            PieceKind::Data => !code.is_ascii() && !self.spelling.profile().types_graphics_in_data,
            _ => false,
        }
    }

    fn spell(&self) -> ListedLine {
        let mut text = format!("{} ", self.line.number);
        let mut pieces = Vec::with_capacity(self.pieces.len());
        let mut owes_space = false;
        for (index, &piece) in self.pieces.iter().enumerate() {
            let bytes = &self.line.text[piece.span.range()];
            let (before, after) = self.spaces_around(index);
            let word = if self.stored[index] { escapes::stored(bytes) } else { self.word(piece) };
            // A space after REM would be part of the remark, but for the one that a Sinclair drops.
            if (owes_space && self.style == Style::Canonical)
                || (owes_space || before) && !text.ends_with(' ') && !word.starts_with(' ')
            {
                text.push(' ');
            }
            let mut start = text.len();
            if index > 0 && self.stored[index] && self.stored[index - 1] {
                text.pop();
                start -= 1;
                text.push_str(&word[escapes::STORED.len()..]);
            } else {
                text.push_str(&word);
            }
            pieces.push((piece, start..text.len()));
            owes_space = after;
        }
        if self.pieces.is_empty() && self.style == Style::Canonical {
            text.push_str(&escapes::stored(&[]));
        }
        ListedLine { text, pieces }
    }

    fn spaces_around(&self, index: usize) -> (bool, bool) {
        let (piece, dialect) = (self.pieces[index], self.spelling.dialect);
        let is_pretty = self.style == Style::Pretty;
        match piece.kind {
            _ if self.stored[index] => (false, false),
            PieceKind::Keyword(keyword, spelling) if dialect.behaviour.keywords_are_keys => {
                let (before, after) = dialect.spaces_around(keyword);
                let is_word = |piece: &Piece| self.word(*piece).ends_with(char::is_alphabetic);
                let touches =
                    spelling.starts_with(char::is_alphabetic) && index > 0 && is_word(&self.pieces[index - 1]);
                (before || touches, after)
            }
            PieceKind::Keyword(keyword, spelling) if is_pretty && spelling.starts_with(char::is_alphabetic) => {
                use Keyword::*;
                let joins =
                    matches!(keyword, Then | To | Step | And | Or | Else | Goto | Gosub | Go | Not | Using | Sub);
                let after_go = index > 0 && matches!(self.pieces[index - 1].kind, PieceKind::Keyword(Go, _));
                let stands_apart = joins || dialect.begins_statement(keyword) && !matches!(keyword, MidS | Timer);
                let next = self.line.text.get(piece.span.end);
                (joins && !after_go && keyword != Not, stands_apart && keyword != Go && next != Some(&b':'))
            }
            PieceKind::Keyword(Keyword::Apostrophe, _) => (is_pretty, false),
            PieceKind::Code => {
                (false, is_pretty && dialect.characters.ascii(self.line.text[piece.span.start]) == Some(b':'))
            }
            _ => (false, false),
        }
    }

    fn word(&self, piece: Piece) -> String {
        let (notation, at) = (self.spelling.profile().notation, piece.span.start);
        match (piece.kind, self.style) {
            (PieceKind::Hidden, _) => String::new(),
            (PieceKind::Constant, _) => self
                .spelling
                .dialect
                .characters
                .decode(&self.spelling.dialect.list(&self.line.text[piece.span.range()])),
            (PieceKind::Keyword(_, word), Style::Pretty) => word.to_owned(),
            (PieceKind::Keyword(_, word), _) if !word.is_ascii() => notation.spell(self.line.text[at]),
            (PieceKind::Keyword(_, word), _) if self.spelling.lower_case => word.to_ascii_lowercase(),
            (PieceKind::Keyword(_, word), _) => word.to_owned(),
            (_, Style::Pretty) => self.spelling.show(self.line.text[at]),
            (_, Style::Canonical) => notation.spell_within(&self.line.text, at),
        }
    }
}
