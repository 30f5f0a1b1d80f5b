//! What sets one ROM's BASIC apart from another's, as data.

use nom::IResult;

use crate::grammar::{Form, Rules, Syntax};
use crate::{Behaviour, Characters, Keyword, Line, Model, Program};

/// The keywords, characters and grammar of one ROM.
///
/// Wherever a method takes `text`, that is a line's tokenised bytes without its number or terminator.
pub struct Dialect {
    /// The machine that speaks it.
    pub model: Model,
    /// It comes with the machine's disk drive, and so is not the one that [`Dialect::of`] gives.
    pub needs_disk: bool,
    /// The machine's characters.
    pub characters: Characters,
    /// The highest line number that can be typed.
    pub highest_line: u16,
    /// How it takes a program.
    pub behaviour: Behaviour,
    /// The keywords, in the order in which the ROM tries them.
    pub(crate) pages: &'static [Page],
    /// The grammar of each statement. The first table that has a keyword decides.
    pub(crate) statements: &'static [&'static [(Keyword, Rules)]],
    pub(crate) functions: &'static [&'static [(Keyword, Form)]],
    pub(crate) syntax: Syntax,
    pub(crate) storage: &'static dyn Storage,
}

/// Keywords with consecutive tokens.
pub(crate) struct Page {
    pub first: u16,
    pub words: &'static [(&'static str, Keyword)],
}

/// How a family of ROMs turns typed text into the bytes in memory, and back.
pub(crate) trait Storage: Sync {
    /// Puts tokens in place of a line's keywords.
    fn find_keywords(&self, dialect: &Dialect, typed: &[u8]) -> Vec<u8>;

    /// Adds what the ROM stores beside the numbers of a line.
    fn hide_numbers(&self, _dialect: &Dialect, text: &[u8]) -> Vec<u8> {
        text.to_vec()
    }

    /// A line as LIST spells it.
    fn list(&self, dialect: &Dialect, text: &[u8]) -> Vec<u8>;

    /// The same, with any digits left out that the ROM leaves out.
    fn list_as_printed(&self, dialect: &Dialect, text: &[u8]) -> Vec<u8> {
        self.list(dialect, text)
    }

    /// Whether LIST puts a space before a keyword, and after it.
    fn spaces_around(&self, _dialect: &Dialect, _keyword: Keyword) -> (bool, bool) {
        (false, false)
    }

    /// The bytes of a program that starts at `address`.
    fn to_image(&self, dialect: &Dialect, program: &Program, address: u16) -> Vec<u8>;

    /// Takes a line off the front of an image, or else whatever marks its end.
    fn read_line<'a>(&self, dialect: &Dialect, image: &'a [u8]) -> IResult<&'a [u8], Option<Line>>;
}

impl Dialect {
    /// Every keyword with its spelling and token, in the order in which the ROM tries them.
    pub fn keywords(&self) -> impl Iterator<Item = (Keyword, &'static str, u16)> + use<> {
        self.pages.iter().flat_map(|page| {
            page.words.iter().zip(page.first..).map(|(&(spelling, keyword), token)| (keyword, spelling, token))
        })
    }

    /// The token of a keyword: one byte, or two as in `0xFF80` for the CoCo's functions.
    pub fn token(&self, keyword: Keyword) -> Option<u16> {
        self.keywords().find(|entry| entry.0 == keyword).map(|entry| entry.2)
    }

    /// How this dialect spells a keyword.
    pub fn spelling(&self, keyword: Keyword) -> Option<&'static str> {
        self.keywords().find(|entry| entry.0 == keyword).map(|entry| entry.1)
    }

    /// The keyword whose token starts at `at`, and the token's length.
    pub fn keyword_at(&self, text: &[u8], at: usize) -> Option<(Keyword, usize)> {
        self.word_at(text, at).map(|(_, keyword, length)| (keyword, length))
    }

    /// Whether a statement can begin with this keyword.
    pub fn begins_statement(&self, keyword: Keyword) -> bool {
        self.statement_rules(keyword).is_some()
    }

    /// Whether a keyword is a built-in function or constant.
    pub fn is_function(&self, keyword: Keyword) -> bool {
        self.function_form(keyword).is_some()
    }

    /// Whether no keyword is looked for within a name, so that `BTHEN` is a name.
    pub fn names_swallow_keywords(&self) -> bool {
        self.syntax.skips_names
    }

    /// The signs that may end a name, in ASCII.
    pub fn suffixes(&self) -> &'static [u8] {
        self.syntax.suffixes
    }

    /// Whether `&HFF` is a number.
    pub fn has_radix_literals(&self) -> bool {
        self.syntax.radix_literals
    }

    /// The byte that precedes a hidden number, on the machines that store them.
    pub fn number_marker(&self) -> Option<u8> {
        self.syntax.hidden_numbers.map(|hidden| hidden.marker)
    }

    pub(crate) fn word_at(&self, text: &[u8], at: usize) -> Option<(&'static str, Keyword, usize)> {
        let first = *text.get(at)?;
        let word = |token: u16, length| {
            let entry = |page: &Page| page.words.get(usize::from(token.checked_sub(page.first)?));
            self.pages.iter().find_map(entry).map(|&(spelling, keyword)| (spelling, keyword, length))
        };
        let pair = text.get(at + 1).filter(|_| first >= 0x80).map(|&second| u16::from_be_bytes([first, second]));
        pair.and_then(|token| word(token, 2)).or_else(|| word(first.into(), 1))
    }

    pub(crate) fn statement_rules(&self, keyword: Keyword) -> Option<Rules> {
        look_up(self.statements, keyword)
    }

    pub(crate) fn function_form(&self, keyword: Keyword) -> Option<Form> {
        look_up(self.functions, keyword)
    }

    /// A keyword's spelling in the machine's characters.
    pub(crate) fn spell(&self, spelling: &'static str) -> impl Iterator<Item = u8> {
        spelling.chars().filter_map(|character| self.characters.code(character))
    }

    /// Whether the byte at `at` is a colon that is stored only for the sake of the keyword after it.
    pub(crate) fn is_hidden_colon(&self, text: &[u8], at: usize) -> bool {
        let needs_colon = |(keyword, _)| self.syntax.behind_colon.contains(&keyword);
        text[at] == b':' && self.keyword_at(text, at + 1).is_some_and(needs_colon)
    }
}

fn look_up<T: Copy>(tables: &[&[(Keyword, T)]], keyword: Keyword) -> Option<T> {
    tables.iter().copied().flatten().find(|row| row.0 == keyword).map(|row| row.1)
}

impl std::fmt::Debug for Dialect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Dialect")
            .field("model", &self.model)
            .field("needs_disk", &self.needs_disk)
            .finish_non_exhaustive()
    }
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Dialect {}
