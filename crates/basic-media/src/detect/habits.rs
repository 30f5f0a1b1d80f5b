//! Ways of writing that go with some machines more than with others.

use basic_syntax::Model::{self, *};

use crate::text;

/// Names of home computers that can mean nothing else, as whole words without hyphens.
const FULL_NAMES: [&str; 9] =
    ["COCO", "COLOR COMPUTER", "MC10", "C64", "COMMODORE 64", "CBM 64", "ZX81", "TS1000", "ZX SPECTRUM"];

type Habit = fn(&Source) -> bool;

/// Each habit, the machines that it bears on, its weight, and the reason that a user is given.
#[rustfmt::skip]
pub(super) const HABITS: &[(Habit, &[Model], i32, &str)] = &[
    (|it| it.capitals.contains("GO TO") || it.capitals.contains("GO SUB"), &[Spectrum, Generic], 1, "it writes GO TO or GO SUB as two words"),
    (|it| it.is_crunched(), &[Generic, Coco, Dragon, Mc10, C64], 1, "it leaves out the spaces after keywords"),
    (|it| it.is_crunched() && it.saves_memory(), &[Generic, Mc10, C64], 1, "it is packed to save memory"),
    (|it| it.has_digit_after("OPEN") || it.has_digit_after("OPEN "), &[C64], 4, "it opens a file by its number"),
    (|it| it.counts_letters_in_ascii(), &[Zx81], -2, "it has the codes of letters as ASCII does"),
    (|it| it.capitals.matches("LET ").count() > 2, &[Generic, Zx81, Spectrum], 1, "it assigns with LET"),
    (|it| it.compares_arrows_with("223"), &[Dragon], 3, "it expects 223 of an arrow in the key table"),
    (|it| it.compares_arrows_with("247"), &[Coco], 3, "it expects 247 of an arrow in the key table"),
    (|it| it.is_for_paper(), &[Mbasic], 1, "it is written for paper or a wide terminal"),
    (|it| it.is_plain_but_extended(), &[Mbasic], 1, "it uses nothing of a home computer's"),
    (|it| it.names_home_computer(), &[Mbasic], -4, "it names a home computer"),
    (|it| it.capitals.matches("LET ").count() > 2 && it.capitals.contains("CLS"), &[Mbasic], -3, "it has both LET and CLS"),
    (|it| it.has_small_keywords(), &[C64], 1, "its keywords are in small letters"),
    (|it| it.has_small_names(), &[Spectrum], 3, "its names are in small letters"),
    (|it| it.prints_small_letters(), &[Zx81], -1, "it prints small letters"),
    (|it| it.directives.iter().any(|row| text::is_saved_state(row)), &[Spectrum, Zx81], 6, "it has a start line or saved variables"),
    (|it| it.extension == "b81", &[Zx81], 6, "the file's name ends in .b81"),
];

/// A listing, in the forms in which it is searched.
pub(super) struct Source<'a> {
    lines: &'a [(u32, String)],
    /// A row for each line, without strings, data and remarks.
    code: String,
    /// The same in capitals.
    capitals: String,
    /// The same without spaces too.
    pub unspaced: String,
    directives: &'a [&'a str],
    extension: &'a str,
}

