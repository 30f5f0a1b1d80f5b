//! Types one line of text on a machine's keyboard.

use std::collections::BTreeSet;
use std::ops::Range;

use basic_syntax::{Keyword, Model};

use super::encoding::typewritten;
use super::escapes::{self, Meaning};
use super::{Convention, Spelling};
use crate::{Cause, limits};

/// Stands in for a stored byte while a line is tokenised. Every tokeniser copies it and makes nothing of it.
const PLACEHOLDER: u8 = 1;
const ZX81_QUOTE_IMAGE: u8 = 192;
const PETSCII_PI: u8 = 255;

/// One of the machine's characters, and the text that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub code: u8,
    pub source: Range<usize>,
    origin: Origin,
    context: Context,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Origin {
    Character,
    Escape,
    /// It goes into the line as it is, past the tokeniser.
    Stored,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Context {
    Code,
    Data,
    Quoted { in_data: bool },
    Remark,
}

/// Something that could not be typed as it stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Guess {
    Punctuation,
    MissingCharacter,
    ControlCode,
    SmallLetters,
    Checksum,
    Bracket,
}

/// A line that has been typed and entered.
pub(crate) struct Entered {
    /// What the machine stores.
    pub text: Vec<u8>,
    pub keys: Vec<Key>,
    pub guesses: BTreeSet<Guess>,
}

/// A fault, and its offset in the text.
pub(crate) type Fault = (Cause, usize);

/// Types and tokenises what follows a line's number.
pub(crate) fn enter(body: &str, spelling: &Spelling) -> Result<Entered, Fault> {
    let mut typist = Typist::new(spelling, Context::Code);
    let line = escapes::without_checksum(body).filter(|_| spelling.escapes == Convention::Compute);
    typist.guesses.extend(line.map(|_| Guess::Checksum));
    typist.type_text(line.unwrap_or(body))?;
    typist.drop_trailing_spaces();
    let Typist { keys, guesses, .. } = typist;
    let text = if spelling.is_sinclair() { tokenise_sinclair(&keys, spelling) } else { find_keywords(&keys, spelling) };
    Ok(Entered { text, keys, guesses })
}

/// The codes of the inside of a string, in which a quote is a character like any other.
pub(super) fn characters(text: &str, spelling: &Spelling) -> Result<Vec<u8>, Fault> {
    let mut typist = Typist::new(spelling, Context::Remark);
    typist.type_text(text)?;
    Ok(typist.keys.iter().map(|key| key.code).collect())
}

struct Typist<'a> {
    spelling: &'a Spelling,
    keys: Vec<Key>,
    context: Context,
    /// The last few characters of code, in capitals and without spaces.
    recent: Vec<u8>,
    /// The last character was a small letter, so that on the C64 a capital would abbreviate a keyword.
    after_small: bool,
    guesses: BTreeSet<Guess>,
}

impl<'a> Typist<'a> {
    fn new(spelling: &'a Spelling, context: Context) -> Self {
        Self { spelling, keys: Vec::new(), context, recent: vec![b':'], after_small: false, guesses: BTreeSet::new() }
    }

    fn model(&self) -> Model {
        self.spelling.dialect.model
    }

    fn type_text(&mut self, text: &str) -> Result<(), Fault> {
        let mut at = 0;
        while let Some(character) = text[at..].chars().next() {
            let length = match escapes::read(&text[at..], self.spelling) {
                Some(Ok((meaning, length))) => {
                    self.type_escape(meaning, at..at + length);
                    length
                }
                Some(Err(cause)) if self.context != Context::Remark => return Err((cause, at)),
                _ => self.type_plain(character, &text[at..], at),
            };
            at += length;
            // Spaces and spelt-out keywords make a line longer than its tokens, but not by this much.
            limits::check_fit(self.model(), self.keys.len() / 4).map_err(|cause| (cause, 0))?;
        }
        Ok(())
    }

    fn type_escape(&mut self, meaning: Meaning, source: Range<usize>) {
        let (codes, origin) = match meaning {
            Meaning::Keys(codes) => (codes, Origin::Escape),
            Meaning::Stored(codes) => (codes, Origin::Stored),
            Meaning::Bracket(code) => {
                self.guesses.insert(Guess::Bracket);
                (vec![code], Origin::Character)
            }
        };
        codes.into_iter().for_each(|code| self.press(code, origin, source.clone()));
    }

    /// Types the character at the start of `rest`, and gives the length of the text that it took.
    fn type_plain(&mut self, character: char, rest: &str, at: usize) -> usize {
        let source = at..at + character.len_utf8();
        let is_quote = |c: char| c == '"' || typewritten(c) == Some("\"");
        let twin = rest.chars().nth(1).filter(|&next| is_quote(character) && is_quote(next));
        if let Some(twin) = twin.filter(|_| self.model() == Model::Zx81 && self.context != Context::Code) {
            self.press(ZX81_QUOTE_IMAGE, Origin::Escape, at..source.end + twin.len_utf8());
            return source.len() + twin.len_utf8();
        }
        if let Some(code) = u8::try_from(character).ok().filter(|code| self.spelling.raw && !code.is_ascii()) {
            self.press(code, Origin::Escape, source.clone());
        } else if let Some(plain) = typewritten(character) {
            self.guesses.insert(Guess::Punctuation);
            plain.chars().for_each(|character| self.type_character(character, source.clone()));
        } else {
            self.type_character(character, source.clone());
        }
        source.len()
    }

