//! A line or a clause spelled out, so that it can be edited across the bounds of its keywords.

use std::ops::Range;

use basic_syntax::{Dialect, Keyword, PieceKind, Span};

/// Stands for the `?` that the loader stores for a character that the machine lacks, which would be typed as PRINT.
/// Every tokeniser copies it.
const BLOT: u8 = 1;

pub(crate) struct Draft {
    pub dialect: &'static Dialect,
    pub cells: Vec<Cell>,
}

/// One typed character.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    code: u8,
    /// 0 if it has no such meaning.
    pub ascii: u8,
    pub role: Role,
    /// The piece of the tokenised text that it spells.
    origin: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Code,
    KeywordStart,
    KeywordRest,
    Quoted,
    /// Part of a remark or of DATA.
    Verbatim,
}

/// A change to a draft.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Edit {
    pub cells: Range<usize>,
    /// What takes their place, in ASCII.
    pub text: String,
}

impl Cell {
    /// Whether it is part of the program proper.
    pub fn is_program(self) -> bool {
        !matches!(self.role, Role::Quoted | Role::Verbatim)
    }

    /// Whether it is part of a name or number.
    pub fn is_in_word(self) -> bool {
        self.role == Role::Code && self.ascii.is_ascii_alphanumeric()
    }
}

impl Draft {
    /// `None` if the text is not what typing it would give, as when a packer has been at it: an edit would then change
    /// more than it says.
    pub fn of(dialect: &'static Dialect, text: &[u8]) -> Option<Self> {
        Some(Self::spelled(dialect, text)).filter(|draft| draft.tokenise(draft.cells.iter()) == text)
    }

    /// A draft to look at, but not to edit.
    pub fn spelled(dialect: &'static Dialect, text: &[u8]) -> Self {
        let mut cells = Vec::with_capacity(text.len() * 2);
        for piece in dialect.pieces(text) {
            let (origin, code) = (piece.span, text[piece.span.start]);
            let cell = |code, role| Cell { code, ascii: dialect.characters.ascii(code).unwrap_or(0), role, origin };
            match piece.kind {
                PieceKind::Keyword(keyword, spelling) => {
                    // Where a keyword is a key, only spaces show that it is no part of a name.
                    let is_apart = dialect.behaviour.keywords_are_keys && spelling.starts_with(char::is_alphabetic);
                    let space = dialect.characters.code(' ').filter(|_| is_apart).map(|code| cell(code, Role::Code));
                    cells.extend(space.filter(|_| !cells.is_empty()));
                    cells.extend(word(dialect, spelling, origin).chain(space.filter(|_| keyword != Keyword::Rem)));
                }
                PieceKind::Code if code == b'?' && !dialect.behaviour.keywords_are_keys => {
                    cells.push(cell(BLOT, Role::Code))
                }
                PieceKind::Code => cells.push(cell(code, Role::Code)),
                PieceKind::Quoted => cells.push(cell(code, Role::Quoted)),
                PieceKind::Remark | PieceKind::Data => cells.push(cell(code, Role::Verbatim)),
                PieceKind::Constant => {
                    cells.extend(dialect.list(&text[origin.range()]).into_iter().map(|code| cell(code, Role::Code)));
                }
                PieceKind::Hidden => {}
            }
        }
        Self { dialect, cells }
    }

    /// The tokenised text after some edits, which are in order.
    pub(super) fn with<'a>(&self, edits: impl Iterator<Item = &'a Edit>) -> Vec<u8> {
        let (mut cells, mut from) = (Vec::new(), 0);
        for edit in edits {
            cells.extend(&self.cells[from..edit.cells.start.max(from)]);
            cells.extend(word(self.dialect, &edit.text, Span::default()));
            from = edit.cells.end.max(from);
        }
        self.tokenise(cells.iter().chain(&self.cells[from..]))
    }

    /// One character for each cell.
    pub(super) fn text(&self) -> String {
        self.spell(0..self.cells.len())
    }

    pub(super) fn spell(&self, cells: Range<usize>) -> String {
        let character =
            |cell: &Cell| self.dialect.characters.character(cell.code).filter(|&it| it == ' ' || !it.is_whitespace());
        self.cells[cells].iter().map(|cell| character(cell).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }

    /// Where keywords are keys, spaces keep letters that are no keyword from becoming one.
    fn tokenise<'a>(&self, cells: impl Iterator<Item = &'a Cell>) -> Vec<u8> {
        let space = self.dialect.characters.code(' ').filter(|_| self.dialect.behaviour.keywords_are_keys);
        let (mut typed, mut previous) = (Vec::new(), Role::Code);
        for cell in cells {
            let begins_remark = cell.role == Role::Verbatim && previous != Role::Verbatim;
            typed.extend(space.filter(|_| begins_remark || matches!(cell.role, Role::Code | Role::KeywordStart)));
            typed.push(cell.code);
            previous = cell.role;
        }
        let mut text = self.dialect.tokenise(&typed);
        if space.is_none() && self.cells.iter().any(|cell| cell.code == BLOT && cell.role == Role::Code) {
            let code = self.dialect.pieces(&text).into_iter().filter(|piece| piece.kind == PieceKind::Code);
            let blots: Vec<usize> = code.map(|piece| piece.span.start).filter(|&at| text[at] == BLOT).collect();
            blots.into_iter().for_each(|at| text[at] = b'?');
        }
        text
    }

    /// The cells that spell a span of the tokenised text.
    pub fn cells_of(&self, span: Span) -> Range<usize> {
        let cell_at = |offset| self.cells.partition_point(|cell| cell.origin.start < offset);
        cell_at(span.start)..cell_at(span.end)
    }

    /// The tokenised text that these cells spell.
    pub fn span_of(&self, cells: Range<usize>) -> Span {
        let end = self.cells[..cells.end].last().map_or(0, |cell| cell.origin.end);
        Span { start: self.cells[cells].first().map_or(end, |cell| cell.origin.start), end }
    }

    /// Whether the program proper has `word` at this cell, in either case.
    pub fn has_word_at(&self, at: usize, word: &str) -> bool {
        let is_letter = |(cell, letter): (&Cell, u8)| cell.is_program() && cell.ascii.to_ascii_uppercase() == letter;
        self.cells.get(at..at + word.len()).is_some_and(|cells| cells.iter().zip(word.bytes()).all(is_letter))
    }

    /// The first cell of the name or number that ends just before `at`.
    pub fn word_start(&self, at: usize) -> usize {
        at - self.cells[..at].iter().rev().take_while(|cell| cell.is_in_word()).count()
    }

    /// The cell after the name or number that goes on at `at`.
    pub fn word_end(&self, at: usize) -> usize {
        at + self.cells[at..].iter().take_while(|cell| cell.is_in_word()).count()
    }

    pub fn ascii(&self, cells: Range<usize>) -> Vec<u8> {
        self.cells[cells].iter().map(|cell| cell.ascii).collect()
    }
}

/// The cells of something that is typed as one.
fn word(dialect: &Dialect, spelling: &str, origin: Span) -> impl Iterator<Item = Cell> {
    spelling.chars().enumerate().filter_map(move |(index, character)| {
        let role = if index == 0 { Role::KeywordStart } else { Role::KeywordRest };
        let ascii = u8::try_from(character).unwrap_or(0);
        Some(Cell { code: dialect.characters.code(character)?, ascii, role, origin })
    })
}
