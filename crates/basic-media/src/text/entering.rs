//! Turns one line of text into the codes that a person would have typed for it, and enters it.

use std::collections::BTreeSet;
use std::ops::Range;

use basic_syntax::Keyword;

use super::Spelling;
use super::characters::{narrowed, typewritten};
use super::keys::{Context, Key, Origin, mark_words, tokenise};
use crate::escapes::{self, Escape, Meaning, SHIFT};
use crate::profile::{Letters, TrailingSpaces};
use crate::{Cause, Convention};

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
    let mut editor = LineEditor::new(spelling, Context::Code);
    let line = escapes::without_checksum(body).filter(|_| spelling.escapes == Convention::Compute);
    editor.guesses.extend(line.map(|_| Guess::Checksum));
    editor.type_text(without_trailing_tabs(line.unwrap_or(body)))?;
    editor.drop_trailing_spaces();
    let LineEditor { keys, guesses, .. } = editor;
    let text = tokenise(&keys, spelling);
    Ok(Entered { text, keys, guesses })
}

/// The codes of a line before it is tokenised. Where keywords are keys, they are spelt in capitals.
pub(super) fn typed_codes(body: &str, spelling: &Spelling) -> Result<Vec<u8>, Fault> {
    let Entered { keys, text, .. } = enter(body, spelling)?;
    let dialect = spelling.dialect;
    let is_statement = || dialect.first_problem(&text).is_none();
    let needs_capitals = dialect.behaviour.keywords_are_keys && spelling.lower_case && is_statement();
    let keys = if needs_capitals { mark_words(&keys, spelling, true) } else { keys };
    Ok(keys.iter().map(|key| key.code).collect())
}

/// Tabs at the end of a row are a spreadsheet's or an editor's, unless a string is still open.
fn without_trailing_tabs(body: &str) -> &str {
    let end = body.trim_end_matches([' ', '\t']).len();
    let first_tab = body[end..].find('\t').filter(|_| body.matches('"').count().is_multiple_of(2));
    first_tab.map_or(body, |offset| &body[..end + offset])
}

/// The codes of the inside of a string, in which a quote is a character like any other.
pub(super) fn characters(text: &str, spelling: &Spelling) -> Result<Vec<u8>, Fault> {
    let mut editor = LineEditor::new(spelling, Context::Remark);
    editor.type_text(text)?;
    Ok(editor.keys.iter().map(|key| key.code).collect())
}

struct LineEditor<'a> {
    spelling: &'a Spelling,
    keys: Vec<Key>,
    context: Context,
    /// The last few characters of code, in capitals and without spaces.
    recent: Vec<u8>,
    /// The last character was a small letter, so that a shifted one would abbreviate a keyword.
    after_small: bool,
    /// Where the closing one lies of two curly quotes that stand within a string.
    inner_quote: Option<usize>,
    guesses: BTreeSet<Guess>,
}

impl<'a> LineEditor<'a> {
    fn new(spelling: &'a Spelling, context: Context) -> Self {
        Self {
            spelling,
            keys: Vec::new(),
            context,
            recent: vec![b':'],
            after_small: false,
            inner_quote: None,
            guesses: BTreeSet::new(),
        }
    }

    fn type_text(&mut self, text: &str) -> Result<(), Fault> {
        let mut at = 0;
        while let Some(character) = text[at..].chars().next() {
            let length = match self.escape(&text[at..]) {
                Some(Ok((meaning, length))) => {
                    self.type_escape(meaning, at..at + length);
                    length
                }
                Some(Err(cause)) if self.context != Context::Remark => return Err((cause, at)),
                _ => self.type_plain(character, &text[at..], at),
            };
            at += length;
            self.spelling.profile().check_typed_fit(self.keys.len()).map_err(|cause| (cause, 0))?;
        }
        Ok(())
    }

    fn escape(&self, text: &str) -> Option<Result<Escape, Cause>> {
        let keys = |text: &str| self.spelling.dialect.characters.encode(text).ok().map(Meaning::Keys);
        // To petcat this is an equals sign. Outside quotes it is our own way to store no bytes.
        if text.starts_with("{=}")
            && matches!(self.context, Context::Quoted { .. })
            && self.spelling.escapes != Convention::Plain
        {
            return keys("=").map(|meaning| Ok((meaning, "{=}".len())));
        }
        self.spelling.escape(text)
    }