    fn type_character(&mut self, character: char, source: Range<usize>) {
        let in_code = self.context == Context::Code;
        let abbreviates = std::mem::replace(&mut self.after_small, character.is_ascii_lowercase());
        let character = match (self.model(), character) {
            (Model::C64, 'A'..='Z') if in_code && !abbreviates => character.to_ascii_lowercase(),
            (Model::Zx81, '^' | '↑') if in_code => {
                return "**".chars().for_each(|c| self.type_character(c, source.clone()));
            }
            (Model::Zx81, '\t') => ' ',
            (Model::C64 | Model::Spectrum, '\t') if in_code => ' ',
            (Model::Coco | Model::Mc10 | Model::Zx81, _) if character.is_ascii_control() => {
                self.guesses.insert(Guess::ControlCode);
                return;
            }
            (Model::Coco | Model::Mc10, _) if in_code && self.spelling.lower_case => character.to_ascii_uppercase(),
            _ => character,
        };
        let is_lost_case =
            self.model() == Model::C64 || self.model() == Model::Zx81 && self.spelling.escapes != Convention::Zmakebas;
        if character.is_ascii_lowercase() && is_lost_case && !self.spelling.lower_case && !in_code {
            self.guesses.insert(Guess::SmallLetters);
        }
        match escapes::code(character, self.spelling, in_code) {
            Some(code) => self.press(code, Origin::Character, source),
            None => {
                self.guesses.insert(Guess::MissingCharacter);
                let mark = self.spelling.dialect.characters.code('?').unwrap_or_default();
                self.press(mark, Origin::Stored, source);
            }
        }
    }

    fn press(&mut self, mut code: u8, origin: Origin, source: Range<usize>) {
        let characters = &self.spelling.dialect.characters;
        // The C64's editor gives one code for pi, which has three.
        if self.context == Context::Code && origin != Origin::Stored && characters.character(code) == Some('π') {
            code = PETSCII_PI;
        }
        self.keys.push(Key { code, source, origin, context: self.context });
        let ascii = characters.ascii(code).filter(|_| origin != Origin::Stored).unwrap_or(0);
        self.context = match (self.context, ascii) {
            (Context::Code | Context::Data, b'"') => Context::Quoted { in_data: self.context == Context::Data },
            (Context::Quoted { in_data: true }, b'"') => Context::Data,
            (Context::Quoted { in_data: false }, b'"') => Context::Code,
            (Context::Code, _) | (Context::Data, b':') => self.after_code(ascii),
            (context, _) => context,
        };
    }

    fn after_code(&mut self, ascii: u8) -> Context {
        if ascii == b' ' {
            return Context::Code;
        }
        self.recent.push(ascii.to_ascii_uppercase());
        let is_sinclair = self.spelling.is_sinclair();
        let begins = |word: &str| {
            self.recent.strip_suffix(word.as_bytes()).is_some_and(|before| {
                [":", "THEN", "ELSE"].iter().any(|end| before.ends_with(end.as_bytes()))
                    || !is_sinclair && !before.last().is_some_and(u8::is_ascii_alphabetic)
            })
        };
        if begins("REM") || ascii == b'\'' && self.spelling.dialect.token(Keyword::Apostrophe).is_some() {
            Context::Remark
        } else if begins("DATA") && !is_sinclair {
            Context::Data
        } else {
            Context::Code
        }
    }

    fn drop_trailing_spaces(&mut self) {
        let space = self.spelling.dialect.characters.code(' ');
        if self.model() == Model::C64 || self.spelling.is_sinclair() && self.spelling.padded {
            while self.keys.pop_if(|key| key.origin == Origin::Character && Some(key.code) == space).is_some() {}
        }
    }
}

/// Runs the machine's tokeniser over all but the stored bytes.
fn find_keywords(keys: &[Key], spelling: &Spelling) -> Vec<u8> {
    // A Sinclair's spaces are taken for a lister's, unless they are written as escapes.
    let kept_space = spelling.dialect.characters.code(' ').filter(|_| spelling.is_sinclair());
    let is_hidden = |key: &&Key| {
        key.origin == Origin::Stored
            || key.code == PLACEHOLDER
            || key.origin == Origin::Escape && Some(key.code) == kept_space
    };
    let typed: Vec<u8> = keys.iter().map(|key| if is_hidden(&key) { PLACEHOLDER } else { key.code }).collect();
    let mut hidden = keys.iter().filter(is_hidden).map(|key| key.code);
    let restore = |code| if code == PLACEHOLDER { hidden.next().unwrap_or(code) } else { code };
    spelling.dialect.find_keywords(&typed).into_iter().map(restore).collect()
}

/// Keywords are looked for in the file's own case, and in either if that makes a refused line good.
fn tokenise_sinclair(keys: &[Key], spelling: &Spelling) -> Vec<u8> {
    let dialect = spelling.dialect;
    if keys.iter().all(|key| key.origin == Origin::Stored) {
        return keys.iter().map(|key| key.code).collect();
    }
    let tokenise = |any_case| dialect.hide_numbers(&find_keywords(&mark_words(keys, spelling, any_case), spelling));
    let is_good = |text: &Vec<u8>| dialect.parse_line(text).iter().all(|statement| statement.problem().is_none());
    let (first, second) = (tokenise(spelling.lower_case), || tokenise(true));
    if spelling.lower_case || is_good(&first) { first } else { Some(second()).filter(is_good).unwrap_or(first) }
}

/// Hides the variables that are spelt like keywords from the tokeniser, and puts keywords into capitals.
fn mark_words(keys: &[Key], spelling: &Spelling, any_case: bool) -> Vec<Key> {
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
