//! The start of a row that begins a line: a number, and then a statement.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use basic_syntax::Dialect;

use crate::glyph::{GRAPHIC, Glyph};

/// So many symbols or specks may stand in the margin before a number.
const MOST_IN_MARGIN: usize = 7;
const MOST_DIGITS: usize = 5;

/// What may begin a statement on any machine, without spaces.
static STATEMENTS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let own = |dialect: &'static Dialect| dialect.keywords().filter(|keyword| dialect.begins_statement(keyword.0));
    let keywords = Dialect::all().flat_map(own).map(|keyword| keyword.1.replace(' ', ""));
    keywords
        .chain(["GOTO", "GOSUB", "HOME", "'", "?"].map(String::from))
        .filter(|it| it != "ELSE" && it != "GO")
        .collect()
});

/// A line's number in a row.
#[derive(Clone, Debug)]
pub struct Head {
    pub number: u32,
    /// The indices of its glyphs.
    pub digits: Range<usize>,
    /// A Sinclair machine has printed the mark of its current line after the number.
    pub has_cursor: bool,
}

impl Head {
    /// The number with which some glyphs begin, if a statement follows it.
    pub fn of(glyphs: &[Glyph]) -> Option<Self> {
        let is_start = |&start: &usize| {
            let before = &glyphs[..start];
            let is_apart =
                before.last().is_none_or(|it| glyphs[start].follows_space || !it.character.is_ascii_alphanumeric());
            is_apart
                && before.iter().filter(|it| it.character.is_ascii_alphanumeric() && it.chance() > 0.8).count() <= 2
        };
        (0..glyphs.len().min(MOST_IN_MARGIN + 1)).filter(is_start).find_map(|start| Self::at(glyphs, start))
    }

    fn at(glyphs: &[Glyph], start: usize) -> Option<Self> {
        let is_digit = |&(at, glyph): &(usize, &Glyph)| glyph.digit().is_some() && (at == 0 || !glyph.follows_space);
        let longest = glyphs[start..].iter().enumerate().take_while(is_digit).take(MOST_DIGITS).count();
        let has_cursor =
            |end: usize| glyphs.get(end).is_some_and(|it| matches!(it.character, '>' | GRAPHIC) && !it.follows_space);
        let end =
            (start + 1..=start + longest).rfind(|&end| is_statement(&glyphs[end + usize::from(has_cursor(end))..]))?;
        glyphs[start..end].iter().find(|glyph| glyph.character.is_ascii_digit())?;
        let number = glyphs[start..end].iter().filter_map(Glyph::digit).fold(0, |number, digit| number * 10 + digit);
        Some(Self { number, digits: start..end, has_cursor: has_cursor(end) })
    }
}

/// Whether some glyphs begin with a statement's keyword or an assignment.
fn is_statement(glyphs: &[Glyph]) -> bool {
    let may_be =
        |glyph: &Glyph, letter: char| glyph.character.eq_ignore_ascii_case(&letter) || glyph.chance_of(letter) > 0.05;
    let begins_with = |word: &String| {
        word.len() <= glyphs.len() && word.chars().zip(glyphs).all(|(letter, glyph)| may_be(glyph, letter))
    };
    let text: String = glyphs.iter().map(|glyph| glyph.character).collect();
    let after_name = text.trim_start_matches(|it: char| it.is_ascii_alphanumeric());
    let is_assignment = text.starts_with(|it: char| it.is_ascii_alphabetic())
        && !glyphs[1..(text.len() - after_name.len()).max(1)].iter().any(|glyph| glyph.follows_space)
        && after_name.trim_start_matches(['$', '%']).starts_with(['=', '(']);
    // A sentence has only its first letter in capitals, and a listing's keywords are all of one case.
    let is_sentence = text.starts_with(char::is_uppercase)
        && text.chars().skip(1).take(2).filter(|it| it.is_lowercase()).count() == 2;
    is_assignment || !is_sentence && STATEMENTS.iter().any(begins_with)
}
