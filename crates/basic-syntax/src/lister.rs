//! Tokenised text back to characters.

use crate::grammar::HiddenNumbers;
use crate::{Dialect, Keyword, Span};

/// A token, a character or a hidden number, and what it is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// What it is.
    pub kind: PieceKind,
    /// Where it stands.
    pub span: Span,
}

/// The kinds of [`Piece`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    /// A keyword and its spelling. The span includes the colon that the CoCo stores before `ELSE` and `'`.
    Keyword(Keyword, &'static str),
    /// A character of the program proper.
    Code,
    /// A byte of a string literal, or one of its quotes.
    Quoted,
    /// A byte of a remark.
    Remark,
    /// A byte of a Microsoft DATA statement, outside quotes.
    Data,
    /// A Sinclair hidden number with its marker.
    Hidden,
    /// A number or line number of BASIC-80's, in binary: a [`Constant`](crate::Constant).
    Constant,
}

impl Dialect {
    /// Cuts a line into pieces, without regard to grammar.
    pub fn pieces(&self, text: &[u8]) -> Vec<Piece> {
        let mut pieces = Vec::with_capacity(text.len());
        let (mut at, mut context, mut quoted) = (0, PieceKind::Code, false);
        while let Some(&code) = text.get(at) {
            let ascii = self.characters.ascii(code);
            let (kind, length) = match context {
                PieceKind::Remark => (context, 1),
                _ if quoted || ascii == Some(b'"') => (PieceKind::Quoted, 1),
                PieceKind::Data if ascii != Some(b':') => (context, 1),
                _ => self.code_piece(text, at),
            };
            match kind {
                PieceKind::Quoted => quoted ^= ascii == Some(b'"'),
                PieceKind::Keyword(Keyword::Rem | Keyword::Apostrophe, _) => context = PieceKind::Remark,
                PieceKind::Keyword(Keyword::Data, _) if self.behaviour.data_is_text => context = PieceKind::Data,
                PieceKind::Keyword(..) | PieceKind::Code => context = PieceKind::Code,
                _ => {}
            }
            pieces.push(Piece { kind, span: Span { start: at, end: at + length } });
            at += length;
        }
        pieces
    }

    fn code_piece(&self, text: &[u8], at: usize) -> (PieceKind, usize) {
        if self.number_marker() == Some(text[at]) && at + HiddenNumbers::LENGTH <= text.len() {
            return (PieceKind::Hidden, HiddenNumbers::LENGTH);
        }
        if let Some((_, length)) = self.constant_at(text, at) {
            return (PieceKind::Constant, length);
        }
        let colon = usize::from(self.is_hidden_colon(text, at));
        match self.word_at(text, at + colon) {
            Some((spelling, keyword, length)) => (PieceKind::Keyword(keyword, spelling), colon + length),
            None => (PieceKind::Code, 1),
        }
    }

    /// A line as LIST spells it, in the machine's characters, from just after the space that follows its number.
    pub fn list(&self, text: &[u8]) -> Vec<u8> {
        self.storage.list(self, text)
    }

    /// Whether LIST puts a space before this keyword (unless one is there), and after it.
    pub fn spaces_around(&self, keyword: Keyword) -> (bool, bool) {
        self.storage.spaces_around(self, keyword)
    }
}
