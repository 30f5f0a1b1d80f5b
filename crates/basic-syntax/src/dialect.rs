//! What sets one ROM's BASIC apart from another's, as data.

use basic_number::sinclair::Arithmetic;

use crate::grammar::{Form, Rules};
use crate::{Behaviour, Characters, Keyword, Model};

/// The keywords, characters and grammar of one ROM.
///
/// Wherever a method takes `text`, that is a line's tokenised bytes without its number or terminator.
pub struct Dialect {
    /// The machine that speaks it.
    pub model: Model,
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
    pub(crate) family: Family,
}

/// Keywords with consecutive tokens.
pub(crate) struct Page {
    pub first: u16,
    pub words: &'static [(&'static str, Keyword)],
}

pub(crate) enum Family {
    Microsoft(Microsoft),
    Sinclair(Sinclair),
}

/// The ways in which Microsoft's ROMs differ.
pub(crate) struct Microsoft {
    pub big_endian: bool,
    /// The end of the program is a link whose high byte is zero, whatever its low byte.
    pub ends_on_high_byte: bool,
    /// The tokeniser turns small letters into capitals.
    pub folds_case: bool,
    /// Once a letter begins no keyword, the letters and digits after it are not searched either.
    pub skips_names: bool,
    pub spaces_within: SpacesWithin,
    pub stray_graphics: StrayGraphics,
    /// Keywords that are stored behind a colon.
    pub behind_colon: &'static [Keyword],
    /// LIST leaves the bytes between quotes alone.
    pub lists_quotes_verbatim: bool,
    /// `A%` is a variable.
    pub integer_variables: bool,
    /// `&HFF` and `&O77` are numbers.
    pub radix_literals: bool,
    /// `GO` and `TO` do for `GOTO` after `IF` and `ON` too.
    pub go_is_a_prefix: bool,
}

/// The keywords that may be typed with spaces between their letters.
pub(crate) enum SpacesWithin {
    None,
    Only(Keyword),
    All,
}

/// What the tokeniser does with a code above 127 outside quotes and remarks.
pub(crate) enum StrayGraphics {
    Kept,
    /// Dropped unless it is a keyword of one character, as pi is.
    Dropped,
    /// Replaced by this character, except in DATA.
    Replaced(u8),
}

/// The ways in which Sinclair's ROMs differ.
pub(crate) struct Sinclair {
    pub newline: u8,
    /// The byte before the five of a hidden number.
    pub number_marker: u8,
    pub arithmetic: fn() -> &'static Arithmetic,
    /// How many bytes the interpreter passes over on meeting this one.
    pub ignored: fn(u8) -> usize,
    /// A colon separates statements.
    pub colons: bool,
    /// Two quotes within a string stand for one.
    pub doubled_quotes: bool,
    /// The character that stands for a quote within a string.
    pub quote_image: Option<u8>,
    pub unary_plus: bool,
}

impl Sinclair {
    /// The length of a hidden number with its marker.
    pub const HIDDEN: usize = 6;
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

    /// Whether no keyword is looked for within a name, so that `BTHEN` is a name.
    pub fn names_swallow_keywords(&self) -> bool {
        self.microsoft().is_some_and(|microsoft| microsoft.skips_names)
    }

    /// The byte that precedes a hidden number, on the machines that store them.
    pub fn number_marker(&self) -> Option<u8> {
        self.sinclair().map(|sinclair| sinclair.number_marker)
    }

    pub(crate) fn word_at(&self, text: &[u8], at: usize) -> Option<(&'static str, Keyword, usize)> {
        let first = *text.get(at)?;
        let word = |token: u16, length| {
            let entry = |page: &Page| page.words.get(usize::from(token.checked_sub(page.first)?));
            self.pages.iter().find_map(entry).map(|&(spelling, keyword)| (spelling, keyword, length))
        };
        word(first.into(), 1).or_else(|| word(u16::from_be_bytes([first, *text.get(at + 1)?]), 2).filter(|_| first > 0))
    }

    pub(crate) fn statement_rules(&self, keyword: Keyword) -> Option<Rules> {
        look_up(self.statements, keyword)
    }

    pub(crate) fn function_form(&self, keyword: Keyword) -> Option<Form> {
        look_up(self.functions, keyword)
    }

    pub(crate) fn microsoft(&self) -> Option<&Microsoft> {
        match &self.family {
            Family::Microsoft(microsoft) => Some(microsoft),
            Family::Sinclair(_) => None,
        }
    }

    pub(crate) fn sinclair(&self) -> Option<&Sinclair> {
        match &self.family {
            Family::Microsoft(_) => None,
            Family::Sinclair(sinclair) => Some(sinclair),
        }
    }
}

fn look_up<T: Copy>(tables: &[&[(Keyword, T)]], keyword: Keyword) -> Option<T> {
    tables.iter().copied().flatten().find(|row| row.0 == keyword).map(|row| row.1)
}

impl std::fmt::Debug for Dialect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Dialect").field("model", &self.model).finish_non_exhaustive()
    }
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Dialect {}
