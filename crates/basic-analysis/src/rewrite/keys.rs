//! How many keys a line takes to type, which is what editors and contests limit.

use basic_syntax::{Dialect, Keyword, Piece, PieceKind};

use crate::outline::spell;

const SHIFT: u8 = 0x80;

/// The keys for a line's text, given how many each keyword and each binary number takes. Where keywords are keys,
/// each is one.
pub(crate) fn keys_for(dialect: &Dialect, text: &[u8], mut spelled: impl FnMut(Piece, &str) -> usize) -> usize {
    let keys = |piece: Piece| match piece.kind {
        PieceKind::Hidden => 0,
        PieceKind::Constant => spelled(piece, &spell(dialect, &text[piece.span.range()])),
        PieceKind::Keyword(_, spelling) if !dialect.behaviour.keywords_are_keys => spelled(piece, spelling),
        _ => 1,
    };
    dialect.pieces(text).into_iter().map(keys).sum()
}

/// The shortest way to type a keyword, if there is a shorter one than its spelling. A capital is a shifted letter.
pub(crate) fn abbreviation(dialect: &Dialect, keyword: Keyword) -> Option<String> {
    let gives_it =
        |typed: &[u8]| matches!(dialect.keyword_at(&dialect.tokenise(typed), 0), Some((it, _)) if it == keyword);
    if keyword == Keyword::Print && gives_it(b"?") {
        return Some("?".into());
    }
    let spelling = dialect.spelling(keyword).filter(|_| dialect.behaviour.abbreviates_keywords)?;
    let letters = spelling.as_bytes();
    let is_enough =
        |&at: &usize| letters[at].is_ascii_uppercase() && gives_it(&[&letters[..at], &[letters[at] | SHIFT]].concat());
    let shifted = (1..letters.len() - 1).find(is_enough)?;
    Some(spelling[..shifted].to_lowercase() + &spelling[shifted..=shifted])
}

#[cfg(test)]
mod tests {
    use basic_syntax::Keyword::*;
    use basic_syntax::{C64, COCO, SPECTRUM};

    use super::abbreviation;

    #[test]
    fn an_abbreviation_is_as_short_as_the_tokeniser_allows() {
        let short = |keyword| abbreviation(&C64, keyword).unwrap_or_default();
        assert_eq!([Poke, Gosub, Restore, Print, PrintHash].map(short), ["pO", "goS", "reS", "?", "pR"]);
        assert_eq!([Input, If, Int, Pi].map(short), [""; 4]);
        assert_eq!((abbreviation(&COCO, Poke), abbreviation(&SPECTRUM, Print)), (None, None));
    }
}
