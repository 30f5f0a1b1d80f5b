//! The characters that were typed for a line, and the tokens that they make.

use std::ops::Range;

use basic_syntax::PieceKind;

use super::Spelling;

/// Stands in for a stored byte while a line is tokenised. Every tokeniser copies it and makes nothing of it.
const PLACEHOLDER: u8 = 1;

/// One of the machine's characters, and the text that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub code: u8,
    pub source: Range<usize>,
    pub(super) origin: Origin,
    pub(super) context: Context,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    Character,
    Escape,
    /// It goes into the line as it is, past the tokeniser.
    Stored,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Context {
    Code,
    Data,
    Quoted { in_data: bool },
    Remark,
}

/// What the machine stores for a line.
pub(super) fn tokenise(keys: &[Key], spelling: &Spelling) -> Vec<u8> {
    if spelling.dialect.behaviour.keywords_are_keys {
        tokenise_spelt_keys(keys, spelling)
    } else {
        find_keywords(keys, spelling)
    }
}

/// Runs the machine's tokeniser over all but the stored bytes.
fn find_keywords(keys: &[Key], spelling: &Spelling) -> Vec<u8> {
    // Where keywords are keys, spaces are taken for a lister's unless they are written as escapes.
    let kept_space = spelling.dialect.characters.code(' ').filter(|_| spelling.dialect.behaviour.keywords_are_keys);
    let is_hidden = |key: &&Key| {
        key.origin == Origin::Stored
            || key.code == PLACEHOLDER
            || key.origin == Origin::Escape && Some(key.code) == kept_space
    };
    let typed: Vec<u8> = keys.iter().map(|key| if is_hidden(&key) { PLACEHOLDER } else { key.code }).collect();
    let mut hidden = keys.iter().filter(is_hidden).map(|key| key.code);
    let mut text = spelling.dialect.find_keywords(&typed);
    // The bytes of a binary constant can be anything.
    let pieces = spelling.dialect.pieces(&text).into_iter().filter(|piece| piece.kind != PieceKind::Constant);
    for at in pieces.flat_map(|piece| piece.span.range()) {
        if text[at] == PLACEHOLDER {
            text[at] = hidden.next().unwrap_or(PLACEHOLDER);
        }
    }
    text
}

/// Where keywords are keys, a listing can only spell them out. They are looked for in the file's own case, and in
/// either if that makes a refused line good.
fn tokenise_spelt_keys(keys: &[Key], spelling: &Spelling) -> Vec<u8> {
    let dialect = spelling.dialect;
    if keys.iter().all(|key| key.origin == Origin::Stored) {
        return keys.iter().map(|key| key.code).collect();
    }
    let tokenise = |any_case| dialect.hide_numbers(&find_keywords(&mark_words(keys, spelling, any_case), spelling));
    let is_good = |text: &Vec<u8>| dialect.first_problem(text).is_none();
    let (first, second) = (tokenise(spelling.lower_case), || tokenise(true));
    if spelling.lower_case || is_good(&first) { first } else { Some(second()).filter(is_good).unwrap_or(first) }
}

/// Hides the variables that are spelt like keywords from the tokeniser, and puts keywords into capitals.
pub(super) fn mark_words(keys: &[Key], spelling: &Spelling, any_case: bool) -> Vec<Key> {
    let mut keys = keys.to_vec();
    if !any_case && spelling.variables.is_empty() {
        return keys;
    }
    let characters = &spelling.dialect.characters;
    let in_code = |key: &Key| characters.ascii(key.code).filter(|_| key.context == Context::Code).unwrap_or(b'"');
    let capitals: Vec<u8> = keys.iter().map(|key| in_code(key).to_ascii_uppercase()).collect();
    let (mut start, mut previous) = (0, &[][..]);
    for word in capitals.chunk_by(|one, next| one.is_ascii_alphabetic() && next.is_ascii_alphabetic()) {
        let (place, rest) = (start..start + word.len(), &capitals[start..]);
        start = place.end;
        let is_variable = spelling.variables.iter().any(|name| name.as_bytes() == word);
        if is_variable && wants_operand(previous, spelling) && !takes_operand(&capitals[place.end..]) {
            keys[place].iter_mut().for_each(|key| key.origin = Origin::Stored);
        } else if any_case && word.len() > 1 && is_keyword(word, rest, previous, spelling) {
            keys[place].iter_mut().zip(word).for_each(|(key, &letter)| {
                key.code = characters.code(letter.into()).unwrap_or(key.code);
            });
        }
        previous = if word == b" " { previous } else { word };
    }
    keys
}

/// Whether `word`, with which `rest` begins, is a keyword or half of one.
fn is_keyword(word: &[u8], rest: &[u8], previous: &[u8], spelling: &Spelling) -> bool {
    let after = rest[word.len()..].trim_ascii_start();
    let spells = |keyword: &str| match keyword.split_once(' ') {
        Some((first, second)) => {
            word == [first, second].concat().as_bytes()
                || word == first.as_bytes() && after.starts_with(second.as_bytes())
                || word == second.as_bytes() && previous == first.as_bytes()
        }
        None => rest.starts_with(keyword.as_bytes()) && keyword.trim_end_matches('$').len() == word.len(),
    };
    spelling.dialect.keywords().any(|(_, keyword, _)| spells(keyword))
}

fn wants_operand(previous: &[u8], spelling: &Spelling) -> bool {
    match previous {
        [] | b"THEN" | b"RND" | b"PI" => false,
        [sign] => b"(,;'=<>+-*/^".contains(sign),
        _ => spelling.dialect.keywords().any(|(_, keyword, _)| keyword.as_bytes().ends_with(previous)),
    }
}

fn takes_operand(after: &[u8]) -> bool {
    let after = after.trim_ascii_start();
    let joins = ["THEN", "TO", "STEP", "AND", "OR"].iter().any(|word| after.starts_with(word.as_bytes()));
    !joins && after.first().is_some_and(|next| next.is_ascii_alphanumeric() || b"(\".".contains(next))
}