impl<'a> Source<'a> {
    pub fn new(lines: &'a [(u32, String)], directives: &'a [&'a str], extension: &'a str) -> Self {
        let code: String = lines.iter().map(|(_, body)| text::code_of(body) + "\n").collect();
        let capitals = code.to_ascii_uppercase();
        Self { lines, code, unspaced: capitals.replace(' ', ""), capitals, directives, extension }
    }

    /// Whether a line's number follows a keyword with no space between, in a listing that is all capitals.
    fn is_crunched(&self) -> bool {
        ["THEN", "GOTO", "GOSUB"].iter().any(|word| self.has_digit_after(word))
            && !self.code.contains(char::is_lowercase)
    }

    fn has_digit_after(&self, word: &str) -> bool {
        self.capitals.split(word).skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// Whether it was written for a small memory and not for print: from line 0, in long lines or with hardly a space.
    fn saves_memory(&self) -> bool {
        const PRINTERS_WIDTH: usize = 80;
        let spaced = self.code.lines().filter(|line| line.trim().contains(' ')).count();
        spaced * 5 < self.lines.len()
            || self.lines.iter().any(|(number, body)| *number == 0 || body.len() > PRINTERS_WIDTH || !body.is_ascii())
    }

    /// Whether a line with CHR$ or CODE has the number of a letter in ASCII. The ZX81 has no such characters.
    fn counts_letters_in_ascii(&self) -> bool {
        let lines = self.capitals.lines().filter_map(|line| line.split_once("CHR$").or(line.split_once("CODE")));
        let expressions = lines.filter_map(|(_, rest)| rest.split("THEN").next());
        let mut numbers =
            expressions.flat_map(|rest| rest.split(|c: char| !c.is_ascii_digit())).flat_map(str::parse::<u8>);
        numbers.any(|number| matches!(number, 64..=99))
    }

    /// Whether the key table's bytes for the arrows and the space bar, from 341 to 345, are compared with a number.
    fn compares_arrows_with(&self, number: &str) -> bool {
        self.unspaced.split("PEEK(34").skip(1).any(|after| {
            let rest = after.strip_prefix(['1', '2', '3', '4', '5']).and_then(|rest| rest.strip_prefix(')'));
            rest.is_some_and(|rest| rest.trim_start_matches(['=', '<', '>']).starts_with(number))
        })
    }

    /// Whether it prints past the edge of a home computer's screen, or mostly in sentences with small letters and no
    /// CLS, and never gives RND the number of a die's sides.
    fn is_for_paper(&self) -> bool {
        const WIDEST_SCREEN: u32 = 40;
        let code = &self.unspaced;
        let numbers_after = |word| code.split(word).skip(1).filter_map(|after| after.split(')').next()?.parse().ok());
        let strings = self.lines.iter().flat_map(|(_, body)| body.split('"').skip(1).step_by(2));
        let (mixed, capitals): (Vec<&str>, Vec<&str>) =
            strings.filter(|it| it.contains(char::is_uppercase)).partition(|it| it.contains(char::is_lowercase));
        let is_in_sentences = mixed.len() > capitals.len().max(1) && !code.contains("CLS");
        numbers_after("RND(").all(|sides: u32| sides <= 1)
            && (is_in_sentences || numbers_after("TAB(").any(|column| column >= WIDEST_SCREEN))
    }

    /// Whether it needs `ELSE` or `PRINT USING`, and shows no sign of a screen, a drive, a memory map or a CoCo's
    /// `RND`.
    fn is_plain_but_extended(&self) -> bool {
        const SIGNS: [&str; 10] = ["CLS", "INKEY$", "STRING$", "TIMER", "OPEN", "CLEAR", "PEEK", "POKE", "&H", "HEX$"];
        let code = &self.unspaced;
        (code.contains("ELSE") || code.contains("PRINTUSING"))
            && !SIGNS.iter().any(|sign| code.contains(sign))
            && code.split("RND").skip(1).all(|after| after.starts_with("(1)"))
    }

    /// Whether a remark or a string has one of the [`FULL_NAMES`].
    pub fn names_home_computer(&self) -> bool {
        self.lines.iter().any(|(_, body)| {
            let words = body.to_ascii_uppercase().replace('-', "").replace(|c: char| !c.is_ascii_alphanumeric(), " ");
            let padded = format!(" {words} ");
            FULL_NAMES.iter().any(|name| padded.contains(&format!(" {name} ")) && !self.capitals.contains(name))
        })
    }

    fn has_small_keywords(&self) -> bool {
        self.code.lines().filter(|line| line.starts_with(char::is_lowercase)).count() * 2 > self.lines.len()
    }

    fn has_small_names(&self) -> bool {
        let assigns_small = |line: &str| line.starts_with("LET ") && line.contains(char::is_lowercase);
        !self.has_small_keywords() && self.code.lines().any(assigns_small)
    }

    fn prints_small_letters(&self) -> bool {
        self.lines.iter().any(|(_, body)| body.starts_with("PRINT") && body.contains(char::is_lowercase))
    }
}