    /// What a Sinclair must be typed for a word that its listings spell otherwise, and the length of that word.
    fn respelt(&self, text: &str) -> Option<(String, usize)> {
        let dialect = self.spelling.dialect;
        if !dialect.behaviour.keywords_are_keys
            || self.context != Context::Code
            || !text.starts_with(['0', 'r', 'R', 'f', 'F'])
        {
            return None;
        }
        let last = self.keys.last().and_then(|key| dialect.characters.ascii(key.code));
        let begins_word = !last.is_some_and(|last| last.is_ascii_alphabetic());
        let after = |word: &str| text.get(word.len()..).filter(|_| text[..word.len()].eq_ignore_ascii_case(word));
        let in_own_case =
            |word: &str| if text.starts_with(char::is_lowercase) { word.to_lowercase() } else { word.to_owned() };
        if let Some(rest) = after("0x").filter(|_| self.recent.ends_with(b"BIN")) {
            let length = rest.bytes().take_while(u8::is_ascii_hexdigit).count();
            Some((format!("{:b}", u16::from_str_radix(&rest[..length], 16).ok()?), "0x".len() + length))
        } else if after("RANDOMISE").is_some_and(|rest| begins_word && !rest.starts_with(char::is_alphabetic)) {
            let (_, keyword, _) = dialect.keywords().find(|(_, spelling, _)| spelling.starts_with("RAND"))?;
            Some((in_own_case(keyword), "RANDOMISE".len()))
        } else {
            // An array's name is one letter, so `FNa(` can only be a function.
            let call = after("FN")?.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
            let is_defined = self.recent.ends_with(b"DEF");
            let is_call = (begins_word || is_defined) && call.trim_start_matches('$').starts_with('(');
            (is_call && dialect.token(Keyword::Fn).is_some()).then(|| (text[.."FN".len()].to_owned() + " ", "FN".len()))
        }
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
        if let Some((word, length)) = self.respelt(rest) {
            word.chars().for_each(|character| self.type_character(character, at..at + length));
            return length;
        }
        let source = at..at + character.len_utf8();
        let is_quote = |c: char| c == '"' || typewritten(c) == Some("\"");
        let twin = rest.chars().nth(1).filter(|&next| is_quote(character) && is_quote(next));
        let image = self.spelling.dialect.characters.quote_image().filter(|_| self.context != Context::Code);
        if let Some((twin, image)) = twin.zip(image) {
            self.press(image, Origin::Escape, at..source.end + twin.len_utf8());
            return source.len() + twin.len_utf8();
        }
        if self.is_inner_quote(character, rest, at) {
            self.guesses.insert(Guess::Punctuation);
            let characters = &self.spelling.dialect.characters;
            let code = characters.quote_image().or(characters.code('\'')).unwrap_or_default();
            self.press(code, Origin::Escape, source.clone());
        } else if let Some(code) = u8::try_from(character).ok().filter(|code| self.spelling.raw && !code.is_ascii()) {
            self.press(code, Origin::Escape, source.clone());
        } else if let Some(plain) = typewritten(character) {
            self.guesses.insert(Guess::Punctuation);
            plain.chars().for_each(|character| self.type_character(character, source.clone()));
        } else {
            self.type_character(narrowed(character), source.clone());
        }
        source.len()
    }

    /// Whether a character is one of the curly quotes in `"SAY “HI” TO HIM"`, which must not end the string.
    fn is_inner_quote(&mut self, character: char, rest: &str, at: usize) -> bool {
        if character == '“' && matches!(self.context, Context::Quoted { .. }) {
            let mut quotes = rest.match_indices(['"', '“', '”']).skip(1);
            if let (Some((offset, "”")), Some((_, "\"" | "”"))) = (quotes.next(), quotes.next()) {
                self.inner_quote = Some(at + offset);
                return true;
            }
        }
        self.inner_quote == Some(at)
    }

    fn type_character(&mut self, character: char, source: Range<usize>) {
        let in_code = self.context == Context::Code;
        let abbreviates = std::mem::replace(&mut self.after_small, character.is_ascii_lowercase());
        let (dialect, profile) = (self.spelling.dialect, self.spelling.profile());
        let is_quoted = matches!(self.context, Context::Quoted { .. });
        let types_control_codes = profile.types_control_codes && (!in_code || dialect.behaviour.skips_control_codes);
        let character = match (character, profile.letters) {
            ('A'..='Z', Letters::ShiftedCapitals) if in_code && !abbreviates => character.to_ascii_lowercase(),
            ('a'..='z', Letters::ShiftedCapitals) if !in_code && self.spelling.shifts_small_letters() => {
                return self.press(character.to_ascii_uppercase() as u8 | SHIFT, Origin::Character, source);
            }
            ('a'..='z', Letters::CapitalsInCode) if in_code && self.spelling.lower_case => {
                character.to_ascii_uppercase()
            }
            ('\t', _) if dialect.behaviour.keeps_indentation => return self.press(b'\t', Origin::Character, source),
            ('\t', _) if !(is_quoted && (profile.quotes_tabs || self.spelling.raw)) => ' ',
            ('^' | '↑', _) if in_code && dialect.characters.code(character).is_none() => {
                let power = dialect.spelling(Keyword::Power).unwrap_or_default();
                return power.chars().for_each(|sign| self.type_character(sign, source.clone()));
            }
            _ if character.is_ascii_control() && !types_control_codes => {
                self.guesses.insert(Guess::ControlCode);
                return;
            }
            _ => character,
        };
        if character.is_ascii_lowercase() && !in_code && !self.spelling.lower_case && !self.spelling.keeps_case(in_code)
        {
            self.guesses.insert(Guess::SmallLetters);
        }
        match self.spelling.code(character, in_code) {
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
        // PETSCII has three codes for pi, and the editor gives only the usual one.
        if self.context == Context::Code && origin != Origin::Stored && characters.character(code) == Some('π') {
            code = characters.code('π').unwrap_or(code);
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
        let behaviour = &self.spelling.dialect.behaviour;
        let begins = |word: &str| {
            self.recent.strip_suffix(word.as_bytes()).is_some_and(|before| {
                [":", "THEN", "ELSE"].iter().any(|end| before.ends_with(end.as_bytes()))
                    || !behaviour.keywords_are_keys && !before.last().is_some_and(u8::is_ascii_alphabetic)
            })
        };
        if begins("REM") || ascii == b'\'' && self.spelling.dialect.token(Keyword::Apostrophe).is_some() {
            Context::Remark
        } else if begins("DATA") && behaviour.data_is_text {
            Context::Data
        } else {
            Context::Code
        }
    }

    fn drop_trailing_spaces(&mut self) {
        let space = self.spelling.dialect.characters.code(' ');
        let are_dropped = match self.spelling.profile().trailing_spaces {
            TrailingSpaces::Kept => false,
            TrailingSpaces::Dropped => true,
            TrailingSpaces::DroppedIfPadding => self.spelling.padded,
        };
        if are_dropped {
            while self.keys.pop_if(|key| key.origin == Origin::Character && Some(key.code) == space).is_some() {}
        }
    }
}
