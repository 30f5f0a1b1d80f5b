//! Tokenised text back to characters.

use crate::dialect::{Family, Microsoft, Sinclair};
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
                PieceKind::Keyword(Keyword::Data, _) if self.microsoft().is_some() => context = PieceKind::Data,
                PieceKind::Keyword(..) | PieceKind::Code => context = PieceKind::Code,
                _ => {}
            }
            pieces.push(Piece { kind, span: Span { start: at, end: at + length } });
            at += length;
        }
        pieces
    }

    fn code_piece(&self, text: &[u8], at: usize) -> (PieceKind, usize) {
        if self.number_marker() == Some(text[at]) && at + Sinclair::HIDDEN <= text.len() {
            return (PieceKind::Hidden, Sinclair::HIDDEN);
        }
        let colon = usize::from(self.microsoft().is_some_and(|rom| self.hides_colon(rom, text, at)));
        match self.word_at(text, at + colon) {
            Some((spelling, keyword, length)) => (PieceKind::Keyword(keyword, spelling), colon + length),
            None => (PieceKind::Code, 1),
        }
    }

    fn hides_colon(&self, rom: &Microsoft, text: &[u8], at: usize) -> bool {
        text[at] == b':' && self.keyword_at(text, at + 1).is_some_and(|(next, _)| rom.behind_colon.contains(&next))
    }

    /// A line as LIST spells it, in the machine's characters, from just after the space that follows its number.
    pub fn list(&self, text: &[u8]) -> Vec<u8> {
        match &self.family {
            Family::Microsoft(rom) => self.list_microsoft(rom, text),
            Family::Sinclair(rom) => self.list_sinclair(rom, text),
        }
    }

    /// Whether a Sinclair's LIST puts a space before this keyword (unless one is there), and after it.
    pub fn spaces_around(&self, keyword: Keyword) -> (bool, bool) {
        let Some(spelling) = self.sinclair().and(self.spelling(keyword)) else { return (false, false) };
        let before = self.token(keyword) >= self.token(Keyword::Or) && spelling.starts_with(char::is_alphabetic);
        let bare = matches!(keyword, Keyword::Rnd | Keyword::InkeyS | Keyword::Pi);
        (before, !bare && spelling.ends_with(|last: char| last.is_alphabetic() || last == '$'))
    }

    fn list_microsoft(&self, rom: &Microsoft, text: &[u8]) -> Vec<u8> {
        let (mut listed, mut at, mut quoted) = (Vec::new(), 0, false);
        while let Some(&code) = text.get(at) {
            quoted ^= code == b'"' && rom.lists_quotes_verbatim;
            match self.word_at(text, at).filter(|_| !quoted) {
                Some((spelling, _, length)) => {
                    listed.extend(self.spell(spelling));
                    at += length - 1;
                }
                None if self.hides_colon(rom, text, at) => {}
                None if code >= 128 && !rom.lists_quotes_verbatim => listed.push(b'!'),
                None => listed.push(code),
            }
            at += 1;
        }
        listed
    }

    fn list_sinclair(&self, rom: &Sinclair, text: &[u8]) -> Vec<u8> {
        let space = self.characters.code(' ');
        let (mut listed, mut at) = (Vec::new(), 0);
        while let Some(&code) = text.get(at) {
            if code == rom.number_marker {
                at += Sinclair::HIDDEN;
                continue;
            }
            if let Some((spelling, keyword, _)) = self.word_at(text, at) {
                let (before, after) = self.spaces_around(keyword);
                listed.extend(space.filter(|space| before && listed.last().is_some_and(|last| last != space)));
                listed.extend(self.spell(spelling));
                listed.extend(space.filter(|_| after));
            } else if rom.quote_image == Some(code) {
                listed.extend(self.spell("\"\""));
            } else {
                listed.push(code);
            }
            at += 1;
        }
        listed
    }

    pub(crate) fn spell(&self, spelling: &'static str) -> impl Iterator<Item = u8> {
        spelling.chars().filter_map(|character| self.characters.code(character))
    }
}
